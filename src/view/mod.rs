//! Turns any engine's cells into a picture, in any target.

mod camera;
mod look;
mod mark_renderer;
mod marks;
mod offscreen;
mod page_table;
mod palette;
mod picture;
mod region;
mod renderer;
mod swatches;
mod traces;
mod tracking;
mod uniform;
mod viewport;

pub use camera::{Camera, Covered, Offset};
pub use look::{Look, Theme};
pub use mark_renderer::{MarkLayer, MarkRenderer, Typesetter};
use marks::centred_text;
pub use marks::{Mark, Shape, emblem, label_marks, why_marks};
pub use offscreen::Offscreen;
pub use palette::{Palette, Rgb};
pub use picture::{GifWriter, Picture};
pub use renderer::{Drawing, Renderer};
pub use swatches::{ICON_SIDE, icon_pixels};
pub use traces::{Stamp, Traces};
pub use tracking::Tracking;
pub use viewport::Viewport;
