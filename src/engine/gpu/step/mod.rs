//! Turns a number of generations into dispatches of the right kernels.

mod awake_list;
mod circuit_source;
mod kernel_cache;
mod kernel_choice;
mod kernel_source;
mod search;
mod self_test;
mod strips;
mod tuner;
mod tuning;
mod uniforms;

use std::time::Instant;

pub use kernel_choice::Specialise;
pub use search::Search;
pub use tuning::{Shape, Tuning};

use super::board::{self};
use super::boards::Boards;
use super::editor::BoardEditor;
use super::pace::Pace;
use crate::engine::tiles::{GENERATIONS_PER_MARGIN, PassKind, TILE_SIDE, TileMap};
use crate::engine::{Advance, EngineError};
use crate::gpu::{Gpu, GpuError};
use crate::rule::{LocalRule, StoredRule};
use awake_list::AwakeList;
use kernel_cache::KernelCache;
use kernel_choice::KernelChoice;
use kernel_source::{Coverage, KernelRule, KernelSpec, RuleMasks};
use strips::Strips;
use uniforms::Uniforms;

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
    /// For each [`KernelSpec::speed_class`], in rows or tiles times generations.
    paces: [Pace; 6],
}

impl GpuStepper {
    pub fn new(gpu: &Gpu, tuning: Tuning, specialise: Specialise) -> Self {
        let uniforms = Uniforms::new(gpu);
        let groups = [
            &board::source_layout(gpu),
            &board::destination_layout(gpu),
            &uniforms.layout,
            &awake_list::stepping_layout(gpu),
        ];
        let layout = |count: usize| gpu.pipeline_layout(&groups.map(Some)[..count]);
        let cache = KernelCache::new(gpu, layout(3), layout(4));
        Self {
            gpu: gpu.clone(),
            kernels: KernelChoice::new(gpu, cache, tuning, specialise),
            awake_list: AwakeList::new(gpu),
            uniforms,
            open_pass: None,
            dense_passes_left: 0,
            dense_passes: 0,
            paces: Default::default(),
        }
    }

    /// Forgets what was measured on another grid, or with other states.
    pub fn set_layout(&mut self, tiles: &TileMap) {
        self.kernels.set_layout(tiles.tiling(), tiles.states());
        self.paces = Default::default();
    }

    fn set_rule(&mut self, rule: LocalRule<'_>) {
        let Some(old) = self.kernels.set_rule(rule) else { return };
        self.interrupt();
        // Only Life-like circuits are all about as quick as each other.
        let is_life_like =
            |rule| matches!(rule, StoredRule::Binary([it, _]) if it.moore_counts().is_some());
        if !is_life_like(old) || !is_life_like(rule.stored(0)) {
            self.paces = Default::default();
        }
        if let LocalRule::Multistate(table) = rule {
            self.uniforms.set_tree(&self.gpu, table.tree());
        }
    }

    /// Starts on another tile map.
    pub fn restart(&mut self, is_busy: bool) {
        self.interrupt();
        self.awake_list.reset();
        self.dense_passes = if is_busy { DENSE_PASSES[0] } else { 0 };
        self.dense_passes_left = self.dense_passes;
    }

