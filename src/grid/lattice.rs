//! How cells lie on the page: as squares, or as hexagons in rows that each start half a cell further
//! left. Then a hexagon touches the cells that a square does, less those to the NE and SW.
//!
//! A *position* is in columns and rows, and a cell's middle is half of each past its coordinates.
//! Lengths on the page are in cell widths.

use super::Point;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Lattice {
    #[default]
    Squares,
    Hexagons,
}

impl Lattice {
    pub fn row_height(self) -> f64 {
        if self == Self::Hexagons { 0.75f64.sqrt() } else { 1.0 }
    }

    /// How far left of the row above each row starts.
    pub fn lean(self) -> f64 {
        if self == Self::Hexagons { 0.5 } else { 0.0 }
    }

    /// The change of position that a distance on the page makes.
    pub fn position_of(self, [right, down]: [f64; 2]) -> [f64; 2] {
        let rows = down / self.row_height();
        [right + rows * self.lean(), rows]
    }

    /// The width and height on the page of so many columns and rows.
    pub fn extent(self, [columns, rows]: [f64; 2]) -> [f64; 2] {
        [columns + rows * self.lean(), rows * self.row_height()]
    }

    /// The cell that shows at a position, given as whole columns and rows and what is left over.
    /// Twin: `shaders/draw/hexagons.wgsl`.
    pub fn cell_at(self, whole: Point, [x, y]: [f64; 2]) -> Point {
        let distance = |step: &[i64; 2]| {
            let (across, down) = (step[0] as f64 + 0.5 - x, step[1] as f64 + 0.5 - y);
            across * across + down * down - 2.0 * self.lean() * across * down
        };
        let steps = [[0, 0], [-1, 0], [1, 0], [0, -1], [0, 1]].into_iter();
        let nearest = steps.min_by(|one, other| distance(one).total_cmp(&distance(other)));
        whole + nearest.unwrap_or_default().into()
    }

    /// A line of cells in which each touches the next.
    pub fn line(self, from: Point, to: Point) -> impl Iterator<Item = Point> {
        let mut last = from;
        from.line_to(to).flat_map(move |cell| {
            let step = cell - std::mem::replace(&mut last, cell);
            let has_gap = self == Self::Hexagons && step.x * step.y < 0;
            has_gap.then_some(cell - Point::new(0, step.y)).into_iter().chain([cell])
        })
    }
}
