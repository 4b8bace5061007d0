//! What both steppers of the plane can do.

use super::leaf::LeafTransition;
use crate::grid::Cells;

/// A way to step the open plane.
pub trait PlaneStepper {
    /// Returns what that cost, in leaves.
    fn step(&mut self, transition: &LeafTransition) -> u64;

    fn population(&self) -> u64;

    fn cells(&self) -> Cells;
}
