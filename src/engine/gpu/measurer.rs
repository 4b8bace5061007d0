//! Counts and fingerprints cells where they are, so that none need be fetched.

use std::hash::{DefaultHasher, Hash, Hasher};

use bytemuck::{Pod, Zeroable};

use super::boards::Sheaf;
use super::layout::Spot;
use super::reader::Reader;
use crate::engine::tiles::Patch;
use crate::gpu::{Gpu, GpuError};

const MEASURE_WGSL: &str = include_str!("../../../shaders/measure.wgsl");
const TILES_PER_SUBMISSION: usize = 8192;

/// Twin: `shaders/measure.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Part {
    area: Patch,
    spot: Spot,
    padding: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Measure {
    pub population: u64,
    /// A hash of the cells' places and states.
    pub fingerprint: u64,
}

pub struct Measurer(Reader);

impl Measurer {
    pub fn new(gpu: &Gpu) -> Self {
        Self(Reader::new(gpu, MEASURE_WGSL))
    }

    pub fn measure(&self, sheaf: Sheaf<'_>, parts: &[(usize, Patch)]) -> Result<Measure, GpuError> {
        let mut total = Measure::default();
        for batch in parts.chunks(TILES_PER_SUBMISSION) {
            let part = |&(tile, area)| Part { area, spot: sheaf.atlas.spot_of(tile), padding: 0 };
            let results: Vec<[u32; 3]> =
                self.0.run(sheaf.board, &batch.iter().map(part).collect::<Vec<_>>())?;
            // A sum, over the occupied tiles only, does not depend on where each is kept.
            for (&(tile, _), result) in batch.iter().zip(results).filter(|(_, it)| it[0] > 0) {
                let mut hasher = DefaultHasher::new();
                (sheaf.tiles.rect_of(tile).top_left, result).hash(&mut hasher);
                total.population += u64::from(result[0]);
                total.fingerprint = total.fingerprint.wrapping_add(hasher.finish());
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
        assert_twin!(&(super::super::board_wgsl(2) + MEASURE_WGSL), Part { area, spot, padding });
    }
}
