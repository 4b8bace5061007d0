//! The texture that holds one generation, and how shaders bind it.

use wgpu::{BindingResource, ShaderStages, TextureViewDimension};

use super::layout::Atlas;
use crate::gpu::{Gpu, GpuError, Slot};

/// The layout of bind group 0 in every shader: the page's shape, and the board to read.
pub fn source_layout(gpu: &Gpu) -> wgpu::BindGroupLayout {
    let board = Slot::Storage { dimension: TextureViewDimension::D2Array, read_only: true };
    gpu.bind_layout(ShaderStages::COMPUTE | ShaderStages::FRAGMENT, &[Slot::Uniform, board])
}

/// The layout of bind group 1: the board to write.
pub fn destination_layout(gpu: &Gpu) -> wgpu::BindGroupLayout {
    let board = Slot::Storage { dimension: TextureViewDimension::D2Array, read_only: false };
    gpu.bind_layout(ShaderStages::COMPUTE, &[board])
}

/// A texture that holds one generation.
pub struct Board {
    pub texture: wgpu::Texture,
    pub planes: usize,
    pub as_source: wgpu::BindGroup,
    pub as_destination: wgpu::BindGroup,
}

impl Board {
    pub fn new(gpu: &Gpu, atlas: Atlas, planes: usize) -> Result<Self, GpuError> {
        let texture = gpu.words("cells", atlas.extent(planes), 1)?;
        let view = texture.create_view(&Default::default());
        let layout = gpu.uniform(&atlas.layout())?;
        let source = [layout.as_entire_binding(), BindingResource::TextureView(&view)];
        Ok(Self {
            as_source: gpu.bind(&source_layout(gpu), source),
            as_destination: gpu
                .bind(&destination_layout(gpu), [BindingResource::TextureView(&view)]),
            texture,
            planes,
        })
    }
}
