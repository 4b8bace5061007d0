//! Turns the GPU engine's textures into a picture, in any target.

mod camera;
mod palette;
mod renderer;

pub use camera::{Camera, Offset};
pub use palette::{Palette, Rgb};
pub use renderer::{Renderer, Viewport};
