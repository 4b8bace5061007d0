//! An adapter in brief.

/// What the rest of the program knows about an adapter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AdapterSummary {
    pub name: String,
    /// The PCI number.
    pub vendor: u32,
    pub backend: &'static str,
    /// Its name and version.
    pub driver: String,
    pub device_type: wgpu::DeviceType,
    pub max_texture_side: u32,
    pub max_workgroup_bytes: u32,
    pub has_timestamps: bool,
    /// The fewest and the most lanes in a subgroup; none if shaders cannot use subgroups.
    pub subgroup_sizes: Option<[u32; 2]>,
}

impl AdapterSummary {
    pub fn of(adapter: &wgpu::Adapter) -> Self {
        Self::new(adapter.get_info(), adapter.features(), &adapter.limits())
    }

    pub(super) fn new(
        info: wgpu::AdapterInfo,
        features: wgpu::Features,
        limits: &wgpu::Limits,
    ) -> Self {
        let has_subgroups = features.contains(wgpu::Features::SUBGROUP);
        Self {
            subgroup_sizes: has_subgroups
                .then_some([info.subgroup_min_size, info.subgroup_max_size]),
            driver: format!("{} {}", info.driver, info.driver_info).trim().to_owned(),
            max_workgroup_bytes: limits.max_compute_workgroup_storage_size,
            has_timestamps: features.contains(wgpu::Features::TIMESTAMP_QUERY),
            name: info.name,
            vendor: info.vendor,
            backend: info.backend.to_str(),
            device_type: info.device_type,
            max_texture_side: limits.max_texture_dimension_2d,
        }
    }

    /// A card that need not be there, with WebGPU's default limits and these subgroups.
    pub fn of_a_card(vendor: u32, subgroup_sizes: Option<[u32; 2]>) -> Self {
        Self {
            name: "a card".to_owned(),
            vendor,
            backend: "vulkan",
            driver: String::new(),
            device_type: wgpu::DeviceType::DiscreteGpu,
            max_texture_side: 8192,
            max_workgroup_bytes: 16_384,
            has_timestamps: true,
            subgroup_sizes,
        }
    }

    pub fn is_software(&self) -> bool {
        self.device_type == wgpu::DeviceType::Cpu
    }

    /// Whether workgroups of this size are sure to be whole subgroups of a useful width.
    pub fn can_shuffle_in(&self, workgroup_size: u32) -> bool {
        self.subgroup_sizes
            .is_some_and(|[fewest, most]| fewest >= 4 && workgroup_size.is_multiple_of(most))
    }

    pub fn kind(&self) -> &'static str {
        match self.device_type {
            wgpu::DeviceType::DiscreteGpu => "discrete",
            wgpu::DeviceType::IntegratedGpu => "integrated",
            wgpu::DeviceType::VirtualGpu => "virtual",
            wgpu::DeviceType::Cpu => "software",
            wgpu::DeviceType::Other => "other",
        }
    }
}
