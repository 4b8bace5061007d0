//! Which generations are worth a copy: many near the present, and ever fewer further off.

use std::time::{Duration, Instant};

use super::Place;
use crate::engine::Checkpoint;
use crate::number::BigCount;
use crate::rule::Rule;
use crate::world::{World, WorldError};

const MAX_CHECKPOINTS: usize = 64;
/// Those on other lines only serve undo.
const MAX_STRAYS: usize = 8;
/// Less work than this is quick to do again.
const MIN_EFFORT: Duration = Duration::from_millis(20);
/// Other work gets this many times as long as copying.
const WORK_SHARE: u32 = 20;

struct Kept {
    place: Place,
    rule: Rule,
    cells: Checkpoint,
}

/// Copies of earlier generations, in the engine's own memory.
#[derive(Default)]
pub struct Checkpoints {
    /// The oldest copy is first.
    kept: Vec<Kept>,
    /// What it would take to get here from the last one.
    effort: Duration,
    last_cost: Duration,
}

impl Checkpoints {
    pub fn bytes_used(&self) -> u64 {
        self.kept.iter().map(|kept| kept.cells.bytes).sum()
    }

    pub fn places(&self) -> impl Iterator<Item = &Place> {
        self.kept.iter().map(|kept| &kept.place)
    }

    pub fn note_effort(&mut self, took: Duration) {
        self.effort += took;
    }

    pub fn forget_effort(&mut self) {
        self.effort = Duration::ZERO;
    }

    pub fn is_due(&self) -> bool {
        self.effort >= MIN_EFFORT.max(self.last_cost * WORK_SHARE)
    }

    /// Whether a moment that the world is about to leave took longer to reach than to copy.
    pub fn is_worth_keeping(&self) -> bool {
        self.effort >= MIN_EFFORT.max(self.last_cost)
    }

    /// Does nothing if there is no room, since a replay can do without.
    pub fn keep(
        &mut self,
        world: &World,
        place: Place,
        most_bytes: u64,
        is_on_line: impl Fn(&Place) -> bool,
    ) {
        let (started, needed) = (Instant::now(), world.engine().checkpoint_bytes());
        self.forget_effort();
        if needed > most_bytes || self.places().any(|kept| *kept == place) {
            return;
        }
        self.thin(most_bytes - needed, &place.generation, is_on_line);
        let cells = world.engine().checkpoint().ok();
        self.kept.extend(cells.map(|cells| Kept { place, rule: world.rule().clone(), cells }));
        self.last_cost = started.elapsed();
    }

    /// The place must be one of [`Self::places`].
    pub fn restore(&mut self, place: &Place, world: &mut World) -> Result<(), WorldError> {
        let kept = self.kept.iter().find(|kept| kept.place == *place).expect("it was just listed");
        world.restore(&kept.cells, kept.rule.clone(), place.generation.clone())?;
        self.forget_effort();
        Ok(())
    }

    pub fn thin(
        &mut self,
        most_bytes: u64,
        present: &BigCount,
        is_on_line: impl Fn(&Place) -> bool,
    ) {
        while self.kept.len() >= MAX_CHECKPOINTS || self.bytes_used() > most_bytes {
            let (mut own, strays): (Vec<_>, Vec<_>) = self.places().cloned().partition(&is_on_line);
            own.sort_unstable();
            let spare = match strays.len() > MAX_STRAYS.min(own.len() / 2) {
                true => &strays[0],
                false => &own[least_needed(&own, present)],
            };
            self.kept.retain(|kept| kept.place != *spare);
        }
    }
}

/// The one whose loss leaves the smallest gap for its distance from the present.
fn least_needed(places: &[Place], present: &BigCount) -> usize {
    let zero = BigCount::ZERO;
    let need = |index: usize| {
        let own = &places[index].generation;
        let before = index.checked_sub(1).map_or(&zero, |before| &places[before].generation);
        let after = places.get(index + 1).map_or(own.max(present), |after| &after.generation);
        (after - before).to_f64() / (own.abs_diff(present).to_f64() + 1.0)
    };
    (0..places.len()).min_by(|&one, &other| need(one).total_cmp(&need(other))).unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_replay_is_short_beside_the_way_back() {
        let mut places = Vec::new();
        for generation in 1..=20_000 {
            if places.len() == MAX_CHECKPOINTS {
                places.remove(least_needed(&places, &generation.into()));
            }
            places.push(Place { generation: generation.into(), depth: 0, record: 0 });
        }
        for pair in places.windows(2) {
            let [earlier, later] = [0, 1].map(|at| pair[at].generation.saturating_u64());
            assert!(2 * (later - earlier - 1) <= 20_000 - later, "{earlier} to {later}");
        }
    }
}
