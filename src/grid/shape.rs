//! A grid's size and what lies past its edges.

use std::fmt;

use super::{Point, Rect, Size};

/// Far beyond where a file may put a cell, and than any cell can travel from there.
const OPEN_LENGTH: u64 = 1 << 63;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Edge {
    /// Opposite edges are joined.
    #[default]
    Torus,
    /// Cells outside stay dead.
    Dead,
    /// There is no edge.
    Open,
}

impl Edge {
    pub const ALL: [Self; 3] = [Self::Torus, Self::Dead, Self::Open];

    pub fn name(self) -> &'static str {
        match self {
            Self::Torus => "torus",
            Self::Dead => "dead",
            Self::Open => "open",
        }
    }
}

/// Its size is whatever was asked for: engines refuse one that they cannot hold.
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

    /// A size that leaves a pattern hundreds of empty cells on every side.
    pub fn roomy_size(pattern: Size) -> Size {
        let side = |cells: u64, least: u64| {
            (cells + 2 * Self::ROOMY_MARGIN).next_multiple_of(1024).max(least)
        };
        Size::new(
            side(pattern.width, Self::DEFAULT_SIZE.width),
            side(pattern.height, Self::DEFAULT_SIZE.height),
        )
    }

    /// For a tube, the edge of its bounded axis.
    pub fn edge(self) -> Edge {
        self.edges.into_iter().find(|&edge| edge != Edge::Open).unwrap_or(Edge::Open)
    }

    /// A tube stays one, unless `edge` is open.
    pub fn with_edge(self, edge: Edge) -> Self {
        let is_tube = self.edges[0] != self.edges[1];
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

    /// What a soup covers: all of a bounded grid.
    pub fn rect(self) -> Rect {
        Rect::centred(self.size)
    }

    /// Everywhere that a cell can be.
    pub fn room(self) -> Rect {
        Rect::centred(self.sides().map(|side| side.unwrap_or(OPEN_LENGTH)).into())
    }

    /// The cell that `point` stands for: wrapped on a torus, and none past a dead edge.
    pub fn cell_at(self, point: Point) -> Option<Point> {
        let (room, mut cell) = (self.room(), point.coordinates());
        for axis in (0..2).filter(|&axis| self.edges[axis] == Edge::Torus) {
            let start = room.top_left.coordinates()[axis];
            cell[axis] = start + (cell[axis] - start).rem_euclid(room.size.sides()[axis] as i64);
        }
        room.contains(cell.into()).then_some(cell.into())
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
