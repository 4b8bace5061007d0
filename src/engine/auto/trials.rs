//! When `auto` tries another engine, and who wins.
//!
//! A *trial* copies the cells to a challenger and gives it the job for a while. A winner keeps what it
//! has done. Trials get at most a fixed share of the time, and each waits twice as long as the last,
//! so a wrong guess costs little and hand-overs grow ever rarer.

use std::time::{Duration, Instant};

use super::AutoEngine;
use super::race::{Challenger, EngineKind, FIRST_TRIAL, Race};
use crate::engine::{EngineError, LongAdvance, is_past};
use crate::grid::{Edge, States};
use crate::number::BigCount;

/// Stepping gets this many times as long as trials.
const STEPPING_SHARE: u32 = 20;
/// Or only this many, if tiles would take so many seconds over the job.
const STEPPING_SHARE_OF_A_HOPELESS_JOB: u32 = 3;
const HOPELESS_SECONDS: f64 = 3600.0;
/// Beside what the copy takes. A run that is being watched stands still for it.
const MAX_TRIAL: Duration = Duration::from_millis(200);
/// A job that is this many times as long as any before starts the trials afresh.
const FAR_LONGER: u64 = 256;
/// A sparse pattern that is asked for so many generations goes to HashLife with no trial.
const GENERATIONS_WORTH_HASHING: u64 = 4096;
/// Tiles that run this many times as fast as they have on average hold mostly ash. HashLife needs longer than
/// a trial to learn that, so it gets the cells without one, for as long as the run has had.
const SPEED_UP_OF_ASH: f64 = 2.0;
/// A challenger must be this many times as fast, and twice that to end its trial early.
const WINNING_MARGIN: f64 = 1.25;
/// HashLife gets faster as it learns a pattern. So on the open plane its rate counts this many times, while
/// tiles would take so many times as long as the run has had. If that is wrong, it costs that small share.
const HASHLIFE_HANDICAP: f64 = 8.0;
const LONG_WAY_TO_GO: f64 = 64.0;
/// An engine with this lead over the CPU engine's last rate does not race it again. With the second, it
/// does not race a card either.
const SAFE_LEAD: f64 = 2.0;
const LEAD_OF_A_CARD: f64 = 16.0;
/// Roughly, to copy a tile from one engine to another.
const TIME_PER_TILE: Duration = Duration::from_micros(8);
/// A longer copy holds up a run that is being watched, so it is made only for a job of more generations.
const QUICK_COPY: Duration = Duration::from_millis(100);
const GENERATIONS_WORTH_A_SLOW_COPY: u64 = 1 << 22;
/// Opening a device and compiling take a good part of a second.
const MIN_DEVICE_TRIAL: Duration = Duration::from_millis(100);
/// The GPU engine is left alone while it keeps up with jobs shorter than this, since it draws for free.
const GENERATIONS_OF_A_FRAME: u64 = 256;

impl AutoEngine {
    /// A piece of a job, or of a trial.
    pub(super) fn race(
        &mut self,
        job: &LongAdvance,
        deadline: Option<Instant>,
    ) -> Result<BigCount, EngineError> {
        self.note_job(job)?;
        self.note_ash(job)?;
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
        race.unsettled_for = race.unsettled_for.map(|before| before + done.to_f64());
        if self.kind != EngineKind::Gpu || job.generations > GENERATIONS_OF_A_FRAME {
            let is_hopeless = self.kind != EngineKind::HashLife
                && job.generations.to_f64() / race.speed.likely_rate() > HOPELESS_SECONDS;
            race.credit +=
                took / if is_hopeless { STEPPING_SHARE_OF_A_HOPELESS_JOB } else { STEPPING_SHARE };
        }
        Ok(done)
    }

    fn note_job(&mut self, job: &LongAdvance) -> Result<(), EngineError> {
        if self.race.rule.as_ref() != Some(&job.rule) {
            self.race = Race { rule: Some(job.rule.clone()), ..Race::default() };
        }
        if job.generations >= GENERATIONS_WORTH_HASHING
            && job.generations > &self.race.longest_job * FAR_LONGER
        {
            (self.race.longest_job, self.race.trial_length) =
                (job.generations.clone(), FIRST_TRIAL);
            // Under such a rule even a dense pattern is nearly always a machine.
            let is_machine = job.rule.soup_states() > States::TWO;
            if self.may_hash_untried(job) && (is_machine || !self.is_dense()?) {
                self.try_hand_over(EngineKind::HashLife)?;
            }
        }
        Ok(())
    }

    /// Whether the job is of a kind that HashLife may be given with no trial.
    fn may_hash_untried(&self, job: &LongAdvance) -> bool {
        self.kind != EngineKind::HashLife
            && job.rule.local().is_some()
            && self.engine.grid().edge() == Edge::Open
            && job.generations >= GENERATIONS_WORTH_HASHING
    }

