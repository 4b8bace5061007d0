//! What the drawing shaders are told.

use bytemuck::{Pod, Zeroable};

use super::page_table::PageTable;
use super::region::{RegionAxis, ViewRegion};
use super::{Look, Rgb};
use crate::grid::States;

/// Icons fade in between these sizes of a cell, in points.
const ICONS_FROM: f64 = 6.0;
const ICONS_FULL: f64 = 8.0;

/// The view, as the drawing shaders are told it. Twin: `shaders/draw/view.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct ViewUniform {
    corner_cell: [f32; 2],
    corner_fraction: [f32; 2],
    stride: [f32; 2],
    reach: [f32; 2],
    size: [f32; 2],
    wraps: [u32; 2],
    tenths: [f32; 2],
    seam_opacity: [f32; 2],
    block_shift: [u32; 2],
    page_table_first: [u32; 2],
    page_table_size: [u32; 2],
    pub window_first: [u32; 2],
    pub window_size: [u32; 2],
    pub window_lap: [u32; 2],
    pub icon_opacity: f32,
    icon_side: u32,
    pub trace_corner: [f32; 2],
    pub trace_stride: [f32; 2],
    pub trace_size: [f32; 2],
    pub trace_lean: f32,
    pub ageing: f32,
    pub trail_kept: f32,
    cells_per_pixel: f32,
    area: f32,
    lean: f32,
    last_state: f32,
    pub pyramid_level: i32,
    fading: [[f32; 4]; 4],
    ages: [[f32; 4]; 3],
    trail: [f32; 4],
    empty: [f32; 4],
    sparse: [f32; 4],
    alive: [f32; 4],
    grid_line: [f32; 4],
    seam: [f32; 4],
    outside: [f32; 4],
    difference: [f32; 4],
}

impl ViewUniform {
    /// With no traces.
    pub fn new(
        region: &ViewRegion,
        page_table: &PageTable,
        points_per_cell: f64,
        states: States,
        look: Look,
    ) -> Self {
        let pair = |part: fn(RegionAxis) -> f64| region.axes.map(|axis| part(axis) as f32);
        let colour = |rgb: Rgb, alpha| {
            let [r, g, b] = rgb.map(|part| f32::from(part) / 255.0);
            [r, g, b, alpha]
        };
        let palette = look.theme.palette();
        let icon_share =
            ((points_per_cell - ICONS_FROM) / (ICONS_FULL - ICONS_FROM)).clamp(0.0, 1.0);
        Self {
            corner_cell: pair(|axis| axis.corner.floor()),
            corner_fraction: pair(|axis| axis.corner - axis.corner.floor()),
            stride: pair(|axis| axis.stride),
            reach: pair(|axis| axis.reach),
            size: pair(|axis| axis.size),
            wraps: region.axes.map(|axis| axis.wraps.into()),
            // No line lies half-way along a cell.
            tenths: region.tenths.map(|it| if look.bold_lines { it as f32 } else { 0.5 }),
            seam_opacity: pair(|axis| axis.seam_opacity).map(|it| it * f32::from(look.seam)),
            block_shift: region.axes.map(|axis| axis.block_shift),
            page_table_first: page_table.first,
            page_table_size: page_table.size,
            window_size: [u32::MAX; 2],
            icon_opacity: if look.icons { icon_share as f32 } else { 0.0 },
            icon_side: 1 << (-region.cells_per_pixel.log2()).round().clamp(3.0, 5.0) as u32,
            cells_per_pixel: region.cells_per_pixel as f32,
            area: region.area() as f32,
            lean: region.lean as f32,
            last_state: states.last().into(),
            fading: palette.fading.map(|stop| colour(stop, 1.0)),
            ages: palette.ages.map(|stop| colour(stop, look.ages.into())),
            trail: colour(palette.trail, look.trails.into()),
            empty: colour(palette.empty, 1.0),
            sparse: colour(palette.sparse, 1.0),
            alive: colour(palette.alive, 1.0),
            grid_line: colour(palette.grid_line, look.grid_line_opacity(points_per_cell)),
            seam: colour(palette.seam, 1.0),
            outside: colour(palette.outside, 1.0),
            difference: colour(palette.ghost, 1.0),
            ..Self::zeroed()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gpu::checks::assert_twin;

    #[test]
    #[rustfmt::skip]
    fn the_view_matches_its_twin() {
        assert_twin!(
            &super::super::renderer::draw_wgsl(3, "KEPT", true),
            ViewUniform {
                corner_cell, corner_fraction, stride, reach, size, wraps, tenths, seam_opacity,
                block_shift, page_table_first, page_table_size, window_first, window_size,
                window_lap, icon_opacity, icon_side, trace_corner, trace_stride, trace_size,
                trace_lean, ageing, trail_kept, cells_per_pixel, area, lean, last_state, pyramid_level,
                fading, ages, trail, empty, sparse, alive, grid_line, seam, outside, difference
            }
        );
    }
}
