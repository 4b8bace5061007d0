//! A transition function as a decision diagram, which Golly calls a *rule tree*.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::grid::States;
use crate::rule::{Neighbourhood, Table};

/// The states of the 3×3 cells, in reading order.
pub type Nearest = [u8; 9];

/// Where each cell is in [`Nearest`].
pub mod place {
    pub const NW: usize = 0;
    pub const N: usize = 1;
    pub const NE: usize = 2;
    pub const W: usize = 3;
    pub const C: usize = 4;
    pub const E: usize = 5;
    pub const SW: usize = 6;
    pub const S: usize = 7;
    pub const SE: usize = 8;
}
use place::*;

/// The cell, and then its neighbours clockwise from the north, as a rule table lists them.
pub const fn clockwise(neighbourhood: Neighbourhood) -> &'static [usize] {
    match neighbourhood {
        Neighbourhood::Moore => &[C, N, NE, E, SE, S, SW, W, NW],
        Neighbourhood::Hexagonal => &[C, N, E, SE, S, W, NW],
        Neighbourhood::VonNeumann => &[C, N, E, S, W],
    }
}

/// A diagram that asks each cell's state in turn. Equal nodes are kept once.
#[derive(Debug, PartialEq, Eq)]
pub struct RuleTree {
    pub states: States,
    /// The places of the cells, in the order in which they are asked.
    pub order: &'static [usize],
    /// A node has an entry for each state: where the next node starts, or for the last cell, the result.
    pub entries: Vec<u32>,
    pub root: u32,
}

/// The error for a tree that would pass [`RuleTree::MAX_ENTRIES`], or take too long to make.
#[derive(Debug, PartialEq, Eq)]
pub struct TreeTooLarge;

/// A transition function that takes in one cell at a time. A *summary* is all that it needs to know of the
/// cells so far, and the fewer there are of those, the sooner its tree is made.
pub trait Summariser {
    type Summary: Clone + Eq + Hash;

    /// `turn` counts the cells, from 0.
    fn add(&mut self, summary: &Self::Summary, turn: usize, state: u8) -> Self::Summary;

    fn result(&mut self, summary: &Self::Summary) -> u8;

    /// The first state that this turn's cell can have to the same effect as this one.
    fn first_alike(&self, _turn: usize, state: u8) -> u8 {
        state
    }

    /// Called for each summary that is kept until the tree is made.
    fn note_node(&mut self, _summary: &Self::Summary) {}

    /// Whether making the tree should stop.
    fn is_exhausted(&self) -> bool {
        false
    }
}

impl RuleTree {
    /// Every graphics adapter can bind a buffer of twice as many.
    pub const MAX_ENTRIES: usize = 1 << 24;

    pub fn new<S: Summariser>(
        states: States,
        order: &'static [usize],
        summariser: &mut S,
        start: S::Summary,
    ) -> Result<Self, TreeTooLarge> {
        let mut builder = TreeBuilder::new(states, order);
        let known = &mut vec![FxHashMap::default(); order.len()];
        let root = builder.node_for(summariser, known, start)?;
        Ok(builder.finish(root))
    }

    /// Of a two-state rule, on all eight neighbours.
    pub fn of_table(table: &Table) -> Self {
        const ORDER: &[usize] = clockwise(Neighbourhood::Moore);
        struct Index<'a>(&'a Table);
        impl Summariser for Index<'_> {
            type Summary = usize;

            fn add(&mut self, index: &usize, turn: usize, state: u8) -> usize {
                index | usize::from(state) << (SE - ORDER[turn])
            }

            fn result(&mut self, &index: &usize) -> u8 {
                self.0.lives(index).into()
            }
        }
        Self::new(States::TWO, ORDER, &mut Index(table), 0).expect("it has 512 cases")
    }

    /// The entry of a node for one state.
    #[inline(always)]
    pub fn child(&self, node: u32, state: u8) -> u32 {
        self.entries[node as usize + usize::from(state)]
    }

    pub fn next_state(&self, cells: &Nearest) -> u8 {
        self.order.iter().fold(self.root, |node, &place| self.child(node, cells[place])) as u8
    }
}

/// A tree that is being made, from its last nodes up.
pub struct TreeBuilder {
    tree: RuleTree,
    /// For each turn.
    nodes: Vec<FxHashMap<Box<[u32]>, u32>>,
}

impl TreeBuilder {
    pub fn new(states: States, order: &'static [usize]) -> Self {
        let tree = RuleTree { states, order, entries: Vec::new(), root: 0 };
        Self { tree, nodes: vec![FxHashMap::default(); order.len()] }
    }

    /// The node that asks the cell of this turn, and has these entries.
    pub fn node(&mut self, turn: usize, entries: Box<[u32]>) -> Result<u32, TreeTooLarge> {
        let all = &mut self.tree.entries;
        let node = *self.nodes[turn].entry(entries).or_insert_with_key(|entries| {
            all.extend_from_slice(entries);
            (all.len() - entries.len()) as u32
        });
        if all.len() > RuleTree::MAX_ENTRIES { Err(TreeTooLarge) } else { Ok(node) }
    }

    pub fn finish(self, root: u32) -> RuleTree {
        RuleTree { root, ..self.tree }
    }

    /// `known` has the nodes of the summaries met so far, for this turn and each later one.
    fn node_for<S: Summariser>(
        &mut self,
        summariser: &mut S,
        known: &mut [FxHashMap<S::Summary, u32>],
        summary: S::Summary,
    ) -> Result<u32, TreeTooLarge> {
        let turn = self.tree.order.len() - known.len();
        let Some((known, later)) = known.split_first_mut() else {
            return Ok(summariser.result(&summary).into());
        };
        if let Some(&node) = known.get(&summary) {
            return Ok(node);
        }
        summariser.note_node(&summary);
        if summariser.is_exhausted() {
            return Err(TreeTooLarge);
        }
        let mut entries = Vec::with_capacity(self.tree.states.count() as usize);
        for state in 0..=self.tree.states.last() {
            entries.push(match entries.get(usize::from(summariser.first_alike(turn, state))) {
                Some(&entry) => entry,
                None => {
                    let next = summariser.add(&summary, turn, state);
                    self.node_for(summariser, later, next)?
                }
            });
        }
        let node = self.node(turn, entries.into())?;
        known.insert(summary, node);
        Ok(node)
    }
}
