//! A shader that reads a board, at each entry of a list.

use bytemuck::Pod;

use super::board::{self, Board};
use super::board_kernel::BoardKernel;
use crate::gpu::{Gpu, GpuError, Slot, Submission};

const ENTRIES_PER_WORKGROUP: u32 = 32;

/// Entries on the device.
#[derive(Clone)]
pub struct List {
    pub buffer: wgpu::Buffer,
    pub length: usize,
}

impl List {
    /// More would pass the limit on a dispatch.
    pub const LONGEST: usize = 32_768;

    pub fn new(gpu: &Gpu, entries: &[impl Pod]) -> Result<Self, GpuError> {
        Ok(Self { buffer: gpu.storage_buffer(entries)?, length: entries.len() })
    }

    /// As many as it takes.
    pub fn all(gpu: &Gpu, entries: &[impl Pod]) -> Result<Vec<Self>, GpuError> {
        entries.chunks(Self::LONGEST).map(|part| Self::new(gpu, part)).collect()
    }
}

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

    /// The results start as zeros, and all the lists add to the same.
    pub fn submit(
        &self,
        board: &Board,
        lists: &[List],
        result_bytes: usize,
    ) -> Result<Submission, GpuError> {
        let results = self.gpu.blank_buffer(result_bytes)?;
        let mut commands = self.gpu.commands(result_bytes)?;
        commands.compute(self.label, |pass| {
            for List { buffer, length } in lists {
                let buffers = [buffer.as_entire_binding(), results.as_entire_binding()];
                self.kernel.bind(pass, board);
                pass.set_bind_group(2, &self.gpu.bind(&self.buffers_layout, buffers), &[]);
                pass.dispatch_workgroups((*length as u32).div_ceil(ENTRIES_PER_WORKGROUP), 1, 1);
            }
        });
        commands.read(&results);
        Ok(commands.submit())
    }
}
