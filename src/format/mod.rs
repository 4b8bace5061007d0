//! Pattern files: bytes to a [`Pattern`], and cells back to bytes.

mod errors;
mod limits;
mod pattern;
mod read;
mod text;
mod write;

pub use errors::{Cause, FormatError};
pub use pattern::{Format, Notes, Pattern, Summary};
pub use read::{Reading, is_apgcode, read};
pub use text::printable;
pub use write::{Output, PendingFile, Snapshot, clipboard_text};

#[cfg(test)]
mod tests;
