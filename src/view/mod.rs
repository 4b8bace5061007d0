//! Turns the GPU engine's textures into a picture, in any target.

mod camera;
mod chart;
mod offscreen;
mod palette;
mod renderer;
mod sheet;

pub use camera::{Camera, Offset};
pub use offscreen::Offscreen;
pub use palette::{Palette, Rgb};
pub use renderer::{Renderer, Viewport};
