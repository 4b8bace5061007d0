//! A world that runs in real time, a frame's worth of work at a go.
//!
//! A step of several generations is all or nothing. While it is under way, the generation before it
//! stays pinned on screen, so stepping by a period freezes an oscillator however slow the adapter.
//! An edit or a pause drops the step, so that it applies to the cells that the user sees.

use std::time::{Duration, Instant};

use super::stats_scheduler::{Count, StatsScheduler};
use super::{Playback, Speed};
use crate::engine::{Engine, Stats};
use crate::history::{Bookmark, Finding, Graph, HistoryLimit, Timeline};
use crate::meter::Meter;
use crate::number::BigCount;
use crate::progress::Progress;
use crate::world::{World, WorldError};

/// A replay that takes less than this is done at once, so that the generations between never show.
const QUICK_REPLAY: Duration = Duration::from_millis(150);

/// Whole steps that are shown together once done.
#[derive(Clone)]
struct StepBatch {
    from: BigCount,
    generations: BigCount,
}

/// A timeline with the clock that runs it.
pub struct LiveWorld {
    timeline: Timeline,
    /// Whether a run pauses once the cells have died or come to repeat.
    pub pauses_when_settled: bool,
    /// A run goes no further than this generation.
    pub hold_at: Option<BigCount>,
    /// The same for the document's `STOP` or `LOOP`.
    pub(super) stop_at: Option<BigCount>,
    /// Whether the cells are counted unasked, which a run with no window can do without.
    pub keeps_stats: bool,
    playback: Playback,
    batch: Option<StepBatch>,
    /// Goes up whenever the cells on show change.
    revision: u64,
    stats_scheduler: StatsScheduler,
    meter: Meter,
    /// How many generations the last frame's work got through.
    last_progress: BigCount,
}

impl LiveWorld {
    /// How long to step before looking for requests and showing the cells.
    pub const SLICE: Duration = Duration::from_millis(12);

    pub fn new(timeline: Timeline) -> Self {
        Self {
            timeline,
            pauses_when_settled: false,
            hold_at: None,
            stop_at: None,
            keeps_stats: true,
            playback: Playback::default(),
            batch: None,
            revision: 0,
            stats_scheduler: StatsScheduler::default(),
            meter: Meter::default(),
            last_progress: BigCount::ZERO,
        }
    }

    pub fn world(&self) -> &World {
        self.timeline.world()
    }

    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    pub fn graph(&self) -> &Graph {
        &self.timeline.metrics.graph
    }

    /// While it is set, the graph gets more samples than one a frame.
    pub fn set_graphing(&mut self, is_graphing: bool) {
        self.timeline.metrics.is_graphing = is_graphing;
    }

    pub fn set_history_limit(&mut self, limit: HistoryLimit) {
        self.timeline.set_limit(limit);
    }

