//! The bottom of HashLife's recursion: from four leaves to the leaf in their middle, some generations
//! later. It is all that knows the rule.

use fearless_simd::{Level, dispatch};

use super::small_leaves::{self, SMALL_LEAF_LEVEL};
use crate::engine::bitslice::{BLOCK_HALO, Block, BlockStepper, Workroom};
use crate::grid::States;
use crate::grid::quadtree::{Allotment, Full, Id, LEAF_LEVEL, LEAF_WORDS, NodeStore, Quarters};
use crate::rule::{Extension, LocalRule, StoredRule};

/// The level of a branch whose quarters are leaves.
pub const BASE_LEVEL: u32 = LEAF_LEVEL + 1;

const MIDDLE: Block = Block::inside_margin(BLOCK_HALO as usize);

/// A rule, readied for stepping leaves.
pub struct BaseCase {
    vectors: Level,
    /// None for a rule table, which is stepped in small leaves.
    stepper: Option<BlockStepper>,
    /// From an even generation.
    rule: StoredRule,
    states: States,
}

/// One thread's room to work in.
#[derive(Default)]
pub struct Workspace {
    room: Workroom,
    leaves: Allotment,
    planes: Vec<Block>,
    words: Vec<u64>,
}

impl BaseCase {
    pub fn new(vectors: Level, rule: LocalRule<'_>, states: States) -> Self {
        let has_blocks = match rule {
            LocalRule::Binary(_) => true,
            LocalRule::Multistate(table) => {
                matches!(table.extends(), Some((_, Extension::History)))
            }
        };
        let rule = rule.stored(0);
        Self {
            vectors,
            stepper: has_blocks.then(|| BlockStepper::new(vectors, &rule, states)),
            rule,
            states,
        }
    }

    pub fn has_small_leaves(&self) -> bool {
        self.stepper.is_none()
    }

    /// That of the branches that it steps.
    pub fn level(&self) -> u32 {
        if self.has_small_leaves() { SMALL_LEAF_LEVEL + 1 } else { BASE_LEVEL }
    }

    pub fn is_for(&self, rule: LocalRule<'_>, states: States) -> bool {
        self.rule == rule.stored(0) && self.states == states
    }

    /// That of a generation, or 0 if the rule treats odd and even ones alike.
    pub fn parity_of(&self, generation: u64) -> usize {
        usize::from(generation % 2 == 1 && self.rule.alternates())
    }

    /// From a generation of this parity, so many later.
    pub fn result<const SHARED: bool>(
        &self,
        store: &NodeStore,
        leaves: Quarters,
        span: (usize, u32),
        Workspace { room, leaves: allotment, planes, words }: &mut Workspace,
    ) -> Result<Id, Full> {
        let stepper = match (&self.stepper, &self.rule) {
            (None, StoredRule::Multistate(table)) => {
                return small_leaves::result::<SHARED>(
                    store,
                    leaves,
                    (table.tree(), span.1),
                    allotment,
                );
            }
            (stepper, _) => stepper.as_ref().expect("only a rule table has none"),
        };
        dispatch!(self.vectors, _ => {
            if store.planes() == 1 {
                let mut block = [gather(store, leaves, 0, 1)];
                stepper.step(&mut block, span, room);
                store.try_leaf::<SHARED>(&middle(&block[0]), allotment)
            } else {
                planes.clear();
                planes.extend((0..store.planes()).map(|it| gather(store, leaves, it, store.planes())));
                stepper.step(planes, span, room);
                words.clear();
                planes.iter().for_each(|plane| words.extend(middle(plane)));
                store.try_leaf::<SHARED>(words, allotment)
            }
        })
    }

    /// For two states: the population of the middle after each generation.
    pub fn populations(
        &self,
        store: &NodeStore,
        (leaves, parity): (Quarters, usize),
        populations: &mut [u32],
        Workspace { room, .. }: &mut Workspace,
    ) {
        let stepper = self.stepper.as_ref().expect("only a rule table has none");
        dispatch!(self.vectors, _ => {
            let mut block = [gather(store, leaves, 0, 1)];
            for (done, population) in populations.iter_mut().enumerate() {
                stepper.step(&mut block, ((parity + done) % 2, 1), room);
                let count = |(&row, mask): (&u64, u64)| u64::from((row & mask).count_ones());
                *population = block[0].0.iter().zip(MIDDLE.0).map(count).sum::<u64>() as u32;
            }
        })
    }
}

/// A leaf's word has the rows of two bands, and a block's has one row of two leaves.
#[inline(always)]
fn gather(store: &NodeStore, leaves: Quarters, plane: usize, planes: usize) -> Block {
    let mut block = Block::EMPTY;
    for south in 0..2 {
        let west = store.leaf_words(leaves[2 * south], plane, planes);
        let east = store.leaf_words(leaves[2 * south + 1], plane, planes);
        for word in 0..LEAF_WORDS {
            let at = word / 2 * Block::BAND + 4 * south + word % 2 * 2;
            block.0[at] = west[word] & 0xffff_ffff | east[word] << 32;
            block.0[at + 1] = west[word] >> 32 | east[word] & !0xffff_ffff;
        }
    }
    block
}

#[inline(always)]
fn middle(block: &Block) -> [u64; LEAF_WORDS] {
    let mut rows = [0u32; 2 * LEAF_WORDS];
    for (at, row) in rows.iter_mut().enumerate() {
        *row = (block.0[at / 4 * Block::BAND + 2 + at % 4] >> 16) as u32;
    }
    std::array::from_fn(|word| u64::from(rows[2 * word]) | u64::from(rows[2 * word + 1]) << 32)
}
