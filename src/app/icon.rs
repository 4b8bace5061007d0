//! The icon: a glider on a rounded tile. It is drawn, so it is sharp at any size.
//!
//! Twin: `packaging/zivot.svg`. The build script for Windows includes this file, so it uses no other.

const GLIDER: [(f32, f32); 5] = [(0.0, -1.0), (1.0, 0.0), (-1.0, 1.0), (0.0, 1.0), (1.0, 1.0)];
/// As shares of the icon's side.
const CELL_PITCH: f32 = 0.235;
const CELL_SIDE: f32 = 0.2;
const TILE_COLOUR: [u8; 3] = [18, 92, 102];
const CELL_COLOUR: [u8; 3] = [190, 250, 222];

/// Square RGBA pixels, not premultiplied.
pub fn icon_pixels(side: u32) -> Vec<u8> {
    let scale = side as f32;
    let pixel = |index: u32| {
        let [x, y] = [index % side, index / side].map(|at| (at as f32 + 0.5) / scale - 0.5);
        let coverage = |distance: f32| (0.5 - distance * scale).clamp(0.0, 1.0);
        let to_cell = |(column, row): (f32, f32)| {
            distance_to_rounded_square(x - column * CELL_PITCH, y - row * CELL_PITCH, CELL_SIDE)
        };
        let cell = coverage(GLIDER.into_iter().map(to_cell).fold(f32::MAX, f32::min));
        let mix = |part: usize| {
            f32::from(TILE_COLOUR[part]) * (1.0 - cell) + f32::from(CELL_COLOUR[part]) * cell
        };
        let alpha = coverage(distance_to_rounded_square(x, y, 1.0)) * 255.0;
        [mix(0), mix(1), mix(2), alpha].map(|part| part.round() as u8)
    };
    (0..side * side).flat_map(pixel).collect()
}

/// Negative inside.
fn distance_to_rounded_square(x: f32, y: f32, side: f32) -> f32 {
    let radius = 0.22 * side;
    let past_core = |at: f32| (at.abs() - side / 2.0 + radius).max(0.0);
    past_core(x).hypot(past_core(y)) - radius
}
