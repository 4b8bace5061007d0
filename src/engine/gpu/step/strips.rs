//! How the cells of a dispatch are shared out among threads.

use bytemuck::{Pod, Zeroable};

use super::tuning::Shape;
use crate::engine::tiles::{TILE_SIDE, TILE_WORDS, Tiling};
use crate::grid::CELLS_PER_WORD;

/// Twin: `shaders/step/strip.wgsl`.
const WORKGROUPS_ACROSS: u32 = 32_768;

/// The strips of one dispatch, as the kernel is told them. Twin: `shaders/step/strip.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Strips {
    pub across: u32,
    pub height: u32,
    pub first_row: u32,
    pub end_row: u32,
}

impl Strips {
    /// Over about `rows` rows of a bounded grid, and at least one strip's.
    pub fn in_band(tiling: Tiling, shape: Shape, first_row: u32, rows: u64) -> Self {
        let [width, all_rows] = tiling.axes.map(|axis| axis.length);
        if shape.is_tiled() {
            return Self {
                across: tiling.axes[0].tiles(),
                height: TILE_SIDE,
                first_row: 0,
                end_row: all_rows,
            };
        }
        // A very tall strip might not fit the time.
        let tallest = rows.max(Shape::TALL_STRIP_ROWS.into()).min(shape.strip_rows.into()) as u32;
        // Equal heights, so that no thread is left with a sliver.
        let height = all_rows.div_ceil(all_rows.div_ceil(tallest));
        let rows = (rows.min(all_rows.into()) as u32).max(1).next_multiple_of(height);
        Self {
            across: width.div_ceil(shape.strip_words * CELLS_PER_WORD) + u32::from(shape.shuffles),
            height,
            first_row,
            end_row: (first_row + rows).min(all_rows),
        }
    }

    /// Over each of some tiles.
    pub fn in_tiles(tiling: Tiling, shape: Shape, tiles: usize, threads_wanted: u32) -> Self {
        let across = TILE_WORDS / shape.strip_words;
        let end_row = tiling.axes[1].length.min(TILE_SIDE).next_power_of_two();
        let tallest = tiles as u64 * u64::from(across * end_row) / u64::from(threads_wanted);
        let height = end_row
            .min(1 << tallest.clamp(16, TILE_SIDE.into()).min(shape.strip_rows.into()).ilog2());
        Self { across, height, first_row: 0, end_row }
    }

    pub fn rows(self) -> u32 {
        self.end_row - self.first_row
    }

    pub fn count(self) -> u32 {
        self.across * self.rows().div_ceil(self.height)
    }

    /// Enough workgroups for a band, if no subgroup has fewer than `lanes`.
    pub fn workgroups(self, shape: Shape, lanes: u32) -> [u32; 2] {
        if shape.is_tiled() {
            return [self.across, self.rows().div_ceil(self.height)];
        }
        let repeated = if shape.shuffles { shape.workgroup_size / lanes } else { 0 };
        let count = self.count().div_ceil(shape.workgroup_size - repeated);
        [count.min(WORKGROUPS_ACROSS), count.div_ceil(WORKGROUPS_ACROSS)]
    }
}
