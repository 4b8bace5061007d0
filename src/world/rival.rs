//! A second world, which runs another rule from the same cells and keeps pace with the first.

use std::time::Instant;

use super::history::{Checkpoints, Place};
use super::{Scene, Start, Timeline, World, WorldError};
use crate::engine::gpu::Checkpoint;
use crate::engine::{Engine, GpuEngine};
use crate::grid::Grid;
use crate::rule::Rule;

/// The leader's cells where the two worlds part.
struct Fork {
    place: Place,
    rule: Rule,
    cells: Checkpoint,
}

pub struct Rival {
    world: World<GpuEngine>,
    rule: Rule,
    fork: Option<Fork>,
    checkpoints: Checkpoints,
    revision: u64,
}

impl Rival {
    /// It has no cells until it follows a leader, whose device the engine must be on.
    pub fn new(engine: GpuEngine, rule: Rule) -> Result<Self, WorldError> {
        let empty = Scene { grid: Grid::OPEN, rule: Rule::LIFE, start: Start::default() };
        let world = World::new(engine, &empty)?;
        Ok(Self { world, rule, fork: None, checkpoints: Checkpoints::default(), revision: 0 })
    }

    pub fn world(&self) -> &World<GpuEngine> {
        &self.world
    }

    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// Goes up whenever its cells change.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The generation at which both had the same cells.
    pub fn fork(&self) -> Option<u64> {
        self.fork.as_ref().map(|fork| fork.place.generation)
    }

    /// Goes back to the same cells, to catch up under this rule.
    pub fn set_rule(&mut self, rule: Rule) -> Result<(), WorldError> {
        super::check_bounds(&rule, self.world.grid())?;
        (self.rule, self.checkpoints) = (rule, Checkpoints::default());
        self.go_back_to(0)
    }

    pub fn is_behind(&self, leader: &Timeline) -> bool {
        let is_ready = leader.seeking().is_none();
        match self.has_fork_for(leader.shown()) {
            true => is_ready && self.world.generation != leader.shown().generation,
            false => is_ready && !leader.world.engine.is_pinned(),
        }
    }

    /// Any change to the leader makes its cells the new start of both.
    pub fn follow(&mut self, leader: &Timeline, deadline: Instant) -> Result<(), WorldError> {
        let goal = leader.shown();
        if !self.is_behind(leader) {
            return Ok(());
        }
        if !self.has_fork_for(goal) {
            (self.fork, self.checkpoints) = (None, Checkpoints::default());
            let cells = leader.world.engine.checkpoint()?;
            self.fork = Some(Fork { place: goal, rule: leader.world.rule, cells });
            self.go_back_to(goal.generation)?;
        } else if self.world.generation > goal.generation {
            self.go_back_to(goal.generation)?;
        }
        let started = Instant::now();
        self.world.advance(goal.generation - self.world.generation, Some(deadline))?;
        self.checkpoints.note_effort(started.elapsed());
        if self.checkpoints.is_due() {
            let mut place = goal;
            place.generation = self.world.generation;
            self.checkpoints.keep(&self.world, place, leader.limit().half_in_bytes(), |_| true);
        }
        self.ready_for_drawing()
    }

    fn has_fork_for(&self, goal: Place) -> bool {
        self.fork
            .as_ref()
            .is_some_and(|fork| fork.place.record == goal.record && fork.place <= goal)
    }

    fn go_back_to(&mut self, generation: u64) -> Result<(), WorldError> {
        let kept = self.checkpoints.places().filter(|it| it.generation <= generation).max();
        match (kept, &self.fork) {
            (Some(place), _) => self.checkpoints.restore(place, &mut self.world)?,
            (None, Some(fork)) => {
                self.world.restore(&fork.cells, fork.rule, fork.place.generation)?;
                self.world.set_rule(self.rule)?;
            }
            (None, None) => {}
        }
        self.ready_for_drawing()
    }

    fn ready_for_drawing(&mut self) -> Result<(), WorldError> {
        self.revision += 1;
        Ok(self.world.engine.census().map(drop)?)
    }
}
