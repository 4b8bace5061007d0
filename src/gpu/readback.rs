//! Bringing buffers and textures back to the host.

use std::ops::Range;

use bytemuck::Pod;

use super::{Gpu, GpuError};

impl Gpu {
    /// Submits the commands, and then fetches the first `count` values of a buffer.
    pub fn run_and_read<T: Pod>(
        &self,
        encoder: wgpu::CommandEncoder,
        buffer: &wgpu::Buffer,
        count: usize,
    ) -> Result<Vec<T>, GpuError> {
        let bytes = (count * size_of::<T>()) as u64;
        self.read_back(encoder, bytes, |encoder, staging| {
            encoder.copy_buffer_to_buffer(buffer, 0, staging, 0, bytes);
        })
    }

    /// A rectangle of one layer of a texture with four-byte texels, in reading order.
    pub fn read_texels(
        &self,
        texture: &wgpu::Texture,
        layer: u32,
        [columns, rows]: [Range<u32>; 2],
    ) -> Result<Vec<u32>, GpuError> {
        let (top, rows) = (rows.start, rows.end - rows.start);
        let width = columns.end - columns.start;
        let bytes_per_row = (width * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let bytes = u64::from(bytes_per_row) * u64::from(rows);
        let padded: Vec<u32> = self.read_back(self.encoder(), bytes, |encoder, buffer| {
            let mut source = texture.as_image_copy();
            source.origin = wgpu::Origin3d { x: columns.start, y: top, z: layer };
            let layout = wgpu::TexelCopyBufferLayout {
                bytes_per_row: Some(bytes_per_row),
                ..Default::default()
            };
            let extent = wgpu::Extent3d { width, height: rows, depth_or_array_layers: 1 };
            encoder.copy_texture_to_buffer(
                source,
                wgpu::TexelCopyBufferInfo { buffer, layout },
                extent,
            );
        })?;
        let padded_rows = padded.chunks(bytes_per_row as usize / 4);
        Ok(padded_rows.flat_map(|row| &row[..width as usize]).copied().collect())
    }

    fn read_back<T: Pod>(
        &self,
        mut encoder: wgpu::CommandEncoder,
        size: u64,
        copy: impl FnOnce(&mut wgpu::CommandEncoder, &wgpu::Buffer),
    ) -> Result<Vec<T>, GpuError> {
        let staging = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("readback"),
            size,
            usage: wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        copy(&mut encoder, &staging);
        let (sender, receiver) = std::sync::mpsc::channel();
        encoder.map_buffer_on_submit(&staging, wgpu::MapMode::Read, .., move |result| {
            sender.send(result).ok();
        });
        self.run(encoder)?;
        let mapped = receiver.recv().map_err(|error| self.fail(&error))?;
        mapped.map_err(|error| self.fail(&error))?;
        let bytes = staging.get_mapped_range(..).map_err(|error| self.fail(&error))?;
        Ok(bytemuck::pod_collect_to_vec(&bytes))
    }
}
