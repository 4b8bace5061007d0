//! A sparse set of live cells.

use std::collections::BTreeMap;

use super::{CELLS_PER_WORD, Point, Rect};

/// A tile is this many cells each way, one `u64` a row.
const TILE_SIDE: i64 = 64;

type Tile = [u64; TILE_SIDE as usize];

/// Rows come first, so that the map's order is reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct TilePlace {
    row: i64,
    column: i64,
}

impl TilePlace {
    /// The tile that holds `point`, with the point's row and bit in it.
    fn of(point: Point) -> (Self, usize, u32) {
        let place =
            Self { row: point.y.div_euclid(TILE_SIDE), column: point.x.div_euclid(TILE_SIDE) };
        let row = point.y.rem_euclid(TILE_SIDE) as usize;
        (place, row, point.x.rem_euclid(TILE_SIDE) as u32)
    }

    fn top_left(self) -> Point {
        Point::new(self.column * TILE_SIDE, self.row * TILE_SIDE)
    }
}

/// Live cells side by side in one row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    pub start: Point,
    pub length: u64,
}

/// Live cells in bit-packed tiles, so that two cells a million apart cost two tiles.
///
/// No stored tile is empty, which makes equal sets compare equal.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cells {
    tiles: BTreeMap<TilePlace, Box<Tile>>,
}

impl Cells {
    pub fn bytes_used(&self) -> u64 {
        (self.tiles.len() * size_of::<Tile>()) as u64
    }

    pub fn insert(&mut self, point: Point) {
        self.insert_word(point, 1);
    }

    pub fn remove(&mut self, point: Point) {
        let (place, row, bit) = TilePlace::of(point);
        if let Some(tile) = self.tiles.get_mut(&place) {
            tile[row] &= !(1 << bit);
            if tile.iter().all(|&bits| bits == 0) {
                self.tiles.remove(&place);
            }
        }
    }

    pub fn insert_run(&mut self, run: Run) {
        for done in (0..run.length).step_by(CELLS_PER_WORD as usize) {
            let count = (run.length - done).min(CELLS_PER_WORD.into()) as u32;
            let word = u32::MAX >> (CELLS_PER_WORD - count);
            self.insert_word(run.start + Point::new(done as i64, 0), word);
        }
    }

    /// Adds the live cells of a word whose leftmost cell is `start`.
    pub fn insert_word(&mut self, start: Point, word: u32) {
        self.insert_bits(start, word.into());
    }

    /// The same for 64 cells.
    pub fn insert_bits(&mut self, start: Point, bits: u64) {
        let (mut place, row, bit) = TilePlace::of(start);
        let shifted = u128::from(bits) << bit;
        for bits in [shifted as u64, (shifted >> TILE_SIDE) as u64] {
            if bits != 0 {
                let tile = self.tiles.entry(place).or_insert_with(|| Box::new([0; _]));
                tile[row] |= bits;
            }
            place.column += 1;
        }
    }

    pub fn translated(&self, offset: Point) -> Self {
        if let (by, 0, 0) = TilePlace::of(offset) {
            let moved =
                |at: &TilePlace| TilePlace { row: at.row + by.row, column: at.column + by.column };
            return Self {
                tiles: self.tiles.iter().map(|(at, tile)| (moved(at), tile.clone())).collect(),
            };
        }
        let mut moved = Self::default();
        for (start, bits) in self.tile_rows() {
            moved.insert_bits(start + offset, bits);
        }
        moved
    }

    pub fn population(&self) -> u64 {
        self.tiles
            .values()
            .flat_map(|tile| tile.iter())
            .map(|row| u64::from(row.count_ones()))
            .sum()
    }

    /// The smallest rectangle around the live cells.
    pub fn bounds(&self) -> Option<Rect> {
        let corners = self.tiles.iter().filter_map(|(place, tile)| {
            let columns = tile.iter().fold(0, |columns, row| columns | row);
            let top = tile.iter().position(|&row| row != 0)? as i64;
            let bottom = tile.iter().rposition(|&row| row != 0)? as i64;
            let first = Point::new(columns.trailing_zeros().into(), top);
            Some((
                place.top_left() + first,
                place.top_left() + Point::new(columns.ilog2().into(), bottom),
            ))
        });
        let (first, last) = corners.reduce(|(a, b), (c, d)| {
            (Point::new(a.x.min(c.x), a.y.min(c.y)), Point::new(b.x.max(d.x), b.y.max(d.y)))
        })?;
        Some(Rect::from_corners(first, last))
    }

