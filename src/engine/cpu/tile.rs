//! The cells of one tile, and of all of them.

use crate::engine::EngineError;
use crate::engine::tiles::{Patch, Storage, TILE_SIDE, Tally, TileWord};
use crate::grid::{CELLS_PER_WORD, Point, Soup, States};

/// A row of 128 cells is one number, with the leftmost cell in the lowest bit.
pub type TileRows = [u128; TILE_SIDE as usize];

pub static EMPTY: TileRows = [0; TILE_SIDE as usize];

/// The cells of every tile, by plane and number. An empty one need not be stored.
#[derive(Clone, Default)]
pub struct Store {
    planes: [Vec<Option<Box<TileRows>>>; States::MAX_PLANES],
}

impl Store {
    pub fn get(&self, tile: usize, plane: usize) -> Option<&TileRows> {
        self.planes[plane].get(tile)?.as_deref()
    }

    pub fn planes_of(&self, tile: usize) -> [&TileRows; States::MAX_PLANES] {
        std::array::from_fn(|plane| self.get(tile, plane).unwrap_or(&EMPTY))
    }

    pub fn replace(
        &mut self,
        tile: usize,
        plane: usize,
        cells: Option<Box<TileRows>>,
    ) -> Option<Box<TileRows>> {
        std::mem::replace(self.entry(tile, plane), cells)
    }

    pub fn paint(&mut self, TileWord { tile, word, row, plane, cells, bits }: TileWord) {
        let [cells, bits] = [cells, bits].map(|it| u128::from(it) << (word * CELLS_PER_WORD));
        let row = &mut self.rows_mut(tile, plane as usize)[row as usize];
        *row = *row & !cells | bits;
    }

    pub fn rows_mut(&mut self, tile: usize, plane: usize) -> &mut TileRows {
        self.entry(tile, plane).get_or_insert_with(|| Box::new(EMPTY))
    }

    /// For a tile that is empty.
    pub fn free(&mut self, tile: usize) {
        self.planes.iter_mut().filter_map(|tiles| tiles.get_mut(tile)).for_each(|it| *it = None);
    }

    /// Empties the cells of a tile whose states are not among these.
    pub fn keep_within(&mut self, tile: usize, states: States) {
        let planes = self.planes_of(tile);
        let lacking: TileRows =
            std::array::from_fn(|row| states.lacking(planes.iter().map(|it| it[row])));
        for entry in self.planes.iter_mut().filter_map(|tiles| tiles.get_mut(tile)) {
            entry.take_if(|rows| {
                rows.iter_mut().zip(lacking).for_each(|(row, lacking)| *row &= !lacking);
                **rows == EMPTY
            });
        }
    }

    /// The cells that are in any state but 0.
    #[inline(always)]
    pub fn occupied(&self, tile: usize) -> TileRows {
        let mut cells = EMPTY;
        for rows in (0..States::MAX_PLANES).filter_map(|plane| self.get(tile, plane)) {
            cells.iter_mut().zip(rows).for_each(|(cells, row)| *cells |= row);
        }
        cells
    }

    #[inline(always)]
    pub fn tally(&self, tile: usize) -> Tally {
        let (mut population, mut columns, mut rows) = (0, 0, [0u32; 4]);
        for (band, marks) in self.occupied(tile).chunks_exact(32).zip(&mut rows) {
            for (y, row) in band.iter().enumerate() {
                population += row.count_ones();
                columns |= row;
                *marks |= u32::from(*row != 0) << y;
            }
        }
        Tally { population, columns: bytemuck::cast(columns), rows }
    }

    fn entry(&mut self, tile: usize, plane: usize) -> &mut Option<Box<TileRows>> {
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

/// Around the cells that differ; none if the tiles are equal.
#[inline(always)]
pub fn difference(old: &TileRows, new: &TileRows) -> Option<Patch> {
    let pairs = || old.iter().zip(new);
    let top = pairs().position(|(old, new)| old != new)?;
    let bottom = pairs().rposition(|(old, new)| old != new)?;
    let columns = pairs().fold(0, |columns, (old, new)| columns | (old ^ new));
    Patch::around([columns, 1 << top | 1 << bottom])
}

/// The tile at `top_left`, with soup in part of it.
pub fn with_soup(soup: Soup, top_left: Point, Patch { first, last }: Patch) -> Box<TileRows> {
    let inside = u128::MAX >> (TILE_SIDE - 1 - last[0]) & u128::MAX << first[0];
    let mut tile = Box::new(EMPTY);
    let rows = soup.rows(top_left + Point::new(0, first[1].into()));
    for (cells, row) in tile[first[1] as usize..=last[1] as usize].iter_mut().zip(rows) {
        *cells = row & inside;
    }
    tile
}
