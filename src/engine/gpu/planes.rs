//! The textures that hold the cells, and which of them plays which part.

use wgpu::{BindingResource, ShaderStages, StorageTextureAccess, TextureViewDimension};

use super::layout::{Atlas, ROWS_PER_LAYER};
use super::pyramid::Pyramid;
use crate::engine::EngineError;
use crate::engine::tiles::{Storage, TILE_SIDE, TileMap, Tiling};
use crate::gpu::{Gpu, GpuError, Slot};
use crate::grid::Cells;

/// 256 layers.
const MAX_SIDE: u32 = 256 * ROWS_PER_LAYER;
/// No third plane is made beside two larger than this, so that 65536² stays within 1.5 GiB.
const LARGEST_PINNED_BYTES: u64 = 256 << 20;

/// The layout of bind group 0 in every shader: the page's shape, and the plane to read.
pub fn source_layout(gpu: &Gpu) -> wgpu::BindGroupLayout {
    let plane = Slot::Storage(TextureViewDimension::D2Array, StorageTextureAccess::ReadOnly);
    gpu.bind_layout(ShaderStages::COMPUTE | ShaderStages::FRAGMENT, &[Slot::Uniform, plane])
}

/// The layout of bind group 1: the plane to write.
pub fn destination_layout(gpu: &Gpu) -> wgpu::BindGroupLayout {
    let plane = Slot::Storage(TextureViewDimension::D2Array, StorageTextureAccess::ReadWrite);
    gpu.bind_layout(ShaderStages::COMPUTE, &[plane])
}

/// The most cells along a side of a plane. The pyramid is one flat texture.
pub fn longest_side(gpu: &Gpu) -> u32 {
    MAX_SIDE.min(gpu.summary.max_texture_side * Pyramid::SMALLEST_BLOCK)
}

pub struct Plane {
    texture: wgpu::Texture,
    pub as_source: wgpu::BindGroup,
    pub as_destination: wgpu::BindGroup,
}

impl Plane {
    /// None if there is no memory for it.
    fn new(gpu: &Gpu, atlas: Atlas) -> Option<Self> {
        let texture = gpu.try_words("cells", atlas.extent(), 1)?;
        let view = texture.create_view(&Default::default());
        let layout = gpu.uniform(&atlas.layout());
        let source = [layout.as_entire_binding(), BindingResource::TextureView(&view)];
        Some(Self {
            as_source: gpu.bind(&source_layout(gpu), source),
            as_destination: gpu
                .bind(&destination_layout(gpu), [BindingResource::TextureView(&view)]),
            texture,
        })
    }
}

pub struct Planes {
    gpu: Gpu,
    tiling: Tiling,
    pub atlas: Atlas,
    /// They take turns. The first is the newest complete generation.
    pair: [Plane; 2],
    /// A copy of an earlier generation, made when one is first asked for.
    pub saved: Option<Plane>,
    pub pyramid: Option<Pyramid>,
}

impl Planes {
    /// Empty. None if there is no memory for them.
    pub fn new(gpu: &Gpu, tiling: Tiling, slots: usize, drawable: bool) -> Option<Self> {
        let atlas = Atlas::holding(slots, tiling, longest_side(gpu))?;
        Some(Self {
            gpu: gpu.clone(),
            tiling,
            atlas,
            pair: [Plane::new(gpu, atlas)?, Plane::new(gpu, atlas)?],
            saved: None,
            pyramid: if drawable { Some(Pyramid::new(gpu, atlas)?) } else { None },
        })
    }

    pub fn current(&self) -> &Plane {
        &self.pair[0]
    }

    /// Where the next generation goes.
    pub fn spare(&self) -> &Plane {
        &self.pair[1]
    }

    pub fn swap(&mut self) {
        self.pair.swap(0, 1);
    }

    pub fn bytes_used(&self) -> u64 {
        let pyramid = self.pyramid.iter().map(|pyramid| &pyramid.texture);
        self.textures().chain(pyramid).map(Gpu::bytes_in).sum()
    }

    fn textures(&self) -> impl Iterator<Item = &wgpu::Texture> {
        self.pair.iter().chain(&self.saved).map(|plane| &plane.texture)
    }

    /// Copies the current generation. False if there is no memory for that.
    pub fn save(&mut self) -> Result<bool, GpuError> {
        if self.saved.is_none() && Gpu::bytes_in(&self.current().texture) <= LARGEST_PINNED_BYTES {
            self.saved = Plane::new(&self.gpu, self.atlas);
        }
        let Some(saved) = &self.saved else { return Ok(false) };
        self.gpu.copy_textures([(&self.current().texture, &saved.texture)])?;
        Ok(true)
    }

    /// Puts the saved generation in both planes.
    pub fn restore(&self) -> Result<(), GpuError> {
        let saved = self.saved.iter().map(|plane| &plane.texture);
        self.gpu.copy_textures(saved.cycle().zip(self.pair.iter().map(|plane| &plane.texture)))
    }

    /// The current generation, fetched a row of tiles at a time.
    pub fn read(&self, tiles: &TileMap) -> Result<Cells, GpuError> {
        let texture = &self.current().texture;
        let mut occupied: Vec<_> = tiles
            .perhaps_occupied()
            .map(|tile| (self.atlas.spot_of(tile).corner(), tile))
            .collect();
        occupied.sort_by_key(|&([_, row], _)| row);
        let mut cells = Cells::default();
        for shelf in occupied.chunk_by(|one, next| one.0[1] == next.0[1]) {
            let top = shelf[0].0[1];
            let rows = top % ROWS_PER_LAYER..top % ROWS_PER_LAYER + TILE_SIDE;
            let words = self.gpu.read_texels(texture, top / ROWS_PER_LAYER, rows)?;
            for &([first_word, _], tile) in shelf {
                let rows = words.chunks(texture.width() as usize).map(|row| {
                    bytemuck::pod_read_unaligned(bytemuck::cast_slice(
                        &row[first_word as usize..][..4],
                    ))
                });
                tiles.add_cells_of(tile, rows, &mut cells);
            }
        }
        Ok(cells)
    }
}

impl Storage for Planes {
    fn reserve(&mut self, slots: usize, most: usize) -> Result<(), EngineError> {
        if slots <= self.atlas.slots() {
            return Ok(());
        }
        let attempt = |slots: usize| {
            let drawable = self.pyramid.is_some();
            let mut grown = Self::new(&self.gpu, self.tiling, slots.min(most), drawable)?;
            if self.saved.is_some() {
                grown.saved = Some(Plane::new(&self.gpu, grown.atlas)?);
            }
            Some(grown)
        };
        let doubled = slots.max(2 * self.atlas.slots());
        let grown = [doubled, slots + slots / 16, slots].into_iter().find_map(attempt);
        let grown = grown.ok_or_else(|| EngineError::OutOfMemory(self.gpu.summary.name.clone()))?;
        let pyramids = self.pyramid.iter().zip(&grown.pyramid);
        let pyramids = pyramids.map(|(old, new)| (&old.texture, &new.texture));
        self.gpu.copy_textures(self.textures().zip(grown.textures()).chain(pyramids))?;
        *self = grown;
        Ok(())
    }
}