    /// The words that hold live cells, in reading order. Each starts at a multiple of 32.
    pub fn words(&self) -> impl Iterator<Item = (Point, u32)> {
        self.tile_rows()
            .flat_map(|(start, bits)| {
                let middle = start + Point::new(CELLS_PER_WORD.into(), 0);
                [(start, bits as u32), (middle, (bits >> CELLS_PER_WORD) as u32)]
            })
            .filter(|&(_, word)| word != 0)
    }

    /// The longest possible runs, in reading order.
    pub fn runs(&self) -> impl Iterator<Item = Run> {
        let mut pieces = self.tile_rows().flat_map(|(start, bits)| runs_in(start, bits)).peekable();
        std::iter::from_fn(move || {
            let mut run = pieces.next()?;
            while let Some(piece) =
                pieces.next_if(|piece| piece.start == run.start + Point::new(run.length as i64, 0))
            {
                run.length += piece.length;
            }
            Some(run)
        })
    }

    /// The live cells, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = Point> {
        self.runs()
            .flat_map(|run| (0..run.length as i64).map(move |x| run.start + Point::new(x, 0)))
    }

    /// Every row of every tile, in reading order.
    fn tile_rows(&self) -> impl Iterator<Item = (Point, u64)> {
        let mut tiles = self.tiles.iter().peekable();
        let shelves = std::iter::from_fn(move || {
            let row = tiles.peek()?.0.row;
            let shelf = std::iter::from_fn(|| tiles.next_if(|(place, _)| place.row == row));
            Some(shelf.collect::<Vec<_>>())
        });
        shelves.flat_map(|shelf| {
            (0..TILE_SIDE as usize * shelf.len()).map(move |index| {
                let (row, (place, tile)) = (index / shelf.len(), shelf[index % shelf.len()]);
                (place.top_left() + Point::new(0, row as i64), tile[row])
            })
        })
    }
}

fn runs_in(start: Point, mut bits: u64) -> impl Iterator<Item = Run> {
    std::iter::from_fn(move || {
        if bits == 0 {
            return None;
        }
        let first = bits.trailing_zeros();
        let length = (bits >> first).trailing_ones();
        bits &= u64::MAX.unbounded_shl(first + length);
        Some(Run { start: start + Point::new(first.into(), 0), length: length.into() })
    })
}

impl FromIterator<Point> for Cells {
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> Self {
        let mut cells = Self::default();
        points.into_iter().for_each(|point| cells.insert(point));
        cells
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use std::collections::BTreeSet;

    #[test]
    fn two_distant_cells_cost_two_tiles() {
        let cells = Cells::from_iter([Point::new(-500_000, 0), Point::new(500_000, 1_000_000)]);
        assert_eq!(cells.bytes_used(), 2 * 512);
    }

    #[test]
    fn removing_the_last_cell_leaves_the_empty_set() {
        let mut cells = Cells::from_iter([Point::new(-1, 70)]);
        cells.remove(Point::new(-1, 70));
        assert_eq!(cells, Cells::default());
    }

    proptest! {
        #![proptest_config(crate::seeded_cases())]
        #[test]
        fn behaves_as_a_plain_set(
            runs in prop::collection::vec((-150i64..150, -70i64..70, 1u64..140), 1..30),
            (dx, dy) in prop_oneof![(-100i64..100, -100i64..100), Just((-64, 128))],
        ) {
            let mut cells = Cells::default();
            let mut plain = BTreeSet::new();
            for (x, y, length) in runs {
                cells.insert_run(Run { start: Point::new(x, y), length });
                plain.extend((x..x + length as i64).map(|x| (y + dy, x + dx)));
            }
            let cells = cells.translated(Point::new(dx, dy));
            prop_assert!(cells.iter().map(|cell| (cell.y, cell.x)).eq(plain.iter().copied()));

            prop_assert_eq!(cells.population(), plain.len() as u64);
            let run_starts = plain.iter().filter(|&&(y, x)| !plain.contains(&(y, x - 1)));
            prop_assert_eq!(cells.runs().count(), run_starts.count());

            let xs = || plain.iter().map(|cell| cell.1);
            let first = Point::new(xs().min().unwrap(), plain.first().unwrap().0);
            let last = Point::new(xs().max().unwrap(), plain.last().unwrap().0);
            prop_assert_eq!(cells.bounds(), Some(Rect::from_corners(first, last)));
        }
    }
}
