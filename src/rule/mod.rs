//! Rules: their families, notations and names, and the circuits that compute them.
//!
//! Every rule is a [`Transition`] and a number of states, of which 0 is empty. A multi-state transition
//! gives a cell's next state. Any other only says whether a cell is to be alive, which is state 1. A live
//! cell that it gives up goes through any further states, one a generation, and only then is empty and can
//! be born again.

mod aliases;
mod circuit;
mod conversion;
mod family;
mod larger;
mod local;
pub mod multistate;
mod named;
mod notation;
mod stencil;
mod table;

use std::sync::Arc;

pub use circuit::{Bits, Circuit, Gate, Inputs, Logic, Wire};
pub use conversion::Conversion;
pub use family::Family;
pub use larger::{Larger, Spans};
pub use local::{LocalRule, StoredRule};
pub use multistate::{Extension, RuleFinder, RuleTable};
pub use named::{NAMED_RULES, NamedRule, Seed};
pub use notation::{EXACT, RuleAndGrid, RuleError, split_suffix, suffix_of};
pub use stencil::{CellShape, Outline, Stencil, WeightedRun};
pub use table::{Counts, Neighbourhood, Table};

use crate::grid::{Lattice, States};

/// The function that says what becomes of a cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Transition {
    /// Looks at the nearest cells.
    RangeOne(Table),
    /// Counts the cells within a range.
    LargerThanLife(Arc<Larger>),
    /// Looks at the states of the nearest cells.
    Multistate(Arc<RuleTable>),
}

/// A transition of range 1 with B0 has two states.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rule {
    pub transition: Transition,
    pub states: States,
}

impl Rule {
    pub const LIFE: Self = Self::of_table(Table::LIFE);

    pub const fn of_table(table: Table) -> Self {
        Self { transition: Transition::RangeOne(table), states: States::TWO }
    }

    pub fn table(&self) -> Option<Table> {
        match self.transition {
            Transition::RangeOne(table) => Some(table),
            Transition::LargerThanLife(_) | Transition::Multistate(_) => None,
        }
    }

    pub fn rule_table(&self) -> Option<&RuleTable> {
        if let Transition::Multistate(table) = &self.transition { Some(table) } else { None }
    }

    pub fn larger(&self) -> Option<&Larger> {
        if let Transition::LargerThanLife(larger) = &self.transition { Some(larger) } else { None }
    }

    /// Text that parses to this rule on any machine: its notation or its name, or else its whole file.
    pub fn definition(&self) -> String {
        let file = self.rule_table().and_then(RuleTable::file_to_carry);
        file.map_or_else(|| self.to_string(), str::to_owned)
    }

    /// `lives` is what the transition says of the cell.
    pub fn next_state(&self, state: u8, lives: bool) -> u8 {
        match state {
            0 | 1 if lives => 1,
            0 => 0,
            _ if state == self.states.last() => 0,
            _ => state + 1,
        }
    }

    /// Whether empty space is alive at this generation. See [`Table::background`].
    pub fn background(&self, generation: u64) -> bool {
        match &self.transition {
            Transition::RangeOne(table) => table.background(generation),
            Transition::LargerThanLife(larger) => larger.background(generation),
            Transition::Multistate(_) => false,
        }
    }

    /// Larger than Life with B0 and no background would fill an open grid.
    pub fn needs_bounds(&self) -> bool {
        self.larger().is_some_and(|larger| larger.has_b0() && larger.count_in_background.is_none())
    }

    /// Whether the GPU engine can run it.
    pub fn suits_a_shader(&self) -> bool {
        self.larger().is_none_or(|larger| larger.stencil.suits_a_shader())
    }

    /// How many generations the background takes to come round: 2 if it flashes, else 1.
    pub fn background_period(&self) -> u64 {
        1 + u64::from(self.background(0) != self.background(1))
    }

    /// How far a cell sees, and so the furthest that anything moves in a generation.
    pub fn range(&self) -> u32 {
        match &self.transition {
            Transition::RangeOne(_) | Transition::Multistate(_) => 1,
            Transition::LargerThanLife(larger) => larger.stencil.reach(),
        }
    }

    pub fn lattice(&self) -> Lattice {
        let is_hexagonal = match self.larger() {
            Some(larger) => larger.stencil.cell_shape == CellShape::Hexagon,
            None => self.local().map(LocalRule::neighbourhood) == Some(Neighbourhood::Hexagonal),
        };
        if is_hexagonal { Lattice::Hexagons } else { Lattice::Squares }
    }
}

#[cfg(test)]
pub fn life_like_tables() -> impl Iterator<Item = Table> {
    let with_birth = |birth| (0..512).map(move |survival| Counts { birth, survival });
    (0..512).flat_map(with_birth).map(|counts| Table::from_counts(Neighbourhood::Moore, counts))
}
