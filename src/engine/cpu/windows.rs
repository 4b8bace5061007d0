//! Stepping only the awake parts of a tile, so that a glider costs by its own size.
//!
//! A pass notes which *squares* of 8×8 cells it has changed cells near. If a few *windows* of 40×40 cover
//! those of a tile, the next pass steps each window by itself, as the middle of a [`Block`].

use super::tile::{EMPTY, Store, TileRows};
use crate::engine::bitslice::Block;
use crate::engine::tiles::{TILE_SIDE, TileAt, TileMap};
use crate::grid::Edge;

/// The most generations in a pass, and so the halo of a window. A multiple of 6 lets blinkers and pulsars
/// sleep.
pub const DEPTH: usize = 12;
pub const WINDOW_SIDE: usize = 64 - 2 * DEPTH;
/// The cells of a block that are its window.
pub const WINDOW: Block = Block::inside_margin(DEPTH);
/// A tile that needs more is quicker stepped whole.
const MAX_WINDOWS: usize = 10;

const SQUARE_SIDE: usize = 8;
/// The rows of a band all lie in one tile, and all reach the same squares.
const BAND: usize = 4;
const SQUARES_ACROSS: usize = TILE_SIDE as usize / SQUARE_SIDE;
const SQUARES_PER_WINDOW: usize = WINDOW_SIDE / SQUARE_SIDE;
/// How many squares past its tile a change can reach.
const SQUARES_PAST: usize = DEPTH.div_ceil(SQUARE_SIDE);

/// A bit for each square of a tile, a word a row.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Squares(pub [u16; SQUARES_ACROSS]);

/// Some windows on a tile, each by its first column and row.
#[derive(Clone, Copy, Default)]
pub struct Windows {
    corners: [[u8; 2]; MAX_WINDOWS],
    count: u8,
}

impl Squares {
    pub const ALL: Self = Self([u16::MAX; _]);

    pub fn add(&mut self, other: &Self) {
        self.0.iter_mut().zip(other.0).for_each(|(row, other)| *row |= other);
    }

    /// None if there is nothing to cover, or too much.
    pub fn cover(mut self) -> Option<Windows> {
        const LAST: usize = SQUARES_ACROSS - SQUARES_PER_WINDOW;
        if self == Self::ALL {
            return None;
        }
        let (mut windows, mut y) = (Windows::default(), 0);
        while y < SQUARES_ACROSS {
            if self.0[y] == 0 {
                y += 1;
                continue;
            }
            let rows = &mut self.0[y.min(LAST)..][..SQUARES_PER_WINDOW];
            let x = (rows.iter().fold(0, |all, row| all | row).trailing_zeros() as usize).min(LAST);
            rows.iter_mut().for_each(|row| *row &= !(((1 << SQUARES_PER_WINDOW) - 1) << x));
            *windows.corners.get_mut(usize::from(windows.count))? =
                [x, y.min(LAST)].map(|at| (at * SQUARE_SIDE) as u8);
            windows.count += 1;
        }
        Some(windows).filter(|windows| windows.count > 0)
    }
}

impl Windows {
    pub fn corners(&self) -> &[[u8; 2]] {
        &self.corners[..self.count.into()]
    }
}

/// The numbers of the 3×3 tiles around one, in reading order. An absent one is empty.
#[derive(Clone, Copy)]
pub struct Surroundings([Option<u32>; 9]);

