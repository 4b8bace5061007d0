//! Keeps the stats and the pyramid of a live world current, without starving the stepping.

use std::time::{Duration, Instant};

use crate::engine::{Pending, Stats};
use crate::history::Timeline;
use crate::number::BigCount;
use crate::world::WorldError;

/// A count this quick is taken for every frame.
const CHEAP: Duration = Duration::from_millis(4);
/// Otherwise, stepping gets this many times as long as counting.
const STEPPING_SHARE: u32 = 3;
/// Or this many, on a card that is stepping all the time.
const STEPPING_SHARE_OF_A_CARD: u32 = 16;

/// A count, with the state of the world that it is true of.
#[derive(Clone, Debug)]
pub struct Count {
    pub stats: Stats,
    pub generation: BigCount,
    pub revision: u64,
}

/// A generation, and the revision of its cells.
type Moment = (BigCount, u64);

/// The newest count, and when the next is due.
#[derive(Default)]
pub struct StatsScheduler {
    pub latest: Option<Count>,
    /// The revision at which the stats under way began, and the time that it has had.
    under_way: Option<(u64, Duration)>,
    /// Stats that stepping does not wait for, and what it took to ask for them.
    pending: Option<(Box<dyn Pending<Stats>>, Moment, Duration)>,
    /// How much more stepping is due before the next count.
    stepping_due: Duration,
}

impl StatsScheduler {
    /// Whether stepping has to wait.
    pub fn is_under_way(&self) -> bool {
        self.under_way.is_some()
    }

    pub fn is_current(&self, revision: u64) -> bool {
        self.latest.as_ref().is_some_and(|count| count.revision == revision)
    }

    pub fn note_stepping(&mut self, took: Duration) {
        self.stepping_due = self.stepping_due.saturating_sub(took);
    }

    pub fn has_its_turn(&self) -> bool {
        self.stepping_due.is_zero() && self.pending.is_none()
    }

    /// Drops the stats that are pending, whose cells may never be shown again.
    pub fn call_off(&mut self) {
        self.pending = None;
    }

    /// Returns whether there is a new count.
    pub fn take_pending(&mut self) -> Result<bool, WorldError> {
        let ready = self.pending.take_if(|(stats, ..)| stats.is_ready());
        let Some((stats, (generation, revision), spent)) = ready else { return Ok(false) };
        let started = Instant::now();
        let (stats, on_device) = stats.wait()?;
        self.stepping_due = (spent + on_device + started.elapsed()) * STEPPING_SHARE_OF_A_CARD;
        self.latest = Some(Count { stats, generation, revision });
        Ok(true)
    }

    /// Starts or continues a count, and returns whether there is a new one. A cheap one may run past the
    /// deadline. One that may lag is left pending, if the engine can do that.
    pub fn work(
        &mut self,
        timeline: &mut Timeline,
        (generation, revision): Moment,
        may_lag: bool,
        deadline: Instant,
    ) -> Result<bool, WorldError> {
        let started = Instant::now();
        self.pending = None;
        if may_lag
            && !self.is_under_way()
            && let Some(stats) = timeline.begin_stats()?
        {
            self.pending = Some((stats, (generation, revision), started.elapsed()));
            return Ok(false);
        }
        let (began_at, spent) = self.under_way.take().unwrap_or((revision, Duration::ZERO));
        let stats = timeline.continue_stats(deadline.max(started + CHEAP))?;
        let spent = spent + started.elapsed();
        let Some(stats) = stats else {
            self.under_way = Some((began_at, spent));
            return Ok(false);
        };
        self.stepping_due = if spent <= CHEAP { Duration::ZERO } else { spent * STEPPING_SHARE };
        // After an edit on the way, the count is true of no moment at all.
        if began_at == revision {
            self.latest = Some(Count { stats, generation, revision });
        }
        Ok(began_at == revision)
    }
}
