//! The families that people sort rules into.

use super::{Neighbourhood, Rule, Transition, notation};
use crate::grid::States;

/// A family of rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    LifeLike,
    Generations,
    LargerThanLife,
    Isotropic,
    Hexagonal,
    VonNeumann,
    Map,
    Multistate,
}

impl Family {
    /// The name that scripts see.
    pub fn id(self) -> &'static str {
        match self {
            Self::LifeLike => "life-like",
            Self::Generations => "generations",
            Self::LargerThanLife => "larger-than-life",
            Self::Isotropic => "isotropic",
            Self::Hexagonal => "hexagonal",
            Self::VonNeumann => "von-neumann",
            Self::Map => "map",
            Self::Multistate => "rule-table",
        }
    }

    pub fn heading(self) -> &'static str {
        match self {
            Self::LifeLike => "Life-like",
            Self::Generations => "Generations",
            Self::LargerThanLife => "Larger than Life",
            Self::Isotropic => "Isotropic non-totalistic",
            Self::Hexagonal => "Hexagonal",
            Self::VonNeumann => "Von Neumann",
            Self::Map => "MAP",
            Self::Multistate => "Rule tables",
        }
    }
}

impl Rule {
    pub fn family(&self) -> Family {
        let table = match &self.transition {
            Transition::RangeOne(table) => table,
            Transition::LargerThanLife(_) => return Family::LargerThanLife,
            Transition::Multistate(_) => return Family::Multistate,
        };
        match (table.neighbourhood(), table.counts()) {
            _ if self.states > States::TWO => Family::Generations,
            (Neighbourhood::Moore, Some(_)) => Family::LifeLike,
            (Neighbourhood::Hexagonal, Some(_)) => Family::Hexagonal,
            (Neighbourhood::VonNeumann, Some(_)) => Family::VonNeumann,
            _ if notation::needs_map(table) => Family::Map,
            _ => Family::Isotropic,
        }
    }
}
