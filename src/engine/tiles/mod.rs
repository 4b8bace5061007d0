//! The bookkeeping that lets cost follow activity and memory follow cells. The CPU and the GPU
//! engine share it, and each stores the cells in its own way.
//!
//! A *tile* is 128×128 cells: the unit that sleeps, and that is counted. A *page* is the unit that
//! is allocated, into a numbered *slot*. Along a bounded axis it spans the grid, and along an open
//! one it spans one tile. So a bounded grid is one page, and the open plane has a page a tile.

mod margins;
mod pages;
mod pass;
mod reach;
mod sleep;
mod storage;
mod tally;
mod tiling;

use std::collections::BTreeSet;

use fixedbitset::FixedBitSet;

pub use margins::GENERATIONS_PER_MARGIN;
pub use pages::{Links, NO_PAGE, Pages};
pub use pass::PassKind;
pub use reach::Region;
pub use sleep::MAX_DEPTH;
pub use storage::Storage;
pub use tally::{Patch, Tally};
pub use tiling::{Axis, PagePlace, Stretch, TILE_SIDE, TILE_WORDS, TileAt, Tiling};

use super::stats::Projection;
use super::{EngineError, MemoryLimit, Stats};
use crate::grid::{CELLS_PER_WORD, Cells, Grid, Point, Rect, States};
use crate::progress::Progress;

/// Two generations, at a bit a cell.
const BYTES_PER_TILE_PLANE: u64 = 2 * (TILE_SIDE * TILE_SIDE / 8) as u64;

/// Slow work reports its progress, and can be cancelled, after so many tiles.
pub const TILES_PER_BATCH: usize = 1024;

/// Progress is counted in cells.
pub fn cells_in_tiles(tiles: usize) -> u64 {
    tiles as u64 * u64::from(TILE_SIDE * TILE_SIDE)
}

/// New bits for some cells of one word of a tile, on one plane.
#[derive(Clone, Copy, Debug)]
pub struct TileWord {
    pub tile: usize,
    pub word: u32,
    pub row: u32,
    pub plane: u32,
    pub cells: u32,
    pub bits: u32,
}

/// The bookkeeping for a grid's tiles.
#[derive(Clone)]
pub struct TileMap {
    grid: Grid,
    states: States,
    tiling: Tiling,
    limit: MemoryLimit,
    pages: Pages,
    tallies: Vec<Tally>,
    /// Every other tile is the same in both generations' storage.
    awake: FixedBitSet,
    /// More that may be awake, after passes that are still in flight.
    perhaps_awake: FixedBitSet,
    last_pass: Option<PassKind>,
    /// Tiles whose tallies are out of date.
    uncounted: FixedBitSet,
    /// Tiles that passes in flight may have changed since a count in flight began.
    changed_since_count: FixedBitSet,
    /// Tiles that may have changed since they were last readied for drawing.
    undrawn: FixedBitSet,
    /// Slots for [`Self::keep_margins`] to look at.
    filled_or_emptied: BTreeSet<u32>,
    perhaps_spare: BTreeSet<u32>,
}

