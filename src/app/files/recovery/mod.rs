//! Unsaved work, and the recovery files that keep it.
//!
//! Each unsaved document has a file of its own. So has a future with unsaved edits that a reset or a
//! change in the past cut off. A file goes only when its work was saved, undone or discarded, or
//! once another file holds all of it.

mod file;
mod keeper;
mod offers;
mod unsaved;

pub use file::StoredDocument;
pub use keeper::Recovery;
pub use offers::{Offer, Offers};
pub use unsaved::Recoverable;
