//! A grid's size and what lies past its edges.

use std::fmt;

use super::{Cells, Join, Point, Rect, Run, Size};

/// Far beyond where a file may put a cell, and than any cell can travel from there.
const OPEN_LENGTH: u64 = 1 << 63;

/// What lies past a grid's side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Edge {
    /// Opposite edges are joined.
    #[default]
    Torus,
    /// Cells outside stay dead.
    Dead,
    /// There is no edge.
    Open,
    /// Edges are joined in another way. Only stepping a `World` goes through them: to engines, edits and
    /// pictures they are dead.
    Joined(Join),
}

impl Edge {
    /// One for each name.
    pub const ALL: [Self; 7] = [
        Self::Torus,
        Self::Dead,
        Self::Open,
        Self::Joined(Join::KLEIN_BOTTLE),
        Self::Joined(Join::CrossSurface),
        Self::Joined(Join::Sphere),
        Self::Joined(Join::SHIFTED_TORUS),
    ];

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|edge| edge.name() == name)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Torus => "torus",
            Self::Dead => "dead",
            Self::Open => "open",
            Self::Joined(join) => join.name(),
        }
    }

    pub fn join(self) -> Option<Join> {
        if let Self::Joined(join) = self { Some(join) } else { None }
    }

    /// Whether it is a place that differs from the rest of the grid, as a torus's seam is not.
    pub fn is_border(self) -> bool {
        matches!(self, Self::Dead | Self::Joined(_))
    }
}

/// A size, with an edge for each axis. Its size is whatever was asked for: engines refuse one that
/// they cannot hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    /// Along an open axis, this only says how much soup to lay.
    pub size: Size,
    /// Along x and y. They differ only in a *tube*, where one of them is open.
    pub edges: [Edge; 2],
}

impl Grid {
    pub const DEFAULT_SIZE: Size = Size::new(2048, 2048);
    /// Where a soup and a pattern go if nothing says otherwise.
    pub const TORUS: Self = Self { size: Self::DEFAULT_SIZE, edges: [Edge::Torus; 2] };
    pub const OPEN: Self = Self { size: Self::DEFAULT_SIZE, edges: [Edge::Open; 2] };
    const ROOMY_MARGIN: u64 = 512;

    pub const fn new(width: u64, height: u64, edge: Edge) -> Self {
        Self { size: Size::new(width, height), edges: [edge; 2] }
    }

    /// As Golly's suffix means it: a side of 0 leaves that axis open.
    pub fn with_open_zeros(width: u64, height: u64, edge: Edge) -> Self {
        let axis = |side, usual| if side == 0 { (usual, Edge::Open) } else { (side, edge) };
        let (width, across) = axis(width, Self::DEFAULT_SIZE.width);
        let (height, down) = axis(height, Self::DEFAULT_SIZE.height);
        Self { size: Size::new(width, height), edges: [across, down] }
    }

    /// In a size that leaves a pattern hundreds of empty cells on every side.
    pub fn roomy_for(self, pattern: Size) -> Self {
        let side = |cells: u64, least: u64| {
            (cells + 2 * Self::ROOMY_MARGIN).next_multiple_of(1024).max(least)
        };
        let size = Size::new(
            side(pattern.width, Self::DEFAULT_SIZE.width),
            side(pattern.height, Self::DEFAULT_SIZE.height),
        );
        Self { size, ..self }.squared_if_sphere()
    }

    /// A sphere gets its longer side both ways.
    pub fn squared_if_sphere(self) -> Self {
        let side = self.size.width.max(self.size.height);
        match self.edge() {
            Edge::Joined(Join::Sphere) => Self { size: Size::new(side, side), ..self },
            _ => self,
        }
    }

    /// For a tube, the edge of its bounded axis.
    pub fn edge(self) -> Edge {
        self.edges.into_iter().find(|&edge| edge != Edge::Open).unwrap_or(Edge::Open)
    }

    /// A tube stays one, unless `edge` is open or joined.
    pub fn with_edge(self, edge: Edge) -> Self {
        let is_tube = self.edges[0] != self.edges[1] && edge.join().is_none();
        let edges = self.edges.map(|old| if is_tube && old == Edge::Open { old } else { edge });
        Self { edges, ..self }
    }

    pub fn is_bounded(self) -> bool {
        !self.edges.contains(&Edge::Open)
    }

    /// The width and the height; none along an open axis.
    pub fn sides(self) -> [Option<u64>; 2] {
        [0, 1].map(|axis| (self.edges[axis] != Edge::Open).then_some(self.size.sides()[axis]))
    }

    /// Whether the size takes at most half of each side that the grid has.
    pub(crate) fn holds_in_half(self, size: Size) -> bool {
        (0..2).all(|axis| self.sides()[axis].is_none_or(|side| size.sides()[axis] <= side / 2))
    }

