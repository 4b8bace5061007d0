//! Drawing with no window.

use super::{Drawing, Picture, Renderer, Rgb};
use crate::gpu::{Gpu, GpuError};

/// A texture to draw on and read back.
pub struct Offscreen {
    gpu: Gpu,
    target: wgpu::Texture,
}

impl Offscreen {
    pub fn new(gpu: &Gpu, size: [u32; 2]) -> Result<Self, GpuError> {
        Ok(Self { gpu: gpu.clone(), target: gpu.colour_target(size)? })
    }

    pub fn size(&self) -> [u32; 2] {
        [self.target.width(), self.target.height()]
    }

    pub(super) fn format(&self) -> wgpu::TextureFormat {
        self.target.format()
    }

    pub(super) fn view(&self) -> wgpu::TextureView {
        self.target.create_view(&Default::default())
    }

    /// Only submits them. [`Self::picture`] waits. With no backdrop, they go over what is there.
    pub fn draw(
        &self,
        drawings: &[Drawing],
        backdrop: impl Into<Option<Rgb>>,
    ) -> Result<(), GpuError> {
        let _lock = self.gpu.lock_queue();
        let mut encoder = self.gpu.encoder();
        let mut pass = Renderer::begin_pass(&mut encoder, &self.view(), backdrop);
        drawings.iter().for_each(|drawing| drawing.draw(&mut pass, self.target.format()));
        drop(pass);
        self.gpu.queue.submit([encoder.finish()]);
        self.gpu.check()
    }

    pub fn picture(&self) -> Result<Picture, GpuError> {
        let size @ [width, height] = self.size();
        let mut pixels = Vec::with_capacity(width as usize * height as usize);
        // In bands, which stay within any adapter's largest buffer.
        for top in (0..height).step_by(1024) {
            let band = self.gpu.read_texels(
                &self.target,
                [0; 2],
                [0..width, top..height.min(top + 1024)],
            )?;
            pixels.extend(band.iter().map(|texel| [0, 1, 2].map(|part| texel.to_le_bytes()[part])));
        }
        Ok(Picture { size, pixels })
    }
}
