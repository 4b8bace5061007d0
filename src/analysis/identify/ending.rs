//! How a soup ends that has outgrown the room or the time that a search first gives it.

use std::sync::Arc;

use super::open::{Investigation, objects_in};
use super::trend::{self, Rhythm};
use super::{Limit, Trial};
use crate::analysis::AnalysisError;
use crate::analysis::outcome::{Fate, Outcome};
use crate::progress::Progress;
use crate::world::Scene;

/// A soup that has grown to so many cells is taken to be exploding.
pub const EXPLODED: u64 = 50_000;
/// Three turns of the slowest of Life's common growth fit into the part of this that is looked at.
const FIRST_LOOK: u64 = 4096;
/// Copies of a replicator wipe each other out all at once. Half of so many cells go in so few generations.
const COLLAPSE: (u64, usize) = (2000, 32);
const LIMIT: Limit = Limit { generations: 1 << 17, work: 1_000_000 };

/// Its generations count from the scene's start.
pub fn ending_of(scene: &Scene, progress: &Progress) -> Result<Outcome, AnalysisError> {
    let unsettled = |fate| Outcome { fate, settled_by: 0 };
    if scene.start.drawn.population() >= EXPLODED {
        return Ok(unsettled(Fate::Explosion));
    }
    let (mut inquiry, mut next_look) =
        (Investigation::new(Trial::new(scene, progress)?, LIMIT), FIRST_LOOK);
    while !LIMIT.is_reached(&inquiry.trial) {
        inquiry.trial.step()?;
        let (now, populations) = (inquiry.trial.generation(), &inquiry.trial.populations);
        let before = populations.iter().nth_back(COLLAPSE.1).copied().unwrap_or(0);
        if inquiry.trial.population() >= EXPLODED {
            return Ok(unsettled(Fate::Explosion));
        } else if before >= COLLAPSE.0.max(2 * inquiry.trial.population()) {
            return Ok(unsettled(Fate::Replication));
        } else if inquiry.trial.population() == 0 {
            return Ok(Outcome { fate: Fate::Ash(Vec::new()), settled_by: now });
        } else if now < next_look || inquiry.awaits_collision() {
            continue;
        }
        next_look = now * 3 / 2;
        let recent = (now / 2).max(FIRST_LOOK * 7 / 8) as usize;
        match trend::rhythm(&populations[populations.len() - recent..]) {
            Some(Rhythm { period, gain: gain @ 1.. }) => {
                return Ok(unsettled(Fate::Growth { period, gain }));
            }
            Some(Rhythm { period, gain: 0 }) => {
                let Some(phases) = inquiry.settled_phases(period)? else { continue };
                let objects = objects_in(&phases, &inquiry.trial);
                let apgcodes = objects
                    .and_then(|all| all.into_iter().map(|it| it.apgcode.map(Arc::from)).collect());
                return Ok(Outcome {
                    fate: apgcodes.map_or(Fate::Unknown, Fate::Ash),
                    settled_by: now,
                });
            }
            _ => {}
        }
    }
    Ok(unsettled(Fate::Unknown))
}
