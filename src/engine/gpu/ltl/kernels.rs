//! The kernels for Larger than Life, the memory that they work in, and their dispatches.

use std::collections::HashMap;

use wgpu::BindingResource::TextureView;

use super::batch::{BLOCK_SIZE, Batch, Counting};
use super::method::{self, Method};
use crate::engine::gpu::board_kernel::BoardKernel;
use crate::engine::gpu::boards::Boards;
use crate::engine::gpu::{Tuning, board};
use crate::engine::tiles::{Region, TILE_SIDE, TILE_WORDS, TileMap};
use crate::gpu::{Commands, Gpu, GpuError, Slot};
use crate::rule::Larger;

/// The scratch texture and a diamond's buffers, as each step binds them.
struct Scratch {
    /// The texture's blocks, and the words of verdicts.
    sizes: [u32; 2],
    for_gathering: wgpu::BindGroup,
    for_counting: wgpu::BindGroup,
}

/// Each is compiled when it is first used.
pub struct LtlKernels {
    gpu: Gpu,
    tuning: Tuning,
    gather: BoardKernel,
    by_method: HashMap<Method, Vec<BoardKernel>>,
    counting: wgpu::PipelineLayout,
    batch_layout: wgpu::BindGroupLayout,
    gathering_layout: wgpu::BindGroupLayout,
    counting_layout: wgpu::BindGroupLayout,
    scratch: Option<Scratch>,
}

impl LtlKernels {
    pub fn new(gpu: &Gpu, tuning: Tuning) -> Self {
        let bind_layout = |slots: &[Slot]| gpu.bind_layout(wgpu::ShaderStages::COMPUTE, slots);
        let [list, written] = [true, false].map(|read_only| Slot::Buffer { read_only });
        let batch_layout = bind_layout(&[Slot::Uniform, list, list, list]);
        let gathering_layout = bind_layout(&[Slot::WordVectors]);
        let counting_layout = bind_layout(&[Slot::Sampled, written, written]);
        let boards = [board::source_layout(gpu), board::destination_layout(gpu)];
        let [gathering, counting] = [&gathering_layout, &counting_layout].map(|last| {
            gpu.pipeline_layout(&[&boards[0], &boards[1], &batch_layout, last].map(Some))
        });
        Self {
            gpu: gpu.clone(),
            tuning,
            gather: BoardKernel::new(gpu, &method::gather_source(&tuning), "main", &gathering),
            by_method: HashMap::new(),
            counting,
            batch_layout,
            gathering_layout,
            counting_layout,
            scratch: None,
        }
    }

    pub fn free_scratch(&mut self) {
        self.scratch = None;
    }

    /// The regions come largest first. Without whole passes, what they make is left on the spare board.
    pub fn record(
        &mut self,
        (larger, method): (&Larger, Method),
        regions: &[Region],
        (tiles, boards): (&TileMap, &mut Boards),
        passes: Option<u64>,
    ) -> Result<Commands, GpuError> {
        let counting = Counting::new(larger, method, tiles);
        let tile_count: u64 = regions.iter().map(|it| it.tiles.len() as u64).sum();
        let words = tile_count * u64::from(TILE_SIDE * TILE_WORDS / method.strip_words());
        let rows_per_thread = (words / u64::from(self.tuning.threads_wanted)).min(1 << 20) as u32;
        let strip_rows = method.strip_rows(&larger.stencil, counting.span_count(), rows_per_thread);
        let batches = Batch::all(regions, (&counting, method), tiles, strip_rows);
        let [for_gathering, for_counting] = self.scratch_for(&batches)?;

        let gpu = &self.gpu;
        let kernel =
            |&entry| BoardKernel::new(gpu, &method.source(&self.tuning), entry, &self.counting);
        let kernels = self
            .by_method
            .entry(method)
            .or_insert_with(|| method.entry_points().iter().map(kernel).collect());
        let runs = larger.stencil.runs(false).map(|run| [run.y, run.left, run.end, run.weight]);
        let runs = gpu.storage_buffer(&Vec::from_iter(runs.chain([[0; 4]; 2])))?;
        let counting = gpu.uniform(&counting)?;
        let bind = |batch: &Batch| {
            let (regions, pages) =
                (gpu.storage_buffer(&batch.regions)?, gpu.storage_buffer(&batch.page_table)?);
            let buffers = [&counting, &regions, &pages, &runs].map(wgpu::Buffer::as_entire_binding);
            Ok(gpu.bind(&self.batch_layout, buffers))
        };
        let groups = batches.iter().map(bind).collect::<Result<Vec<_>, GpuError>>()?;
        let mut commands = gpu.commands(0)?;
        commands.compute("step Larger than Life", |pass| {
            for _ in 0..passes.unwrap_or(1) {
                for (batch, group) in batches.iter().zip(&groups) {
                    let rows = batch.scratch_rows * method::threads_per_row(&self.tuning);
                    let counts = kernels.iter();
                    let counts = counts.map(|kernel| (kernel, &for_counting, batch.strips));
                    for (kernel, scratch, threads) in
                        [(&self.gather, &for_gathering, rows)].into_iter().chain(counts)
                    {
                        kernel.bind(pass, boards.current());
                        pass.set_bind_group(1, &boards.spare().as_destination, &[]);
                        pass.set_bind_group(2, group, &[]);
                        pass.set_bind_group(3, scratch, &[]);
                        let workgroups = threads.div_ceil(self.tuning.sparse.workgroup_size);
                        pass.dispatch_workgroups(workgroups, batch.regions.len() as u32, 1);
                    }
                }
                if passes.is_some() {
                    boards.swap();
                }
            }
        });
        Ok(commands)
    }

    fn scratch_for(&mut self, batches: &[Batch]) -> Result<[wgpu::BindGroup; 2], GpuError> {
        let old = self.scratch.take();
        let sizes_of = |it: &Batch| [it.blocks, it.verdict_words + 1];
        let all = batches.iter().map(sizes_of).chain(old.as_ref().map(|old| old.sizes));
        // Rounded up, so that a growing pattern seldom needs more.
        let sizes = all.fold([0; 2], |most, sizes| {
            std::array::from_fn(|part| {
                most[part].max(sizes[part].next_multiple_of([64, 4096][part]))
            })
        });
        let scratch =
            old.filter(|old| old.sizes == sizes).map_or_else(|| self.new_scratch(sizes), Ok)?;
        let Scratch { for_gathering, for_counting, .. } = self.scratch.insert(scratch);
        Ok([for_gathering.clone(), for_counting.clone()])
    }

    fn new_scratch(&self, sizes @ [blocks, words]: [u32; 2]) -> Result<Scratch, GpuError> {
        let gpu = &self.gpu;
        let view = gpu
            .word_vectors("scratch", [BLOCK_SIZE[0] * BLOCK_SIZE[1], blocks])?
            .create_view(&Default::default());
        let (verdicts, half_counts) =
            (gpu.blank_buffer(8 * words as usize)?, gpu.blank_buffer(128 * words as usize)?);
        let for_counting =
            [TextureView(&view), verdicts.as_entire_binding(), half_counts.as_entire_binding()];
        Ok(Scratch {
            sizes,
            for_gathering: gpu.bind(&self.gathering_layout, [TextureView(&view)]),
            for_counting: gpu.bind(&self.counting_layout, for_counting),
        })
    }
}
