//! A table of what lies where in the view region, for tiles that are kept in any order.

use super::region::{Sampling, ViewRegion};
use crate::engine::gpu::{CellTextures, PlacedTile};
use crate::engine::tiles::TILE_SIDE;

/// The page table. An entry is for a tile, and is one more than its atlas slot. With [`Sampling::PageTable`] it is for a block,
/// and is its population. Empty space is 0, and is left out around the rest.
pub struct PageTable {
    /// The column and row of the first entry.
    pub first: [u32; 2],
    pub size: [u32; 2],
    /// In reading order, and never none.
    pub entries: Vec<u32>,
}

impl PageTable {
    pub fn new(region: &ViewRegion, cells: &CellTextures) -> Self {
        let marks = marks(region, cells);
        let along = |axis: usize| marks.iter().map(move |(place, _)| place[axis]);
        let first = [0, 1].map(|axis| along(axis).min().unwrap_or(0));
        let size = [0, 1].map(|axis| along(axis).max().unwrap_or(0) + 1 - first[axis]);
        let mut entries = vec![0u32; size[0] as usize * size[1] as usize];
        for ([x, y], value) in marks {
            let entry = &mut entries[((y - first[1]) * size[0] + x - first[0]) as usize];
            *entry = entry.saturating_add(value);
        }
        Self { first, size, entries }
    }
}

/// For each tile on the region, its entry's column and row and what it adds there.
fn marks(region: &ViewRegion, cells: &CellTextures) -> Vec<([u32; 2], u32)> {
    if matches!(region.source, Sampling::Cells | Sampling::Pyramid | Sampling::Hexagons) {
        return Vec::new();
    }
    let mark = |tile: &PlacedTile| {
        let top_left = tile.top_left.coordinates();
        let [x, y] = [0, 1].map(|axis| {
            let (along, start) = (region.axes[axis], top_left[axis]);
            let place =
                u32::try_from((i128::from(start) - along.origin) >> along.place_shift).ok()?;
            (f64::from(place) < along.size)
                .then(|| place >> along.block_shift.max(TILE_SIDE.ilog2()))
        });
        let value = match region.source {
            Sampling::PageTable => tile.population,
            _ => bytemuck::cast::<_, u32>(tile.slot) + 1,
        };
        Some(([x?, y?], value))
    };
    cells.tiles.iter().filter_map(mark).collect()
}
