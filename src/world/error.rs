//! Why a world refuses a change.

use crate::engine::EngineError;
use crate::grid::{Grid, Size};

/// A change that a world cannot make.
#[derive(Debug, thiserror::Error)]
pub enum WorldError {
    #[error("the pattern is {pattern} and does not fit a {grid} grid; choose a larger size")]
    DoesNotFit { pattern: Size, grid: Grid },
    #[error("that would put live cells past the edge of the grid")]
    PastEdge,
    #[error("one edit can take in at most {side}×{side} cells; select fewer")]
    EditTooLarge { side: u64 },
    #[error(
        "with birth on 0, a Larger than Life rule would fill all of space; it needs a torus or dead edges"
    )]
    NeedsBounds,
    #[error("generations cannot be counted past {}", u64::MAX)]
    EndOfTime,
    #[error(transparent)]
    Engine(#[from] EngineError),
}