    pub fn playback(&self) -> &Playback {
        &self.playback
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The generation on show.
    pub fn generation(&self) -> BigCount {
        self.timeline.shown().generation
    }

    /// The newest stats, which on a large grid may be some frames old.
    pub fn count(&self) -> Option<&Count> {
        self.stats_scheduler.latest.as_ref()
    }

    pub fn generations_per_second(&self) -> Option<f64> {
        self.meter.rate().filter(|_| self.playback.is_running())
    }

    /// The generations at which the steps that were asked for began and will end.
    pub fn stepping(&self) -> Option<[BigCount; 2]> {
        let (done, left) = self.playback.requests();
        let now = self.batch.as_ref().map_or(self.world().generation(), |batch| &batch.from);
        (!left.is_zero()).then(|| [now.saturating_sub(done), now + left])
    }

    /// See [`Engine::set_progress`].
    pub fn set_progress(&mut self, progress: Progress) {
        self.timeline.set_progress(progress);
    }

    /// See [`World::prepare`].
    pub fn prepare(&mut self, generations: &BigCount) -> Result<(), WorldError> {
        self.timeline.prepare(generations)
    }

    /// Differs from an earlier value if there is something new to show.
    pub fn news(&self) -> impl PartialEq + use<> {
        (self.revision, self.world().generation().clone(), self.count().map(|count| count.revision))
    }

    /// The stats of the cells on show, if it is in.
    pub fn current_stats(&self) -> Option<Stats> {
        self.count()
            .filter(|count| count.revision == self.revision)
            .map(|count| count.stats.clone())
    }

    /// The same, waiting for it if need be.
    pub fn stats(&mut self) -> Result<Stats, WorldError> {
        if let Some(stats) = self.current_stats() {
            return Ok(stats);
        }
        self.drop_batch();
        self.timeline.stats()
    }

    /// Changes the world, as it is on show.
    pub fn edit<T>(&mut self, change: impl FnOnce(&mut Timeline) -> T) -> T {
        self.drop_batch();
        self.timeline.stop_seeking();
        self.playback.cancel_requests();
        self.revision += 1;
        self.stats_scheduler.call_off();
        let start = self.timeline.line().start_id();
        let outcome = change(&mut self.timeline);
        // A count may be some generations old, but never of other cells.
        self.stats_scheduler.latest.take_if(|_| self.timeline.line().start_id() != start);
        outcome
    }

    /// Pauses, and goes to another moment. A long way is left to [`Self::work`].
    pub fn seek(&mut self, bookmark: &Bookmark) -> Result<(), WorldError> {
        self.set_running(false);
        self.edit(|timeline| {
            timeline.seek(bookmark)?;
            timeline.pursue(Some(Instant::now() + QUICK_REPLAY))
        })
    }

    /// Goes back to the start. A run goes on from there.
    pub(super) fn rewind(&mut self) -> Result<(), WorldError> {
        self.edit(|timeline| {
            timeline.seek(&timeline.bookmark_at(timeline.line().first_generation()))?;
            timeline.pursue(None)
        })
    }

    /// See [`Timeline::move_to`]. A run or a replay goes on.
    pub fn move_to(&mut self, engine: Box<dyn Engine>) -> Result<(), WorldError> {
        self.drop_batch();
        self.timeline.move_to(engine)?;
        (self.stats_scheduler, self.revision) = (StatsScheduler::default(), self.revision + 1);
        Ok(())
    }

    /// See [`Timeline::abandon_engine`].
    pub fn abandon_engine(&mut self) {
        self.timeline.abandon_engine();
        self.stats_scheduler.call_off();
    }

    /// See [`Timeline::recover_on`]. A run goes on once it is back where it was.
    pub fn recover_on(&mut self, engine: Box<dyn Engine>) -> Result<(), WorldError> {
        self.timeline.recover_on(engine)?;
        (self.batch, self.stats_scheduler) = (None, StatsScheduler::default());
        self.revision += 1;
        self.playback.cancel_requests();
        Ok(())
    }

    /// Also gives up any seeking.
    pub fn set_running(&mut self, running: bool) {
        self.drop_batch();
        self.timeline.stop_seeking();
        let metrics = &mut self.timeline.metrics;
        (metrics.looks_for_repeats, metrics.is_flat_out, metrics.backlog) = (false, false, 0);
        self.playback.set_running(running);
        self.meter = Meter::default();
    }

    pub fn set_speed(&mut self, speed: Speed) {
        self.playback.speed = speed;
        self.meter = Meter::default();
    }

    pub fn set_step_size(&mut self, generations: BigCount) {
        self.drop_batch();
        self.playback.cancel_requests();
        self.playback.set_step_size(generations);
    }

    /// The step that `+` or `-` leads to once the speed is flat out; none if the speed is to change.
    pub fn step_for(&self, is_faster: bool) -> Option<BigCount> {
        let per_frame =
            &if self.playback.is_running() { self.last_progress.clone() } else { BigCount::ZERO };
        match is_faster {
            _ if self.playback.speed < Speed::FlatOut => None,
            true => Some(self.playback.longer_step(per_frame)),
            false => self.playback.shorter_step(per_frame),
        }
    }

    /// Pauses, and steps this many generations as soon as it can.
    pub fn step(&mut self, generations: &BigCount) {
        if self.playback.is_running() {
            self.set_running(false);
        }
        self.playback.request(generations);
    }

    /// Takes the steps that were asked for, if that is quick, so that what comes next sees them.
    pub fn finish_steps(&mut self) -> Result<(), WorldError> {
        let deadline = Instant::now() + QUICK_REPLAY;
        let is_owed = |live: &Self| {
            !live.playback.is_running()
                && !live.due().is_zero()
                && live.timeline.seeking().is_none()
        };
        while is_owed(self) && Instant::now() < deadline {
            self.work(Instant::now(), Self::SLICE)?;
        }
        Ok(())
    }

    /// How long after the last call [`Self::work`] has something to do; none if it never will.
    pub fn wait(&self) -> Option<Duration> {
        if self.is_on_its_way() || self.lacks_stats() {
            return Some(Duration::ZERO);
        }
        self.playback.wait()
    }

    fn due(&self) -> BigCount {
        match self.hold_at.iter().chain(&self.stop_at).min().filter(|_| self.playback.is_running())
        {
            Some(hold) => self.playback.due().min(hold.saturating_sub(self.world().generation())),
            None => self.playback.due(),
        }
    }

    fn lacks_stats(&self) -> bool {
        self.keeps_stats && !self.stats_scheduler.is_current(self.revision)
    }

    fn is_on_its_way(&self) -> bool {
        self.batch.is_some() || self.timeline.seeking().is_some()
    }

    /// Steps and counts for about `budget`. `now` only drives the playback clock. Returns why it has
    /// paused by itself, if it has.
    pub fn work(&mut self, now: Instant, budget: Duration) -> Result<Option<Finding>, WorldError> {
        let deadline = Instant::now() + budget;
        self.playback.tick(now);
        self.timeline.metrics.backlog = self.playback.backlog();
        self.timeline.metrics.is_flat_out =
            self.playback.is_running() && self.playback.speed >= Speed::FlatOut;
        self.timeline.metrics.step_size.clone_from(self.playback.step_size());
        self.timeline.metrics.looks_for_repeats =
            self.pauses_when_settled && self.playback.is_running();
        if !self.stats_scheduler.is_under_way() && !self.is_waiting_for_stats() {
            let (started, from) = (Instant::now(), self.world().generation().clone());
            match (&self.batch, self.playback.step_size().saturating_u64()) {
                _ if self.timeline.seeking().is_some() => {
                    self.showing(|timeline| timeline.pursue(Some(deadline)))?
                }
                (None, 1) => self.step_freely(deadline)?,
                _ => self.step_batches(deadline)?,
            }
            self.last_progress = self.world().generation() - &from;
            self.stats_scheduler.note_stepping(started.elapsed());
            self.meter.record(now, self.last_progress.to_f64());
        }
        let finding = self.timeline.metrics.finding.take();
        if finding.is_some() {
            self.end_batch();
            self.set_running(false);
        }
        self.take_stats(deadline)?;
        Ok(finding)
    }

    fn take_stats(&mut self, deadline: Instant) -> Result<(), WorldError> {
        let is_idle = !self.is_on_its_way() && self.due() == 0;
        self.timeline.take_readings(is_idle)?;
        let wants_stats = self.lacks_stats()
            && !self.world().is_pinned()
            && (is_idle || self.stats_scheduler.has_its_turn() || self.is_waiting_for_stats());
        let (generation, scheduler) = (self.generation(), &mut self.stats_scheduler);
        let mut has_count = scheduler.take_pending()?;
        if wants_stats || scheduler.is_under_way() {
            let (moment, may_lag) =
                ((generation, self.revision), self.playback.is_running() && !is_idle);
            has_count |= scheduler.work(&mut self.timeline, moment, may_lag, deadline)?;
        }
        if let Some(Count { stats, generation, .. }) =
            scheduler.latest.clone().filter(|_| has_count)
        {
            self.timeline.metrics.graph.add(generation, stats.population);
        }
        Ok(())
    }

    /// A pinned generation cannot be counted, so it is counted before its batch begins.
    fn is_waiting_for_stats(&self) -> bool {
        !self.is_on_its_way()
            && *self.playback.step_size() > 1
            && self.lacks_stats()
            && (self.stats_scheduler.has_its_turn() || !self.playback.is_running())
    }

    /// Notes whether the work, which may fail part of the way, changed the cells on show.
    fn showing<T>(&mut self, work: impl FnOnce(&mut Timeline) -> T) -> T {
        let before = self.timeline.shown();
        let outcome = work(&mut self.timeline);
        self.revision += u64::from(self.timeline.shown() != before);
        outcome
    }

    /// With a step size of one, any generation may be shown.
    fn step_freely(&mut self, deadline: Instant) -> Result<(), WorldError> {
        let (from, due) = (self.world().generation().clone(), self.due());
        let outcome = self.showing(|timeline| timeline.advance(&due, deadline));
        self.playback.mark_done(&(self.world().generation() - &from));
        outcome
    }

    /// Stops between two batches if it can, to give the stats a chance.
    fn step_batches(&mut self, deadline: Instant) -> Result<(), WorldError> {
        if let Some(batch) = self.batch.clone() {
            return self.step_batch(batch, deadline);
        }
        let (from, due) = (self.world().generation().clone(), self.due());
        let done = |live: &Self| live.world().generation() - &from;
        while done(self) < due {
            let started = Instant::now();
            let batch = self.begin_batch(done(self).max(self.last_progress.clone()))?;
            self.step_batch(batch, deadline)?;
            if self.batch.is_some() || Instant::now() + 2 * started.elapsed() >= deadline {
                break;
            }
        }
        Ok(())
    }

    fn step_batch(&mut self, batch: StepBatch, deadline: Instant) -> Result<(), WorldError> {
        let (end, generations) = (&batch.from + &batch.generations, batch.generations.clone());
        let left = &end - self.world().generation();
        self.batch = Some(batch);
        self.showing(|timeline| timeline.advance(&left, deadline))?;
        if *self.world().generation() == end {
            self.end_batch();
            self.playback.mark_done(&generations);
        }
        Ok(())
    }

    /// While running, a batch is as many steps as fit the generations of about one frame.
    fn begin_batch(&mut self, per_frame: BigCount) -> Result<StepBatch, WorldError> {
        let (step, mut generations) = (self.playback.step_size(), self.due());
        if self.playback.is_running() {
            generations = generations.min((per_frame / step).max(1.into()) * step);
        }
        self.timeline.pin()?;
        Ok(StepBatch { from: self.world().generation().clone(), generations })
    }

    fn end_batch(&mut self) {
        self.batch = None;
        self.showing(Timeline::unpin);
    }

    fn drop_batch(&mut self) {
        self.batch = None;
        self.timeline.return_to_pin();
    }
}
