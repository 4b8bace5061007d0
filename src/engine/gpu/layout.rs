//! How a grid is laid out in a texture. Twin: `shaders/shared/plane.wgsl`.

use bytemuck::{Pod, Zeroable};

use crate::grid::Grid;

pub const PLANE_WGSL: &str = include_str!("../../../shaders/shared/plane.wgsl");

/// Layers of 1024 rows waste little in the last one, and the 256 that every adapter has are enough.
const MAX_LAYER_SHIFT: u32 = 10;

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct PlaneLayout {
    pub width: u32,
    pub height: u32,
    pub width_in_words: u32,
    layer_shift: u32,
}

impl PlaneLayout {
    /// The grid must be within the engine's size limit.
    pub fn new(grid: Grid) -> Self {
        let height = grid.size.height as u32;
        Self {
            width: grid.size.width as u32,
            height,
            width_in_words: grid.width_in_words() as u32,
            layer_shift: height.ilog2().min(MAX_LAYER_SHIFT),
        }
    }

    pub fn rows_per_layer(self) -> u32 {
        1 << self.layer_shift
    }

    pub fn extent(self) -> wgpu::Extent3d {
        // OpenGL takes one layer for a plain texture, and a square with 6n layers for a cube map.
        let layers = self.height.div_ceil(self.rows_per_layer()).max(2);
        let looks_like_cube =
            self.width_in_words == self.rows_per_layer() && layers.is_multiple_of(6);
        wgpu::Extent3d {
            width: self.width_in_words,
            height: self.rows_per_layer(),
            depth_or_array_layers: layers + u32::from(looks_like_cube),
        }
    }

    /// Up to `rows` rows from `first_row` on, stopping at the grid's bottom.
    pub fn band(self, first_row: u32, rows: u32) -> Band {
        let end_row = first_row.saturating_add(rows).min(self.height);
        Band { first_row, end_row }
    }

    /// Bands of `rows` rows that cover the grid.
    pub fn bands(self, rows: u32) -> impl Iterator<Item = Band> {
        (0..self.height).step_by(rows as usize).map(move |first_row| self.band(first_row, rows))
    }
}

/// The rows that one dispatch covers.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Band {
    pub first_row: u32,
    pub end_row: u32,
}

impl Band {
    pub fn rows(self) -> u32 {
        self.end_row - self.first_row
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gpu::checks::assert_twin;

    #[test]
    fn structs_match_their_twins() {
        assert_twin!(PLANE_WGSL, PlaneLayout { width, height, width_in_words, layer_shift });
        assert_twin!(PLANE_WGSL, Band { first_row, end_row });
    }
}
