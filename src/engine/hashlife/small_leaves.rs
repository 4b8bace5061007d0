//! The quadtree that rule tables are stepped in, whose leaves are 4×4 cells of a byte each.
//!
//! A cell of a rule table costs a walk down its tree, which is far more than its share of a circuit.
//! So it pays to remember even the smallest squares. A leap's cells are copied here, and its result back.

use rustc_hash::FxHashMap;

use crate::grid::States;
use crate::grid::quadtree::{
    Allotment, EMPTY, Full, Id, LEAF_LEVEL, LEAF_SIDE, LeafRows, MemoRetention, Node, NodeStore,
    Quarters,
};
use crate::rule::multistate::tree::RuleTree;

pub const SMALL_LEAF_LEVEL: u32 = 2;
const SIDE: usize = 1 << SMALL_LEAF_LEVEL;

/// The states of a leaf's cells.
type SmallLeaf = [[u8; SIDE]; SIDE];
/// One of the engine's own leaves, by planes.
type Planes = [LeafRows; States::MAX_PLANES];

/// A tree of small leaves, and which of its nodes are which of the engine's own.
pub struct SmallForest {
    pub store: NodeStore,
    /// The last leap's result. What it reaches outlasts a collection.
    pub last: Id,
    small_of: FxHashMap<Id, Id>,
    large_of: FxHashMap<Id, Id>,
}

impl SmallForest {
    pub fn new() -> Self {
        let store = NodeStore::of_leaf_words(size_of::<SmallLeaf>() / size_of::<u64>());
        Self { store, last: EMPTY, small_of: FxHashMap::default(), large_of: FxHashMap::default() }
    }

    pub fn bytes(&self) -> u64 {
        self.store.bytes() + 9 * (self.small_of.capacity() + self.large_of.capacity()) as u64
    }

    /// Call when the ids in either store have changed.
    pub fn forget_pairs(&mut self) {
        (self.small_of, self.large_of) = Default::default();
    }

    /// The same cells in small leaves.
    pub fn copy_in(&mut self, large: &NodeStore, Node { id, level }: Node) -> Id {
        if id == EMPTY {
            return EMPTY;
        } else if let Some(&known) = self.small_of.get(&id) {
            return known;
        }
        let small = if level == LEAF_LEVEL {
            let planes: Planes = std::array::from_fn(|plane| large.rows(id, plane));
            self.square_in(&planes[..large.planes()], [0, 0], LEAF_SIDE)
        } else {
            let quarters =
                large.quarters(id).map(|id| self.copy_in(large, Node { id, level: level - 1 }));
            self.store.join(quarters)
        };
        self.pair(id, small);
        small
    }

    /// The same cells in the engine's own leaves.
    pub fn copy_out(&mut self, large: &mut NodeStore, Node { id, level }: Node) -> Id {
        if id == EMPTY {
            return EMPTY;
        } else if let Some(&known) = self.large_of.get(&id) {
            return known;
        }
        let copy = if level == LEAF_LEVEL {
            let mut planes = Planes::default();
            self.square_out(id, &mut planes[..large.planes()], [0, 0], LEAF_SIDE);
            large.leaf(|_, plane| planes[plane])
        } else {
            let quarters = self
                .store
                .quarters(id)
                .map(|id| self.copy_out(large, Node { id, level: level - 1 }));
            large.join(quarters)
        };
        self.pair(copy, id);
        copy
    }

    fn pair(&mut self, large: Id, small: Id) {
        self.small_of.insert(large, small);
        self.large_of.insert(small, large);
    }

