//! An engine with its rule, its generation and its start. The window and the command line both
//! drive this.

mod document;
mod live;
mod meter;
mod playback;
mod scene;
mod speed;
mod survey;

use std::time::Instant;

pub use document::{Document, Origin};
pub use live::LiveWorld;
pub use meter::Meter;
pub use playback::Playback;
pub use scene::{Overrides, Scene, Start};
pub use speed::Speed;

use crate::engine::{Advance, Engine, EngineError, Relocation, is_past};
use crate::grid::{Cells, Grid, Rect, Size};
use crate::rule::{Rule, RuleAndGrid};

#[derive(Debug, thiserror::Error)]
pub enum WorldError {
    #[error("the pattern is {pattern} and does not fit a {grid} grid; choose a larger size")]
    DoesNotFit { pattern: Size, grid: Grid },
    #[error(
        "a {grid} grid would cut off live cells, which need {needed}; erase them or clear the grid first"
    )]
    WouldCrop { needed: Size, grid: Grid },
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
    start: Start,
    /// Whether cells have been set by hand since the world was loaded.
    is_painted: bool,
}

impl<E: Engine> World<E> {
    pub fn new(engine: E, scene: Scene) -> Result<Self, WorldError> {
        let mut world = Self {
            engine,
            rule: scene.rule,
            generation: 0,
            start: Start::default(),
            is_painted: false,
        };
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

    pub fn start(&self) -> &Start {
        &self.start
    }

    pub fn is_painted(&self) -> bool {
        self.is_painted
    }

    /// Returns how many cells were emptied, because the rule lacks their states.
    pub fn set_rule(&mut self, rule: Rule) -> Result<u64, WorldError> {
        check_bounds(&rule, self.grid())?;
        let has_fewer_states = rule.states < self.rule.states;
        let before = if has_fewer_states { self.population()? } else { 0 };
        self.engine.set_states(rule.states)?;
        self.rule = rule;
        Ok(if has_fewer_states { before - self.population()? } else { 0 })
    }

    /// Replaces everything. If the grid, its soup or its pattern is refused, nothing has changed.
    pub fn load(&mut self, scene: Scene) -> Result<(), WorldError> {
        check_bounds(&scene.rule, scene.grid)?;
        scene.start.lay_out(&mut self.engine, scene.grid, scene.rule.states)?;
        (self.rule, self.generation) = (scene.rule, scene.start.generation);
        (self.start, self.is_painted) = (scene.start, false);
        Ok(())
    }

    /// Goes back to the start, and keeps the rule.
    pub fn reset(&mut self) -> Result<(), WorldError> {
        let grid = self.grid();
        self.start.lay_out(&mut self.engine, grid, self.rule.states)?;
        self.generation = self.start.generation;
        Ok(())
    }

    /// Gives cells inside the grid their states, which the rule must have, or else empties them.
    /// Before the first step, this also changes the start.
    pub fn paint(&mut self, cells: &Cells, fills: bool) -> Result<(), WorldError> {
        self.engine.paint(cells, fills)?;
        self.is_painted = true;
        if self.generation == self.start.generation {
            self.start.paint(cells, fills);
        }
        Ok(())
    }

    /// Moves the cells to another grid, or refuses if any would fall outside it.
    pub fn reshape(&mut self, grid: Grid) -> Result<(), WorldError> {
        check_bounds(&self.rule, grid)?;
        let extent = self.engine.census()?.extent;
        if let Some(Rect { size, .. }) =
            extent.filter(|extent| !grid.room().size.holds(extent.size))
        {
            return Err(WorldError::WouldCrop { needed: size, grid });
        }
        self.engine.resize(grid, Relocation::new(extent, self.grid(), grid))?;
        if self.start.soup.is_some() {
            self.start.crop_edits(grid.room());
        } else if self.start.drawn.bounds().is_some_and(|bounds| !grid.room().encloses(bounds)) {
            self.start = Start::of_cells(self.engine.cells()?, self.generation);
        }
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

    pub fn population(&mut self) -> Result<u64, WorldError> {
        Ok(self.engine.census()?.population)
    }

    fn job(&self, generations: u64) -> Result<Advance, WorldError> {
        self.generation.checked_add(generations).ok_or(WorldError::EndOfTime)?;
        Ok(Advance { rule: self.rule, from: self.generation, generations })
    }
}

fn check_bounds(rule: &Rule, grid: Grid) -> Result<(), WorldError> {
    if rule.needs_bounds() && !grid.is_bounded() { Err(WorldError::NeedsBounds) } else { Ok(()) }
}

#[cfg(test)]
mod tests;
