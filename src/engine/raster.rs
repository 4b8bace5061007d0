//! What an engine gives for drawing: the tiles in view, in as much detail as the zoom can show.

use std::any::Any;
use std::sync::Arc;

use super::tiles::TILE_SIDE;
use crate::grid::{Grid, Point, Rect, States};

/// The cells that a view takes in, and how finely it shows them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ViewArea {
    /// Not wrapped, so it may go round a torus any number of times.
    pub cells: Rect,
    /// A pixel is at least 2 to this power cells wide, or else it is 0.
    pub shift: u32,
}

impl ViewArea {
    /// With a quarter more on each side, so that a pan shows cells until the next raster comes.
    pub fn with_margin(self) -> Self {
        let wider = |side: u64| if side < 1 << 60 { side + side / 2 } else { side };
        Self { cells: self.cells.resized(self.cells.size.sides().map(wider).into()), ..self }
    }

    /// Whether a raster of this area has all that one of the other would.
    pub fn covers(self, other: Self) -> bool {
        Detail::for_shift(self.shift) == Detail::for_shift(other.shift)
            && self.cells.encloses(other.cells)
    }

    /// The parts of the grid in it.
    pub fn pieces(self, grid: Grid) -> impl Iterator<Item = Rect> {
        grid.pieces_of(grid.once_round(self.cells)).map(|(piece, _)| piece)
    }
}

/// What a raster has of each tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// For each plane, its rows of four words.
    Cells,
    /// Its squares of 2 to this power cells a side, in reading order. Each is a word as in
    /// `shaders/shared/block.wgsl`.
    Blocks(u32),
    /// Only its population.
    Population,
}

impl Detail {
    /// The smallest block is 8×8 cells.
    pub const MIN_BLOCK_SHIFT: u32 = 3;

    pub fn for_shift(shift: u32) -> Self {
        match shift {
            ..Self::MIN_BLOCK_SHIFT => Self::Cells,
            _ if shift < TILE_SIDE.ilog2() => Self::Blocks(shift),
            _ => Self::Population,
        }
    }

    pub fn words_per_tile(self, states: States) -> usize {
        match self {
            Self::Cells => (TILE_SIDE * TILE_SIDE / u32::BITS) as usize * states.planes(),
            Self::Blocks(shift) => (TILE_SIDE >> shift).pow(2) as usize,
            Self::Population => 0,
        }
    }
}

/// Cells to draw.
pub enum Raster {
    Host(HostRaster),
    /// Textures that never left the graphics device. They serve any view.
    Device(Arc<dyn Any + Send + Sync>),
}

/// The occupied tiles of a [`ViewArea`].
pub struct HostRaster {
    pub grid: Grid,
    pub states: States,
    pub detail: Detail,
    /// Each one's top-left cell and population.
    pub tiles: Vec<(Point, u32)>,
    /// [`Detail::words_per_tile`] for each of them.
    pub words: Vec<u32>,
}
