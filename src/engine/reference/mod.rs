//! Life by the book, a cell at a time. It shares no stepping code with the other engines, so that
//! tests can check them against it.

mod dense;
mod sparse;

use std::time::Instant;

use super::limits::SizeLimit;
use super::stats::Projection;
use super::{
    Advance, CpuEngine, Engine, EngineError, EngineInfo, MemoryLimit, Raster, Stats, ViewArea,
};
use crate::grid::{Cells, Grid, Point, Soup, States};
use dense::Dense;
use sparse::Sparse;

/// A cell takes a byte, and a generation needs two copies.
const LIMIT: SizeLimit = SizeLimit { side: 1 << 20, cells: 1 << 30 };
/// On an unbounded grid, with the counts of its neighbours.
const BYTES_PER_LIVE_CELL: u64 = 128;

enum Universe {
    Dense(Dense),
    Sparse(Sparse),
}

/// The reference engine.
pub struct ReferenceEngine {
    grid: Grid,
    states: States,
    board: Universe,
    limit: MemoryLimit,
    is_always_sparse: bool,
}

impl ReferenceEngine {
    /// An empty open plane.
    pub fn new(limit: MemoryLimit) -> Self {
        Self {
            grid: Grid::OPEN,
            states: States::TWO,
            board: Universe::Sparse(Sparse::new()),
            limit,
            is_always_sparse: false,
        }
    }

    /// One that keeps a bounded grid as a set too, which suits a large and nearly empty one.
    pub fn sparse(limit: MemoryLimit) -> Self {
        Self { is_always_sparse: true, ..Self::new(limit) }
    }

    fn check_population(&self, population: u64) -> Result<(), EngineError> {
        if population.saturating_mul(BYTES_PER_LIVE_CELL) >> 20 >= self.limit.mebibytes {
            return Err(EngineError::OverMemoryLimit(self.limit.mebibytes));
        }
        Ok(())
    }

    fn set(&mut self, cell: Point, state: u8) {
        match &mut self.board {
            Universe::Dense(board) => board.set(cell, state),
            Universe::Sparse(cells) if state == 0 => _ = cells.remove(&cell),
            Universe::Sparse(cells) => _ = cells.insert(cell, state),
        }
    }

    fn occupied_cells(&self) -> Box<dyn Iterator<Item = (Point, u8)> + '_> {
        match &self.board {
            Universe::Dense(board) => Box::new(board.occupied_cells()),
            Universe::Sparse(cells) => Box::new(cells.iter().map(|(&cell, &state)| (cell, state))),
        }
    }
}

impl Engine for ReferenceEngine {
    fn info(&self) -> EngineInfo {
        EngineInfo { name: "reference", adapter: None }
    }

    fn grid(&self) -> Grid {
        self.grid
    }

    fn states(&self) -> States {
        self.states
    }

    fn randomise(
        &mut self,
        grid: Grid,
        states: States,
        soup: Option<Soup>,
    ) -> Result<(), EngineError> {
        LIMIT.check(grid, "the reference engine")?;
        self.board = if grid.is_bounded() && !self.is_always_sparse {
            Universe::Dense(Dense::new(grid))
        } else {
            self.check_population(soup.map_or(0, |_| grid.size.area()))?;
            Universe::Sparse(Sparse::new())
        };
        (self.grid, self.states) = (grid, states);
        let Some(soup) = soup else { return Ok(()) };
        let (first, last) = (grid.rect().top_left, grid.rect().bottom_right());
        for y in first.y..=last.y {
            for cell in (first.x..=last.x).map(|x| Point::new(x, y)) {
                self.set(cell, soup.is_alive(cell).into());
            }
        }
        Ok(())
    }

    fn set_states(&mut self, states: States) -> Result<(), EngineError> {
        if states < std::mem::replace(&mut self.states, states) {
            let lacking = self.occupied_cells().filter(|&(_, state)| state > states.last());
            Vec::from_iter(lacking).into_iter().for_each(|(cell, _)| self.set(cell, 0));
        }
        Ok(())
    }

    fn paint(&mut self, cells: &Cells, fills: bool) -> Result<(), EngineError> {
        self.limit.check_tiles(cells, self.grid)?;
        if let (Universe::Sparse(live), true) = (&self.board, fills) {
            self.check_population(cells.population().saturating_add(live.len() as u64))?;
        }
        cells.with_states().for_each(|(cell, state)| self.set(cell, if fills { state } else { 0 }));
        Ok(())
    }

    fn cells(&self) -> Result<Cells, EngineError> {
        Ok(self.occupied_cells().collect())
    }

    fn advance(&mut self, job: Advance, _: Option<Instant>) -> Result<u64, EngineError> {
        self.set_states(job.rule.states)?;
        match &mut self.board {
            Universe::Dense(board) => board.step(&job.rule, job.from),
            Universe::Sparse(live) => {
                let next = sparse::step(live, self.grid, &job.rule, job.from);
                self.check_population(next.len() as u64)?;
                self.board = Universe::Sparse(next);
            }
        }
        Ok(1)
    }

    /// It borrows the CPU engine's tiles, which only hold the cells here.
    fn raster(&self, area: &ViewArea) -> Result<Raster, EngineError> {
        let mut tiled = CpuEngine::new(self.limit);
        tiled.load(self.grid, self.states, &self.cells()?)?;
        tiled.stats()?;
        tiled.raster(area)
    }

    fn stats(&mut self) -> Result<Stats, EngineError> {
        let (mut population, [mut columns, mut rows]) = (0, Projection::along_axes(self.grid));
        for (cell, _) in self.occupied_cells() {
            population += 1;
            columns.add(cell.x, 1);
            rows.add(cell.y, 1);
        }
        Ok(Stats::new(population, [columns, rows]))
    }

    fn bytes_used(&self) -> u64 {
        match &self.board {
            Universe::Dense(_) => 2 * self.grid.size.area(),
            Universe::Sparse(live) => live.len() as u64 * BYTES_PER_LIVE_CELL,
        }
    }
}
