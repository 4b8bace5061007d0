//! `History` and `Super`, in which the odd states are alive. History is Super's first seven states.

use super::Base;
use crate::grid::States;
use crate::rule::multistate::tree::{RuleTree, Summariser, TreeTooLarge};

/// It never changes, and kills the live cells beside it.
pub const WALL: u8 = 6;

pub const HISTORY: [(&str, u32); 7] = [
    ("empty", 0x000000),
    ("alive", 0x00ff00),
    ("once alive", 0x000080),
    ("marked, alive", 0xd8ffd8),
    ("marked, dead", 0xff0000),
    ("alive from the start", 0xffff00),
    ("wall", 0x606060),
];

pub const SUPER: [(&str, u32); 26] = [
    ("empty", 0x000000),
    ("alive", 0x00ff00),
    ("once alive", 0x0000a0),
    ("marked, alive", 0xffd8ff),
    ("marked, dead", 0xff0000),
    ("alive from the start", 0xffff00),
    ("wall", 0x606060),
    ("trail-ending mark, alive", 0xff69b4),
    ("trail-ending mark, dead", 0x800080),
    ("alive, second trail", 0x00bfff),
    ("second trail", 0x004080),
    ("alive, third trail", 0x40e0d0),
    ("third trail", 0x008040),
    ("alive, no trail, white", 0xffffff),
    ("vanishing label", 0xff6347),
    ("alive, no trail, salmon", 0xfa8072),
    ("removable label", 0xdb7093),
    ("alive, no trail, orange", 0xffa500),
    ("first cycling label", 0xf5deb3),
    ("alive, no trail, cyan", 0x00ffff),
    ("second cycling label", 0xc0c0c0),
    ("alive, no trail, lime", 0xc0ff80),
    ("third cycling label", 0xffb6c1),
    ("alive, no trail, green", 0x00ff7f),
    ("hidden label", 0x0c0c0c),
    ("alive, no trail, magenta", 0xff007f),
];

pub fn tree(states: States, base: Base) -> Result<RuleTree, TreeTooLarge> {
    RuleTree::new(states, base.order, &mut Marks(base), Summary::Settled(0))
}

struct Marks(Base);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Summary {
    /// No further neighbour can change the next state from this.
    Settled(u8),
    Open {
        state: u8,
        /// The base's.
        node: u32,
        /// The next state, unless the base gives life.
        if_dead: u8,
        parents: Parents,
    },
}

impl Summariser for Marks {
    type Summary = Summary;

    fn add(&mut self, summary: &Summary, turn: usize, cell: u8) -> Summary {
        let is_alive = cell % 2 == 1;
        match *summary {
            _ if turn == 0 && cell == WALL => Summary::Settled(WALL),
            _ if turn == 0 => Summary::Open {
                state: cell,
                node: self.0.after_centre(is_alive),
                if_dead: dead(cell),
                parents: Parents::NONE,
            },
            Summary::Settled(_) => *summary,
            Summary::Open { state: 7 | 8 | 13.., .. } if cell == WALL => Summary::Settled(0),
            Summary::Open { state, if_dead, .. } if cell == WALL && state % 2 == 1 => {
                Summary::Settled(if_dead)
            }
            Summary::Open { state, node, if_dead, parents } => Summary::Open {
                state,
                node: self.0.after(node, turn, is_alive),
                if_dead: touched_label(state, cell).unwrap_or(if_dead),
                parents: if is_alive && alive(state).is_none() {
                    parents.with(cell)
                } else {
                    parents
                },
            },
        }
    }

    fn result(&mut self, summary: &Summary) -> u8 {
        match *summary {
            Summary::Settled(next) | Summary::Open { node: 0, if_dead: next, .. } => next,
            Summary::Open { state, parents, .. } => alive(state).unwrap_or(parents.offspring()),
        }
    }
}

/// What a cell becomes if it is to be alive. None if that goes by its parents.
fn alive(state: u8) -> Option<u8> {
    match state {
        4 | 8 => Some(state - 1),
        _ => (state % 2 == 1).then_some(state),
    }
}

/// What a cell becomes if it is to be dead.
fn dead(state: u8) -> u8 {
    match state {
        5 => 4,
        1 | 3 | 7 | 9 | 11 => state + 1,
        _ if state == 14 || state % 2 == 1 => 0,
        _ => state,
    }
}

/// What a neighbour turns a label into, if anything.
fn touched_label(label: u8, neighbour: u8) -> Option<u8> {
    let is_alive = neighbour % 2 == 1;
    match (label, neighbour) {
        (16, _) if is_alive || neighbour == 14 => Some(14),
        (18, 22) | (20, 18) | (22, 20) => Some(neighbour),
        (24, _) if is_alive || neighbour == 14 || neighbour == 18 => Some(18),
        _ => None,
    }
}

/// The states of a cell's live neighbours, with a bit for each.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Parents(u32);

impl Parents {
    const NONE: Self = Self(0);
    const MARKED: u32 = 1 << 3;
    const TRAIL_ENDING: u32 = 1 << 7;
    /// The first state that leaves no trail.
    const NO_TRAIL: u8 = 13;

    /// One set stands for all those that give the same offspring whatever joins them.
    fn with(self, state: u8) -> Self {
        let all = Self(self.0 | 1 << state);
        match all.offspring() {
            1 if all.0 != Self::MARKED => Self(1 << 1),
            Self::NO_TRAIL if (all.0 & !Self::MARKED).count_ones() > 1 => {
                Self(Self::TRAIL_ENDING | 1 << Self::NO_TRAIL)
            }
            _ => all,
        }
    }

    /// The parents' state if they agree, and else the plainest one with or without a trail.
    fn offspring(self) -> u8 {
        let only_beside = |mark: u32| {
            let others = self.0 & !mark;
            others.is_power_of_two().then(|| others.ilog2() as u8)
        };
        match (only_beside(Self::MARKED), only_beside(Self::TRAIL_ENDING)) {
            (Some(state @ Self::NO_TRAIL..), _) | (_, Some(state @ (9 | 11))) => state,
            _ if (self.0 & !Self::TRAIL_ENDING).trailing_zeros() >= Self::NO_TRAIL.into() => {
                Self::NO_TRAIL
            }
            _ => 1,
        }
    }
}
