//! Making, copying and reading textures.

use std::ops::Range;

use wgpu::{TextureFormat, TextureUsages as Usages};

use super::{Commands, Gpu, GpuError};

impl Gpu {
    /// A texture of zeros, a word a texel.
    pub fn words(
        &self,
        label: &str,
        size: wgpu::Extent3d,
        mip_levels: u32,
    ) -> Result<wgpu::Texture, GpuError> {
        let usage = Usages::STORAGE_BINDING | Usages::COPY_DST;
        self.texture(label, size, mip_levels, TextureFormat::R32Uint, usage)
    }

    /// For [`super::Slot::WordVectors`].
    pub fn word_vectors(&self, label: &str, size: [u32; 2]) -> Result<wgpu::Texture, GpuError> {
        self.texture(label, flat(size), 1, TextureFormat::Rgba32Uint, Usages::STORAGE_BINDING)
    }

    /// An 8-bit colour texture to draw on, sample and read back.
    pub fn colour_target(&self, size: [u32; 2]) -> Result<wgpu::Texture, GpuError> {
        self.texture("picture", flat(size), 1, TextureFormat::Rgba8Unorm, Usages::RENDER_ATTACHMENT)
    }

    fn texture(
        &self,
        label: &str,
        size: wgpu::Extent3d,
        mip_level_count: u32,
        format: TextureFormat,
        usage: Usages,
    ) -> Result<wgpu::Texture, GpuError> {
        let is_allowed =
            size.depth_or_array_layers <= self.device.limits().max_texture_array_layers;
        self.allocate(is_allowed, || {
            self.device.create_texture(&wgpu::TextureDescriptor {
                label: Some(label),
                size,
                mip_level_count,
                sample_count: 1,
                dimension: wgpu::TextureDimension::D2,
                format,
                usage: usage | Usages::TEXTURE_BINDING | Usages::COPY_SRC,
                view_formats: &[],
            })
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

    /// A rectangle of one layer and mip level of a texture with four-byte texels, in reading order.
    pub fn read_texels(
        &self,
        texture: &wgpu::Texture,
        [layer, mip_level]: [u32; 2],
        [columns, rows]: [Range<u32>; 2],
    ) -> Result<Vec<u32>, GpuError> {
        let size @ [width, height] = [&columns, &rows].map(|range| range.end - range.start);
        let bytes_per_row = (width * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let mut commands = self.commands(bytes_per_row as usize * height as usize)?;
        let origin = wgpu::Origin3d { x: columns.start, y: rows.start, z: layer };
        let layout = wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(bytes_per_row),
            ..Default::default()
        };
        commands.encoder.copy_texture_to_buffer(
            wgpu::TexelCopyTextureInfo { origin, mip_level, ..texture.as_image_copy() },
            wgpu::TexelCopyBufferInfo { buffer: &commands.staging, layout },
            flat(size),
        );
        let padded: Vec<u32> = commands.run()?.results();
        let padded_rows = padded.chunks(bytes_per_row as usize / 4);
        Ok(padded_rows.flat_map(|row| &row[..width as usize]).copied().collect())
    }

    /// Commands to copy all of the first texture of each pair to the corner of the second.
    pub fn copy_textures<'a>(
        &self,
        pairs: impl IntoIterator<Item = (&'a wgpu::Texture, &'a wgpu::Texture)>,
    ) -> Result<Commands, GpuError> {
        let mut commands = self.commands(0)?;
        for (from, to) in pairs {
            for (mip_level, size) in mip_levels(from) {
                let [from, to] = [from, to].map(|texture| wgpu::TexelCopyTextureInfo {
                    mip_level,
                    ..texture.as_image_copy()
                });
                commands.encoder.copy_texture_to_texture(from, to, size);
            }
        }
        Ok(commands)
    }

    /// The same between layers of two textures of one width and height.
    pub fn copy_layers(
        &self,
        textures: [&wgpu::Texture; 2],
        pairs: impl IntoIterator<Item = [u32; 2]>,
    ) -> Result<Commands, GpuError> {
        let mut commands = self.commands(0)?;
        let size = wgpu::Extent3d { depth_or_array_layers: 1, ..textures[0].size() };
        for layers in pairs {
            let [from, to] = [0, 1].map(|end| wgpu::TexelCopyTextureInfo {
                origin: wgpu::Origin3d { x: 0, y: 0, z: layers[end] },
                ..textures[end].as_image_copy()
            });
            commands.encoder.copy_texture_to_texture(from, to, size);
        }
        Ok(commands)
    }
}

fn flat([width, height]: [u32; 2]) -> wgpu::Extent3d {
    wgpu::Extent3d { width, height, depth_or_array_layers: 1 }
}

fn mip_levels(texture: &wgpu::Texture) -> impl Iterator<Item = (u32, wgpu::Extent3d)> {
    let size_of = |level| (level, texture.size().mip_level_size(level, texture.dimension()));
    (0..texture.mip_level_count()).map(size_of)
}
