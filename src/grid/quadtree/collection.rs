//! Garbage collection, by marking and compacting.

use super::store::{LEAF_BIT, halves, key_of};
use super::{Id, NodeStore};

/// Which memos outlast a collection, and keep their nodes. Any other lasts only if its node does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MemoRetention {
    AllMemos,
    MemosOfRoots,
    NoMemos,
}

impl MemoRetention {
    /// All of them, if that still frees half of the store.
    pub fn suiting(store: &NodeStore, roots: &[Id]) -> Self {
        let keeps_all = store.bytes_reached(roots, Self::AllMemos) <= store.bytes() / 2;
        if keeps_all { Self::AllMemos } else { Self::MemosOfRoots }
    }
}

/// A bit for each branch, or for each leaf.
struct Marks {
    words: Vec<u64>,
    /// The marks in the words before each.
    ranks: Vec<u32>,
}

impl Marks {
    /// With the empty node marked.
    fn new(end: u32) -> Self {
        let mut marks = Self { words: vec![0; end.div_ceil(64) as usize], ranks: Vec::new() };
        marks.insert(0);
        marks
    }

    fn contains(&self, number: u32) -> bool {
        self.words[number as usize / 64] >> (number % 64) & 1 == 1
    }

    /// Whether it was unmarked.
    fn insert(&mut self, number: u32) -> bool {
        let is_new = !self.contains(number);
        self.words[number as usize / 64] |= 1 << (number % 64);
        is_new
    }

    fn count(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    fn note_ranks(&mut self) {
        let mut before = 0;
        for word in &self.words {
            self.ranks.push(before);
            before += word.count_ones();
        }
    }

    /// A marked number's place among them.
    fn rank_of(&self, number: u32) -> Option<u32> {
        let word = number as usize / 64;
        let earlier = || (self.words[word] & ((1 << (number % 64)) - 1)).count_ones();
        self.contains(number).then(|| self.ranks[word] + earlier())
    }
}

impl NodeStore {
    /// What the store would take after a collection.
    pub fn bytes_reached(&self, roots: &[Id], keeping: MemoRetention) -> u64 {
        let [branches, leaves] = self.marks(roots, keeping).map(|marks| marks.count());
        self.branches.bytes_for(branches) + self.leaves.bytes_for(leaves)
    }

    /// Frees every node that the roots do not reach, and gives them their new ids. No other id lasts.
    pub fn collect(&mut self, roots: &mut [Id], keeping: MemoRetention) {
        let mut marks = self.marks(roots, keeping);
        marks.iter_mut().for_each(Marks::note_ranks);
        let moved =
            |id: Id| Some(marks[(id >> 31) as usize].rank_of(id & !LEAF_BIT)? | id & LEAF_BIT);
        let of_marked = |id| moved(id).expect("a marked branch has marked quarters");
        self.leaves.retain(|number, _| marks[1].contains(number));
        self.branches.retain(|number, record| {
            if marks[0].contains(number) {
                let [[a, b], [c, d], [node, tag]] = [0, 1, 2].map(|word| halves(record[word]));
                record[..2].copy_from_slice(&key_of([a, b, c, d].map(of_marked)));
                record[2] = moved(node).map_or(0, |node| u64::from(node) | u64::from(tag) << 32);
            }
            marks[0].contains(number)
        });
        roots.iter_mut().for_each(|root| *root = of_marked(*root));
    }

    /// Of the branches, and of the leaves.
    fn marks(&self, roots: &[Id], keeping: MemoRetention) -> [Marks; 2] {
        let mut marks = [&self.branches, &self.leaves].map(|arena| Marks::new(arena.end()));
        let branches =
            roots.iter().filter(|&&id| keeping != MemoRetention::NoMemos && id & LEAF_BIT == 0);
        let mut pending = Vec::from_iter(branches.map(|&root| self.memo(root).0));
        pending.extend(roots);
        while let Some(id) = pending.pop() {
            if marks[(id >> 31) as usize].insert(id & !LEAF_BIT) && id & LEAF_BIT == 0 {
                pending.extend(self.quarters(id));
                pending.extend((keeping == MemoRetention::AllMemos).then(|| self.memo(id).0));
            }
        }
        marks
    }
}
