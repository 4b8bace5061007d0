//! What makes two passes alike.

use crate::engine::Advance;
use crate::rule::Table;

/// A rule and a depth. Passes of one kind turn equal cells into equal cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PassKind {
    /// For the first generation and every second one after it, and for the rest.
    pub tables: [Table; 2],
    pub depth: u32,
}

impl PassKind {
    pub fn new(job: Advance<Table>, depth: u32) -> Self {
        Self { tables: job.rule.stored(job.from), depth }
    }

    /// How many passes of this kind a job can start with.
    pub fn passes_in(self, job: Advance<Table>) -> u64 {
        let flips_phase = self.tables[0] != self.tables[1] && self.depth % 2 == 1;
        if flips_phase { 1 } else { job.generations / u64::from(self.depth) }
    }
}
