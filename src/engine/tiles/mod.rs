//! The bookkeeping that lets cost follow activity and memory follow cells. The CPU and the GPU
//! engine share it, and each stores the cells in its own way.
//!
//! A *tile* is 128×128 cells: the unit that sleeps, and that is counted. A *page* is the unit that
//! is allocated, into a numbered *slot*. Along a bounded axis it spans the grid, and along an open
//! one it spans one tile. So a bounded grid is one page, and the open plane has a page a tile.

mod margins;
mod pages;
mod sleep;
mod tally;
mod tiling;

use std::collections::BTreeSet;

use fixedbitset::FixedBitSet;

pub use margins::{GENERATIONS_PER_MARGIN, Storage};
pub use pages::{Links, Pages};
pub use sleep::{MAX_DEPTH, PassKind};
pub use tally::{Patch, Tally};
pub use tiling::{Axis, PagePlace, TILE_SIDE, TILE_WORDS, TileAt, Tiling};

use super::census::Shadow;
use super::{Census, EngineError, MemoryLimit};
use crate::grid::{CELLS_PER_WORD, Cells, Grid, Point, Rect};

/// Two generations, at a bit a cell.
const BYTES_PER_TILE: u64 = 2 * (TILE_SIDE * TILE_SIDE / 8) as u64;

/// Some cells of one word of a tile.
#[derive(Clone, Copy, Debug)]
pub struct TileWord {
    pub tile: usize,
    pub word: u32,
    pub row: u32,
    pub cells: u32,
}

#[derive(Clone)]
pub struct TileMap {
    grid: Grid,
    tiling: Tiling,
    limit: MemoryLimit,
    pages: Pages,
    tallies: Vec<Tally>,
    /// Every other tile is the same in both generations' storage.
    awake: FixedBitSet,
    last_pass: Option<PassKind>,
    /// Tiles whose tallies are out of date.
    uncounted: FixedBitSet,
    /// Tiles that may have changed since they were last readied for drawing.
    undrawn: FixedBitSet,
    /// Slots for [`Self::keep_margins`] to look at.
    filled_or_emptied: BTreeSet<u32>,
    perhaps_spare: BTreeSet<u32>,
}

impl TileMap {
    /// Empty, and with its one page if the grid is bounded.
    pub fn new(grid: Grid, limit: MemoryLimit) -> Self {
        let tiling = Tiling::of(grid);
        let mut map = Self {
            grid,
            tiling,
            limit,
            pages: Pages::new(tiling),
            tallies: Vec::new(),
            awake: FixedBitSet::new(),
            last_pass: None,
            uncounted: FixedBitSet::new(),
            undrawn: FixedBitSet::new(),
            filled_or_emptied: BTreeSet::new(),
            perhaps_spare: BTreeSet::new(),
        };
        if grid.is_bounded() {
            map.pages.add([0, 0]);
            map.grow_to(1);
        }
        map
    }

    /// Changes a bounded grid's edge, and keeps the cells.
    pub fn set_edges(&mut self, grid: Grid) {
        let Self { tiling, pages, .. } = Self::new(grid, self.limit);
        (self.grid, self.tiling, self.pages, self.last_pass) = (grid, tiling, pages, None);
    }

    pub fn grid(&self) -> Grid {
        self.grid
    }

    pub fn tiling(&self) -> Tiling {
        self.tiling
    }

    pub fn pages(&self) -> &Pages {
        &self.pages
    }

    /// One more than the highest tile number.
    pub fn len(&self) -> usize {
        self.tallies.len()
    }

    /// What counts towards the memory limit.
    pub fn bytes(&self) -> u64 {
        self.len() as u64 * BYTES_PER_TILE
    }

    pub fn rect_of(&self, tile: usize) -> Rect {
        let TileAt { slot, index } = self.tiling.tile_at(tile);
        self.tiling.rect_of(self.pages.place_of(slot), index)
    }

