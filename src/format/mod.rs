//! Pattern files: bytes to a [`Pattern`], and cells back to bytes.

mod detect;
mod limits;
mod pending_file;
mod rle_body;
mod rle_read;
mod rle_write;
mod text;

use std::io::Read;

pub use pending_file::PendingFile;
pub use rle_write::{Snapshot, write_rle};
pub use text::printable;

use crate::grid::{Cells, Grid, Point, Size};
use crate::rule::{Rule, RuleError};

/// What a file says. Anything that it leaves out is none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pattern {
    /// Counted from the top-left of the encoded rectangle, whether or not that cell is alive.
    pub cells: Cells,
    /// The encoded rectangle: the header's size if the cells fit it, or else what they need.
    pub size: Size,
    /// Where the rectangle's top-left goes.
    pub position: Option<Point>,
    pub generation: u64,
    pub rule: Option<Rule>,
    pub grid: Option<Grid>,
    pub notes: Notes,
    /// Doubts about the file that did not stop it from loading.
    pub warnings: Vec<String>,
}

/// What a pattern's author wrote about it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Notes {
    pub name: Option<String>,
    pub author: Option<String>,
    pub comments: Vec<String>,
}

#[derive(Debug, thiserror::Error)]
pub enum FormatError {
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error("it is larger than the limit of {} MiB", limits::MAX_FILE_BYTES >> 20)]
    FileTooLarge,
    #[error("this is {0}; Zivot reads RLE")]
    OtherFormat(&'static str),
    #[error(
        "it holds no pattern; RLE has a line such as \"x = 3, y = 1\" and then cells such as \"3o!\""
    )]
    NoPattern,
    #[error("line {line}: {cause}")]
    AtLine { line: usize, cause: Cause },
}

#[derive(Debug, thiserror::Error)]
pub enum Cause {
    #[error("the header should read like \"x = 3, y = 3, rule = B3/S23\"")]
    BadHeader,
    #[error(
        "#CXRLE should read like \"#CXRLE Pos=-1,-1 Gen=0\", with Pos within ±2^60 and Gen from 0 to 2^64 − 1"
    )]
    BadPlacement,
    #[error("rule {text:?}: {error}")]
    BadRule { text: String, error: RuleError },
    #[error(
        "{0:?} is not RLE, which has b for a dead cell, o for a live one, $ for a new row and ! at the end"
    )]
    Unexpected(char),
    #[error("{0:?} is a cell state above 1, and the rule has only dead and live cells")]
    ExtraState(char),
    #[error("a run count must be 1 or more, and be followed by b, o or $")]
    BadCount,
    #[error("the pattern is too large: {0}")]
    TooLarge(&'static str),
}

/// Reads a pattern. Given a `rule`, that one is used and the file's own need not make sense.
pub fn read(source: impl Read, rule: Option<Rule>) -> Result<Pattern, FormatError> {
    let mut bytes = Vec::new();
    source.take(limits::MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limits::MAX_FILE_BYTES {
        return Err(FormatError::FileTooLarge);
    }
    detect::refuse_binary(&bytes)?;
    let text = text::decode(&bytes);
    detect::refuse_other_text(&text)?;
    rle_read::read_rle(&text, rule)
}

#[cfg(test)]
mod tests;
