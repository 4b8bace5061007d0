//! Things that hold a grid of cells and step it.

mod census;
mod cpu;
pub mod gpu;
mod limits;
mod reference;
mod relocation;
pub mod tiles;

use std::time::Instant;

pub use census::Census;
pub use cpu::CpuEngine;
pub use gpu::GpuEngine;
pub use limits::MemoryLimit;
pub use reference::ReferenceEngine;
pub use relocation::Relocation;

use crate::gpu::GpuError;
use crate::grid::{Cells, Grid, Size, Soup, States};
use crate::rule::Rule;

/// The cells held are those that differ from the rule's background; see [`Rule::background`].
///
/// A call that runs into a limit changes nothing.
pub trait Engine {
    fn grid(&self) -> Grid;

    fn states(&self) -> States;

    /// Starts afresh on this grid, with a soup or with nothing.
    fn sow(&mut self, grid: Grid, states: States, soup: Option<Soup>) -> Result<(), EngineError>;

    /// Starts afresh with these cells.
    fn plant(&mut self, grid: Grid, states: States, cells: &Cells) -> Result<(), EngineError> {
        let (old_grid, old_states, old_cells) = (self.grid(), self.states(), self.cells()?);
        self.sow(grid, states, None)?;
        self.paint(cells, true).or_else(|refusal| {
            self.sow(old_grid, old_states, None)?;
            self.paint(&old_cells, true)?;
            Err(refusal)
        })
    }

    /// Moves the cells to another grid.
    fn resize(&mut self, grid: Grid, relocation: Relocation) -> Result<(), EngineError> {
        self.plant(grid, self.states(), &relocation.apply(&self.cells()?))
    }

    /// Empties any cells in a state past the last. A job whose rule has other states does this too.
    fn set_states(&mut self, states: States) -> Result<(), EngineError>;

    /// Gives `cells` their states, or else empties them. They must lie inside the grid, and be in
    /// states that the engine has.
    fn paint(&mut self, cells: &Cells, fills: bool) -> Result<(), EngineError>;

    fn cells(&self) -> Result<Cells, EngineError>;

    /// Does now any set-up that [`Self::advance`] would need for the same job.
    fn prepare(&mut self, _job: Advance) -> Result<(), EngineError> {
        Ok(())
    }

    /// Does a piece of the job, sized to end by the deadline. Returns the generations completed,
    /// which are none if the piece is part of one; the next call goes on from there.
    fn advance(&mut self, job: Advance, deadline: Option<Instant>) -> Result<u64, EngineError>;

    fn census(&mut self) -> Result<Census, EngineError>;

    /// The memory that holds the cells.
    fn bytes_used(&self) -> u64;

    /// What the user should know, if the engine has had to work round a fault.
    fn warning(&self) -> Option<String> {
        None
    }
}

/// A request to step at least one generation.
#[derive(Clone, Copy, Debug)]
pub struct Advance<R = Rule> {
    /// It must not need bounds that the grid lacks.
    pub rule: R,
    /// The generation that the cells are at, which rules with B0 need.
    pub from: u64,
    pub generations: u64,
}

impl<R> Advance<R> {
    /// What is left once `done` generations are.
    pub fn after(self, done: u64) -> Self {
        Self { rule: self.rule, from: self.from + done, generations: self.generations - done }
    }

    /// The same job for a stepper that knows one kind of law.
    pub fn under<L>(self, law: L) -> Advance<L> {
        Advance { rule: law, from: self.from, generations: self.generations }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum EngineError {
    #[error("a {asked} grid is too large for {holder}; {fits} would fit")]
    TooLarge { asked: Size, fits: Size, holder: String },
    #[error("the pattern needs more than the limit of {0} MiB, which --max-memory sets")]
    OverMemoryLimit(u64),
    #[error("the pattern needs more memory than {0} can give")]
    OutOfMemory(String),
    #[error(
        "the driver of {0} computes wrong cells; update it, try another adapter from `zivot list \
         adapters`, or use `zivot run --engine cpu`"
    )]
    Miscompiled(String),
    #[error(transparent)]
    Gpu(#[from] GpuError),
}

pub fn is_past(deadline: Option<Instant>) -> bool {
    deadline.is_some_and(|deadline| Instant::now() >= deadline)
}
