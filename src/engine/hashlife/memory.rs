//! When HashLife collects garbage, and what it does if that is not enough.

use super::stride::Stride;
use super::{Forest, HashLifeEngine};
use crate::engine::{EngineError, MemoryLimit};
use crate::grid::quadtree::{EMPTY, Keeping, Node, NodeSummaries};

/// Less than this is never worth a collection, unless it is the limit.
const MIN_BYTES_TO_TIDY: u64 = 256 << 20;
/// Between leaps, memory may hold what so many of the largest have added. A run whose leaps keep growing
/// keeps every memo, and one of many small leaps does not fill the machine with garbage.
const LEAPS_REMEMBERED: u64 = 32;
/// The summaries may take one part in so many of the limit.
const PARTS_PER_SUMMARY_PART: u64 = 8;

/// The memory limit, and how the memory has been used.
pub struct Budget {
    limit: MemoryLimit,
    /// Of the last leap that was tried.
    pub stride: Stride,
    /// What the store took when the last leap ended, and when it is next to be collected.
    bytes_after_leap: u64,
    bytes_to_tidy: u64,
}

impl Budget {
    pub fn new(limit: MemoryLimit) -> Self {
        Self { limit, stride: Stride::ONE, bytes_after_leap: 0, bytes_to_tidy: MIN_BYTES_TO_TIDY }
    }

    pub fn bytes_for_nodes(&self) -> u64 {
        self.limit.bytes() - self.limit.bytes() / PARTS_PER_SUMMARY_PART
    }

    pub fn check(&self, bytes: u64) -> Result<(), EngineError> {
        if bytes <= self.bytes_for_nodes() { Ok(()) } else { Err(self.limit.exceeded()) }
    }
}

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
        let keeps_all = store.bytes_reached(&roots, Keeping::AllMemos) <= before / 2;
        store
            .collect(&mut roots, if keeps_all { Keeping::AllMemos } else { Keeping::MemosOfRoots });
        places.iter_mut().zip(roots).for_each(|(place, id)| **place = id);
        log::debug!("HashLife collected {} MiB down to {}", before >> 20, store.bytes() >> 20);
        self.budget.bytes_after_leap = store.bytes();
        self.budget.bytes_to_tidy = MIN_BYTES_TO_TIDY.max(4 * store.bytes());
        store.bytes()
    }
}
