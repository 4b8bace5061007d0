//! Why a rule was refused.

use std::fmt;
use std::path::PathBuf;

use crate::rule::{Larger, Spans};
use crate::text::printable;

/// Why a rule was refused, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct RuleError {
    /// In characters, from 1. None if the text as a whole is at fault.
    pub place: Option<usize>,
    pub problem: Problem,
}

impl fmt::Display for RuleError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.place.map_or(Ok(()), |place| write!(f, "at character {place}, "))?;
        self.problem.fmt(f)
    }
}

impl From<Problem> for RuleError {
    fn from(problem: Problem) -> Self {
        Self { place: None, problem }
    }
}

/// What is wrong with a rule.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Problem {
    #[error("the rule is empty; write one such as B3/S23, or a name such as HighLife")]
    Empty,
    #[error("a cell has only {most} neighbours, so {count} cannot be in this rule")]
    TooManyNeighbours { count: u32, most: u32 },
    #[error("{found:?} has no place; a rule of this kind reads like {example}")]
    Unexpected { found: char, example: &'static str },
    #[error("{wanted} is missing; a rule of this kind reads like {example}")]
    Missing { wanted: &'static str, example: &'static str },
    #[error("{0} stands twice; a rule has one B part and one S part, as in B3/S23")]
    Repeated(char),
    #[error("digits alone do not say birth or survival; write B3/S23 or 23/3")]
    DigitsAlone,
    #[error("{count} takes {}, so {letter:?} cannot follow it", match letters.as_str() {
        "" => "no letters".to_owned(),
        letters => format!("only the letters {letters}"),
    })]
    WrongLetter { count: u32, letter: char, letters: String },
    #[error("{0} stands twice, with letters that may disagree; write it once")]
    RepeatedCount(u32),
    #[error("the number of states must be from 2 to 256")]
    BadStates,
    #[error("birth on 0 cannot go with more than two states")]
    B0WithStates,
    #[error("MAP takes 86, 22 or 6 characters, and this has {0}")]
    MapLength(usize),
    #[error("W takes an even number from 0 to 254; an odd one would fill the plane at once")]
    BadWolframNumber,
    #[error("the range must be from 1 to {0}")]
    BadRange(u32),
    #[error("N takes one of {0} for the shape of the neighbourhood")]
    BadOutline(String),
    #[error("{wanted} hexadecimal digits are needed here, and there are {found}")]
    DigitCount { wanted: String, found: usize },
    #[error("the weights may add up to at most {}", Larger::MAX_COUNT)]
    TooHeavy,
    #[error("M is 1 if a cell counts itself, and 0 if not")]
    BadMiddle,
    #[error("the counts {0} to {1} run backwards")]
    Backwards(u32, u32),
    #[error("a list may have at most {} separate stretches of counts", Spans::MOST)]
    TooManySpans,
    #[error("no rule has that name; pick a named rule, or write one such as B3/S23")]
    UnknownName,
    #[error("no rule has that name; Zivot looked among its own rules{}", String::from_iter(
        .0.iter().map(|folder| format!(", in {}", printable(&folder.display().to_string())))
    ))]
    NotFound(Vec<PathBuf>),
    #[error("{0} cannot be read: {1}")]
    Unreadable(String, String),
    #[error("{}line {line}: {problem}", file.as_ref().map(|name| format!("{name}, ")).unwrap_or_default())]
    InRuleFile { file: Option<String>, line: usize, problem: String },
    #[error("{0} can only follow a rule of two states on the nearest cells")]
    CannotBeExtended(&'static str),
    #[error("{0} cannot follow a rule whose background flashes")]
    FlashingWithStates(&'static str),
    #[error("{0} are not supported")]
    OtherFamily(&'static str),
    #[error("{0}")]
    BadGrid(&'static str),
    #[error(
        "a grid is written :T100,80 for a torus, :P100,80 for dead edges, :K100*,80 for a Klein bottle, :C100,80 for a cross-surface or :S100 for a sphere"
    )]
    BadSuffix,
}
