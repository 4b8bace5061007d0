//! Brings the tallies and the pyramid up to date, over the tiles that have changed.

use std::time::Instant;

use super::board_kernel::BoardKernel;
use super::boards::{self, Boards};
use super::layout::Spot;
use super::pace::Pace;
use super::pyramid::PyramidBuilder;
use crate::engine::is_past;
use crate::engine::tiles::{Tally, TileMap};
use crate::gpu::{Gpu, GpuError, Slot};

const COUNT_WGSL: &str = include_str!("../../../shaders/count.wgsl");

/// Fewer are not worth a submission; more would pass the limit on a dispatch.
const TILES_PER_SUBMISSION: [u64; 2] = [32, 32_768];

pub struct Counter {
    gpu: Gpu,
    kernel: BoardKernel,
    buffers_layout: wgpu::BindGroupLayout,
    pyramid_builder: Option<PyramidBuilder>,
    /// In tiles.
    counting: Pace,
    building: Pace,
}

impl Counter {
    pub fn new(gpu: &Gpu, drawable: bool) -> Self {
        let slots = [true, false].map(|read_only| Slot::Buffer { read_only });
        let buffers_layout = gpu.bind_layout(wgpu::ShaderStages::COMPUTE, &slots);
        let layout =
            gpu.pipeline_layout(&[Some(&boards::source_layout(gpu)), None, Some(&buffers_layout)]);

        Self {
            gpu: gpu.clone(),
            kernel: BoardKernel::new(gpu, COUNT_WGSL, "main", &layout),
            buffers_layout,
            pyramid_builder: drawable.then(|| PyramidBuilder::new(gpu)),
            counting: Pace::default(),
            building: Pace::default(),
        }
    }

    /// False if the deadline came first; the next call goes on from there.
    pub fn count(
        &mut self,
        tiles: &mut TileMap,
        boards: &Boards,
        deadline: Option<Instant>,
    ) -> Result<bool, GpuError> {
        while !tiles.uncounted().is_clear() {
            let (batch, spots) = batch(tiles.uncounted().ones(), boards, self.counting, deadline);
            let started = Instant::now();
            for (&tile, tally) in batch.iter().zip(self.tally(boards, &spots)?) {
                tiles.note_tally(tile, tally);
            }
            self.counting.record(batch.len() as u64, started.elapsed());
            if is_past(deadline) {
                break;
            }
        }
        Ok(tiles.uncounted().is_clear())
    }

    /// The same for the pyramid, if there is one.
    pub fn build_pyramid(
        &mut self,
        tiles: &mut TileMap,
        boards: &Boards,
        deadline: Option<Instant>,
    ) -> Result<bool, GpuError> {
        let (Some(builder), Some(pyramid)) = (&self.pyramid_builder, &boards.pyramid) else {
            return Ok(true);
        };
        while !tiles.undrawn().is_clear() {
            let (batch, spots) = batch(tiles.undrawn().ones(), boards, self.building, deadline);
            let started = Instant::now();
            builder.refresh(pyramid, boards.current(), &spots)?;
            self.building.record(batch.len() as u64, started.elapsed());
            batch.into_iter().for_each(|tile| tiles.note_drawn(tile));
            if is_past(deadline) {
                break;
            }
        }
        Ok(tiles.undrawn().is_clear())
    }

    fn tally(&self, boards: &Boards, spots: &[Spot]) -> Result<Vec<Tally>, GpuError> {
        let list = self.gpu.storage_buffer(spots);
        let tallies = self.gpu.blank_buffer(spots.len() * size_of::<Tally>());
        let buffers = [list.as_entire_binding(), tallies.as_entire_binding()];
        let mut encoder = self.gpu.encoder();
        let mut pass = encoder.begin_compute_pass(&Default::default());
        self.kernel.bind(&mut pass, boards.current());
        pass.set_bind_group(2, &self.gpu.bind(&self.buffers_layout, buffers), &[]);
        pass.dispatch_workgroups((spots.len() as u32).div_ceil(32), 1, 1);
        drop(pass);
        self.gpu.run_and_read(encoder, &tallies, spots.len())
    }
}

/// As many of the tiles as there is time for, and their spots.
fn batch(
    tiles: impl Iterator<Item = usize>,
    boards: &Boards,
    pace: Pace,
    deadline: Option<Instant>,
) -> (Vec<usize>, Vec<Spot>) {
    let [fewest, most] = TILES_PER_SUBMISSION;
    let count = pace.units_before(deadline).clamp(fewest, most);
    tiles.take(count as usize).map(|tile| (tile, boards.atlas.spot_of(tile))).unzip()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gpu::checks::assert_twin;

    #[test]
    fn the_tally_matches_its_twin() {
        assert_twin!(
            &(super::super::board_wgsl(2) + COUNT_WGSL),
            Tally { population, columns, rows }
        );
    }
}
