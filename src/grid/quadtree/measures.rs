//! Counting a tree's cells and finding their bounds, at a cost that goes by its different nodes.

use std::hash::BuildHasher;

use num_bigint::{BigInt, BigUint};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{EMPTY, Id, LEAF_LEVEL, LEAF_SIDE, Node, NodeStore};
use crate::grid::{BigPoint, BigRect, commonest_state};
use crate::number::BigCount;

/// What a node holds, in brief.
#[derive(Clone, Copy, Default)]
pub struct NodeSummary {
    /// These two stop at the most that they can hold.
    pub population: u64,
    /// Its occupied squares of 64×64 cells.
    pub tiles: u64,
    /// It depends only on the cells.
    pub hash: u64,
    /// The share of its cells that are occupied, which is 0 if it is too small to hold.
    pub density: f32,
    /// Of the occupied cells. A cell's age is one less than its state.
    pub mean_age: f32,
    /// That of a branch is its fullest quarter's.
    pub commonest_state: u8,
}

/// The summaries that have been worked out for one store since its last collection.
#[derive(Default)]
pub struct NodeSummaries(FxHashMap<Id, NodeSummary>);

impl NodeSummaries {
    pub fn bytes(&self) -> u64 {
        (self.0.capacity() * size_of::<(Id, NodeSummary)>()) as u64
    }

    pub fn of(&mut self, store: &NodeStore, Node { id, level }: Node) -> NodeSummary {
        if id == EMPTY {
            return NodeSummary::default();
        } else if let Some(&known) = self.0.get(&id) {
            return known;
        }
        let summary = if level == LEAF_LEVEL {
            of_leaf(store, id)
        } else {
            let parts = store.quarters(id).map(|id| self.of(store, Node { id, level: level - 1 }));
            let sum =
                |of: fn(&NodeSummary) -> u64| parts.iter().map(of).fold(0, u64::saturating_add);
            let weighted = |of: fn(&NodeSummary) -> f32| {
                parts.iter().map(|part| part.population as f32 * of(part)).sum::<f32>()
            };
            let fullest = parts.iter().max_by_key(|part| part.population);
            NodeSummary {
                population: sum(|part| part.population),
                tiles: sum(|part| part.tiles).max(1),
                hash: FxBuildHasher
                    .hash_one(parts.map(|part| part.hash.to_le_bytes()).as_flattened()),
                density: parts.iter().map(|part| part.density / 4.0).sum(),
                mean_age: weighted(|part| part.mean_age) / weighted(|_| 1.0),
                commonest_state: fullest.map_or(0, |part| part.commonest_state),
            }
        };
        self.0.insert(id, summary);
        summary
    }

    pub fn population(&mut self, store: &NodeStore, root: Node) -> BigCount {
        self.exact_population(store, root, &mut FxHashMap::default())
    }

    fn exact_population(
        &mut self,
        store: &NodeStore,
        node: Node,
        known: &mut FxHashMap<Id, BigCount>,
    ) -> BigCount {
        let population = self.of(store, node).population;
        if population < u64::MAX {
            return population.into();
        } else if let Some(population) = known.get(&node.id) {
            return population.clone();
        }
        let mut population = BigCount::ZERO;
        for id in store.quarters(node.id) {
            population += &self.exact_population(store, Node { id, level: node.level - 1 }, known);
        }
        known.insert(node.id, population.clone());
        population
    }
}

fn of_leaf(store: &NodeStore, leaf: Id) -> NodeSummary {
    let (mut occupied, mut states, mut hash) = (store.leaf_words(EMPTY, 0, store.planes()), 0, 0);
    for plane in 0..store.planes() {
        let words = store.leaf_words(leaf, plane, store.planes());
        occupied.iter_mut().zip(words).for_each(|(cells, word)| *cells |= word);
        states += words.iter().map(|word| word.count_ones() << plane).sum::<u32>();
        hash = FxBuildHasher.hash_one((hash, words));
    }
    let population: u32 = occupied.iter().map(|word| word.count_ones()).sum();
    let commonest_state = match store.planes() {
        1 => 1,
        planes => {
            let words = Vec::from_iter((0..planes).map(|it| store.leaf_words(leaf, it, planes)));
            commonest_state(&mut occupied, planes, |plane, at| words[plane][at])
        }
    };
    NodeSummary {
        commonest_state,
        population: population.into(),
        tiles: 0,
        hash,
        density: population as f32 / (LEAF_SIDE * LEAF_SIDE) as f32,
        mean_age: (states - population) as f32 / population as f32,
    }
}

impl NodeStore {
    /// The smallest rectangle around a root's cells.
    pub fn bounds(&self, root: Node) -> Option<BigRect> {
        let (corner, side) = (root.top_left(), BigInt::from(1) << root.level);
        let margins = |end| [0, 1].map(|axis| BigInt::from(self.margin(root, axis, end)));
        (root.id != EMPTY).then(|| BigRect {
            first: &corner + &BigPoint(margins(0)),
            last: &corner + &BigPoint(margins(1).map(|margin| &side - 1 - margin)),
        })
    }

    /// A bit for each column of a leaf, and for each row, that has a cell.
    pub fn lines_of(&self, leaf: Id) -> [u32; 2] {
        let rows = self.occupied(leaf).into_iter().enumerate();
        rows.fold([0; 2], |[columns, rows], (y, row)| {
            [columns | row, rows | u32::from(row != 0) << y]
        })
    }

    /// The empty columns or rows at the start (0) or the end (1) of an axis. It follows the different
    /// nodes that touch the first occupied line, a level at a time.
    fn margin(&self, root: Node, axis: usize, end: usize) -> BigUint {
        let (mut nodes, mut margin) = (vec![root.id], BigUint::ZERO);
        for level in (LEAF_LEVEL..root.level).rev() {
            let on_side = |side: usize| {
                let all = nodes.iter().flat_map(|&id| self.quarters(id).into_iter().enumerate());
                let ids = all.filter(|&(at, id)| at >> axis & 1 == side && id != EMPTY);
                Vec::from_iter(ids.map(|(_, id)| id))
            };
            let nearer = on_side(end);
            margin.set_bit(level.into(), nearer.is_empty());
            nodes = if nearer.is_empty() { on_side(1 - end) } else { nearer };
            nodes.sort_unstable();
            nodes.dedup();
        }
        let lines = nodes.iter().fold(0, |lines, &leaf| lines | self.lines_of(leaf)[axis]);
        margin + [lines.trailing_zeros(), lines.leading_zeros()][end]
    }
}
