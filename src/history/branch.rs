//! One line of history, from a start to the furthest generation that it has reached.

use std::sync::Arc;

use super::record::{Ledger, Record};
use super::{Bookmark, Change, Moment, Place};
use crate::number::BigCount;
use crate::world::Scene;

/// A start and the changes that follow it, in order.
pub struct Branch {
    /// The first is a load. Each one's depth is its index.
    records: Vec<Arc<Record>>,
    /// The furthest generation that has been reached.
    pub end: BigCount,
}

impl Branch {
    pub(super) fn new(start: Scene, ledger: &Ledger) -> Self {
        let end = start.start.generation.clone();
        Self { records: vec![Record::new(None, end.clone(), Change::Load(start), ledger)], end }
    }

    pub(super) fn of(bookmark: &Bookmark) -> Self {
        Self { records: bookmark.end.record.line(), end: bookmark.end.generation.clone() }
    }

    pub(super) fn record(&self, depth: usize) -> Option<&Arc<Record>> {
        self.records.get(depth)
    }

    pub(super) fn change_at(&self, depth: usize) -> &Change {
        &self.records[depth].change
    }

    pub(super) fn ledger(&self) -> &Ledger {
        &self.records[0].ledger
    }

    pub fn start(&self) -> &Scene {
        let Change::Load(scene) = self.change_at(0) else { unreachable!("a line starts so") };
        scene
    }

    /// The same for as long as the start is.
    pub fn start_id(&self) -> u64 {
        self.records[0].id
    }

    pub fn first_generation(&self) -> &BigCount {
        &self.records[0].generation
    }

    /// The generation of each change after the start, in order.
    pub fn change_generations(&self) -> impl Iterator<Item = &BigCount> {
        self.records[1..].iter().map(|record| &record.generation)
    }

    /// Moves the end on to a generation, if that is further.
    pub(super) fn reach(&mut self, generation: &BigCount) {
        if *generation > self.end {
            self.end = generation.clone();
        }
    }

    pub fn change_count(&self) -> usize {
        self.records.len() - 1
    }

    /// Of this line's changes.
    pub fn bytes(&self) -> u64 {
        self.records[self.records.len() - 1].line_bytes
    }

    /// Of the changes on all lines that bookmarks keep alive. This line's start is not counted.
    pub fn bytes_on_all_lines(&self) -> u64 {
        self.ledger().bytes() - self.records[0].bytes_used()
    }

    pub(super) fn place(&self, depth: usize, generation: &BigCount) -> Place {
        self.records[depth].place(generation)
    }

    /// After every change that was made at this generation. One before the start means the start.
    pub(super) fn place_at(&self, generation: &BigCount) -> Place {
        let generation = generation.max(self.first_generation());
        self.place(self.records.partition_point(|it| it.generation <= *generation) - 1, generation)
    }

    /// Whether a replay passes through the place.
    pub(super) fn contains(&self, place: &Place) -> bool {
        self.record(place.depth).is_some_and(|record| record.id == place.record)
            && self.record(place.depth + 1).is_none_or(|next| place.generation <= next.generation)
    }

    /// The last load on the way to a place.
    pub(super) fn load_before(&self, place: &Place) -> (Place, &Scene) {
        let mut loads = self.records[..=place.depth].iter().filter_map(|it| match &it.change {
            Change::Load(scene) => Some((it.place(&it.generation), scene)),
            _ => None,
        });
        loads.next_back().expect("a line starts with a load")
    }

    /// The least depth that can be reached from a place by taking changes back.
    pub(super) fn depth_taken_back(&self, from: &Place) -> usize {
        let can_take_back =
            |it: &&Arc<Record>| it.generation == from.generation && it.change.is_reversible();
        from.depth - self.records[..=from.depth].iter().rev().take_while(can_take_back).count()
    }

    /// The first generation at which two lines differ; none if they have the same changes.
    pub(super) fn fork_from(&self, other: &Self) -> Option<BigCount> {
        let pairs = self.records.iter().zip(&other.records);
        match pairs.take_while(|(one, other)| one.id == other.id).count() {
            0 => Some(BigCount::ZERO),
            shared => [self, other]
                .into_iter()
                .filter_map(|it| Some(it.record(shared)?.generation.clone()))
                .min(),
        }
    }

    /// Adds a change after a place, instead of any future.
    pub(super) fn push(&mut self, after: &Place, generation: BigCount, change: Change) {
        self.records.truncate(after.depth + 1);
        self.records.push(Record::new(
            self.records.last(),
            generation.clone(),
            change,
            self.ledger(),
        ));
        self.end = generation;
    }

    fn moment(&self, depth: usize, generation: &BigCount) -> Moment {
        Moment { record: Arc::clone(&self.records[depth]), generation: generation.clone() }
    }

    pub(super) fn bookmark(&self, here: &Place, end: &BigCount) -> Bookmark {
        let end = self.moment(self.records.len() - 1, end);
        Bookmark { here: self.moment(here.depth, &here.generation), end }
    }

    /// The cells as they were last edited before the first step, with no future.
    pub fn bookmark_of_start(&self) -> Bookmark {
        let is_switch =
            |it: &Arc<Record>| matches!(it.change, Change::Rule { .. } | Change::Grid { .. });
        let Place { generation, depth, .. } = self.place_at(&BigCount::ZERO);
        let depth = self.records[..=depth].iter().rposition(|it| !is_switch(it)).unwrap_or(0);
        Bookmark { here: self.moment(depth, &generation), end: self.moment(depth, &generation) }
    }
}
