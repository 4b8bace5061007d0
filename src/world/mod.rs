//! A world, which is an engine with its rule and its generation, and what one starts from.

mod border;
mod document;
mod editing;
mod error;
mod flood;
mod forecast;
mod phase;
mod scene;

use std::time::Instant;

pub use document::{Document, Origin};
pub use editing::{check_dense, check_sparse, turned_on};
pub use error::WorldError;
pub use forecast::Fate;
pub use phase::Phase;
pub use scene::{Overrides, Scene, Start};

use crate::engine::{
    Checkpoint, Engine, LongAdvance, LostEngine, Pending, Relocation, Stats, copy_cells, is_past,
};
use crate::grid::{Cells, Grid};
use crate::number::BigCount;
use crate::progress::Progress;
use crate::rule::{Family, Rule, RuleAndGrid};

/// An engine with its rule and its generation.
pub struct World {
    engine: Box<dyn Engine>,
    rule: Rule,
    generation: BigCount,
    /// The generation on show while stepping goes on behind it.
    pinned: Option<BigCount>,
    progress: Progress,
}

impl World {
    pub fn new(engine: Box<dyn Engine>, scene: &Scene) -> Result<Self, WorldError> {
        let mut world = Self {
            engine,
            rule: scene.rule.clone(),
            generation: BigCount::ZERO,
            pinned: None,
            progress: Progress::default(),
        };
        world.load(scene)?;
        Ok(world)
    }

    pub fn engine(&self) -> &dyn Engine {
        &*self.engine
    }

    /// See [`Engine::set_progress`].
    pub fn set_progress(&mut self, progress: Progress) {
        self.progress = progress.clone();
        self.engine.set_progress(progress);
    }

    /// Hands the cells to another engine. After an error, this one still has them.
    pub fn move_to(&mut self, mut engine: Box<dyn Engine>) -> Result<(), WorldError> {
        engine.check_rule(&self.rule)?;
        copy_cells(&*self.engine, &mut *engine)?;
        self.engine = engine;
        Ok(())
    }

    /// Drops the engine without asking anything of it.
    pub fn abandon_engine(&mut self) {
        self.engine = Box::new(LostEngine::in_place_of(&*self.engine));
    }

    pub fn grid(&self) -> Grid {
        self.engine.grid()
    }

    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    pub fn generation(&self) -> &BigCount {
        &self.generation
    }

    /// Converts any marks, and empties the cells whose states the rule lacks.
    pub fn set_rule(&mut self, rule: Rule) -> Result<(), WorldError> {
        check_bounds(&rule, self.grid())?;
        self.engine.check_rule(&rule)?;
        match self.rule.conversion_to(&rule) {
            Some(conversion) => {
                let cells = conversion.cells(&self.engine.cells()?);
                self.engine.load(self.grid(), rule.states, &cells)?
            }
            None => self.engine.set_states(rule.states)?,
        }
        self.rule = rule;
        Ok(())
    }

    /// Replaces everything. If the grid, its soup or its pattern is refused, nothing has changed.
    pub fn load(&mut self, scene: &Scene) -> Result<(), WorldError> {
        check_bounds(&scene.rule, scene.grid)?;
        self.engine.check_rule(&scene.rule)?;
        scene.start.lay_out(&mut *self.engine, scene.grid, &scene.rule, &self.progress)?;
        (self.rule, self.generation) = (scene.rule.clone(), scene.start.generation.clone());
        Ok(())
    }

    /// Takes out some cells and puts in others. They lie inside the grid, in the rule's states.
    pub fn exchange(&mut self, old: &Cells, new: &Cells) -> Result<(), WorldError> {
        // Only filling can run into a limit, so it goes first.
        self.engine.paint(new, true)?;
        Ok(self.engine.paint(&old.without(new), false)?)
    }

    /// Moves the cells to another grid. If they do not fit, it gets the middle of them.
    pub fn reshape(&mut self, grid: Grid) -> Result<(), WorldError> {
        check_bounds(&self.rule, grid)?;
        let has_new_bounds = grid.bounds() != self.grid().bounds();
        let extent = if has_new_bounds { self.engine.stats()?.extent } else { None };
        if extent.as_ref().is_some_and(|extent| !extent.is_near()) {
            return Err(WorldError::TooFar);
        }
        let extent = extent.map(|extent| extent.clamped());
        Ok(self.engine.resize(grid, Relocation::new(extent, self.grid(), grid))?)
    }

    /// One generation that the counter does not see.
    pub fn step_in_place(&mut self) -> Result<(), WorldError> {
        let done = self.advance(1, None)?;
        self.generation -= &done;
        Ok(())
    }

