//! Pictures of a pattern as files, for `zivot render`, the window and scripts alike.
//!
//! A [`Job`] steps a world of its own. It finds the frames and the view, lays out a page, and draws that
//! with the window's renderer or writes it as SVG.

mod animation;
mod frames;
mod framing;
mod job;
mod options;
mod page;
mod period;
mod stepping;
mod svg;
mod video;

pub use animation::AnimationWriter;
pub use job::{Job, Summary};
pub use options::{Crop, Format, Frames, Options};
