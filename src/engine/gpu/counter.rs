//! Takes the census of the shown plane, and refreshes its pyramid on the way.

use std::time::Instant;

use bytemuck::{Pod, Zeroable};

use super::layout::PLANE_WGSL;
use super::pace::{Pace, is_past};
use super::planes::{self, Planes};
use super::pyramid::Pyramid;
use crate::engine::Census;
use crate::gpu::{Gpu, GpuError, Slot};

const COUNT_WGSL: &str = include_str!("../../../shaders/count.wgsl");

/// Twin: `shaders/count.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Tally {
    population: u32,
    rows: u32,
    columns: u32,
}

/// A count that has got part of the way down the grid.
struct Sweep {
    tallies: wgpu::Buffer,
    binding: wgpu::BindGroup,
    next_row: u32,
}

pub struct Counter {
    gpu: Gpu,
    pipeline: wgpu::ComputePipeline,
    tallies_layout: wgpu::BindGroupLayout,
    sweep: Option<Sweep>,
    /// The unit is one row of the pyramid's largest blocks.
    pace: Pace,
}

impl Counter {
    pub fn new(gpu: &Gpu) -> Self {
        let tallies_layout =
            gpu.bind_layout(wgpu::ShaderStages::COMPUTE, &[Slot::Buffer { read_only: false }]);
        let layout =
            gpu.pipeline_layout(&[Some(&planes::source_layout(gpu)), None, Some(&tallies_layout)]);
        let module = gpu.shader("count", &[PLANE_WGSL, COUNT_WGSL].concat());
        Self {
            gpu: gpu.clone(),
            pipeline: gpu.compute_pipeline(&module, "main", &layout),
            tallies_layout,
            sweep: None,
            pace: Pace::default(),
        }
    }

    /// Drops a half-done count, and what was measured.
    pub fn restart(&mut self) {
        self.sweep = None;
        self.pace = Pace::default();
    }

    pub fn interrupt(&mut self) {
        self.sweep = None;
    }

    /// None if the deadline came first; the next call goes on from there.
    pub fn count(
        &mut self,
        planes: &mut Planes,
        pyramid: Option<&Pyramid>,
        deadline: Option<Instant>,
    ) -> Result<Option<Census>, GpuError> {
        let layout = planes.layout;
        let mut sweep =
            self.sweep.take().unwrap_or_else(|| self.new_sweep(layout.width.max(layout.height)));
        loop {
            let units = self.pace.units_before(deadline) as u32;
            let band = layout.band(sweep.next_row, units * Pyramid::LARGEST_BLOCK);
            let started = Instant::now();
            planes.run_band(band, |planes, pass| {
                pass.set_bind_group(0, &planes.shown().as_source, &[]);
                pass.set_pipeline(&self.pipeline);
                pass.set_bind_group(2, &sweep.binding, &[]);
                pass.dispatch_workgroups(
                    layout.width_in_words.div_ceil(8),
                    band.rows().div_ceil(8 * 32),
                    1,
                );
                if let Some(pyramid) = pyramid {
                    pyramid.record_refresh(pass, band);
                }
            })?;
            self.pace
                .record(band.rows().div_ceil(Pyramid::LARGEST_BLOCK).into(), started.elapsed());
            sweep.next_row = band.end_row;
            if sweep.next_row == layout.height {
                return self.add_up(planes, &sweep).map(Some);
            }
            if is_past(deadline) {
                self.sweep = Some(sweep);
                return Ok(None);
            }
        }
    }

    fn new_sweep(&self, longer_side: u32) -> Sweep {
        let tallies =
            self.gpu.storage_buffer(&vec![Tally::zeroed(); longer_side.div_ceil(32) as usize]);
        Sweep {
            binding: self.gpu.bind(&self.tallies_layout, [tallies.as_entire_binding()]),
            tallies,
            next_row: 0,
        }
    }

    fn add_up(&self, planes: &Planes, sweep: &Sweep) -> Result<Census, GpuError> {
        let tallies: Vec<Tally> = self.gpu.read_buffer(&sweep.tallies)?;
        let bits = |word: u32| (0..32).map(move |bit| word >> bit & 1 == 1);
        Ok(Census::new(
            planes.grid,
            tallies.iter().map(|tally| u64::from(tally.population)).sum(),
            tallies.iter().flat_map(|tally| bits(tally.columns)),
            tallies.iter().flat_map(|tally| bits(tally.rows)),
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gpu::checks::assert_twin;

    #[test]
    fn the_tally_matches_its_twin() {
        assert_twin!(&[PLANE_WGSL, COUNT_WGSL].concat(), Tally { population, rows, columns });
    }
}
