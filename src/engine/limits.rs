//! How much an engine will take on.

use std::cmp::Ordering;
use std::sync::LazyLock;

use sysinfo::{MemoryRefreshKind, RefreshKind, System};

use super::EngineError;
use crate::grid::{Cells, Grid, Size, States};

/// The largest grids that an engine takes.
#[derive(Clone, Copy, Debug)]
pub struct SizeLimit {
    pub side: u64,
    pub cells: u64,
}

impl SizeLimit {
    /// For an engine that takes a bit a cell for each plane.
    pub fn with_states(self, states: States) -> Self {
        Self { cells: self.cells / states.planes() as u64, ..self }
    }

    pub fn check(self, grid: Grid, holder: &str) -> Result<(), EngineError> {
        let (asked, fits) = (grid.size, self.nearest_size(grid));
        if fits == asked {
            return Ok(());
        }
        let holder = holder.to_owned();
        Err(EngineError::TooLarge { asked, fits, holder, lacks_memory: false })
    }

    /// The grid's own size if it fits, or else the closest that does. Open axes always fit.
    pub fn nearest_size(self, grid: Grid) -> Size {
        let sides = grid.sides();
        let fits = self.nearest_fit(sides.map(|side| side.unwrap_or(1)).into());
        [0, 1].map(|axis| if sides[axis].is_some() { fits } else { grid.size }.sides()[axis]).into()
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

/// What to call an engine that refuses a size.
pub fn holder(name: &str, states: States) -> String {
    if states == States::TWO { name.to_owned() } else { format!("{name} with {states} states") }
}

/// The most that HashLife's nodes may take, or the tiles of an unbounded grid, both generations together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MemoryLimit {
    pub mebibytes: u64,
}

impl MemoryLimit {
    pub fn bytes(self) -> u64 {
        self.mebibytes.saturating_mul(1 << 20)
    }

    pub(super) fn exceeded(self) -> EngineError {
        EngineError::OverMemoryLimit(self.mebibytes)
    }

    /// Refuses a tree that would be too much as tiles, before any of it is expanded.
    pub(super) fn check_tiles(self, cells: &Cells, grid: Grid) -> Result<(), EngineError> {
        let fits = grid.is_bounded() || cells.fits_tiles(self.bytes() / 2);
        if fits { Ok(()) } else { Err(EngineError::TooVast) }
    }
}

/// A third of the machine's memory, or of a container's. If that is not known, it is 2 GiB.
impl Default for MemoryLimit {
    fn default() -> Self {
        static BYTES: LazyLock<Option<u64>> = LazyLock::new(|| {
            let memory =
                RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram());
            let system = System::new_with_specifics(memory).ok()?;
            Some(system.cgroup_limits().map_or(system.total_memory(), |limits| limits.total_memory))
        });
        Self { mebibytes: BYTES.map_or(2048, |bytes| (bytes / 3) >> 20) }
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
