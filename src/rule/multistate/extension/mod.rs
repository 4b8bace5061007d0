//! The states that Golly adds to any two-state rule whose name ends in `History`, `Super` or `Investigator`.

mod investigator;
mod marks;

use super::legend::Legend;
use super::tree::{RuleTree, clockwise};
use crate::grid::{Cells, States};
use crate::rule::Table;

/// A set of states added to a two-state rule, its *base*.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extension {
    /// Trails, marks and walls.
    History,
    /// History's states, with more trails and marks, and labels.
    Super,
    /// Cells that stay put and act on their neighbours.
    Investigator,
}

impl Extension {
    pub const ALL: [Self; 3] = [Self::History, Self::Super, Self::Investigator];

    pub fn suffix(self) -> &'static str {
        match self {
            Self::History => "History",
            Self::Super => "Super",
            Self::Investigator => "Investigator",
        }
    }

    pub fn states(self) -> States {
        States::new(self.described().len() as u32).expect("each has 7 to 26")
    }

    /// Golly 5 runs a base with B0 and the highest survival count against its live background, so as
    /// [`Table::stored`] gives it, and so does this. It refuses any other base with B0, and so must the caller.
    pub fn tree(self, base: &Table) -> RuleTree {
        let [base, _] = base.stored(0);
        let (states, base) = (self.states(), Base::of(&base));
        let tree = match self {
            Self::History | Self::Super => marks::tree(states, base),
            Self::Investigator => investigator::tree(states, base),
        };
        tree.expect("a base has few nodes")
    }

    pub fn legend(self) -> Legend {
        Legend::of(self.described().iter().copied())
    }

    fn described(self) -> &'static [(&'static str, u32)] {
        match self {
            Self::History => &marks::HISTORY,
            Self::Super => &marks::SUPER,
            Self::Investigator => &investigator::STATES,
        }
    }

    /// Whether a cell counts as a live neighbour, and so is alive under the base alone.
    pub fn is_alive(self, state: u8) -> bool {
        match self {
            Self::History | Self::Super => state % 2 == 1,
            Self::Investigator => investigator::is_alive(state),
        }
    }

    /// The cells that are alive under the base alone, in state 1.
    pub fn live_cells(self, cells: &Cells) -> Cells {
        cells.map_states(|state| self.is_alive(state).into())
    }

    /// The state that is most like this one under another extension, or with none under the base alone.
    pub fn converted(self, state: u8, to: Option<Self>) -> u8 {
        match (self, to, state) {
            _ if to == Some(self) => state,
            (Self::History | Self::Super, Some(Self::History | Self::Super), ..=marks::WALL) => {
                state
            }
            (Self::Super, Some(Self::History), 7 | 8) => state - 4,
            (Self::Super, Some(Self::History), 10 | 12) => 2,
            (Self::History | Self::Super, Some(_), marks::WALL) => investigator::WALL,
            (Self::Investigator, Some(_), investigator::WALL) => marks::WALL,
            _ => self.is_alive(state).into(),
        }
    }
}

/// The base as a tree, so that one of its nodes sums up which of the cells so far are alive.
struct Base {
    tree: RuleTree,
    /// The extension's, which leaves out the cells that the base does not see.
    order: &'static [usize],
    /// For each turn of that, how many of those the tree asks about next.
    unseen: Vec<usize>,
}

impl Base {
    fn of(table: &Table) -> Self {
        let (tree, order) = (RuleTree::of_table(table), clockwise(table.neighbourhood()));
        let gaps = tree.order.split(|place| order.contains(place));
        Self { unseen: gaps.skip(1).map(<[usize]>::len).collect(), tree, order }
    }

    /// The node after a turn. After the last, it is 1 if the cell is to be alive.
    fn after(&self, node: u32, turn: usize, is_alive: bool) -> u32 {
        let node = self.tree.child(node, is_alive.into());
        (0..self.unseen[turn]).fold(node, |node, _| self.tree.child(node, 0))
    }

    fn after_centre(&self, is_alive: bool) -> u32 {
        self.after(self.tree.root, 0, is_alive)
    }
}

#[cfg(test)]
mod tests;
