//! The cells that are not empty, with their states.

mod algebra;

use std::collections::BTreeMap;

use super::{CELLS_PER_WORD, Point, Rect, Size, States};

/// A tile is this many cells each way, one `u64` a row.
const TILE_SIDE: i64 = 64;

/// One bit of the state of each of a tile's cells.
type BitPlane = [u64; TILE_SIDE as usize];

/// The lowest bit's plane is first, and the last one is not empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Block(Vec<BitPlane>);

impl Block {
    fn occupied(&self, row: usize) -> u64 {
        self.0.iter().fold(0, |cells, plane| cells | plane[row])
    }

    fn occupied_rows(&self) -> BitPlane {
        std::array::from_fn(|row| self.occupied(row))
    }

    fn state(&self, row: usize, bit: u32) -> u8 {
        self.0.iter().rfold(0, |state, plane| state << 1 | (plane[row] >> bit & 1) as u8)
    }

    /// The longest runs in a row that starts at `start`.
    fn runs(&self, row: usize, start: Point) -> impl Iterator<Item = Run> {
        let mut left = self.occupied(row);
        std::iter::from_fn(move || {
            let first = Some(left.trailing_zeros()).filter(|_| left != 0)?;
            let like_first =
                |plane: &BitPlane| plane[row] ^ (plane[row] >> first & 1).wrapping_sub(1);
            let same = self.0.iter().fold(left, |same, plane| same & like_first(plane));
            let length = (same >> first).trailing_ones();
            left &= u64::MAX.unbounded_shl(first + length);
            let start = start + Point::new(first.into(), 0);
            Some(Run { start, length: length.into(), state: self.state(row, first) })
        })
    }
}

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

/// Cells of one state, side by side in one row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    pub start: Point,
    pub length: u64,
    pub state: u8,
}

impl Run {
    pub fn rect(self) -> Rect {
        Rect { top_left: self.start, size: Size::new(self.length, 1) }
    }
}

/// Cells in bit-packed tiles, so that two a million apart cost two tiles. Whatever has no word on
/// states takes in every cell that is not in state 0.
///
/// No stored tile is empty, which makes equal sets compare equal.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cells {
    tiles: BTreeMap<TilePlace, Block>,
    /// In all the tiles together.
    planes: usize,
}

impl Cells {
    pub fn bytes_used(&self) -> u64 {
        (self.planes * size_of::<BitPlane>()) as u64
    }

    /// How many planes the highest state needs.
    pub fn planes(&self) -> usize {
        self.tiles.values().map(|tile| tile.0.len()).max().unwrap_or(0)
    }

    pub fn set(&mut self, point: Point, state: u8) {
        self.set_bits(point, 1, state);
    }

    pub fn set_run(&mut self, Run { start, length, state }: Run) {
        for done in (0..length).step_by(64) {
            let bits = u64::MAX >> (64 - (length - done).min(64));
            self.set_bits(start + Point::new(done as i64, 0), bits, state);
        }
    }

    /// Sets the marked ones of 64 cells, of which the lowest bit's is at `start`.
    pub fn set_bits(&mut self, start: Point, bits: u64, state: u8) {
        let planes = (u8::BITS - state.leading_zeros()) as usize;
        self.change(start, bits, planes, |plane, row, bits| match state >> plane & 1 {
            1 => row | bits,
            _ => row & !bits,
        });
    }

    /// Sets one bit of the states of the marked cells.
    pub fn add_to_plane(&mut self, plane: usize, start: Point, bits: u64) {
        self.change(
            start,
            bits,
            plane + 1,
            |at, row, bits| if at == plane { row | bits } else { row },
        );
    }

    /// [`Self::add_to_plane`] for 64 rows from `start` down, which is far quicker on a tile's corner.
    pub fn add_rows_to_plane(&mut self, plane: usize, start: Point, rows: [u64; 64]) {
        let (place, 0, 0) = TilePlace::of(start) else {
            for (y, row) in (0..).zip(rows) {
                self.add_to_plane(plane, start + Point::new(0, y), row);
            }
            return;
        };
        if rows != [0; 64] {
            let Block(tile) = self.tiles.entry(place).or_default();
            let added = (plane + 1).saturating_sub(tile.len());
            tile.reserve_exact(added);
            tile.resize(tile.len() + added, [0; _]);
            self.planes += added;
            tile[plane].iter_mut().zip(rows).for_each(|(old, new)| *old |= new);
        }
    }