    fn note_ash(&mut self, job: &LongAdvance) -> Result<(), EngineError> {
        let may_hash = self.may_hash_untried(job);
        let Race { speed, worked, unsettled_for, .. } = &mut self.race;
        let (rate, allowance) = (speed.likely_rate(), *worked);
        let is_worth_it =
            may_hash && job.generations.to_f64() > rate * allowance.as_secs_f64() / 2.0;
        let has_settled = |done: &mut f64| {
            speed.has_reading() && rate * allowance.as_secs_f64() > SPEED_UP_OF_ASH * *done
        };
        if is_worth_it
            && unsettled_for.take_if(has_settled).is_some()
            && self.try_hand_over(EngineKind::HashLife)?
        {
            (self.race.trial_length, self.race.cpu_rate) =
                (FIRST_TRIAL.max(allowance / STEPPING_SHARE), Some(rate));
        }
        Ok(())
    }

    /// Does nothing if no engine is worth a trial of this length.
    fn begin_trial(&mut self, job: &LongAdvance, length: Duration) -> Result<(), EngineError> {
        let (started, race) = (Instant::now(), &self.race);
        // How many times as fast as the CPU engine this one is, as far as is known.
        let lead = race
            .cpu_rate
            .filter(|_| self.kind != EngineKind::Cpu)
            .map(|it| race.speed.likely_rate() / it);
        let has_a_chance = |kind: &EngineKind| match kind {
            _ if *kind == self.kind => false,
            EngineKind::HashLife => job.rule.local().is_some(),
            EngineKind::Cpu => lead.is_none_or(|lead| lead < SAFE_LEAD),
            EngineKind::Gpu => {
                let is_close =
                    self.kind == EngineKind::Cpu || lead.is_some_and(|lead| lead < LEAD_OF_A_CARD);
                self.device.is_some()
                    && job.rule.suits_a_shader()
                    && length >= MIN_DEVICE_TRIAL
                    && is_close
            }
        };
        let kinds = [EngineKind::HashLife, EngineKind::Cpu, EngineKind::Gpu];
        let kinds = Vec::from_iter(kinds.into_iter().filter(has_a_chance));
        let Some(&kind) = kinds.get(race.trials % kinds.len().max(1)) else { return Ok(()) };
        let tiles = self.engine.occupied_tiles_in(self.engine.grid().bounds());
        let copy = TIME_PER_TILE.saturating_mul(tiles.try_into().unwrap_or(u32::MAX));
        let would_hold_up = kind == EngineKind::HashLife
            && copy > QUICK_COPY
            && job.generations <= GENERATIONS_WORTH_A_SLOW_COPY;
        self.race.trials += 1;
        if copy > length / 2 || would_hold_up {
            return Ok(());
        }
        if let Some(mut engine) = self.copy_to(kind)? {
            let copied_in = started.elapsed();
            // The CPU engine shows its rate at once.
            let most =
                if kind == EngineKind::Cpu { FIRST_TRIAL } else { MAX_TRIAL } + 2 * copied_in;
            let time_left = length.saturating_sub(copied_in).max(length / 2).min(most);
            let (done, speed) = Default::default();
            self.race.challenger = engine.prepare(job.capped()).is_ok().then(|| Challenger {
                kind,
                engine,
                done,
                speed,
                time_left,
            });
        }
        // The next must have earned what this one has really taken.
        (self.race.credit, self.race.trial_length) =
            (Duration::ZERO, self.race.trial_length.max(2 * started.elapsed()));
        Ok(())
    }

    /// Returns the generations done, which are none unless the challenger has won.
    fn continue_trial(
        &mut self,
        mut challenger: Challenger,
        job: &LongAdvance,
        deadline: Option<Instant>,
    ) -> BigCount {
        let (kind, own_rate) = (challenger.kind, self.race.speed.likely_rate());
        let to_beat = |rate: f64| {
            let tiled_rate = if kind == EngineKind::HashLife { own_rate } else { rate };
            let is_long_way = job.generations.to_f64() / tiled_rate
                > LONG_WAY_TO_GO * self.race.worked.as_secs_f64();
            let handicap = if is_long_way && self.engine.grid().edge() == Edge::Open {
                HASHLIFE_HANDICAP
            } else {
                1.0
            };
            WINNING_MARGIN
                * own_rate
                * match (kind, self.kind) {
                    (EngineKind::HashLife, _) => handicap.recip(),
                    (_, EngineKind::HashLife) => handicap,
                    _ => 1.0,
                }
        };
        let has_won = loop {
            let (started, Challenger { engine, done, speed, time_left, .. }) =
                (Instant::now(), &mut challenger);
            let end = deadline.into_iter().chain([started + *time_left]).min();
            // A challenger that fails has only lost.
            let piece = engine.advance_far(&job.after(done), end);
            let (Ok(more), Ok(())) = (piece, engine.finish()) else { break false };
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
        let cpu = [kind, self.kind].iter().position(|&it| it == EngineKind::Cpu);
        self.race.cpu_rate = cpu.map(|at| rates[at]).or(self.race.cpu_rate);
        if !has_won {
            self.set_aside(kind, engine);
            return BigCount::ZERO;
        }
        self.take_over(kind, engine);
        self.race.speed = speed;
        done
    }
}
