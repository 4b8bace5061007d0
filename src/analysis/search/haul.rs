//! What a search has found, which apgsearch calls a *haul*.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::grid::{HashSoup, SoupSymmetry};
use crate::rule::{Rule, Table};

pub const SAMPLES: usize = 5;
pub const LONGEST_LIVED: usize = 10;

/// A soup that took long to settle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Methuselah {
    pub seed: String,
    pub lifespan: u64,
}

/// Why two hauls cannot be one.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum MergeError {
    #[error("it is a search of {0}, and not of {1}")]
    Unlike(String, String),
    #[error("the soup {0} would be counted twice")]
    Overlap(String),
}

/// The census of some soups. It is the same however they were shared out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Haul {
    pub table: Table,
    pub symmetry: SoupSymmetry,
    /// For each root, the numbers of the soups that are counted, in order and with gaps between.
    pub seeds: BTreeMap<String, Vec<Range<u64>>>,
    pub census: BTreeMap<String, u64>,
    /// For each code, the first few seeds that gave it.
    pub samples: BTreeMap<String, Vec<String>>,
    /// The longest first.
    pub longest_lived: Vec<Methuselah>,
}

impl Haul {
    pub fn new(table: Table, symmetry: SoupSymmetry) -> Self {
        let (seeds, census, samples, longest_lived) = Default::default();
        Self { table, symmetry, seeds, census, samples, longest_lived }
    }

    pub fn rule(&self) -> Rule {
        Rule::of_table(self.table)
    }

    /// Such as `B3/S23 in C1`.
    pub fn subject(&self) -> String {
        format!("{} in {}", self.rule(), self.symmetry.name())
    }

    pub fn soup(&self, seed: String) -> HashSoup {
        HashSoup { symmetry: self.symmetry, seed }
    }

    pub fn soups(&self) -> u64 {
        self.seeds.values().flatten().fold(0, |all, it| all.saturating_add(it.end - it.start))
    }

    pub fn objects(&self) -> u64 {
        self.census.values().fold(0, |all, &it| all.saturating_add(it))
    }

    pub fn rarest_first(&self) -> Vec<(&str, u64)> {
        let mut rows = Vec::from_iter(self.census.iter().map(|(code, &count)| (&**code, count)));
        rows.sort_by_key(|&(_, count)| count);
        rows
    }

    /// Those of these soups that are not counted yet.
    pub fn missing(&self, root: &str, wanted: Range<u64>) -> Vec<Range<u64>> {
        let (mut gaps, mut start) = (Vec::new(), wanted.start);
        for done in self.seeds.get(root).into_iter().flatten().chain([&(wanted.end..wanted.end)]) {
            gaps.extend(Some(start..done.start.min(wanted.end)).filter(|gap| !gap.is_empty()));
            start = start.max(done.end);
        }
        gaps
    }

    /// The least lifespan that could be among the longest.
    pub fn lifespan_to_match(&self) -> u64 {
        self.longest_lived.get(LONGEST_LIVED - 1).map_or(0, |it| it.lifespan)
    }

    /// After an error nothing has changed.
    pub fn merge(&mut self, other: Self) -> Result<(), MergeError> {
        if (self.table, self.symmetry) != (other.table, other.symmetry) {
            return Err(MergeError::Unlike(other.subject(), self.subject()));
        }
        let mut joined = Vec::new();
        for (root, ranges) in other.seeds {
            let all = self.seeds.get(&root).into_iter().flatten().cloned().chain(ranges);
            let all = united(all.collect())
                .map_err(|twice| MergeError::Overlap(format!("{root}{twice}")))?;
            joined.push((root, all));
        }
        self.seeds.extend(joined);
        for (code, count) in other.census {
            let total = self.census.entry(code).or_default();
            *total = total.saturating_add(count);
        }
        for (code, seeds) in other.samples {
            let all = self.samples.entry(code).or_default();
            all.extend(seeds);
            all.sort_by(|one, other| order_of(one).cmp(&order_of(other)));
            all.truncate(SAMPLES);
        }
        other.longest_lived.into_iter().for_each(|it| self.add_methuselah(it));
        Ok(())
    }

    pub fn add_methuselah(&mut self, methuselah: Methuselah) {
        self.longest_lived.push(methuselah);
        self.longest_lived.sort_by(|one, other| {
            let [one, other] = [one, other].map(|it| (Reverse(it.lifespan), order_of(&it.seed)));
            one.cmp(&other)
        });
        self.longest_lived.truncate(LONGEST_LIVED);
    }
}

/// With one root, this is the order of their numbers.
fn order_of(seed: &str) -> (usize, &str) {
    (seed.len(), seed)
}

/// In order, and joined where they touch. The error is a number that two of them have.
fn united(mut ranges: Vec<Range<u64>>) -> Result<Vec<Range<u64>>, u64> {
    let mut all = Vec::<Range<u64>>::new();
    ranges.sort_by_key(|range| range.start);
    for range in ranges.into_iter().filter(|range| !range.is_empty()) {
        match all.last_mut() {
            Some(last) if last.end > range.start => return Err(range.start),
            Some(last) if last.end == range.start => last.end = range.end,
            _ => all.push(range),
        }
    }
    Ok(all)
}
