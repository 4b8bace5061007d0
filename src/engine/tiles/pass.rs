//! What makes two passes alike.

use crate::engine::Advance;
use crate::rule::{LocalRule, StoredRule};

/// A rule and a depth. Passes of one kind turn equal cells into equal cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PassKind {
    pub rule: StoredRule,
    pub depth: u32,
}

impl PassKind {
    pub fn new(job: Advance<LocalRule<'_>>, depth: u32) -> Self {
        Self { rule: job.rule.stored(job.from), depth }
    }

    /// How many passes of this kind a job can start with.
    pub fn passes_in(&self, job: Advance<LocalRule<'_>>) -> u64 {
        let flips_phase = self.rule.alternates() && self.depth % 2 == 1;
        if flips_phase { 1 } else { job.generations / u64::from(self.depth) }
    }
}
