//! An engine with its rule and its generation, which the window and the command line both drive;
//! and the history, the editing and the clock that the window adds.

mod document;
mod editing;
mod forecast;
mod gauges;
mod history;
mod live;
mod meter;
mod playback;
mod rival;
mod scene;
mod speed;
mod survey;

use std::time::Instant;

pub use document::{Document, Origin};
pub use editing::{MOST_EDITED_SIDE, check_dense, check_sparse};
pub use forecast::Fate;
pub use gauges::{Finding, Graph};
pub use history::{Bookmark, Change, Edit, History, HistoryLimit, Place, Recipe, Sketch, Timeline};
pub use live::LiveWorld;
pub use meter::Meter;
pub use playback::Playback;
pub use rival::Rival;
pub use scene::{Overrides, Scene, Start};
pub use speed::Speed;

use crate::engine::gpu::Checkpoint;
use crate::engine::{Advance, Census, Engine, EngineError, GpuEngine, Relocation, is_past};
use crate::grid::{Cells, Grid, Size};
use crate::rule::{Rule, RuleAndGrid};

#[derive(Debug, thiserror::Error)]
pub enum WorldError {
    #[error("the pattern is {pattern} and does not fit a {grid} grid; choose a larger size")]
    DoesNotFit { pattern: Size, grid: Grid },
    #[error("that would put live cells past the edge of the grid")]
    PastEdge,
    #[error(
        "one edit can take in at most {MOST_EDITED_SIDE}×{MOST_EDITED_SIDE} cells; select fewer"
    )]
    EditTooLarge,
    #[error(
        "with birth on 0, a Larger than Life rule would fill all of space; it needs a torus or dead edges"
    )]
    NeedsBounds,
    #[error("generations cannot be counted past {}", u64::MAX)]
    EndOfTime,
    #[error(transparent)]
    Engine(#[from] EngineError),
}

pub struct World<E> {
    engine: E,
    rule: Rule,
    generation: u64,
}

impl<E: Engine> World<E> {
    pub fn new(engine: E, scene: &Scene) -> Result<Self, WorldError> {
        let mut world = Self { engine, rule: scene.rule, generation: 0 };
        world.load(scene)?;
        Ok(world)
    }

    pub fn engine(&self) -> &E {
        &self.engine
    }

    pub fn grid(&self) -> Grid {
        self.engine.grid()
    }

    pub fn rule(&self) -> Rule {
        self.rule
    }

    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// Empties the cells whose states the rule lacks.
    pub fn set_rule(&mut self, rule: Rule) -> Result<(), WorldError> {
        check_bounds(&rule, self.grid())?;
        self.engine.set_states(rule.states)?;
        self.rule = rule;
        Ok(())
    }

    /// Replaces everything. If the grid, its soup or its pattern is refused, nothing has changed.
    pub fn load(&mut self, scene: &Scene) -> Result<(), WorldError> {
        check_bounds(&scene.rule, scene.grid)?;
        scene.start.lay_out(&mut self.engine, scene.grid, scene.rule.states)?;
        (self.rule, self.generation) = (scene.rule, scene.start.generation);
        Ok(())
    }

    /// Takes out some cells and puts in others. They lie inside the grid, in the rule's states.
    fn exchange(&mut self, old: &Cells, new: &Cells) -> Result<(), WorldError> {
        // Only filling can run into a limit, so it goes first.
        self.engine.paint(new, true)?;
        Ok(self.engine.paint(&old.without(new), false)?)
    }

    /// Moves the cells to another grid. If they do not fit, it gets the middle of them.
    pub fn reshape(&mut self, grid: Grid) -> Result<(), WorldError> {
        check_bounds(&self.rule, grid)?;
        let has_new_room = grid.room() != self.grid().room();
        let extent = if has_new_room { self.engine.census()?.extent } else { None };
        Ok(self.engine.resize(grid, Relocation::new(extent, self.grid(), grid))?)
    }

    fn step_in_place(&mut self) -> Result<(), WorldError> {
        let done = self.advance(1, None)?;
        self.generation -= done;
        Ok(())
    }

    /// Readies the engine to take this many generations at full speed from the first.
    pub fn prepare(&mut self, generations: u64) -> Result<(), WorldError> {
        Ok(self.engine.prepare(self.job(generations)?)?)
    }

    /// Steps until the generations are done or the deadline has passed; returns how many were.
    pub fn advance(
        &mut self,
        generations: u64,
        deadline: Option<Instant>,
    ) -> Result<u64, WorldError> {
        let mut done = 0;
        while done < generations {
            done += self.advance_a_piece(generations - done, deadline)?;
            if is_past(deadline) {
                break;
            }
        }
        Ok(done)
    }

    /// Does one piece of the engine's work on at least one generation, and returns how many that
    /// completed. It may end long before the deadline.
    pub fn advance_a_piece(
        &mut self,
        generations: u64,
        deadline: Option<Instant>,
    ) -> Result<u64, WorldError> {
        let done = self.engine.advance(self.job(generations)?, deadline)?;
        self.generation += done;
        Ok(done)
    }

    pub fn rule_and_grid(&self) -> RuleAndGrid {
        RuleAndGrid { rule: self.rule, grid: Some(self.grid()) }
    }

    pub fn cells(&self) -> Result<Cells, WorldError> {
        Ok(self.engine.cells()?)
    }

    /// All that it takes to carry on from here.
    pub fn scene(&self) -> Result<Scene, WorldError> {
        let start = Start::of_cells(self.cells()?, self.generation);
        Ok(Scene { grid: self.grid(), rule: self.rule, start })
    }

    pub fn census(&mut self) -> Result<Census, WorldError> {
        Ok(self.engine.census()?)
    }

    pub fn population(&mut self) -> Result<u64, WorldError> {
        Ok(self.census()?.population)
    }

    fn job(&self, generations: u64) -> Result<Advance, WorldError> {
        self.generation.checked_add(generations).ok_or(WorldError::EndOfTime)?;
        Ok(Advance { rule: self.rule, from: self.generation, generations })
    }
}

impl World<GpuEngine> {
    /// Whether all its cells can be brought to the host between two frames: up to about 4096².
    pub fn is_quick_to_fetch(&self) -> bool {
        self.engine.occupied_tiles_in(self.grid().room()) <= 34 * 34
    }

    pub fn restore(
        &mut self,
        cells: &Checkpoint,
        rule: Rule,
        generation: u64,
    ) -> Result<(), WorldError> {
        self.engine.restore(cells)?;
        (self.rule, self.generation) = (rule, generation);
        Ok(())
    }
}

fn check_bounds(rule: &Rule, grid: Grid) -> Result<(), WorldError> {
    if rule.needs_bounds() && !grid.is_bounded() { Err(WorldError::NeedsBounds) } else { Ok(()) }
}

#[cfg(test)]
mod tests;
