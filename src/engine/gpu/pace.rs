//! Sizing submissions from measured time, so that none holds up a frame or trips a watchdog.

use std::time::{Duration, Instant};

/// Far below the two seconds after which Windows resets a driver.
const LONGEST_SUBMISSION: Duration = Duration::from_millis(100);
/// How far past the largest submission measured so far the next one may go.
const MAX_GROWTH: u64 = 4;

/// The cost of one kind of work, in whatever units its owner counts.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pace {
    seconds_per_unit: f64,
    most_units: u64,
}

impl Pace {
    /// How many units to submit now; at least one.
    pub fn units_before(self, deadline: Option<Instant>) -> u64 {
        let left =
            deadline.map_or(Duration::MAX, |at| at.saturating_duration_since(Instant::now()));
        self.units_in(left.min(LONGEST_SUBMISSION))
    }

    fn units_in(self, time: Duration) -> u64 {
        let units = (time.as_secs_f64() / self.seconds_per_unit) as u64;
        units.min(self.most_units * MAX_GROWTH).max(1)
    }

    pub fn record(&mut self, units: u64, took: Duration) {
        self.seconds_per_unit = took.as_secs_f64() / units as f64;
        self.most_units = self.most_units.max(units);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn submissions_start_small_grow_in_steps_and_fit_the_time() {
        let (mut pace, budget) = (Pace::default(), Duration::from_micros(10_050));
        let mut sizes = Vec::new();
        for _ in 0..6 {
            let units = pace.units_in(budget);
            pace.record(units, Duration::from_micros(100 * units));
            sizes.push(units);
        }
        assert_eq!(sizes, [1, 4, 16, 64, 100, 100]);
        assert_eq!(pace.units_in(Duration::ZERO), 1);
    }
}
