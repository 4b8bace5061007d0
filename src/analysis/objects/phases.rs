//! Some generations in a row, with the cells sorted into *connected components*: those that touch, in space or
//! from one generation to the next.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::motion::Motion;
use crate::grid::{Cells, Point, Rect, Run};

/// Frames before the first that is kept, which tie a spark to whatever threw it.
pub const LEAD_IN: u64 = 16;

/// A connected component: its runs in each frame, in reading order.
pub struct Component {
    pub frames: Vec<Vec<Run>>,
    /// None unless it came round at least twice.
    pub motion: Option<Motion>,
}

impl Component {
    pub fn last_frame(&self) -> &[Run] {
        &self.frames[self.frames.len() - 1]
    }

    /// As it was so long before the last frame, if it has always moved as it does now.
    pub fn earlier(&self, motion: Motion, generations: u64) -> impl Iterator<Item = Run> {
        let (laps, rest) = (generations / motion.period, generations % motion.period);
        let back = Point::from(motion.shift.coordinates().map(|it| it * laps as i64));
        let frame = &self.frames[self.frames.len() - 1 - rest as usize];
        frame.iter().map(move |run| Run { start: run.start - back, ..*run })
    }

    pub fn bounds_in(&self, frame: usize) -> Option<Rect> {
        self.frames[frame].iter().map(|run| run.rect()).reduce(Rect::union)
    }
}

/// Some generations in a row, sorted into connected components.
pub struct Phases {
    pub components: Vec<Component>,
    /// The last frame's.
    pub generation: u64,
    pub length: u64,
    /// The cells of the generations that were asked for, by how long before the last frame.
    pub snapshots: BTreeMap<u64, Cells>,
}

/// A union-find structure: sets of numbers that can be joined.
#[derive(Default)]
pub struct Groups(Vec<usize>);

impl Groups {
    pub fn grow_to(&mut self, count: usize) {
        self.0.extend(self.0.len()..count);
    }

    pub fn leader(&mut self, mut member: usize) -> usize {
        while self.0[member] != member {
            self.0[member] = self.0[self.0[member]];
            member = self.0[member];
        }
        member
    }

    pub fn join(&mut self, one: usize, other: usize) {
        let (one, other) = (self.leader(one), self.leader(other));
        self.0[one.max(other)] = one.min(other);
    }
}

/// Takes the frames of [`Phases`] one by one, the lead-in first.
pub struct PhasesBuilder {
    /// Of the rule.
    reach: i64,
    /// Each with the number of its first run.
    frames: Vec<(usize, Vec<Run>)>,
    groups: Groups,
}

impl PhasesBuilder {
    pub fn new(reach: u32) -> Self {
        Self { reach: reach.into(), frames: Vec::new(), groups: Groups::default() }
    }

    /// The runs are the longest possible, in reading order.
    pub fn add(&mut self, runs: Vec<Run>) {
        let Self { reach, frames, groups } = self;
        let first = groups.0.len();
        groups.grow_to(first + runs.len());
        frames.push((first, runs));
        for (start, others) in frames.iter().rev().take(2) {
            let runs = &frames[frames.len() - 1].1;
            for_each_near_pair(runs, others, *reach, |own, other| {
                groups.join(first + own, start + other)
            });
        }
    }

    /// Keeps the last `length` frames. The generation is the last one's.
    pub fn finish(mut self, length: u64, generation: u64, background_period: u64) -> Phases {
        let lead_in = self.frames.len() - length as usize;
        // Each leader's place among them.
        let (mut components, mut places) = (Vec::<Vec<Vec<Run>>>::new(), FxHashMap::default());
        for (frame, (first, runs)) in self.frames.into_iter().skip(lead_in).enumerate() {
            for (index, run) in runs.into_iter().enumerate() {
                let place = *places.entry(self.groups.leader(first + index)).or_insert_with(|| {
                    components.push(vec![Vec::new(); length as usize]);
                    components.len() - 1
                });
                components[place][frame].push(run);
            }
        }
        let component =
            |frames: Vec<_>| Component { motion: Motion::of(&frames, background_period), frames };
        let components = components.into_iter().map(component).collect();
        Phases { components, generation, length, snapshots: BTreeMap::new() }
    }
}

/// Gives the indices of each run and each of the others that come within `reach` of it. Both are in reading
/// order, so for each distance in rows, one walk through them finds all.
pub fn for_each_near_pair(
    runs: &[Run],
    others: &[Run],
    reach: i64,
    mut take: impl FnMut(usize, usize),
) {
    let is_same = std::ptr::eq(runs, others);
    for rows in -reach..=if is_same { 0 } else { reach } {
        let mut from = 0;
        for (index, run) in runs.iter().enumerate() {
            let (y, first, last) = (
                run.start.y + rows,
                run.start.x - reach,
                run.start.x + run.length as i64 - 1 + reach,
            );
            while others
                .get(from)
                .is_some_and(|it| (it.start.y, it.start.x + it.length as i64) <= (y, first))
            {
                from += 1;
            }
            let near = others[from..].iter().take_while(|it| it.start.y == y && it.start.x <= last);
            let others = (from..from + near.count()).filter(|&other| !is_same || other < index);
            others.for_each(|other| take(index, other));
        }
    }
}

pub fn cells_of(runs: impl IntoIterator<Item = Run>) -> Cells {
    let mut cells = Cells::default();
    runs.into_iter().for_each(|run| cells.set_run(run));
    cells
}
