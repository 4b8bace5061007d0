//! The buffers through which passes hand each other the awake tiles, with no trip to the host.

use std::mem::offset_of;

use fixedbitset::FixedBitSet;
use wgpu::ShaderStages;

use super::kernel_source::SCHEDULE_WGSL;
use crate::engine::gpu::board_wgsl;
use crate::engine::tiles::{Links, TileMap};
use crate::gpu::{Commands, Gpu, GpuError, Slot};

/// A pass's number must leave room for a row beside it in a word.
const LAST_PASS_NUMBER: u32 = 1 << 24;

fn next_pass_wgsl() -> String {
    board_wgsl(1) + SCHEDULE_WGSL + include_str!("../../../../shaders/step/next_pass.wgsl")
}

/// The head of its twin in `shaders/step/schedule.wgsl`.
#[repr(C)]
struct Schedule {
    pass_number: u32,
    awake: u32,
    woken: u32,
    threads_per_tile: u32,
    workgroup_size: u32,
}

/// The layout of a stepping kernel's bind group 3.
pub fn stepping_layout(gpu: &Gpu) -> wgpu::BindGroupLayout {
    let slots = [false, false, false, true].map(|read_only| Slot::Buffer { read_only });
    gpu.bind_layout(ShaderStages::COMPUTE, &slots)
}

fn next_pass_layout(gpu: &Gpu) -> wgpu::BindGroupLayout {
    gpu.bind_layout(
        ShaderStages::COMPUTE,
        &[false, true].map(|read_only| Slot::Buffer { read_only }),
    )
}

/// The layout of group 3 for the kernels between passes, which have no use for the links.
fn schedule_layout(gpu: &Gpu) -> wgpu::BindGroupLayout {
    gpu.bind_layout(ShaderStages::COMPUTE, &[Slot::Buffer { read_only: false }; 3])
}

struct Buffers {
    /// In tiles.
    capacity: usize,
    schedule: wgpu::Buffer,
    marks: wgpu::Buffer,
    links: wgpu::Buffer,
    spans: wgpu::Buffer,
    workgroups: wgpu::Buffer,
    for_stepping: wgpu::BindGroup,
    for_next_pass: wgpu::BindGroup,
    /// The revision of the pages that `links` holds.
    links_revision: Option<u64>,
}

impl Buffers {
    fn new(gpu: &Gpu, tiles: &TileMap) -> Result<Self, GpuError> {
        let slots = tiles.pages().links().len().next_power_of_two();
        let capacity = slots * tiles.tiling().tiles_per_page();
        let schedule = gpu.blank_buffer(size_of::<Schedule>() + 2 * capacity * size_of::<u32>())?;
        let marks = gpu.blank_buffer(capacity * size_of::<u32>())?;
        let links = gpu.blank_buffer(slots * size_of::<Links>())?;
        let spans = gpu.blank_buffer(capacity * size_of::<[u32; 4]>())?;
        let workgroups = gpu.dispatch_size_buffer()?;
        let whole = wgpu::Buffer::as_entire_binding;
        Ok(Self {
            for_stepping: gpu
                .bind(&stepping_layout(gpu), [&schedule, &marks, &spans, &links].map(whole)),
            for_next_pass: gpu.bind(&schedule_layout(gpu), [&schedule, &marks, &spans].map(whole)),
            capacity,
            schedule,
            marks,
            links,
            spans,
            workgroups,
            links_revision: None,
        })
    }
}

/// What a submission's first pass steps, beside the tiles that it is given.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Start {
    Afresh,
    /// Nothing, but what the first part of the pass marked is kept.
    InMidPass,
    /// The tiles that the last submission woke.
    CarryingOn,
}

/// The passes of one submission.
pub struct Passes<'a> {
    pub start: Start,
    pub tiles: &'a [u32],
    pub count: u32,
    pub threads_per_tile: u32,
    pub workgroup_size: u32,
}

/// The numbers of a submission's first and last pass.
#[derive(Clone, Copy)]
pub struct PassNumbers(u32, u32);

impl PassNumbers {
    /// From the marks that the submission read: the tiles that may have changed, and those left awake.
    pub fn outcome(self, marks: &[u32]) -> [FixedBitSet; 2] {
        let [mut woken, mut awake] = [(); 2].map(|()| FixedBitSet::with_capacity(marks.len()));
        for (tile, &mark) in marks.iter().enumerate().filter(|&(_, &mark)| mark >= self.0) {
            woken.insert(tile);
            awake.set(tile, mark == self.1);
        }
        [woken, awake]
    }
}

