//! Von Neumann's automaton of 29 states (*Theory of Self-Reproducing Automata*, 1966), and two of 32 that
//! grew from it.

mod cell;
mod hutton;
mod legend;
mod neighbours;
mod transitions;

use super::legend::Legend;
use super::tree::{RuleTree, Summariser, clockwise};
use crate::grid::States;
use crate::rule::Neighbourhood;
use cell::Cell;
use neighbours::Neighbours;

/// One of the three rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variant {
    JvN29,
    /// Renato Nobili's of 1994, in which signals cross and confluent cells remember.
    Nobili32,
    /// Tim Hutton's of 2008, in which one wire both builds and retracts.
    Hutton32,
}

impl Variant {
    pub const ALL: [Self; 3] = [Self::JvN29, Self::Nobili32, Self::Hutton32];

    pub fn name(self) -> &'static str {
        match self {
            Self::JvN29 => "JvN29",
            Self::Nobili32 => "Nobili32",
            Self::Hutton32 => "Hutton32",
        }
    }

    pub fn states(self) -> States {
        States::new(if self == Self::JvN29 { 29 } else { 32 }).expect("both are in range")
    }

    pub fn tree(mut self) -> RuleTree {
        let start = (Cell::Ground, Neighbours::default());
        RuleTree::new(self.states(), clockwise(Neighbourhood::VonNeumann), &mut self, start)
            .expect("it has a few hundred nodes")
    }

    pub fn legend(self) -> Legend {
        legend::of(self.states())
    }
}

impl Summariser for Variant {
    type Summary = (Cell, Neighbours);

    fn add(
        &mut self,
        &(cell, neighbours): &Self::Summary,
        turn: usize,
        state: u8,
    ) -> Self::Summary {
        // Clockwise from the north, the neighbours' signals come in heading south, west, north and east.
        match turn as u8 {
            0 => (Cell::of(state), neighbours),
            turn => (cell, neighbours.with(Cell::of(state), 4 - turn, cell, *self)),
        }
    }

    fn result(&mut self, (cell, neighbours): &Self::Summary) -> u8 {
        let next = match self {
            Self::JvN29 => transitions::von_neumann,
            Self::Nobili32 => transitions::nobili,
            Self::Hutton32 => hutton::next,
        };
        next(*cell, neighbours).state()
    }
}
