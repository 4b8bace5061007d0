//! The ways in which the CPU computes a rule of range 1.

use std::sync::Arc;

use super::{Program, StateCircuit};
use crate::grid::States;
use crate::rule::{RuleTable, StoredRule};

/// With more, looking up the cells near a change is quicker.
const MAX_GATES: usize = 1500;

/// A rule as the CPU computes it.
pub enum Method {
    /// For two states: one for even generations, and one for odd ones if those differ.
    Programs(Vec<Program>),
    Circuit(StateCircuit),
    Lookup(Arc<RuleTable>),
}

impl Method {
    pub fn new(rule: &StoredRule, states: States) -> Self {
        match rule {
            StoredRule::Binary(tables) if states == States::TWO => {
                let tables = &tables[..1 + usize::from(rule.alternates())];
                Self::Programs(tables.iter().copied().map(Program::new).collect())
            }
            &StoredRule::Binary([table, _]) => {
                Self::Circuit(StateCircuit::of_program(&Program::new(table), states))
            }
            StoredRule::Multistate(table) => StateCircuit::of_rule_table(table, MAX_GATES)
                .map_or_else(|| Self::Lookup(table.clone()), Self::Circuit),
        }
    }

    /// What `compile` makes of its circuits, starting with that of each parity of generation in turn.
    /// None if it has no circuit, or if that makes nothing.
    pub fn compiled<K>(&self, compile: impl Fn([&StateCircuit; 2]) -> Option<K>) -> Option<Vec<K>> {
        match self {
            Self::Programs(programs) => {
                let circuits = Vec::from_iter(
                    programs.iter().map(|it| StateCircuit::of_program(it, States::TWO)),
                );
                circuits
                    .iter()
                    .zip(circuits.iter().rev())
                    .map(|pair| compile(pair.into()))
                    .collect()
            }
            Self::Circuit(circuit) => Some(vec![compile([circuit; 2])?]),
            Self::Lookup(_) => None,
        }
    }
}
