//! A small picture of a pattern, at the left of its row in a list.

use egui::{Mesh, Rect, Ui, Vec2};

use super::theme;
use crate::library::Thumbnail;
use crate::rule::Rule;
use crate::view::Palette;

/// Between the picture and the corner of its row.
pub const INSET: f32 = 4.0;
const MAX_POINTS_PER_DOT: f32 = 6.0;
const MARGIN: f32 = 3.0;
/// A dot with a single cell must still show.
const FAINTEST: f32 = 0.35;

pub fn paint(ui: &Ui, row: Rect, side: f32, thumbnail: &Thumbnail, palette: &Palette) {
    let frame = Rect::from_min_size(row.min + Vec2::splat(INSET), Vec2::splat(side));
    let (empty, rule) = (theme::rgb(palette.empty), &thumbnail.rule.clone().unwrap_or(Rule::LIFE));
    ui.painter().rect_filled(frame, 4, empty);
    let size = Vec2::from(thumbnail.size.map(f32::from));
    let pixel = 1.0 / ui.pixels_per_point();
    let fitting = ((side - 2.0 * MARGIN) / size.max_elem()).min(MAX_POINTS_PER_DOT) / pixel;
    // Dots are a whole number of pixels, or they would come out uneven. Smaller ones share a pixel.
    let pixels_per_dot = if fitting >= 1.0 { fitting.floor() } else { fitting };
    let dot_side = pixels_per_dot.max(1.0) - f32::from(pixels_per_dot * pixel >= 4.0);
    let corner = (frame.center() / pixel - size * pixels_per_dot / 2.0).round();
    // A mesh has no feathered edges, which would swallow a dot of one pixel.
    let mut mesh = Mesh::default();
    for dot in &thumbnail.dots {
        let place = (Vec2::from(dot.place.map(f32::from)) * pixels_per_dot).floor();
        let square = Rect::from_min_size(corner + place, Vec2::splat(dot_side));
        let strength = egui::lerp(FAINTEST..=1.0, dot.fullness);
        let colour = theme::rgb(palette.of_state(dot.state.min(rule.states.last()), rule));
        mesh.add_colored_rect(square * pixel, empty.lerp_to_gamma(colour, strength));
    }
    ui.painter().add(mesh);
}