impl Surroundings {
    /// None unless they are all whole tiles, with no dead edge among them.
    #[inline]
    pub fn of(tiles: &TileMap, tile: usize) -> Option<Self> {
        let (tiling, mut around) = (tiles.tiling(), [None; 9]);
        // On the open plane, a tile is a page.
        if tiles.grid().edges == [Edge::Open; 2] {
            for (at, beside) in (0..).zip(&mut around) {
                *beside = tiles.pages().beside(tile as u32, [at % 3 - 1, at / 3 - 1]);
            }
            return Some(Self(around));
        }
        let TileAt { slot, index } = tiling.tile_at(tile);
        // Along each axis, for each of the three: the side that its page is on, and its place there.
        let mut places = [[(0, 0); 3]; 2];
        for (axis, along) in tiling.axes.into_iter().enumerate() {
            let count = along.tiles() as i32;
            for (step, place) in (-1..).zip(&mut places[axis]) {
                let at = index[axis] as i32 + step;
                let side = i32::from(at >= count) - i32::from(at < 0);
                *place = (side, (at - side * count) as u32);
                if along.cells_in(place.1) < TILE_SIDE || (side != 0 && along.edge == Edge::Dead) {
                    return None;
                }
            }
        }
        for (at, beside) in around.iter_mut().enumerate() {
            let ((x, column), (y, row)) = (places[0][at % 3], places[1][at / 3]);
            let slot = tiles.pages().beside(slot, [x, y]);
            *beside = slot.map(|slot| tiling.number(TileAt { slot, index: [column, row] }) as u32);
        }
        Some(Self(around))
    }

    /// Fills a block with one plane of a window on the middle tile, and its halo. Returns whether that has
    /// any cells.
    // Inlined, it would be made into gathers and scatters, which take three times as long.
    #[inline(never)]
    pub fn gather(&self, store: &Store, plane: usize, [x, y]: [u8; 2], block: &mut Block) -> bool {
        const BANDS_PER_TILE: usize = TILE_SIDE as usize / BAND;
        // In cells and in bands, from the top-left of the first of the nine.
        let [left, top] = [x, y].map(|at| TILE_SIDE as usize + usize::from(at) - DEPTH);
        let (word, shift, first) = (left / 64, left % 64, top / BAND);
        let bands_with = |band: usize, word: usize| {
            let tile = self.0[band / BANDS_PER_TILE * 3 + word / 2];
            let tile = tile.and_then(|tile| store.get(tile as usize, plane)).unwrap_or(&EMPTY);
            bytemuck::cast_ref::<_, [[[u64; 2]; BAND]; BANDS_PER_TILE]>(tile)
        };
        let sources = [first, first + 64 / BAND - 1]
            .map(|band| [bands_with(band, word), bands_with(band, word + 1)]);
        let mut any = 0;
        for band in 0..64 / BAND {
            let [west, east] = sources[(first % BANDS_PER_TILE + band) / BANDS_PER_TILE];
            let (west, east) =
                (&west[(first + band) % BANDS_PER_TILE], &east[(first + band) % BANDS_PER_TILE]);
            for row in 0..BAND {
                // The halo is no whole number of squares, so the shift is never 0.
                let cells = west[row][word % 2] >> shift | east[row][1 - word % 2] << (64 - shift);
                block.0[Block::place_of(band * BAND + row)] = cells;
                any |= cells;
            }
        }
        any != 0
    }

    /// Adds to `woken` each tile that has some of these squares, with those that it has.
    #[inline(always)]
    pub fn share_out(&self, WokenSquares(rows): &WokenSquares, woken: &mut Vec<(usize, Squares)>) {
        const END: usize = SQUARES_PAST + SQUARES_ACROSS;
        // For each of three tiles down: its rows among these, and the first of its own that they are.
        let bands = [
            (&rows[..SQUARES_PAST], SQUARES_ACROSS - SQUARES_PAST),
            (&rows[SQUARES_PAST..END], 0),
            (&rows[END..], 0),
        ];
        for (tiles, (rows, first)) in self.0.chunks(3).zip(bands) {
            let any = rows.iter().fold(0, |any, row| any | row);
            for (x, tile) in tiles.iter().enumerate() {
                let part = |row: u32| {
                    (u64::from(row) << (SQUARES_ACROSS - SQUARES_PAST) >> (SQUARES_ACROSS * x))
                        as u16
                };
                if let Some(tile) = tile.filter(|_| part(any) != 0) {
                    let mut squares = Squares::default();
                    squares.0[first..]
                        .iter_mut()
                        .zip(rows)
                        .for_each(|(own, &row)| *own = part(row));
                    woken.push((tile as usize, squares));
                }
            }
        }
    }
}

/// A bit for each square in and around a tile, a word a row.
#[derive(Default)]
pub struct WokenSquares([u32; SQUARES_ACROSS + 2 * SQUARES_PAST]);

