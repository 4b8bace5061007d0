//! When a run gives up.

use super::trial::Trial;

/// How far a run may go.
#[derive(Clone, Copy)]
pub struct Limit {
    pub generations: u64,
    pub work: u64,
}

impl Limit {
    pub const USUAL: Self = Self { generations: 1_000_000, work: 40_000_000 };
    pub const MAX_CELLS: u64 = 50_000_000;

    pub fn is_reached(self, trial: &Trial<'_>) -> bool {
        trial.generation() >= self.generations
            || trial.work() >= self.work
            || trial.population() > Self::MAX_CELLS
    }
}
