//! Notices that the cells have died or come round again, from readings at any generations.
//!
//! Two readings with one fingerprint are a multiple of the period apart. The divisors of that are
//! then tried in order, which finds the period and checks the match a second time.

use std::collections::HashMap;

use crate::engine::Measure;
use crate::rule::Rule;

const MAX_FINGERPRINTS: usize = 1 << 17;

/// How a run was found to have settled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finding {
    Died { by: u64 },
    Repeats { period: u64, by: u64 },
}

/// Under B0, equal cells on another background are another state.
type Fingerprint = (u64, bool);

struct PeriodTest {
    fingerprint: Fingerprint,
    /// The generations of the two readings that matched.
    matched: [u64; 2],
    /// The next to try is last.
    periods: Vec<u64>,
}

/// A cycle detector over fingerprints.
#[derive(Default)]
pub struct Repeats {
    seen: HashMap<Fingerprint, u64>,
    trial: Option<PeriodTest>,
    is_spent: bool,
}

impl Repeats {
    /// Whether it has told its finding, which it does only once.
    pub fn is_spent(&self) -> bool {
        self.is_spent
    }

    /// The generation that it needs a reading of.
    pub fn next_trial(&self) -> Option<u64> {
        let trial = self.trial.as_ref()?;
        trial.matched[1].checked_add(*trial.periods.last()?)
    }

    pub fn note(&mut self, generation: u64, measure: Measure, rule: &Rule) -> Option<Finding> {
        let finding = match measure.population {
            0 if !rule.needs_bounds() => Some(Finding::Died { by: generation }),
            _ => self.compare(generation, (measure.fingerprint, rule.background(generation))),
        };
        self.is_spent = finding.is_some();
        finding
    }

    fn compare(&mut self, generation: u64, fingerprint: Fingerprint) -> Option<Finding> {
        let is_trial = self.next_trial() == Some(generation);
        if let Some(mut trial) = self.trial.take().filter(|_| is_trial) {
            let period = trial.periods.pop()?;
            if fingerprint == trial.fingerprint {
                return Some(Finding::Repeats { period, by: trial.matched[0] });
            }
            self.trial = Some(trial);
            return None;
        }
        if self.seen.len() >= MAX_FINGERPRINTS {
            self.seen.clear();
        }
        let earlier = self.seen.insert(fingerprint, generation)?;
        let periods = divisors(generation - earlier);
        self.trial = Some(PeriodTest { fingerprint, matched: [earlier, generation], periods });
        None
    }
}

/// From the greatest down.
fn divisors(number: u64) -> Vec<u64> {
    let small = (1..=number.isqrt()).filter(|&divisor| number.is_multiple_of(divisor));
    let mut all: Vec<_> = small.flat_map(|divisor| [divisor, number / divisor]).collect();
    all.sort_unstable_by(|one, other| other.cmp(one));
    all.dedup();
    all
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_least_period_is_found_whatever_the_stride() {
        for (period, stride) in [(1, 1), (1, 48), (2, 48), (15, 1), (15, 10), (30, 7), (177, 12)] {
            let (mut repeats, mut now) = (Repeats::default(), 0);
            let finding = (0..1000).find_map(|_| {
                let fingerprint = if now < 100 { 1000 + now } else { now % period };
                let finding =
                    repeats.note(now, Measure { population: 1, fingerprint }, &Rule::LIFE);
                now = repeats.next_trial().unwrap_or(now + stride);
                finding
            });
            let by = 100u64.next_multiple_of(stride);
            assert_eq!(finding, Some(Finding::Repeats { period, by }));
        }
    }
}