impl TileMap {
    /// Empty, and with its one page if the grid is bounded.
    pub fn new(grid: Grid, states: States, limit: MemoryLimit) -> Self {
        let tiling = Tiling::of(grid);
        let mut map = Self {
            grid,
            states,
            tiling,
            limit,
            pages: Pages::new(tiling),
            tallies: Vec::new(),
            awake: FixedBitSet::new(),
            perhaps_awake: FixedBitSet::new(),
            last_pass: None,
            changed_since_count: FixedBitSet::new(),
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
        let Self { tiling, pages, .. } = Self::new(grid, self.states, self.limit);
        (self.grid, self.tiling, self.pages, self.last_pass) = (grid, tiling, pages, None);
    }

    pub fn grid(&self) -> Grid {
        self.grid
    }

    pub fn states(&self) -> States {
        self.states
    }

    /// The same tiles with room for other states. If those are fewer, any cell may have changed.
    pub fn with_states(&self, states: States) -> Result<Self, EngineError> {
        let mut map = Self { states, last_pass: None, ..self.clone() };
        map.check_slots(map.pages.links().len())?;
        if states < self.states {
            map.note_edits(self.perhaps_occupied());
        }
        Ok(map)
    }

    pub fn tiling(&self) -> Tiling {
        self.tiling
    }

    pub fn pages(&self) -> &Pages {
        &self.pages
    }

    /// One more than the highest tile number.
    pub(crate) fn len(&self) -> usize {
        self.tallies.len()
    }

    /// What counts towards the memory limit.
    pub fn bytes(&self) -> u64 {
        self.len() as u64 * self.bytes_per_tile()
    }

    fn bytes_per_tile(&self) -> u64 {
        BYTES_PER_TILE_PLANE * self.states.planes() as u64
    }

    pub fn rect_of(&self, tile: usize) -> Rect {
        let TileAt { slot, index } = self.tiling.tile_at(tile);
        self.tiling.rect_of(self.pages.place_of(slot), index)
    }

    /// The tiles that a rectangle touches, each with its part of it. Absent pages are left out.
    pub fn parts_of(&self, rect: Rect) -> impl Iterator<Item = (usize, Patch)> {
        self.tiling.tiles_in(rect).filter_map(move |(page, index)| {
            let tile = self.tiling.number(TileAt { slot: self.pages.slot_of(page)?, index });
            self.part_in(tile, rect)
        })
    }

    /// Those that may have live cells. On an open grid, the rectangle may be vast.
    pub fn occupied_parts_of(&self, rect: Rect) -> Vec<(usize, Patch)> {
        let side = |cells: u64| cells / u64::from(TILE_SIDE) + 1;
        if side(rect.size.width).saturating_mul(side(rect.size.height)) < self.len() as u64 {
            self.parts_of(rect).filter(|&(tile, _)| self.may_be_occupied(tile)).collect()
        } else {
            self.perhaps_occupied().filter_map(|tile| self.part_in(tile, rect)).collect()
        }
    }

    fn part_in(&self, tile: usize, rect: Rect) -> Option<(usize, Patch)> {
        let whole = self.rect_of(tile);
        let part = whole.intersection(rect)?;
        let within = |cell: Point| (cell - whole.top_left).coordinates().map(|at| at as u32);
        Some((tile, Patch { first: within(part.top_left), last: within(part.bottom_right()) }))
    }

    /// The words to change to paint these cells, after adding any pages that filled ones need.
    pub fn plan_painting(
        &mut self,
        cells: &Cells,
        fills: bool,
        storage: &mut impl Storage,
    ) -> Result<Vec<TileWord>, EngineError> {
        self.limit.check_tiles(cells, self.grid)?;
        // Counting from where pages start lines the set's words up with the tiles'.
        let origin = Point::from(self.tiling.axes.map(|axis| axis.origin));
        let (aligned, tiling) = (cells.translated(Point::ORIGIN - origin), self.tiling);
        if fills && !self.grid.is_bounded() {
            self.add_pages(
                aligned.words().map(|(start, _)| tiling.locate(start + origin).0),
                storage,
            )?;
        }
        let mut words = Vec::new();
        for plane in 0..self.states.planes() {
            words.extend(aligned.words_on_plane(plane).filter_map(|(start, cells, bits)| {
                let (page, [x, y]) = tiling.locate(start + origin);
                let (slot, index) = (self.pages.slot_of(page)?, [x / TILE_SIDE, y / TILE_SIDE]);
                Some(TileWord {
                    tile: tiling.number(TileAt { slot, index }),
                    word: x % TILE_SIDE / CELLS_PER_WORD,
                    row: y % TILE_SIDE,
                    plane: plane as u32,
                    cells,
                    bits: if fills { bits } else { 0 },
                })
            }));
        }
        self.note_edits(words.iter().map(|word| word.tile));
        Ok(words)
    }

    /// Every tile that has live cells, and some that may not.
    pub fn perhaps_occupied(&self) -> impl Iterator<Item = usize> {
        (0..self.len()).filter(|&tile| self.may_be_occupied(tile))
    }

    fn may_be_occupied(&self, tile: usize) -> bool {
        self.tallies[tile].population > 0 || self.uncounted[tile]
    }

    /// Adds a tile's rows on one plane, each with its leftmost cell in the lowest bit, to a set.
    pub fn add_cells_of(
        &self,
        tile: usize,
        plane: usize,
        rows: impl Iterator<Item = u128>,
        cells: &mut Cells,
    ) {
        let (top_left, mut quarters) = (self.rect_of(tile).top_left, [[0; 64]; 4]);
        for (y, row) in rows.enumerate() {
            quarters[y / 64 * 2][y % 64] = row as u64;
            quarters[y / 64 * 2 + 1][y % 64] = (row >> 64) as u64;
        }
        for (index, rows) in (0..).zip(quarters) {
            let start = top_left + Point::new(index % 2 * 64, index / 2 * 64);
            cells.add_rows_to_plane(plane, start, rows);
        }
    }

    /// Goes through the occupied tiles a batch at a time, reporting the cells that are done.
    pub fn for_each_batch(
        &self,
        progress: &Progress,
        mut take: impl FnMut(&[usize]) -> Result<(), EngineError>,
    ) -> Result<(), EngineError> {
        let tiles = Vec::from_iter(self.perhaps_occupied());
        for (index, batch) in tiles.chunks(TILES_PER_BATCH).enumerate() {
            progress
                .report(cells_in_tiles(index * TILES_PER_BATCH), cells_in_tiles(tiles.len()))?;
            take(batch)?;
        }
        Ok(())
    }

    /// The occupied tiles in which a set has cells, and perhaps others.
    pub fn tiles_under(&self, mask: &Cells) -> BTreeSet<usize> {
        if mask.is_tree() {
            let parts = mask.bounds().into_iter().flat_map(|it| self.occupied_parts_of(it));
            return parts.map(|(tile, _)| tile).collect();
        }
        mask.runs().flat_map(|run| self.parts_of(run.rect())).map(|(tile, _)| tile).collect()
    }

    /// The population of the counted tiles that lie wholly in a rectangle, and the parts of the rest.
    pub fn known_population_in(&self, rect: Rect) -> (u64, Vec<(usize, Patch)>) {
        let (known, rest): (Vec<_>, Vec<_>) = self
            .occupied_parts_of(rect)
            .into_iter()
            .partition(|&(tile, _)| !self.uncounted[tile] && rect.encloses(self.rect_of(tile)));
        (known.iter().map(|&(tile, _)| u64::from(self.population_of(tile))).sum(), rest)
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

    /// Begins a count that stepping does not wait for.
    pub fn note_count_in_flight(&mut self) {
        self.changed_since_count.clear();
    }

    /// A tally from that count. It is good enough for [`Self::keep_margins`], even if it is out of date.
    pub fn note_late_tally(&mut self, tile: usize, tally: Tally) {
        self.note_tally(tile, tally);
        self.uncounted.set(tile, self.changed_since_count.contains(tile));
    }

    pub fn undrawn(&self) -> &FixedBitSet {
        &self.undrawn
    }

    /// For a copy of the map that comes back into use, over whatever was drawn since.
    pub fn note_restoring(&mut self) {
        self.undrawn.insert_range(..);
        self.last_pass = None;
    }

    pub fn note_drawn(&mut self, tile: usize) {
        self.undrawn.remove(tile);
    }

    pub fn note_all_drawn(&mut self) {
        self.undrawn.clear();
    }

    /// Every tile must be counted.
    pub fn stats(&self) -> Stats {
        let (mut population, mut projections) = (0, Projection::along_axes(self.grid));
        for tile in self.perhaps_occupied() {
            let (tally, start) = (&self.tallies[tile], self.rect_of(tile).top_left.coordinates());
            population += u64::from(tally.population);
            for (axis, places) in tally.projections().into_iter().enumerate() {
                projections[axis].add(start[axis], places);
            }
        }
        Stats::new(population, projections)
    }
}
