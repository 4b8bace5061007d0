//! Steps rules of long range, by regions of tiles.

mod batch;
mod kernels;
mod method;

use std::cmp::Reverse;
use std::sync::Arc;

use fixedbitset::FixedBitSet;

pub use method::{Method, ltl_kernels};

use super::editor::BoardEditor;
use super::pace::Pace;
use super::self_test::TestSoup;
use super::step::{Tuning, Work};
use crate::engine::tiles::Region;
use crate::engine::{Advance, EngineError};
use crate::gpu::Gpu;
use crate::grid::{Edge, Grid, States};
use crate::rule::{Larger, Rule, Stencil, Transition};
use kernels::LtlKernels;

/// In tiles.
const LARGEST_REGION: u32 = 32;
/// Generations are planned together as long as they reach no further than this.
const REACH_OF_A_PLAN: u32 = 48;

/// The tiles to step, which hold for some generations.
struct Plan {
    larger: Larger,
    generations: u32,
    reached: FixedBitSet,
    regions: Vec<Region>,
    /// The regions whose next generation is on the spare board, if a deadline cut the pass short.
    done: usize,
}

/// The GPU engine's stepper for Larger than Life.
pub struct LtlStepper {
    gpu: Gpu,
    tuning: Tuning,
    kernels: LtlKernels,
    /// The methods that have given the right cells, each on so many planes.
    proven: Vec<(Method, usize)>,
    open_plan: Option<Plan>,
    /// In tiles times generations, with this stencil.
    pace: (Option<Arc<Stencil>>, Pace),
}

impl LtlStepper {
    pub fn new(gpu: &Gpu, tuning: Tuning) -> Self {
        let (gpu, kernels) = (gpu.clone(), LtlKernels::new(gpu, tuning));
        Self { gpu, tuning, kernels, proven: Vec::new(), open_plan: None, pace: Default::default() }
    }

    /// Drops a half-done pass, because the cells that it started from have changed.
    pub fn interrupt(&mut self) {
        self.open_plan = None;
    }

    /// The same, and gives back the memory that stepping takes.
    pub fn rest(&mut self) {
        self.open_plan = None;
        self.kernels.free_scratch();
    }

    /// Compiles a method's kernels, and tries them against the reference engine.
    pub fn prepare(
        &mut self,
        method: Method,
        states: States,
        editor: &BoardEditor,
    ) -> Result<(), EngineError> {
        if self.proven.contains(&(method, states.planes())) {
            return Ok(());
        }
        let larger = method.example();
        let rule = Rule { transition: Transition::LargerThanLife(larger.clone().into()), states };
        let job = Advance { rule, from: 0, generations: 1 };
        let soup = TestSoup::new(Grid::new(405, 135, Edge::Torus), job)?;
        let (mut tiles, mut boards) = soup.lay_out(&self.gpu, editor)?;
        tiles.wake_all();
        let regions = tiles.regions(2, larger.stencil.reach());
        self.kernels.record((&larger, method), &regions, (&tiles, &mut boards), Some(1))?.run()?;
        if !soup.has_ended_right(&self.gpu, &tiles, &boards)? {
            return Err(EngineError::Miscompiled(self.gpu.summary.name.clone()));
        }
        self.proven.push((method, states.planes()));
        Ok(())
    }

    /// Runs one submission: some whole generations, or part of one. Returns those completed. Every
    /// tile must be counted.
    pub fn advance(
        &mut self,
        work: Work<'_, &Larger>,
        editor: &BoardEditor,
    ) -> Result<u64, EngineError> {
        let Work {
            tiles,
            boards,
            job: Advance { rule: larger, generations: wanted, .. },
            deadline,
        } = work;
        let method = Method::of(larger);
        self.prepare(method, tiles.states(), editor)?;
        if self.pace.0.as_ref() != Some(&larger.stencil) {
            self.pace = (Some(larger.stencil.clone()), Pace::default());
        }
        let mut plan = match self.open_plan.take().filter(|plan| plan.larger == *larger) {
            Some(plan) => plan,
            None => {
                let mut generations =
                    wanted.min((REACH_OF_A_PLAN / larger.stencil.reach()).max(1).into()) as u32;
                let reached = tiles.wake_in_reach(larger, generations, boards)?;
                let side = self.region_side(&larger.stencil, method);
                let mut regions = tiles.regions(side, larger.stencil.reach());
                regions.sort_by_key(|region| Reverse(region.rect.size.area()));
                // With every tile in the plan, there is none left to reach.
                if tiles.grid().is_bounded() && reached.is_full() {
                    generations = wanted.min(REACH_OF_A_PLAN.into()) as u32;
                }
                Plan { larger: larger.clone(), generations, reached, regions, done: 0 }
            }
        };
        if plan.regions.is_empty() {
            return Ok(wanted);
        }
        let (room, mut tile_count) = (self.pace.1.units_before(deadline), 0);
        let fits = |region: &&Region| {
            let fits = tile_count == 0 || tile_count + region.tiles.len() as u64 <= room;
            tile_count += if fits { region.tiles.len() as u64 } else { 0 };
            fits
        };
        let (left, first) = (&plan.regions[plan.done..], plan.done);
        plan.done += left.iter().take_while(fits).count();
        let (regions, completes) =
            (&plan.regions[first..plan.done], plan.done == plan.regions.len());
        let passes = match regions.len() == plan.regions.len() {
            true => (room / tile_count).clamp(1, plan.generations.into()),
            false => 1,
        };
        let commands = self.kernels.record(
            (larger, method),
            regions,
            (tiles, boards),
            completes.then_some(passes),
        )?;
        self.pace.1.record(passes * tile_count, commands.run()?.took);
        if !completes {
            self.open_plan = Some(plan);
            return Ok(0);
        }
        tiles.note_ltl_passes(plan.reached);
        Ok(passes)
    }

    /// A region is stepped in one go, so one that costs more by the cell has to be smaller.
    fn region_side(&self, stencil: &Stencil, method: Method) -> u32 {
        let quick = (self.tuning.threads_wanted * 64 / method.cost(stencil)).isqrt();
        quick.clamp(1, LARGEST_REGION)
    }
}
