//! When HashLife collects garbage, and what it does if that is not enough.

use super::budget::{MIN_BYTES_TO_TIDY, PARTS_PER_SUMMARY_PART};
use super::{Forest, HashLifeEngine};
use crate::engine::EngineError;
use crate::grid::quadtree::{EMPTY, MemoRetention, Node, NodeSummaries};

/// Between leaps, memory may hold what so many of the largest have added. A run whose leaps keep growing
/// keeps every memo, and one of many small leaps does not fill the machine with garbage.
const LEAPS_REMEMBERED: u64 = 32;

impl HashLifeEngine {
    /// Call before each try at a leap.
    pub(super) fn tidy(&mut self) {
        let (Forest { store, summaries }, budget) = (self.forest.get_mut(), &mut self.budget);
        if summaries.bytes()
            > budget.bytes_to_tidy.min(budget.limit.bytes()) / PARTS_PER_SUMMARY_PART
        {
            *summaries = NodeSummaries::default();
        }
        if self.trail.held.is_empty() {
            let added = store.bytes().saturating_sub(budget.bytes_after_leap);
            budget.bytes_to_tidy = budget.bytes_to_tidy.max(LEAPS_REMEMBERED * added);
            budget.bytes_after_leap = store.bytes();
            if store.bytes() > budget.bytes_to_tidy.min(budget.bytes_for_nodes()) {
                self.collect(None);
            }
        }
    }

    /// Call after adding nodes outside a leap. A new root is kept too, and gets its new id.
    pub(super) fn make_room(&mut self, new_root: Option<&mut Node>) -> Result<(), EngineError> {
        let most = self.budget.bytes_to_tidy.min(self.budget.bytes_for_nodes());
        if self.forest.get_mut().store.bytes() <= most {
            return Ok(());
        }
        self.trail.held.clear();
        let bytes = self.collect(new_root);
        self.budget.check(bytes)
    }

    /// Call when a leap has filled the memory. If what it holds is itself too much, the next is shorter.
    pub(super) fn make_room_to_leap(&mut self) -> Result<(), EngineError> {
        let most = self.budget.bytes_for_nodes();
        if self.collect(None) > most - most / 8
            || !self.forest.get_mut().store.can_grow_within(most)
        {
            self.trail.held.clear();
            self.collect(None);
            self.pace = self.budget.stride.halved().ok_or(self.budget.limit.exceeded())?;
        }
        Ok(())
    }

    /// Returns the bytes that are left in use.
    fn collect(&mut self, new_root: Option<&mut Node>) -> u64 {
        let Forest { store, summaries } = self.forest.get_mut();
        *summaries = NodeSummaries::default();
        let nodes = [Some(&mut self.root), self.pinned.as_mut(), self.cycle.mark_mut(), new_root];
        let own = nodes.into_iter().flatten().map(|node| &mut node.id);
        let mut places = Vec::from_iter(own.chain(&mut self.trail.held).filter(|id| **id != EMPTY));
        let mut roots = Vec::from_iter(places.iter().map(|id| **id));
        let before = store.bytes();
        let keeps_all = store.bytes_reached(&roots, MemoRetention::AllMemos) <= before / 2;
        store.collect(
            &mut roots,
            if keeps_all { MemoRetention::AllMemos } else { MemoRetention::MemosOfRoots },
        );
        places.iter_mut().zip(roots).for_each(|(place, id)| **place = id);
        log::debug!("HashLife collected {} MiB down to {}", before >> 20, store.bytes() >> 20);
        self.budget.bytes_after_leap = store.bytes();
        self.budget.bytes_to_tidy = MIN_BYTES_TO_TIDY.max(4 * store.bytes());
        store.bytes()
    }
}
