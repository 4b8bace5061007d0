//! What one tile holds, in brief.

use bytemuck::{Pod, Zeroable};

use super::TILE_SIDE;

/// A tile's population and its projections on both axes. Twin: `shaders/shared/tally.wgsl`.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Tally {
    pub population: u32,
    /// A bit for each column, and for each row, that has a live cell.
    pub columns: [u32; 4],
    pub rows: [u32; 4],
}

impl Tally {
    pub fn projections(&self) -> [u128; 2] {
        [self.columns, self.rows].map(bytemuck::cast)
    }
}

/// A rectangle within a tile, by its first and last column and row.
/// Twin: `shaders/shared/patch.wgsl`.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Patch {
    pub first: [u32; 2],
    pub last: [u32; 2],
}

impl Patch {
    pub const WHOLE: Self = Self { first: [0; 2], last: [TILE_SIDE - 1; 2] };

    /// Around the marked columns and rows; none if there are none.
    pub fn around(projections: [u128; 2]) -> Option<Self> {
        (projections[0] != 0).then(|| Self {
            first: projections.map(u128::trailing_zeros),
            last: projections.map(u128::ilog2),
        })
    }
}
