//! apgsearch's soups: 16×16 cells from the SHA-256 of a seed, and their symmetric forms.

use std::fmt;
use std::str::FromStr;

use sha2::{Digest, Sha256};

use super::{Cells, Point};

const SIDE: usize = 16;
const PREFIX: &str = "soup:";
const LONGEST_SEED: usize = 250;

/// A row a word, with the leftmost cell lowest.
type Quadrant = [u16; SIDE];

/// Why a text names no soup.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SoupError {
    #[error("a soup's symmetry is one of {}", SoupSymmetry::NAMES.join(", "))]
    UnknownSymmetry,
    #[error("a seed is 1 to {LONGEST_SEED} letters, digits or signs of ASCII, without spaces")]
    BadSeed,
}

/// One of Catagolue's symmetries. The number is how many cells the centre lies between.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SoupSymmetry(&'static str);

impl SoupSymmetry {
    pub const C1: Self = Self("C1");
    pub const NAMES: [&str; 16] = [
        "C1", "C2_1", "C2_2", "C2_4", "C4_1", "C4_4", "D2_+1", "D2_+2", "D2_x", "D4_+1", "D4_+2",
        "D4_+4", "D4_x1", "D4_x4", "D8_1", "D8_4",
    ];

    pub fn all() -> impl Iterator<Item = Self> {
        Self::NAMES.into_iter().map(Self)
    }

    pub fn name(self) -> &'static str {
        self.0
    }
}

impl FromStr for SoupSymmetry {
    type Err = SoupError;

    fn from_str(text: &str) -> Result<Self, SoupError> {
        Self::all().find(|it| it.0.eq_ignore_ascii_case(text)).ok_or(SoupError::UnknownSymmetry)
    }
}

/// A soup, by what it is made from. Its name is `soup:SEED` or `soup:SYMMETRY/SEED`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HashSoup {
    pub symmetry: SoupSymmetry,
    pub seed: String,
}

impl HashSoup {
    /// Of [`Self::rows`]. The first 16×16 cells have theirs at the origin.
    pub const CORNER: Point = Point::new(-16, -16);

    pub fn check_seed(seed: &str) -> Result<(), SoupError> {
        let is_plain = seed.bytes().all(|byte| byte.is_ascii_graphic());
        (is_plain && (1..=LONGEST_SEED).contains(&seed.len()))
            .then_some(())
            .ok_or(SoupError::BadSeed)
    }

    /// Whether the text sets out to name a soup.
    pub fn is_name(text: &str) -> bool {
        text.starts_with(PREFIX)
    }

    pub fn rows(&self) -> [u32; 2 * SIDE] {
        let (name, digest) = (self.symmetry.0, Sha256::digest(&self.seed));
        let row = |y: usize| u16::from_be_bytes([digest[2 * y], digest[2 * y + 1]]).reverse_bits();
        let hashed: Quadrant = std::array::from_fn(row);
        let first = match name {
            "C2_2" if !self.seed.starts_with("l_") => transposed(hashed),
            _ if name.contains('x') || name.starts_with("D8") => from_upper_triangle(hashed),
            _ => hashed,
        };
        let beside = match name {
            "C4_1" | "C4_4" => transposed(hashed),
            "D4_x1" | "D4_x4" => from_upper_triangle(transposed(hashed)),
            _ => first,
        };
        let mut rows = [0; 2 * SIDE];
        // A mirror image shares a column or a row with the first, unless the centre lies between cells.
        let overlaps = [name.ends_with('1'), !name.ends_with('4') && name != "D2_+2"];
        let mut add = |quadrant: Quadrant, [is_left, is_above]: [bool; 2]| {
            for (y, row) in quadrant.into_iter().enumerate() {
                let y = if is_above { SIDE - 1 - y + usize::from(overlaps[1]) } else { SIDE + y };
                rows[y] |= match is_left {
                    true => u32::from(row.reverse_bits()) << u32::from(overlaps[0]),
                    false => u32::from(row) << SIDE,
                };
            }
        };
        add(first, [false, false]);
        match &name[..2] {
            "C1" => {}
            "D2" if name == "D2_x" => {}
            "D2" => add(first, [false, true]),
            "C2" => add(first, [true, true]),
            _ => {
                add(first, [true, true]);
                add(beside, [true, false]);
                add(beside, [false, true]);
            }
        }
        rows
    }

