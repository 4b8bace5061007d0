//! What a session answers.

use super::{Contents, SaveState, Scope};
use crate::engine::Stats;
use crate::format::{Notes, Snapshot};
use crate::grid::{BigRect, Cells, Clip, Grid, Point, Size};
use crate::history::Bookmark;
use crate::number::BigCount;
use crate::world::{Phase, Scene};

/// The answer to a request that succeeded.
pub enum Reply {
    Done,
    /// Another document is in place, whose start has its cells in this box.
    Started(Option<BigRect>),
    /// Undo or redo has gone to another moment.
    Travelled,
    Switched {
        from: Grid,
    },
    /// Nothing was switched, because the live cells need more than the grid has.
    WouldCrop {
        grid: Grid,
        needed: Size,
    },
    /// Copied cells in RLE, or a table.
    Text(String),
    Stats(Stats),
    State(u8),
    Clip(Clip),
    Phase(Box<Phase>),
    Bookmark(Bookmark),
    Snapshot(Box<SavedCells>),
    Subject(Box<Subject>),
}

/// One generation of a document, on the host.
pub struct SavedCells {
    pub cells: Cells,
    pub generation: BigCount,
    pub contents: Contents,
    /// Those of the contents, with their labels and their view brought up to these cells.
    pub notes: Notes,
    pub document: SaveState,
}

impl SavedCells {
    pub fn snapshot(&self) -> Snapshot<'_> {
        let Self { cells, generation, contents, notes, .. } = self;
        Snapshot { cells, rule: contents.rule.clone(), generation, notes }
    }
}

/// Cells to analyse.
#[derive(Clone)]
pub struct Subject {
    pub scene: Scene,
    /// From its cells to where they are in the world.
    pub offset: Point,
    /// What would ask about the same place again, whatever is selected then.
    pub scope: Scope,
    /// Such as `The selection at generation 4`.
    pub description: String,
    /// The change in the history that the cells follow.
    pub record: u64,
}
