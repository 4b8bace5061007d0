//! Turns a number of generations into dispatches of the right kernels.

mod awake_list;
mod circuit_source;
mod defaults;
mod dispatch;
mod footprint;
mod kernel_cache;
mod kernel_choice;
mod kernel_source;
mod known_shapes;
mod search;
mod self_test;
mod strips;
mod tuner;
mod tuning;
mod uniforms;

use std::time::Instant;

use fixedbitset::FixedBitSet;

pub use circuit_source::of_tables as wgsl_of_tables;
pub use defaults::Defaults;
pub use kernel_choice::Specialise;
pub use kernel_source::KernelSpec;
pub use known_shapes::keep_shapes_in;
pub use search::Search;
pub use tuning::{AMD, NVIDIA, Shape, Tuning};

use super::board;
use super::boards::Boards;
use super::editor::BoardEditor;
use crate::engine::tiles::{GENERATIONS_PER_MARGIN, PassKind, TILE_SIDE, TileMap};
use crate::engine::{Advance, EngineError};
use crate::gpu::{Completion, Gpu, GpuError, Submission};
use crate::rule::LocalRule;
use awake_list::{AwakeList, PassNumbers, Start};
use dispatch::Dispatches;
use kernel_cache::KernelCache;
use kernel_choice::KernelChoice;
use kernel_source::Coverage;
use strips::Strips;
use uniforms::Uniforms;

/// Half a margin, so that the next can be counted while this one is used up.
pub const GENERATIONS_IN_FLIGHT: u64 = 60;
/// A shorter job comes from a paced window or is soon over. Either way, its speed says little.
const GENERATIONS_WORTH_TUNING: u64 = 4096;
/// The time that fewer awake tiles take is mostly that of starting their dispatches.
const AWAKE_TILES_WORTH_TUNING: usize = 256;
/// A job of fewer cell updates is over before a rule's own kernel would have compiled.
const UPDATES_WORTH_COMPILING: u64 = 1 << 29;
/// The general kernel for rule tables is so many times as slow as that for two states.
const COST_OF_A_TREE: u64 = 32;
/// Bounds the memory that one command buffer takes.
const MAX_PASSES_PER_SUBMISSION: u64 = 1024;
const MIN_TILES_PER_SUBMISSION: u64 = 8;
/// A busy grid takes this many dense passes, and twice as many each time that it is still busy.
const DENSE_PASSES: [u64; 2] = [64, 2048];

/// A pass that a deadline cut short. What it has finished is in the spare board.
struct OpenPass {
    kernel: KernelSpec,
    /// Rows of the grid, or awake tiles.
    done: u32,
}

/// A submission, and what can be learnt from its time.
struct Timed {
    submission: Submission,
    kernel: KernelSpec,
    /// Rows or tiles times generations.
    units: u64,
    is_worth_tuning: bool,
}

/// The cells that a submission steps, and how long it has.
pub struct Work<'a, L = LocalRule<'a>> {
    pub tiles: &'a mut TileMap,
    pub boards: &'a mut Boards,
    pub job: Advance<L>,
    pub deadline: Option<Instant>,
}

/// The GPU engine's stepper for rules of range 1.
pub struct GpuStepper {
    gpu: Gpu,
    kernels: KernelChoice,
    awake_list: AwakeList,
    uniforms: Uniforms,
    open_pass: Option<OpenPass>,
    /// Passes to take over every tile before looking for sleepers again, and how many it last was.
    dense_passes_left: u64,
    dense_passes: u64,
    /// With the passes whose marks it reads, if they are still wanted.
    in_flight: Option<(Timed, Option<PassNumbers>)>,
    /// What the last passes to be left in flight did leave awake, once that is known.
    left_awake: Option<FixedBitSet>,
    /// While the device's own list of awake tiles is right, about how long it is.
    on_device_list: Option<usize>,
}

