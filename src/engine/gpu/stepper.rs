//! Turns a number of generations into dispatches of the right kernels.

use std::time::{Duration, Instant};

use bytemuck::{Pod, Zeroable};

use super::kernel_cache::KernelCache;
use super::kernel_source::{Border, KernelSpec, RuleMasks};
use super::layout::{Band, PlaneLayout};
use super::pace::{Pace, is_past};
use super::planes::{self, Planes};
use super::tuning::Tuning;
use crate::engine::Advance;
use crate::gpu::{Gpu, GpuError, Slot};
use crate::rule::Rule;

/// How long a rule must stand before it is worth a kernel of its own.
const SETTLING_TIME: Duration = Duration::from_millis(400);
/// A job of fewer cell updates is over before a rule's own kernel would have compiled.
const UPDATES_WORTH_COMPILING: u64 = 1 << 29;
/// Bounds the memory that one command buffer takes.
const MAX_PASSES_PER_SUBMISSION: u64 = 1024;
const STRIP_WORDS: u32 = 4;

/// When a rule gets a kernel with its own circuit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Specialise {
    /// Once it pays, and without making anyone wait.
    #[default]
    WhenWorthIt,
    /// Before the first step.
    Always,
    Never,
}

/// How a grid is shared out among threads. Twin: `shaders/step.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Strips {
    pub across: u32,
    pub height: u32,
}

impl Strips {
    fn new(layout: PlaneLayout, tuning: Tuning) -> Self {
        let across = layout.width_in_words.div_ceil(STRIP_WORDS);
        let tallest = (layout.height * across / tuning.threads_wanted).clamp(16, 256);
        // Equal heights, so that no thread is left with a sliver.
        let height = layout.height.div_ceil(layout.height.div_ceil(tallest));
        Self { across, height }
    }
}

/// A pass that a deadline cut short. Its finished rows are in the spare plane.
#[derive(Clone, Copy)]
struct OpenPass {
    kernel: KernelSpec,
    next_row: u32,
}

pub struct Stepper {
    gpu: Gpu,
    tuning: Tuning,
    specialise: Specialise,
    kernels: KernelCache,
    strips_uniform: wgpu::Buffer,
    rule_uniform: wgpu::Buffer,
    uniforms: wgpu::BindGroup,
    rule_since: (Rule, Instant),
    open_pass: Option<OpenPass>,
    /// For the general kernel at depth one, the same at full depth, and rules' own kernels. The
    /// unit is one row of strips.
    paces: [Pace; 3],
}

impl Stepper {
    pub fn new(gpu: &Gpu, tuning: Tuning, specialise: Specialise) -> Self {
        let uniforms_layout = gpu.bind_layout(wgpu::ShaderStages::COMPUTE, &[Slot::Uniform; 2]);
        let layout = gpu.pipeline_layout(&[
            Some(&planes::source_layout(gpu)),
            Some(&planes::destination_layout(gpu)),
            Some(&uniforms_layout),
        ]);
        let strips_uniform = gpu.uniform(&Strips::zeroed());
        let rule_uniform = gpu.uniform(&RuleMasks::zeroed());
        let bindings = [strips_uniform.as_entire_binding(), rule_uniform.as_entire_binding()];
        Self {
            gpu: gpu.clone(),
            tuning,
            specialise,
            kernels: KernelCache::new(gpu, layout),
            uniforms: gpu.bind(&uniforms_layout, bindings),
            strips_uniform,
            rule_uniform,
            rule_since: (Rule::LIFE, Instant::now()),
            open_pass: None,
            paces: Default::default(),
        }
    }

    /// Drops a half-done pass, because the cells that it started from have changed.
    pub fn interrupt(&mut self) {
        self.open_pass = None;
    }

    /// Forgets what was measured on another grid.
    pub fn restart(&mut self) {
        self.interrupt();
        self.paces = Default::default();
    }

    /// Compiles the kernels that the job needs. Each also runs once over no rows, because lavapipe
    /// compiles only at the first dispatch.
    pub fn prepare(&mut self, planes: &mut Planes, job: Advance) -> Result<(), GpuError> {
        let updates = planes.grid.area().saturating_mul(job.generations);
        if updates >= UPDATES_WORTH_COMPILING && self.specialise != Specialise::Never {
            self.kernels.get(self.spec(planes, Some(job.rule), self.tuning.own_depth));
        }
        self.gpu.write(&self.strips_uniform, &Strips::new(planes.layout, self.tuning));
        let mut rest = job;
        while rest.generations > 0 {
            let kernel = self.choose_kernel(planes, rest);
            let pipeline = self.kernels.get(kernel);
            planes.run_band(Band::zeroed(), |planes, pass| {
                self.dispatch(planes, pass, &pipeline, 1)
            })?;
            rest = rest.after(passes_in(rest, kernel) * u64::from(kernel.depth));
        }
        Ok(())
    }

