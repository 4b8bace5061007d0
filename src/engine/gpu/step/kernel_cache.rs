//! Compiled stepping kernels, and the thread that compiles the next one.

use super::kernel_source::{Coverage, KernelSpec};
use crate::gpu::Gpu;
use crate::task::Task;

/// Keeps memory flat for someone who runs through thousands of rules.
const CAPACITY: usize = 32;

/// A cache of compiled kernels, from which the least recently used goes first.
pub struct KernelCache {
    gpu: Gpu,
    every_tile_layout: wgpu::PipelineLayout,
    awake_tiles_layout: wgpu::PipelineLayout,
    /// The most recently used is last.
    kernels: Vec<(KernelSpec, wgpu::ComputePipeline)>,
    /// Those of them that have been seen to give the right cells.
    proven: Vec<KernelSpec>,
    compiling: Option<(KernelSpec, Task<wgpu::ComputePipeline>)>,
}

impl KernelCache {
    pub fn new(
        gpu: &Gpu,
        every_tile_layout: wgpu::PipelineLayout,
        awake_tiles_layout: wgpu::PipelineLayout,
    ) -> Self {
        let gpu = gpu.clone();
        Self {
            gpu,
            every_tile_layout,
            awake_tiles_layout,
            kernels: Vec::new(),
            proven: Vec::new(),
            compiling: None,
        }
    }

    /// The kernel, compiled here and now if need be.
    pub fn get(&mut self, spec: &KernelSpec) -> wgpu::ComputePipeline {
        let spec = spec.compiled_part();
        let kernel = match self.kernels.iter().position(|(known, _)| *known == spec) {
            Some(index) => self.kernels.remove(index).1,
            None => compile(&self.gpu, self.layout(&spec), &spec),
        };
        self.insert(spec, kernel.clone());
        kernel
    }

    /// Whether [`Self::get`] would return at once.
    pub fn has(&mut self, spec: &KernelSpec) -> bool {
        if let Some((spec, task)) = self.compiling.take_if(|(_, task)| task.is_finished())
            && let Ok(kernel) = task.wait()
        {
            self.insert(spec, kernel);
        }
        self.kernels.iter().any(|(known, _)| *known == spec.compiled_part())
    }

    pub fn is_proven(&self, spec: &KernelSpec) -> bool {
        self.proven.contains(&spec.compiled_part())
    }

    pub fn note_proof(&mut self, spec: &KernelSpec) {
        self.proven.push(spec.compiled_part());
    }

    /// Starts compiling on another thread, unless one is already at work.
    pub fn request(&mut self, spec: &KernelSpec) {
        if self.compiling.is_none() {
            let (gpu, layout) = (self.gpu.clone(), self.layout(spec).clone());
            let wanted = spec.clone();
            let task = Task::spawn("compile", move |_| compile(&gpu, &layout, &wanted));
            self.compiling = Some((spec.compiled_part(), task));
        }
    }

    fn layout(&self, spec: &KernelSpec) -> &wgpu::PipelineLayout {
        match spec.coverage {
            Coverage::EveryTile => &self.every_tile_layout,
            Coverage::AwakeTiles => &self.awake_tiles_layout,
        }
    }

    fn insert(&mut self, spec: KernelSpec, kernel: wgpu::ComputePipeline) {
        if self.kernels.len() == CAPACITY {
            let (oldest, _) = self.kernels.remove(0);
            self.proven.retain(|proven| *proven != oldest);
        }
        self.kernels.push((spec, kernel));
    }
}

impl Drop for KernelCache {
    /// A driver may crash if the process exits while a thread is inside its compiler.
    fn drop(&mut self) {
        if let Some((_, task)) = self.compiling.take() {
            task.wait().ok();
        }
    }
}

fn compile(gpu: &Gpu, layout: &wgpu::PipelineLayout, spec: &KernelSpec) -> wgpu::ComputePipeline {
    gpu.compute_pipeline(&gpu.shader("step", &spec.source()), "main", layout)
}