impl GpuStepper {
    pub fn new(gpu: &Gpu, tuning: Tuning, specialise: Specialise) -> Result<Self, GpuError> {
        let uniforms = Uniforms::new(gpu)?;
        let groups = [
            &board::source_layout(gpu),
            &board::destination_layout(gpu),
            &uniforms.layout,
            &awake_list::stepping_layout(gpu),
        ];
        let layout = |count: usize| gpu.pipeline_layout(&groups.map(Some)[..count]);
        let cache = KernelCache::new(gpu, layout(3), layout(4));
        Ok(Self {
            gpu: gpu.clone(),
            kernels: KernelChoice::new(cache, Defaults::new(&gpu.summary, tuning), specialise),
            awake_list: AwakeList::new(gpu),
            uniforms,
            open_pass: None,
            dense_passes_left: 0,
            dense_passes: 0,
            in_flight: None,
            left_awake: None,
            on_device_list: None,
        })
    }

    /// Forgets what was measured on another grid, or with other states.
    pub fn set_layout(&mut self, tiles: &TileMap) {
        self.kernels.set_layout(tiles.tiling(), tiles.states());
        self.interrupt();
        self.in_flight = None;
    }

    fn set_rule(&mut self, rule: LocalRule<'_>) -> Result<(), GpuError> {
        if self.kernels.is_new(rule) {
            if let LocalRule::Multistate(table) = rule {
                self.uniforms.set_tree(&self.gpu, table.tree())?;
                // Trees share their kernel, and are not all as quick as each other.
                self.kernels.cache.forget_paces();
            }
            self.kernels.set_rule(rule);
            self.interrupt();
        }
        Ok(())
    }

    /// Starts on another tile map.
    pub fn restart(&mut self, is_busy: bool) {
        self.interrupt();
        self.awake_list.reset();
        self.dense_passes = if is_busy { DENSE_PASSES[0] } else { 0 };
        self.dense_passes_left = self.dense_passes;
    }

    /// Drops a half-done pass, and what passes in flight will tell, because the cells have changed.
    pub fn interrupt(&mut self) {
        (self.open_pass, self.left_awake, self.on_device_list) = (None, None, None);
        self.in_flight.iter_mut().for_each(|(_, passes)| *passes = None);
    }

    pub fn is_in_mid_pass(&self) -> bool {
        self.open_pass.is_some()
    }

    /// Whether the grid was busy when last looked at.
    pub fn is_busy(&self) -> bool {
        self.dense_passes > 0
    }

    fn coverage(&self) -> Coverage {
        if self.dense_passes_left > 0 { Coverage::EveryTile } else { Coverage::AwakeTiles }
    }

    pub fn has_fallen_back(&self) -> bool {
        self.kernels.has_fallen_back
    }

    /// Compiles and tries the kernels that the job is likely to need.
    pub fn prepare(
        &mut self,
        tiles: &TileMap,
        job: Advance<LocalRule<'_>>,
        editor: &BoardEditor,
    ) -> Result<(), EngineError> {
        self.interrupt();
        self.set_rule(job.rule)?;
        let cells = match tiles.grid() {
            grid if grid.is_bounded() => grid.size.area(),
            // It may well grow.
            _ => tiles.len().max(32) as u64 * u64::from(TILE_SIDE * TILE_SIDE),
        };
        let tuner = self.kernels.tuner(Coverage::EveryTile);
        let dense = self.dense_passes_left * tuner.map_or(1, |it| it.best()[0].depth.into());
        let coverages =
            [(Coverage::EveryTile, dense > 0), (Coverage::AwakeTiles, job.generations > dense)];
        let cost = if matches!(job.rule, LocalRule::Multistate(_)) { COST_OF_A_TREE } else { 1 };
        for (coverage, _) in coverages.into_iter().filter(|&(_, is_needed)| is_needed) {
            if cells.saturating_mul(job.generations) >= UPDATES_WORTH_COMPILING / cost {
                self.kernels.compile_own(coverage);
            }
            let mut rest = job;
            while rest.generations > 0 {
                let depth = self.proven_kernel(rest, coverage, false, editor)?.shape.depth;
                rest = rest.after(PassKind::new(rest, depth).passes_in(rest) * u64::from(depth));
            }
        }
        Ok(())
    }

