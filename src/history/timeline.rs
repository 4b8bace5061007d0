//! A world with its past, and with the future that it was wound back from.

use std::time::Instant;

use super::checkpoints::Checkpoints;
use super::host_checkpoint::HostCheckpoint;
use super::record::Ledger;
use super::{Bookmark, Branch, Change, History, Metrics, Place};
use crate::engine::{Engine, Pending, Stats, is_past};
use crate::number::BigCount;
use crate::progress::Progress;
use crate::world::{Scene, World, WorldError};

/// The memory that a history may take: half for checkpoints, and half for changes. The start itself
/// is not counted.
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
    /// For a run that never goes back, and so keeps no copies.
    pub const NONE: Self = Self { mebibytes: 0 };

    fn half_in_bytes(self) -> u64 {
        self.mebibytes.saturating_mul(1 << 19)
    }
}

/// A replay under way.
#[derive(Clone)]
struct Goal {
    place: Place,
    /// The generation at which it began.
    from: BigCount,
}

/// Where a replay can begin.
enum ReplayStart {
    /// The present, with the changes after this depth taken back.
    Here(usize),
    Checkpoint(Place),
    Load(usize),
}

/// A world that moves along a [`Branch`] of history.
pub struct Timeline {
    world: World,
    line: Branch,
    /// The depth of the last change that the world has had.
    applied: usize,
    goal: Option<Goal>,
    checkpoints: Checkpoints,
    host_checkpoint: HostCheckpoint,
    limit: HistoryLimit,
    pub metrics: Metrics,
}

impl Timeline {
    pub fn new(engine: Box<dyn Engine>, scene: Scene) -> Result<Self, WorldError> {
        let world = World::new(engine, &scene)?;
        Ok(Self::of(world, Branch::new(scene, &Ledger::default()), 0))
    }

    /// One that has set out for a moment of a stored history.
    pub fn towards(engine: Box<dyn Engine>, bookmark: &Bookmark) -> Result<Self, WorldError> {
        let (line, goal) = (Branch::of(bookmark), bookmark.here.place());
        let (place, scene) = line.load_before(&goal);
        let mut timeline = Self::of(World::new(engine, scene)?, line, place.depth);
        timeline.goal = Some(Goal { place: goal, from: place.generation });
        Ok(timeline)
    }

