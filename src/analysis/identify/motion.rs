//! How something repeats, and whether two things that do will ever meet.

use num_integer::Integer;

use super::phases::Component;
use crate::grid::{Point, Run};

/// It is back in shape after `period` generations, moved by `shift`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Motion {
    pub period: u64,
    pub shift: Point,
}

impl Motion {
    /// The shortest that all the frames keep, at least twice over. Periods are multiples of `background_period`.
    pub fn of(frames: &[Vec<Run>], background_period: u64) -> Option<Self> {
        (1..=frames.len() as u64 / 2).filter(|period| period % background_period == 0).find_map(
            |period| {
                let later = &frames[period as usize..];
                let shift = later[0].first()?.start - frames[0].first()?.start;
                let moved = |run: &Run| Run { start: run.start + shift, ..*run };
                let repeats = |(old, new): (&Vec<Run>, &Vec<Run>)| {
                    old.iter().map(moved).eq(new.iter().copied())
                };
                frames.iter().zip(later).all(repeats).then_some(Self { period, shift })
            },
        )
    }

    pub fn moves(self) -> bool {
        self.shift != Point::ORIGIN
    }

    /// Such as `c/4 diagonal` or `(2,1)c/6`. None if it stands still.
    pub fn speed(self) -> Option<String> {
        let [x, y] = self.shift.coordinates().map(i64::unsigned_abs);
        let common = x.gcd(&y).gcd(&self.period);
        let [far, near, period] = [x.max(y), x.min(y), self.period].map(|it| it / common);
        let unless_one = |number, text: String| if number == 1 { String::new() } else { text };
        let (cells, time) =
            (unless_one(far, far.to_string()), unless_one(period, format!("/{period}")));
        match near {
            _ if far == 0 => None,
            0 => Some(format!("{cells}c{time} orthogonal")),
            _ if near == far => Some(format!("{cells}c{time} diagonal")),
            _ => Some(format!("({far},{near})c{time}")),
        }
    }

    pub fn keeps_pace_with(self, other: Self) -> bool {
        let scaled =
            |it: Self, by: Self| it.shift.coordinates().map(|cells| cells * by.period as i64);
        scaled(self, other) == scaled(other, self)
    }

    fn velocity(self) -> [f64; 2] {
        self.shift.coordinates().map(|cells| cells as f64 / self.period as f64)
    }
}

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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn speeds_are_written_as_the_field_writes_them() {
        for (x, y, period, text) in [
            (-1, 1, 4, "c/4 diagonal"),
            (0, -64, 128, "c/2 orthogonal"),
            (2, 0, 7, "2c/7 orthogonal"),
            (1, 0, 1, "c orthogonal"),
            (-1, -2, 6, "(2,1)c/6"),
        ] {
            assert_eq!(Motion { period, shift: Point::new(x, y) }.speed().unwrap(), text);
        }
    }
}
