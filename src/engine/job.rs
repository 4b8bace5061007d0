//! Requests to step.

use crate::number::BigCount;
use crate::rule::Rule;

/// A request to step at least one generation.
#[derive(Clone, Copy, Debug)]
pub struct Advance<R = Rule> {
    /// It must not need bounds that the grid lacks.
    pub rule: R,
    /// The generation that the cells are at, which rules with B0 need. Only its parity counts.
    pub from: u64,
    pub generations: u64,
}

impl<R> Advance<R> {
    /// What is left once `done` generations are.
    pub fn after(self, done: u64) -> Self {
        Self { rule: self.rule, from: self.from + done, generations: self.generations - done }
    }

    /// The same job for a stepper that knows one kind of transition.
    pub fn under<L>(&self, transition: L) -> Advance<L> {
        Advance { rule: transition, from: self.from, generations: self.generations }
    }
}

/// An [`Advance`] of any length.
#[derive(Clone, Debug)]
pub struct LongAdvance {
    pub rule: Rule,
    pub from: u64,
    pub generations: BigCount,
}

impl LongAdvance {
    /// The most that [`Self::capped`] has. Every depth of pass divides it.
    pub const CAP: u64 = 3 << 60;

    /// Its first part.
    pub fn capped(&self) -> Advance {
        let generations = self.generations.saturating_u64().min(Self::CAP);
        Advance { rule: self.rule.clone(), from: self.from % 2, generations }
    }

    /// What is left once `done` generations are.
    pub fn after(&self, done: &BigCount) -> Self {
        let from = self.from % 2 + done.parity();
        Self { rule: self.rule.clone(), from, generations: &self.generations - done }
    }
}

impl From<Advance> for LongAdvance {
    fn from(Advance { rule, from, generations }: Advance) -> Self {
        Self { rule, from, generations: generations.into() }
    }
}
