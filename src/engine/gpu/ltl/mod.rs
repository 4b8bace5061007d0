//! Steps rules of long range, a region of tiles at a time.

mod region;

use std::sync::Arc;
use std::time::Instant;

use fixedbitset::FixedBitSet;

use super::board::{self};
use super::board_kernel::BoardKernel;
use super::boards::Boards;
use super::pace::Pace;
use super::step::{Tuning, Work};
use crate::engine::tiles::Region;
use crate::engine::{Advance, EngineError};
use crate::gpu::{Gpu, GpuError, Slot};
use crate::rule::{Larger, Outline, Stencil};
use region::RegionJob;

/// In tiles. The scratch buffers for one fit WebGPU's least limits.
const LARGEST_REGION: u32 = 32;
/// Generations are planned together as long as they reach no further than this.
const REACH_OF_A_PLAN: u32 = 48;

fn source(workgroup_size: u32) -> String {
    let files = concat!(
        include_str!("../../../../shaders/ltl/region.wgsl"),
        include_str!("../../../../shaders/ltl/gather.wgsl"),
        include_str!("../../../../shaders/ltl/count.wgsl"),
        include_str!("../../../../shaders/ltl/apply.wgsl"),
    );
    format!("const WORKGROUP_SIZE = {workgroup_size}u;\n{files}")
}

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
    gather: BoardKernel,
    square: [BoardKernel; 1],
    diamond: [BoardKernel; 2],
    circle: [BoardKernel; 1],
    any_stencil: [BoardKernel; 1],
    apply: BoardKernel,
    region_layout: wgpu::BindGroupLayout,
    scratch_layout: wgpu::BindGroupLayout,
    /// With the size of each of its buffers.
    scratch: Option<([usize; 3], wgpu::BindGroup)>,
    open_plan: Option<Plan>,
    /// In tiles times generations, with this stencil.
    pace: (Option<Arc<Stencil>>, Pace),
}

impl LtlStepper {
    pub fn new(gpu: &Gpu, tuning: Tuning) -> Self {
        let (stage, list) = (wgpu::ShaderStages::COMPUTE, Slot::Buffer { read_only: true });
        let region_layout = gpu.bind_layout(stage, &[Slot::Uniform, list, list, list]);
        let scratch_layout = gpu.bind_layout(stage, &[Slot::Buffer { read_only: false }; 3]);
        let groups = [
            &board::source_layout(gpu),
            &board::destination_layout(gpu),
            &region_layout,
            &scratch_layout,
        ];
        let (layout, source) =
            (gpu.pipeline_layout(&groups.map(Some)), source(tuning.sparse.workgroup_size));
        let kernel = |entry_point| BoardKernel::new(gpu, &source, entry_point, &layout);
        Self {
            gpu: gpu.clone(),
            tuning,
            gather: kernel("gather"),
            square: [kernel("count_square")],
            diamond: ["begin_diamond", "finish_diamond"].map(kernel),
            circle: [kernel("count_circle")],
            any_stencil: [kernel("count_any_stencil")],
            apply: kernel("apply"),
            region_layout,
            scratch_layout,
            scratch: None,
            open_plan: None,
            pace: Default::default(),
        }
    }

    /// Drops a half-done pass, because the cells that it started from have changed.
    pub fn interrupt(&mut self) {
        self.open_plan = None;
    }

    /// The same, and gives back the memory that stepping takes.
    pub fn rest(&mut self) {
        (self.open_plan, self.scratch) = (None, None);
    }

    /// Runs the kernels over no cells, which is when they are compiled.
    pub fn prepare(&mut self, boards: &mut Boards, larger: &Larger) -> Result<(), GpuError> {
        self.run(&[RegionJob::idle()], &larger.stencil, boards, None)
    }

