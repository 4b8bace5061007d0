//! Larger than Life: a transition on the number of live cells within a range.

use std::ops::RangeInclusive;

/// The shape of a Larger than Life neighbourhood.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outline {
    /// Moore's neighbourhood.
    Square,
    /// Von Neumann's.
    Diamond,
    Circle,
}

impl Outline {
    /// How far the neighbourhood reaches to each side, `dy` rows from its middle.
    pub fn half_width(self, range: u32, dy: i32) -> u32 {
        match self {
            Self::Square => range,
            Self::Diamond => range - dy.unsigned_abs(),
            Self::Circle => (range * range + range - dy.unsigned_abs().pow(2)).isqrt(),
        }
    }

    /// The number of neighbours, which leaves out the middle.
    pub fn size(self, range: u32) -> u32 {
        let rows = -(range as i32)..=range as i32;
        rows.map(|dy| 2 * self.half_width(range, dy) + 1).sum::<u32>() - 1
    }
}

/// A set of counts, as the fewest stretches in order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Spans {
    ends: [[u32; 2]; Self::MOST],
    len: u8,
}

impl Spans {
    pub const MOST: usize = 16;

    /// None if they do not join into few enough.
    pub fn new(mut spans: Vec<RangeInclusive<u32>>) -> Option<Self> {
        spans.retain(|span| !span.is_empty());
        spans.sort_by_key(|span| *span.start());
        let mut set = Self::default();
        for (first, last) in spans.into_iter().map(RangeInclusive::into_inner) {
            match set.ends[..set.len.into()].last_mut() {
                Some([_, end]) if first <= *end + 1 => *end = last.max(*end),
                _ => {
                    *set.ends.get_mut(usize::from(set.len))? = [first, last];
                    set.len += 1;
                }
            }
        }
        Some(set)
    }

    /// The first and the last count of each stretch.
    pub fn ends(&self) -> &[[u32; 2]] {
        &self.ends[..self.len.into()]
    }

    pub fn contains(&self, count: u32) -> bool {
        self.ends().iter().any(|&[first, last]| (first..=last).contains(&count))
    }
}

/// A cell is not among its own neighbours here, however the rule was spelled.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Larger {
    /// From 1 to [`Self::MAX_RANGE`].
    pub range: u32,
    pub outline: Outline,
    pub birth: Spans,
    pub survival: Spans,
}

impl Larger {
    pub const MAX_RANGE: u32 = 500;

    /// Each row of the neighbourhood: how far below the middle it is, and its half-width.
    pub fn rows(&self) -> impl Iterator<Item = (i32, u32)> {
        let rows = -(self.range as i32)..=self.range as i32;
        rows.map(|dy| (dy, self.outline.half_width(self.range, dy)))
    }

    pub fn lives(&self, alive: bool, live_neighbours: u32) -> bool {
        if alive { &self.survival } else { &self.birth }.contains(live_neighbours)
    }
}
