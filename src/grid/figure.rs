//! The shapes that can be drawn with one drag.

use super::{Cells, Lattice, Point};

/// A shape between two cells.
#[derive(Clone, Copy, PartialEq)]
pub enum Figure {
    Line,
    /// Its outline, along the rows and columns.
    Rectangle,
}

impl Figure {
    pub fn cells(self, from: Point, to: Point, lattice: Lattice) -> Cells {
        let corners = match self {
            Self::Line => vec![from, to],
            Self::Rectangle => {
                vec![from, Point::new(to.x, from.y), to, Point::new(from.x, to.y), from]
            }
        };
        corners.windows(2).flat_map(|ends| lattice.line(ends[0], ends[1])).collect()
    }

    /// The nearest span that makes a square, or a line along an axis or a diagonal.
    pub fn regular(self, span: Point) -> Point {
        let longest = span.x.abs().max(span.y.abs());
        let is_dropped = |side: i64| self == Self::Line && side.abs() * 5 < longest * 2;
        let stretched = |side: i64| if side < 0 { -longest } else { longest };
        span.coordinates().map(|side| if is_dropped(side) { 0 } else { stretched(side) }).into()
    }
}