    /// What a soup covers: all of a bounded grid.
    pub fn rect(self) -> Rect {
        Rect::centred(self.size)
    }

    /// Everywhere that a cell can be.
    pub fn bounds(self) -> Rect {
        Rect::centred(self.sides().map(|side| side.unwrap_or(OPEN_LENGTH)).into())
    }

    /// The cell that `point` stands for: wrapped on a torus, and none past a dead edge.
    pub fn cell_at(self, point: Point) -> Option<Point> {
        Some(self.wrapped(point)).filter(|&cell| self.bounds().contains(cell))
    }

    /// Brought round onto a torus. Along any other axis it stays where it is.
    pub fn wrapped(self, point: Point) -> Point {
        let (start, mut cell) = (self.bounds().top_left.coordinates(), point.coordinates());
        for (axis, lap) in self.laps().into_iter().enumerate().filter(|&(_, lap)| lap > 0) {
            cell[axis] = start[axis] + (cell[axis] - start[axis]).rem_euclid(lap);
        }
        cell.into()
    }

    /// Whether a cell is on the second colour of a chessboard. As in Golly, that starts at a bounded grid's
    /// corner.
    pub fn is_odd(self, cell: Point) -> bool {
        let corner = self.rect().top_left.coordinates();
        let along =
            |axis: usize| cell.coordinates()[axis] ^ self.sides()[axis].map_or(0, |_| corner[axis]);
        (along(0) ^ along(1)) & 1 == 1
    }

    /// The cell that its neighbours see at `point`: wrapped on a torus, or just past a joined edge.
    pub fn seen_at(self, point: Point) -> Point {
        let rect = self.rect();
        match self.edge().join() {
            Some(join) if !rect.contains(point) && Self::OPEN.widened(rect, 1).contains(point) => {
                let place = (point - rect.top_left).coordinates();
                rect.top_left + join.cell_past_edge(self.size, place).into()
            }
            _ => self.wrapped(point),
        }
    }

    /// The distance round the torus along each axis, or 0 where there is no seam.
    pub fn laps(self) -> [i64; 2] {
        [0, 1]
            .map(|axis| i64::from(self.edges[axis] == Edge::Torus) * self.size.sides()[axis] as i64)
    }

    /// The rectangle, cut short where it would go round a torus a second time.
    pub fn once_round(self, rect: Rect) -> Rect {
        let side = |axis: usize| match self.laps()[axis] {
            0 => rect.size.sides()[axis],
            lap => rect.size.sides()[axis].min(lap as u64),
        };
        Rect { size: [0, 1].map(side).into(), ..rect }
    }

    /// An area with a margin round it, which stops at a dead edge and goes round a torus only once.
    pub fn widened(self, area: Rect, margin: u64) -> Rect {
        let (room, laps) = (self.bounds(), self.laps());
        let [(x, width), (y, height)] = [0, 1].map(|axis| {
            let (start, side) = (area.top_left.coordinates()[axis], area.size.sides()[axis]);
            let spare = room.size.sides()[axis].saturating_sub(side);
            let spare_before = match laps[axis] {
                0 => start.abs_diff(room.top_left.coordinates()[axis]),
                _ => spare / 2,
            };
            let before = margin.min(spare_before);
            (start - before as i64, side + before + margin.min(spare.saturating_sub(spare_before)))
        });
        Rect { top_left: Point::new(x, y), size: Size::new(width, height) }
    }

    /// The cells that the runs stand for.
    pub fn gather(self, runs: impl Iterator<Item = Run>) -> Cells {
        let mut cells = Cells::default();
        for run in runs {
            let length = if let lap @ 1.. = self.laps()[0] {
                run.length.min(lap as u64)
            } else {
                run.length
            };
            for (piece, _) in self.pieces_of(Run { length, ..run }.rect()) {
                cells.set_run(Run { start: piece.top_left, length: piece.size.width, ..run });
            }
        }
        cells
    }

    /// The parts of the grid that a rectangle no larger than it covers, each with the shift that
    /// takes the rectangle's cells there.
    pub fn pieces_of(self, rect: Rect) -> impl Iterator<Item = (Rect, Point)> {
        let first = self.wrapped(rect.top_left) - rect.top_left;
        let [across, down] = self.laps().map(|lap| [0].into_iter().chain((lap > 0).then_some(lap)));
        let shifts = down.flat_map(move |y| across.clone().map(move |x| first - Point::new(x, y)));
        shifts.filter_map(move |it| Some((rect.translated(it).intersection(self.bounds())?, it)))
    }
}

/// The size alone, such as `100×80` or `∞×68`.
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [width, height] =
            self.sides().map(|side| side.map_or("∞".to_owned(), |side| side.to_string()));
        write!(f, "{width}×{height}")
    }
}