/// The list of awake tiles, on the device.
pub struct AwakeList {
    gpu: Gpu,
    next_pass: wgpu::ComputePipeline,
    wake_tiles: wgpu::ComputePipeline,
    buffers: Option<Buffers>,
    /// Of the last pass.
    pass_number: u32,
}

impl AwakeList {
    pub fn new(gpu: &Gpu) -> Self {
        let groups = [None, None, Some(&next_pass_layout(gpu)), Some(&schedule_layout(gpu))];
        let (layout, module) =
            (gpu.pipeline_layout(&groups), gpu.shader("next pass", &next_pass_wgsl()));
        let [next_pass, wake_tiles] =
            ["main", "wake_tiles"].map(|entry| gpu.compute_pipeline(&module, entry, &layout));
        Self { gpu: gpu.clone(), next_pass, wake_tiles, buffers: None, pass_number: 0 }
    }

    /// Forgets the pages, because the next tile map is another.
    pub fn reset(&mut self) {
        self.buffers = None;
    }

    /// Whether the device's own list is still there for these tiles.
    pub fn can_carry_on(&self, tiles: &TileMap) -> bool {
        self.pass_number < LAST_PASS_NUMBER
            && self.buffers.as_ref().is_some_and(|it| it.capacity >= tiles.len())
    }

    /// Records passes of the kernel that `bind_kernel` sets up, and then reads the marks.
    pub fn record(
        &mut self,
        commands: &mut Commands,
        tiles: &TileMap,
        passes: Passes<'_>,
        mut bind_kernel: impl FnMut(&mut wgpu::ComputePass<'_>),
    ) -> Result<PassNumbers, GpuError> {
        let Passes { start, tiles: list, count, threads_per_tile, workgroup_size } = passes;
        let (gpu, pages) = (&self.gpu, tiles.pages());
        let added = Some(list).filter(|_| start == Start::CarryingOn && !list.is_empty());
        let added_buffer = gpu.storage_buffer(added.unwrap_or(&[0]))?;
        let kept = self.buffers.take().filter(|it| it.capacity >= tiles.len());
        let buffers = self.buffers.insert(kept.map_or_else(|| Buffers::new(gpu, tiles), Ok)?);
        if buffers.links_revision.replace(pages.revision()) != Some(pages.revision()) {
            gpu.queue.write_buffer(&buffers.links, 0, bytemuck::cast_slice(pages.links()));
        }
        if start == Start::Afresh {
            commands.encoder.clear_buffer(&buffers.marks, 0, None);
            commands.encoder.clear_buffer(&buffers.spans, 0, None);
        }
        let write = |offset: usize, words: &[u32]| {
            gpu.queue.write_buffer(&buffers.schedule, offset as u64, bytemuck::cast_slice(words));
        };
        write(offset_of!(Schedule, threads_per_tile), &[threads_per_tile, workgroup_size]);
        if start != Start::CarryingOn {
            self.pass_number = 0;
            write(offset_of!(Schedule, pass_number), &[0, 0, list.len() as u32]);
            write(size_of::<Schedule>() + buffers.capacity * size_of::<u32>(), list);
        }
        let between = [&buffers.workgroups, &added_buffer].map(wgpu::Buffer::as_entire_binding);
        let between = gpu.bind(&next_pass_layout(gpu), between);
        commands.compute("step the awake tiles", |pass| {
            for number in 0..count {
                pass.set_bind_group(2, &between, &[]);
                pass.set_bind_group(3, &buffers.for_next_pass, &[]);
                if let Some(added) = added.filter(|_| number == 0) {
                    pass.set_pipeline(&self.wake_tiles);
                    pass.dispatch_workgroups(added.len().div_ceil(64) as u32, 1, 1);
                }
                pass.set_pipeline(&self.next_pass);
                pass.dispatch_workgroups(1, 1, 1);
                bind_kernel(pass);
                pass.set_bind_group(3, &buffers.for_stepping, &[]);
                pass.dispatch_workgroups_indirect(&buffers.workgroups, 0);
            }
        });
        commands.read(&buffers.marks);
        self.pass_number += count;
        Ok(PassNumbers(self.pass_number + 1 - count, self.pass_number))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gpu::checks::{assert_twin, validate};

    #[test]
    fn the_schedule_matches_its_twin() {
        validate(&next_pass_wgsl());
        let head = SCHEDULE_WGSL.split("    // Even passes").next().unwrap().to_owned() + "}";
        assert_twin!(
            &head,
            Schedule { pass_number, awake, woken, threads_per_tile, workgroup_size }
        );
    }
}
