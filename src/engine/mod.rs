//! Engines: things that hold a grid of cells and step it.

mod auto;
mod bitslice;
#[cfg(feature = "app")]
mod choice;
mod cpu;
mod error;
#[cfg(feature = "app")]
pub mod gpu;
mod hashlife;
mod head_start;
mod job;
mod limits;
mod lost;
mod pending;
mod raster;
mod reference;
mod relocation;
mod stats;
pub mod tiles;
mod universe;

use std::any::Any;
use std::time::Instant;

pub use auto::{AutoEngine, Card};
pub use bitslice::BitmapStepper;
pub use cpu::CpuEngine;
pub use error::EngineError;
pub use hashlife::{HashLifeEngine, PopulationStepper};
pub use head_start::HeadStart;
pub use job::{Advance, LongAdvance};
pub use limits::MemoryLimit;
pub use lost::LostEngine;
pub use pending::{Answer, Pending};
pub use raster::{Detail, HostRaster, Raster, ViewArea};
pub use reference::ReferenceEngine;
pub use relocation::Relocation;
pub use stats::{Measure, Stats};
pub use universe::{TracedWord, Universe};
#[cfg(feature = "app")]
pub use {
    choice::{EngineChoice, EngineFactory},
    gpu::GpuEngine,
};

use crate::grid::{Cells, Grid, Rect, Soup, States};
use crate::number::BigCount;
use crate::progress::Progress;
use crate::rule::Rule;

/// A grid of cells that can be stepped, edited, copied and drawn.
///
/// The cells held are those that differ from the rule's background; see [`Rule::background`].
///
/// [Joined](crate::grid::Edge::Joined) edges are stepped as dead ones, which a world then puts right.
///
/// A call that runs into a limit or is cancelled changes nothing. A method with a default goes through
/// [`Self::cells`], and a fast engine replaces it.
pub trait Engine: Send {
    fn info(&self) -> EngineInfo;

