//! When `auto` tries another engine, and who wins.
//!
//! A *trial* copies the cells to a challenger and gives it the job for a while. A winner keeps what it
//! has done. Trials get a fixed share of the time, and each is twice as long as the last, so a wrong
//! guess costs little and hand-overs grow ever rarer.

use std::time::{Duration, Instant};

use super::speedometer::Speedometer;
use super::{AutoEngine, EngineKind};
use crate::engine::{Engine, EngineError, LongAdvance, is_past};
use crate::grid::Edge;
use crate::number::BigCount;
use crate::progress::Progress;
use crate::rule::Rule;

/// Stepping gets this many times as long as trials.
const STEPPING_SHARE: u32 = 14;
const FIRST_TRIAL: Duration = Duration::from_millis(2);
/// A far longer job than any before gets a trial at once, of this share of its time, up to a limit.
const JOB_PER_EARLY_TRIAL: f64 = 50.0;
const MAX_EARLY_TRIAL: Duration = Duration::from_millis(200);
const FAR_LONGER: u64 = 256;
/// A sparse pattern that is asked for so many generations goes to HashLife with no trial.
const GENERATIONS_WORTH_HASHING: u64 = 4096;
/// A challenger must be this many times as fast, and twice that to end its trial early.
const WINNING_MARGIN: f64 = 1.25;
/// HashLife gets faster as it learns a pattern. So it is harder to beat, by this factor, when its
/// challenger would take so many times as long as the run has had.
const HASHLIFE_HANDICAP: f64 = 4.0;
const LONG_WAY_TO_GO: f64 = 64.0;
/// Roughly, to copy a tile from one engine to another.
const TIME_PER_TILE: Duration = Duration::from_micros(8);
/// A longer copy holds up a run that is being watched, so it is made only for a job of more generations.
const QUICK_COPY: Duration = Duration::from_millis(100);
const GENERATIONS_WORTH_A_SLOW_COPY: u64 = 1 << 22;
/// Opening a device and compiling take a good part of a second.
const MIN_DEVICE_TRIAL: Duration = Duration::from_millis(100);
/// The GPU engine is left alone while it keeps up with jobs shorter than this, since it draws for free.
const GENERATIONS_OF_A_FRAME: u64 = 256;

/// An engine on trial, with a copy of the cells.
struct Challenger {
    kind: EngineKind,
    engine: Box<dyn Engine>,
    done: BigCount,
    speed: Speedometer,
    time_left: Duration,
}

/// What is known of how the engines do on the present cells, under one rule.
pub struct Race {
    rule: Option<Rule>,
    speed: Speedometer,
    worked: Duration,
    /// The time that trials have earned, and the length of the next.
    credit: Duration,
    trial_length: Duration,
    longest_job: BigCount,
    has_new_job: bool,
    trials: usize,
    challenger: Option<Challenger>,
}

impl Default for Race {
    fn default() -> Self {
        let (speed, worked, credit, longest_job, has_new_job, trials) = Default::default();
        let (rule, trial_length, challenger) = (None, FIRST_TRIAL, None);
        Self {
            rule,
            speed,
            worked,
            credit,
            trial_length,
            longest_job,
            has_new_job,
            trials,
            challenger,
        }
    }
}

impl Race {
    /// Call when the cells have changed, which leaves the challenger's copy behind.
    pub fn call_off_trial(&mut self) {
        self.challenger = None;
    }

    pub fn set_progress(&mut self, progress: &Progress) {
        self.challenger.iter_mut().for_each(|it| it.engine.set_progress(progress.clone()));
    }

    /// Call after a hand-over.
    pub fn time_afresh(&mut self) {
        (self.speed, self.credit, self.challenger) = Default::default();
    }
}

impl AutoEngine {
    /// A piece of a job, or of a trial.
    pub(super) fn race(
        &mut self,
        job: &LongAdvance,
        deadline: Option<Instant>,
    ) -> Result<BigCount, EngineError> {
        self.note_job(job)?;
        if self.race.challenger.is_none() && self.race.credit >= self.race.trial_length {
            let length = self.race.trial_length;
            self.race.trial_length = 2 * length;
            self.begin_trial(job, length)?;
        }
        if let Some(challenger) = self.race.challenger.take().filter(|it| it.done < job.generations)
        {
            return Ok(self.continue_trial(challenger, job, deadline));
        }
        let (started, race) = (Instant::now(), &mut self.race);
        let trial_due = started + race.trial_length.saturating_sub(race.credit) * STEPPING_SHARE;
        // Only HashLife would otherwise go on without end.
        let own_deadline = Some(trial_due).filter(|_| self.kind == EngineKind::HashLife);
        let done = self.engine.advance_far(job, deadline.into_iter().chain(own_deadline).min())?;
        let took = started.elapsed();
        race.speed.record(done.to_f64(), took);
        race.worked += took;
        if self.kind != EngineKind::Gpu || job.generations > GENERATIONS_OF_A_FRAME {
            race.credit += took / STEPPING_SHARE;
        }
        Ok(done)
    }

