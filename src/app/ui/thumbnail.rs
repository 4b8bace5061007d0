//! A small picture of a pattern.

use std::collections::BTreeSet;

use egui::{Mesh, Rect, Ui, Vec2, vec2};

use super::theme;
use crate::format::Pattern;
use crate::grid::Size;
use crate::view::Palette;

const MAX_POINTS_PER_CELL: f32 = 6.0;
const MARGIN: f32 = 3.0;
/// A corner of an agar or a wick says more than all of it would.
const CORNER: Size = Size::new(16, 16);

pub fn paint(ui: &Ui, frame: Rect, pattern: &Pattern, palette: &Palette) {
    ui.painter().rect_filled(frame, 4, theme::rgb(palette.empty));
    let size = if pattern.grid.is_some() { pattern.size.min(CORNER) } else { pattern.size };
    let size = vec2(size.width as f32, size.height as f32);
    let pixel = 1.0 / ui.pixels_per_point();
    let fitting =
        ((frame.width() - 2.0 * MARGIN) / size.max_elem()).min(MAX_POINTS_PER_CELL) / pixel;
    // Cells are a whole number of pixels, or they would come out uneven. Smaller ones share a pixel.
    let pixels_per_cell = if fitting >= 1.0 { fitting.floor() } else { fitting };
    let side = pixels_per_cell.max(1.0) - f32::from(pixels_per_cell * pixel >= 4.0);
    let corner = (frame.center() / pixel - size * pixels_per_cell / 2.0).round();
    let cells = pattern.cells.iter().map(|cell| vec2(cell.x as f32, cell.y as f32));
    let places: BTreeSet<[u16; 2]> = cells
        .filter(|cell| cell.x < size.x && cell.y < size.y)
        .map(|cell| [cell.x, cell.y].map(|at| (at * pixels_per_cell) as u16))
        .collect();
    // A mesh has no feathered edges, which would swallow a cell of one pixel.
    let mut mesh = Mesh::default();
    for [x, y] in places {
        let square = Rect::from_min_size(corner + vec2(x.into(), y.into()), Vec2::splat(side));
        mesh.add_colored_rect(square * pixel, theme::rgb(palette.alive));
    }
    ui.painter().add(mesh);
}
