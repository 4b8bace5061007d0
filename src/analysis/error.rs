//! Why there is no answer.

use crate::engine::EngineError;
use crate::progress::Cancelled;
use crate::world::WorldError;

/// Why an analysis has no answer.
#[derive(Debug, thiserror::Error)]
pub enum AnalysisError {
    #[error("there are no live cells")]
    Empty,
    #[error("this works in rules of two states, and {0} has more")]
    TooManyStates(String),
    #[error("this works in rules on the eight nearest neighbours, and {0} looks further")]
    TooFarSighted(String),
    #[error("this works in rules without triangular cells and without weights for states")]
    UnlikeCells,
    #[error(
        "this works on the live cells alone, and by generation {0} the walls or other marks have changed what those do"
    )]
    MarksMatter(u64),
    #[error(
        "this works on the live cells alone, and a ship could hit the walls or other marks; clear those first"
    )]
    MarksInTheWay,
    #[error("the pattern is too large; the limit is {0}")]
    TooLarge(&'static str),
    #[error("{0} is explosive: most soups fill the plane, and leave no objects to count")]
    Explosive(String),
    #[error(
        "the target must be a still life, an oscillator or a spaceship, with a period of at most 1,024"
    )]
    RestlessTarget,
    #[error("what is fired must be a spaceship in {0}")]
    NoShip(String),
    #[error(transparent)]
    Engine(#[from] EngineError),
    /// Of a thread.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
    #[error("the solver's answer does not step to the pattern, which is a fault in Zivot")]
    WrongAnswer,
    #[error(transparent)]
    World(#[from] WorldError),
}
