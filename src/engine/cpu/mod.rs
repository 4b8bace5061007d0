//! The engine for machines with no graphics card: the same circuits and tiles, on SIMD and all cores.

mod circuits;
mod kernel;
mod sheet;
mod stepper;
mod tile;

use std::time::Instant;

use rayon::prelude::*;

use super::limits::SizeLimit;
use super::tiles::{GENERATIONS_PER_MARGIN, PassKind, TileMap};
use super::{Advance, Census, Engine, EngineError, MemoryLimit, is_past};
use crate::grid::{Cells, Grid, Soup};
use stepper::Stepper;
use tile::Store;

const LIMIT: SizeLimit = SizeLimit { side: 1 << 20, cells: 1 << 33 };
/// Generations a pass. A multiple of 6 lets blinkers and pulsars sleep.
const DEPTH: u64 = 12;

pub struct CpuEngine {
    tiles: TileMap,
    store: Store,
    stepper: Stepper,
    limit: MemoryLimit,
}

impl CpuEngine {
    /// An empty open plane.
    pub fn new(limit: MemoryLimit) -> Self {
        let tiles = TileMap::new(Grid::OPEN, limit);
        Self { tiles, store: Store::default(), stepper: Stepper::default(), limit }
    }

    /// Steps with narrower vectors than the processor has, so that tests reach every width.
    #[cfg(feature = "internals")]
    pub fn with_baseline_vectors(mut self) -> Self {
        self.stepper.level = fearless_simd::Level::baseline();
        self
    }

    fn count(&mut self) {
        let uncounted: Vec<usize> = self.tiles.uncounted().ones().collect();
        let tallies: Vec<_> =
            uncounted.par_iter().with_min_len(256).map(|&tile| self.store.tally(tile)).collect();
        for (tile, tally) in uncounted.into_iter().zip(tallies) {
            self.tiles.note_tally(tile, tally);
        }
    }
}

impl Engine for CpuEngine {
    fn grid(&self) -> Grid {
        self.tiles.grid()
    }

    fn sow(&mut self, grid: Grid, soup: Option<Soup>) -> Result<(), EngineError> {
        LIMIT.check(grid, "the CPU engine")?;
        let mut tiles = TileMap::new(grid, self.limit);
        let mut patches = Vec::new();
        if soup.is_some() {
            tiles.add_pages_in(grid.rect(), &mut self.store)?;
            patches.extend(tiles.parts_of(grid.rect()));
        }
        self.store = Store::default();
        if let Some(soup) = soup {
            let sow =
                |&(tile, patch)| (tile, tile::sown(soup, tiles.rect_of(tile).top_left, patch));
            for (tile, cells) in patches.par_iter().map(sow).collect::<Vec<_>>() {
                self.store.replace(tile, Some(cells));
            }
            tiles.note_edits(patches.iter().map(|&(tile, _)| tile));
        }
        self.tiles = tiles;
        Ok(())
    }

    fn paint(&mut self, cells: &Cells, alive: bool) -> Result<(), EngineError> {
        for word in self.tiles.plan_painting(cells, alive, &mut self.store)? {
            self.store.paint(word, alive);
        }
        Ok(())
    }

    fn cells(&self) -> Result<Cells, EngineError> {
        let mut cells = Cells::default();
        for tile in self.tiles.perhaps_occupied() {
            if let Some(rows) = self.store.get(tile) {
                self.tiles.add_cells_of(tile, rows.iter().copied(), &mut cells);
            }
        }
        Ok(cells)
    }

    fn prepare(&mut self, job: Advance) -> Result<(), EngineError> {
        self.stepper.prepare(PassKind::new(job, 1));
        Ok(())
    }

    fn advance(&mut self, job: Advance, deadline: Option<Instant>) -> Result<u64, EngineError> {
        if !self.grid().is_bounded() {
            self.count();
            self.tiles.keep_margins(&mut self.store)?;
        }
        let depth = job.generations.min(DEPTH);
        let kind = PassKind::new(job, depth as u32);
        let wanted = kind.passes_in(job);
        if self.tiles.awake_for(kind).is_clear() {
            return Ok(wanted * depth);
        }
        let mut passes = 0;
        while passes == 0
            || (passes < wanted.min(GENERATIONS_PER_MARGIN / depth) && !is_past(deadline))
        {
            self.stepper.pass(&mut self.tiles, &mut self.store, kind);
            passes += 1;
        }
        Ok(passes * depth)
    }

    fn census(&mut self) -> Result<Census, EngineError> {
        self.count();
        Ok(self.tiles.census())
    }

    fn bytes_used(&self) -> u64 {
        self.tiles.bytes()
    }
}
