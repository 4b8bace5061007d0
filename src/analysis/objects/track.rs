//! Whether two things that repeat will ever meet.

use super::motion::Motion;
use super::phases::Component;
use crate::grid::{Point, Rect};

/// A box that travels with something that repeats, and holds all that it can affect.
#[derive(Clone, Copy)]
pub struct Track {
    pub motion: Motion,
    /// Along each axis, its least and greatest coordinate now.
    spans: [[f64; 2]; 2],
}

impl Track {
    /// From the box of each phase, with how many generations after now that comes.
    pub fn new(phases: impl Iterator<Item = (i64, Rect)>, motion: Motion, reach: u32) -> Self {
        let (mut spans, reach) = ([[f64::MAX, f64::MIN]; 2], f64::from(reach));
        for (time, bounds) in phases {
            for (axis, [low, high]) in spans.iter_mut().enumerate() {
                let drift = motion.velocity()[axis] * time as f64;
                *low = low.min(bounds.top_left.coordinates()[axis] as f64 - drift - reach);
                *high = high.max(bounds.bottom_right().coordinates()[axis] as f64 - drift + reach);
            }
        }
        Self { motion, spans }
    }

    /// At the component's last frame.
    pub fn of(component: &Component, motion: Motion, reach: u32) -> Self {
        let last = component.frames.len() - 1;
        let phases =
            (0..=last).filter_map(|it| Some((it as i64 - last as i64, component.bounds_in(it)?)));
        Self::new(phases, motion, reach)
    }

    /// For whatever stays in this box, under a rule on the nearest cells.
    pub fn still(bounds: Rect) -> Self {
        Self::new([(0, bounds)].into_iter(), Motion { period: 1, shift: Point::ORIGIN }, 1)
    }

    /// In another place, and so many generations later.
    pub fn moved(&self, offset: Point, generations: u64) -> Self {
        let shift = |axis: usize| {
            offset.coordinates()[axis] as f64 + self.motion.velocity()[axis] * generations as f64
        };
        Self { spans: [0, 1].map(|axis| self.spans[axis].map(|it| it + shift(axis))), ..*self }
    }

    /// How far it reaches from the origin along either axis.
    pub fn extent(&self) -> f64 {
        self.spans.as_flattened().iter().fold(0.0, |most, it| it.abs().max(most))
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        (0..2).all(|it| {
            self.spans[it][0] <= other.spans[it][1] && other.spans[it][0] <= self.spans[it][1]
        })
    }

    /// In how many generations the two boxes first overlap; none if they never do.
    pub fn meets(&self, other: &Self) -> Option<u64> {
        self.meeting(other).map(|[first, _]| first)
    }

    /// The same, with when they last do.
    pub fn meeting(&self, other: &Self) -> Option<[u64; 2]> {
        let (mut from, mut until) = (0f64, f64::MAX);
        for axis in 0..2 {
            let ([low, high], [other_low, other_high]) = (self.spans[axis], other.spans[axis]);
            let gaps = [other_low - high, other_high - low];
            let closing = self.motion.velocity()[axis] - other.motion.velocity()[axis];
            if closing != 0.0 {
                let [one, other] = gaps.map(|gap| gap / closing);
                (from, until) = (from.max(one.min(other)), until.min(one.max(other)));
            } else if gaps[0] > 0.0 || gaps[1] < 0.0 {
                return None;
            }
        }
        (from <= until).then_some([from as u64, until.ceil() as u64])
    }
}
