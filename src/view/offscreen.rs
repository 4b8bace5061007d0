//! Drawing with no window.

use super::{Camera, Palette, Renderer, Viewport};
use crate::engine::GpuEngine;
use crate::gpu::{Gpu, GpuError};

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

pub struct Offscreen {
    renderer: Renderer,
    pub target: wgpu::Texture,
}

impl Offscreen {
    pub fn new(gpu: &Gpu, [width, height]: [u32; 2]) -> Self {
        let target = gpu.device.create_texture(&wgpu::TextureDescriptor {
            label: Some("picture"),
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: FORMAT,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
            view_formats: &[],
        });
        Self { renderer: Renderer::new(gpu, FORMAT), target }
    }

    /// Draws at a pixel a point, and waits for the picture.
    pub fn draw(&self, engine: &GpuEngine, camera: &Camera) -> Result<(), GpuError> {
        let size = [self.target.width(), self.target.height()];
        let viewport = Viewport { corner: [0; 2], size, pixels_per_point: 1.0 };
        let mut encoder = engine.gpu().encoder();
        let target = self.target.create_view(&Default::default());
        let mut pass = Renderer::begin_pass(&mut encoder, &target, Palette::NIGHT.outside);
        self.renderer.draw(&mut pass, engine, camera, viewport);
        drop(pass);
        engine.gpu().run(encoder)
    }
}
