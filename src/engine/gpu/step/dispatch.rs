//! Records the dispatches of a stepping kernel.

use super::GpuStepper;
use super::awake_list::{PassNumbers, Passes, Start};
use super::kernel_source::{KernelRule, KernelSpec, RuleMasks};
use super::strips::Strips;
use crate::engine::Advance;
use crate::engine::gpu::boards::Boards;
use crate::engine::tiles::TileMap;
use crate::gpu::{Commands, GpuError};
use crate::rule::LocalRule;

/// The dispatches of one submission.
pub struct Dispatches<'a> {
    pub kernel: &'a KernelSpec,
    pub job: Advance<LocalRule<'a>>,
    pub strips: Strips,
    /// None for a part of a pass that leaves the rest to do.
    pub passes: Option<u64>,
}

impl GpuStepper {
    pub(super) fn record_every_tile(
        &mut self,
        work: &Dispatches<'_>,
        boards: &mut Boards,
    ) -> Result<Commands, GpuError> {
        let lanes = self.gpu.summary.subgroup_sizes.map_or(1, |[fewest, _]| fewest);
        let [x, y] = work.strips.workgroups(work.kernel.shape, lanes);
        let (mut commands, mut bind_kernel) = self.begin(work, boards, 0)?;
        commands.compute("step every tile", |pass| {
            for _ in 0..work.passes.unwrap_or(1) {
                bind_kernel(pass);
                pass.dispatch_workgroups(x, y, 1);
            }
        });
        Ok(commands)
    }

    pub(super) fn record_awake_tiles(
        &mut self,
        work: &Dispatches<'_>,
        (tiles, boards): (&TileMap, &mut Boards),
        (start, list): (Start, &[u32]),
    ) -> Result<(Commands, PassNumbers), GpuError> {
        let marks = work.passes.map_or(0, |_| tiles.len() * size_of::<u32>());
        let (mut commands, bind_kernel) = self.begin(work, boards, marks)?;
        let passes = Passes {
            start,
            tiles: list,
            count: work.passes.unwrap_or(1) as u32,
            threads_per_tile: work.strips.count(),
            workgroup_size: work.kernel.shape.workgroup_size,
        };
        let numbers = self.awake_list.record(&mut commands, tiles, passes, bind_kernel)?;
        Ok((commands, numbers))
    }

    /// Also returns what sets up each dispatch, which swaps the boards for the next.
    fn begin<'a>(
        &mut self,
        work: &Dispatches<'_>,
        boards: &'a mut Boards,
        result_bytes: usize,
    ) -> Result<(Commands, impl FnMut(&mut wgpu::ComputePass<'_>) + use<'a>), GpuError> {
        let commands = self.gpu.commands(result_bytes)?;
        self.gpu.write(&self.uniforms.strips, &work.strips);
        if let (KernelRule::AnyLifeLike, LocalRule::Binary(table)) =
            (&work.kernel.rule, work.job.rule)
        {
            self.gpu.write(&self.uniforms.masks, &RuleMasks::new(table.stored(work.job.from)));
        }
        let pipeline = self.kernels.cache.get(work.kernel).pipeline.clone();
        let (uniforms, completes) = (self.uniforms.group.clone(), work.passes.is_some());
        let bind_kernel = move |pass: &mut wgpu::ComputePass<'_>| {
            pass.set_pipeline(&pipeline);
            pass.set_bind_group(0, &boards.current().as_source, &[]);
            pass.set_bind_group(1, &boards.spare().as_destination, &[]);
            pass.set_bind_group(2, &uniforms, &[]);
            if completes {
                boards.swap();
            }
        };
        Ok((commands, bind_kernel))
    }
}
