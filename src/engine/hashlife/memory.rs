//! When HashLife collects garbage, and what it does if that is not enough.

use super::budget::{MIN_BYTES_TO_TIDY, PARTS_PER_SUMMARY_PART};
use super::small_leaves::SmallForest;
use super::{Forest, HashLifeEngine};
use crate::engine::EngineError;
use crate::grid::quadtree::{EMPTY, MemoRetention, Node, NodeSummaries};

/// Between leaps, memory may hold what so many of the largest have added. A run whose leaps keep growing
/// keeps every memo, and one of many small leaps does not fill the machine with garbage.
const LEAPS_REMEMBERED: u64 = 32;

impl HashLifeEngine {
    /// What the nodes take.
    fn node_bytes(&mut self) -> u64 {
        self.forest.get_mut().store.bytes() + self.small.as_ref().map_or(0, SmallForest::bytes)
    }

    /// Call before each try at a leap.
    pub(super) fn tidy(&mut self) {
        let bytes = self.node_bytes();
        let (summaries, budget) = (&mut self.forest.get_mut().summaries, &mut self.budget);
        if summaries.bytes()
            > budget.bytes_to_tidy.min(budget.limit.bytes()) / PARTS_PER_SUMMARY_PART
        {
            *summaries = NodeSummaries::default();
        }
        if self.trail.held.is_empty() {
            let added = bytes.saturating_sub(budget.bytes_after_leap);
            budget.bytes_to_tidy = budget.bytes_to_tidy.max(LEAPS_REMEMBERED * added);
            budget.bytes_after_leap = bytes;
            if bytes > budget.bytes_to_tidy.min(budget.bytes_for_nodes()) {
                self.collect(None);
            }
        }
    }

    /// Call after adding nodes outside a leap. A new root is kept too, and gets its new id.
    pub(super) fn make_room(&mut self, new_root: Option<&mut Node>) -> Result<(), EngineError> {
        if self.node_bytes() <= self.budget.bytes_to_tidy.min(self.budget.bytes_for_nodes()) {
            return Ok(());
        }
        self.trail.held.clear();
        let bytes = self.collect(new_root);
        self.budget.check(bytes)
    }

    /// Call when a leap has filled the memory. If what it holds is itself too much, the next is shorter.
    pub(super) fn make_room_to_leap(&mut self) -> Result<(), EngineError> {
        let (most, left) = (self.budget.bytes_for_nodes(), self.collect(None));
        let own = self.small.as_ref().map_or(&self.forest.get_mut().store, |small| &small.store);
        if left > most - most / 8 || !own.can_grow_within(most - (left - own.bytes())) {
            self.trail.held.clear();
            self.collect(None);
            self.pace = self.budget.stride.halved().ok_or(self.budget.limit.exceeded())?;
        }
        Ok(())
    }

    /// Returns the bytes that are left in use.
    fn collect(&mut self, new_root: Option<&mut Node>) -> u64 {
        let (before, Forest { store, summaries }) = (self.node_bytes(), self.forest.get_mut());
        *summaries = NodeSummaries::default();
        let held = match &mut self.small {
            Some(small) => {
                small.collect(&mut self.trail.held);
                &mut []
            }
            None => &mut self.trail.held[..],
        };
        let nodes = [Some(&mut self.root), self.pinned.as_mut(), self.cycle.mark_mut(), new_root];
        let own = nodes.into_iter().flatten().map(|node| &mut node.id);
        let mut places = Vec::from_iter(own.chain(held).filter(|id| **id != EMPTY));
        let mut roots = Vec::from_iter(places.iter().map(|id| **id));
        let keeping = MemoRetention::suiting(store, &roots);
        store.collect(&mut roots, keeping);
        places.iter_mut().zip(roots).for_each(|(place, id)| **place = id);
        // The next try needs the pairs again, so they count towards what is left.
        if let Some(small) = &mut self.small {
            small.copy_in(store, self.root);
        }
        let after = self.node_bytes();
        log::debug!("HashLife collected {} MiB down to {}", before >> 20, after >> 20);
        self.budget.bytes_after_leap = after;
        self.budget.bytes_to_tidy = MIN_BYTES_TO_TIDY.max(4 * after);
        after
    }
}
