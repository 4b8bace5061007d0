//! A table of what lies where on the sheet of an unbounded grid, whose tiles are kept in any order.

use super::sheet::{Sheet, Source};
use crate::engine::GpuEngine;
use crate::engine::tiles::TILE_SIDE;

/// An entry is for a tile, and is one more than its spot. With [`Source::Chart`] it is for a block,
/// and is its population. Empty space is 0, and is left out around the rest.
pub struct Chart {
    /// The column and row of the first entry.
    pub first: [u32; 2],
    pub size: [u32; 2],
    /// In reading order, and never none.
    pub entries: Vec<u32>,
}

impl Chart {
    pub fn new(sheet: &Sheet, engine: &GpuEngine) -> Self {
        let marks = marks(sheet, engine);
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

/// For each tile on the sheet, its entry's column and row and what it adds there.
fn marks(sheet: &Sheet, engine: &GpuEngine) -> Vec<([u32; 2], u32)> {
    if matches!(sheet.source, Source::Cells | Source::Pyramid | Source::Hexagons) {
        return Vec::new();
    }
    let tiles = engine.shown_tiles();
    let mark = |tile| {
        let top_left = tiles.rect_of(tile).top_left.coordinates();
        let [x, y] = [0, 1].map(|axis| {
            let (along, start) = (sheet.axes[axis], top_left[axis]);
            let place =
                u32::try_from((i128::from(start) - along.origin) >> along.place_shift).ok()?;
            (f64::from(place) < along.size)
                .then(|| place >> along.block_shift.max(TILE_SIDE.ilog2()))
        });
        let value = match sheet.source {
            Source::Chart => tiles.population_of(tile),
            _ => bytemuck::cast::<_, u32>(engine.spot_of(tile)) + 1,
        };
        Some(([x?, y?], value))
    };
    tiles.perhaps_occupied().filter_map(mark).collect()
}