    pub fn advance(
        &mut self,
        planes: &mut Planes,
        job: Advance,
        deadline: Option<Instant>,
    ) -> Result<u64, GpuError> {
        if job.rule != self.rule_since.0 {
            self.rule_since = (job.rule, Instant::now());
            self.interrupt();
        }
        let mut rest = job;
        while rest.generations > 0 {
            rest = rest.after(self.submit(planes, rest, deadline)?);
            if is_past(deadline) {
                break;
            }
        }
        Ok(job.generations - rest.generations)
    }

    /// Runs as much as fits one submission: some whole passes over the grid, or a band of one.
    fn submit(
        &mut self,
        planes: &mut Planes,
        job: Advance,
        deadline: Option<Instant>,
    ) -> Result<u64, GpuError> {
        let resumed =
            self.open_pass.take().filter(|pass| u64::from(pass.kernel.depth) <= job.generations);
        let OpenPass { kernel, next_row } = resumed
            .unwrap_or_else(|| OpenPass { kernel: self.choose_kernel(planes, job), next_row: 0 });
        let pipeline = self.kernels.get(kernel);
        let strips = Strips::new(planes.layout, self.tuning);
        self.gpu.write(&self.strips_uniform, &strips);
        self.gpu.write(&self.rule_uniform, &RuleMasks::starting_at(job.rule, job.from));

        let pace = usize::from(kernel.depth > 1) + usize::from(kernel.rule.is_some());
        let units = self.paces[pace].units_before(deadline);
        let rows = u32::try_from(units).unwrap_or(u32::MAX).saturating_mul(strips.height);
        let band = planes.layout.band(next_row, rows);
        let units_per_pass = band.rows().div_ceil(strips.height);
        let passes = if band.rows() == planes.layout.height {
            let most = passes_in(job, kernel).min(MAX_PASSES_PER_SUBMISSION);
            (units / u64::from(units_per_pass)).clamp(1, most)
        } else {
            1
        };
        let completes = band.end_row == planes.layout.height;
        let workgroups = (units_per_pass * strips.across).div_ceil(kernel.workgroup_size);

        let started = Instant::now();
        planes.run_band(band, |planes, pass| {
            for _ in 0..passes {
                self.dispatch(planes, pass, &pipeline, workgroups);
                if completes {
                    planes.swap();
                }
            }
        })?;
        self.paces[pace].record(passes * u64::from(units_per_pass), started.elapsed());
        self.open_pass = (!completes).then_some(OpenPass { kernel, next_row: band.end_row });
        Ok(if completes { passes * u64::from(kernel.depth) } else { 0 })
    }

    fn dispatch(
        &self,
        planes: &Planes,
        pass: &mut wgpu::ComputePass<'_>,
        pipeline: &wgpu::ComputePipeline,
        workgroups: u32,
    ) {
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, &planes.current().as_source, &[]);
        pass.set_bind_group(1, &planes.spare().as_destination, &[]);
        pass.set_bind_group(2, &self.uniforms, &[]);
        pass.dispatch_workgroups(workgroups, 1, 1);
    }

    /// The fastest kernel at hand that does not overshoot the job.
    fn choose_kernel(&mut self, planes: &Planes, job: Advance) -> KernelSpec {
        let Tuning { own_depth, general_depth, .. } = self.tuning;
        let own = self.spec(planes, Some(job.rule), own_depth);
        let out_of_phase = job.rule.alternates() && job.from % 2 == 1;
        if !out_of_phase && job.generations >= own_depth.into() && self.is_ready(own) {
            return own;
        }
        let is_deep = !out_of_phase && job.generations >= general_depth.into();
        self.spec(planes, None, if is_deep { general_depth } else { 1 })
    }

    fn is_ready(&mut self, own: KernelSpec) -> bool {
        if self.specialise != Specialise::WhenWorthIt {
            return self.specialise == Specialise::Always;
        }
        let is_ready = self.kernels.has(own);
        if !is_ready && self.rule_since.1.elapsed() >= SETTLING_TIME {
            self.kernels.request(own);
        }
        is_ready
    }

    fn spec(&self, planes: &Planes, rule: Option<Rule>, depth: u32) -> KernelSpec {
        KernelSpec {
            rule,
            depth,
            border: Border::of(planes.grid),
            workgroup_size: self.tuning.workgroup_size,
        }
    }
}

/// How many passes of this kernel can follow each other with the same uniforms.
fn passes_in(job: Advance, kernel: KernelSpec) -> u64 {
    if job.rule.alternates() && kernel.depth % 2 == 1 {
        1
    } else {
        job.generations / u64::from(kernel.depth)
    }
}