    /// Readies the engine to take this many generations at full speed from the first.
    pub fn prepare(&mut self, generations: &BigCount) -> Result<(), WorldError> {
        Ok(self.engine.prepare(self.job(generations.clone())?.capped())?)
    }

    /// Steps until the generations are done or the deadline has passed; returns how many were.
    pub fn advance(
        &mut self,
        generations: impl Into<BigCount>,
        deadline: Option<Instant>,
    ) -> Result<BigCount, WorldError> {
        let (generations, mut done) = (generations.into(), BigCount::ZERO);
        while done < generations {
            done += &self.advance_a_piece(&generations - &done, deadline)?;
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
        generations: BigCount,
        deadline: Option<Instant>,
    ) -> Result<BigCount, WorldError> {
        let job = self.job(generations)?;
        let done = match self.grid().edge().join() {
            Some(_) => border::advance(&mut *self.engine, &job, deadline)?,
            None => self.engine.advance_far(&job, deadline)?,
        };
        self.generation += &done;
        Ok(done)
    }

    pub fn rule_and_grid(&self) -> RuleAndGrid {
        RuleAndGrid { rule: self.rule.clone(), grid: Some(self.grid()) }
    }

    pub fn cells(&self) -> Result<Cells, WorldError> {
        Ok(self.engine.cells()?)
    }

    /// All that it takes to carry on from here.
    pub fn scene(&self) -> Result<Scene, WorldError> {
        let start = Start::of_cells(self.cells()?, self.generation.clone());
        Ok(Scene { grid: self.grid(), rule: self.rule.clone(), start })
    }

    pub fn stats(&mut self) -> Result<Stats, WorldError> {
        Ok(self.engine.stats()?)
    }

    /// See [`Engine::begin_stats`].
    pub fn begin_stats(&mut self) -> Result<Option<Box<dyn Pending<Stats>>>, WorldError> {
        Ok(self.engine.begin_stats()?)
    }

    /// See [`Engine::continue_stats`].
    pub fn continue_stats(&mut self, deadline: Instant) -> Result<Option<Stats>, WorldError> {
        Ok(self.engine.continue_stats(Some(deadline))?)
    }

    pub fn population(&mut self) -> Result<BigCount, WorldError> {
        Ok(self.stats()?.population)
    }

    /// The generation so many from now, if it can be counted.
    pub fn generation_after(&self, generations: &BigCount) -> Result<BigCount, WorldError> {
        let last = &self.generation + generations;
        if last.is_past_last_generation() { Err(WorldError::EndOfTime) } else { Ok(last) }
    }

    fn job(&self, generations: BigCount) -> Result<LongAdvance, WorldError> {
        self.generation_after(&generations)?;
        Ok(LongAdvance { rule: self.rule.clone(), from: self.generation.parity(), generations })
    }

    /// Of the cells that are not empty, in tiles of 128×128. It is a measure of what work costs.
    pub fn occupied_tiles(&self) -> usize {
        self.engine.occupied_tiles_in(self.grid().bounds())
    }

    /// The generation on show, which is the newest unless one is pinned.
    pub fn shown_generation(&self) -> &BigCount {
        self.pinned.as_ref().unwrap_or(&self.generation)
    }

    pub fn is_pinned(&self) -> bool {
        self.pinned.is_some()
    }

    /// See [`Engine::pin`]. Stepping a grid with joined edges reads and edits it, so that is never pinned.
    pub fn pin(&mut self) -> Result<(), WorldError> {
        let is_pinned = self.grid().edge().join().is_none() && self.engine.pin()?;
        self.pinned = is_pinned.then(|| self.generation.clone());
        Ok(())
    }

    pub fn unpin(&mut self) {
        self.pinned = None;
        self.engine.unpin();
    }

    pub fn return_to_pin(&mut self) {
        if let Some(generation) = self.pinned.take() {
            // Only a broken device can fail here, and every later use of it says so.
            self.engine.return_to_pin().ok();
            self.generation = generation;
        }
    }

    pub fn restore(
        &mut self,
        cells: &Checkpoint,
        rule: Rule,
        generation: BigCount,
    ) -> Result<(), WorldError> {
        self.engine.restore(cells)?;
        (self.rule, self.generation) = (rule, generation);
        Ok(())
    }
}

fn check_bounds(rule: &Rule, grid: Grid) -> Result<(), WorldError> {
    if rule.needs_bounds() && !grid.is_bounded() {
        Err(WorldError::NeedsBounds)
    } else if grid.edge().join().is_some() && rule.family() == Family::LargerThanLife {
        Err(WorldError::CannotJoin)
    } else if grid != grid.squared_if_sphere() {
        Err(WorldError::SphereNotSquare(grid.size))
    } else {
        Ok(())
    }
}

#[cfg(test)]
mod tests;
