//! Drawing with no window.

use wgpu::TextureUsages as Usages;

use super::{Drawing, Picture, Renderer, Rgb};
use crate::gpu::{Gpu, GpuError};

pub struct Offscreen {
    gpu: Gpu,
    target: wgpu::Texture,
}

impl Offscreen {
    pub const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

    pub fn new(gpu: &Gpu, [width, height]: [u32; 2]) -> Self {
        let target = gpu.device.create_texture(&wgpu::TextureDescriptor {
            label: Some("picture"),
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: Self::FORMAT,
            usage: Usages::RENDER_ATTACHMENT | Usages::TEXTURE_BINDING | Usages::COPY_SRC,
            view_formats: &[],
        });
        Self { gpu: gpu.clone(), target }
    }

    pub fn size(&self) -> [u32; 2] {
        [self.target.width(), self.target.height()]
    }

    pub(super) fn view(&self) -> wgpu::TextureView {
        self.target.create_view(&Default::default())
    }

    /// Waits until they are drawn.
    pub fn draw(&self, drawings: &[Drawing], backdrop: Rgb) -> Result<(), GpuError> {
        let mut encoder = self.gpu.encoder();
        let mut pass = Renderer::begin_pass(&mut encoder, &self.view(), backdrop);
        drawings.iter().for_each(|drawing| drawing.draw(&mut pass, Self::FORMAT));
        drop(pass);
        self.gpu.run(encoder)
    }

    pub fn picture(&self) -> Result<Picture, GpuError> {
        let size @ [width, height] = self.size();
        let mut pixels = Vec::with_capacity(width as usize * height as usize);
        // In bands, which stay within any adapter's largest buffer.
        for top in (0..height).step_by(1024) {
            let band =
                self.gpu.read_texels(&self.target, 0, [0..width, top..height.min(top + 1024)])?;
            pixels.extend(band.iter().map(|texel| [0, 1, 2].map(|part| texel.to_le_bytes()[part])));
        }
        Ok(Picture { size, pixels })
    }
}