    pub fn words(&self) -> impl Iterator<Item = (Point, u32)> + use<> {
        let rows = (0..).zip(self.rows()).filter(|&(_, row)| row != 0);
        rows.map(|(y, row)| (Self::CORNER + Point::new(0, y), row))
    }

    pub fn cells(&self) -> Cells {
        Cells::of_words(self.words())
    }
}

fn transposed(rows: Quadrant) -> Quadrant {
    std::array::from_fn(|y| (0..SIDE).fold(0, |row, x| row | (rows[x] >> y & 1) << x))
}

fn from_upper_triangle(rows: Quadrant) -> Quadrant {
    let mirrored = transposed(rows);
    std::array::from_fn(|y| rows[y] & u16::MAX << y | mirrored[y] & !(u16::MAX << y))
}

impl FromStr for HashSoup {
    type Err = SoupError;

    fn from_str(text: &str) -> Result<Self, SoupError> {
        let text = text.strip_prefix(PREFIX).unwrap_or(text);
        let (symmetry, seed) = text.split_once('/').unwrap_or(("C1", text));
        Self::check_seed(seed)?;
        Ok(Self { symmetry: symmetry.parse()?, seed: seed.to_owned() })
    }
}

impl fmt::Display for HashSoup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.symmetry == SoupSymmetry::C1 && !self.seed.contains('/') {
            true => write!(f, "{PREFIX}{}", self.seed),
            false => write!(f, "{PREFIX}{}/{}", self.symmetry.0, self.seed),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::grid::{Clip, Turn};

    /// The digest of `abc` is FIPS 180's first example, and begins BA78 16BF.
    #[test]
    fn a_row_is_two_bytes_with_the_highest_bit_on_the_left() {
        let cells = "soup:abc".parse::<HashSoup>().unwrap().cells();
        let row = |y| {
            String::from_iter(
                (0..16).map(|x| ['.', 'o'][cells.state_at(Point::new(x, y)) as usize]),
            )
        };
        assert_eq!([row(0), row(1)], ["o.ooo.o..oooo...", "...o.oo.o.oooooo"]);
    }

    #[test]
    fn each_symmetry_has_its_size_and_its_number_of_images() {
        let sizes = [
            [16, 16],
            [31, 31],
            [32, 31],
            [32, 32],
            [31, 31],
            [32, 32],
            [16, 31],
            [16, 32],
            [16, 16],
            [31, 31],
            [32, 31],
            [32, 32],
            [31, 31],
            [32, 32],
            [31, 31],
            [32, 32],
        ];
        for (symmetry, size) in SoupSymmetry::all().zip(sizes) {
            let cells = HashSoup { symmetry, seed: "abc".to_owned() }.cells();
            let clip = Clip::of(&cells, cells.bounds().unwrap());
            let turns = |first: Clip| {
                std::iter::successors(Some(first), |it| Some(it.turned(Turn::Clockwise))).take(4)
            };
            let same = |first| turns(first).filter(|it| *it == clip).count();
            let order = usize::from(symmetry.0.as_bytes()[1] - b'0');
            let expected = if symmetry.0.starts_with('C') { [order, 0] } else { [order / 2; 2] };
            assert_eq!(
                [same(clip.clone()), same(clip.turned(Turn::FlipX))],
                expected,
                "{symmetry:?}"
            );
            assert_eq!(clip.size.sides(), size, "{symmetry:?}");
        }
    }

    proptest! {
        #![proptest_config(crate::seeded_cases())]

        #[test]
        fn a_name_reads_back(seed in "[!-~]{1,12}", index in 0..16usize) {
            let soup = HashSoup { symmetry: SoupSymmetry(SoupSymmetry::NAMES[index]), seed };
            prop_assert_eq!(soup.to_string().parse(), Ok(soup));
        }
    }
}
