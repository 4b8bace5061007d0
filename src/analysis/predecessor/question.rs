//! What is asked of the solver.

use crate::grid::{Cells, Grid, Rect};
use crate::number::BigCount;
use crate::rule::Rule;

/// Which cells of a world a pattern came from, so many generations before.
#[derive(Clone)]
pub struct Question {
    pub grid: Grid,
    pub rule: Rule,
    pub target: Cells,
    /// The target's box. It may reach across a seam.
    pub area: Rect,
    /// Whether only the cells in `area` have to match, whatever the ancestor leaves around it.
    pub is_within_box: bool,
    /// 1 for a parent, 2 for a grandparent.
    pub depth: u64,
    /// The ancestor's, which matters under B0.
    pub generation: BigCount,
}
