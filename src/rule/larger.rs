//! Larger than Life: a transition on the number of live cells within a range.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::Stencil;
use crate::grid::{Edge, Grid};

/// A set of counts, as the fewest stretches in order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Spans(Vec<[i32; 2]>);

impl Spans {
    /// As a rule is written. Its complement may have one more.
    pub const MOST: usize = 500;

    pub fn new(mut spans: Vec<RangeInclusive<i32>>) -> Self {
        spans.retain(|span| !span.is_empty());
        spans.sort_by_key(|span| *span.start());
        let mut ends = Vec::<[i32; 2]>::new();
        for (first, last) in spans.into_iter().map(RangeInclusive::into_inner) {
            match ends.last_mut() {
                Some([_, end]) if first <= *end + 1 => *end = last.max(*end),
                _ => ends.push([first, last]),
            }
        }
        Self(ends)
    }

    /// The first and the last count of each stretch.
    pub fn ends(&self) -> &[[i32; 2]] {
        &self.0
    }

    pub fn contains(&self, count: i32) -> bool {
        self.0.iter().any(|&[first, last]| (first..=last).contains(&count))
    }

    fn taken_from(&self, total: i32) -> Self {
        Self::new(self.0.iter().map(|[first, last]| total - last..=total - first).collect())
    }

    fn complement(&self) -> Self {
        let firsts = [-Larger::MAX_COUNT].into_iter().chain(self.0.iter().map(|it| it[1] + 1));
        let lasts = self.0.iter().map(|it| it[0] - 1).chain([Larger::MAX_COUNT]);
        Self::new(firsts.zip(lasts).map(|(first, last)| first..=last).collect())
    }
}

/// A cell is not among its own neighbours here, however the rule was spelled, unless it has a weight.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Larger {
    pub stencil: Arc<Stencil>,
    pub birth: Spans,
    pub survival: Spans,
    /// If it has B0 and engines store the cells that differ from empty space, the count of a cell in a live
    /// background. Golly makes that one too few in a rule that is spelled with M1, and so does this.
    pub count_in_background: Option<i32>,
}

impl Larger {
    /// Of a stencil's reach.
    pub const MAX_RANGE: u32 = 500;
    /// It leaves room in 32 bits for the sum of two counts.
    pub const MAX_COUNT: i32 = 1 << 28;

    pub fn lives(&self, alive: bool, count: i32) -> bool {
        if alive { &self.survival } else { &self.birth }.contains(count)
    }

    /// What [`Self::count_in_background`] lacks of the true count.
    pub fn shortfall(&self) -> i32 {
        self.count_in_background.map_or(0, |all| self.stencil.count_amid(1) - all)
    }

    /// Whether a cell is born in empty space.
    pub fn has_b0(&self) -> bool {
        self.birth.contains(self.stencil.count_amid(0))
    }

    /// Whether empty space is alive at this generation, as for [`super::Table::background`].
    pub fn background(&self, generation: u64) -> bool {
        self.count_in_background
            .is_some_and(|all| generation % 2 == 1 || self.survival.contains(all))
    }

    /// The transition that takes the stored cells of this generation to those of the next.
    pub fn stored(&self, generation: u64) -> Self {
        let mut lists = [self.birth.clone(), self.survival.clone()];
        if let Some(all) = self.count_in_background.filter(|_| self.background(generation)) {
            lists = lists.map(|list| list.taken_from(all));
            lists.reverse();
        }
        if self.background(generation ^ 1) {
            lists = lists.map(|list| list.complement());
        }
        let [birth, survival] = lists;
        Self { stencil: self.stencil.clone(), birth, survival, count_in_background: None }
    }

    /// The grid that Golly makes of this one: no side is open, or less than twice the reach.
    pub fn grid_in_golly(&self, grid: Grid) -> Grid {
        let least = 2 * u64::from(self.stencil.reach());
        let [width, height] = grid.sides().map(|side| side.unwrap_or(0).max(least));
        match grid.edge() {
            edge @ (Edge::Torus | Edge::Dead) => Grid::new(width, height, edge),
            Edge::Open | Edge::Joined(_) => grid,
        }
    }
}
