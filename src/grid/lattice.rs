//! How cells lie on the page: as squares, or as hexagons in rows that each start half a cell further
//! left. Then a hexagon touches the cells that a square does, less those to the NE and SW.
//!
//! A *position* is in columns and rows, and a cell's middle is half of each past its coordinates.
//! Lengths on the page are in cell widths.

use std::collections::BTreeMap;

use super::{Point, Run};

/// The shape and arrangement of cells in a picture.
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

    /// The reverse of [`Self::position_of`].
    pub fn distance_of(self, [columns, rows]: [f64; 2]) -> [f64; 2] {
        [columns - rows * self.lean(), rows * self.row_height()]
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

    /// What a round brush of this width covers along a line: a run for each row.
    pub fn stroke(self, from: Point, to: Point, width: u32) -> impl Iterator<Item = Run> {
        let radius = f64::from(width) / 2.0;
        let reach = (radius / self.row_height()) as i64;
        let brush: Vec<_> = (-reach..=reach)
            .filter_map(|row| {
                let half = (radius.powi(2) - (row as f64 * self.row_height()).powi(2)).sqrt();
                let middle = row as f64 * self.lean();
                let ends = [(middle - half).ceil() as i64, (middle + half).floor() as i64];
                (ends[0] <= ends[1]).then_some((row, ends))
            })
            .collect();
        let mut rows = BTreeMap::<i64, [i64; 2]>::new();
        // A wide brush leaves no gaps between dabs that are some way apart.
        for cell in self.line(from, to).step_by(1 + width as usize / 16).chain([to]) {
            for &(row, ends) in &brush {
                let [first, last] = ends.map(|end| cell.x + end);
                let covered = rows.entry(cell.y + row).or_insert([first, last]);
                *covered = [covered[0].min(first), covered[1].max(last)];
            }
        }
        rows.into_iter().map(|(y, [first, last])| Run {
            start: Point::new(first, y),
            length: first.abs_diff(last) + 1,
            state: 1,
        })
    }

    /// A line of cells in which each touches the next.
    pub(super) fn line(self, from: Point, to: Point) -> impl Iterator<Item = Point> {
        let mut last = from;
        from.line_to(to).flat_map(move |cell| {
            let step = cell - std::mem::replace(&mut last, cell);
            let has_gap = self == Self::Hexagons && step.x * step.y < 0;
            has_gap.then_some(cell - Point::new(0, step.y)).into_iter().chain([cell])
        })
    }
}
