//! Notices that a pattern has settled although its ships fly on, so that it never repeats.

use std::collections::VecDeque;

use crate::analysis::Census;
use crate::grid::Grid;
use crate::number::BigCount;
use crate::progress::Progress;
use crate::world::{World, WorldError};

/// A run is calm once so many readings in a row have had a population from among as many before them.
const CALM_READINGS: usize = 24;
/// A census of more would hold up the run.
const MAX_TILES: usize = 4096;
/// After a census that proves nothing, the run goes on for one part in so many of its age.
const AGE_PER_WAIT: u64 = 8;

/// A trigger for taking a census.
#[derive(Default)]
pub struct Escapes {
    populations: VecDeque<u64>,
    calm_readings: usize,
    not_before: BigCount,
}

impl Escapes {
    pub fn note(&mut self, population: u64) {
        self.calm_readings =
            if self.populations.contains(&population) { self.calm_readings + 1 } else { 0 };
        self.populations.truncate(CALM_READINGS);
        self.populations.push_front(population);
    }

    /// The number of objects and of the ships among them, if they are all that there will ever be.
    pub fn look(
        &mut self,
        world: &World,
        start: &BigCount,
    ) -> Result<Option<[u64; 2]>, WorldError> {
        let (now, is_open) = (world.generation(), world.grid().edges == Grid::OPEN.edges);
        let is_due = self.calm_readings >= CALM_READINGS && *now >= self.not_before;
        if !is_due
            || !is_open
            || world.rule().table().is_none()
            || world.occupied_tiles() > MAX_TILES
        {
            return Ok(None);
        }
        (self.calm_readings, self.not_before) = (0, now + &((now - start) / AGE_PER_WAIT));
        let census = Census::take(&world.scene()?, &Progress::default()).unwrap_or_default();
        let ships = census
            .objects
            .iter()
            .filter(|(code, _)| code.starts_with("xq"))
            .map(|(_, it)| it.count);
        Ok(Some([census.total(), ships.sum()])
            .filter(|&[_, ships]| census.has_settled && ships > 0))
    }
}
