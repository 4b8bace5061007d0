//! The rate of some work, as measured.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

const WINDOW: Duration = Duration::from_secs(2);

/// A moving average of units a second.
#[derive(Default)]
pub struct Meter {
    /// When units were done, and how many.
    samples: VecDeque<(Instant, f64)>,
}

impl Meter {
    pub fn record(&mut self, now: Instant, units: f64) {
        if units > 0.0 {
            self.samples.push_back((now, units));
        }
        while self.samples.len() > 2 && now - self.samples[0].0 > WINDOW {
            self.samples.pop_front();
        }
    }

    /// None until there is enough to go by.
    pub fn rate(&self) -> Option<f64> {
        let seconds = (self.samples.back()?.0 - self.samples.front()?.0).as_secs_f64();
        let units: f64 = self.samples.iter().skip(1).map(|sample| sample.1).sum();
        (seconds >= 0.2).then(|| units / seconds)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rate_follows_the_recent_past() {
        let (mut meter, start) = (Meter::default(), Instant::now());
        assert_eq!(meter.rate(), None);
        for tick in 0..40 {
            meter.record(
                start + Duration::from_millis(250 * tick),
                if tick < 20 { 999.0 } else { 5.0 },
            );
        }
        assert_eq!(meter.rate(), Some(20.0));
    }
}
