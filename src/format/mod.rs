//! Pattern files: bytes to a [`Pattern`], and cells back to bytes.

mod errors;
mod limits;
mod pattern;
mod read;
mod write;

pub use errors::{Cause, FormatError};
pub use pattern::{Format, Notes, Pattern};
pub use read::{Alive, ReadOptions, is_apgcode, is_only_a_rule, read};
pub use write::{Loss, Output, PendingFile, Snapshot, clipboard_text, resolved};

use crate::text;
pub use crate::text::printable;

#[cfg(test)]
mod tests;