impl WokenSquares {
    /// Those near the cells that differ between two tiles. None if those are all over them.
    #[inline(always)]
    pub fn of_tile(old: &TileRows, new: &TileRows) -> Option<Self> {
        let (mut bands, mut busy) = ([[0u32; 4]; TILE_SIDE as usize / BAND], 0);
        for (band, (old, new)) in
            bands.iter_mut().zip(old.chunks_exact(BAND).zip(new.chunks_exact(BAND)))
        {
            *band = bytemuck::cast((0..BAND).fold(0, |columns, row| columns | old[row] ^ new[row]));
            busy += band.iter().map(|&word| usize::from(word != 0)).sum::<usize>();
        }
        if busy > 2 * bands.len() {
            return None;
        }
        let mut woken = Self::default();
        for (at, &word) in bands.as_flattened().iter().enumerate().filter(|(_, word)| **word != 0) {
            woken.add([at % 4 * 32, at / 4 * BAND], word.into());
        }
        Some(woken)
    }

    /// Adds those near some cells of a block, whose window has this corner.
    #[inline(always)]
    pub fn add_window(&mut self, [x, y]: [u8; 2], cells: &Block) {
        let mut bands = [[0; Block::BAND]; Block::BAND / BAND];
        for (row, lanes) in cells.0.as_chunks::<{ Block::BAND }>().0.iter().enumerate() {
            for lane in 0..Block::BAND {
                bands[row / BAND][lane] |= lanes[lane];
            }
        }
        let (bands, mut occupied) = (bands.as_flattened(), 0);
        for (at, &columns) in bands.iter().enumerate() {
            occupied |= u64::from(columns != 0) << at;
        }
        for at in set_bits_of(occupied) {
            let row = at % Block::BAND * Block::BAND + at / Block::BAND * BAND;
            self.add([x.into(), usize::from(y) + row - DEPTH], bands[at] >> DEPTH);
        }
    }

    /// Adds those near some cells of a band, of which the lowest bit's is at this column and row.
    #[inline(always)]
    fn add(&mut self, [x, y]: [usize; 2], cells: u64) {
        let square = |cell: usize| (cell + SQUARES_PAST * SQUARE_SIDE - DEPTH) / SQUARE_SIDE;
        let (first, last) = (x + cells.trailing_zeros() as usize, x + cells.ilog2() as usize);
        let columns = (2 << square(last + 2 * DEPTH)) - (1 << square(first));
        self.0[square(y)..][..2 * DEPTH / SQUARE_SIDE + 1]
            .iter_mut()
            .for_each(|row| *row |= columns);
    }
}

/// The rows of windows that a pass has changed, until they can be written back.
#[derive(Default)]
pub struct ChangedRows {
    /// A tile, a plane, a window's corner, and a bit for each place in its block whose row is among `rows`.
    windows: Vec<(usize, usize, [u8; 2], u64)>,
    rows: Vec<u64>,
}

impl ChangedRows {
    #[inline(always)]
    pub fn add(
        &mut self,
        (tile, plane, corner): (usize, usize, [u8; 2]),
        block: &Block,
        places: u64,
    ) {
        self.windows.push((tile, plane, corner, places));
        self.rows.reserve(WINDOW_SIDE);
        set_bits_of(places).for_each(|place| self.rows.push(block.0[place] >> DEPTH));
    }

    pub fn tiles(&self) -> impl Iterator<Item = usize> {
        self.windows.iter().map(|window| window.0)
    }

    pub fn write_to(&self, store: &mut Store) {
        const BYTES: usize = WINDOW_SIDE / 8;
        let mut new = self.rows.iter();
        for &(tile, plane, [x, y], places) in &self.windows {
            let rows = store.rows_mut(tile, plane);
            for (place, cells) in set_bits_of(places).zip(&mut new) {
                let row = &mut rows[usize::from(y) + Block::place_of(place) - DEPTH];
                bytemuck::bytes_of_mut(row)[usize::from(x) / 8..][..BYTES]
                    .copy_from_slice(&cells.to_le_bytes()[..BYTES]);
            }
        }
    }
}

#[inline(always)]
fn set_bits_of(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}
