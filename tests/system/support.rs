//! Helpers that several test modules share.

use fearless_simd::Level;

#[cfg(feature = "app")]
pub use crate::machine::*;
use crate::prelude::*;

pub fn reference_engine() -> ReferenceEngine {
    ReferenceEngine::new(MemoryLimit::default())
}

/// The processor's widest vectors, AVX2 if those are wider, and the baseline, which has no machine code.
pub fn vector_levels() -> Vec<Level> {
    let mut levels = vec![Level::new(), Level::baseline()];
    #[cfg(target_arch = "x86_64")]
    levels.extend(Level::new().as_avx512().and(Level::new().as_avx2()).map(Level::Avx2));
    levels.dedup_by_key(|level| std::mem::discriminant(level));
    levels
}

/// Does all of a job.
pub fn advance(engine: &mut dyn Engine, mut job: Advance) {
    while job.generations > 0 {
        job = job.clone().after(engine.advance(job, None).unwrap());
    }
}

/// The cells of the first generation in the range, stepped to its end.
pub fn reference_after(
    grid: Grid,
    rule: &Rule,
    cells: &Cells,
    generations: std::ops::Range<u64>,
) -> Cells {
    let (mut engine, from) = (reference_engine(), generations.start);
    engine.load(grid, rule.states, cells).unwrap();
    advance(&mut engine, Advance { rule: rule.clone(), from, generations: generations.end - from });
    engine.cells().unwrap()
}

pub fn rule(text: &str) -> Rule {
    text.parse().unwrap()
}

pub fn library_cells(name: &str) -> Cells {
    find(name).unwrap().pattern.cells.clone()
}

/// A rule drawn evenly from all 2^18.
pub fn random_rule(seed: u64) -> Rule {
    let coin = Soup { density: 0.5, seed };
    let mask = |alive| {
        (0..=8).map(|count| u16::from(coin.is_alive(Point::new(count, alive))) << count).sum()
    };
    Rule::of_table(Table::from_counts(
        Neighbourhood::Moore,
        Counts { birth: mask(0), survival: mask(1) },
    ))
}

pub fn life_like_named_rules() -> impl Iterator<Item = Rule> {
    NAMED_RULES
        .iter()
        .map(|named| named.rule.clone())
        .filter(|rule| rule.family() == Family::LifeLike)
}

#[track_caller]
pub fn assert_same_cells(found: &Cells, expected: &Cells, case: &str) {
    if found != expected {
        let (mut found, mut expected) = (found.with_states(), expected.with_states());
        let mut pairs = std::iter::repeat_with(|| (found.next(), expected.next()));
        let (found, expected) = pairs.find(|(found, expected)| found != expected).unwrap();
        panic!("{case}: the first cell that differs is {found:?}, and should be {expected:?}");
    }
}
