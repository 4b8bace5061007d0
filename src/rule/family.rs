//! The families that people sort rules into.

use super::{Rule, Transition, notation};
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
    OneDimensional,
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
            Self::OneDimensional => "one-dimensional",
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
            Self::OneDimensional => "One-dimensional",
            Self::Map => "MAP",
            Self::Multistate => "Rule tables",
        }
    }
}

impl Rule {
    pub fn family(&self) -> Family {
        match &self.transition {
            Transition::RangeOne(_) if self.states > States::TWO => Family::Generations,
            Transition::RangeOne(table) => notation::family_of(table),
            Transition::LargerThanLife(_) => Family::LargerThanLife,
            Transition::Multistate(_) => Family::Multistate,
        }
    }
}
