//! Whether two things that repeat will ever meet.

use super::motion::Motion;
use super::phases::Component;

/// A box that travels with a connected component, and holds all that it can affect.
pub struct Track {
    pub motion: Motion,
    /// Along each axis, its least and greatest coordinate at the last phase.
    spans: [[f64; 2]; 2],
}

impl Track {
    pub fn of(component: &Component, motion: Motion, reach: u32) -> Self {
        let mut spans = [[f64::MAX, f64::MIN]; 2];
        for (age, frame) in (0..component.frames.len()).rev().enumerate() {
            let Some(bounds) = component.bounds_in(frame) else { continue };
            for (axis, [low, high]) in spans.iter_mut().enumerate() {
                let drift = motion.velocity()[axis] * age as f64;
                *low =
                    low.min(bounds.top_left.coordinates()[axis] as f64 + drift - f64::from(reach));
                *high = high.max(
                    bounds.bottom_right().coordinates()[axis] as f64 + drift + f64::from(reach),
                );
            }
        }
        Self { motion, spans }
    }

    /// In how many generations the two boxes first overlap; none if they never do.
    pub fn meets(&self, other: &Self) -> Option<u64> {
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
        (from <= until).then_some(from as u64)
    }
}
