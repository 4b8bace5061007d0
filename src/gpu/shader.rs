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
    fn parse(source: &str) -> (naga::Module, naga::valid::ModuleInfo) {
        let source = &super::unroll(source);
        let module = naga::front::wgsl::parse_str(source)
            .unwrap_or_else(|error| panic!("{}", error.emit_to_string(source)));
        let info = naga::valid::Validator::new(
            naga::valid::ValidationFlags::all(),
            naga::valid::Capabilities::SUBGROUP,
        )
        .subgroup_stages(naga::valid::ShaderStages::COMPUTE)
        .subgroup_operations(naga::valid::SubgroupOperationSet::all())
        .validate(&module)
        .unwrap_or_else(|error| panic!("{}", error.emit_to_string(source)));
        (module, info)
    }

    /// Also translates every entry point to HLSL and MSL. Direct3D's old compiler, FXC, ends at shader
    /// model 5.1, which has no subgroups.
    pub fn validate(source: &str) -> naga::Module {
        use naga::back::{hlsl, msl};
        let (module, info) = parse(source);
        let shader_model = match source.contains("subgroupShuffle") {
            true => hlsl::ShaderModel::V6_0,
            false => hlsl::ShaderModel::V5_1,
        };
        let (options, mut text) =
            (hlsl::Options { shader_model, ..Default::default() }, String::new());
        let written =
            hlsl::Writer::new(&mut text, &options, &Default::default()).write(&module, &info, None);
        assert!(written.unwrap().entry_point_names.iter().all(Result::is_ok));
        let options = msl::Options { lang_version: (2, 3), ..Default::default() };
        let (_, written) =
            msl::write_string(&module, &info, &options, &Default::default()).unwrap();
        assert!(written.entry_point_names.iter().all(Result::is_ok));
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
