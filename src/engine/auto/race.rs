//! What `auto` has measured of the engines.

use std::time::Duration;

use super::speedometer::Speedometer;
use crate::engine::Engine;
use crate::number::BigCount;
use crate::progress::Progress;
use crate::rule::Rule;

pub const FIRST_TRIAL: Duration = Duration::from_millis(2);

/// One of the engines that `auto` chooses among.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EngineKind {
    Gpu,
    Cpu,
    HashLife,
}

/// An engine on trial, with a copy of the cells.
pub struct Challenger {
    pub kind: EngineKind,
    pub engine: Box<dyn Engine>,
    pub done: BigCount,
    pub speed: Speedometer,
    pub time_left: Duration,
}

/// What is known of how the engines do on the present cells, under one rule.
pub struct Race {
    pub rule: Option<Rule>,
    pub speed: Speedometer,
    pub worked: Duration,
    /// The generations done in that time, until the cells are seen to have settled.
    pub unsettled_for: Option<f64>,
    /// The time that trials have earned, and the length of the next.
    pub credit: Duration,
    pub trial_length: Duration,
    pub longest_job: BigCount,
    pub trials: usize,
    /// In its last trial, or when it last handed over.
    pub cpu_rate: Option<f64>,
    pub challenger: Option<Challenger>,
}

impl Default for Race {
    fn default() -> Self {
        let (speed, worked, credit, longest_job, trials, cpu_rate) = Default::default();
        let (rule, trial_length, challenger) = (None, FIRST_TRIAL, None);
        Self {
            rule,
            speed,
            worked,
            unsettled_for: Some(0.0),
            credit,
            trial_length,
            longest_job,
            trials,
            cpu_rate,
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
