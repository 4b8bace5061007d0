//! Random fills that look the same when mirrored or turned.

use super::{Cells, Point, Size, Soup, States};

/// The symmetry of a random fill.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Symmetry {
    #[default]
    None,
    LeftRight,
    TopBottom,
    BothAxes,
    HalfTurn,
    Diagonal,
    BothDiagonals,
    QuarterTurn,
    Full,
}

impl Symmetry {
    #[cfg(test)]
    const ALL: [Self; 9] = [
        Self::None,
        Self::LeftRight,
        Self::TopBottom,
        Self::BothAxes,
        Self::HalfTurn,
        Self::Diagonal,
        Self::BothDiagonals,
        Self::QuarterTurn,
        Self::Full,
    ];

    /// With the name of its group.
    pub const fn label(self) -> &'static str {
        match self {
            Self::None => "No symmetry (C1)",
            Self::LeftRight => "Left and right (D2)",
            Self::TopBottom => "Top and bottom (D2)",
            Self::BothAxes => "Both axes (D4)",
            Self::HalfTurn => "Half turn (C2)",
            Self::Diagonal => "Diagonal (D2)",
            Self::BothDiagonals => "Both diagonals (D4)",
            Self::QuarterTurn => "Quarter turn (C4)",
            Self::Full => "Every way (D8)",
        }
    }

    /// The ways to move a rectangle onto itself. Bit 0 flips x, bit 1 flips y, and bit 2 then swaps
    /// the two.
    fn moves(self) -> &'static [u8] {
        match self {
            Self::None => &[],
            Self::LeftRight => &[1],
            Self::TopBottom => &[2],
            Self::BothAxes => &[1, 2, 3],
            Self::HalfTurn => &[3],
            Self::Diagonal => &[4],
            Self::BothDiagonals => &[3, 4, 7],
            Self::QuarterTurn => &[3, 5, 6],
            Self::Full => &[1, 2, 3, 4, 5, 6, 7],
        }
    }

    pub fn needs_square(self) -> bool {
        self.moves().iter().any(|way| way & 4 != 0)
    }

    /// Fills a rectangle at the origin. Each cell copies the first of its images.
    pub fn fill(self, size: Size, soup: Soup) -> Cells {
        self.fill_with(size, soup, States::TWO)
    }

    /// The same with a soup of so many states.
    pub fn fill_with(self, size: Size, soup: Soup, states: States) -> Cells {
        let [width, height] = size.sides().map(|side| side as i64);
        let first_image = |x: i64, y: i64| {
            let image = |way: &u8| {
                let x = if way & 1 == 0 { x } else { width - 1 - x };
                let y = if way & 2 == 0 { y } else { height - 1 - y };
                if way & 4 == 0 { [x, y] } else { [y, x] }
            };
            Point::from(self.moves().iter().map(image).fold([x, y], Ord::min))
        };
        let mut cells = Cells::default();
        for (y, left) in (0..height).flat_map(|y| (0..width).step_by(64).map(move |x| (y, x))) {
            let lives = (left..width.min(left + 64)).map(|x| soup.is_alive(first_image(x, y)));
            let bits = lives.rfold(0, |bits, is_alive| bits << 1 | u64::from(is_alive));
            cells.set_bits(Point::new(left, y), bits, 1);
        }
        if states == States::TWO {
            return cells;
        }
        cells.in_states(|Point { x, y }| soup.state_at(first_image(x, y), states))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Clip;
    use crate::grid::Turn::{Anticlockwise, Clockwise, FlipX, FlipY};

    #[test]
    fn a_fill_has_its_symmetry_and_no_more() {
        let ways: [(_, &[_]); 6] = [
            ('x', &[FlipX]),
            ('y', &[FlipY]),
            ('h', &[Clockwise, Clockwise]),
            ('d', &[Clockwise, FlipX]),
            ('a', &[Anticlockwise, FlipX]),
            ('q', &[Clockwise]),
        ];
        let expected = ["", "x", "y", "xyh", "h", "d", "hda", "hq", "xyhdaq"];
        for (symmetry, expected) in Symmetry::ALL.into_iter().zip(expected) {
            for side in [16, 71] {
                let size = Size::new(side, side);
                let clip = Clip { cells: symmetry.fill(size, Soup::default()), size };
                let keeps = |turns: &[_]| {
                    turns.iter().fold(clip.clone(), |clip, &turn| clip.turned(turn)) == clip
                };
                let found: String = ways.iter().filter(|it| keeps(it.1)).map(|it| it.0).collect();
                assert_eq!(found, expected, "{symmetry:?}");
            }
        }
    }
}
