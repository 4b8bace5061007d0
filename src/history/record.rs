//! Changes, and the moments between them.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::grid::{Cells, Grid};
use crate::number::BigCount;
use crate::rule::{Conversion, Rule};
use crate::world::{Scene, World, WorldError};

/// The cells that were in some places, and those that are there now.
#[derive(Clone, Debug)]
pub struct Edit {
    pub before: Cells,
    pub after: Cells,
}

/// Anything that happens to a world other than the passing of generations.
#[derive(Clone, Debug)]
pub enum Change {
    /// Replaces everything, so nothing before it needs replaying.
    Load(Scene),
    Edit(Edit),
    Rule {
        from: Rule,
        to: Rule,
    },
    /// Cuts off whatever does not fit.
    Grid {
        from: Grid,
        to: Grid,
    },
    /// A generation that the counter does not see.
    StepInPlace,
}

impl Change {
    /// On an error, nothing has changed.
    pub fn apply(&self, world: &mut World) -> Result<(), WorldError> {
        match self {
            Self::Load(scene) => world.load(scene),
            Self::Edit(Edit { before, after }) => world.exchange(before, after),
            Self::Rule { to, .. } => world.set_rule(to.clone()),
            Self::Grid { to, .. } => world.reshape(*to),
            Self::StepInPlace => world.step_in_place(),
        }
    }

    /// Whether [`Self::take_back`] can, because it lost nothing.
    pub fn is_reversible(&self) -> bool {
        match self {
            Self::Edit(_) => true,
            Self::Rule { from, to } => {
                let keeps =
                    |it: Conversion| (1..=from.states.last()).all(|state| it.state(state) == state);
                from.states <= to.states
                    && [from.conversion_to(to), to.conversion_to(from)]
                        .into_iter()
                        .flatten()
                        .all(keeps)
            }
            Self::Grid { from, to } => from.bounds() == to.bounds(),
            Self::Load(_) | Self::StepInPlace => false,
        }
    }

    pub(super) fn take_back(&self, world: &mut World) -> Result<(), WorldError> {
        match self {
            Self::Edit(Edit { before, after }) => world.exchange(after, before),
            Self::Rule { from, .. } => world.set_rule(from.clone()),
            Self::Grid { from, .. } => world.reshape(*from),
            Self::Load(_) | Self::StepInPlace => unreachable!("it is not reversible"),
        }
    }

    fn bytes_used(&self) -> u64 {
        let cells = match self {
            Self::Load(scene) => scene.start.drawn.bytes_used(),
            Self::Edit(Edit { before, after }) => before.bytes_used() + after.bytes_used(),
            _ => 0,
        };
        size_of::<Record>() as u64 + cells
    }
}

/// The bytes of all the records that are still held.
#[derive(Clone, Default)]
pub(super) struct Ledger(Arc<AtomicU64>);

impl Ledger {
    pub fn bytes(&self) -> u64 {
        self.0.load(Ordering::Relaxed)
    }
}

/// A change with all those before it. Histories that fork share what they have in common.
pub(super) struct Record {
    parent: Option<Arc<Record>>,
    /// Tells a record from all others without keeping it alive.
    pub id: u64,
    /// The number of records before it.
    pub depth: usize,
    pub generation: BigCount,
    pub change: Change,
    /// Of this record, and of those before it but for the first.
    pub line_bytes: u64,
    /// The last record up to this one in which the user changed cells.
    pub last_edit: Option<Place>,
    pub ledger: Ledger,
}

impl Record {
    pub fn new(
        parent: Option<&Arc<Self>>,
        generation: BigCount,
        change: Change,
        ledger: &Ledger,
    ) -> Arc<Self> {
        let is_switch = matches!(change, Change::Rule { .. } | Change::Grid { .. });
        Self::with(parent, generation, change, ledger, parent.is_some() && !is_switch)
    }

    /// A load of the very cells that are there, which only spares a replay.
    pub fn checkpoint(parent: &Arc<Self>, scene: Scene, ledger: &Ledger) -> Arc<Self> {
        Self::with(Some(parent), scene.start.generation.clone(), Change::Load(scene), ledger, false)
    }

