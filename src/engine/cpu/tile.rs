//! The cells of one tile, and of all of them.

use crate::engine::EngineError;
use crate::engine::tiles::{Patch, Storage, TILE_SIDE, Tally, TileWord};
use crate::grid::{CELLS_PER_WORD, Point, Soup, States};

/// A row of 128 cells is one number, with the leftmost cell in the lowest bit.
pub type Tile = [u128; TILE_SIDE as usize];

pub static EMPTY: Tile = [0; TILE_SIDE as usize];

/// A tile is 4×4 *blocks*.
pub const BLOCK_SIDE: usize = 32;
pub const BLOCKS_ACROSS: usize = TILE_SIDE as usize / BLOCK_SIDE;

/// The cells of one plane of a block, a word a row.
pub type BlockRows = [u32; BLOCK_SIDE];

/// The cells of every tile, by plane and number. An empty one need not be stored.
#[derive(Clone, Default)]
pub struct Store {
    planes: [Vec<Option<Box<Tile>>>; States::MAX_PLANES],
}

impl Store {
    pub fn get(&self, tile: usize, plane: usize) -> Option<&Tile> {
        self.planes[plane].get(tile)?.as_deref()
    }

    pub fn planes_of(&self, tile: usize) -> [&Tile; States::MAX_PLANES] {
        std::array::from_fn(|plane| self.get(tile, plane).unwrap_or(&EMPTY))
    }

    pub fn replace(
        &mut self,
        tile: usize,
        plane: usize,
        cells: Option<Box<Tile>>,
    ) -> Option<Box<Tile>> {
        std::mem::replace(self.entry(tile, plane), cells)
    }

    pub fn paint(&mut self, TileWord { tile, word, row, plane, cells, bits }: TileWord) {
        let [cells, bits] = [cells, bits].map(|it| u128::from(it) << (word * CELLS_PER_WORD));
        let rows = self.entry(tile, plane as usize).get_or_insert_with(|| Box::new(EMPTY));
        rows[row as usize] = rows[row as usize] & !cells | bits;
    }

    /// The words of one plane of a block, from its first row down.
    #[inline(always)]
    pub fn block(&self, tile: usize, plane: usize, block: usize) -> BlockRows {
        let rows: &[[u32; BLOCKS_ACROSS]] =
            bytemuck::cast_slice(self.get(tile, plane).unwrap_or(&EMPTY));
        let rows = &rows[block / BLOCKS_ACROSS * BLOCK_SIDE..][..BLOCK_SIDE];
        std::array::from_fn(|row| rows[row][block % BLOCKS_ACROSS])
    }

    pub fn set_block(&mut self, tile: usize, plane: usize, block: usize, words: &BlockRows) {
        let cells = self.entry(tile, plane).get_or_insert_with(|| Box::new(EMPTY));
        let rows: &mut [[u32; BLOCKS_ACROSS]] = bytemuck::cast_slice_mut(&mut **cells);
        for (row, &word) in rows[block / BLOCKS_ACROSS * BLOCK_SIDE..].iter_mut().zip(words) {
            row[block % BLOCKS_ACROSS] = word;
        }
    }

    /// For a tile that is empty.
    pub fn free(&mut self, tile: usize) {
        self.planes.iter_mut().filter_map(|tiles| tiles.get_mut(tile)).for_each(|it| *it = None);
    }

    /// Empties the cells of a tile whose states are not among these.
    pub fn keep_within(&mut self, tile: usize, states: States) {
        let planes = self.planes_of(tile);
        let lacking: Tile =
            std::array::from_fn(|row| states.lacking(planes.iter().map(|it| it[row])));
        for entry in self.planes.iter_mut().filter_map(|tiles| tiles.get_mut(tile)) {
            entry.take_if(|rows| {
                rows.iter_mut().zip(lacking).for_each(|(row, lacking)| *row &= !lacking);
                **rows == EMPTY
            });
        }
    }

    /// The cells that are in any state but 0.
    pub fn occupied(&self, tile: usize) -> Tile {
        let mut cells = EMPTY;
        for rows in (0..States::MAX_PLANES).filter_map(|plane| self.get(tile, plane)) {
            cells.iter_mut().zip(rows).for_each(|(cells, row)| *cells |= row);
        }
        cells
    }

    pub fn tally(&self, tile: usize) -> Tally {
        let cells = self.occupied(tile);
        let [columns, rows] = projections(cells.iter().copied()).map(bytemuck::cast);
        Tally { population: cells.iter().map(|row| row.count_ones()).sum(), columns, rows }
    }

    fn entry(&mut self, tile: usize, plane: usize) -> &mut Option<Box<Tile>> {
        let tiles = &mut self.planes[plane];
        if tile >= tiles.len() {
            tiles.resize_with(tile + 1, || None);
        }
        &mut tiles[tile]
    }
}

impl Storage for Store {
    /// A tile is allocated when it gets its first live cell.
    fn reserve(&mut self, _: usize, _: usize) -> Result<(), EngineError> {
        Ok(())
    }
}

/// A bit for each column, and for each row, that has a live cell.
fn projections(rows: impl Iterator<Item = u128>) -> [u128; 2] {
    rows.enumerate()
        .fold([0; 2], |[columns, rows], (y, row)| [columns | row, rows | u128::from(row != 0) << y])
}

/// Around the cells that differ; none if the tiles are equal.
#[inline(always)]
pub fn difference(old: &Tile, new: &Tile) -> Option<Patch> {
    let pairs = || old.iter().zip(new);
    let top = pairs().position(|(old, new)| old != new)?;
    let bottom = pairs().rposition(|(old, new)| old != new)?;
    let columns = pairs().fold(0, |columns, (old, new)| columns | (old ^ new));
    Patch::around([columns, 1 << top | 1 << bottom])
}

/// The tile at `top_left`, with soup in part of it.
pub fn with_soup(soup: Soup, top_left: Point, Patch { first, last }: Patch) -> Box<Tile> {
    let inside = u128::MAX >> (TILE_SIDE - 1 - last[0]) & u128::MAX << first[0];
    let mut tile = Box::new(EMPTY);
    let rows = soup.rows(top_left + Point::new(0, first[1].into()));
    for (cells, row) in tile[first[1] as usize..=last[1] as usize].iter_mut().zip(rows) {
        *cells = row & inside;
    }
    tile
}
