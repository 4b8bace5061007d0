//! Why a world refuses a change.

use crate::engine::EngineError;
use crate::grid::{Grid, Size};
use crate::number::BigCount;

/// A change that a world cannot make.
#[derive(Debug, thiserror::Error)]
pub enum WorldError {
    #[error("the pattern is {pattern} and does not fit a {grid} grid; choose a larger size")]
    DoesNotFit { pattern: Size, grid: Grid },
    #[error("that would put live cells past the edge of the grid")]
    PastEdge,
    #[error(
        "cells more than 2^60 from the origin can be seen, run and saved, but not edited or put on another grid"
    )]
    TooFar,
    #[error("one edit can take in at most {side}×{side} cells; select fewer")]
    EditTooLarge { side: u64 },
    #[error("this area is not enclosed; select a rectangle to fill within")]
    NotEnclosed,
    #[error("the paste does not repeat within {0} generations, so no phase comes before its first")]
    NoEarlierPhase(u64),
    #[error(
        "with birth on 0 and no background, this rule would fill all of space; it needs a torus or dead edges"
    )]
    NeedsBounds,
    #[error(
        "as in Golly, Larger than Life runs only on a plain torus, with dead edges or on the open plane"
    )]
    CannotJoin,
    #[error("a sphere must be square, and {0} is not")]
    SphereNotSquare(Size),
    #[error("generations cannot be counted past 2^{}", BigCount::MAX_EXPONENT)]
    EndOfTime,
    #[error(transparent)]
    Engine(#[from] EngineError),
}