    /// Drops a half-done pass, because the cells that it started from have changed.
    pub fn interrupt(&mut self) {
        self.open_pass = None;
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
        self.set_rule(job.rule);
        let cells = match tiles.grid() {
            grid if grid.is_bounded() => grid.size.area(),
            // It may well grow.
            _ => tiles.len().max(32) as u64 * u64::from(TILE_SIDE * TILE_SIDE),
        };
        let dense =
            self.dense_passes_left * u64::from(self.kernels.own_shape(Coverage::EveryTile).depth);
        let coverages =
            [(Coverage::EveryTile, dense > 0), (Coverage::AwakeTiles, job.generations > dense)];
        let cost = if matches!(job.rule, LocalRule::Multistate(_)) { COST_OF_A_TREE } else { 1 };
        for (coverage, _) in coverages.into_iter().filter(|&(_, is_needed)| is_needed) {
            if cells.saturating_mul(job.generations) >= UPDATES_WORTH_COMPILING / cost {
                self.kernels.compile_own(coverage);
            }
            let mut rest = job;
            while rest.generations > 0 {
                let depth = self.proven_kernel(rest, coverage, editor)?.shape.depth;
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
        self.set_rule(job.rule);
        let fits = |pass: &OpenPass| u64::from(pass.kernel.shape.depth) <= job.generations;
        let pass = match self.open_pass.take().filter(fits) {
            Some(pass) => pass,
            None => OpenPass { kernel: self.proven_kernel(job, self.coverage(), editor)?, done: 0 },
        };
        Ok(self.submit(work, pass, margin)?)
    }

    fn submit(&mut self, work: Work<'_>, pass: OpenPass, margin: u64) -> Result<u64, GpuError> {
        let (job, depth) = (work.job, pass.kernel.shape.depth);
        if let (KernelRule::AnyLifeLike, LocalRule::Binary(table)) = (&pass.kernel.rule, job.rule) {
            self.gpu.write(&self.uniforms.masks, &RuleMasks::new(table.stored(job.from)));
        }
        let passes = match pass.kernel.coverage {
            Coverage::EveryTile => self.step_every_tile(work, pass)?,
            Coverage::AwakeTiles => self.step_awake_tiles(work, pass, margin)?,
        };
        Ok(passes * u64::from(depth))
    }

    fn step_every_tile(&mut self, work: Work<'_>, open: OpenPass) -> Result<u64, GpuError> {
        let (Work { tiles, boards, job, deadline }, OpenPass { kernel, done }) = (work, open);
        let (shape, [width, height]) = (kernel.shape, tiles.tiling().axes.map(|axis| axis.length));
        let rows = self.paces[kernel.speed_class()].units_before(deadline) / u64::from(shape.depth);
        let strips = Strips::in_band(tiles.tiling(), shape, done, rows);
        let most = PassKind::new(job, shape.depth).passes_in(job).min(self.dense_passes_left);
        let passes = match strips.rows() == height {
            true => (rows / u64::from(height)).min(most).clamp(1, MAX_PASSES_PER_SUBMISSION),
            false => 1,
        };
        let completes = strips.end_row == height;
        let lanes = self.gpu.summary.subgroup_sizes.map_or(1, |[fewest, _]| fewest);
        let [x, y] = strips.workgroups(shape, lanes);
        let pipeline = self.kernels.cache.get(&kernel);

        let started = Instant::now();
        // Even part of a pass leaves the boards different.
        tiles.wake_all();
        self.gpu.write(&self.uniforms.strips, &strips);
        let mut encoder = self.gpu.encoder();
        let mut pass = Gpu::compute_pass(&mut encoder, "step every tile");
        for _ in 0..passes {
            self.bind(&mut pass, &pipeline, boards);
            pass.dispatch_workgroups(x, y, 1);
            if completes {
                boards.swap();
            }
        }
        drop(pass);
        self.gpu.run(encoder)?;

        let (units, took) = (passes * u64::from(strips.rows() * shape.depth), started.elapsed());
        self.paces[kernel.speed_class()].record(units, took);
        if kernel.rule.is_specialised() {
            self.kernels.tuner.record(shape, job, units * u64::from(width), took);
        }
        if !completes {
            self.open_pass = Some(OpenPass { kernel, done: strips.end_row });
            return Ok(0);
        }
        tiles.note_dense_passes();
        self.dense_passes_left -= passes;
        Ok(passes)
    }

    fn step_awake_tiles(
        &mut self,
        work: Work<'_>,
        open: OpenPass,
        margin: u64,
    ) -> Result<u64, GpuError> {
        let (Work { tiles, boards, job, deadline }, OpenPass { kernel, done }) = (work, open);
        let (shape, kind) = (kernel.shape, PassKind::new(job, kernel.shape.depth));
        let depth = u64::from(shape.depth);
        let awake = tiles.awake_for(&kind).count_ones(..);
        if awake == 0 {
            return Ok(kind.passes_in(job));
        }
        let class = kernel.speed_class();
        let room = self.paces[class].units_before(deadline) / depth;
        let list = tiles.awake().ones().skip(done as usize).map(|tile| tile as u32);
        let list: Vec<u32> = list.take(room.max(MIN_TILES_PER_SUBMISSION) as usize).collect();
        // Activity spreads no further than to the next tiles meanwhile, so the time stays bounded.
        let most = kind.passes_in(job).min(margin.min(GENERATIONS_PER_MARGIN) / depth);
        let passes = if list.len() == awake { (room / awake as u64).clamp(1, most) } else { 1 };
        let completes = done as usize + list.len() == awake;
        let strips =
            Strips::in_tiles(tiles.tiling(), shape, list.len(), self.kernels.tuning.threads_wanted);
        let pipeline = self.kernels.cache.get(&kernel);

        let started = Instant::now();
        let mut encoder = self.gpu.encoder();
        if done == 0 {
            self.awake_list.begin(tiles, &mut encoder);
        }
        self.awake_list.set_first(&list, strips.count(), shape.workgroup_size);
        self.gpu.write(&self.uniforms.strips, &strips);
        let mut pass = Gpu::compute_pass(&mut encoder, "step the awake tiles");
        for _ in 0..passes {
            self.awake_list.dispatch(&mut pass, |pass| self.bind(pass, &pipeline, boards));
            if completes {
                boards.swap();
            }
        }
        drop(pass);
        if completes {
            self.awake_list.finish(encoder, passes as u32, tiles)?;
            self.judge_activity(tiles);
        } else {
            self.gpu.run(encoder)?;
            self.open_pass = Some(OpenPass { kernel, done: done + list.len() as u32 });
        }
        self.paces[class].record(passes * depth * list.len() as u64, started.elapsed());
        Ok(if completes { passes } else { 0 })
    }

    /// Looking for changes costs about a third more, so it only pays if a good many tiles sleep.
    pub fn judge_activity(&mut self, tiles: &TileMap) {
        let is_busy =
            tiles.grid().is_bounded() && 4 * tiles.awake().count_ones(..) > 3 * tiles.len();
        let [fewest, most] = DENSE_PASSES;
        self.dense_passes = if is_busy { (2 * self.dense_passes).clamp(fewest, most) } else { 0 };
        self.dense_passes_left = self.dense_passes;
    }

    fn bind(
        &self,
        pass: &mut wgpu::ComputePass<'_>,
        pipeline: &wgpu::ComputePipeline,
        boards: &Boards,
    ) {
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, &boards.current().as_source, &[]);
        pass.set_bind_group(1, &boards.spare().as_destination, &[]);
        pass.set_bind_group(2, &self.uniforms.group, &[]);
    }
}
