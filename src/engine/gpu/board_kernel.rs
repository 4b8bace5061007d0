//! A shader that works on boards, compiled for each number of planes when that is first needed.

use std::sync::OnceLock;

use super::board::Board;
use super::layout::board_wgsl;
use crate::gpu::Gpu;
use crate::grid::States;

/// A compute shader that works on boards.
pub struct BoardKernel {
    gpu: Gpu,
    source: String,
    entry_point: &'static str,
    layout: wgpu::PipelineLayout,
    by_planes: [OnceLock<wgpu::ComputePipeline>; States::MAX_PLANES],
}

impl BoardKernel {
    /// `source` follows [`board_wgsl`].
    pub fn new(
        gpu: &Gpu,
        source: &str,
        entry_point: &'static str,
        layout: &wgpu::PipelineLayout,
    ) -> Self {
        let (gpu, source, layout) = (gpu.clone(), source.to_owned(), layout.clone());
        Self { gpu, source, entry_point, layout, by_planes: Default::default() }
    }

    /// Sets the pipeline, and the board that it reads.
    pub fn bind(&self, pass: &mut wgpu::ComputePass<'_>, source: &Board) {
        pass.set_pipeline(self.by_planes[source.planes - 1].get_or_init(|| {
            let module =
                self.gpu.shader(self.entry_point, &(board_wgsl(source.planes) + &self.source));
            self.gpu.compute_pipeline(&module, self.entry_point, &self.layout)
        }));
        pass.set_bind_group(0, &source.as_source, &[]);
    }
}