    /// Runs one submission: some whole generations, or part of one. Returns those completed. Every
    /// tile must be counted.
    pub fn advance(&mut self, work: Work<'_, &Larger>) -> Result<u64, EngineError> {
        let Work {
            tiles,
            boards,
            job: Advance { rule: larger, generations: wanted, .. },
            deadline,
        } = work;
        if self.pace.0.as_ref() != Some(&larger.stencil) {
            self.pace = (Some(larger.stencil.clone()), Pace::default());
        }
        let mut plan = match self.open_plan.take().filter(|plan| plan.larger == *larger) {
            Some(plan) => plan,
            None => {
                let mut generations =
                    wanted.min((REACH_OF_A_PLAN / larger.stencil.reach()).max(1).into()) as u32;
                let reached = tiles.wake_in_reach(larger, generations, boards)?;
                let regions =
                    tiles.regions(self.region_side(&larger.stencil), larger.stencil.reach());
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
        let brief = |region| {
            RegionJob::new(region, larger, tiles, boards.atlas, self.tuning.threads_wanted)
        };
        let briefings: Vec<_> =
            plan.regions[plan.done..].iter().take_while(fits).map(brief).collect();
        let passes = match briefings.len() == plan.regions.len() {
            true => (room / tile_count).clamp(1, plan.generations.into()),
            false => 1,
        };
        plan.done += briefings.len();
        let (completes, started) = (plan.done == plan.regions.len(), Instant::now());
        self.run(&briefings, &larger.stencil, boards, completes.then_some(passes))?;
        self.pace.1.record(passes * tile_count, started.elapsed());
        if !completes {
            self.open_plan = Some(plan);
            return Ok(0);
        }
        tiles.note_ltl_passes(plan.reached);
        Ok(passes)
    }

    /// A region is stepped in one go, so one that costs more by the cell has to be smaller.
    fn region_side(&self, stencil: &Stencil) -> u32 {
        let has_sides = matches!(stencil.outline, Outline::Square | Outline::Diamond);
        let rows = if has_sides { 1 } else { stencil.runs(false).count().max(1) as u32 };
        ((self.tuning.threads_wanted * 64 / rows).isqrt()).clamp(1, LARGEST_REGION)
    }

    /// Without whole passes, it leaves what it makes on the spare board.
    fn run(
        &mut self,
        briefings: &[RegionJob],
        stencil: &Stencil,
        boards: &mut Boards,
        passes: Option<u64>,
    ) -> Result<(), GpuError> {
        let scratch = self.scratch_for(briefings);
        // A buffer cannot be empty.
        let runs = stencil.runs(false).map(|run| [run.y, run.left, run.end, run.weight]);
        let runs = self.gpu.storage_buffer(&Vec::from_iter(runs.chain([[0; 4]])));
        let bind = |RegionJob { plan, page_table, tiles }: &RegionJob| {
            let buffers = [
                self.gpu.uniform(plan),
                self.gpu.storage_buffer(page_table),
                self.gpu.storage_buffer(tiles),
                runs.clone(),
            ];
            self.gpu
                .bind(&self.region_layout, buffers.each_ref().map(wgpu::Buffer::as_entire_binding))
        };
        let groups: Vec<_> = briefings.iter().map(bind).collect();
        let counts: &[BoardKernel] = match stencil.outline {
            Outline::Square => &self.square,
            Outline::Diamond => &self.diamond,
            Outline::Circle => &self.circle,
            _ => &self.any_stencil,
        };
        let workgroups = |threads: u32| threads.div_ceil(self.tuning.sparse.workgroup_size);
        let mut encoder = self.gpu.encoder();
        let mut pass = Gpu::compute_pass(&mut encoder, "step Larger than Life");
        pass.set_bind_group(3, &scratch, &[]);
        for _ in 0..passes.unwrap_or(1) {
            pass.set_bind_group(1, &boards.spare().as_destination, &[]);
            for (RegionJob { plan, .. }, group) in briefings.iter().zip(&groups) {
                pass.set_bind_group(2, group, &[]);
                let gather = [(&self.gather, workgroups(plan.scratch_size[1]))].into_iter();
                let counts = counts.iter().map(|kernel| (kernel, workgroups(plan.strips())));
                for (kernel, count) in gather.chain(counts).chain([(&self.apply, plan.tile_count)])
                {
                    kernel.bind(&mut pass, boards.current());
                    pass.dispatch_workgroups(count.max(1), 1, 1);
                }
            }
            if passes.is_some() {
                boards.swap();
            }
        }
        drop(pass);
        self.gpu.run(encoder)
    }

    fn scratch_for(&mut self, briefings: &[RegionJob]) -> wgpu::BindGroup {
        let most =
            |part| briefings.iter().map(|it| it.plan.scratch_bytes()[part]).fold(16, usize::max);
        let needed: [usize; 3] = std::array::from_fn(most);
        self.scratch
            .take_if(|(sizes, _)| sizes.iter().zip(needed).any(|(&size, needed)| size < needed));
        let (_, group) = self.scratch.get_or_insert_with(|| {
            let sizes = needed.map(usize::next_power_of_two);
            let buffers = sizes.map(|bytes| self.gpu.blank_buffer(bytes));
            (
                sizes,
                self.gpu.bind(
                    &self.scratch_layout,
                    buffers.each_ref().map(wgpu::Buffer::as_entire_binding),
                ),
            )
        });
        group.clone()
    }
}
