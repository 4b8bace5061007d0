//! Tries shapes on the real work of a long run, so that measuring them wastes no generation.

use std::time::Duration;

use super::search::Search;
use super::tuning::Shape;
use crate::engine::Advance;
use crate::gpu::AdapterSummary;
use crate::rule::LocalRule;

/// A shorter job comes from a paced window or is soon over. Either way, its speed says little.
const GENERATIONS_WORTH_TUNING: u64 = 4096;
const TRIAL_TIME: Duration = Duration::from_millis(40);

/// The autotuner, which times shapes on real work.
pub struct Tuner {
    search: Search,
    /// How much stepping is still to come before the search starts; none for never.
    patience: Option<Duration>,
    /// The cell updates and time of the trial so far. None until the shape has run once, which is
    /// when some drivers compile.
    trial: Option<(u64, Duration)>,
}

impl Tuner {
    pub fn new(first_guess: Shape, patience: Option<Duration>, adapter: &AdapterSummary) -> Self {
        Self { search: Search::new(first_guess, adapter), patience, trial: None }
    }

    pub fn best(&self) -> Shape {
        self.search.best()
    }

    pub fn is_done(&self) -> bool {
        self.search.shape_to_try().is_none()
    }

    pub fn shape_to_try(&self, job: Advance<LocalRule<'_>>) -> Option<Shape> {
        let is_time = self.patience == Some(Duration::ZERO);
        self.search
            .shape_to_try()
            .filter(|_| is_time && job.generations >= GENERATIONS_WORTH_TUNING)
    }

    pub fn record(
        &mut self,
        shape: Shape,
        job: Advance<LocalRule<'_>>,
        updates: u64,
        took: Duration,
    ) {
        if self.shape_to_try(job) != Some(shape) {
            self.patience = self.patience.map(|left| left.saturating_sub(took));
            return;
        }
        let so_far = self.trial.map(|(done, spent)| (done + updates, spent + took));
        self.trial = Some(so_far.unwrap_or_default());
        if let Some((done, spent)) = self.trial.take_if(|(_, spent)| *spent >= TRIAL_TIME) {
            self.search.report(done as f64 / spent.as_secs_f64());
        }
    }
}
