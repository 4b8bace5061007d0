//! Transitions on the nearest cells, as the fast engines take them.

use std::sync::Arc;

use super::multistate::tree::{Nearest, place};
use super::{Neighbourhood, Rule, RuleTable, Table, Transition};

/// A transition of range 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LocalRule<'a> {
    /// It says whether a cell is to be alive. Any further states age.
    Binary(Table),
    Multistate(&'a Arc<RuleTable>),
}

/// What a transition of range 1 does to the cells that engines store, from some generation on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StoredRule {
    /// For the first generation and every second one after it, and for the rest. See [`Table::stored`].
    Binary([Table; 2]),
    Multistate(Arc<RuleTable>),
}

impl LocalRule<'_> {
    pub fn stored(self, generation: u64) -> StoredRule {
        match self {
            Self::Binary(table) => StoredRule::Binary(table.stored(generation)),
            Self::Multistate(table) => StoredRule::Multistate(table.clone()),
        }
    }

    pub fn neighbourhood(self) -> Neighbourhood {
        match self {
            Self::Binary(table) => table.neighbourhood(),
            Self::Multistate(table) => table.neighbourhood,
        }
    }
}

impl StoredRule {
    /// Whether odd and even generations differ.
    pub fn alternates(&self) -> bool {
        matches!(self, Self::Binary([even, odd]) if even != odd)
    }

    /// The same from one generation later.
    pub fn a_generation_later(&self) -> Self {
        match self {
            &Self::Binary([even, odd]) => Self::Binary([odd, even]),
            Self::Multistate(_) => self.clone(),
        }
    }
}

impl Rule {
    /// None for Larger than Life.
    pub fn local(&self) -> Option<LocalRule<'_>> {
        match &self.transition {
            Transition::RangeOne(table) => Some(LocalRule::Binary(*table)),
            Transition::Multistate(table) => Some(LocalRule::Multistate(table)),
            Transition::LargerThanLife(_) => None,
        }
    }

    /// The function from the stored states of the nearest cells at this generation to the middle one's
    /// next. None for Larger than Life.
    pub fn local_function(&self, generation: u64) -> Option<impl Fn(&Nearest) -> u8> {
        let stored = self.local()?.stored(generation);
        Some(move |cells: &Nearest| match &stored {
            StoredRule::Binary([table, _]) => {
                let index =
                    cells.iter().fold(0, |index, &state| index << 1 | usize::from(state == 1));
                self.next_state(cells[place::C], table.lives(index))
            }
            StoredRule::Multistate(table) => table.tree().next_state(cells),
        })
    }
}
