//! Timing an engine whose progress may come in leaps of any size.

use std::time::Duration;

/// A shorter stretch of work is too short to time.
const MIN_STRETCH: Duration = Duration::from_millis(1);
/// What an engine that has finished nothing yet may be in the middle of.
const FIRST_LEAP: f64 = 64.0;

/// Generations, and the seconds that they took.
#[derive(Clone, Copy, Default)]
struct Reading {
    generations: f64,
    seconds: f64,
}

/// An engine's rate of late, in generations for each second of its own work.
#[derive(Default)]
pub struct Speedometer {
    last: Option<Reading>,
    current: Reading,
    total_seconds: f64,
}

impl Speedometer {
    pub fn record(&mut self, generations: f64, took: Duration) {
        self.current.generations += generations;
        self.current.seconds += took.as_secs_f64();
        self.total_seconds += took.as_secs_f64();
        // Longer stretches are steadier, and a long run can afford them.
        let least = MIN_STRETCH.as_secs_f64().max(self.total_seconds / 16.0).min(0.25);
        if generations > 0.0 && self.current.seconds >= least {
            self.last = Some(std::mem::take(&mut self.current));
        }
    }

    pub fn has_reading(&self) -> bool {
        self.last.is_some()
    }

    /// The best that it has shown of late.
    pub fn proven_rate(&self) -> f64 {
        self.last.unwrap_or_default().rate().max(self.current.rate())
    }

    /// The same, or less if it is taking too long over its next leap for that, and if there is no reading,
    /// the most that it could turn out to be.
    pub fn likely_rate(&self) -> f64 {
        let under_way = self.last.map_or(FIRST_LEAP, |last| 2.0 * last.generations);
        let most = (self.current.generations + under_way) / self.current.seconds;
        self.last.map_or(most, |last| last.rate().min(most))
    }
}

impl Reading {
    fn rate(self) -> f64 {
        self.generations / self.seconds.max(1e-9)
    }
}
