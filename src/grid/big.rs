//! Places and rectangles of any size. Only HashLife takes cells past those that a [`Point`] can name.

use std::ops::{Add, Sub};

use num_bigint::BigInt;
use num_traits::{FromPrimitive, Signed, ToPrimitive};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Point, Rect};
use crate::number::BigCount;

/// Cells that lie no further than this from the origin are *near*. Any engine can hold those, and any
/// edit or format can reach them. It leaves room to add a position, an offset and a size in 64 bits.
pub const MAX_COORDINATE: i64 = 1 << 60;

/// A [`Point`] of any size.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct BigPoint(pub [BigInt; 2]);

impl BigPoint {
    /// Rounded towards zero.
    pub fn from_f64(coordinates: [f64; 2]) -> Self {
        Self(coordinates.map(|at| BigInt::from_f64(at).unwrap_or_default()))
    }

    /// The nearest that is finite.
    pub fn to_f64(&self) -> [f64; 2] {
        self.0.each_ref().map(|at| at.to_f64().unwrap_or(0.0).clamp(f64::MIN, f64::MAX))
    }

    /// It is exact up to three times [`MAX_COORDINATE`], and stops there.
    pub fn clamped(&self) -> Point {
        const MOST: i64 = 3 * MAX_COORDINATE;
        let clamp =
            |at: &BigInt| at.to_i64().unwrap_or(if at.is_negative() { -MOST } else { MOST });
        self.0.each_ref().map(|at| clamp(at).clamp(-MOST, MOST)).into()
    }

    pub fn is_near(&self) -> bool {
        self.clamped().coordinates().iter().all(|at| at.abs() <= MAX_COORDINATE)
    }

    fn pick(self, Self([x, y]): Self, choose: fn(BigInt, BigInt) -> BigInt) -> Self {
        let Self([own_x, own_y]) = self;
        Self([choose(own_x, x), choose(own_y, y)])
    }
}

/// In Zivot's own files, a coordinate is a number if 64 bits hold it, and else its digits as text.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum StoredCoordinate {
    Small(i64),
    Digits(String),
}

impl Serialize for BigPoint {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let stored = |at: &BigInt| {
            at.to_i64()
                .map_or_else(|| StoredCoordinate::Digits(at.to_string()), StoredCoordinate::Small)
        };
        self.0.each_ref().map(stored).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for BigPoint {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let [x, y] = <[StoredCoordinate; 2]>::deserialize(deserializer)?.map(|at| match at {
            StoredCoordinate::Small(number) => Ok(number.into()),
            StoredCoordinate::Digits(digits) => digits.parse().map_err(serde::de::Error::custom),
        });
        Ok(Self([x?, y?]))
    }
}

impl From<Point> for BigPoint {
    fn from(point: Point) -> Self {
        Self(point.coordinates().map(BigInt::from))
    }
}

impl Add for &BigPoint {
    type Output = BigPoint;

    fn add(self, other: Self) -> BigPoint {
        BigPoint([0, 1].map(|axis| &self.0[axis] + &other.0[axis]))
    }
}

impl Sub for &BigPoint {
    type Output = BigPoint;

    fn sub(self, other: Self) -> BigPoint {
        BigPoint([0, 1].map(|axis| &self.0[axis] - &other.0[axis]))
    }
}

/// A [`Rect`] of any size, by its top-left cell and its bottom-right.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BigRect {
    pub first: BigPoint,
    pub last: BigPoint,
}

impl BigRect {
    pub fn sides(&self) -> [BigCount; 2] {
        (&self.last - &self.first).0.map(|apart| BigCount(apart.into_parts().1) + 1)
    }

    /// The same, roughly.
    pub fn lengths(&self) -> [f64; 2] {
        self.sides().map(|side| side.to_f64())
    }

    /// The cell that holds the middle, and how far into that cell the middle lies.
    pub fn middle(&self) -> (BigPoint, [f64; 2]) {
        let sides = self.sides();
        let cell = &self.first + &BigPoint(sides.each_ref().map(|side| side.signed() / 2));
        (cell, sides.map(|side| side.parity() as f64 / 2.0))
    }

    /// With so many cells more on each side.
    pub fn widened(&self, margin: &BigPoint) -> Self {
        Self { first: &self.first - margin, last: &self.last + margin }
    }

    /// The smallest rectangle around both.
    pub fn translated(&self, by: &BigPoint) -> Self {
        Self { first: &self.first + by, last: &self.last + by }
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            first: self.first.pick(other.first, Ord::min),
            last: self.last.pick(other.last, Ord::max),
        }
    }

    pub fn intersection(self, other: Self) -> Option<Self> {
        let (first, last) =
            (self.first.pick(other.first, Ord::max), self.last.pick(other.last, Ord::min));
        (0..2).all(|axis| first.0[axis] <= last.0[axis]).then_some(Self { first, last })
    }

    /// See [`BigPoint::clamped`].
    pub fn clamped(&self) -> Rect {
        Rect::from_corners(self.first.clamped(), self.last.clamped())
    }

    pub fn is_near(&self) -> bool {
        self.first.is_near() && self.last.is_near()
    }

    pub fn encloses(&self, other: &Self) -> bool {
        (0..2).all(|axis| {
            self.first.0[axis] <= other.first.0[axis] && other.last.0[axis] <= self.last.0[axis]
        })
    }
}

impl From<Rect> for BigRect {
    fn from(rect: Rect) -> Self {
        Self { first: rect.top_left.into(), last: rect.bottom_right().into() }
    }
}
