//! Points, sizes and rectangles, in cells.

use std::fmt;
use std::ops::{Add, Sub};
use std::str::FromStr;

/// A cell's coordinates, or the distance between two cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Point {
    pub x: i64,
    pub y: i64,
}

impl Point {
    pub const ORIGIN: Self = Self::new(0, 0);

    pub const fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }

    pub fn coordinates(self) -> [i64; 2] {
        [self.x, self.y]
    }

    /// Every cell on the straight line from here to `end`, both included, with no gaps.
    pub fn line_to(self, end: Self) -> impl Iterator<Item = Self> {
        let span = end - self;
        let steps = span.x.abs().max(span.y.abs());
        let part =
            move |length: i64, step: i64| (2 * length * step + steps).div_euclid(2 * steps.max(1));
        (0..=steps).map(move |step| self + Self::new(part(span.x, step), part(span.y, step)))
    }
}

impl From<[i64; 2]> for Point {
    fn from([x, y]: [i64; 2]) -> Self {
        Self { x, y }
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

/// A width and a height, in cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Size {
    pub width: u64,
    pub height: u64,
}

impl Size {
    pub const fn new(width: u64, height: u64) -> Self {
        Self { width, height }
    }

    pub fn sides(self) -> [u64; 2] {
        [self.width, self.height]
    }

    pub fn area(self) -> u64 {
        self.width.saturating_mul(self.height)
    }

    /// The largest size that both hold.
    pub fn min(self, other: Self) -> Self {
        Self::new(self.width.min(other.width), self.height.min(other.height))
    }

    pub fn holds(self, other: Self) -> bool {
        other.width <= self.width && other.height <= self.height
    }
}

impl From<[u64; 2]> for Size {
    fn from([width, height]: [u64; 2]) -> Self {
        Self { width, height }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}×{}", self.width, self.height)
    }
}

/// The error for text that is no size.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("a size is WIDTHxHEIGHT, or one number for a square, in whole cells from 1 up")]
pub struct SizeError;

impl FromStr for Size {
    type Err = SizeError;

    fn from_str(text: &str) -> Result<Self, SizeError> {
        let side = |text: &str| text.trim().parse().ok().filter(|&side| side > 0);
        let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        Ok(Self::new(side(width).ok_or(SizeError)?, side(height).ok_or(SizeError)?))
    }
}

/// A rectangle of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rect {
    pub top_left: Point,
    pub size: Size,
}

impl Rect {
    /// A rectangle around the origin, placed as Golly places one.
    pub fn centred(size: Size) -> Self {
        let top_left = Point::new(-((size.width / 2) as i64), -((size.height / 2) as i64));
        Self { top_left, size }
    }

    pub fn from_corners(top_left: Point, bottom_right: Point) -> Self {
        let size = Size::new(
            bottom_right.x.abs_diff(top_left.x) + 1,
            bottom_right.y.abs_diff(top_left.y) + 1,
        );
        Self { top_left, size }
    }

    /// Between any two opposite corners.
    pub fn spanning(one: Point, other: Point) -> Self {
        Self::from_corners(one, one).union(Self::from_corners(other, other))
    }

    /// About the same middle. Going back to the old size gives the old rectangle.
    pub fn resized(self, size: Size) -> Self {
        let inset = |axis: usize| {
            ((i128::from(self.size.sides()[axis]) - i128::from(size.sides()[axis])) / 2) as i64
        };
        Self { top_left: self.top_left + [0, 1].map(inset).into(), size }
    }

    /// With so many more cells on every side, or fewer.
    pub fn grown(self, margin: i64) -> Self {
        let margin = Point::new(margin, margin);
        Self::from_corners(self.top_left - margin, self.bottom_right() + margin)
    }

    /// The last cell inside.
    pub fn bottom_right(self) -> Point {
        Point::new(
            self.top_left.x.saturating_add_unsigned(self.size.width) - 1,
            self.top_left.y.saturating_add_unsigned(self.size.height) - 1,
        )
    }

    /// In reading order.
    pub fn cells(self) -> impl Iterator<Item = Point> {
        let (first, last) = (self.top_left, self.bottom_right());
        (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| Point::new(x, y)))
    }

    pub fn contains(self, point: Point) -> bool {
        let last = self.bottom_right();
        (self.top_left.x..=last.x).contains(&point.x)
            && (self.top_left.y..=last.y).contains(&point.y)
    }

    pub fn translated(self, offset: Point) -> Self {
        Self { top_left: self.top_left + offset, ..self }
    }

    pub fn intersection(self, other: Self) -> Option<Self> {
        let (ours, theirs) = (self.bottom_right(), other.bottom_right());
        let last = Point::new(ours.x.min(theirs.x), ours.y.min(theirs.y));
        let (ours, theirs) = (self.top_left, other.top_left);
        let first = Point::new(ours.x.max(theirs.x), ours.y.max(theirs.y));
        (first.x <= last.x && first.y <= last.y).then(|| Self::from_corners(first, last))
    }

    /// The smallest rectangle around both.
    pub fn union(self, other: Self) -> Self {
        let (ours, theirs) = (self.bottom_right(), other.bottom_right());
        let last = Point::new(ours.x.max(theirs.x), ours.y.max(theirs.y));
        let (ours, theirs) = (self.top_left, other.top_left);
        Self::from_corners(Point::new(ours.x.min(theirs.x), ours.y.min(theirs.y)), last)
    }

    pub fn encloses(self, other: Self) -> bool {
        self.contains(other.top_left) && self.contains(other.bottom_right())
    }
}

/// Cells of one state, side by side in one row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    pub start: Point,
    pub length: u64,
    pub state: u8,
}

impl Run {
    /// Those of a word's live cells, from the left.
    pub fn in_word((start, mut bits): (Point, u32)) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let first = (bits != 0).then(|| bits.trailing_zeros())?;
            let length = (bits >> first).trailing_ones().into();
            bits &= bits.wrapping_add(1 << first);
            Some(Self { start: start + Point::new(first.into(), 0), length, state: 1 })
        })
    }

    pub fn rect(self) -> Rect {
        Rect { top_left: self.start, size: Size::new(self.length, 1) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    #[test]
    fn sizes_parse_as_a_pair_or_a_square() {
        assert_eq!("100x80".parse(), Ok(Size::new(100, 80)));
        assert_eq!("100 × 80".parse(), Ok(Size::new(100, 80)));
        assert_eq!("7".parse(), Ok(Size::new(7, 7)));
        for wrong in ["", "0", "5x0", "5x", "-3", "1x2x3", "1.5"] {
            assert_eq!(wrong.parse::<Size>(), Err(SizeError), "{wrong}");
        }
    }

    #[test]
    fn centring_rounds_as_golly_does() {
        let rect = Rect::centred(Size::new(37, 4));
        assert_eq!(rect.top_left, Point::new(-18, -2));
        assert_eq!(rect.bottom_right(), Point::new(18, 1));
    }

    proptest! {
        #![proptest_config(crate::seeded_cases())]
        #[test]
        fn a_line_joins_its_ends_without_gaps(ends in prop::array::uniform4(-300i64..300)) {
            let (start, end) = (Point::new(ends[0], ends[1]), Point::new(ends[2], ends[3]));
            let line: Vec<Point> = start.line_to(end).collect();
            prop_assert_eq!((line[0], line[line.len() - 1]), (start, end));
            for pair in line.windows(2) {
                let step = pair[1] - pair[0];
                prop_assert_eq!(step.x.abs().max(step.y.abs()), 1);
            }
        }
    }
}
