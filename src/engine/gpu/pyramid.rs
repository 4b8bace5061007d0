//! Counts of cells, with their mean age, over ever larger squares, for drawing from far away.

use bytemuck::{Pod, Zeroable};
use wgpu::{BindingResource, ShaderStages, TextureViewDimension};

use super::board::{self, Board};
use super::board_kernel::BoardKernel;
use super::layout::Atlas;
use super::reader::List;
use crate::engine::tiles::TILE_SIDE;
use crate::gpu::{Commands, Gpu, GpuError, Slot};
use crate::grid::States;

const PYRAMID_WGSL: &str = include_str!("../../../shaders/pyramid.wgsl");

/// Twin: `shaders/pyramid.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Level {
    number: u32,
}

fn level_layout(gpu: &Gpu) -> wgpu::BindGroupLayout {
    let level = |read_only| Slot::Storage { dimension: TextureViewDimension::D2, read_only };
    gpu.bind_layout(ShaderStages::COMPUTE, &[Slot::Uniform, level(false), level(true)])
}

/// A mipmap of cell counts (Williams, "Pyramidal parametrics", 1983).
pub struct Pyramid {
    pub(super) texture: wgpu::Texture,
    levels: Vec<wgpu::BindGroup>,
    /// All levels, as mip levels.
    pub view: wgpu::TextureView,
}

impl Pyramid {
    pub const LEVELS: u32 = 7;
    /// The side, in cells, of the square that a texel of level 0 counts.
    pub const SMALLEST_BLOCK: u32 = 8;
    const LARGEST_BLOCK: u32 = Self::SMALLEST_BLOCK << (Self::LEVELS - 1);

    /// Empty.
    pub(super) fn new(gpu: &Gpu, atlas: Atlas) -> Result<Self, GpuError> {
        // Whole blocks at every level, so that halving a mip level's size never rounds.
        let blocks =
            |cells: u32| cells.next_multiple_of(Self::LARGEST_BLOCK) / Self::SMALLEST_BLOCK;
        let [width, height] = atlas.size_in_cells().map(blocks);
        let size = wgpu::Extent3d { width, height, depth_or_array_layers: 1 };
        let texture = gpu.words("pyramid", size, Self::LEVELS)?;
        let view = |base_mip_level| {
            texture.create_view(&wgpu::TextureViewDescriptor {
                base_mip_level,
                mip_level_count: Some(1),
                ..Default::default()
            })
        };
        let level = |number: u32| {
            // Level 0 reads the cells; any other level may fill its unused slot.
            let (coarser, finer) = (view(number), view(number.abs_diff(1)));
            let uniform = gpu.uniform(&Level { number })?;
            let bindings = [
                uniform.as_entire_binding(),
                BindingResource::TextureView(&coarser),
                BindingResource::TextureView(&finer),
            ];
            Ok(gpu.bind(&level_layout(gpu), bindings))
        };
        Ok(Self {
            levels: (0..Self::LEVELS).map(level).collect::<Result<_, GpuError>>()?,
            view: texture.create_view(&Default::default()),
            texture,
        })
    }

    /// The sum of the coarsest level. Twin: `unpack_block` in `shaders/shared/block.wgsl`.
    pub(super) fn population(&self, gpu: &Gpu, states: States) -> Result<f64, GpuError> {
        let level = Self::LEVELS - 1;
        let area = [self.texture.width(), self.texture.height()].map(|side| 0..side >> level);
        let count = |block: u32| match states {
            States::TWO => block.into(),
            _ => f64::from(f32::from_bits(((block & 0xffff) << 12) + 0.5f32.to_bits()).floor()),
        };
        Ok(gpu.read_texels(&self.texture, [0, level], area)?.into_iter().map(count).sum())
    }
}

/// The shaders that fill a pyramid, which outlive any one grid.
pub struct PyramidBuilder {
    gpu: Gpu,
    atlas_slots_layout: wgpu::BindGroupLayout,
    count_blocks: BoardKernel,
    merge_blocks: BoardKernel,
}

impl PyramidBuilder {
    pub fn new(gpu: &Gpu) -> Self {
        let atlas_slots_layout =
            gpu.bind_layout(ShaderStages::COMPUTE, &[Slot::Buffer { read_only: true }]);
        let layout = gpu.pipeline_layout(&[
            Some(&board::source_layout(gpu)),
            None,
            Some(&atlas_slots_layout),
            Some(&level_layout(gpu)),
        ]);

        Self {
            gpu: gpu.clone(),
            atlas_slots_layout,
            count_blocks: BoardKernel::new(gpu, PYRAMID_WGSL, "count_blocks", &layout),
            merge_blocks: BoardKernel::new(gpu, PYRAMID_WGSL, "merge_blocks", &layout),
        }
    }

    /// Commands to bring it up to date over some tiles.
    pub fn refresh(
        &self,
        pyramid: &Pyramid,
        cells: &Board,
        tiles: &List,
    ) -> Result<Commands, GpuError> {
        let list = self.gpu.bind(&self.atlas_slots_layout, [tiles.buffer.as_entire_binding()]);
        let mut commands = self.gpu.commands(0)?;
        commands.compute("build the pyramid", |pass| {
            pass.set_bind_group(2, &list, &[]);
            for (number, level) in pyramid.levels.iter().enumerate() {
                let blocks_per_tile =
                    ((TILE_SIDE / Pyramid::SMALLEST_BLOCK) >> number).max(1).pow(2);
                let threads_per_tile = blocks_per_tile.min(64);
                if number == 0 { &self.count_blocks } else { &self.merge_blocks }.bind(pass, cells);
                pass.set_bind_group(3, level, &[]);
                pass.dispatch_workgroups(
                    (tiles.length as u32 * threads_per_tile).div_ceil(64),
                    1,
                    1,
                );
            }
        });
        Ok(commands)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gpu::checks::assert_twin;

    #[test]
    fn the_level_matches_its_twin() {
        assert_twin!(&(super::super::board_wgsl(2) + PYRAMID_WGSL), Level { number });
    }
}
