//! Ways to join a grid's edges other than a plain torus's, as Golly's `Help/bounded.html` draws them.

use super::Size;

/// A way to join the edges of a bounded grid. An `axis` is the one along which the twisted or shifted
/// edges run, so 0 means the top and the bottom.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Join {
    /// What leaves by the bottom or the right comes back `shift` cells further along.
    ShiftedTorus { axis: u8, shift: i32 },
    /// Only a side of even length is shifted, and that by one cell.
    KleinBottle { axis: u8, is_shifted: bool },
    /// Both pairs of edges are twisted.
    CrossSurface,
    /// The top is joined to the left, and the bottom to the right. The grid must be square.
    Sphere,
}

impl Join {
    pub const SHIFTED_TORUS: Self = Self::ShiftedTorus { axis: 0, shift: 1 };
    pub const KLEIN_BOTTLE: Self = Self::KleinBottle { axis: 0, is_shifted: false };

    pub fn name(self) -> &'static str {
        match self {
            Self::ShiftedTorus { .. } => "shifted-torus",
            Self::KleinBottle { .. } => "klein-bottle",
            Self::CrossSurface => "cross-surface",
            Self::Sphere => "sphere",
        }
    }

    /// Whether the edges along an axis are joined the wrong way round.
    pub fn twists(self, along: usize) -> bool {
        match self {
            Self::KleinBottle { axis, .. } => usize::from(axis) == along,
            Self::CrossSurface => true,
            Self::ShiftedTorus { .. } | Self::Sphere => false,
        }
    }

    /// How far the edges are really shifted on a grid of this size.
    pub fn shift_on(self, size: Size) -> i64 {
        let side = |axis: u8| size.sides()[usize::from(axis)];
        match self {
            Self::ShiftedTorus { axis, shift } => {
                (i128::from(shift) % i128::from(side(axis))) as i64
            }
            Self::KleinBottle { axis, is_shifted } => (is_shifted && side(axis) % 2 == 0).into(),
            Self::CrossSurface | Self::Sphere => 0,
        }
    }

    /// The column and row of the cell that lies at a place just outside the grid. It is on the border.
    pub fn cell_past_edge(self, size: Size, mut place: [i64; 2]) -> [i64; 2] {
        let (sides, shift) = (size.sides().map(|side| side as i64), self.shift_on(size));
        let laps = [0, 1].map(|axis| place[axis].div_euclid(sides[axis]));
        let turned = |axis: usize| sides[axis] - 1 - place[axis];
        match (self, laps) {
            (Self::ShiftedTorus { axis, .. }, _) => {
                place[usize::from(axis)] += shift * laps[usize::from(1 - axis)];
            }
            (Self::KleinBottle { axis, .. }, _) if laps[usize::from(1 - axis)] != 0 => {
                place[usize::from(axis)] = turned(axis.into()) - shift;
            }
            (Self::KleinBottle { .. }, _) => {}
            (Self::CrossSurface, [_, 0]) => place[1] = turned(1),
            (Self::CrossSurface, [0, _]) => place[0] = turned(0),
            (Self::Sphere, [_, 0] | [0, _]) => place = [place[1] - laps[1], place[0] - laps[0]],
            // A corner is its own neighbour.
            (Self::CrossSurface | Self::Sphere, _) => {
                place = [0, 1].map(|axis| place[axis] - laps[axis]);
            }
        }
        [0, 1].map(|axis| place[axis].rem_euclid(sides[axis]))
    }
}