    /// Passes a row of every plane through `edit`, once the first `planes` are there.
    fn change(
        &mut self,
        start: Point,
        bits: u64,
        planes: usize,
        edit: impl Fn(usize, u64, u64) -> u64,
    ) {
        let (place, row, bit) = TilePlace::of(start);
        let shifted = u128::from(bits) << bit;
        let parts = (place.column..).zip([shifted as u64, (shifted >> TILE_SIDE) as u64]);
        for (column, bits) in parts.filter(|&(_, bits)| bits != 0) {
            let Block(tile) = self.tiles.entry(TilePlace { column, ..place }).or_default();
            self.planes -= tile.len();
            tile.reserve_exact(planes.saturating_sub(tile.len()));
            tile.resize(planes.max(tile.len()), [0; _]);
            for (number, plane) in tile.iter_mut().enumerate() {
                plane[row] = edit(number, plane[row], bits);
            }
            while tile.pop_if(|plane| plane[row] == 0 && *plane == [0; _]).is_some() {}
            self.planes += tile.len();
            if tile.is_empty() {
                self.tiles.remove(&TilePlace { column, ..place });
            }
        }
    }

    pub fn translated(&self, offset: Point) -> Self {
        if let (by, 0, 0) = TilePlace::of(offset) {
            let moved =
                |at: &TilePlace| TilePlace { row: at.row + by.row, column: at.column + by.column };
            let tiles = self.tiles.iter().map(|(at, tile)| (moved(at), tile.clone())).collect();
            return Self { tiles, planes: self.planes };
        }
        let mut moved = Self::default();
        for (start, tile, row) in self.tile_rows() {
            for (number, plane) in tile.0.iter().enumerate() {
                moved.add_to_plane(number, start + offset, plane[row]);
            }
        }
        moved
    }

    /// Without the cells whose states are not among these.
    pub fn within(&self, states: States) -> Self {
        let mut kept = self.clone();
        for (start, tile, row) in self.tile_rows() {
            let lacking = states.lacking(tile.0.iter().map(|plane| plane[row].into()));
            kept.set_bits(start, lacking as u64, 0);
        }
        kept
    }

    pub fn population(&self) -> u64 {
        let rows = self.tiles.values().flat_map(Block::occupied_rows);
        rows.map(|row| u64::from(row.count_ones())).sum()
    }

    /// The smallest rectangle around the cells.
    pub fn bounds(&self) -> Option<Rect> {
        let around = |(place, tile): (&TilePlace, &Block)| {
            let rows = tile.occupied_rows();
            let columns = rows.iter().fold(0, |columns, row| columns | row);
            let top = rows.iter().position(|&row| row != 0)? as i64;
            let bottom = rows.iter().rposition(|&row| row != 0)? as i64;
            let first = Point::new(columns.trailing_zeros().into(), top);
            let last = Point::new(columns.ilog2().into(), bottom);
            Some(Rect::from_corners(first, last).translated(place.top_left()))
        };
        self.tiles.iter().filter_map(around).reduce(Rect::union)
    }

    /// The words that hold cells, in reading order. Each starts at a multiple of 32.
    pub fn words(&self) -> impl Iterator<Item = (Point, u32)> {
        self.words_on_plane(0).map(|(start, cells, _)| (start, cells))
    }

    /// The same, each with its cells' bits on one plane.
    pub fn words_on_plane(&self, plane: usize) -> impl Iterator<Item = (Point, u32, u32)> {
        let halves = move |(start, tile, row): (Point, &Block, usize)| {
            let (cells, bits) = (tile.occupied(row), tile.0.get(plane).map_or(0, |it| it[row]));
            [0, CELLS_PER_WORD]
                .map(|x| (start + Point::new(x.into(), 0), (cells >> x) as u32, (bits >> x) as u32))
        };
        self.tile_rows().flat_map(halves).filter(|&(_, cells, _)| cells != 0)
    }

    /// The longest possible runs, in reading order.
    pub fn runs(&self) -> impl Iterator<Item = Run> {
        let mut pieces =
            self.tile_rows().flat_map(|(start, tile, row)| tile.runs(row, start)).peekable();
        std::iter::from_fn(move || {
            let mut run = pieces.next()?;
            while let Some(piece) = pieces.next_if(|piece| {
                (piece.start, piece.state)
                    == (run.start + Point::new(run.length as i64, 0), run.state)
            }) {
                run.length += piece.length;
            }
            Some(run)
        })
    }

