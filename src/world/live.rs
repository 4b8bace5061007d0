//! A world that runs in real time, a frame's worth of work at a go.
//!
//! A step of several generations is all or nothing. While it is under way, the generation before it
//! stays pinned on screen, so stepping by a period freezes an oscillator however slow the adapter.
//! An edit or a pause drops the step, so that it applies to the cells that the user sees.

use std::time::{Duration, Instant};

use super::meter::Meter;
use super::survey::{Count, Survey};
use super::{Playback, Speed, World, WorldError};
use crate::engine::GpuEngine;

/// Whole steps that are shown together once done.
#[derive(Clone, Copy)]
struct Batch {
    from: u64,
    generations: u64,
    /// False if there was no memory to pin, and the generations between are on show.
    pinned: bool,
}

pub struct LiveWorld {
    world: World<GpuEngine>,
    playback: Playback,
    batch: Option<Batch>,
    /// Goes up whenever the cells on show change.
    revision: u64,
    survey: Survey,
    meter: Meter,
    /// How many generations the last frame's work got through.
    last_progress: u64,
}

impl LiveWorld {
    /// Stepping's share of a frame. The rest is for input and drawing.
    pub const FRAME_BUDGET: Duration = Duration::from_millis(12);

    pub fn new(world: World<GpuEngine>) -> Self {
        Self {
            world,
            playback: Playback::default(),
            batch: None,
            revision: 0,
            survey: Survey::default(),
            meter: Meter::default(),
            last_progress: 0,
        }
    }

    pub fn world(&self) -> &World<GpuEngine> {
        &self.world
    }

    pub fn playback(&self) -> &Playback {
        &self.playback
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The generation on show.
    pub fn generation(&self) -> u64 {
        let pinned = self.batch.filter(|batch| batch.pinned);
        pinned.map_or(self.world.generation, |batch| batch.from)
    }

    /// The newest census, which on a large grid may be some frames old.
    pub fn count(&self) -> Option<Count> {
        self.survey.latest
    }

    pub fn generations_per_second(&self) -> Option<f64> {
        self.meter.rate().filter(|_| self.playback.is_running())
    }

    /// How far along the step under way is, from 0 to 1.
    pub fn step_progress(&self) -> Option<f32> {
        self.batch
            .map(|batch| (self.world.generation - batch.from) as f32 / batch.generations as f32)
    }

    /// Differs from an earlier value if there is something new to show.
    pub fn news(&self) -> impl PartialEq + use<> {
        (self.revision, self.world.generation, self.count().map(|count| count.revision))
    }

    /// Changes the world, as it is on show.
    pub fn edit<T>(&mut self, change: impl FnOnce(&mut World<GpuEngine>) -> T) -> T {
        self.drop_batch();
        self.playback.cancel_requests();
        self.revision += 1;
        change(&mut self.world)
    }

    pub fn set_running(&mut self, running: bool) {
        self.drop_batch();
        self.playback.set_running(running);
        self.meter = Meter::default();
    }

    pub fn set_speed(&mut self, speed: Speed) {
        self.playback.speed = speed;
        self.meter = Meter::default();
    }

    pub fn set_step_size(&mut self, generations: u64) {
        self.drop_batch();
        self.playback.cancel_requests();
        self.playback.set_step_size(generations);
    }

    /// Pauses, and steps this many generations as soon as it can.
    pub fn step(&mut self, generations: u64) {
        if self.playback.is_running() {
            self.drop_batch();
        }
        self.playback.request(generations);
    }

    /// How long after the last call [`Self::work`] has something to do; none if it never will.
    pub fn wait(&self) -> Option<Duration> {
        if self.batch.is_some() || !self.survey.is_current(self.revision) {
            return Some(Duration::ZERO);
        }
        self.playback.wait()
    }

    /// Steps and counts for about `budget`. `now` only drives the playback clock.
    pub fn work(&mut self, now: Instant, budget: Duration) -> Result<(), WorldError> {
        // The last frame may still be drawing, and that must not be measured as stepping.
        self.world.engine.gpu().wait().map_err(crate::engine::EngineError::from)?;
        let deadline = Instant::now() + budget;
        self.playback.tick(now);
        if !self.survey.is_under_way() && !self.is_waiting_for_census() {
            let started = Instant::now();
            self.last_progress = match (self.batch, self.playback.step_size()) {
                (None, 1) => self.step_freely(deadline)?,
                _ => self.step_batches(deadline)?,
            };
            self.survey.note_stepping(started.elapsed());
            self.meter.record(now, self.last_progress);
        }
        let is_idle = self.batch.is_none() && self.playback.due() == 0;
        let wants_census = !self.survey.is_current(self.revision)
            && !self.batch.is_some_and(|batch| batch.pinned)
            && (is_idle || self.survey.has_its_turn() || self.is_waiting_for_census());
        if wants_census || self.survey.is_under_way() {
            let generation = self.generation();
            self.survey.work(&mut self.world.engine, generation, self.revision, deadline)?;
        }
        Ok(())
    }

    /// A pinned generation cannot be counted, so it is counted before its batch begins.
    fn is_waiting_for_census(&self) -> bool {
        self.batch.is_none()
            && self.playback.step_size() > 1
            && !self.survey.is_current(self.revision)
            && (self.survey.has_its_turn() || !self.playback.is_running())
    }

    /// With a step size of one, any generation may be shown.
    fn step_freely(&mut self, deadline: Instant) -> Result<u64, WorldError> {
        let from = self.world.generation;
        let outcome = self.world.advance(self.playback.due(), Some(deadline));
        // A failure may come after some generations.
        self.playback.mark_done(self.world.generation - from);
        self.revision += u64::from(self.world.generation > from);
        outcome
    }

    /// Stops between two batches if it can, to give the census a chance.
    fn step_batches(&mut self, deadline: Instant) -> Result<u64, WorldError> {
        if let Some(batch) = self.batch {
            return self.step_batch(batch, deadline);
        }
        let (due, mut progress) = (self.playback.due(), 0);
        while progress < due {
            let started = Instant::now();
            let batch = self.begin_batch(self.last_progress.max(progress))?;
            progress += self.step_batch(batch, deadline)?;
            if self.batch.is_some() || Instant::now() + 2 * started.elapsed() >= deadline {
                break;
            }
        }
        Ok(progress)
    }

    fn step_batch(&mut self, batch: Batch, deadline: Instant) -> Result<u64, WorldError> {
        self.batch = Some(batch);
        let left = batch.generations - (self.world.generation - batch.from);
        let from = self.world.generation;
        let outcome = self.world.advance(left, Some(deadline));
        self.revision += u64::from(self.world.generation > from && !batch.pinned);
        let done = outcome?;
        if done == left {
            self.batch = None;
            self.revision += 1;
            self.world.engine.unpin();
            self.playback.mark_done(batch.generations);
        }
        Ok(done)
    }

    /// While running, a batch is as many steps as fit the generations of about one frame.
    fn begin_batch(&mut self, per_frame: u64) -> Result<Batch, WorldError> {
        let step = self.playback.step_size();
        let most =
            if self.playback.is_running() { (per_frame / step).max(1) * step } else { u64::MAX };
        Ok(Batch {
            from: self.world.generation,
            generations: self.playback.due().min(most),
            pinned: self.world.engine.pin()?,
        })
    }

    fn drop_batch(&mut self) {
        if let Some(batch) = self.batch.take().filter(|batch| batch.pinned) {
            // Only a broken device can fail here, and every later use of it says so.
            self.world.engine.return_to_pin().ok();
            self.world.generation = batch.from;
        }
    }
}
