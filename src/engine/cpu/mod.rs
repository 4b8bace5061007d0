//! The engine for machines with no graphics card: the same circuits and tiles, on SIMD and all cores.

mod ageing;
mod circuits;
mod far;
mod kernel;
mod sheet;
mod stepper;
mod tile;

use std::time::Instant;

use rayon::prelude::*;

use super::limits::{SizeLimit, holder};
use super::tiles::{GENERATIONS_PER_MARGIN, PassKind, TileMap};
use super::{Advance, Census, Engine, EngineError, MemoryLimit, is_past};
use crate::grid::{Cells, Grid, Soup, States};
use crate::rule::{Larger, Law, Table};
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
        let tiles = TileMap::new(Grid::OPEN, States::TWO, limit);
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

    fn advance_near(
        &mut self,
        job: Advance<Table>,
        deadline: Option<Instant>,
    ) -> Result<u64, EngineError> {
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

    fn advance_far(&mut self, job: Advance<Larger>) -> Result<u64, EngineError> {
        self.count();
        let reached = self.tiles.wake_in_reach(&job.rule, 1, &mut self.store)?;
        let done = if reached.is_clear() { job.generations } else { 1 };
        far::pass(self.stepper.level, &self.tiles, &mut self.store, &job.rule);
        self.tiles.note_far_passes(reached);
        Ok(done)
    }
}

fn check_size(grid: Grid, states: States) -> Result<(), EngineError> {
    LIMIT.with_states(states).check(grid, &holder("the CPU engine", states))
}

impl Engine for CpuEngine {
    fn grid(&self) -> Grid {
        self.tiles.grid()
    }

    fn states(&self) -> States {
        self.tiles.states()
    }

    fn sow(&mut self, grid: Grid, states: States, soup: Option<Soup>) -> Result<(), EngineError> {
        check_size(grid, states)?;
        let mut tiles = TileMap::new(grid, states, self.limit);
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
                self.store.replace(tile, 0, Some(cells));
            }
            tiles.note_edits(patches.iter().map(|&(tile, _)| tile));
        }
        self.tiles = tiles;
        Ok(())
    }

    fn set_states(&mut self, states: States) -> Result<(), EngineError> {
        if states != self.states() {
            check_size(self.grid(), states)?;
            self.tiles = self.tiles.with_states(states)?;
            self.tiles.perhaps_occupied().for_each(|tile| self.store.keep_within(tile, states));
        }
        Ok(())
    }

    fn paint(&mut self, cells: &Cells, fills: bool) -> Result<(), EngineError> {
        for word in self.tiles.plan_painting(cells, fills, &mut self.store)? {
            self.store.paint(word);
        }
        Ok(())
    }

    fn cells(&self) -> Result<Cells, EngineError> {
        let mut cells = Cells::default();
        for tile in self.tiles.perhaps_occupied() {
            for plane in 0..self.states().planes() {
                let rows = self.store.get(tile, plane).into_iter().flatten().copied();
                self.tiles.add_cells_of(tile, plane, rows, &mut cells);
            }
        }
        Ok(cells)
    }

    fn prepare(&mut self, job: Advance) -> Result<(), EngineError> {
        if let Law::Near(table) = job.rule.law {
            self.stepper.prepare(PassKind::new(job.under(table), 1));
        }
        Ok(())
    }

    fn advance(&mut self, job: Advance, deadline: Option<Instant>) -> Result<u64, EngineError> {
        self.set_states(job.rule.states)?;
        match job.rule.law {
            Law::Near(table) => self.advance_near(job.under(table), deadline),
            Law::Far(larger) => self.advance_far(job.under(larger)),
        }
    }

    fn census(&mut self) -> Result<Census, EngineError> {
        self.count();
        Ok(self.tiles.census())
    }

    fn bytes_used(&self) -> u64 {
        self.tiles.bytes()
    }
}
