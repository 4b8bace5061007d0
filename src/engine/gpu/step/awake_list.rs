//! The buffers through which passes hand each other the awake tiles, with no trip to the host.

use bytemuck::{Pod, Zeroable};
use fixedbitset::FixedBitSet;
use wgpu::ShaderStages;

use super::kernel_source::SCHEDULE_WGSL;
use crate::engine::tiles::{Links, TileMap};
use crate::gpu::{Gpu, GpuError, Slot};

const NEXT_PASS_WGSL: &str = include_str!("../../../../shaders/step/next_pass.wgsl");

/// The head of its twin in `shaders/step/schedule.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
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
    let slots = [false, false, true, false].map(|read_only| Slot::Buffer { read_only });
    gpu.bind_layout(ShaderStages::COMPUTE, &slots)
}

fn next_pass_layout(gpu: &Gpu) -> wgpu::BindGroupLayout {
    gpu.bind_layout(ShaderStages::COMPUTE, &[Slot::Buffer { read_only: false }; 2])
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
    fn new(gpu: &Gpu, slots: usize, tiles_per_page: usize) -> Self {
        let capacity = slots * tiles_per_page;
        let schedule = gpu.blank_buffer(size_of::<Schedule>() + 2 * capacity * size_of::<u32>());
        let marks = gpu.blank_buffer(capacity * size_of::<u32>());
        let links = gpu.blank_buffer(slots * size_of::<Links>());
        let spans = gpu.blank_buffer(capacity * size_of::<[u32; 4]>());
        let workgroups = gpu.dispatch_size_buffer();
        let whole = wgpu::Buffer::as_entire_binding;
        Self {
            for_stepping: gpu
                .bind(&stepping_layout(gpu), [&schedule, &marks, &links, &spans].map(whole)),
            for_next_pass: gpu.bind(&next_pass_layout(gpu), [&schedule, &workgroups].map(whole)),
            capacity,
            schedule,
            marks,
            links,
            spans,
            workgroups,
            links_revision: None,
        }
    }
}

/// The list of awake tiles, on the device.
pub struct AwakeList {
    gpu: Gpu,
    next_pass: wgpu::ComputePipeline,
    buffers: Buffers,
}

impl AwakeList {
    pub fn new(gpu: &Gpu) -> Self {
        let layout = gpu.pipeline_layout(&[None, None, None, Some(&next_pass_layout(gpu))]);
        let module = gpu.shader("next pass", &[SCHEDULE_WGSL, NEXT_PASS_WGSL].concat());
        Self {
            gpu: gpu.clone(),
            next_pass: gpu.compute_pipeline(&module, "main", &layout),
            buffers: Buffers::new(gpu, 1, 1),
        }
    }

    /// Forgets the pages, because the next tile map is another.
    pub fn reset(&mut self) {
        self.buffers = Buffers::new(&self.gpu, 1, 1);
    }

    /// Starts a pass, or several, with no tile marked.
    pub fn begin(&mut self, tiles: &TileMap, encoder: &mut wgpu::CommandEncoder) {
        let pages = tiles.pages();
        if self.buffers.capacity < tiles.len() {
            let slots = pages.links().len().next_power_of_two();
            self.buffers = Buffers::new(&self.gpu, slots, tiles.tiling().tiles_per_page());
        }
        if self.buffers.links_revision.replace(pages.revision()) != Some(pages.revision()) {
            self.gpu.queue.write_buffer(
                &self.buffers.links,
                0,
                bytemuck::cast_slice(pages.links()),
            );
        }
        encoder.clear_buffer(&self.buffers.marks, 0, None);
        encoder.clear_buffer(&self.buffers.spans, 0, None);
    }

    /// Sets the tiles that the next submission's first pass steps.
    pub fn set_first(&self, tiles: &[u32], threads_per_tile: u32, workgroup_size: u32) {
        let Buffers { schedule, capacity, .. } = &self.buffers;
        let woken = tiles.len() as u32;
        let head = Schedule { pass_number: 0, awake: 0, woken, threads_per_tile, workgroup_size };
        self.gpu.write(schedule, &head);
        let second_half = size_of::<Schedule>() + capacity * size_of::<u32>();
        self.gpu.queue.write_buffer(schedule, second_half as u64, bytemuck::cast_slice(tiles));
    }

    /// Runs one pass of the kernel that `bind_kernel` sets up.
    pub fn dispatch(
        &self,
        pass: &mut wgpu::ComputePass<'_>,
        bind_kernel: impl FnOnce(&mut wgpu::ComputePass<'_>),
    ) {
        pass.set_pipeline(&self.next_pass);
        pass.set_bind_group(3, &self.buffers.for_next_pass, &[]);
        pass.dispatch_workgroups(1, 1, 1);
        bind_kernel(pass);
        pass.set_bind_group(3, &self.buffers.for_stepping, &[]);
        pass.dispatch_workgroups_indirect(&self.buffers.workgroups, 0);
    }

    /// Submits the last of `passes` passes, and tells the tile map what they did.
    pub fn finish(
        &self,
        encoder: wgpu::CommandEncoder,
        passes: u32,
        tiles: &mut TileMap,
    ) -> Result<(), GpuError> {
        let marks: Vec<u32> = self.gpu.run_and_read(encoder, &self.buffers.marks, tiles.len())?;
        let [mut woken, mut awake] = [(); 2].map(|()| FixedBitSet::with_capacity(tiles.len()));
        for (tile, mark) in marks.into_iter().enumerate().filter(|&(_, mark)| mark != 0) {
            woken.insert(tile);
            awake.set(tile, mark == passes);
        }
        tiles.note_passes(&woken, awake);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gpu::checks::{assert_twin, validate};

    #[test]
    fn the_schedule_matches_its_twin() {
        validate(&[SCHEDULE_WGSL, NEXT_PASS_WGSL].concat());
        let head = SCHEDULE_WGSL.split("    // Even passes").next().unwrap().to_owned() + "}";
        assert_twin!(
            &head,
            Schedule { pass_number, awake, woken, threads_per_tile, workgroup_size }
        );
    }
}
