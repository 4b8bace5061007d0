//! The nodes of some quadtrees.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use rustc_hash::FxHashMap;

use super::arena::{Allotment, Arena, Full, hash_of};
use super::leaf::{self, LEAF_LEVEL, LEAF_WORDS, LeafRows};
use crate::grid::States;

/// A node's number in its store. Equal squares have one number.
pub type Id = u32;
/// The empty square of any level.
pub const EMPTY: Id = 0;
/// North-west, north-east, south-west and south-east.
pub type Quarters = [Id; 4];

/// It is set in a leaf's id, so that branches of different levels never have the same quarters.
pub(super) const LEAF_BIT: Id = 1 << 31;
/// Two for its quarters, and one for its memo.
pub(super) const BRANCH_WORDS: usize = 3;

/// A node with its level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Node {
    pub id: Id,
    pub level: u32,
}

impl Node {
    /// The smallest root. A root is always a branch.
    pub const EMPTY_ROOT: Self = Self { id: EMPTY, level: LEAF_LEVEL + 1 };
}

/// A branch that is being looked for.
#[derive(Clone, Copy, Default)]
pub struct Lookup {
    key: [u64; 2],
    hash: u64,
}

/// Branches and leaves, each kept once. They stay until the next collection.
pub struct NodeStore {
    pub(super) branches: Arena,
    pub(super) leaves: Arena,
    planes: usize,
    leaf_words: usize,
}

#[inline(always)]
pub(super) fn key_of([a, b, c, d]: Quarters) -> [u64; 2] {
    [u64::from(a) | u64::from(b) << 32, u64::from(c) | u64::from(d) << 32]
}

#[inline(always)]
pub(super) fn halves(word: u64) -> [u32; 2] {
    [word as u32, (word >> 32) as u32]
}

impl NodeStore {
    pub fn new(planes: usize) -> Self {
        Self { planes: planes.max(1), ..Self::of_leaf_words(planes.max(1) * LEAF_WORDS) }
    }

    /// One whose leaves are so many words that mean what its user likes. It has no planes.
    pub fn of_leaf_words(words: usize) -> Self {
        let (branches, leaves) = (Arena::new(BRANCH_WORDS, 2), Arena::new(words, words));
        Self { branches, leaves, planes: 0, leaf_words: words }
    }

    pub fn planes(&self) -> usize {
        self.planes
    }

    /// Its nodes, roughly.
    pub fn size(&self) -> usize {
        (self.branches.end() + self.leaves.end()) as usize
    }

    pub fn bytes(&self) -> u64 {
        self.branches.bytes() + self.leaves.bytes()
    }

    /// How many planes the highest state in it needs.
    pub fn planes_in_use(&self) -> usize {
        let has = |&plane: &usize| {
            (1..self.leaves.end()).any(|leaf| self.leaf_words(leaf, plane, self.planes) != [0; _])
        };
        (0..self.planes).rfind(has).map_or(0, |plane| plane + 1)
    }

    pub fn can_grow_within(&self, most_bytes: u64) -> bool {
        let grown = self.branches.bytes_when_grown().zip(self.leaves.bytes_when_grown());
        grown.is_some_and(|(branches, leaves)| branches + leaves <= most_bytes)
    }

    /// Makes room after a [`Full`], unless it would then take more than so many bytes.
    pub fn grow_within(&mut self, most_bytes: u64) -> Result<(), Full> {
        self.can_grow_within(most_bytes).then_some(()).ok_or(Full)?;
        self.branches.grow();
        self.leaves.grow();
        Ok(())
    }

    #[inline(always)]
    pub fn quarters(&self, branch: Id) -> Quarters {
        let record = self.branches.record(branch, BRANCH_WORDS);
        let ([a, b], [c, d]) = (halves(record[0].load(Relaxed)), halves(record[1].load(Relaxed)));
        [a, b, c, d]
    }

    /// The node that was last noted for a branch, and the tag that says what it is. A new branch has
    /// the tag 0.
    #[inline(always)]
    pub fn memo(&self, branch: Id) -> (Id, u32) {
        halves(self.branches.record(branch, BRANCH_WORDS)[2].load(Acquire)).into()
    }

    #[inline(always)]
    pub fn set_memo(&self, branch: Id, node: Id, tag: u32) {
        let word = u64::from(node) | u64::from(tag) << 32;
        self.branches.record(branch, BRANCH_WORDS)[2].store(word, Release);
    }

    pub fn forget_memos(&mut self) {
        (1..self.branches.end()).for_each(|branch| self.set_memo(branch, EMPTY, 0));
    }

    pub fn join(&mut self, quarters: Quarters) -> Id {
        if quarters == [EMPTY; 4] { EMPTY } else { self.branches.add(&key_of(quarters)) }
    }

    /// Starts the same without growing. It takes two trips to memory, and the three steps let those of
    /// many lookups overlap.
    #[inline(always)]
    pub fn begin_join(&self, quarters: Quarters) -> Lookup {
        let key = key_of(quarters);
        let hash = hash_of(&key);
        self.branches.prefetch_slot(hash);
        Lookup { key, hash }
    }

    #[inline(always)]
    pub fn continue_join(&self, lookup: &Lookup) {
        self.branches.prefetch_match(lookup.hash, BRANCH_WORDS);
    }

