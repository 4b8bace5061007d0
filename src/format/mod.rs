//! Pattern files: bytes to a [`Pattern`], and cells back to bytes.

mod errors;
mod limits;
mod pattern;
mod read;
mod text;
mod write;

pub use errors::{Cause, FormatError};
pub use pattern::{Format, Notes, Pattern};
pub use read::{Alive, ReadOptions, is_apgcode, read};
pub use text::printable;
pub use write::{Loss, Output, PendingFile, Snapshot, clipboard_text, resolved};

#[cfg(test)]
mod tests;
