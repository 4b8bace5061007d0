//! Making and copying textures of 32-bit words.

use wgpu::TextureUsages as Usages;

use super::{Gpu, GpuError};

impl Gpu {
    /// A texture of zeros. None if there is no memory for it, and the device stays usable.
    pub fn try_words(
        &self,
        label: &str,
        size: wgpu::Extent3d,
        mip_level_count: u32,
    ) -> Option<wgpu::Texture> {
        if size.depth_or_array_layers > self.device.limits().max_texture_array_layers {
            return None;
        }
        let scope = self.device.push_error_scope(wgpu::ErrorFilter::OutOfMemory);
        let texture = self.device.create_texture(&wgpu::TextureDescriptor {
            label: Some(label),
            size,
            mip_level_count,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: wgpu::TextureFormat::R32Uint,
            usage: Usages::STORAGE_BINDING
                | Usages::TEXTURE_BINDING
                | Usages::COPY_SRC
                | Usages::COPY_DST,
            view_formats: &[],
        });
        pollster::block_on(scope.pop()).is_none().then_some(texture)
    }

    /// An 8-bit colour texture to draw on, sample and read back.
    pub fn colour_target(&self, [width, height]: [u32; 2]) -> wgpu::Texture {
        self.device.create_texture(&wgpu::TextureDescriptor {
            label: Some("picture"),
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: wgpu::TextureFormat::Rgba8Unorm,
            usage: Usages::RENDER_ATTACHMENT | Usages::TEXTURE_BINDING | Usages::COPY_SRC,
            view_formats: &[],
        })
    }

    pub fn bytes_in(texture: &wgpu::Texture) -> u64 {
        let bytes = |(_, size): (u32, wgpu::Extent3d)| {
            4 * u64::from(size.width)
                * u64::from(size.height)
                * u64::from(size.depth_or_array_layers)
        };
        mip_levels(texture).map(bytes).sum()
    }

    /// Copies all of the first texture of each pair to the corner of the second.
    pub fn copy_textures<'a>(
        &self,
        pairs: impl IntoIterator<Item = (&'a wgpu::Texture, &'a wgpu::Texture)>,
    ) -> Result<(), GpuError> {
        let mut encoder = self.encoder();
        for (from, to) in pairs {
            for (mip_level, size) in mip_levels(from) {
                let [from, to] = [from, to].map(|texture| wgpu::TexelCopyTextureInfo {
                    mip_level,
                    ..texture.as_image_copy()
                });
                encoder.copy_texture_to_texture(from, to, size);
            }
        }
        self.run(encoder)
    }

    /// Copies between layers of two textures of one width and height.
    pub fn copy_layers(
        &self,
        textures: [&wgpu::Texture; 2],
        pairs: impl IntoIterator<Item = [u32; 2]>,
    ) -> Result<(), GpuError> {
        let mut encoder = self.encoder();
        let size = wgpu::Extent3d { depth_or_array_layers: 1, ..textures[0].size() };
        for layers in pairs {
            let [from, to] = [0, 1].map(|end| wgpu::TexelCopyTextureInfo {
                origin: wgpu::Origin3d { x: 0, y: 0, z: layers[end] },
                ..textures[end].as_image_copy()
            });
            encoder.copy_texture_to_texture(from, to, size);
        }
        self.run(encoder)
    }
}

fn mip_levels(texture: &wgpu::Texture) -> impl Iterator<Item = (u32, wgpu::Extent3d)> {
    let size_of = |level| (level, texture.size().mip_level_size(level, texture.dimension()));
    (0..texture.mip_level_count()).map(size_of)
}
