//! Turns any engine's cells into a picture, in any target.

mod camera;
mod look;
mod offscreen;
mod page_table;
mod palette;
mod picture;
mod region;
mod renderer;
mod swatches;
mod traces;
mod uniform;
mod viewport;

pub use camera::{Camera, Covered, Offset};
pub use look::{Look, Theme};
pub use offscreen::Offscreen;
pub use palette::{Palette, Rgb};
pub use picture::{GifWriter, Picture};
pub use renderer::{Drawing, Renderer};
pub use swatches::{ICON_SIDE, icon_pixels};
pub use traces::{Stamp, Traces};
pub use viewport::Viewport;
