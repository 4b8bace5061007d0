//! Life-like rules: their notations, their names, and the circuits that compute them.

mod circuit;
mod formulas;
mod named;
mod notation;
mod suffix;

pub use circuit::{Bits, Circuit, Gate, Logic, Wire};
pub use named::NAMED_RULES;
pub use notation::{RuleAndGrid, RuleError};
pub use suffix::split_suffix;

pub const MAX_NEIGHBOURS: u32 = 8;

/// Which numbers of live neighbours bring a dead cell to life, and which keep a live one alive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    /// Bit n is set if n neighbours give a birth.
    birth: u16,
    /// Bit n is set if a cell with n neighbours survives.
    survival: u16,
}

impl Rule {
    pub const LIFE: Self = Self::new(&[3], &[2, 3]);

    const fn new(birth: &[u32], survival: &[u32]) -> Self {
        const fn mask(counts: &[u32]) -> u16 {
            match counts {
                [] => 0,
                [count, rest @ ..] => 1 << *count | mask(rest),
            }
        }
        Self { birth: mask(birth), survival: mask(survival) }
    }

    /// The rule in which a cell's next state is `next_state(alive, live_neighbours)`.
    pub fn from_fn(next_state: impl Fn(bool, u32) -> bool) -> Self {
        let mask = |alive| {
            (0..=MAX_NEIGHBOURS).map(|count| u16::from(next_state(alive, count)) << count).sum()
        };
        Self { birth: mask(false), survival: mask(true) }
    }

    pub fn next_state(self, alive: bool, live_neighbours: u32) -> bool {
        let mask = if alive { self.survival } else { self.birth };
        mask >> live_neighbours & 1 == 1
    }

    /// This rule with one birth or survival condition flipped.
    pub fn toggled(self, alive: bool, live_neighbours: u32) -> Self {
        Self::from_fn(|state, count| {
            self.next_state(state, count) != ((state, count) == (alive, live_neighbours))
        })
    }

    /// Whether empty space is alive at this generation, which only happens with B0.
    ///
    /// Engines store the cells that differ from this background, as Golly does.
    pub fn background(self, generation: u64) -> bool {
        self.next_state(false, 0) && (self.next_state(true, MAX_NEIGHBOURS) || generation % 2 == 1)
    }

    /// The rule that takes the stored cells of `generation` to those of the next. It has no B0.
    pub fn stored_rule(self, generation: u64) -> Self {
        let before = self.background(generation);
        let after = self.background(generation ^ 1);
        Self::from_fn(|stored, count| {
            let count = if before { MAX_NEIGHBOURS - count } else { count };
            self.next_state(stored != before, count) != after
        })
    }

    /// The stored rules of `generation` and of the one after it.
    pub fn stored_rules(self, generation: u64) -> [Self; 2] {
        [generation, generation ^ 1].map(|at| self.stored_rule(at))
    }

    /// Whether even and odd generations need different stored rules.
    pub fn alternates(self) -> bool {
        self.stored_rule(0) != self.stored_rule(1)
    }
}

#[cfg(test)]
pub fn all_rules() -> impl Iterator<Item = Rule> {
    (0..512).flat_map(|birth| (0..512).map(move |survival| Rule { birth, survival }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stored_rules_keep_empty_space_empty() {
        for rule in all_rules() {
            assert!(!rule.stored_rule(0).next_state(false, 0), "{rule}");
            assert!(!rule.stored_rule(1).next_state(false, 0), "{rule}");
        }
    }

    #[test]
    fn the_negative_of_life_is_stored_as_life() {
        let negative: Rule = "B0123478/S01234678".parse().unwrap();
        assert_eq!(negative.stored_rule(0), Rule::LIFE);
        assert!(!negative.alternates());
    }
}
