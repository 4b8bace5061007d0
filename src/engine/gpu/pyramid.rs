//! Live-cell counts over ever larger squares, for drawing from far away.

use bytemuck::{Pod, Zeroable};
use wgpu::{BindingResource, StorageTextureAccess, TextureViewDimension};

use super::layout::{Band, PLANE_WGSL, PlaneLayout};
use super::planes;
use crate::gpu::{Gpu, Slot};

const PYRAMID_WGSL: &str = include_str!("../../../shaders/pyramid.wgsl");

/// Twin: `shaders/pyramid.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct LevelScale {
    block_side: u32,
}

/// The shaders that fill a pyramid, which outlive any one grid.
pub struct PyramidBuilder {
    level_layout: wgpu::BindGroupLayout,
    count_blocks: wgpu::ComputePipeline,
    merge_blocks: wgpu::ComputePipeline,
}

impl PyramidBuilder {
    pub fn new(gpu: &Gpu) -> Self {
        let level = |access| Slot::Storage(TextureViewDimension::D2, access);
        let slots = [
            level(StorageTextureAccess::WriteOnly),
            level(StorageTextureAccess::ReadOnly),
            Slot::Uniform,
        ];
        let level_layout = gpu.bind_layout(wgpu::ShaderStages::COMPUTE, &slots);
        let layout =
            gpu.pipeline_layout(&[Some(&planes::source_layout(gpu)), None, Some(&level_layout)]);
        let module = gpu.shader("pyramid", &[PLANE_WGSL, PYRAMID_WGSL].concat());
        Self {
            level_layout,
            count_blocks: gpu.compute_pipeline(&module, "count_blocks", &layout),
            merge_blocks: gpu.compute_pipeline(&module, "merge_blocks", &layout),
        }
    }

    /// An empty pyramid, or none if there is no memory for it.
    pub fn build(&self, gpu: &Gpu, layout: PlaneLayout) -> Option<Pyramid> {
        // Whole blocks at every level, so that halving a mip level's size never rounds.
        let blocks =
            |cells: u32| cells.next_multiple_of(Pyramid::LARGEST_BLOCK) / Pyramid::SMALLEST_BLOCK;
        let texture = gpu.try_texture(&wgpu::TextureDescriptor {
            label: Some("pyramid"),
            size: wgpu::Extent3d {
                width: blocks(layout.width),
                height: blocks(layout.height),
                depth_or_array_layers: 1,
            },
            mip_level_count: Pyramid::LEVELS,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: wgpu::TextureFormat::R32Uint,
            usage: wgpu::TextureUsages::STORAGE_BINDING | wgpu::TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
        })?;
        let levels = (0..Pyramid::LEVELS).map(|level| self.level(gpu, &texture, level));
        Some(Pyramid {
            width: layout.width,
            levels: levels.collect(),
            view: texture.create_view(&Default::default()),
        })
    }

    fn level(&self, gpu: &Gpu, texture: &wgpu::Texture, level: u32) -> Level {
        let view = |base_mip_level| {
            texture.create_view(&wgpu::TextureViewDescriptor {
                base_mip_level,
                mip_level_count: Some(1),
                ..Default::default()
            })
        };
        let block_side = Pyramid::SMALLEST_BLOCK << level;
        let (pipeline, finer, thread_width) = match level {
            // Level 0 reads the cells, a word a thread; any other level may fill the unused slot.
            0 => (&self.count_blocks, view(1), 32),
            _ => (&self.merge_blocks, view(level - 1), block_side),
        };
        let (coarser, scale) = (view(level), gpu.uniform(&LevelScale { block_side }));
        let bindings = [
            BindingResource::TextureView(&coarser),
            BindingResource::TextureView(&finer),
            scale.as_entire_binding(),
        ];
        Level {
            pipeline: pipeline.clone(),
            bindings: gpu.bind(&self.level_layout, bindings),
            cells_per_workgroup: [8 * thread_width, 8 * block_side],
        }
    }
}

struct Level {
    pipeline: wgpu::ComputePipeline,
    bindings: wgpu::BindGroup,
    cells_per_workgroup: [u32; 2],
}

pub struct Pyramid {
    width: u32,
    levels: Vec<Level>,
    /// All levels, as mip levels.
    pub view: wgpu::TextureView,
}

impl Pyramid {
    pub const LEVELS: u32 = 7;
    /// The side, in cells, of the square that a texel of level 0 counts.
    pub const SMALLEST_BLOCK: u32 = 8;
    pub const LARGEST_BLOCK: u32 = Self::SMALLEST_BLOCK << (Self::LEVELS - 1);

    /// The band must start on a multiple of [`Self::LARGEST_BLOCK`], and group 0 must be bound.
    pub(super) fn record_refresh(&self, pass: &mut wgpu::ComputePass<'_>, band: Band) {
        for level in &self.levels {
            let [across, down] = level.cells_per_workgroup;
            pass.set_pipeline(&level.pipeline);
            pass.set_bind_group(2, &level.bindings, &[]);
            pass.dispatch_workgroups(self.width.div_ceil(across), band.rows().div_ceil(down), 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gpu::checks::assert_twin;

    #[test]
    fn the_scale_matches_its_twin() {
        assert_twin!(&[PLANE_WGSL, PYRAMID_WGSL].concat(), LevelScale { block_side });
    }
}
