//! Compiled stepping kernels, and the thread that compiles the next one.

use super::kernel_source::{Coverage, KernelSpec};
use crate::engine::gpu::pace::Pace;
use crate::gpu::Gpu;
use crate::task::Task;

/// Keeps memory flat for someone who runs through thousands of rules.
const CAPACITY: usize = 32;

/// A compiled kernel, and what is known of it.
pub struct Kernel {
    spec: KernelSpec,
    pub pipeline: wgpu::ComputePipeline,
    /// Whether it has been seen to give the right cells.
    pub is_proven: bool,
    /// In rows or tiles times generations. Each has its own, so a slow one starts with little work too.
    pub pace: Pace,
}

/// A cache of compiled kernels, from which the least recently used goes first.
pub struct KernelCache {
    gpu: Gpu,
    every_tile_layout: wgpu::PipelineLayout,
    awake_tiles_layout: wgpu::PipelineLayout,
    /// The most recently used is last.
    kernels: Vec<Kernel>,
    compiling: Option<(KernelSpec, Task<wgpu::ComputePipeline>)>,
}

impl KernelCache {
    pub fn new(
        gpu: &Gpu,
        every_tile_layout: wgpu::PipelineLayout,
        awake_tiles_layout: wgpu::PipelineLayout,
    ) -> Self {
        let gpu = gpu.clone();
        Self { gpu, every_tile_layout, awake_tiles_layout, kernels: Vec::new(), compiling: None }
    }

    /// The kernel, compiled here and now if need be.
    pub fn get(&mut self, spec: &KernelSpec) -> &mut Kernel {
        let spec = spec.compiled_part();
        match self.kernels.iter().position(|known| known.spec == spec) {
            Some(index) => self.kernels[index..].rotate_left(1),
            None => self.insert(spec.clone(), compile(&self.gpu, self.layout(&spec), &spec)),
        }
        self.kernels.last_mut().expect("it has just been put there")
    }

    /// For another grid.
    pub fn forget_paces(&mut self) {
        self.kernels.iter_mut().for_each(|kernel| kernel.pace = Pace::default());
    }

    /// Whether [`Self::get`] would return at once.
    pub fn has(&mut self, spec: &KernelSpec) -> bool {
        if let Some((spec, task)) = self.compiling.take_if(|(_, task)| task.is_finished())
            && let Ok(kernel) = task.wait()
        {
            self.insert(spec, kernel);
        }
        self.kernels.iter().any(|known| known.spec == spec.compiled_part())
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

    fn insert(&mut self, spec: KernelSpec, pipeline: wgpu::ComputePipeline) {
        if self.kernels.len() == CAPACITY {
            self.kernels.remove(0);
        }
        self.kernels.push(Kernel { spec, pipeline, is_proven: false, pace: Pace::default() });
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
