//! Counts and fingerprints cells where they are, so that none need be fetched.

use std::hash::BuildHasher;

use bytemuck::{Pod, Zeroable};

use super::boards::BoardView;
use super::layout::AtlasSlot;
use super::reader::{List, Reader};
use crate::engine::tiles::Patch;
use crate::engine::{Answer, Measure, Pending};
use crate::gpu::{Gpu, GpuError, Submission};

const MEASURE_WGSL: &str = include_str!("../../../shaders/measure.wgsl");
/// A software adapter takes a tenth of a second over them.
const TILES_PER_SUBMISSION: usize = 8192;

/// Twin: `shaders/measure.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Part {
    area: Patch,
    atlas_slot: AtlasSlot,
    place: u32,
}

/// The shader that gives a [`Measure`].
pub struct Measurer {
    gpu: Gpu,
    reader: Reader,
}

/// A measure that is in flight.
pub struct PendingMeasure(Vec<Submission>);

impl Measurer {
    pub fn new(gpu: &Gpu) -> Self {
        Self { gpu: gpu.clone(), reader: Reader::new(gpu, "measure", MEASURE_WGSL) }
    }

    pub fn begin(
        &self,
        view: BoardView<'_>,
        parts: &[(usize, Patch)],
    ) -> Result<Box<PendingMeasure>, GpuError> {
        let part = |&(tile, area): &(usize, Patch)| {
            let place =
                rustc_hash::FxBuildHasher.hash_one(view.tiles.rect_of(tile).top_left) as u32;
            Part { area, atlas_slot: view.atlas.atlas_slot_of(tile), place }
        };
        let submit = |batch: &[(usize, Patch)]| {
            let list = List::new(&self.gpu, &Vec::from_iter(batch.iter().map(part)))?;
            self.reader.submit(view.board, &[list], size_of::<[u64; 2]>())
        };
        let submissions = parts.chunks(TILES_PER_SUBMISSION).map(submit);
        Ok(Box::new(PendingMeasure(submissions.collect::<Result<_, _>>()?)))
    }
}

impl Pending<Measure> for PendingMeasure {
    fn is_ready(&self) -> bool {
        self.0.iter().all(Submission::is_done)
    }

    fn wait(self: Box<Self>) -> Answer<Measure> {
        let (mut population, mut hash, mut took) = (0, [0u32; 2], Default::default());
        for submission in self.0 {
            let completion = submission.wait()?;
            let words: Vec<u32> = completion.results();
            population += u64::from(words[0]) | u64::from(words[1]) << 32;
            hash = [0, 1].map(|half| hash[half].wrapping_add(words[2 + half]));
            took += completion.took;
        }
        Ok((Measure { population: population.into(), fingerprint: bytemuck::cast(hash) }, took))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gpu::checks::assert_twin;

    #[test]
    fn the_part_matches_its_twin() {
        assert_twin!(
            &(super::super::board_wgsl(2) + MEASURE_WGSL),
            Part { area, atlas_slot, place }
        );
    }
}
