//! Compiling WGSL into pipelines.

use super::Gpu;
use super::unroll::unroll;

impl Gpu {
    pub fn shader(&self, label: &str, source: &str) -> wgpu::ShaderModule {
        #[cfg(test)]
        let source = &(self.fault_injection)(source);
        self.device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: Some(label),
            source: wgpu::ShaderSource::Wgsl(unroll(source).into()),
        })
    }

    pub fn pipeline_layout(
        &self,
        groups: &[Option<&wgpu::BindGroupLayout>],
    ) -> wgpu::PipelineLayout {
        self.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: None,
            bind_group_layouts: groups,
            immediate_size: 0,
        })
    }

    pub fn compute_pipeline(
        &self,
        module: &wgpu::ShaderModule,
        entry_point: &str,
        layout: &wgpu::PipelineLayout,
    ) -> wgpu::ComputePipeline {
        self.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: Some(entry_point),
            layout: Some(layout),
            module,
            entry_point: Some(entry_point),
            compilation_options: Default::default(),
            cache: None,
        })
    }
}

/// Checks on shaders that need no device.
#[cfg(test)]
pub mod checks {
    use wgpu::naga;

    pub fn validate(source: &str) -> naga::Module {
        let source = &super::unroll(source);
        let module = naga::front::wgsl::parse_str(source)
            .unwrap_or_else(|error| panic!("{}", error.emit_to_string(source)));
        naga::valid::Validator::new(
            naga::valid::ValidationFlags::all(),
            naga::valid::Capabilities::SUBGROUP,
        )
        .subgroup_stages(naga::valid::ShaderStages::COMPUTE)
        .subgroup_operations(naga::valid::SubgroupOperationSet::all())
        .validate(&module)
        .unwrap_or_else(|error| panic!("{}", error.emit_to_string(source)));
        module
    }

    /// The size of a WGSL struct, and its fields' names and offsets.
    pub fn struct_layout(source: &str, name: &str) -> (usize, Vec<(String, usize)>) {
        let module = validate(source);
        let found = module.types.iter().find(|(_, ty)| ty.name.as_deref() == Some(name));
        let Some(naga::TypeInner::Struct { members, span }) = found.map(|(_, ty)| &ty.inner) else {
            panic!("the shader has no struct {name}");
        };
        let field =
            |member: &naga::StructMember| (member.name.clone().unwrap(), member.offset as usize);
        (*span as usize, members.iter().map(field).collect())
    }

    /// Asserts that a Rust struct has the layout of the WGSL struct of the same name.
    macro_rules! assert_twin {
        ($source:expr, $name:ident { $($field:ident),* }) => {
            assert_eq!(
                $crate::gpu::checks::struct_layout($source, stringify!($name)),
                (
                    size_of::<$name>(),
                    vec![$((stringify!($field).to_owned(), std::mem::offset_of!($name, $field))),*],
                ),
            )
        };
    }
    pub(crate) use assert_twin;
}
