//! Counts and fingerprints cells where they are, so that none need be fetched.

use bytemuck::{Pod, Zeroable};

use super::boards::BoardView;
use super::layout::AtlasSlot;
use super::reader::Reader;
use crate::engine::Measure;
use crate::engine::tiles::Patch;
use crate::gpu::{Gpu, GpuError};

const MEASURE_WGSL: &str = include_str!("../../../shaders/measure.wgsl");
const TILES_PER_SUBMISSION: usize = 8192;

/// Twin: `shaders/measure.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Part {
    area: Patch,
    atlas_slot: AtlasSlot,
    padding: u32,
}

/// The shader that gives a [`Measure`].
pub struct Measurer(Reader);

impl Measurer {
    pub fn new(gpu: &Gpu) -> Self {
        Self(Reader::new(gpu, "measure", MEASURE_WGSL))
    }

    pub fn measure(
        &self,
        board_view: BoardView<'_>,
        parts: &[(usize, Patch)],
    ) -> Result<Measure, GpuError> {
        let mut total = Measure::default();
        for batch in parts.chunks(TILES_PER_SUBMISSION) {
            let part = |&(tile, area)| Part {
                area,
                atlas_slot: board_view.atlas.atlas_slot_of(tile),
                padding: 0,
            };
            let results: Vec<[u32; 3]> =
                self.0.run(board_view.board, &batch.iter().map(part).collect::<Vec<_>>())?;
            for (&(tile, _), result) in batch.iter().zip(results) {
                total.add(result[0].into(), (board_view.tiles.rect_of(tile).top_left, result));
            }
        }
        Ok(total)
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
            Part { area, atlas_slot, padding }
        );
    }
}
