//! Getting a timeline to another moment by the shortest way.

use std::sync::Arc;
use std::time::Instant;

use super::record::Record;
use super::timeline::is_on;
use super::{Bookmark, Change, Place, Timeline};
use crate::world::WorldError;

#[derive(Clone, Copy)]
pub(super) struct Goal {
    pub place: Place,
    /// The generation at which the replay began.
    pub from: u64,
}

/// Where a replay can begin.
enum Foothold {
    /// The present, with the changes after this depth taken back.
    Here(usize),
    Checkpoint(Place),
    Load(usize),
}

impl Timeline {
    /// The generation that is being sought, and how far along that is from 0 to 1.
    pub fn seeking(&self) -> Option<(u64, f32)> {
        let Goal { place: Place { generation, .. }, from } = self.goal?;
        let done = (self.world.generation - from) as f32;
        Some((generation, done / (generation - from).max(1) as f32))
    }

    /// On this line, which may run on past its end. A generation before the start means the start.
    pub fn bookmark_at(&self, generation: u64) -> Bookmark {
        let Place { generation, depth, .. } = self.place_at(generation.max(self.span()[0]));
        Bookmark { here: self.moment(depth, generation), ..self.bookmark() }
    }

    /// The cells as they were last edited before the first step, with no future.
    pub fn bookmark_of_start(&self) -> Bookmark {
        let is_switch =
            |it: &Arc<Record>| matches!(it.change, Change::Rule { .. } | Change::Grid { .. });
        let Place { generation, depth, .. } = self.place_at(self.span()[0]);
        let depth = self.line[..=depth].iter().rposition(|it| !is_switch(it)).unwrap_or(0);
        Bookmark { here: self.moment(depth, generation), end: self.moment(depth, generation) }
    }

    /// Sets out for a moment; [`Self::pursue`] does the rest. After an error the world is whole, at
    /// some moment of the line that it was on.
    pub fn seek(&mut self, Bookmark { here, end }: &Bookmark) -> Result<(), WorldError> {
        let (goal, line) = (here.place(), end.record.line());
        self.goal = None;
        let shared = line.iter().zip(&self.line).take_while(|(new, old)| new.id == old.id).count();
        self.take(self.foothold(&line, goal), &line)?;
        let forks = [&line, &self.line].map(|line| line.get(shared).map(|it| it.generation));
        match forks.into_iter().flatten().min() {
            Some(fork) => self.gauges.forget_from(if shared == 0 { 0 } else { fork }),
            None => self.gauges.start_again(),
        }
        // A run that was undone can still be scrubbed through.
        let reached = if forks == [None; 2] { self.end } else { end.generation };
        (self.line, self.end) = (line, reached.max(self.world.generation));
        self.goal = Some(Goal { place: goal, from: self.world.generation });
        Ok(())
    }

    pub fn pursue(&mut self, deadline: Option<Instant>) -> Result<(), WorldError> {
        let Some(goal) = self.goal else { return Ok(()) };
        let has_arrived = self.advance_to(goal.place, deadline);
        self.goal.take_if(|_| !matches!(has_arrived, Ok(false)));
        has_arrived.map(drop)
    }

    /// Stays wherever the replay has got to.
    pub fn stop_seeking(&mut self) {
        self.goal = None;
    }

    fn foothold(&self, line: &[Arc<Record>], goal: Place) -> Foothold {
        let leads_there = |place: Place| is_on(line, place) && place <= goal;
        let now = self.world.generation;
        let can_take_back = |it: &&Arc<Record>| it.generation == now && it.change.is_reversible();
        let earliest = self.applied
            - self.line[..=self.applied].iter().rev().take_while(can_take_back).count();
        let here = (earliest..=self.applied).rfind(|&it| leads_there(self.line[it].place(now)));

        let is_load = |record: &Arc<Record>| matches!(record.change, Change::Load(_));
        let load = line[..=goal.depth].iter().rposition(is_load).unwrap_or(0);
        let loaded = line[load].place(line[load].generation);
        let kept = self.checkpoints.places().filter(|&it| leads_there(it) && it >= loaded).max();
        match (here, kept) {
            // This way costs by the edits, where the others cost by the grid.
            (Some(depth), _) if now >= kept.unwrap_or(loaded).generation => Foothold::Here(depth),
            (_, Some(place)) => Foothold::Checkpoint(place),
            (_, None) => Foothold::Load(load),
        }
    }

    fn take(&mut self, foothold: Foothold, line: &[Arc<Record>]) -> Result<(), WorldError> {
        match foothold {
            Foothold::Here(depth) => {
                while self.applied > depth {
                    self.line[self.applied].change.take_back(&mut self.world)?;
                    self.applied -= 1;
                }
            }
            Foothold::Checkpoint(place) => {
                self.checkpoints.restore(place, &mut self.world)?;
                self.applied = place.depth;
            }
            Foothold::Load(depth) => {
                self.keep_for_coming_back();
                line[depth].change.apply(&mut self.world)?;
                self.checkpoints.forget_effort();
                self.applied = depth;
            }
        }
        Ok(())
    }
}
