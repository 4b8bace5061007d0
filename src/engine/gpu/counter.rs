//! Brings the tallies and the pyramid up to date, over the tiles that have changed.

use std::time::Instant;

use super::boards::Boards;
use super::layout::AtlasSlot;
use super::pace::Pace;
use super::pyramid::PyramidBuilder;
use super::reader::Reader;
use crate::engine::is_past;
use crate::engine::tiles::{Tally, TileMap};
use crate::gpu::{Gpu, GpuError};

const COUNT_WGSL: &str = include_str!("../../../shaders/count.wgsl");

/// Fewer are not worth a submission; more would pass the limit on a dispatch.
const TILES_PER_SUBMISSION: [u64; 2] = [32, 32_768];

/// The shaders that count tiles and build the pyramid.
pub struct Counter {
    tallier: Reader,
    pyramid_builder: Option<PyramidBuilder>,
    /// In tiles.
    counting: Pace,
    building: Pace,
}

impl Counter {
    pub fn new(gpu: &Gpu, drawable: bool) -> Self {
        Self {
            tallier: Reader::new(gpu, "count", COUNT_WGSL),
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
            let (batch, atlas_slots) =
                batch(tiles.uncounted().ones(), boards, self.counting, deadline);
            let started = Instant::now();
            let tallies: Vec<Tally> = self.tallier.run(boards.current(), &atlas_slots)?;
            for (&tile, tally) in batch.iter().zip(tallies) {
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
            let (batch, atlas_slots) =
                batch(tiles.undrawn().ones(), boards, self.building, deadline);
            let started = Instant::now();
            builder.refresh(pyramid, boards.current(), &atlas_slots)?;
            self.building.record(batch.len() as u64, started.elapsed());
            batch.into_iter().for_each(|tile| tiles.note_drawn(tile));
            if is_past(deadline) {
                break;
            }
        }
        Ok(tiles.undrawn().is_clear())
    }
}

/// As many of the tiles as there is time for, and their atlas slots.
fn batch(
    tiles: impl Iterator<Item = usize>,
    boards: &Boards,
    pace: Pace,
    deadline: Option<Instant>,
) -> (Vec<usize>, Vec<AtlasSlot>) {
    let [fewest, most] = TILES_PER_SUBMISSION;
    let count = pace.units_before(deadline).clamp(fewest, most);
    tiles.take(count as usize).map(|tile| (tile, boards.atlas.atlas_slot_of(tile))).unzip()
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
