//! The textures that hold the cells, and which of them plays which part.

use bytemuck::Zeroable;
use wgpu::{BindingResource, ShaderStages, StorageTextureAccess, TextureViewDimension};

use super::layout::{Band, PlaneLayout};
use crate::gpu::{Gpu, GpuError, Slot};
use crate::grid::{CELLS_PER_WORD, Cells, Grid, Point};

/// The layout of bind group 0 in every shader: the grid, the band, and the plane to read.
pub fn source_layout(gpu: &Gpu) -> wgpu::BindGroupLayout {
    let plane = Slot::Storage(TextureViewDimension::D2Array, StorageTextureAccess::ReadOnly);
    let visibility = ShaderStages::COMPUTE | ShaderStages::FRAGMENT;
    gpu.bind_layout(visibility, &[Slot::Uniform, Slot::Uniform, plane])
}

/// The layout of bind group 1: the plane to write.
pub fn destination_layout(gpu: &Gpu) -> wgpu::BindGroupLayout {
    let plane = Slot::Storage(TextureViewDimension::D2Array, StorageTextureAccess::ReadWrite);
    gpu.bind_layout(ShaderStages::COMPUTE, &[plane])
}

pub struct Plane {
    texture: wgpu::Texture,
    pub as_source: wgpu::BindGroup,
    pub as_destination: wgpu::BindGroup,
}

/// Two planes that take turns, and a third once a generation has to be pinned.
pub struct Planes {
    gpu: Gpu,
    pub grid: Grid,
    pub layout: PlaneLayout,
    layout_uniform: wgpu::Buffer,
    band_uniform: wgpu::Buffer,
    planes: Vec<Plane>,
    current: usize,
    pinned: Option<usize>,
}

impl Planes {
    /// None if there is no memory for them.
    pub fn new(gpu: &Gpu, grid: Grid) -> Option<Self> {
        let layout = PlaneLayout::new(grid);
        let mut planes = Self {
            gpu: gpu.clone(),
            grid,
            layout,
            layout_uniform: gpu.uniform(&layout),
            band_uniform: gpu.uniform(&Band::zeroed()),
            planes: Vec::new(),
            current: 0,
            pinned: None,
        };
        planes.add_plane()?;
        planes.add_plane()?;
        Some(planes)
    }

    fn add_plane(&mut self) -> Option<()> {
        let gpu = &self.gpu;
        let texture = gpu.try_texture(&wgpu::TextureDescriptor {
            label: Some("cells"),
            size: self.layout.extent(),
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: wgpu::TextureFormat::R32Uint,
            usage: wgpu::TextureUsages::STORAGE_BINDING | wgpu::TextureUsages::COPY_SRC,
            view_formats: &[],
        })?;
        let view = texture.create_view(&Default::default());
        let source = [
            self.layout_uniform.as_entire_binding(),
            self.band_uniform.as_entire_binding(),
            BindingResource::TextureView(&view),
        ];
        self.planes.push(Plane {
            as_source: gpu.bind(&source_layout(gpu), source),
            as_destination: gpu
                .bind(&destination_layout(gpu), [BindingResource::TextureView(&view)]),
            texture,
        });
        Some(())
    }

    /// The newest complete generation.
    pub fn current(&self) -> &Plane {
        &self.planes[self.current]
    }

    /// The generation to draw and count.
    pub fn shown(&self) -> &Plane {
        &self.planes[self.pinned.unwrap_or(self.current)]
    }

    /// A plane that may be overwritten.
    pub fn spare(&self) -> &Plane {
        &self.planes[self.spare_index()]
    }

    fn spare_index(&self) -> usize {
        let mut indices = 0..self.planes.len();
        indices
            .find(|&index| index != self.current && Some(index) != self.pinned)
            .expect("pinning adds a third plane")
    }

    /// Makes the spare plane the current one.
    pub fn swap(&mut self) {
        self.current = self.spare_index();
    }

    /// Keeps the current generation on show. False if there is no memory for that.
    pub fn pin(&mut self) -> bool {
        let has_room = self.planes.len() > 2 || self.add_plane().is_some();
        self.pinned = has_room.then_some(self.current);
        has_room
    }

    pub fn unpin(&mut self) {
        self.pinned = None;
    }

    pub fn return_to_pin(&mut self) {
        self.current = self.pinned.take().unwrap_or(self.current);
    }

    /// Runs `record`'s dispatches over one band, and waits for them.
    pub fn run_band(
        &mut self,
        band: Band,
        record: impl FnOnce(&mut Self, &mut wgpu::ComputePass<'_>),
    ) -> Result<(), GpuError> {
        self.gpu.write(&self.band_uniform, &band);
        let mut encoder = self.gpu.encoder();
        record(self, &mut encoder.begin_compute_pass(&Default::default()));
        self.gpu.run(encoder)
    }

    /// The current generation, fetched a layer at a time.
    pub fn read(&self) -> Result<Cells, GpuError> {
        let mut cells = Cells::default();
        let top_left = self.grid.rect().top_left;
        for (layer, band) in (0..).zip(self.layout.bands(self.layout.rows_per_layer())) {
            let words = self.gpu.read_texels(&self.current().texture, layer, band.rows())?;
            for (row, words) in
                (band.first_row..).zip(words.chunks(self.layout.width_in_words as usize))
            {
                for (word, &bits) in (0..).zip(words) {
                    let place = Point::new((word * CELLS_PER_WORD).into(), row.into());
                    cells.insert_word(top_left + place, bits);
                }
            }
        }
        Ok(cells)
    }
}