    /// In reading order.
    pub fn iter(&self) -> impl Iterator<Item = Point> {
        self.with_states().map(|(cell, _)| cell)
    }

    /// The same, each with its state.
    pub fn with_states(&self) -> impl Iterator<Item = (Point, u8)> {
        self.runs().flat_map(|Run { start, length, state }| {
            (0..length as i64).map(move |x| (start + Point::new(x, 0), state))
        })
    }

    /// Every row of every tile, in reading order: where it starts, its tile and its number there.
    fn tile_rows(&self) -> impl Iterator<Item = (Point, &Block, usize)> {
        let mut tiles = self.tiles.iter().peekable();
        let shelves = std::iter::from_fn(move || {
            let row = tiles.peek()?.0.row;
            let shelf = std::iter::from_fn(|| tiles.next_if(|(place, _)| place.row == row));
            Some(shelf.collect::<Vec<_>>())
        });
        shelves.flat_map(|shelf| {
            (0..TILE_SIDE as usize * shelf.len()).map(move |index| {
                let (row, (place, tile)) = (index / shelf.len(), shelf[index % shelf.len()]);
                (place.top_left() + Point::new(0, row as i64), tile, row)
            })
        })
    }
}

/// Live cells.
impl FromIterator<Point> for Cells {
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> Self {
        points.into_iter().map(|point| (point, 1)).collect()
    }
}

impl FromIterator<(Point, u8)> for Cells {
    fn from_iter<I: IntoIterator<Item = (Point, u8)>>(points: I) -> Self {
        let mut cells = Self::default();
        points.into_iter().for_each(|(point, state)| cells.set(point, state));
        cells
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    #[test]
    fn two_distant_cells_cost_two_tiles() {
        let cells = Cells::from_iter([Point::new(-500_000, 0), Point::new(500_000, 1_000_000)]);
        assert_eq!(cells.bytes_used(), 2 * 512);
    }

    #[test]
    fn removing_the_last_cell_leaves_the_empty_set() {
        let mut cells = Cells::from_iter([Point::new(-1, 70)]);
        cells.set(Point::new(-1, 70), 0);
        assert_eq!(cells, Cells::default());
    }

    proptest! {
        #![proptest_config(crate::seeded_cases())]
        #[test]
        fn behaves_as_a_plain_map(
            runs in prop::collection::vec(
                (-150i64..150, -70i64..70, 1u64..140, prop_oneof![0u8..4, any::<u8>()]),
                1..30,
            ),
            (dx, dy) in prop_oneof![(-100i64..100, -100i64..100), Just((-64, 128))],
            states in prop_oneof![2u32..5, 2u32..257],
        ) {
            let mut cells = Cells::from_iter([Point::new(0, 70)]);
            let mut plain = BTreeMap::from([((70 + dy, dx), 1)]);
            for (x, y, length, state) in runs {
                cells.set_run(Run { start: Point::new(x, y), length, state });
                plain.extend((x..x + length as i64).map(|x| ((y + dy, x + dx), state)));
            }
            plain.retain(|_, &mut state| state != 0);
            let cells = cells.translated(Point::new(dx, dy));
            let expected = || plain.iter().map(|(&(y, x), &state)| (Point::new(x, y), state));
            prop_assert!(cells.with_states().eq(expected()));
            let kept: Cells = expected().filter(|&(_, state)| u32::from(state) < states).collect();
            prop_assert_eq!(cells.within(States::new(states).unwrap()), kept);

            prop_assert_eq!(cells.population(), plain.len() as u64);
            let run_starts = plain.iter().filter(|&(&(y, x), state)| plain.get(&(y, x - 1)) != Some(state));
            prop_assert_eq!(cells.runs().count(), run_starts.count());

            let (xs, ys) = (|| plain.keys().map(|cell| cell.1), || plain.keys().map(|cell| cell.0));
            let first = Point::new(xs().min().unwrap(), ys().min().unwrap());
            let last = Point::new(xs().max().unwrap(), ys().max().unwrap());
            prop_assert_eq!(cells.bounds(), Some(Rect::from_corners(first, last)));
        }
    }
}
