//! `Investigator`, whose states past 1 stay put or take turns, and act on the cells beside them.

use super::Base;
use crate::grid::States;
use crate::rule::multistate::tree::{RuleTree, Summariser, TreeTooLarge};

/// It acts as History's wall does.
pub const WALL: u8 = 3;

pub const STATES: [(&str, u32); 21] = [
    ("empty", 0x000000),
    ("alive", 0x00ec5b),
    ("killer, on", 0x00c0ff),
    ("killer, off", 0xff0000),
    ("eternal, on", 0xffffff),
    ("eternal, off", 0x4b4b4b),
    ("blinking killer, on", 0xef29ff),
    ("blinking killer, off", 0x650087),
    ("egg, on", 0xf3ec00),
    ("egg, off", 0xb08c00),
    ("blinking, on", 0x00a83c),
    ("blinking, off", 0x00501e),
    ("blinking egg, on", 0xff9628),
    ("blinking egg, off", 0x964b00),
    ("inverter", 0x2850ff),
    ("catalyst", 0xc0c0d0),
    ("killing catalyst", 0x808090),
    ("on for births only", 0xffa0c8),
    ("on for survival only", 0x960050),
    ("blinking, on for births", 0x50b4b4),
    ("blinking, on for survival", 0x146464),
];

pub fn is_alive(state: u8) -> bool {
    matches!(state, 1 | 2 | 4 | 6 | 8 | 10 | 12) || is_catalyst(state)
}

/// A birth beside one needs a neighbour in state 1 too.
fn is_catalyst(state: u8) -> bool {
    matches!(state, 15 | 16)
}

pub fn tree(states: States, base: Base) -> Result<RuleTree, TreeTooLarge> {
    RuleTree::new(states, base.order, &mut Investigator(base), Summary::Settled(0))
}

struct Investigator(Base);

/// A node is the base's.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Summary {
    /// No further neighbour can change the next state from this.
    Settled(u8),
    Empty {
        node: u32,
        has_catalyst: bool,
        has_parent: bool,
    },
    Alive {
        node: u32,
    },
}

impl Summariser for Investigator {
    type Summary = Summary;

    fn add(&mut self, summary: &Summary, turn: usize, cell: u8) -> Summary {
        let Self(base) = self;
        if turn == 0 {
            let node = base.after_centre(cell == 1);
            return match cell {
                0 => Summary::Empty { node, has_catalyst: false, has_parent: false },
                1 => Summary::Alive { node },
                6 | 10 | 12 | 19 => Summary::Settled(cell + 1),
                7 | 11 | 13 | 20 => Summary::Settled(cell - 1),
                _ => Summary::Settled(cell),
            };
        }
        match (*summary, cell) {
            (Summary::Settled(_), _) => *summary,
            (Summary::Empty { .. }, 8 | 9 | 12 | 13 | 14) => Summary::Settled(1),
            (Summary::Alive { .. }, 2 | 3 | 6 | 7 | 14 | 16) => Summary::Settled(0),
            (Summary::Empty { node, has_catalyst, has_parent }, _) => Summary::Empty {
                node: base.after(node, turn, is_alive(cell) || matches!(cell, 17 | 19)),
                has_catalyst: has_catalyst || is_catalyst(cell),
                has_parent: has_parent || cell == 1,
            },
            (Summary::Alive { node }, _) => Summary::Alive {
                node: base.after(node, turn, is_alive(cell) || matches!(cell, 18 | 20)),
            },
        }
    }

    fn result(&mut self, summary: &Summary) -> u8 {
        match *summary {
            Summary::Settled(next) => next,
            Summary::Empty { has_catalyst: true, has_parent: false, .. } => 0,
            Summary::Empty { node, .. } | Summary::Alive { node } => node as u8,
        }
    }
}
