//! Brings the tallies and the pyramid up to date, over the tiles that have changed.

use std::time::Instant;

use super::boards::Boards;
use super::layout::AtlasSlot;
use super::pace::Pace;
use super::pyramid::PyramidBuilder;
use super::reader::{List, Reader};
use crate::engine::is_past;
use crate::engine::tiles::{Tally, TileMap};
use crate::gpu::{Gpu, GpuError, Submission};

pub const TALLY_WGSL: &str = include_str!("../../../shaders/shared/tally.wgsl");
const COUNT_WGSL: &str = include_str!("../../../shaders/count.wgsl");

/// Fewer are not worth a submission.
const TILES_PER_SUBMISSION: [u64; 2] = [32, List::LONGEST as u64];

/// Tallies that are in flight, each batch with its tiles.
pub struct PendingCount(Vec<(Vec<usize>, Submission)>);

impl PendingCount {
    pub fn wait(self, tiles: &mut TileMap) -> Result<(), GpuError> {
        for (batch, submission) in self.0 {
            let tallies = batch.into_iter().zip(submission.wait()?.results());
            tallies.for_each(|(tile, tally)| tiles.note_late_tally(tile, tally));
        }
        Ok(())
    }
}

/// The shaders that count tiles and build the pyramid.
pub struct Counter {
    gpu: Gpu,
    tallier: Reader,
    pyramid_builder: Option<PyramidBuilder>,
    /// In tiles.
    counting: Pace,
    building: Pace,
}

impl Counter {
    pub fn new(gpu: &Gpu, drawable: bool) -> Self {
        Self {
            gpu: gpu.clone(),
            tallier: Reader::new(gpu, "count", &[TALLY_WGSL, COUNT_WGSL].concat()),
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
            let batch = batch(tiles.uncounted().ones(), self.counting, deadline);
            let completion = self.submit_count(&batch, boards)?.wait()?;
            for (&tile, tally) in batch.iter().zip(completion.results()) {
                tiles.note_tally(tile, tally);
            }
            self.counting.record(batch.len() as u64, completion.took);
            if is_past(deadline) {
                break;
            }
        }
        Ok(tiles.uncounted().is_clear())
    }

    /// The same without waiting.
    pub fn begin_count(
        &self,
        tiles: &mut TileMap,
        boards: &Boards,
    ) -> Result<PendingCount, GpuError> {
        let all = Vec::from_iter(tiles.uncounted().ones());
        let submit = |batch: &[usize]| Ok((batch.to_vec(), self.submit_count(batch, boards)?));
        tiles.note_count_in_flight();
        all.chunks(List::LONGEST).map(submit).collect::<Result<_, _>>().map(PendingCount)
    }

    fn submit_count(&self, batch: &[usize], boards: &Boards) -> Result<Submission, GpuError> {
        let list = List::new(&self.gpu, &atlas_slots(batch.iter().copied(), boards))?;
        self.tallier.submit(boards.current(), &[list], batch.len() * size_of::<Tally>())
    }

    /// Submits all the work on the pyramid that is due.
    pub fn begin_pyramid(
        &self,
        tiles: &mut TileMap,
        boards: &mut Boards,
    ) -> Result<Vec<Submission>, GpuError> {
        let (Some(builder), Some(pyramid)) = (&self.pyramid_builder, &boards.pyramid) else {
            return Ok(Vec::new());
        };
        let is_all = tiles.grid().is_bounded() && tiles.undrawn().is_full();
        let lists = match boards.all_for_pyramid.clone().filter(|_| is_all) {
            Some(lists) => lists,
            None => List::all(&self.gpu, &atlas_slots(tiles.undrawn().ones(), boards))?,
        };
        let submit = |list| Ok(builder.refresh(pyramid, boards.current(), list)?.submit());
        let submissions = lists.iter().map(submit).collect::<Result<_, GpuError>>()?;
        if is_all {
            boards.all_for_pyramid = Some(lists);
        }
        tiles.note_all_drawn();
        Ok(submissions)
    }

    /// As [`Self::count`], for the pyramid if there is one.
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
            let batch = batch(tiles.undrawn().ones(), self.building, deadline);
            let list = List::new(&self.gpu, &atlas_slots(batch.iter().copied(), boards))?;
            let completion = builder.refresh(pyramid, boards.current(), &list)?.run()?;
            self.building.record(batch.len() as u64, completion.took);
            batch.into_iter().for_each(|tile| tiles.note_drawn(tile));
            if is_past(deadline) {
                break;
            }
        }
        Ok(tiles.undrawn().is_clear())
    }
}

/// As many of the tiles as there is time for.
fn batch(tiles: impl Iterator<Item = usize>, pace: Pace, deadline: Option<Instant>) -> Vec<usize> {
    let [fewest, most] = TILES_PER_SUBMISSION;
    tiles.take(pace.units_before(deadline).clamp(fewest, most) as usize).collect()
}

fn atlas_slots(tiles: impl Iterator<Item = usize>, boards: &Boards) -> Vec<AtlasSlot> {
    tiles.map(|tile| boards.atlas.atlas_slot_of(tile)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gpu::checks::assert_twin;

    #[test]
    fn the_tally_matches_its_twin() {
        assert_twin!(
            &(super::super::board_wgsl(2) + TALLY_WGSL + COUNT_WGSL),
            Tally { population, columns, rows }
        );
    }
}