    /// The names of those that have done its stepping, in the order in which they first did.
    fn engines_used(&self) -> Vec<&'static str> {
        vec![self.info().name]
    }

    /// Whether it keeps the cells as a quadtree, so that reading them costs by their different squares.
    fn holds_trees(&self) -> bool {
        false
    }

    /// An error if it cannot run the rule.
    fn check_rule(&self, _rule: &Rule) -> Result<(), EngineError> {
        Ok(())
    }

    /// From now on, slow calls report to this token, and stop if it is cancelled.
    fn set_progress(&mut self, _progress: Progress) {}

    fn grid(&self) -> Grid;

    fn states(&self) -> States;

    /// Starts afresh on this grid, with a soup or with nothing.
    fn randomise(
        &mut self,
        grid: Grid,
        states: States,
        soup: Option<Soup>,
    ) -> Result<(), EngineError>;

    /// Starts afresh with these cells.
    fn load(&mut self, grid: Grid, states: States, cells: &Cells) -> Result<(), EngineError> {
        let (old_grid, old_states, old_cells) = (self.grid(), self.states(), self.cells()?);
        self.randomise(grid, states, None)?;
        self.paint(cells, true).or_else(|refusal| {
            self.set_progress(Progress::default());
            self.randomise(old_grid, old_states, None)?;
            self.paint(&old_cells, true)?;
            Err(refusal)
        })
    }

    /// Moves the cells to another grid.
    fn resize(&mut self, grid: Grid, relocation: Relocation) -> Result<(), EngineError> {
        self.load(grid, self.states(), &relocation.apply(&self.cells()?))
    }

    /// Empties any cells in a state past the last. A job whose rule has other states does this too.
    fn set_states(&mut self, states: States) -> Result<(), EngineError>;

    /// Gives `cells` their states, or else empties them. They must lie inside the grid, and be in
    /// states that the engine has.
    fn paint(&mut self, cells: &Cells, fills: bool) -> Result<(), EngineError>;

    /// Of the newest generation.
    fn cells(&self) -> Result<Cells, EngineError>;

    /// The same a part at a time, so that a huge grid is never on the host all at once.
    fn for_each_part(
        &self,
        take: &mut dyn FnMut(Cells) -> Result<(), EngineError>,
    ) -> Result<(), EngineError> {
        take(self.cells()?)
    }

    /// Of the generation on show, as are the next three. A rectangle must lie inside the grid.
    fn cells_in(&self, rect: Rect) -> Result<Cells, EngineError> {
        Ok(self.cells()?.inside(rect))
    }

    /// The cells in whose places `mask` has one.
    fn cells_under(&self, mask: &Cells) -> Result<Cells, EngineError> {
        Ok(self.cells()?.under(mask))
    }

    fn population_in(&self, rect: Rect) -> Result<BigCount, EngineError> {
        Ok(self.cells_in(rect)?.exact_population())
    }

    /// Roughly, in tiles of 128×128 cells. Unless it holds trees, that is the cost of [`Self::cells_in`].
    fn occupied_tiles_in(&self, _rect: Rect) -> usize {
        (self.bytes_used() >> 12) as usize
    }

    /// Of the newest generation.
    fn measure(&self) -> Result<Measure, EngineError> {
        let mut measure = Measure::default();
        self.cells()?.runs().for_each(|run| measure.add(run.length, (run.start, run.state)));
        Ok(measure)
    }

    /// The same without waiting for a graphics card.
    fn begin_measure(&self) -> Result<Box<dyn Pending<Measure>>, EngineError> {
        Ok(Box::new(pending::Ready(self.measure()?)))
    }

    /// What it takes to draw an area of the generation on show.
    fn raster(&self, area: &ViewArea) -> Result<Raster, EngineError>;

    /// What [`Self::checkpoint`] would take.
    fn checkpoint_bytes(&self) -> u64 {
        self.bytes_used() / 2
    }

    /// A copy of the newest generation, in the engine's own form and memory.
    fn checkpoint(&self) -> Result<Checkpoint, EngineError> {
        Ok(Checkpoint::new((self.grid(), self.states(), self.cells()?), self.checkpoint_bytes()))
    }

    /// The checkpoint must be this engine's own.
    fn restore(&mut self, checkpoint: &Checkpoint) -> Result<(), EngineError> {
        let (grid, states, cells) = checkpoint.contents::<(Grid, States, Cells)>();
        self.load(*grid, *states, cells)
    }

    /// Keeps this generation on show while stepping goes on, with no count or edit meanwhile.
    /// False if there is no memory for that.
    fn pin(&mut self) -> Result<bool, EngineError> {
        Ok(false)
    }

    /// Shows the newest generation again.
    fn unpin(&mut self) {}

    /// Goes back to the pinned generation, and unpins it.
    fn return_to_pin(&mut self) -> Result<(), EngineError> {
        Ok(())
    }

    /// Does now any set-up that [`Self::advance`] would need for the same job.
    fn prepare(&mut self, _job: Advance) -> Result<(), EngineError> {
        Ok(())
    }

    /// Does a piece of the job, sized to end by the deadline. Returns the generations completed,
    /// which are none if the piece is part of one; the next call goes on from there.
    fn advance(&mut self, job: Advance, deadline: Option<Instant>) -> Result<u64, EngineError>;

    /// The same for a job of any length.
    fn advance_far(
        &mut self,
        job: &LongAdvance,
        deadline: Option<Instant>,
    ) -> Result<BigCount, EngineError> {
        Ok(match self.advance(job.capped(), deadline)? {
            // So many are done at once only if the cells are asleep, and then they always will be.
            LongAdvance::CAP => &job.generations - &(&job.generations % LongAdvance::CAP),
            done => done.into(),
        })
    }

    /// Waits for stepping that a graphics card still has in flight. Only timing needs this.
    fn finish(&self) -> Result<(), EngineError> {
        Ok(())
    }

    fn stats(&mut self) -> Result<Stats, EngineError>;

    /// The same while stepping goes on. None if the engine cannot do both at once.
    fn begin_stats(&mut self) -> Result<Option<Box<dyn Pending<Stats>>>, EngineError> {
        Ok(None)
    }

    /// The same in slices. None means that there is more to do.
    fn continue_stats(&mut self, _deadline: Option<Instant>) -> Result<Option<Stats>, EngineError> {
        self.stats().map(Some)
    }

    /// The memory that holds the cells.
    fn bytes_used(&self) -> u64;

    /// What the user should know, if the engine has had to work round a fault.
    fn warning(&self) -> Option<String> {
        None
    }
}

/// Gives an engine the grid and the newest cells of another.
pub fn copy_cells(from: &dyn Engine, to: &mut dyn Engine) -> Result<(), EngineError> {
    if from.holds_trees() {
        return to.load(from.grid(), from.states(), &from.cells()?);
    }
    to.randomise(from.grid(), from.states(), None)?;
    from.for_each_part(&mut |cells| to.paint(&cells, true))
}

/// An engine as reports and the status bar name it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EngineInfo {
    /// As `--engine` spells it.
    pub name: &'static str,
    /// The graphics adapter whose memory holds the cells, if one does.
    pub adapter: Option<String>,
}

/// A copy of one generation, which only the engine that made it can read.
pub struct Checkpoint {
    contents: Box<dyn Any + Send>,
    pub bytes: u64,
}

impl Checkpoint {
    fn new(contents: impl Any + Send, bytes: u64) -> Self {
        Self { contents: Box::new(contents), bytes }
    }

    fn contents<T: Any>(&self) -> &T {
        self.contents.downcast_ref().expect("checkpoints are dropped with their engine")
    }
}

pub fn is_past(deadline: Option<Instant>) -> bool {
    deadline.is_some_and(|deadline| Instant::now() >= deadline)
}