    /// Runs one submission: some whole passes, or part of one. Returns the generations completed.
    /// They are at most `margin`, unless nothing is awake.
    pub fn advance(
        &mut self,
        work: Work<'_>,
        margin: u64,
        editor: &BoardEditor,
    ) -> Result<u64, EngineError> {
        let job = work.job;
        self.set_rule(job.rule)?;
        let fits = |pass: &OpenPass| u64::from(pass.kernel.shape.depth) <= job.generations;
        let coverage = self.coverage();
        let awake = self.on_device_list.unwrap_or(0) + work.tiles.awake().count_ones(..);
        let may_try = job.generations >= GENERATIONS_WORTH_TUNING
            && (coverage == Coverage::EveryTile || awake >= AWAKE_TILES_WORTH_TUNING);
        let pass = match self.open_pass.take().filter(fits) {
            Some(pass) => pass,
            None => {
                OpenPass { kernel: self.proven_kernel(job, coverage, may_try, editor)?, done: 0 }
            }
        };
        let depth = u64::from(pass.kernel.shape.depth);
        let passes = match pass.kernel.coverage {
            Coverage::EveryTile => self.step_every_tile(work, pass, may_try)?,
            Coverage::AwakeTiles => self.step_awake_tiles(work, pass, margin, may_try)?,
        };
        Ok(passes * depth)
    }

    fn keeps_queue_fed(&self) -> bool {
        self.kernels.defaults.tuning.keeps_queue_fed
    }

    /// How many rows or tiles there is time to take through one pass.
    fn room(&mut self, kernel: &KernelSpec, deadline: Option<Instant>) -> u64 {
        self.kernels.cache.get(kernel).pace.units_before(deadline) / u64::from(kernel.shape.depth)
    }

    fn step_every_tile(
        &mut self,
        Work { tiles, boards, job, deadline }: Work<'_>,
        OpenPass { kernel, done }: OpenPass,
        is_worth_tuning: bool,
    ) -> Result<u64, GpuError> {
        let (shape, height) = (kernel.shape, tiles.tiling().axes[1].length);
        let rows = self.room(&kernel, deadline);
        let strips = Strips::in_band(tiles.tiling(), shape, done, rows);
        let most = PassKind::new(job, shape.depth).passes_in(job).min(self.dense_passes_left);
        let count = match strips.rows() == height {
            true => (rows / u64::from(height)).min(most).clamp(1, MAX_PASSES_PER_SUBMISSION),
            false => 1,
        };
        let passes = (strips.end_row == height).then_some(count);
        let commands =
            self.record_every_tile(&Dispatches { kernel: &kernel, job, strips, passes }, boards)?;
        // Even part of a pass leaves the boards different.
        tiles.wake_all();
        self.on_device_list = None;
        if passes.is_some() {
            tiles.note_dense_passes();
            self.dense_passes_left -= count;
        } else {
            self.open_pass = Some(OpenPass { kernel: kernel.clone(), done: strips.end_row });
        }
        let units = count * u64::from(strips.rows() * shape.depth);
        let timed = Timed { submission: commands.submit(), kernel, units, is_worth_tuning };
        self.follow(timed, None)?;
        Ok(passes.unwrap_or(0))
    }

