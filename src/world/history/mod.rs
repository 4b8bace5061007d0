//! History is a recipe: a start, and the changes that were made to it, each with its generation.
//! Any moment can be had again by replaying that, and checkpoints only make it quicker.

mod checkpoints;
mod recipe;
mod record;
mod refuge;
mod seeking;
mod sketch;
mod timeline;

pub use checkpoints::Checkpoints;
pub use recipe::{History, Recipe};
pub use record::{Bookmark, Change, Edit, Moment, Place};
pub use sketch::Sketch;
pub use timeline::{HistoryLimit, Timeline};
