//! LifeViewer's commands, which forum posts keep between `[[` and `]]` in a pattern's comments.
//!
//! The comments are the only place where they are kept, so those that Zivot does not know survive a save.

mod blocks;
mod commands;
mod label;
mod rewrite;
mod settings;

pub(super) use blocks::opens_block;
pub use blocks::split_off_blocks;
pub use label::Label;
pub use rewrite::{Change, LabelEdit, edit_labels, with_change, with_view};
pub use settings::{Pace, Viewer, view_origin};
