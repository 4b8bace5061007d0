//! How fast something moves over the grid, exactly.

use std::fmt;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::ToPrimitive;

use super::{BigPoint, Point};

/// A decimal is read to nine places.
const DECIMAL_DENOMINATOR: f64 = 1e9;
/// No rule reaches further in a generation than a fraction of this.
const MAX_SPEED: f64 = 1e6;

/// A speed along one axis: so many cells in so many generations, in lowest terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ratio {
    cells: i64,
    generations: u64,
}

impl Default for Ratio {
    fn default() -> Self {
        Self { cells: 0, generations: 1 }
    }
}

impl Ratio {
    fn new(cells: i64, generations: u64) -> Self {
        let common = cells.unsigned_abs().gcd(&generations);
        let cells = (i128::from(cells) / i128::from(common)) as i64;
        Self { cells, generations: generations / common }
    }

    /// Reads a fraction such as `-1/4`, or a decimal.
    pub fn parse(text: &str) -> Option<Self> {
        let (above, below) = text.split_once('/').unwrap_or((text, "1"));
        let speed = above.parse::<f64>().ok()? / below.parse::<f64>().ok()?;
        (speed.abs() <= MAX_SPEED).then(|| match (above.parse(), below.parse()) {
            (Ok(cells), Ok(generations)) => Self::new(cells, generations),
            _ => {
                Self::new((speed * DECIMAL_DENOMINATOR).round() as i64, DECIMAL_DENOMINATOR as u64)
            }
        })
    }
}

impl fmt::Display for Ratio {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.generations {
            1 => write!(f, "{}", self.cells),
            generations => write!(f, "{}/{generations}", self.cells),
        }
    }
}

/// Columns and rows a generation. It stays exact over any number of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Velocity(pub [Ratio; 2]);

impl Velocity {
    /// The period must not be 0.
    pub fn new(shift: Point, period: u64) -> Self {
        Self(shift.coordinates().map(|cells| Ratio::new(cells, period)))
    }

    pub fn to_f64(self) -> [f64; 2] {
        self.0.map(|it| it.cells as f64 / it.generations as f64)
    }

    /// How far it goes: whole columns and rows, and what is left over.
    pub fn distance_in(self, generations: &BigInt) -> (BigPoint, [f64; 2]) {
        let [(x, right), (y, down)] = self.0.map(|it| {
            let (whole, rest) = (generations * it.cells).div_mod_floor(&it.generations.into());
            (whole, rest.to_f64().unwrap_or_default() / it.generations as f64)
        });
        (BigPoint([x, y]), [right, down])
    }
}

impl fmt::Display for Velocity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.0[0], self.0[1])
    }
}
