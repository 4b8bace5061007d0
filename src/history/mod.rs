//! History is a start and the changes that were made to it, each with its generation, as in event
//! sourcing. Any moment can be had again by replaying that, and checkpoints only make it quicker.

mod branch;
mod checkpoints;
mod editing;
mod host_checkpoint;
mod metrics;
mod recipe;
mod record;
mod sketch;
mod timeline;

pub use branch::Branch;
pub use metrics::{Finding, Graph, Metrics, Sample};
pub use recipe::{History, Recipe};
pub use record::{Bookmark, Change, Edit, Moment, Place};
pub use sketch::Sketch;
pub use timeline::{HistoryLimit, Timeline};
