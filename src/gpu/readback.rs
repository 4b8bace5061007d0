//! Bringing buffers and textures back to the host.

use bytemuck::Pod;

use super::{Gpu, GpuError};

impl Gpu {
    pub fn read_buffer<T: Pod>(&self, buffer: &wgpu::Buffer) -> Result<Vec<T>, GpuError> {
        self.read_back(buffer.size(), |encoder, staging| {
            encoder.copy_buffer_to_buffer(buffer, 0, staging, 0, buffer.size());
        })
    }

    /// The top `rows` rows of one layer of a texture with four-byte texels, without padding.
    pub fn read_texels(
        &self,
        texture: &wgpu::Texture,
        layer: u32,
        rows: u32,
    ) -> Result<Vec<u32>, GpuError> {
        let width = texture.width();
        let bytes_per_row = (width * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let bytes = u64::from(bytes_per_row) * u64::from(rows);
        let padded: Vec<u32> = self.read_back(bytes, |encoder, buffer| {
            let mut source = texture.as_image_copy();
            source.origin.z = layer;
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
        size: u64,
        copy: impl FnOnce(&mut wgpu::CommandEncoder, &wgpu::Buffer),
    ) -> Result<Vec<T>, GpuError> {
        let staging = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("readback"),
            size,
            usage: wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let mut encoder = self.encoder();
        copy(&mut encoder, &staging);
        let (sender, receiver) = std::sync::mpsc::channel();
        encoder.map_buffer_on_submit(&staging, wgpu::MapMode::Read, .., move |result| {
            sender.send(result).ok();
        });
        self.run(encoder)?;
        let fault = |error: &dyn std::error::Error| GpuError::Fault(error.to_string());
        let mapped = receiver.recv().map_err(|error| fault(&error))?;
        mapped.map_err(|error| fault(&error))?;
        let bytes = staging.get_mapped_range(..).map_err(|error| fault(&error))?;
        Ok(bytemuck::pod_collect_to_vec(&bytes))
    }
}
