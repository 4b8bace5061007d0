//! A grid's size and what lies past its edges.

use super::{CELLS_PER_WORD, Point, Rect, Size};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Edge {
    /// Opposite edges are joined.
    #[default]
    Torus,
    /// Cells outside stay dead.
    Dead,
}

impl Edge {
    pub fn name(self) -> &'static str {
        match self {
            Self::Torus => "torus",
            Self::Dead => "dead",
        }
    }
}

/// A bounded world. Its size is whatever was asked for: engines refuse one that they cannot hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    pub size: Size,
    pub edge: Edge,
}

impl Grid {
    pub const DEFAULT_SIZE: Size = Size::new(2048, 2048);
    pub const ROOMY_MARGIN: u64 = 512;

    pub const fn new(width: u64, height: u64, edge: Edge) -> Self {
        let size = Size::new(width, height);
        Self { size, edge }
    }

    /// A size that leaves a pattern at least [`Self::ROOMY_MARGIN`] empty cells on every side.
    pub fn roomy_size(pattern: Size) -> Size {
        let side = |cells: u64, least: u64| {
            (cells + 2 * Self::ROOMY_MARGIN).next_multiple_of(1024).max(least)
        };
        Size::new(
            side(pattern.width, Self::DEFAULT_SIZE.width),
            side(pattern.height, Self::DEFAULT_SIZE.height),
        )
    }

    pub fn rect(self) -> Rect {
        Rect::centred(self.size)
    }

    pub fn area(self) -> u64 {
        self.size.width.saturating_mul(self.size.height)
    }

    pub fn width_in_words(self) -> u64 {
        self.size.width.div_ceil(CELLS_PER_WORD.into())
    }

    /// The cell that `point` stands for: wrapped on a torus, and none past a dead edge.
    pub fn cell_at(self, point: Point) -> Option<Point> {
        let rect = self.rect();
        match self.edge {
            Edge::Dead => rect.contains(point).then_some(point),
            Edge::Torus => {
                let offset = point - rect.top_left;
                let column = offset.x.rem_euclid(self.size.width as i64);
                let row = offset.y.rem_euclid(self.size.height as i64);
                Some(rect.top_left + Point::new(column, row))
            }
        }
    }
}
