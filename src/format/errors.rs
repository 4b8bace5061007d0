//! Why a file was refused.

use std::path::PathBuf;

use super::limits::{MAX_FILE_BYTES, MAX_MACROCELL_LEVEL, MAX_UNPACKED_BYTES};
use super::printable;
use crate::progress::Cancelled;
use crate::rule::RuleError;

/// Why a file was refused.
#[derive(Debug, thiserror::Error)]
pub enum FormatError {
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error("it is larger than the limit of {} GiB", MAX_FILE_BYTES >> 30)]
    FileTooLarge,
    #[error("it unpacks to more than the limit of {} MiB", MAX_UNPACKED_BYTES >> 20)]
    UnpacksTooLarge,
    #[error("its gzip data is cut short or damaged ({0})")]
    BrokenGzip(String),
    #[error("its zip data cannot be read ({0})")]
    BrokenZip(String),
    #[error("the bundle has no such file")]
    NoMember,
    /// With the path of each inside the bundle.
    #[error(
        "the bundle has {} patterns; choose one by adding it to the path, as in .zip/{}, and `zivot info` lists them all",
        .0.len(),
        printable(&.0[0].to_string_lossy())
    )]
    ManyPatterns(Vec<PathBuf>),
    #[error(
        "this is a zip archive of Golly's scripts, with no pattern; `zivot script` runs one in Lua"
    )]
    OnlyScripts,
    #[error("this is {0}, not a pattern that Zivot reads")]
    OtherFormat(&'static str),
    #[error(
        "it holds no pattern; RLE has a line such as \"x = 3, y = 1\" and then cells such as \"3o!\""
    )]
    NoPattern,
    #[error("line {line}: {cause}")]
    AtLine { line: usize, cause: Cause },
    #[error(transparent)]
    Whole(#[from] Cause),
}

/// What was wrong at some place in a file.
#[derive(Debug, thiserror::Error)]
pub enum Cause {
    #[error("the header should read like \"x = 3, y = 3, rule = B3/S23\"")]
    BadHeader,
    #[error("the header runs into the cells, so its end is unclear; put a line break after it")]
    HeaderRunsOn,
    #[error(
        "#CXRLE should read like \"#CXRLE Pos=-1,-1 Gen=0\", with Pos within ±2^60 and Gen from 0 to 2^1000"
    )]
    BadPlacement,
    #[error("it should read like {0:?}")]
    BadLine(&'static str),
    #[error("rule {text:?}: {error}")]
    BadRule { text: String, error: RuleError },
    #[error("{0}")]
    BadRuleFile(RuleError),
    #[error(
        "MCell's {0:?} rules are not supported; only Life, Generations, Larger than Life, Vote, Weighted Life, General binary and Rules table are"
    )]
    OtherGame(String),
    #[error("in this game of MCell's, #RULE should read like {0:?}")]
    BadGameRule(&'static str),
    #[error(
        "{0:?} is not RLE, which has b for a dead cell, o for a live one, $ for a new row and ! at the end"
    )]
    NotRle(char),
    #[error(
        "{0:?} has no place in a row of cells, which has . for a dead one and O or * for a live one"
    )]
    NotACell(char),
    #[error(
        "this row is indented differently from the first, so its blanks may be dead cells; write those as ."
    )]
    UnevenIndent,
    #[error(
        "there is text between the rows of cells, so this may be two patterns; move it above them, after a !"
    )]
    TextAmongRows,
    #[error("there is a cell in state {0}, which the rule does not have")]
    ExtraState(u32),
    #[error("a run count must be 1 or more, and be followed by a cell or $")]
    BadCount,
    #[error("a node's four parts must be 0, or earlier nodes of the level below")]
    BadNode,
    #[error("a node's level must be from 1 to {MAX_MACROCELL_LEVEL}")]
    BadLevel,
    #[error("this apgcode {0}")]
    BadApgcode(&'static str),
    #[error(transparent)]
    BadSoup(#[from] crate::grid::SoupError),
    #[error("the PNG image cannot be read ({0})")]
    BrokenPng(String),
    #[error(
        "the image has more than two colours, one at pixel ({0}, {1}); make it black and white, a pixel a cell"
    )]
    ManyColours(u32, u32),
    #[error(
        "the picture's background could be dark or light; say which colour is alive, with --alive dark or --alive light"
    )]
    UnclearBackground,
    #[error("the pattern is too large: its cells need more than the limit of 1 GiB")]
    TooManyCells,
    #[error("the pattern is too large: it reaches past the limit of 2^60 cells")]
    TooFar,
    #[error("the pattern is too large to write cell by cell; .mc holds it")]
    NeedsMacrocell,
    #[error(
        "the pattern is too large: it is wider than the limit of 2^{MAX_MACROCELL_LEVEL} cells"
    )]
    TooWide,
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

impl FormatError {
    /// Whether the file is a picture that would load, given its live colour.
    pub fn needs_live_colour(&self) -> bool {
        matches!(self, Self::Whole(Cause::UnclearBackground))
    }
}

impl From<Cancelled> for FormatError {
    fn from(cancelled: Cancelled) -> Self {
        Self::Whole(cancelled.into())
    }
}
