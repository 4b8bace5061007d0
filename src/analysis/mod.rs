//! Finding out what a pattern is, whether it has a parent, and how a rule behaves. All of it comes
//! from running cells; nothing is looked up but the names of common objects.

mod behaviour;
mod identify;
mod predecessor;

pub use behaviour::{Behaviour, Specimen};
pub use identify::{Identity, MAX_GENERATIONS, identify};
pub use predecessor::{Ancestry, Question, find_ancestor};

use crate::progress::Cancelled;
use crate::world::WorldError;

#[derive(Debug, thiserror::Error)]
pub enum AnalysisError {
    #[error("there are no live cells")]
    Empty,
    #[error("this works in rules of two states, and {0} has more")]
    TooManyStates(String),
    #[error("this works in rules on the eight nearest neighbours, and {0} looks further")]
    TooFarSighted(String),
    #[error("the pattern is too large; the limit is {0}")]
    TooLarge(&'static str),
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
    #[error("the solver's answer does not step to the pattern, which is a fault in Zivot")]
    WrongAnswer,
    #[error(transparent)]
    World(#[from] WorldError),
}
