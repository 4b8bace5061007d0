//! Cells in bit-packed tiles. Its methods are described with those of [`super::Cells`].

use std::collections::BTreeMap;

use crate::grid::{CELLS_PER_WORD, Point, Rect, Run, States};

/// A tile is this many cells each way, one `u64` a row.
pub const TILE_SIDE: i64 = 64;

/// One bit of the state of each of a tile's cells.
pub type BitPlane = [u64; TILE_SIDE as usize];

/// The lowest bit's plane is first, and the last one is not empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tile(pub Vec<BitPlane>);

impl Tile {
    fn occupied(&self, row: usize) -> u64 {
        self.0.iter().fold(0, |cells, plane| cells | plane[row])
    }

    pub fn occupied_rows(&self) -> BitPlane {
        std::array::from_fn(|row| self.occupied(row))
    }

    pub fn state(&self, row: usize, bit: u32) -> u8 {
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
pub struct TilePlace {
    pub row: i64,
    pub column: i64,
}

impl TilePlace {
    /// The tile that holds `point`, with the point's row and bit in it.
    pub fn of(point: Point) -> (Self, usize, u32) {
        let place =
            Self { row: point.y.div_euclid(TILE_SIDE), column: point.x.div_euclid(TILE_SIDE) };
        let row = point.y.rem_euclid(TILE_SIDE) as usize;
        (place, row, point.x.rem_euclid(TILE_SIDE) as u32)
    }

    pub fn below(self, rows: i64) -> Self {
        Self { row: self.row + rows, ..self }
    }

    pub fn top_left(self) -> Point {
        Point::new(self.column * TILE_SIDE, self.row * TILE_SIDE)
    }
}

/// The occupied tiles of a set. No stored tile is empty, which makes equal sets compare equal.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TileSet {
    pub tiles: BTreeMap<TilePlace, Tile>,
    /// In all the tiles together.
    pub planes: usize,
}

impl TileSet {
    pub fn bytes_used(&self) -> u64 {
        (self.planes * size_of::<BitPlane>()) as u64
    }

    pub fn planes(&self) -> usize {
        self.tiles.values().map(|tile| tile.0.len()).max().unwrap_or(0)
    }

    pub fn set_bits(&mut self, start: Point, bits: u64, state: u8) {
        let planes = (u8::BITS - state.leading_zeros()) as usize;
        self.change(start, bits, planes, |plane, row, bits| match state >> plane & 1 {
            1 => row | bits,
            _ => row & !bits,
        });
    }

    pub fn add_to_plane(&mut self, plane: usize, start: Point, bits: u64) {
        self.change(
            start,
            bits,
            plane + 1,
            |at, row, bits| if at == plane { row | bits } else { row },
        );
    }

    pub fn add_rows_to_plane(&mut self, plane: usize, start: Point, rows: [u64; 64]) {
        let (place, 0, 0) = TilePlace::of(start) else {
            for (y, row) in (0..).zip(rows) {
                self.add_to_plane(plane, start + Point::new(0, y), row);
            }
            return;
        };
        if rows != [0; 64] {
            let Tile(tile) = self.tiles.entry(place).or_default();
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
            let Tile(tile) = self.tiles.entry(TilePlace { column, ..place }).or_default();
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

    pub fn within(&self, states: States) -> Self {
        let mut kept = self.clone();
        for (start, tile, row) in self.tile_rows() {
            let lacking = states.lacking(tile.0.iter().map(|plane| plane[row].into()));
            kept.set_bits(start, lacking as u64, 0);
        }
        kept
    }

    pub fn population(&self) -> u64 {
        let rows = self.tiles.values().flat_map(Tile::occupied_rows);
        rows.map(|row| u64::from(row.count_ones())).sum()
    }

    pub fn bounds(&self) -> Option<Rect> {
        let around = |(place, tile): (&TilePlace, &Tile)| {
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

    pub fn words_on_plane(&self, plane: usize) -> impl Iterator<Item = (Point, u32, u32)> {
        let halves = move |(start, tile, row): (Point, &Tile, usize)| {
            let (cells, bits) = (tile.occupied(row), tile.0.get(plane).map_or(0, |it| it[row]));
            [0, CELLS_PER_WORD]
                .map(|x| (start + Point::new(x.into(), 0), (cells >> x) as u32, (bits >> x) as u32))
        };
        self.tile_rows().flat_map(halves).filter(|&(_, cells, _)| cells != 0)
    }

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

    /// Every row of every tile, in reading order: where it starts, its tile and its number there.
    fn tile_rows(&self) -> impl Iterator<Item = (Point, &Tile, usize)> {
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
