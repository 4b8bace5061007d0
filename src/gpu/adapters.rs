//! Finding adapters and picking the best.

use super::{AdapterSummary, Gpu, GpuError};

impl Gpu {
    /// Opens the best adapter whose name contains `wanted`, for work with no window.
    pub fn headless(wanted: Option<&str>) -> Result<Self, GpuError> {
        open_best_adapter(&headless_instance(), wanted, Self::on_best)
    }
}

fn headless_instance() -> wgpu::Instance {
    wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env())
}

/// The adapters that can run Zivot, best first.
pub fn list_adapters() -> Vec<AdapterSummary> {
    let summary =
        |it: &wgpu::Adapter| AdapterSummary::new(it.get_info(), it.features(), &it.limits());
    ranked(&headless_instance()).iter().map(summary).collect()
}

fn ranked(instance: &wgpu::Instance) -> Vec<wgpu::Adapter> {
    let mut adapters = pollster::block_on(instance.enumerate_adapters(wgpu::Backends::all()));
    adapters.retain(|adapter| {
        let needs = wgpu::DownlevelFlags::COMPUTE_SHADERS | wgpu::DownlevelFlags::FRAGMENT_STORAGE;
        adapter.get_downlevel_capabilities().flags.contains(needs)
    });
    adapters.sort_by_cached_key(|adapter| {
        let info = adapter.get_info();
        let speed = match info.device_type {
            wgpu::DeviceType::DiscreteGpu => 0,
            wgpu::DeviceType::IntegratedGpu => 1,
            wgpu::DeviceType::VirtualGpu | wgpu::DeviceType::Other => 2,
            wgpu::DeviceType::Cpu => 3,
        };
        (speed, info.backend == wgpu::Backend::Gl)
    });
    adapters
}

/// Opens the best adapter whose name contains `wanted` and that `open` accepts. If none will do, the
/// error is the best one's.
pub fn open_best_adapter(
    instance: &wgpu::Instance,
    wanted: Option<&str>,
    mut open: impl FnMut(wgpu::Adapter) -> Result<Gpu, GpuError>,
) -> Result<Gpu, GpuError> {
    let name = |adapter: &wgpu::Adapter| adapter.get_info().name;
    let (all, wanted) = (ranked(instance), wanted.unwrap_or_default());
    if all.is_empty() {
        return Err(GpuError::NoAdapter);
    }
    let mut refusal: Option<GpuError> = None;
    for adapter in all.iter().filter(|it| name(it).to_lowercase().contains(&wanted.to_lowercase()))
    {
        match open(adapter.clone()) {
            Ok(mut gpu) => {
                let AdapterSummary { name, backend, .. } = &gpu.summary;
                gpu.fallback =
                    refusal.map(|why| format!("using {name} on {backend}, because {why}"));
                return Ok(gpu);
            }
            Err(error) => refusal = refusal.or(Some(error)),
        }
    }
    Err(refusal.unwrap_or_else(|| GpuError::NoSuchAdapter {
        wanted: wanted.to_owned(),
        available: all.iter().map(name).collect(),
    }))
}
