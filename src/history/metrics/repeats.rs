//! Notices that the cells have died or come round again, from readings at any generations.
//!
//! Two readings with one fingerprint are a multiple of the period apart. The divisors of that are
//! then tried in order, which finds the period and checks the match a second time.

use std::collections::HashMap;

use crate::engine::Measure;
use crate::number::BigCount;
use crate::rule::Rule;

const MAX_FINGERPRINTS: usize = 1 << 17;

/// How a run was found to have settled.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Finding {
    Died {
        by: BigCount,
    },
    Repeats {
        period: u64,
        by: BigCount,
    },
    /// Some of the objects are ships, which will never meet anything.
    Escapes {
        objects: u64,
        ships: u64,
        by: BigCount,
    },
}

/// Under B0, equal cells on another background are another state.
type Fingerprint = (u64, bool);

struct PeriodTest {
    fingerprint: Fingerprint,
    /// The generations of the two readings that matched.
    matched: [BigCount; 2],
    /// The next to try is last.
    periods: Vec<u64>,
}

/// A cycle detector over fingerprints.
#[derive(Default)]
pub struct Repeats {
    seen: HashMap<Fingerprint, BigCount>,
    trial: Option<PeriodTest>,
    /// Whether the run has had its finding, which is told only once.
    pub is_spent: bool,
}

impl Repeats {
    pub fn is_testing(&self) -> bool {
        self.trial.is_some()
    }

    /// The generation that it needs a reading of.
    pub fn next_trial(&self) -> Option<BigCount> {
        let trial = self.trial.as_ref()?;
        Some(&trial.matched[1] + *trial.periods.last()?)
    }

    pub fn note(
        &mut self,
        generation: &BigCount,
        measure: &Measure,
        rule: &Rule,
    ) -> Option<Finding> {
        let finding = match measure.population.saturating_u64() {
            0 if !rule.needs_bounds() => Some(Finding::Died { by: generation.clone() }),
            _ => self
                .compare(generation, (measure.fingerprint, rule.background(generation.parity()))),
        };
        self.is_spent = finding.is_some();
        finding
    }

    fn compare(&mut self, generation: &BigCount, fingerprint: Fingerprint) -> Option<Finding> {
        let is_trial = self.next_trial().as_ref() == Some(generation);
        if let Some(mut trial) = self.trial.take().filter(|_| is_trial) {
            let period = trial.periods.pop()?;
            if fingerprint == trial.fingerprint {
                return Some(Finding::Repeats { period, by: trial.matched[0].clone() });
            }
            self.trial = Some(trial);
            return None;
        }
        if self.seen.len() >= MAX_FINGERPRINTS {
            self.seen.clear();
        }
        let earlier = self.seen.insert(fingerprint, generation.clone())?;
        let periods = divisors(&(generation - &earlier));
        self.trial =
            Some(PeriodTest { fingerprint, matched: [earlier, generation.clone()], periods });
        None
    }
}

/// From the greatest down. Of a huge number, only the small ones.
fn divisors(number: &BigCount) -> Vec<u64> {
    const MAX_TRIED: u64 = 1 << 16;
    let whole = number.saturating_u64();
    let small = (1..=whole.isqrt().min(MAX_TRIED)).filter(|&divisor| (number % divisor).is_zero());
    let with_partner =
        |divisor| [divisor, if whole.isqrt() <= MAX_TRIED { whole / divisor } else { divisor }];
    let mut all: Vec<_> = small.flat_map(with_partner).collect();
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
                let finding = repeats.note(
                    &now.into(),
                    &Measure { population: 1.into(), fingerprint },
                    &Rule::LIFE,
                );
                now = repeats.next_trial().map_or(now + stride, |it| it.saturating_u64());
                finding
            });
            let by = 100u64.next_multiple_of(stride).into();
            assert_eq!(finding, Some(Finding::Repeats { period, by }));
        }
    }
}
