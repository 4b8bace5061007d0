//! What is measured as the generations go by: the population, and whether the cells repeat.

mod escapes;
mod graph;
mod repeats;

use std::collections::VecDeque;

pub use graph::{Graph, Sample};
pub use repeats::Finding;

use crate::engine::{Measure, Pending};
use crate::number::BigCount;
use crate::rule::Rule;
use crate::world::{World, WorldError};
use escapes::Escapes;
use repeats::Repeats;

/// Every one of this many generations is read, and from then on ever fewer, so that a long run
/// hardly slows.
const READINGS_PER_SPAN: u64 = 4096;
/// A reading costs by the tiles, so a large pattern gets fewer.
const TILES_READ_PER_GENERATION: usize = 64;
const MAX_GENERATIONS_FOR_SIZE: usize = 48;
/// Flat out, a pattern of so many tiles or more is read only every so many generations. That keeps the
/// readings to a small share of the time, and every depth of pass divides it.
const FLAT_OUT: (usize, u64) = (64, 192);
/// A run that lags behind its speed gets so many readings on the way to catching up.
const READINGS_PER_BACKLOG: u64 = 4;
/// With more generations to go than this, a run is read only so many times as its age doubles, and at
/// multiples of a power of two, which suit HashLife.
const LONG_WAY: u64 = 1 << 22;
const READINGS_PER_DOUBLING_OF_A_LONG_WAY: u64 = 8;
/// So it is with a step of this many generations or more, in each step.
const LONG_STEP: u64 = 256;
/// Stepping gets no further ahead of the readings than so many.
const MAX_PENDING: usize = 16;

/// The population graph and the search for a period, and when to sample for them.
#[derive(Default)]
pub struct Metrics {
    pub graph: Graph,
    /// Whether to stop for readings, and not only take the ones that each frame has anyway.
    pub is_graphing: bool,
    pub looks_for_repeats: bool,
    /// How many generations a run lags behind its speed.
    pub backlog: u64,
    pub is_flat_out: bool,
    pub step_size: BigCount,
    pub finding: Option<Finding>,
    repeats: Repeats,
    escapes: Escapes,
    next_reading: BigCount,
    /// With their generations, the oldest first.
    pending: VecDeque<(BigCount, Box<dyn Pending<Measure>>)>,
}

impl Metrics {
    /// Call after a change, or a jump in time.
    pub fn start_again(&mut self) {
        (self.repeats, self.escapes, self.next_reading, self.pending) = Default::default();
    }

    /// Call when the generations from this one on have become others.
    pub fn forget_from(&mut self, generation: &BigCount) {
        self.graph.forget_from(generation);
        self.start_again();
    }

    /// Takes in the readings that have come, or with `waits` all of them. The test of a period needs
    /// readings of certain generations, so it waits too.
    pub fn take_readings(&mut self, rule: &Rule, waits: bool) -> Result<(), WorldError> {
        loop {
            let must_wait = waits || self.pending.len() > MAX_PENDING || self.repeats.is_testing();
            let next = self.pending.pop_front_if(|(_, measure)| must_wait || measure.is_ready());
            let Some((generation, measure)) = next else { return Ok(()) };
            let (measure, _) = measure.wait()?;
            if self.looks_for_repeats && !self.repeats.is_spent {
                self.finding = self.repeats.note(&generation, &measure, rule);
                self.escapes.note(measure.population.saturating_u64());
            }
            self.graph.add(generation, measure.population);
        }
    }

    /// Takes a reading if one is due, in a run from `start` to `stop`. Returns the generation of the
    /// next, or `stop` if that comes first.
    pub fn read(
        &mut self,
        world: &World,
        start: &BigCount,
        stop: BigCount,
    ) -> Result<BigCount, WorldError> {
        let (now, looks_for_repeats) =
            (world.generation(), self.looks_for_repeats && !self.repeats.is_spent);
        if !self.is_graphing && !looks_for_repeats {
            return Ok(stop);
        }
        if *now >= self.next_reading {
            self.pending.push_back((now.clone(), world.engine().begin_measure()?));
            self.take_readings(world.rule(), false)?;
            if looks_for_repeats
                && self.finding.is_none()
                && let Some([objects, ships]) = self.escapes.look(world, start)?
            {
                self.finding = Some(Finding::Escapes { objects, ships, by: now.clone() });
                self.repeats.is_spent = true;
            }
            let tiles = world.occupied_tiles();
            let for_size = (tiles / TILES_READ_PER_GENERATION).min(MAX_GENERATIONS_FOR_SIZE);
            let for_speed = match looks_for_repeats {
                _ if self.is_flat_out && tiles >= FLAT_OUT.0 => FLAT_OUT.1,
                true => 0,
                false => self.backlog / READINGS_PER_BACKLOG,
            };
            let (age, left) = (now - start, &stop - now);
            let mut stride =
                (&age / READINGS_PER_SPAN + 1).max((for_size as u64).max(for_speed).into());
            if left > LONG_WAY || self.step_size >= LONG_STEP {
                let way = if left > LONG_WAY { age } else { age.min(self.step_size.clone()) };
                stride = stride.max(way / READINGS_PER_DOUBLING_OF_A_LONG_WAY);
                stride = BigCount::power_of_two(stride.0.bits() - 1);
                stride = &stride - &(now % &stride);
            }
            let wanted = self.repeats.next_trial().filter(|trial| trial > now);
            self.next_reading = wanted.unwrap_or_else(|| now + &stride);
        }
        Ok(stop.min(self.next_reading.clone()))
    }
}