    /// The tiles that a rectangle touches, each with its part of it. Their pages must be present.
    pub fn parts_of(&self, rect: Rect) -> impl Iterator<Item = (usize, Patch)> {
        self.tiling.tiles_in(rect).filter_map(move |(page, index)| {
            let tile = self.tiling.number(TileAt { slot: self.pages.slot_of(page)?, index });
            let whole = self.tiling.rect_of(page, index);
            let part = whole.intersection(rect)?;
            let within = |cell: Point| (cell - whole.top_left).coordinates().map(|at| at as u32);
            Some((tile, Patch { first: within(part.top_left), last: within(part.bottom_right()) }))
        })
    }

    /// The words to change to paint these cells, after adding any pages that live ones need.
    pub fn plan_painting(
        &mut self,
        cells: &Cells,
        alive: bool,
        storage: &mut impl Storage,
    ) -> Result<Vec<TileWord>, EngineError> {
        // Counting from where pages start lines the set's words up with the tiles'.
        let origin = Point::from(self.tiling.axes.map(|axis| axis.origin));
        let (aligned, tiling) = (cells.translated(Point::ORIGIN - origin), self.tiling);
        let words = || aligned.words().map(|(start, cells)| (tiling.locate(start + origin), cells));
        if alive && !self.grid.is_bounded() {
            self.add_pages(words().map(|((page, _), _)| page), storage)?;
        }
        let in_tile = |((page, [x, y]), cells): ((PagePlace, [u32; 2]), u32)| {
            let (slot, index) = (self.pages.slot_of(page)?, [x / TILE_SIDE, y / TILE_SIDE]);
            let (word, row) = (x % TILE_SIDE / CELLS_PER_WORD, y % TILE_SIDE);
            Some(TileWord { tile: tiling.number(TileAt { slot, index }), word, row, cells })
        };
        let words: Vec<_> = words().filter_map(in_tile).collect();
        self.note_edits(words.iter().map(|word| word.tile));
        Ok(words)
    }

    /// Every tile that has live cells, and some that may not.
    pub fn perhaps_occupied(&self) -> impl Iterator<Item = usize> {
        (0..self.len()).filter(|&tile| self.tallies[tile].population > 0 || self.uncounted[tile])
    }

    /// Adds a tile's rows, each with its leftmost cell in the lowest bit, to a set.
    pub fn add_cells_of(&self, tile: usize, rows: impl Iterator<Item = u128>, cells: &mut Cells) {
        let top_left = self.rect_of(tile).top_left;
        for (y, row) in (0..).zip(rows) {
            for x in (0..TILE_SIDE).step_by(CELLS_PER_WORD as usize) {
                cells.insert_word(top_left + Point::new(x.into(), y), (row >> x) as u32);
            }
        }
    }

    /// As of the tile's last count.
    pub fn population_of(&self, tile: usize) -> u32 {
        self.tallies[tile].population
    }

    pub fn uncounted(&self) -> &FixedBitSet {
        &self.uncounted
    }

    pub fn note_tally(&mut self, tile: usize, tally: Tally) {
        let was_empty = self.tallies[tile].population == 0;
        if !self.grid.is_bounded() && was_empty != (tally.population == 0) {
            self.filled_or_emptied.insert(self.tiling.tile_at(tile).slot);
        }
        self.tallies[tile] = tally;
        self.uncounted.remove(tile);
    }

    pub fn undrawn(&self) -> &FixedBitSet {
        &self.undrawn
    }

    pub fn note_drawn(&mut self, tile: usize) {
        self.undrawn.remove(tile);
    }

    /// Every tile must be counted.
    pub fn census(&self) -> Census {
        let (mut population, mut shadows) = (0, Shadow::along_axes(self.grid));
        for tile in self.perhaps_occupied() {
            let (tally, start) = (&self.tallies[tile], self.rect_of(tile).top_left.coordinates());
            population += u64::from(tally.population);
            for (axis, places) in tally.shadows().into_iter().enumerate() {
                shadows[axis].add(start[axis], places);
            }
        }
        Census::new(population, shadows)
    }
}
