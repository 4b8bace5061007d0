//! Mesa's compiler for AMD cards, through `VK_KHR_pipeline_executable_properties`.

#![expect(unsafe_code, reason = "wgpu does not offer the extension, so this calls Vulkan itself")]

use std::collections::HashMap;

use anyhow::Context;
use ash::khr::pipeline_executable_properties as properties;
use ash::vk;

/// What the compiler made of a kernel.
pub struct Compiled {
    /// By the driver's names, such as `VGPRs`.
    pub statistics: HashMap<String, u64>,
    pub assembly: String,
}

/// The first Vulkan device. Nothing is freed, since the program is short.
pub struct Radv {
    device: ash::Device,
    properties: properties::Device,
    _library: ash::Entry,
}

impl Radv {
    pub fn open() -> anyhow::Result<Self> {
        let application = vk::ApplicationInfo::default().api_version(vk::API_VERSION_1_3);
        let queues = [vk::DeviceQueueCreateInfo::default().queue_priorities(&[1.0])];
        let extensions = [properties::NAME.as_ptr()];
        let mut feature = vk::PhysicalDevicePipelineExecutablePropertiesFeaturesKHR::default()
            .pipeline_executable_info(true);
        // SAFETY: each call gets handles that are alive, and structs that outlive it.
        unsafe {
            let library = ash::Entry::load()?;
            let info = vk::InstanceCreateInfo::default().application_info(&application);
            let instance = library.create_instance(&info, None)?;
            let card = *instance.enumerate_physical_devices()?.first().context("no device")?;
            let info = vk::DeviceCreateInfo::default()
                .queue_create_infos(&queues)
                .enabled_extension_names(&extensions)
                .push_next(&mut feature);
            let device = instance.create_device(card, &info, None)?;
            let properties = properties::Device::new(&instance, &device);
            Ok(Self { device, properties, _library: library })
        }
    }

    pub fn compile(&self, wgsl: &str, entry_point: &str) -> anyhow::Result<Compiled> {
        let module = naga::front::wgsl::parse_str(wgsl)
            .map_err(|error| anyhow::anyhow!(error.emit_to_string(wgsl)))?;
        let (code, name) = (spirv(&module, entry_point)?, std::ffi::CString::new(entry_point)?);
        let (device, properties) = (&self.device, &self.properties);
        // SAFETY: as in `open`. The text's buffer is as long as the driver is told.
        unsafe {
            let sets = bindings(&module).map(|bindings| {
                let info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings);
                device.create_descriptor_set_layout(&info, None)
            });
            let sets = sets.into_iter().collect::<Result<Vec<_>, _>>()?;
            let layout = vk::PipelineLayoutCreateInfo::default().set_layouts(&sets);
            let shader = vk::ShaderModuleCreateInfo::default().code(&code);
            let stage = vk::PipelineShaderStageCreateInfo::default()
                .stage(vk::ShaderStageFlags::COMPUTE)
                .module(device.create_shader_module(&shader, None)?)
                .name(&name);
            let info = vk::ComputePipelineCreateInfo::default()
                .flags(
                    vk::PipelineCreateFlags::CAPTURE_STATISTICS_KHR
                        | vk::PipelineCreateFlags::CAPTURE_INTERNAL_REPRESENTATIONS_KHR,
                )
                .stage(stage)
                .layout(device.create_pipeline_layout(&layout, None)?);
            let pipelines = device.create_compute_pipelines(Default::default(), &[info], None);
            let executable = vk::PipelineExecutableInfoKHR::default()
                .pipeline(pipelines.map_err(|(_, error)| error)?[0]);

            let mut statistics = HashMap::new();
            for it in properties.get_pipeline_executable_statistics(&executable)? {
                statistics.insert(it.name_as_c_str()?.to_str()?.to_owned(), it.value.u64);
            }
            let mut forms =
                properties.get_pipeline_executable_internal_representations(&executable)?;
            let is_assembly = |form: &&mut vk::PipelineExecutableInternalRepresentationKHR<'_>| {
                form.name_as_c_str() == Ok(c"Assembly")
            };
            let form = forms.iter_mut().find(is_assembly).context("the driver has no assembly")?;
            let mut text = vec![0u8; form.data_size];
            form.p_data = text.as_mut_ptr().cast();
            (properties.fp().get_pipeline_executable_internal_representations_khr)(
                device.handle(),
                &executable,
                &mut (forms.len() as u32),
                forms.as_mut_ptr(),
            )
            .result()?;
            Ok(Compiled { statistics, assembly: String::from_utf8(text)? })
        }
    }
}

/// With the checks that wgpu asks for on a card with robust access.
fn spirv(module: &naga::Module, entry_point: &str) -> anyhow::Result<Vec<u32>> {
    use naga::back::spv;
    let info = naga::valid::Validator::new(Default::default(), naga::valid::Capabilities::SUBGROUP)
        .subgroup_stages(naga::valid::ShaderStages::COMPUTE)
        .subgroup_operations(naga::valid::SubgroupOperationSet::all())
        .validate(module)?;
    let mut options = spv::Options { lang_version: (1, 5), ..Default::default() };
    options.bounds_check_policies.index = naga::proc::BoundsCheckPolicy::Restrict;
    let entry = spv::PipelineOptions {
        shader_stage: naga::ShaderStage::Compute,
        entry_point: entry_point.to_owned(),
    };
    Ok(spv::write_vec(module, &info, &options, Some(&entry))?)
}

/// For each bind group.
fn bindings(module: &naga::Module) -> [Vec<vk::DescriptorSetLayoutBinding<'static>>; 4] {
    let mut groups: [Vec<_>; 4] = Default::default();
    for (_, variable) in module.global_variables.iter() {
        let Some(place) = variable.binding else { continue };
        let kind = match (variable.space, &module.types[variable.ty].inner) {
            (naga::AddressSpace::Uniform, _) => vk::DescriptorType::UNIFORM_BUFFER,
            (_, naga::TypeInner::Image { class: naga::ImageClass::Storage { .. }, .. }) => {
                vk::DescriptorType::STORAGE_IMAGE
            }
            (_, naga::TypeInner::Image { .. }) => vk::DescriptorType::SAMPLED_IMAGE,
            _ => vk::DescriptorType::STORAGE_BUFFER,
        };
        let binding = vk::DescriptorSetLayoutBinding::default()
            .binding(place.binding)
            .descriptor_type(kind)
            .descriptor_count(1)
            .stage_flags(vk::ShaderStageFlags::COMPUTE);
        groups[place.group as usize].push(binding);
    }
    groups
}