    fn of(world: World, line: Branch, applied: usize) -> Self {
        let (checkpoints, host_checkpoint, limit, metrics) = Default::default();
        Self { world, line, applied, goal: None, checkpoints, host_checkpoint, limit, metrics }
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    pub fn line(&self) -> &Branch {
        &self.line
    }

    pub fn set_progress(&mut self, progress: Progress) {
        self.world.set_progress(progress);
    }

    pub fn prepare(&mut self, generations: &BigCount) -> Result<(), WorldError> {
        self.world.prepare(generations)
    }

    pub fn stats(&mut self) -> Result<Stats, WorldError> {
        self.world.stats()
    }

    pub fn begin_stats(&mut self) -> Result<Option<Box<dyn Pending<Stats>>>, WorldError> {
        self.world.begin_stats()
    }

    pub fn continue_stats(&mut self, deadline: Instant) -> Result<Option<Stats>, WorldError> {
        self.world.continue_stats(deadline)
    }

    /// See [`Metrics::take_readings`].
    pub fn take_readings(&mut self, waits: bool) -> Result<(), WorldError> {
        self.metrics.take_readings(self.world.rule(), waits)
    }

    /// The first generation and the furthest that has been on show.
    pub fn span(&self) -> [BigCount; 2] {
        [self.line.first_generation().clone(), self.line.end.clone()]
    }

    /// The moment on show.
    pub fn shown(&self) -> Place {
        self.line.place(self.applied, self.world.shown_generation())
    }

    fn newest(&self) -> Place {
        self.line.place(self.applied, self.world.generation())
    }

    /// Of the moment on show, or else the one that is being sought.
    pub fn bookmark(&self) -> Bookmark {
        let here = self.destination();
        self.line.bookmark(&here, (&self.line.end).max(&here.generation))
    }

    fn destination(&self) -> Place {
        self.goal.as_ref().map_or_else(|| self.shown(), |goal| goal.place.clone())
    }

    /// On this line, which may run on past its end. A generation before the start means the start.
    pub fn bookmark_at(&self, generation: &BigCount) -> Bookmark {
        self.line.bookmark(&self.line.place_at(generation), &self.bookmark().end.generation)
    }

    pub fn history(&self) -> History {
        History { bookmark: self.bookmark(), checkpoint: self.host_checkpoint.on(&self.line) }
    }

    /// Makes a change here, in place of any future.
    pub fn change(&mut self, change: Change) -> Result<(), WorldError> {
        if !change.is_reversible() {
            self.keep_for_coming_back();
        }
        let (started, here) = (Instant::now(), self.newest());
        change.apply(&mut self.world)?;
        self.line.push(&here, self.world.generation().clone(), change);
        self.applied += 1;
        self.metrics.forget_from(&self.line.end);
        self.checkpoints.note_effort(started.elapsed());
        Ok(())
    }

    /// Begins another line.
    pub fn restart(&mut self, scene: Scene) -> Result<(), WorldError> {
        self.keep_for_coming_back();
        self.world.load(&scene)?;
        self.metrics.forget_from(&BigCount::ZERO);
        self.begin_line(scene);
        Ok(())
    }

    /// Makes the present the start, which frees the changes before it.
    pub fn forget_the_past(&mut self) -> Result<(), WorldError> {
        self.begin_line(self.world.scene()?);
        Ok(())
    }

    fn begin_line(&mut self, scene: Scene) {
        (self.line, self.applied) = (Branch::new(scene, self.line.ledger()), 0);
        self.checkpoints.forget_effort();
    }

    /// Steps on, through any changes that lie ahead, until the generations are done, the deadline
    /// has passed or the metrics have found something.
    pub fn advance(&mut self, generations: &BigCount, deadline: Instant) -> Result<(), WorldError> {
        let last = self.world.generation_after(generations)?;
        self.advance_to(&self.line.place_at(&last), Some(deadline)).map(drop)
    }

    /// Returns whether it got there.
    fn advance_to(&mut self, goal: &Place, deadline: Option<Instant>) -> Result<bool, WorldError> {
        while self.newest() != *goal {
            let started = Instant::now();
            match self.next_change().filter(|_| self.applied < goal.depth) {
                Some(generation) if generation == self.world.generation() => self.replay_next()?,
                next => self.step_towards(next.unwrap_or(&goal.generation).clone(), deadline)?,
            }
            if self.limit != HistoryLimit::NONE {
                self.checkpoints.note_effort(started.elapsed());
                self.host_checkpoint.keep_if_due(&self.world, self.newest(), started.elapsed());
            }
            if self.checkpoints.is_due() {
                self.keep_checkpoint();
            }
            // A generation is not shown without the changes that were made to it.
            let is_whole =
                self.next_change() != Some(self.world.generation()) || self.goal.is_some();
            if (is_past(deadline) && is_whole) || self.metrics.finding.is_some() {
                break;
            }
        }
        Ok(self.newest() == *goal)
    }

    /// The generation of the first change that lies ahead.
    fn next_change(&self) -> Option<&BigCount> {
        self.line.record(self.applied + 1).map(|next| &next.generation)
    }

    fn step_towards(
        &mut self,
        stop: BigCount,
        deadline: Option<Instant>,
    ) -> Result<(), WorldError> {
        let next_stop = self.metrics.read(&self.world, self.line.first_generation(), stop)?;
        if self.metrics.finding.is_none() {
            self.world.advance_a_piece(next_stop - self.world.generation(), deadline)?;
            self.line.reach(self.world.shown_generation());
        }
        Ok(())
    }

    fn replay_next(&mut self) -> Result<(), WorldError> {
        self.unpin();
        self.line.change_at(self.applied + 1).apply(&mut self.world)?;
        self.applied += 1;
        self.metrics.start_again();
        Ok(())
    }

    /// The generations at which a replay under way began and will end.
    pub fn seeking(&self) -> Option<[BigCount; 2]> {
        self.goal.clone().map(|goal| [goal.from, goal.place.generation])
    }

    /// Sets out for a moment; [`Self::pursue`] does the rest. After an error the world is whole, at
    /// some moment of the line that it was on.
    pub fn seek(&mut self, bookmark: &Bookmark) -> Result<(), WorldError> {
        let (goal, mut line) = (bookmark.here.place(), Branch::of(bookmark));
        self.goal = None;
        self.go_to(self.replay_start(&line, &goal), &line)?;
        match line.fork_from(&self.line) {
            Some(fork) => self.metrics.forget_from(&fork),
            None => {
                // A run that was undone can still be scrubbed through.
                line.end = self.line.end.clone();
                self.metrics.start_again();
            }
        }
        line.reach(self.world.generation());
        self.line = line;
        self.goal = Some(Goal { place: goal, from: self.world.generation().clone() });
        Ok(())
    }

    pub fn pursue(&mut self, deadline: Option<Instant>) -> Result<(), WorldError> {
        let Some(goal) = self.goal.clone() else { return Ok(()) };
        let has_arrived = self.advance_to(&goal.place, deadline);
        self.goal.take_if(|_| !matches!(has_arrived, Ok(false)));
        has_arrived.map(drop)
    }

    /// Stays wherever the replay has got to.
    pub fn stop_seeking(&mut self) {
        self.goal = None;
    }

    /// The latest of them.
    fn replay_start(&self, line: &Branch, goal: &Place) -> ReplayStart {
        let (leads_there, now) =
            (|place: &Place| line.contains(place) && place <= goal, self.newest());
        let mut depths = self.line.depth_taken_back(&now)..=now.depth;
        let here = depths.rfind(|&depth| leads_there(&self.line.place(depth, &now.generation)));
        let (loaded, _) = line.load_before(goal);
        let kept = self.checkpoints.places().filter(|&it| leads_there(it) && *it >= loaded).max();
        match (here, kept) {
            // This way costs by the edits, where the others cost by the grid.
            (Some(depth), _) if now.generation >= kept.unwrap_or(&loaded).generation => {
                ReplayStart::Here(depth)
            }
            (_, Some(place)) => ReplayStart::Checkpoint(place.clone()),
            (_, None) => ReplayStart::Load(loaded.depth),
        }
    }

    fn go_to(&mut self, start: ReplayStart, line: &Branch) -> Result<(), WorldError> {
        match start {
            ReplayStart::Here(depth) => {
                while self.applied > depth {
                    self.line.change_at(self.applied).take_back(&mut self.world)?;
                    self.applied -= 1;
                }
            }
            ReplayStart::Checkpoint(place) => {
                self.checkpoints.restore(&place, &mut self.world)?;
                self.applied = place.depth;
            }
            ReplayStart::Load(depth) => {
                self.keep_for_coming_back();
                line.change_at(depth).apply(&mut self.world)?;
                self.checkpoints.forget_effort();
                self.applied = depth;
            }
        }
        Ok(())
    }

    /// Hands the cells to another engine. Only the checkpoints are lost, which costs only time.
    pub fn move_to(&mut self, engine: Box<dyn Engine>) -> Result<(), WorldError> {
        self.world.move_to(engine)?;
        self.checkpoints = Checkpoints::default();
        self.metrics.start_again();
        Ok(())
    }

    /// Lets go of all that is on a device that has failed. Nothing works until [`Self::recover_on`].
    pub fn abandon_engine(&mut self) {
        self.world.abandon_engine();
        self.checkpoints = Checkpoints::default();
        self.metrics.start_again();
    }

    /// Sets out on this engine for the moment that the abandoned one had.
    pub fn recover_on(&mut self, engine: Box<dyn Engine>) -> Result<(), WorldError> {
        let goal = self.destination();
        let (load, copy) = (self.line.load_before(&goal), self.host_checkpoint.on(&self.line));
        let copy = copy.as_ref().filter(|(place, _)| (&load.0..=&goal).contains(&place));
        let (place, scene) = copy.map_or(load, |(place, scene)| (place.clone(), scene));
        self.world = World::new(engine, scene)?;
        self.applied = place.depth;
        self.goal = Some(Goal { place: goal, from: place.generation });
        Ok(())
    }

    fn keep_for_coming_back(&mut self) {
        if self.checkpoints.is_worth_keeping() {
            self.keep_checkpoint();
        }
    }

    fn keep_checkpoint(&mut self) {
        let (place, most) = (self.newest(), self.limit.half_in_bytes());
        self.checkpoints.keep(&self.world, place, most, |it| self.line.contains(it));
    }

    pub fn limit(&self) -> HistoryLimit {
        self.limit
    }

    pub fn set_limit(&mut self, limit: HistoryLimit) {
        if std::mem::replace(&mut self.limit, limit) != limit {
            let present = self.world.generation();
            self.checkpoints.thin(limit.half_in_bytes(), present, |it| self.line.contains(it));
        }
    }

    pub fn bytes_used(&self) -> u64 {
        self.line.bytes_on_all_lines() + self.checkpoints.bytes_used()
    }

    /// Whether the changes on all lines, which bookmarks keep alive, take too much.
    pub fn is_over_limit(&self) -> bool {
        self.line.bytes_on_all_lines() > self.limit.half_in_bytes()
    }

    /// Whether those on this line do by themselves.
    pub fn is_line_over_limit(&self) -> bool {
        self.line.bytes() > self.limit.half_in_bytes()
    }

    /// Keeps this generation on show while stepping goes on, if there is the memory, and until a
    /// change is replayed.
    pub fn pin(&mut self) -> Result<(), WorldError> {
        self.world.pin()
    }

    pub fn unpin(&mut self) {
        self.world.unpin();
        self.line.reach(self.world.generation());
    }

    pub fn return_to_pin(&mut self) {
        if self.world.is_pinned() {
            self.world.return_to_pin();
            self.metrics.start_again();
        }
    }
}
