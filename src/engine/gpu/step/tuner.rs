//! Tries shapes on the real work of a long run, so that measuring them wastes no generation.

use std::time::Duration;

use super::defaults::Defaults;
use super::kernel_source::{Coverage, KernelRule};
use super::known_shapes;
use super::search::Search;
use super::tuning::Shape;
use crate::rule::Inputs;

const TRIAL_TIME: Duration = Duration::from_millis(40);

/// The autotuner for one kind of work.
pub struct Tuner {
    /// What the work is called where its best shape is remembered.
    name: String,
    search: Search,
    starts_tiled: bool,
    /// How much stepping is still to come before the search starts; none for never.
    patience: Option<Duration>,
    /// The best rate of the trial so far, and its time. A new kernel starts with small submissions, which
    /// would pull a mean down. None until it has run once, which is when some drivers compile.
    trial: Option<(f64, Duration)>,
}

impl Tuner {
    pub fn new(defaults: &Defaults, rule: &KernelRule, coverage: Coverage) -> Self {
        let (name, patience) = (name_of(defaults, rule, coverage), defaults.tuning.patience);
        let mut search = Search::new(defaults, rule, coverage);
        patience
            .and_then(|_| known_shapes::get(&name))
            .into_iter()
            .for_each(|it| search.settle_on(it));
        let starts_tiled = coverage == Coverage::EveryTile && defaults.tiled(rule)[0];
        Self { name, search, starts_tiled, patience, trial: None }
    }

    /// The best that is known, and then one of strips for a job that is too short for that.
    pub fn best(&self) -> [Shape; 2] {
        let is_done = self.search.shape_to_try().is_none();
        let best = if self.starts_tiled && !is_done { Shape::TILED } else { self.search.best() };
        [best, if best.is_tiled() { self.search.first_guess() } else { best }]
    }

    pub fn shape_to_try(&self) -> Option<Shape> {
        self.search.shape_to_try().filter(|_| self.patience == Some(Duration::ZERO))
    }

    /// Takes in a submission of work that is long and large enough to judge by.
    pub fn record(&mut self, shape: Shape, units: u64, took: Duration) {
        if self.shape_to_try() != Some(shape) {
            self.patience = self.patience.map(|left| left.saturating_sub(took));
            return;
        }
        let rate = units as f64 / took.as_secs_f64();
        let so_far = self.trial.map(|(best, spent)| (best.max(rate), spent + took));
        self.trial = Some(so_far.unwrap_or_default());
        if let Some((rate, _)) = self.trial.take_if(|(_, spent)| *spent >= TRIAL_TIME) {
            self.search.report(rate);
            if self.search.shape_to_try().is_none() {
                known_shapes::remember(&self.name, self.search.best());
            }
        }
    }
}

/// Work of one name has about the same best shape.
fn name_of(defaults: &Defaults, rule: &KernelRule, coverage: Coverage) -> String {
    let stage = match rule {
        KernelRule::Tables([it, _]) if Inputs::for_table(it) == Inputs::Sums => {
            "Life-like".to_owned()
        }
        KernelRule::Tables([it, _]) if it.counts().is_some() => "totalistic".to_owned(),
        KernelRule::Circuit(circuit) => format!("{} gates", circuit.gates()),
        _ => "non-totalistic".to_owned(),
    };
    let tiles = match coverage {
        Coverage::EveryTile => defaults.tiling.tiles_per_page().next_power_of_two().to_string(),
        Coverage::AwakeTiles => "awake".to_owned(),
    };
    let (adapter, planes) = (&defaults.adapter, defaults.states.planes());
    let (device, version) =
        ([&adapter.name, adapter.backend, &adapter.driver], env!("CARGO_PKG_VERSION"));
    format!("{}; Zivot {version}; {stage}, {planes} planes, {tiles} tiles", device.join(", "))
}

#[cfg(test)]
mod tests {
    use super::super::Tuning;
    use super::*;
    use crate::gpu::AdapterSummary;
    use crate::rule::Table;

    #[test]
    fn what_was_found_serves_the_same_card_and_driver_only() {
        let tuner = |driver: &str| {
            let card =
                AdapterSummary { driver: driver.to_owned(), ..AdapterSummary::of_a_card(0, None) };
            let life = KernelRule::Tables([Table::LIFE; 2]);
            Tuner::new(
                &Defaults::new(&card, Tuning::for_adapter(&card)),
                &life,
                Coverage::AwakeTiles,
            )
        };
        let mut first = tuner("1.0");
        while let Some(shape) = first.shape_to_try() {
            first.record(shape, shape.workgroup_size.into(), TRIAL_TIME);
        }
        let (again, updated) = (tuner("1.0"), tuner("1.1"));
        assert_eq!((again.best()[0].workgroup_size, again.shape_to_try()), (256, None));
        assert_eq!(updated.best()[0].workgroup_size, 64);
    }
}
