//! A rectangle of cells that has been lifted off the grid.

use super::{Cells, Point, Rect, Run, Size};

/// A rotation or a reflection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    Clockwise,
    Anticlockwise,
    /// Left and right change places.
    FlipX,
    FlipY,
}

/// A rectangle of cells, counted from its top-left.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clip {
    /// Counted from the top-left.
    pub cells: Cells,
    /// Blank margins count.
    pub size: Size,
}

impl Clip {
    /// The rectangle must enclose the cells.
    pub fn of(cells: &Cells, rect: Rect) -> Self {
        Self { cells: cells.translated(Point::ORIGIN - rect.top_left), size: rect.size }
    }

    pub fn turned(&self, turn: Turn) -> Self {
        match turn {
            Turn::Clockwise => self.transposed().mirrored(),
            Turn::Anticlockwise => self.mirrored().transposed(),
            Turn::FlipX => self.mirrored(),
            Turn::FlipY => self.transposed().mirrored().transposed(),
        }
    }

    /// By a sixth, or in a mirror that is upright or level on the page. The box shrinks to the cells,
    /// since a turned one would grow every time.
    pub fn turned_as_hexagons(&self, turn: Turn) -> Self {
        let cells = match turn {
            Turn::Anticlockwise => self.mirrored().sheared().transposed(),
            _ => self.turned(turn).sheared(),
        };
        cells.bounds().map_or_else(|| self.clone(), |bounds| Self::of(&cells, bounds))
    }

    /// Each row goes one cell further to the right than the row above.
    fn sheared(&self) -> Cells {
        let mut cells = Cells::default();
        for run in self.cells.runs() {
            cells.set_run(Run { start: run.start + Point::new(run.start.y, 0), ..run });
        }
        cells
    }

    fn transposed(&self) -> Self {
        Self { cells: self.cells.transposed(), size: Size::new(self.size.height, self.size.width) }
    }

    fn mirrored(&self) -> Self {
        let back = Point::new(self.size.width as i64, 0);
        Self { cells: self.cells.mirrored().translated(back), size: self.size }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_corner_goes_round_with_the_clock() {
        let corner = |x, y, width, height| Clip {
            cells: Cells::from_iter([Point::new(x, y)]),
            size: Size::new(width, height),
        };
        let turned = |turn| corner(0, 0, 70, 3).turned(turn);
        assert_eq!(turned(Turn::Clockwise), corner(2, 0, 3, 70));
        assert_eq!(turned(Turn::Anticlockwise), corner(0, 69, 3, 70));
        assert_eq!(turned(Turn::FlipX), corner(69, 0, 70, 3));
        assert_eq!(turned(Turn::FlipY), corner(0, 2, 70, 3));
    }
}
