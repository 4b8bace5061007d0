//! The colours and icons of a rule's states in one theme, as pixels. Twin: `shaders/draw/legend.wgsl`.

use super::Palette;
use crate::grid::States;
use crate::rule::multistate::icon::Icon;
use crate::rule::multistate::legend::Legend;

/// A colour and its opacity.
pub type Rgba = [u8; 4];

/// An icon with a clear row and column before it, where the grid lines fall.
pub const ICON_SIDE: usize = Icon::SIDE + 1;
const CLEAR: Rgba = [0; 4];

/// A state's icon in reading order. Without one, it is a square of its colour.
pub fn icon_pixels(legend: &Legend, state: u8, palette: &Palette) -> Vec<Rgba> {
    let coloured = |colour, opacity| {
        let [red, green, blue] = palette.adapted(colour, legend.colour(0));
        [red, green, blue, if state == 0 { 0 } else { opacity }]
    };
    let own @ [red, green, blue, _] = coloured(legend.colour(state), u8::MAX);
    let Some(icon) = legend.icon(state) else { return vec![own; ICON_SIDE.pow(2)] };
    let mut pixels = vec![CLEAR; ICON_SIDE.pow(2)];
    for (at, (colour, opacity)) in icon.pixels().enumerate() {
        pixels[(at / Icon::SIDE + 1) * ICON_SIDE + at % Icon::SIDE + 1] =
            colour.map_or([red, green, blue, opacity], |colour| coloured(colour, opacity));
    }
    pixels
}

/// A colour for each of 256 states, and then any icons: for each state, in three sizes from the smallest.
pub(super) fn swatches(legend: &Legend, states: States, palette: &Palette) -> Vec<Rgba> {
    let colour = |state| {
        let [red, green, blue] = palette.adapted(legend.colour(state), legend.colour(0));
        if state == 0 { CLEAR } else { [red, green, blue, u8::MAX] }
    };
    let mut pixels = Vec::from_iter((0..=u8::MAX).map(colour));
    for state in (0..=states.last()).filter(|_| legend.icon(1).is_some()) {
        let large = icon_pixels(legend, state, palette);
        let middling = halved(&large);
        pixels.extend([halved(&middling), middling, large].concat());
    }
    pixels
}

fn halved(pixels: &[Rgba]) -> Vec<Rgba> {
    let side = pixels.len().isqrt();
    let merged = |at: usize| {
        let first = 2 * (at / (side / 2) * side + at % (side / 2));
        let four = [0, 1, side, side + 1].map(|next| pixels[first + next].map(u32::from));
        let opacity: u32 = four.iter().map(|pixel| pixel[3]).sum();
        let weighted = |part: usize| four.iter().map(|it| it[part] * it[3]).sum::<u32>();
        let [red, green, blue] = [0, 1, 2].map(|part| weighted(part) / opacity.max(1));
        [red, green, blue, opacity / 4].map(|part| part as u8)
    };
    (0..pixels.len() / 4).map(merged).collect()
}
