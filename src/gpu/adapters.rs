//! Finding adapters and picking the best.

use super::{AdapterSummary, Gpu, GpuError};

impl Gpu {
    /// Opens the best adapter whose name contains `wanted`, for work with no window.
    pub fn headless(wanted: Option<&str>) -> Result<Self, GpuError> {
        open_best_adapter(&headless_instance(), wanted, Self::on_best)
    }
}

/// wgpu, as Zivot sets it up.
pub fn instance(mut descriptor: wgpu::InstanceDescriptor) -> wgpu::Instance {
    // Past its budget, Windows pages a card's memory to the host's, at a hundredth of the speed.
    descriptor.memory_budget_thresholds.for_resource_creation = cfg!(windows).then_some(95);
    wgpu::Instance::new(descriptor)
}

fn headless_instance() -> wgpu::Instance {
    instance(wgpu::InstanceDescriptor::new_without_display_handle_from_env())
}

/// The adapters that can run Zivot and whose names contain `wanted`, best first. There is at least one.
pub fn headless_adapters(wanted: Option<&str>) -> Result<Vec<wgpu::Adapter>, GpuError> {
    named(&headless_instance(), wanted)
}

/// All of them, in brief.
pub fn list_adapters() -> Vec<AdapterSummary> {
    ranked(&headless_instance()).iter().map(AdapterSummary::of).collect()
}

fn named(instance: &wgpu::Instance, wanted: Option<&str>) -> Result<Vec<wgpu::Adapter>, GpuError> {
    let name = |adapter: &wgpu::Adapter| adapter.get_info().name;
    let (mut all, wanted) = (ranked(instance), wanted.unwrap_or_default());
    let available = Vec::from_iter(all.iter().map(name));
    all.retain(|it| name(it).to_lowercase().contains(&wanted.to_lowercase()));
    match (all.is_empty(), available.is_empty()) {
        (false, _) => Ok(all),
        (true, true) => Err(GpuError::NoAdapter),
        (true, false) => Err(GpuError::NoSuchAdapter { wanted: wanted.to_owned(), available }),
    }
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
    let mut refusal: Option<GpuError> = None;
    for adapter in named(instance, wanted)? {
        match open(adapter) {
            Ok(mut gpu) => {
                let AdapterSummary { name, backend, .. } = &gpu.summary;
                gpu.fallback =
                    refusal.map(|why| format!("using {name} on {backend}, because {why}"));
                return Ok(gpu);
            }
            Err(error) => refusal = refusal.or(Some(error)),
        }
    }
    Err(refusal.unwrap_or(GpuError::NoAdapter))
}
