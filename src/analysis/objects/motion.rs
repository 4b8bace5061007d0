//! How something repeats.

use num_integer::Integer;

use crate::grid::{Point, Run};

/// A period and a displacement: a pattern is back in shape after `period` generations, moved by
/// `shift`.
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

    pub fn velocity(self) -> [f64; 2] {
        self.shift.coordinates().map(|cells| cells as f64 / self.period as f64)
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