    fn step_awake_tiles(
        &mut self,
        Work { tiles, boards, job, deadline }: Work<'_>,
        OpenPass { kernel, done }: OpenPass,
        margin: u64,
        is_worth_tuning: bool,
    ) -> Result<u64, GpuError> {
        let (shape, kind) = (kernel.shape, PassKind::new(job, kernel.shape.depth));
        let (depth, room) = (u64::from(shape.depth), self.room(&kernel, deadline));
        let room = room.max(MIN_TILES_PER_SUBMISSION);
        let woken = tiles.awake_for(&kind).count_ones(..);
        if woken == 0 && tiles.perhaps_awake().is_clear() {
            return Ok(kind.passes_in(job));
        }
        let on_device = self.on_device_list.take();
        let on_device = on_device.filter(|length| {
            (length + woken) as u64 <= room && self.awake_list.can_carry_on(tiles)
        });
        let start = match on_device {
            Some(_) => Start::CarryingOn,
            None if done == 0 => Start::Afresh,
            None => Start::InMidPass,
        };
        let mut listed = tiles.awake().clone();
        if on_device.is_none() {
            listed.union_with(tiles.perhaps_awake());
        }
        let (list, all) = (listed.ones().skip(done as usize), listed.count_ones(..));
        let list = Vec::from_iter(list.take(room as usize).map(|tile| tile as u32));
        let stepped = (on_device.unwrap_or(0) + list.len()).max(1);

        // Activity spreads no further than to the next tiles meanwhile, so the time stays bounded.
        let reach =
            if self.keeps_queue_fed() { GENERATIONS_IN_FLIGHT } else { GENERATIONS_PER_MARGIN };
        let most = kind.passes_in(job).min(margin.min(reach) / depth);
        let count = if list.len() == all { (room / stepped as u64).clamp(1, most) } else { 1 };
        let passes = (done as usize + list.len() == all).then_some(count);
        let threads_wanted = self.kernels.defaults.tuning.threads_wanted;
        let strips = Strips::in_tiles(tiles.tiling(), shape, stepped, threads_wanted);
        let dispatches = Dispatches { kernel: &kernel, job, strips, passes };
        let (commands, numbers) =
            self.record_awake_tiles(&dispatches, (tiles, boards), (start, &list))?;
        if passes.is_none() {
            self.open_pass =
                Some(OpenPass { kernel: kernel.clone(), done: done + list.len() as u32 });
        }
        let units = count * depth * stepped as u64;
        let timed = Timed { submission: commands.submit(), kernel, units, is_worth_tuning };
        let completion = self.follow(timed, passes.map(|_| numbers))?;
        match (passes, completion) {
            (None, _) => {}
            (Some(_), Some(completion)) => {
                let [changed, awake] = numbers.outcome(&completion.results());
                tiles.note_passes(&changed, awake);
                self.judge_activity(tiles, tiles.awake().count_ones(..));
            }
            (Some(_), None) => {
                let left_awake = self.left_awake.take();
                tiles.note_passes_in_flight(left_awake.as_ref());
                let length = left_awake.map(|it| it.count_ones(..));
                length.into_iter().for_each(|length| self.judge_activity(tiles, length));
                // A pass in parts leaves only the last part's tiles on the device's list.
                self.on_device_list = (done == 0).then(|| length.unwrap_or(stepped));
            }
        }
        Ok(passes.unwrap_or(0))
    }

    /// Waits for a submission. Or it leaves that in flight, waits for the one before, and returns nothing.
    fn follow(
        &mut self,
        timed: Timed,
        passes: Option<PassNumbers>,
    ) -> Result<Option<Completion>, GpuError> {
        if !self.keeps_queue_fed() {
            return self.wait_for(timed).map(Some);
        }
        if let Some((last, passes)) = self.in_flight.replace((timed, passes)) {
            let completion = self.wait_for(last)?;
            if let Some(passes) = passes {
                let [_, awake] = passes.outcome(&completion.results());
                self.left_awake = Some(awake);
            }
        }
        Ok(None)
    }

    fn wait_for(&mut self, timed: Timed) -> Result<Completion, GpuError> {
        let Timed { submission, kernel, units, is_worth_tuning } = timed;
        let completion = submission.wait()?;
        self.kernels.cache.get(&kernel).pace.record(units, completion.took);
        if let Some(tuner) = self.kernels.tuner_of(&kernel).filter(|_| is_worth_tuning) {
            tuner.record(kernel.shape, units, completion.took);
        }
        Ok(completion)
    }

    /// Looking for changes costs about a third more, so it only pays if a good many tiles sleep.
    pub fn judge_activity(&mut self, tiles: &TileMap, awake: usize) {
        let is_busy = tiles.grid().is_bounded() && 4 * awake > 3 * tiles.len();
        let [fewest, most] = DENSE_PASSES;
        self.dense_passes = if is_busy { (2 * self.dense_passes).clamp(fewest, most) } else { 0 };
        self.dense_passes_left = self.dense_passes;
    }
}
