//! A few live cells, as the rows of their bounding box.

use super::{Cells, Point, Rect, Run, Size};

/// Cells without a place. Each side of their box has one.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct BitRows {
    pub width: usize,
    /// Row after row, each in as many words as the width needs.
    pub words: Vec<u64>,
}

/// Cells in a small box. Far quicker than [`Cells`] to make, move and compare.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Bitmap {
    pub corner: Point,
    pub rows: BitRows,
}

impl Bitmap {
    /// From words of 64 cells in any order.
    pub fn of_words(words: impl Iterator<Item = (Point, u64)> + Clone) -> Self {
        let words = words.filter(|&(_, bits)| bits != 0).map(|(start, bits)| {
            (start + Point::new(bits.trailing_zeros().into(), 0), bits >> bits.trailing_zeros())
        });
        let (mut first, mut last) =
            (Point::new(i64::MAX, i64::MAX), Point::new(i64::MIN, i64::MIN));
        for (Point { x, y }, bits) in words.clone() {
            first = Point::new(first.x.min(x), first.y.min(y));
            last = Point::new(last.x.max(x + i64::from(bits.ilog2())), last.y.max(y));
        }
        if first.x > last.x {
            return Self::default();
        }
        let [width, height] = (last - first).coordinates().map(|it| it as usize + 1);
        let across = width.div_ceil(64);
        let mut rows = vec![0; across * height];
        for (start, bits) in words {
            let [x, y] = (start - first).coordinates().map(|it| it as usize);
            let (at, moved) = (y * across + x / 64, u128::from(bits) << (x % 64));
            rows[at] |= moved as u64;
            if moved >> 64 != 0 {
                rows[at + 1] |= (moved >> 64) as u64;
            }
        }
        Self { corner: first, rows: BitRows { width, words: rows } }
    }

    pub fn of_cells(cells: &Cells) -> Self {
        let words = Vec::from_iter(cells.words().map(|(start, bits)| (start, bits.into())));
        Self::of_words(words.iter().copied())
    }

    /// The words in a row.
    pub fn across(&self) -> usize {
        self.rows.width.div_ceil(64).max(1)
    }

    /// With no cells it has no area.
    pub fn bounds(&self) -> Rect {
        let height = self.rows.words.len() / self.across();
        Rect { top_left: self.corner, size: Size::new(self.rows.width as u64, height as u64) }
    }

    pub fn population(&self) -> u64 {
        self.rows.words.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    pub fn translated(&self, offset: Point) -> Self {
        Self { corner: self.corner + offset, rows: self.rows.clone() }
    }

    pub fn overlaid(&self, other: &Self) -> Self {
        Self::of_words(self.long_words().chain(other.long_words()))
    }

    pub fn without(&self, other: &Self) -> Self {
        Self::of_words(self.long_words().map(|(start, bits)| (start, bits & !other.word_at(start))))
    }

    /// The 64 cells from this one to the right.
    fn word_at(&self, start: Point) -> u64 {
        let (Point { x, y }, mut rows) =
            (start - self.corner, self.rows.words.chunks(self.across()));
        let row = usize::try_from(y).ok().and_then(|y| rows.nth(y)).unwrap_or_default();
        let word = |at: i64| {
            usize::try_from(at).ok().and_then(|at| row.get(at)).map_or(0, |&it| u128::from(it))
        };
        ((word((x >> 6) + 1) << 64 | word(x >> 6)) >> (x & 63)) as u64
    }

    fn long_words(&self) -> impl Iterator<Item = (Point, u64)> + Clone {
        (0..).zip(self.rows.words.chunks(self.across())).flat_map(move |(y, row)| {
            (0..).zip(row).map(move |(x, &bits)| (self.corner + Point::new(64 * x, y), bits))
        })
    }

    /// Those with cells, in reading order.
    pub fn words(&self) -> impl Iterator<Item = (Point, u32)> {
        let halves = |(start, bits): (Point, u64)| {
            [0, 32].map(|x| (start + Point::new(x, 0), (bits >> x) as u32))
        };
        self.long_words().flat_map(halves).filter(|&(_, bits)| bits != 0)
    }

    /// The longest possible, in reading order.
    pub fn runs(&self) -> Vec<Run> {
        let mut runs = Vec::<Run>::new();
        for run in self.words().flat_map(Run::in_word) {
            match runs.last_mut() {
                Some(last) if last.start + Point::new(last.length as i64, 0) == run.start => {
                    last.length += run.length
                }
                _ => runs.push(run),
            }
        }
        runs
    }

    pub fn cells(&self) -> Cells {
        Cells::of_words(self.words())
    }
}
