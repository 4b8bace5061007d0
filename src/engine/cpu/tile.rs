//! The cells of one tile, and of all of them.

use bytemuck::Zeroable;

use crate::engine::EngineError;
use crate::engine::tiles::{Patch, Storage, TILE_SIDE, Tally, TileWord};
use crate::grid::{CELLS_PER_WORD, Point, Soup};

/// A row of 128 cells is one number, with the leftmost cell in the lowest bit.
pub type Tile = [u128; TILE_SIDE as usize];

pub const EMPTY: Tile = [0; TILE_SIDE as usize];

/// Tiles by number. An empty one need not be stored.
#[derive(Default)]
pub struct Store {
    tiles: Vec<Option<Box<Tile>>>,
}

impl Store {
    pub fn get(&self, tile: usize) -> Option<&Tile> {
        self.tiles.get(tile)?.as_deref()
    }

    pub fn replace(&mut self, tile: usize, cells: Option<Box<Tile>>) -> Option<Box<Tile>> {
        std::mem::replace(self.entry(tile), cells)
    }

    pub fn paint(&mut self, TileWord { tile, word, row, cells }: TileWord, alive: bool) {
        let cells = u128::from(cells) << (word * CELLS_PER_WORD);
        let row = &mut self.entry(tile).get_or_insert_with(|| Box::new(EMPTY))[row as usize];
        *row = if alive { *row | cells } else { *row & !cells };
    }

    pub fn tally(&self, tile: usize) -> Tally {
        let Some(cells) = self.get(tile) else { return Tally::zeroed() };
        let [columns, rows] = shadows(cells.iter().copied()).map(bytemuck::cast);
        Tally { population: cells.iter().map(|row| row.count_ones()).sum(), columns, rows }
    }

    fn entry(&mut self, tile: usize) -> &mut Option<Box<Tile>> {
        if tile >= self.tiles.len() {
            self.tiles.resize_with(tile + 1, || None);
        }
        &mut self.tiles[tile]
    }
}

impl Storage for Store {
    /// A tile is allocated when it gets its first live cell.
    fn reserve(&mut self, _: usize, _: usize) -> Result<(), EngineError> {
        Ok(())
    }
}

/// A bit for each column, and for each row, that has a live cell.
fn shadows(rows: impl Iterator<Item = u128>) -> [u128; 2] {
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
pub fn sown(soup: Soup, top_left: Point, Patch { first, last }: Patch) -> Box<Tile> {
    let inside = u128::MAX >> (TILE_SIDE - 1 - last[0]) & u128::MAX << first[0];
    let mut tile = Box::new(EMPTY);
    let rows = soup.rows(top_left + Point::new(0, first[1].into()));
    for (cells, row) in tile[first[1] as usize..=last[1] as usize].iter_mut().zip(rows) {
        *cells = row & inside;
    }
    tile
}
