//! What a stepping kernel is told besides the cells.

use bytemuck::Zeroable;

use super::kernel_source::RuleMasks;
use super::strips::Strips;
use crate::gpu::{Gpu, GpuError, Slot};
use crate::rule::multistate::tree::RuleTree;

/// A kernel's strips, and the rule for the general kernels.
pub struct Uniforms {
    pub layout: wgpu::BindGroupLayout,
    pub group: wgpu::BindGroup,
    pub strips: wgpu::Buffer,
    pub masks: wgpu::Buffer,
}

impl Uniforms {
    pub fn new(gpu: &Gpu) -> Result<Self, GpuError> {
        let slots = [Slot::Uniform, Slot::Uniform, Slot::Buffer { read_only: true }];
        let layout = gpu.bind_layout(wgpu::ShaderStages::COMPUTE, &slots);
        let (strips, masks) = (gpu.uniform(&Strips::zeroed())?, gpu.uniform(&RuleMasks::zeroed())?);
        let buffers = [&strips, &masks, &gpu.storage_buffer(&[0u32])?];
        let group = gpu.bind(&layout, buffers.map(wgpu::Buffer::as_entire_binding));
        Ok(Self { layout, group, strips, masks })
    }

    /// Twin: `shaders/step/any_tree.wgsl`.
    pub fn set_tree(&mut self, gpu: &Gpu, tree: &RuleTree) -> Result<(), GpuError> {
        let tree = gpu.storage_buffer(&[&[tree.root][..], &tree.entries].concat())?;
        let buffers = [&self.strips, &self.masks, &tree];
        self.group = gpu.bind(&self.layout, buffers.map(wgpu::Buffer::as_entire_binding));
        Ok(())
    }
}
