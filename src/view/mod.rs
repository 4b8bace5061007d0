//! Turns the GPU engine's textures into a picture, in any target.

mod camera;
mod chart;
mod look;
mod offscreen;
mod palette;
mod picture;
mod renderer;
mod sheet;
mod traces;
mod uniform;

pub use camera::{Camera, Covered, Offset};
pub use look::{Look, Theme};
pub use offscreen::Offscreen;
pub use palette::{Palette, Rgb};
pub use picture::{GifWriter, Picture};
pub use renderer::{Drawing, Renderer, Viewport};
pub use traces::{Stamp, Traces};
