//! Stepping only the awake parts of a tile, so that a glider costs by its own size.
//!
//! A pass notes which blocks of 32×32 cells it has changed cells near, and in
//! the next, a tile with few such blocks has each stepped by itself.

use super::tile::{BLOCK_SIDE, BLOCKS_ACROSS, BlockRows, EMPTY, Store, Tile};
use crate::engine::bitslice::{BLOCK_HALO, Block};
use crate::engine::tiles::{TILE_SIDE, TileAt, TileMap};
use crate::grid::Edge;

/// A bit for each block of a tile, in reading order.
pub type BlockSet = u16;

/// The numbers of the 3×3 tiles around one, in reading order. An absent one is empty.
#[derive(Clone, Copy)]
pub struct Surroundings([Option<u32>; 9]);

impl Surroundings {
    /// None unless they are all whole tiles, with no dead edge among them.
    #[inline]
    pub fn of(tiles: &TileMap, tile: usize) -> Option<Self> {
        let tiling = tiles.tiling();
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
        Some(Self(std::array::from_fn(|at| {
            let ((x, column), (y, row)) = (places[0][at % 3], places[1][at / 3]);
            let slot = tiles.pages().beside(slot, [x, y])?;
            Some(tiling.number(TileAt { slot, index: [column, row] }) as u32)
        })))
    }

    /// One plane of a block of the middle tile, with its halo.
    #[inline(always)]
    pub fn gather(&self, store: &Store, plane: usize, block: usize) -> Block {
        const HALO: usize = BLOCK_HALO as usize;
        let mut gathered = Block::EMPTY;
        // Counted in halos from the top-left of the first of the nine.
        let [left, top] = [block % BLOCKS_ACROSS, block / BLOCKS_ACROSS].map(|at| 7 + 2 * at);
        for band in 0..4 {
            let rows_of = |column: usize| {
                let tile = self.0[(top + band) / 8 * 3 + column / 8];
                let tile = tile.and_then(|tile| store.get(tile as usize, plane)).unwrap_or(&EMPTY);
                let rows: &[[u16; 8]] = bytemuck::cast_slice(tile);
                &rows[(top + band) % 8 * HALO..][..HALO]
            };
            let (west, own, east) = (rows_of(left), rows_of(left + 1), rows_of(left + 3));
            for row in 0..HALO {
                let own: &[u32] = bytemuck::cast_slice(&own[row]);
                gathered.0[Block::place_of(band * HALO + row)] = u64::from(west[row][left % 8])
                    | u64::from(own[block % BLOCKS_ACROSS]) << HALO
                    | u64::from(east[row][(left + 3) % 8]) << (3 * HALO);
            }
        }
        gathered
    }

    /// Each tile that has some of these blocks, with those that it has.
    #[inline]
    pub fn share_out(&self, woken: WokenBlocks) -> impl Iterator<Item = (usize, BlockSet)> {
        // For each of three tiles along an axis: its first bit in the six, how many, and where they go.
        const PARTS: [(u32, u32, u32); 3] = [(0, 1, 3), (1, 4, 0), (5, 1, 0)];
        self.0.into_iter().enumerate().filter_map(move |(at, tile)| {
            let ((left, width, to_column), (top, height, to_row)) = (PARTS[at % 3], PARTS[at / 3]);
            let row = |y| {
                (woken.0 >> (8 * (top + y) + left) & ((1 << width) - 1))
                    << (4 * (to_row + y) + to_column)
            };
            let blocks = (0..height).map(row).sum::<u64>() as BlockSet;
            Some((tile? as usize, blocks)).filter(|_| blocks != 0)
        })
    }
}

/// A bit for each of the 6×6 blocks in and around a tile, a byte a row.
#[derive(Clone, Copy, Default)]
pub struct WokenBlocks(u64);

impl WokenBlocks {
    /// Those within `reach` of the cells that differ between two tiles.
    #[inline(always)]
    pub fn of_tile(old: &Tile, new: &Tile, reach: u32) -> Self {
        let (mut woken, depth) = (Self::default(), reach as usize);
        for band in 0..BLOCKS_ACROSS {
            let [old, new] = [old, new].map(|tile| &tile[band * BLOCK_SIDE..][..BLOCK_SIDE]);
            let changes_in = |rows: std::ops::Range<usize>| -> [u32; BLOCKS_ACROSS] {
                let pairs = old[rows.clone()].iter().zip(&new[rows]);
                bytemuck::cast(pairs.fold(0, |columns, (old, new)| columns | old ^ new))
            };
            let parts = [0..depth, depth..BLOCK_SIDE - depth, BLOCK_SIDE - depth..BLOCK_SIDE]
                .map(changes_in);
            for x in 0..BLOCKS_ACROSS {
                let [top, middle, bottom] = parts.map(|part| part[x]);
                woken.add(band * BLOCKS_ACROSS + x, reach, [top, top | middle | bottom, bottom]);
            }
        }
        woken
    }

    /// Adds those within `reach` of some cells of one block.
    #[inline(always)]
    pub fn add_block(&mut self, block: usize, reach: u32, cells: BlockRows) {
        let mut columns = [0; 3];
        for (row, word) in (0..).zip(cells) {
            columns[0] |= if row < reach { word } else { 0 };
            columns[1] |= word;
            columns[2] |= if row + reach >= BLOCK_SIDE as u32 { word } else { 0 };
        }
        self.add(block, reach, columns);
    }

    /// The columns are those of the cells that the blocks above, beside and below can see.
    #[inline(always)]
    fn add(&mut self, block: usize, reach: u32, columns: [u32; 3]) {
        for (y, word) in (block / BLOCKS_ACROSS..).zip(columns) {
            let [west, own, east] =
                [word << (32 - reach), word, word >> (32 - reach)].map(|it| u64::from(it != 0));
            self.0 |= (west | own << 1 | east << 2) << (8 * y + block % BLOCKS_ACROSS);
        }
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }
}