    fn square_in(&mut self, planes: &[LeafRows], [x, y]: [usize; 2], side: usize) -> Id {
        if side > SIDE {
            let quarters =
                corners([x, y], side).map(|corner| self.square_in(planes, corner, side / 2));
            return self.store.join(quarters);
        }
        // Multiplying copies four bits to the bottoms of four bytes.
        let spread = |bits: u32| ((bits >> x & 15) * 0x0020_4081) & 0x0101_0101;
        let row = |row: usize| {
            (0..).zip(planes).map(|(plane, rows)| spread(rows[y + row]) << plane).sum::<u32>()
        };
        let leaf: SmallLeaf = std::array::from_fn(|at| row(at).to_le_bytes());
        self.store.leaf_of_words(&bytemuck::cast::<_, [u64; 2]>(leaf))
    }

    fn square_out(&self, id: Id, planes: &mut [LeafRows], [x, y]: [usize; 2], side: usize) {
        if id == EMPTY {
            return;
        } else if side > SIDE {
            for (id, corner) in self.store.quarters(id).into_iter().zip(corners([x, y], side)) {
                self.square_out(id, planes, corner, side / 2);
            }
            return;
        }
        for (row, states) in cells_of(&self.store, id).into_iter().enumerate() {
            for (plane, rows) in planes.iter_mut().enumerate() {
                // Multiplying gathers the bottoms of four bytes into four bits.
                let bottoms = u32::from_le_bytes(states) >> plane & 0x0101_0101;
                rows[y + row] |= (bottoms.wrapping_mul(0x1020_4080) >> 28) << x;
            }
        }
    }

    /// Frees what neither the last result nor these nodes reach, and gives them their new ids.
    pub fn collect(&mut self, held: &mut Vec<Id>) {
        held.push(self.last);
        let keeping = MemoRetention::suiting(&self.store, held);
        self.store.collect(held, keeping);
        self.last = held.pop().expect("it was just pushed");
        self.forget_pairs();
    }
}

fn corners([x, y]: [usize; 2], side: usize) -> [[usize; 2]; 4] {
    [0, 1, 2, 3].map(|quarter| [x + quarter % 2 * side / 2, y + quarter / 2 * side / 2])
}

#[inline(always)]
fn cells_of(store: &NodeStore, leaf: Id) -> SmallLeaf {
    bytemuck::cast(store.words_of_leaf::<2>(leaf))
}

/// From four leaves to the leaf in their middle, up to two generations later.
#[inline(always)]
pub fn result<const SHARED: bool>(
    store: &NodeStore,
    leaves: Quarters,
    (tree, generations): (&RuleTree, u32),
    allotment: &mut Allotment,
) -> Result<Id, Full> {
    let mut cells = [0; 4 * SIDE * SIDE];
    for (leaf, [x, y]) in leaves.into_iter().zip(corners([0, 0], 2 * SIDE)) {
        for (row, states) in cells_of(store, leaf).iter().enumerate() {
            cells[(y + row) * 2 * SIDE + x..][..SIDE].copy_from_slice(states);
        }
    }
    if generations == 2 {
        cells = stepped::<1>(tree, &cells);
    }
    if generations > 0 {
        cells = stepped::<2>(tree, &cells);
    }
    let row =
        |row: usize| std::array::from_fn(|x| cells[(row + SIDE / 2) * 2 * SIDE + SIDE / 2 + x]);
    let middle: SmallLeaf = std::array::from_fn(row);
    store.try_leaf::<SHARED>(&bytemuck::cast::<_, [u64; 2]>(middle), allotment)
}

/// The next generation of 8×8 cells, less a margin. All the cells take each turn together, so that none
/// waits for memory.
#[inline(always)]
fn stepped<const MARGIN: usize>(tree: &RuleTree, cells: &[u8; 64]) -> [u8; 64] {
    let (mut nodes, inner) = ([[tree.root; 8]; 8], MARGIN..8 - MARGIN);
    for &place in tree.order {
        let seen = &cells[place / 3 * 8 + place % 3..][..46];
        for y in inner.clone() {
            for x in inner.clone() {
                nodes[y][x] = tree.child(nodes[y][x], seen[y * 8 + x - 9]);
            }
        }
    }
    std::array::from_fn(|at| nodes[at / 8][at % 8] as u8)
}