    fn note_job(&mut self, job: &LongAdvance) -> Result<(), EngineError> {
        if self.race.rule != Some(job.rule) {
            self.race = Race { rule: Some(job.rule), ..Race::default() };
        }
        let race = &mut self.race;
        let is_new = job.generations >= GENERATIONS_WORTH_HASHING
            && job.generations > &race.longest_job * FAR_LONGER;
        if is_new {
            (race.longest_job, race.has_new_job) = (job.generations.clone(), true);
        }
        if self.kind == EngineKind::HashLife || job.rule.table().is_none() {
            race.has_new_job = false;
        } else if is_new && self.engine.grid().edge() == Edge::Open && !self.is_dense()? {
            self.try_hand_over(EngineKind::HashLife)?;
        } else if self.race.speed.has_reading() && std::mem::take(&mut self.race.has_new_job) {
            let seconds =
                job.generations.to_f64() / self.race.speed.likely_rate() / JOB_PER_EARLY_TRIAL;
            let length = Duration::from_secs_f64(seconds.min(MAX_EARLY_TRIAL.as_secs_f64()));
            self.race.trials = 0;
            return self.begin_trial(job, length);
        }
        Ok(())
    }

    /// Does nothing if no engine is worth a trial of this length.
    fn begin_trial(&mut self, job: &LongAdvance, length: Duration) -> Result<(), EngineError> {
        let started = Instant::now();
        let tiles = self.engine.occupied_tiles_in(self.engine.grid().bounds());
        let copy = TIME_PER_TILE.saturating_mul(tiles.try_into().unwrap_or(u32::MAX));
        let may_try = |kind: &EngineKind| match kind {
            _ if *kind == self.kind || copy > length / 2 => false,
            EngineKind::HashLife => {
                job.rule.table().is_some()
                    && (copy <= QUICK_COPY || job.generations > GENERATIONS_WORTH_A_SLOW_COPY)
            }
            EngineKind::Gpu => self.device.is_some() && length >= MIN_DEVICE_TRIAL,
            EngineKind::Cpu => true,
        };
        let kinds = Vec::from_iter(
            [EngineKind::HashLife, EngineKind::Gpu, EngineKind::Cpu].into_iter().filter(may_try),
        );
        if let Some(&kind) = kinds.get(self.race.trials % kinds.len().max(1)) {
            self.race.trials += 1;
            if let Some(mut engine) = self.copy_to(kind)? {
                let copied_in = started.elapsed();
                // A tiled engine shows its rate at once, and only HashLife gains by a longer trial.
                let most =
                    if kind == EngineKind::Cpu { FIRST_TRIAL + 2 * copied_in } else { length };
                let time_left = length.saturating_sub(copied_in).max(length / 2).min(most);
                self.race.challenger = engine.prepare(job.capped()).is_ok().then(|| Challenger {
                    kind,
                    engine,
                    done: BigCount::ZERO,
                    speed: Speedometer::default(),
                    time_left,
                });
                self.race.credit = Duration::ZERO;
            }
        }
        Ok(())
    }

    /// Returns the generations done, which are none unless the challenger has won.
    fn continue_trial(
        &mut self,
        mut challenger: Challenger,
        job: &LongAdvance,
        deadline: Option<Instant>,
    ) -> BigCount {
        let to_beat = |rate: f64| {
            let is_long_way =
                job.generations.to_f64() / rate > LONG_WAY_TO_GO * self.race.worked.as_secs_f64();
            let handicap = if self.kind == EngineKind::HashLife && is_long_way {
                HASHLIFE_HANDICAP
            } else {
                1.0
            };
            WINNING_MARGIN * handicap * self.race.speed.likely_rate()
        };
        let has_won = loop {
            let (started, Challenger { engine, done, speed, time_left, .. }) =
                (Instant::now(), &mut challenger);
            let end = deadline.into_iter().chain([started + *time_left]).min();
            // A challenger that fails has only lost.
            let Ok(more) = engine.advance_far(&job.after(done), end) else { break false };
            *done += &more;
            speed.record(more.to_f64(), started.elapsed());
            *time_left = time_left.saturating_sub(started.elapsed());
            let lead = speed.proven_rate() / to_beat(speed.proven_rate());
            if time_left.is_zero()
                || *done == job.generations
                || (speed.has_reading() && lead > 2.0)
            {
                break lead > 1.0;
            } else if is_past(deadline) {
                self.race.challenger = Some(challenger);
                return BigCount::ZERO;
            }
        };
        let Challenger { kind, engine, done, speed, .. } = challenger;
        let rates = [speed.proven_rate(), self.race.speed.likely_rate()];
        log::debug!("{kind:?} did {:.3e} generations a second against {:.3e}", rates[0], rates[1]);
        if !has_won {
            self.set_aside(kind, engine);
            return BigCount::ZERO;
        }
        self.take_over(kind, engine);
        self.race.speed = speed;
        done
    }
}
