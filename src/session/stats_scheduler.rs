//! Keeps the stats and the pyramid of a live world current, without starving the stepping.

use std::time::{Duration, Instant};

use crate::engine::Stats;
use crate::history::Timeline;
use crate::number::BigCount;
use crate::world::WorldError;

/// A count this quick is taken for every frame.
const CHEAP: Duration = Duration::from_millis(4);
/// Otherwise, stepping gets this many times as long as counting.
const STEPPING_SHARE: u32 = 3;

/// A count, with the state of the world that it is true of.
#[derive(Clone, Debug)]
pub struct Count {
    pub stats: Stats,
    pub generation: BigCount,
    pub revision: u64,
}

/// The newest count, and when the next is due.
#[derive(Default)]
pub struct StatsScheduler {
    pub latest: Option<Count>,
    /// The revision at which the stats under way began, and the time that it has had.
    under_way: Option<(u64, Duration)>,
    last_cost: Duration,
    stepped_since: Duration,
}

impl StatsScheduler {
    pub fn is_under_way(&self) -> bool {
        self.under_way.is_some()
    }

    pub fn is_current(&self, revision: u64) -> bool {
        self.latest.as_ref().is_some_and(|count| count.revision == revision)
    }

    pub fn note_stepping(&mut self, took: Duration) {
        self.stepped_since += took;
    }

    pub fn has_its_turn(&self) -> bool {
        self.last_cost <= CHEAP || self.stepped_since >= self.last_cost * STEPPING_SHARE
    }

    /// Starts or continues a count. A cheap one may run past the deadline.
    pub fn work(
        &mut self,
        timeline: &mut Timeline,
        generation: BigCount,
        revision: u64,
        deadline: Instant,
    ) -> Result<(), WorldError> {
        let started = Instant::now();
        let (began_at, spent) = self.under_way.take().unwrap_or((revision, Duration::ZERO));
        let stats = timeline.continue_stats(deadline.max(started + CHEAP))?;
        let spent = spent + started.elapsed();
        let Some(stats) = stats else {
            self.under_way = Some((began_at, spent));
            return Ok(());
        };
        (self.last_cost, self.stepped_since) = (spent, Duration::ZERO);
        // After an edit on the way, the count is true of no moment at all.
        if began_at == revision {
            self.latest = Some(Count { stats, generation, revision });
        }
        Ok(())
    }
}
