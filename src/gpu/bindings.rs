//! Short ways to make buffers and bind groups.

use bytemuck::Pod;
use wgpu::BufferUsages as Usages;

use super::Gpu;

/// What one binding holds. Textures are `R32Uint`, but for colours.
#[derive(Clone, Copy)]
pub enum Slot {
    Uniform,
    Buffer {
        read_only: bool,
    },
    Storage(wgpu::TextureViewDimension, wgpu::StorageTextureAccess),
    /// A texture with mip levels, which storage bindings cannot index.
    Mipmapped,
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
            Self::Storage(view_dimension, access) => wgpu::BindingType::StorageTexture {
                access,
                format: wgpu::TextureFormat::R32Uint,
                view_dimension,
            },
            Self::Mipmapped => texture(wgpu::TextureSampleType::Uint),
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

    pub fn uniform<T: Pod>(&self, value: &T) -> wgpu::Buffer {
        // OpenGL rounds a uniform block up to 16 bytes.
        let buffer = self.zeros(size_of::<T>().next_multiple_of(16), Usages::UNIFORM);
        self.write(&buffer, value);
        buffer
    }

    /// The write lands at the start of the next submission, so all of its dispatches see it.
    pub fn write<T: Pod>(&self, buffer: &wgpu::Buffer, value: &T) {
        self.queue.write_buffer(buffer, 0, bytemuck::bytes_of(value));
    }

    /// A storage buffer of zeros.
    pub fn blank_buffer(&self, bytes: usize) -> wgpu::Buffer {
        self.zeros(bytes, Usages::STORAGE | Usages::COPY_SRC)
    }

    /// wgpu's `create_buffer_init` would do, but it panics once the device is lost.
    pub fn storage_buffer<T: Pod>(&self, values: &[T]) -> wgpu::Buffer {
        let buffer = self.blank_buffer(size_of_val(values));
        self.queue.write_buffer(&buffer, 0, bytemuck::cast_slice(values));
        buffer
    }

    /// For one shader to set the size of another's dispatch.
    pub fn dispatch_size_buffer(&self) -> wgpu::Buffer {
        self.zeros(size_of::<[u32; 3]>(), Usages::STORAGE | Usages::INDIRECT)
    }

    fn zeros(&self, bytes: usize, usage: Usages) -> wgpu::Buffer {
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: bytes as u64,
            usage: usage | Usages::COPY_DST,
            mapped_at_creation: false,
        })
    }
}
