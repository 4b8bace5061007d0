//! What the shaders need of an adapter. WebGPU's default limits give all of it.

use wgpu::{Limits, TextureFormat, TextureFormatFeatureFlags};

/// The first thing that is missing, in words.
pub fn lack(adapter: &wgpu::Adapter, limits: &Limits) -> Option<String> {
    let words = adapter.get_texture_format_features(TextureFormat::R32Uint).flags;
    if !words.contains(TextureFormatFeatureFlags::STORAGE_READ_WRITE) {
        return Some("textures that a shader can both read and write".to_owned());
    }
    let threads = limits.max_compute_invocations_per_workgroup;
    let needs = [
        (4, limits.max_bind_groups, "bind groups"),
        (5, limits.max_storage_buffers_per_shader_stage, "storage buffers in a shader"),
        (4, limits.max_storage_textures_per_shader_stage, "storage textures in a shader"),
        (256, threads.min(limits.max_compute_workgroup_size_x), "threads in a workgroup"),
        (2048, limits.max_texture_dimension_2d, "texels along a texture"),
    ];
    let (needed, offered, what) =
        needs.into_iter().find(|(needed, offered, _)| offered < needed)?;
    Some(format!("{needed} {what}, and it allows {offered}"))
}
