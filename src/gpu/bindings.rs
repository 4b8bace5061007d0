//! Short ways to make buffers and bind groups.

use bytemuck::Pod;
use wgpu::{BufferUsages as Usages, StorageTextureAccess as Access};

use super::{Gpu, GpuError};

/// What one binding holds.
#[derive(Clone, Copy)]
pub enum Slot {
    Uniform,
    Buffer {
        read_only: bool,
    },
    /// A texture of words. None is only written, because wgpu on Direct3D 12 would put no barrier
    /// between that and the next dispatch that reads it as storage.
    Storage {
        dimension: wgpu::TextureViewDimension,
        read_only: bool,
    },
    /// A texture of four words a texel, to write. Reading it as [`Self::Sampled`] brings a barrier.
    WordVectors,
    /// A texture of either kind, with any mip levels, which storage bindings cannot index.
    Sampled,
    Colours,
}

impl Slot {
    fn binding_type(self) -> wgpu::BindingType {
        let buffer = |ty| wgpu::BindingType::Buffer {
            ty,
            has_dynamic_offset: false,
            min_binding_size: None,
        };
        let texture = |sample_type| wgpu::BindingType::Texture {
            sample_type,
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        match self {
            Self::Uniform => buffer(wgpu::BufferBindingType::Uniform),
            Self::Buffer { read_only } => buffer(wgpu::BufferBindingType::Storage { read_only }),
            Self::Storage { dimension, read_only } => wgpu::BindingType::StorageTexture {
                access: if read_only { Access::ReadOnly } else { Access::ReadWrite },
                format: wgpu::TextureFormat::R32Uint,
                view_dimension: dimension,
            },
            Self::WordVectors => wgpu::BindingType::StorageTexture {
                access: Access::WriteOnly,
                format: wgpu::TextureFormat::Rgba32Uint,
                view_dimension: wgpu::TextureViewDimension::D2,
            },
            Self::Sampled => texture(wgpu::TextureSampleType::Uint),
            Self::Colours => texture(wgpu::TextureSampleType::Float { filterable: false }),
        }
    }
}

impl Gpu {
    /// A layout whose bindings are numbered in order from 0.
    pub fn bind_layout(
        &self,
        visibility: wgpu::ShaderStages,
        slots: &[Slot],
    ) -> wgpu::BindGroupLayout {
        let entry = |(binding, slot): (u32, &Slot)| wgpu::BindGroupLayoutEntry {
            binding,
            visibility,
            ty: slot.binding_type(),
            count: None,
        };
        self.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
            label: None,
            entries: &(0..).zip(slots).map(entry).collect::<Vec<_>>(),
        })
    }

    pub fn bind<const N: usize>(
        &self,
        layout: &wgpu::BindGroupLayout,
        resources: [wgpu::BindingResource<'_>; N],
    ) -> wgpu::BindGroup {
        let entry = |(binding, resource)| wgpu::BindGroupEntry { binding, resource };
        self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout,
            entries: &(0..).zip(resources).map(entry).collect::<Vec<_>>(),
        })
    }

    pub fn uniform<T: Pod>(&self, value: &T) -> Result<wgpu::Buffer, GpuError> {
        // OpenGL rounds a uniform block up to 16 bytes.
        let bytes = size_of::<T>().next_multiple_of(16);
        self.buffer(bytes, Usages::UNIFORM | Usages::COPY_DST).inspect(|it| self.write(it, value))
    }

    /// The write lands at the start of the next submission, so all of its dispatches see it.
    pub fn write<T: Pod>(&self, buffer: &wgpu::Buffer, value: &T) {
        self.queue.write_buffer(buffer, 0, bytemuck::bytes_of(value));
    }

    /// A storage buffer of zeros.
    pub fn blank_buffer(&self, bytes: usize) -> Result<wgpu::Buffer, GpuError> {
        self.buffer(bytes, Usages::STORAGE | Usages::COPY_SRC | Usages::COPY_DST)
    }

    /// wgpu's `create_buffer_init` would do, but it panics once the device is lost.
    pub fn storage_buffer<T: Pod>(&self, values: &[T]) -> Result<wgpu::Buffer, GpuError> {
        let buffer = self.blank_buffer(size_of_val(values))?;
        self.queue.write_buffer(&buffer, 0, bytemuck::cast_slice(values));
        Ok(buffer)
    }

    /// For one shader to set the size of another's dispatch.
    pub fn dispatch_size_buffer(&self) -> Result<wgpu::Buffer, GpuError> {
        self.buffer(size_of::<[u32; 3]>(), Usages::STORAGE | Usages::INDIRECT)
    }

    pub(super) fn buffer(&self, bytes: usize, usage: Usages) -> Result<wgpu::Buffer, GpuError> {
        let (size, limits) = (bytes as u64, self.device.limits());
        let is_bindable =
            !usage.contains(Usages::STORAGE) || size <= limits.max_storage_buffer_binding_size;
        let descriptor =
            wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false };
        let is_allowed = is_bindable && size <= limits.max_buffer_size;
        self.allocate(is_allowed, || self.device.create_buffer(&descriptor))
    }
}
