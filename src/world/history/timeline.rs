//! A world with its past, and with the future that it was wound back from.

use std::sync::Arc;
use std::time::Instant;

use super::record::{Ledger, Record};
use super::refuge::Refuge;
use super::seeking::Goal;
use super::{Bookmark, Change, Checkpoints, Moment, Place};
use crate::engine::{GpuEngine, is_past};
use crate::world::gauges::Gauges;
use crate::world::{Scene, World, WorldError};

/// Half is for checkpoints, and half for changes. The start itself is not counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HistoryLimit {
    pub mebibytes: u64,
}

impl Default for HistoryLimit {
    fn default() -> Self {
        Self { mebibytes: 512 }
    }
}

impl HistoryLimit {
    pub fn half_in_bytes(self) -> u64 {
        self.mebibytes.saturating_mul(1 << 19)
    }
}

pub struct Timeline {
    pub(in crate::world) world: World<GpuEngine>,
    pub(in crate::world) gauges: Gauges,
    /// The first is a load.
    pub(super) line: Vec<Arc<Record>>,
    /// The depth of the last record that the world has had.
    pub(super) applied: usize,
    /// The furthest generation that has been reached.
    pub(super) end: u64,
    pub(super) goal: Option<Goal>,
    pub(super) checkpoints: Checkpoints,
    pub(super) refuge: Refuge,
    pub(super) ledger: Ledger,
    limit: HistoryLimit,
    /// The generation on show while stepping goes on behind it, and the end as it was then.
    pinned: Option<(u64, u64)>,
}

impl Timeline {
    pub fn new(engine: GpuEngine, scene: Scene) -> Result<Self, WorldError> {
        let (world, ledger) = (World::new(engine, &scene)?, Ledger::default());
        Ok(Self {
            line: vec![Record::new(None, world.generation, Change::Load(scene), &ledger)],
            applied: 0,
            end: world.generation,
            world,
            gauges: Gauges::default(),
            goal: None,
            checkpoints: Checkpoints::default(),
            refuge: Refuge::default(),
            ledger,
            limit: HistoryLimit::default(),
            pinned: None,
        })
    }

    pub fn world(&self) -> &World<GpuEngine> {
        &self.world
    }

    pub fn start(&self) -> &Scene {
        let Change::Load(scene) = &self.line[0].change else { unreachable!("a line starts so") };
        scene
    }

    /// The same for as long as the start is.
    pub fn start_id(&self) -> u64 {
        self.line[0].id
    }

    /// The first generation and the furthest.
    pub fn span(&self) -> [u64; 2] {
        [self.line[0].generation, self.pinned.map_or(self.end, |(_, end)| end)]
    }

    /// The generation of each change after the start, in order.
    pub fn change_generations(&self) -> impl Iterator<Item = u64> {
        self.line[1..].iter().map(|record| record.generation)
    }

    /// Whether the change that a place follows is on this line, behind or ahead.
    pub fn has_change(&self, place: Place) -> bool {
        has_change(&self.line, place)
    }

    /// The moment on show.
    pub fn shown(&self) -> Place {
        let generation = self.pinned.map_or(self.world.generation, |(generation, _)| generation);
        self.line[self.applied].place(generation)
    }

    /// Of the moment on show, or else the one that is being sought.
    pub fn bookmark(&self) -> Bookmark {
        let Place { generation, depth, .. } = self.goal.map_or(self.shown(), |goal| goal.place);
        let last = self.line.len() - 1;
        let end = self.moment(last, self.span()[1].max(generation));
        Bookmark { here: self.moment(depth, generation), end }
    }

    pub(super) fn moment(&self, depth: usize, generation: u64) -> Moment {
        Moment { record: Arc::clone(&self.line[depth]), generation }
    }

    /// Makes a change here, in place of any future.
    pub fn change(&mut self, change: Change) -> Result<(), WorldError> {
        if !change.is_reversible() {
            self.keep_for_coming_back();
        }
        let started = Instant::now();
        change.apply(&mut self.world)?;
        self.line.truncate(self.applied + 1);
        self.line.push(Record::new(self.line.last(), self.world.generation, change, &self.ledger));
        (self.applied, self.end) = (self.applied + 1, self.world.generation);
        self.gauges.forget_from(self.end);
        self.checkpoints.note_effort(started.elapsed());
        Ok(())
    }

    /// Begins another line.
    pub fn restart(&mut self, scene: Scene) -> Result<(), WorldError> {
        self.keep_for_coming_back();
        self.world.load(&scene)?;
        self.gauges.forget_from(0);
        self.begin_line(scene);
        Ok(())
    }

    /// Makes the present the start, which frees the changes before it.
    pub fn forget_the_past(&mut self) -> Result<(), WorldError> {
        self.begin_line(self.world.scene()?);
        Ok(())
    }

    fn begin_line(&mut self, scene: Scene) {
        (self.applied, self.end) = (0, self.world.generation);
        self.line = vec![Record::new(None, self.end, Change::Load(scene), &self.ledger)];
        self.checkpoints.forget_effort();
    }

