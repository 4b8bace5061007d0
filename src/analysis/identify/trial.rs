//! One run of a pattern, with the population of every generation. Generations count from its start.

use std::collections::BTreeMap;

use crate::analysis::AnalysisError;
use crate::analysis::objects::{LEAD_IN, Motion, Phases, PhasesBuilder};
use crate::engine::{CpuEngine, MemoryLimit, PopulationStepper};
use crate::grid::{Cells, Edge, Point};
use crate::progress::Progress;
use crate::world::{Scene, World};

enum TrialStepper {
    Plane(Box<PopulationStepper>),
    /// With the work so far, in the units of [`Trial::work`].
    Engine(Box<World>, u64),
}

/// A run of a pattern, with its populations.
pub struct Trial<'a> {
    pub scene: &'a Scene,
    pub progress: &'a Progress,
    stepper: TrialStepper,
    pub populations: Vec<u64>,
    /// How the cells first came back to the shape of the start.
    pub first_return: Option<Motion>,
    start_corner: Point,
}

impl<'a> Trial<'a> {
    pub fn new(scene: &'a Scene, progress: &'a Progress) -> Result<Self, AnalysisError> {
        let (cells, generation) = (&scene.start.drawn, scene.start.generation.parity());
        let stepper = match scene.rule.table().filter(|_| scene.grid.edge() == Edge::Open) {
            Some(table) => {
                TrialStepper::Plane(Box::new(PopulationStepper::new(cells, table, generation)))
            }
            None => TrialStepper::Engine(
                Box::new(World::new(Box::new(CpuEngine::new(MemoryLimit::default())), scene)?),
                0,
            ),
        };
        let mut trial = Self {
            scene,
            progress,
            stepper,
            populations: vec![cells.population()],
            first_return: None,
            start_corner: Point::ORIGIN,
        };
        trial.start_corner = trial.corner(cells)?;
        Ok(trial)
    }

    pub fn again(&self) -> Result<Self, AnalysisError> {
        Self::new(self.scene, self.progress)
    }

    pub fn generation(&self) -> u64 {
        self.populations.len() as u64 - 1
    }

    pub fn population(&self) -> u64 {
        self.populations[self.populations.len() - 1]
    }

    /// About a microsecond each.
    pub fn work(&self) -> u64 {
        match &self.stepper {
            TrialStepper::Plane(plane) => plane.work(),
            TrialStepper::Engine(_, work) => *work,
        }
    }

    /// Under B0 the background may take two generations to come round, and so must every period.
    pub fn background_period(&self) -> u64 {
        self.scene.rule.background_period()
    }

    pub fn step(&mut self) -> Result<(), AnalysisError> {
        self.progress.check()?;
        self.populations.push(match &mut self.stepper {
            TrialStepper::Plane(plane) => plane.step(),
            TrialStepper::Engine(world, work) => {
                world.advance(1, None)?;
                let cost_of_range = if self.scene.rule.table().is_some() { 1 } else { 8 };
                *work += 20 + cost_of_range * world.engine().bytes_used() / 1024;
                world.population()?.saturating_u64()
            }
        });
        let may_be_back = self.population() == self.populations[0]
            && self.generation().is_multiple_of(self.background_period());
        if may_be_back && self.first_return.is_none() {
            self.first_return =
                self.shift_from_start()?.map(|shift| Motion { period: self.generation(), shift });
        }
        Ok(())
    }

    fn shift_from_start(&mut self) -> Result<Option<Point>, AnalysisError> {
        let (cells, grid) = (self.cells()?, self.scene.grid);
        let shift = grid.wrapped(self.corner(&cells)? - self.start_corner);
        let is_moved = |shift| {
            self.scene.start.drawn.iter().all(|it| cells.state_at(grid.wrapped(it + shift)) != 0)
        };
        Ok([Point::ORIGIN, shift].into_iter().find(|&shift| is_moved(shift)))
    }

    /// The top-left of these, the present cells. On a torus they may reach across the seam from it.
    pub fn corner(&mut self, cells: &Cells) -> Result<Point, AnalysisError> {
        let extent = match &mut self.stepper {
            TrialStepper::Plane(_) => cells.bounds(),
            TrialStepper::Engine(world, _) => world.stats()?.near_extent(),
        };
        Ok(extent.map(|extent| extent.top_left).unwrap_or_default())
    }

    pub fn run_to(&mut self, generation: u64) -> Result<(), AnalysisError> {
        (self.generation()..generation).try_for_each(|_| self.step())
    }

    /// Runs on, for the lead-in and the length or else as far as the earliest snapshot needs.
    pub fn record(
        &mut self,
        length: u64,
        snapshots_wanted: &[u64],
    ) -> Result<Phases, AnalysisError> {
        let furthest_back =
            snapshots_wanted.iter().fold(length + LEAD_IN, |most, &it| most.max(it));
        let generation = self.generation() + furthest_back;
        let (mut builder, mut snapshots) =
            (PhasesBuilder::new(self.scene.rule.range()), BTreeMap::new());
        for back in (0..=furthest_back).rev() {
            self.run_to(generation - back)?;
            if snapshots_wanted.contains(&back) {
                snapshots.insert(back, self.cells()?);
            }
            if back < length + LEAD_IN {
                builder.add(self.cells()?.runs().collect());
            }
        }
        Ok(Phases { snapshots, ..builder.finish(length, generation, self.background_period()) })
    }

    pub fn cells(&mut self) -> Result<Cells, AnalysisError> {
        Ok(match &mut self.stepper {
            TrialStepper::Plane(plane) => plane.cells(),
            TrialStepper::Engine(world, _) => world.cells()?,
        })
    }
}
