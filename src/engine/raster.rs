//! What an engine gives for drawing: the tiles in view, in as much detail as the zoom can show.

use std::any::Any;
use std::sync::Arc;

use super::tiles::TILE_SIDE;
use crate::grid::{BigPoint, BigRect, Grid, Point, Rect, States};

/// The cells that a view takes in, and how finely it shows them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ViewArea {
    /// Not wrapped, so it may go round a torus any number of times.
    pub cells: BigRect,
    /// A pixel is at least 2 to this power cells wide, or else it is 0.
    pub shift: u32,
}

impl ViewArea {
    /// With a quarter more on each side, so that a pan shows cells until the next raster comes.
    pub fn with_margin(&self) -> Self {
        let margin = BigPoint(self.cells.sides().map(|side| side.signed() / 4));
        Self { cells: self.cells.widened(&margin), shift: self.shift }
    }

    /// Whether a raster of this area has all that one of the other would.
    pub fn covers(&self, other: &Self) -> bool {
        let is_close = self.shift.max(other.shift) < Detail::MIN_BLOCK_SHIFT;
        (is_close || self.shift == other.shift) && self.cells.encloses(&other.cells)
    }

    /// The parts of the grid in it, as far as a [`Rect`] reaches.
    pub fn pieces(&self, grid: Grid) -> impl Iterator<Item = Rect> + use<> {
        grid.pieces_of(grid.once_round(self.cells.clamped())).map(|(piece, _)| piece)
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
    /// The cell that places count from. It is the origin unless the grid is the open plane.
    pub origin: BigPoint,
    /// A *place* is 2 to this power cells wide, and a tile is 128 places. It is 0 on any other grid.
    pub scale: u32,
    /// Each one's top-left place and population.
    pub tiles: Vec<(Point, u32)>,
    /// [`Detail::words_per_tile`] for each of them.
    pub words: Vec<u32>,
}

impl HostRaster {
    /// Past this scale, a block has no room for its count, so a full place counts as it does at this.
    pub const MAX_EXACT_SCALE: u32 = 6;
}

/// A block's word. Twin: the same in `shaders/shared/block.wgsl`.
pub(super) fn pack_block(count: u32, mean_age: f32, commonest: u8, planes: usize) -> u32 {
    const COUNT_BITS: usize = 16;
    const LOST_BITS: u32 = 12;
    if planes == 1 || count == 0 {
        return count;
    }
    let count = ((count as f32).to_bits() - 0.5f32.to_bits()) >> LOST_BITS;
    let steps_per_age = (1 << (16 - 2 * planes)) as f32;
    let mean_age = (steps_per_age * mean_age + 0.5) as u32;
    count | mean_age << COUNT_BITS | u32::from(commonest) << (32 - planes)
}