    /// Steps on, through any changes that lie ahead, until the generations are done, the deadline
    /// has passed or the gauges have found something.
    pub fn advance(&mut self, generations: u64, deadline: Instant) -> Result<(), WorldError> {
        let last = self.world.generation.checked_add(generations).ok_or(WorldError::EndOfTime)?;
        self.advance_to(self.place_at(last), Some(deadline)).map(drop)
    }

    /// After every change that was made at this generation, which must not be before the start.
    pub(super) fn place_at(&self, generation: u64) -> Place {
        let depth = self.line.partition_point(|record| record.generation <= generation) - 1;
        self.line[depth].place(generation)
    }

    /// Returns whether it got there.
    pub(super) fn advance_to(
        &mut self,
        goal: Place,
        deadline: Option<Instant>,
    ) -> Result<bool, WorldError> {
        while self.newest() != goal {
            let (started, now) = (Instant::now(), self.world.generation);
            match self.line.get(self.applied + 1).filter(|next| next.depth <= goal.depth) {
                Some(next) if next.generation == now => self.replay_next()?,
                next => {
                    let stop = next.map_or(goal.generation, |next| next.generation);
                    self.step_towards(stop, deadline)?;
                }
            }
            self.checkpoints.note_effort(started.elapsed());
            self.keep_refuge(started.elapsed());
            if self.checkpoints.is_due() {
                self.keep_checkpoint();
            }
            // A generation is not shown without the changes that were made to it.
            let is_whole = self
                .line
                .get(self.applied + 1)
                .is_none_or(|next| next.generation > self.world.generation || self.goal.is_some());
            if (is_past(deadline) && is_whole) || self.gauges.finding.is_some() {
                break;
            }
        }
        Ok(self.newest() == goal)
    }

    fn step_towards(&mut self, stop: u64, deadline: Option<Instant>) -> Result<(), WorldError> {
        let next_reading = self.gauges.read(&self.world, self.line[0].generation)?;
        if self.gauges.finding.is_none() {
            self.world.advance_a_piece(stop.min(next_reading) - self.world.generation, deadline)?;
            self.end = self.end.max(self.world.generation);
        }
        Ok(())
    }

    fn replay_next(&mut self) -> Result<(), WorldError> {
        self.unpin();
        self.line[self.applied + 1].change.apply(&mut self.world)?;
        self.applied += 1;
        self.gauges.start_again();
        Ok(())
    }

    pub(super) fn newest(&self) -> Place {
        self.line[self.applied].place(self.world.generation)
    }

    pub(super) fn keep_for_coming_back(&mut self) {
        if self.checkpoints.is_worth_keeping() {
            self.keep_checkpoint();
        }
    }

    fn keep_checkpoint(&mut self) {
        let (place, most) = (self.newest(), self.limit.half_in_bytes());
        self.checkpoints.keep(&self.world, place, most, |it| is_on(&self.line, it));
    }

    pub fn limit(&self) -> HistoryLimit {
        self.limit
    }

    pub fn set_limit(&mut self, limit: HistoryLimit) {
        if std::mem::replace(&mut self.limit, limit) != limit {
            let present = self.world.generation;
            self.checkpoints.thin(limit.half_in_bytes(), present, |it| is_on(&self.line, it));
        }
    }

    pub fn bytes_used(&self) -> u64 {
        self.change_bytes() + self.checkpoints.bytes_used()
    }

    pub fn change_bytes(&self) -> u64 {
        self.ledger.bytes() - self.line[0].bytes_used()
    }

    /// Whether the changes on all lines, which bookmarks keep alive, take too much.
    pub fn is_over_limit(&self) -> bool {
        self.change_bytes() > self.limit.half_in_bytes()
    }

    /// Whether those on this line do by themselves.
    pub fn is_line_over_limit(&self) -> bool {
        self.line[self.line.len() - 1].line_bytes > self.limit.half_in_bytes()
    }

    /// Keeps this generation on show while stepping goes on, if there is the memory, and until a
    /// change is replayed.
    pub fn pin(&mut self) -> Result<(), WorldError> {
        self.pinned = self.world.engine.pin()?.then_some((self.world.generation, self.end));
        Ok(())
    }

    pub fn unpin(&mut self) {
        self.pinned = None;
        self.world.engine.unpin();
    }

    pub fn return_to_pin(&mut self) {
        if let Some(pinned) = self.pinned.take() {
            // Only a broken device can fail here, and every later use of it says so.
            self.world.engine.return_to_pin().ok();
            (self.world.generation, self.end) = pinned;
            self.gauges.start_again();
        }
    }
}

/// Whether a replay of the line passes through the place.
pub(super) fn is_on(line: &[Arc<Record>], place: Place) -> bool {
    has_change(line, place)
        && line.get(place.depth + 1).is_none_or(|next| place.generation <= next.generation)
}

fn has_change(line: &[Arc<Record>], place: Place) -> bool {
    line.get(place.depth).is_some_and(|record| record.id == place.record)
}
