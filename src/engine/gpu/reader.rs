//! A shader that reads a board, and gives a result for each entry of a list.

use bytemuck::Pod;

use super::board::{self, Board};
use super::board_kernel::BoardKernel;
use crate::gpu::{Gpu, GpuError, Slot};

const ENTRIES_PER_WORKGROUP: u32 = 32;

/// A shader that reads a board.
pub struct Reader {
    gpu: Gpu,
    label: &'static str,
    kernel: BoardKernel,
    buffers_layout: wgpu::BindGroupLayout,
}

impl Reader {
    pub fn new(gpu: &Gpu, label: &'static str, source: &str) -> Self {
        let slots = [true, false].map(|read_only| Slot::Buffer { read_only });
        let buffers_layout = gpu.bind_layout(wgpu::ShaderStages::COMPUTE, &slots);
        let layout =
            gpu.pipeline_layout(&[Some(&board::source_layout(gpu)), None, Some(&buffers_layout)]);
        let kernel = BoardKernel::new(gpu, source, "main", &layout);
        Self { gpu: gpu.clone(), label, kernel, buffers_layout }
    }

    pub fn run<R: Pod>(&self, board: &Board, list: &[impl Pod]) -> Result<Vec<R>, GpuError> {
        let entries = self.gpu.storage_buffer(list);
        let results = self.gpu.blank_buffer(list.len() * size_of::<R>());
        let buffers = [entries.as_entire_binding(), results.as_entire_binding()];
        let mut encoder = self.gpu.encoder();
        let mut pass = Gpu::compute_pass(&mut encoder, self.label);
        self.kernel.bind(&mut pass, board);
        pass.set_bind_group(2, &self.gpu.bind(&self.buffers_layout, buffers), &[]);
        pass.dispatch_workgroups((list.len() as u32).div_ceil(ENTRIES_PER_WORKGROUP), 1, 1);
        drop(pass);
        self.gpu.run_and_read(encoder, &results, list.len())
    }
}
