//! Pattern files: bytes to a [`Pattern`], and cells back to bytes.

mod errors;
mod limits;
mod names;
mod pattern;
mod read;
pub mod viewer;
mod write;

pub use errors::{Cause, FormatError};
pub use names::{PATTERN_EXTENSIONS, has_extension, is_pattern_name, without_gz};
pub use pattern::{Format, Notes, Pattern};
pub use read::{Alive, Bundle, ReadOptions, is_apgcode, is_only_a_rule, read, split_at_bundle};
pub use write::{Loss, Output, PendingFile, Snapshot, clipboard_text, forum_text, resolved};

use crate::text;
pub use crate::text::printable;

#[cfg(test)]
mod tests;