    /// With `SHARED`, other threads may be adding too.
    #[inline(always)]
    pub fn finish_join<const SHARED: bool>(
        &self,
        Lookup { key, hash }: &Lookup,
        allotment: &mut Allotment,
    ) -> Result<Id, Full> {
        if key[0] | key[1] == 0 {
            return Ok(EMPTY);
        }
        self.branches.intern::<SHARED>((key, *hash), BRANCH_WORDS, allotment)
    }

    /// Starts to fetch a branch's quarters into the cache.
    #[inline(always)]
    pub fn prefetch_quarters(&self, branch: Id, are_leaves: bool) {
        for id in self.quarters(branch) {
            match are_leaves {
                true => self.leaves.prefetch_record(id & !LEAF_BIT, self.leaf_words),
                false => self.branches.prefetch_record(id, BRANCH_WORDS),
            }
        }
    }

    /// One plane of a leaf as it is kept. `planes` is the store's own.
    #[inline(always)]
    pub fn leaf_words(&self, leaf: Id, plane: usize, planes: usize) -> [u64; LEAF_WORDS] {
        let record = self.leaves.record(leaf & !LEAF_BIT, planes * LEAF_WORDS);
        let words = &record[plane * LEAF_WORDS..][..LEAF_WORDS];
        std::array::from_fn(|word| words[word].load(Relaxed))
    }

    /// A whole leaf as it is kept.
    #[inline(always)]
    pub fn words_of_leaf<const WORDS: usize>(&self, leaf: Id) -> [u64; WORDS] {
        let record = self.leaves.record(leaf & !LEAF_BIT, WORDS);
        std::array::from_fn(|word| record[word].load(Relaxed))
    }

    /// [`Self::finish_join`] for a leaf, from the words of all its planes.
    #[inline(always)]
    pub fn try_leaf<const SHARED: bool>(
        &self,
        words: &[u64],
        allotment: &mut Allotment,
    ) -> Result<Id, Full> {
        if words.iter().fold(0, |any, word| any | word) == 0 {
            return Ok(EMPTY);
        }
        Ok(self.leaves.intern::<SHARED>((words, hash_of(words)), words.len(), allotment)?
            | LEAF_BIT)
    }

    /// A plane past the store's last is empty.
    pub fn rows(&self, leaf: Id, plane: usize) -> LeafRows {
        match plane < self.planes {
            true => leaf::unpack(self.leaf_words(leaf, plane, self.planes)),
            false => LeafRows::default(),
        }
    }

    /// The cells of a leaf that are in any state but 0.
    pub fn occupied(&self, leaf: Id) -> LeafRows {
        (1..self.planes).fold(self.rows(leaf, 0), |cells, plane| {
            let rows = self.rows(leaf, plane);
            std::array::from_fn(|row| cells[row] | rows[row])
        })
    }

    /// The leaf that has these rows on each plane.
    pub fn leaf(&mut self, mut rows_of: impl FnMut(&Self, usize) -> LeafRows) -> Id {
        let mut words = [[0; LEAF_WORDS]; States::MAX_PLANES];
        for (plane, words) in words.iter_mut().enumerate().take(self.planes) {
            *words = leaf::pack(&rows_of(self, plane));
        }
        self.leaf_of_words(words[..self.planes].as_flattened())
    }

    pub fn leaf_of_words(&mut self, words: &[u64]) -> Id {
        if words.iter().all(|&word| word == 0) { EMPTY } else { self.leaves.add(words) | LEAF_BIT }
    }

    /// Copies a tree from another store, with its quarters in this order and each leaf made anew.
    pub fn import_with(
        &mut self,
        (from, root): (&Self, Node),
        order: [usize; 4],
        rows_of: &impl Fn(Id, usize) -> LeafRows,
    ) -> Node {
        fn copy(
            (to, from): (&mut NodeStore, &NodeStore),
            id: Id,
            (order, rows_of): ([usize; 4], &impl Fn(Id, usize) -> LeafRows),
            copies: &mut FxHashMap<Id, Id>,
        ) -> Id {
            if let Some(&known) = copies.get(&id) {
                return known;
            }
            let new = if id & LEAF_BIT != 0 {
                to.leaf(|_, plane| rows_of(id, plane))
            } else {
                let old = from.quarters(id);
                let quarters = order.map(|at| copy((to, from), old[at], (order, rows_of), copies));
                to.join(quarters)
            };
            copies.insert(id, new);
            new
        }
        let copies = &mut FxHashMap::from_iter([(EMPTY, EMPTY)]);
        Node { id: copy((self, from), root.id, (order, rows_of), copies), ..root }
    }

    /// The same, unchanged. Its states must fit this store's planes.
    pub fn import(&mut self, from: &Self, root: Node) -> Node {
        self.import_with((from, root), [0, 1, 2, 3], &|leaf, plane| from.rows(leaf, plane))
    }

    /// A store that has only this tree, without the cells whose states are not among these.
    pub fn within(&self, root: Node, states: States) -> (Self, Node) {
        let mut kept = Self::new(states.planes());
        let root = kept.import_with((self, root), [0, 1, 2, 3], &|leaf, plane| {
            let planes = Vec::from_iter((0..self.planes).map(|plane| self.rows(leaf, plane)));
            let lacking =
                |row: usize| states.lacking(planes.iter().map(|it: &LeafRows| it[row].into()));
            let rows = self.rows(leaf, plane);
            std::array::from_fn(|row| rows[row] & !lacking(row) as u32)
        });
        (kept, root)
    }
}
