//! One thread's part in a search.

use std::cmp::Reverse;
use std::collections::VecDeque;
use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use rustc_hash::FxHashMap;

use super::haul::SAMPLES;
use super::{Evolver, Haul, Methuselah};
use crate::analysis::AnalysisError;
use crate::analysis::outcome::Fate;
use crate::engine::HeadStart;
use crate::grid::{HashSoup, SoupSymmetry};
use crate::progress::Progress;

/// A batch should take about this long, which is the most that a kill loses of it.
const BATCH_TIME: Duration = Duration::from_millis(200);
const BATCH_SIZES: Range<u64> = 16..1 << 16;

/// What the workers share.
pub struct Ledger {
    pub haul: Haul,
    /// The soups that nobody has taken yet.
    pub queue: VecDeque<Range<u64>>,
}

pub fn lock(ledger: &Mutex<Ledger>) -> MutexGuard<'_, Ledger> {
    ledger.lock().unwrap_or_else(PoisonError::into_inner)
}

/// How many soups to take at a time.
pub struct BatchSize(pub u64);

impl BatchSize {
    pub const FIRST: Self = Self(BATCH_SIZES.start);

    /// For a batch that began then, and has just ended.
    pub fn adjust(&mut self, started: Instant) {
        let size = if started.elapsed() < BATCH_TIME { 2 * self.0 } else { self.0 / 2 };
        self.0 = size.clamp(BATCH_SIZES.start, BATCH_SIZES.end);
    }
}

/// A worker. It takes batches of soups from the ledger, and adds their hauls to it.
pub struct Worker {
    ledger: Arc<Mutex<Ledger>>,
    root: String,
    symmetry: SoupSymmetry,
    pub evolver: Evolver,
    pub progress: Progress,
    size: BatchSize,
}

impl Worker {
    pub fn new(ledger: Arc<Mutex<Ledger>>, root: String, progress: Progress) -> Self {
        let Haul { table, symmetry, .. } = lock(&ledger).haul;
        Self {
            ledger,
            root,
            symmetry,
            evolver: Evolver::new(table),
            progress,
            size: BatchSize::FIRST,
        }
    }

    pub fn soup(&self, number: u64) -> HashSoup {
        HashSoup { symmetry: self.symmetry, seed: format!("{}{number}", self.root) }
    }

    /// None once there are no more.
    pub fn take(&self, most: u64) -> Option<Range<u64>> {
        let queue = &mut lock(&self.ledger).queue;
        let Range { start, end } = queue.pop_front()?;
        let middle = end.min(start.saturating_add(most));
        if middle < end {
            queue.push_front(middle..end);
        }
        Some(start..middle)
    }

    /// Does a batch on the CPU, and returns whether there was one.
    pub fn work_alone(&mut self) -> Result<bool, AnalysisError> {
        let (Some(numbers), started) = (self.take(self.size.0), Instant::now()) else {
            return Ok(false);
        };
        self.count(numbers, std::iter::empty())?;
        self.size.adjust(started);
        Ok(true)
    }

    /// Runs the soups, each from its head start if it has one.
    pub fn count(
        &mut self,
        numbers: Range<u64>,
        mut head_starts: impl Iterator<Item = Option<HeadStart>>,
    ) -> Result<(), AnalysisError> {
        let (mut haul, to_match) = {
            let all = &lock(&self.ledger).haul;
            (Haul::new(all.table, all.symmetry), all.lifespan_to_match())
        };
        let (mut found, mut long_lived) =
            (FxHashMap::<Arc<str>, (u64, Vec<u64>)>::default(), Vec::new());
        for number in numbers.clone() {
            self.progress.check()?;
            let outcome = match head_starts.next().flatten().and_then(|it| self.evolver.finish(&it))
            {
                Some(outcome) => outcome,
                None => self.evolver.outcome(self.soup(number).words(), &self.progress)?,
            };
            if matches!(outcome.fate, Fate::Ash(_)) && outcome.settled_by >= to_match {
                long_lived.push((outcome.settled_by, number));
            }
            for code in outcome.fate.into_codes() {
                let (count, samples) = found.entry(code).or_default();
                *count += 1;
                if samples.len() < SAMPLES && samples.last() != Some(&number) {
                    samples.push(number);
                }
            }
        }
        // An exact lifespan is costly, so it is worked out only if it could be among the longest.
        long_lived.sort_by_key(|&it| Reverse(it));
        for (settled_by, number) in long_lived {
            if settled_by
                >= haul.lifespan_to_match().max(lock(&self.ledger).haul.lifespan_to_match())
            {
                let soup = self.soup(number);
                let lifespan = self.evolver.lifespan(&soup.cells(), &self.progress)?;
                haul.add_methuselah(Methuselah { seed: soup.seed, lifespan });
            }
        }
        for (code, (count, samples)) in found {
            haul.census.insert(code.to_string(), count);
            haul.samples.insert(
                code.to_string(),
                samples.into_iter().map(|it| self.soup(it).seed).collect(),
            );
        }
        haul.seeds.insert(self.root.clone(), vec![numbers]);
        lock(&self.ledger).haul.merge(haul).expect("each soup is handed out once");
        Ok(())
    }
}
