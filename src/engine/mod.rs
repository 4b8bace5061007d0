//! Things that hold a grid of cells and step it.

mod census;
pub mod gpu;
mod reference;

use std::cmp::Ordering;
use std::time::Instant;

pub use census::Census;
pub use gpu::GpuEngine;
pub use reference::ReferenceEngine;

use crate::gpu::GpuError;
use crate::grid::{Cells, Edge, Grid, Size, Soup};
use crate::rule::Rule;

/// The cells held are those that differ from the rule's background; see [`Rule::background`].
///
/// Long jobs take an optional deadline. They always do a little, stop soon after it, and pick up
/// where they left off at the next call.
pub trait Engine {
    fn grid(&self) -> Grid;

    /// Changes to an empty grid of this shape. On an error, nothing has changed.
    fn reshape(&mut self, grid: Grid) -> Result<(), EngineError>;

    /// Keeps the cells.
    fn set_edge(&mut self, edge: Edge);

    /// Replaces all cells with a soup, or with nothing.
    fn fill(&mut self, soup: Option<Soup>) -> Result<(), EngineError>;

    /// Sets the state of `cells`, which must lie inside the grid.
    fn paint(&mut self, cells: &Cells, alive: bool) -> Result<(), EngineError>;

    fn cells(&self) -> Result<Cells, EngineError>;

    /// Does now any set-up that [`Self::advance`] would need for the same job.
    fn prepare(&mut self, _job: Advance) -> Result<(), EngineError> {
        Ok(())
    }

    /// Returns how many generations were completed: all of them if there is no deadline.
    fn advance(&mut self, job: Advance, deadline: Option<Instant>) -> Result<u64, EngineError>;

    fn census(&mut self) -> Result<Census, EngineError>;
}

/// A request to step.
#[derive(Clone, Copy, Debug)]
pub struct Advance {
    pub rule: Rule,
    /// The generation that the cells are at, which rules with B0 need.
    pub from: u64,
    pub generations: u64,
}

impl Advance {
    /// What is left once `done` generations are.
    fn after(self, done: u64) -> Self {
        Self { rule: self.rule, from: self.from + done, generations: self.generations - done }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum EngineError {
    #[error("a {asked} grid is too large for {holder}; {fits} would fit")]
    TooLarge { asked: Size, fits: Size, holder: String },
    #[error(transparent)]
    Gpu(#[from] GpuError),
}

/// The largest grids that an engine takes.
#[derive(Clone, Copy, Debug)]
pub struct SizeLimit {
    pub side: u64,
    pub cells: u64,
}

impl SizeLimit {
    fn check(self, asked: Size, holder: &str) -> Result<(), EngineError> {
        let fits = self.nearest_fit(asked);
        if fits == asked {
            return Ok(());
        }
        let holder = holder.to_owned();
        Err(EngineError::TooLarge { asked, fits, holder })
    }

    /// `asked` itself if it fits, or else the closest size that does.
    fn nearest_fit(self, asked: Size) -> Size {
        let shorter = asked.width.min(asked.height).clamp(1, self.side.min(self.cells.isqrt()));
        let longer = asked.width.max(asked.height).clamp(1, self.side.min(self.cells / shorter));
        match asked.width.cmp(&asked.height) {
            Ordering::Less => Size::new(shorter, longer),
            Ordering::Equal => Size::new(shorter, shorter),
            Ordering::Greater => Size::new(longer, shorter),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::seeded_cases())]
        #[test]
        fn a_size_is_kept_if_it_fits_and_otherwise_shrunk_until_it_does(
            width in prop_oneof![1u64..150, any::<u64>()],
            height in prop_oneof![1u64..150, any::<u64>()],
        ) {
            let limit = SizeLimit { side: 100, cells: 3000 };
            let fits = |size: Size| size.width.max(size.height) <= 100 && size.width * size.height <= 3000;
            let asked = Size::new(width, height);
            let offered = limit.nearest_fit(asked);
            prop_assert!(fits(offered), "{offered}");
            prop_assert_eq!(offered == asked, fits(asked));
        }
    }
}