    fn with(
        parent: Option<&Arc<Self>>,
        generation: BigCount,
        change: Change,
        ledger: &Ledger,
        is_edit: bool,
    ) -> Arc<Self> {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        ledger.0.fetch_add(change.bytes_used(), Ordering::Relaxed);
        let id = NEXT_ID.fetch_add(1, Ordering::Relaxed);
        let depth = parent.map_or(0, |parent| parent.depth + 1);
        let own = is_edit.then(|| Place { generation: generation.clone(), depth, record: id });
        Arc::new(Self {
            parent: parent.cloned(),
            id,
            depth,
            generation,
            line_bytes: parent.map_or(0, |parent| parent.line_bytes + change.bytes_used()),
            last_edit: own.or(parent.and_then(|parent| parent.last_edit.clone())),
            change,
            ledger: ledger.clone(),
        })
    }

    pub fn is_checkpoint(&self) -> bool {
        let is_edit = self.last_edit.as_ref().is_some_and(|edit| edit.record == self.id);
        self.depth > 0 && !is_edit && matches!(self.change, Change::Load(_))
    }

    pub fn bytes_used(&self) -> u64 {
        self.change.bytes_used()
    }

    /// From the first record to this one.
    pub fn line(self: &Arc<Self>) -> Vec<Arc<Self>> {
        let backwards = std::iter::successors(Some(self), |record| record.parent.as_ref());
        let mut line: Vec<_> = backwards.cloned().collect();
        line.reverse();
        line
    }

    pub fn place(&self, generation: &BigCount) -> Place {
        Place { generation: generation.clone(), depth: self.depth, record: self.id }
    }
}

impl Drop for Record {
    /// Goes down the line in a loop, since a long one would overflow the stack.
    fn drop(&mut self) {
        self.ledger.0.fetch_sub(self.bytes_used(), Ordering::Relaxed);
        let mut parent = self.parent.take();
        while let Some(mut record) = parent.and_then(Arc::into_inner) {
            parent = record.parent.take();
        }
    }
}

/// The name of a [`Moment`], which does not hold its history. Along one line, later places are
/// greater.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub generation: BigCount,
    pub(super) depth: usize,
    /// The same for all the moments between two changes.
    pub record: u64,
}

/// The world at a generation, after a change and before the next.
#[derive(Clone)]
pub struct Moment {
    pub(super) record: Arc<Record>,
    pub generation: BigCount,
}

impl Moment {
    pub fn place(&self) -> Place {
        self.record.place(&self.generation)
    }

    /// The last change that the user made to cells on the way here.
    pub fn last_edit(&self) -> Option<Place> {
        self.record.last_edit.clone()
    }
}

/// A moment, and the furthest one on the same line.
#[derive(Clone)]
pub struct Bookmark {
    pub here: Moment,
    pub(super) end: Moment,
}

impl Bookmark {
    /// The last change that the user made to cells on this line, which may lie ahead.
    pub fn last_edit(&self) -> Option<Place> {
        self.end.last_edit()
    }

    pub fn without_future(self) -> Self {
        Self { end: self.here.clone(), here: self.here }
    }

    /// Whether the change that a place follows is on this line, behind or ahead.
    pub fn has_change(&self, place: &Place) -> bool {
        let mut backwards = std::iter::successors(Some(&self.end.record), |it| it.parent.as_ref());
        backwards.find(|it| it.depth <= place.depth).is_some_and(|it| it.id == place.record)
    }

    /// The memory that the line's start takes.
    pub fn start_bytes(&self) -> u64 {
        self.end.record.line()[0].bytes_used()
    }

    /// Where restored work opens: here, or at the last edit if that lies further on.
    pub fn opening_generation(&self) -> BigCount {
        self.last_edit()
            .map(|edit| edit.generation)
            .unwrap_or_default()
            .max(self.here.generation.clone())
    }
}

impl PartialEq for Bookmark {
    fn eq(&self, other: &Self) -> bool {
        (self.here.place(), self.end.record.id) == (other.here.place(), other.end.record.id)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_line_is_freed_without_recursion() {
        let ledger = Ledger::default();
        let mut last = Record::new(None, BigCount::ZERO, Change::StepInPlace, &ledger);
        for generation in 0..50_000 {
            last = Record::new(Some(&last), generation.into(), Change::StepInPlace, &ledger);
        }
        assert!(ledger.bytes() > last.line_bytes);
        drop(last);
        assert_eq!(ledger.bytes(), 0);
    }
}
