//! What is measured as the generations go by: the population, and whether the cells repeat.

mod graph;
mod repeats;

pub use graph::Graph;
pub use repeats::Finding;

use crate::world::{World, WorldError};
use repeats::Repeats;

/// Every one of this many generations is read, and from then on ever fewer, so that a long run
/// hardly slows.
const READINGS_PER_SPAN: u64 = 4096;
/// A reading costs by the tiles, so a large pattern gets fewer.
const TILES_READ_PER_GENERATION: usize = 64;
const MAX_GENERATIONS_FOR_SIZE: usize = 48;
/// A run that lags behind its speed gets so many readings on the way to catching up.
const READINGS_PER_BACKLOG: u64 = 4;

/// The population graph and the search for a period, and when to sample for them.
#[derive(Default)]
pub struct Metrics {
    pub graph: Graph,
    /// Whether to stop for readings, and not only take the ones that each frame has anyway.
    pub is_graphing: bool,
    pub looks_for_repeats: bool,
    /// How many generations a run lags behind its speed.
    pub backlog: u64,
    pub finding: Option<Finding>,
    repeats: Repeats,
    next_reading: u64,
}

impl Metrics {
    /// Call after a change, or a jump in time.
    pub fn start_again(&mut self) {
        (self.repeats, self.next_reading) = (Repeats::default(), 0);
    }

    /// Call when the generations from this one on have become others.
    pub fn forget_from(&mut self, generation: u64) {
        self.graph.forget_from(generation);
        self.start_again();
    }

    /// Takes a reading if one is due. Returns the generation of the next.
    pub fn read(&mut self, world: &World, start: u64) -> Result<u64, WorldError> {
        let (now, looks_for_repeats) =
            (world.generation(), self.looks_for_repeats && !self.repeats.is_spent());
        if !self.is_graphing && !looks_for_repeats {
            return Ok(u64::MAX);
        }
        if now >= self.next_reading {
            let measure = world.engine().measure()?;
            self.graph.add(now, measure.population);
            if looks_for_repeats {
                self.finding = self.repeats.note(now, measure, &world.rule());
            }
            let tiles = world.occupied_tiles();
            let for_size = (tiles / TILES_READ_PER_GENERATION).min(MAX_GENERATIONS_FOR_SIZE);
            let for_speed = if looks_for_repeats { 0 } else { self.backlog / READINGS_PER_BACKLOG };
            let for_age = 1 + (now - start) / READINGS_PER_SPAN;
            let stride = for_age.max(for_size as u64).max(for_speed);
            let wanted = self.repeats.next_trial().filter(|&trial| trial > now);
            self.next_reading = wanted.unwrap_or(now.saturating_add(stride));
        }
        Ok(self.next_reading)
    }
}
