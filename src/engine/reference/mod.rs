//! Life by the book, a cell at a time. It shares no stepping code with the other engines, so that
//! tests can check them against it.

mod dense;
mod sparse;

use std::collections::HashSet;
use std::time::Instant;

use super::census::Shadow;
use super::limits::SizeLimit;
use super::{Advance, Census, Engine, EngineError, MemoryLimit};
use crate::grid::{Cells, Grid, Point, Soup};
use dense::Dense;

/// A cell takes a byte, and a generation needs two copies.
const LIMIT: SizeLimit = SizeLimit { side: 1 << 20, cells: 1 << 30 };
/// On an unbounded grid, with the counts of its neighbours.
const BYTES_PER_LIVE_CELL: u64 = 128;

enum Board {
    Dense(Dense),
    Sparse(HashSet<Point>),
}

pub struct ReferenceEngine {
    grid: Grid,
    board: Board,
    limit: MemoryLimit,
    is_always_sparse: bool,
}

impl ReferenceEngine {
    /// An empty open plane.
    pub fn new(limit: MemoryLimit) -> Self {
        Self {
            grid: Grid::OPEN,
            board: Board::Sparse(HashSet::new()),
            limit,
            is_always_sparse: false,
        }
    }

    /// Keeps a bounded grid as a set too, so that tests can afford large and nearly empty ones.
    #[cfg(feature = "internals")]
    pub fn always_sparse(self) -> Self {
        Self { is_always_sparse: true, ..self }
    }

    fn check_population(&self, population: u64) -> Result<(), EngineError> {
        if population.saturating_mul(BYTES_PER_LIVE_CELL) >> 20 >= self.limit.mebibytes {
            return Err(EngineError::OverMemoryLimit(self.limit.mebibytes));
        }
        Ok(())
    }

    fn set(&mut self, cell: Point, alive: bool) {
        match &mut self.board {
            Board::Dense(board) => board.set(cell, alive),
            Board::Sparse(live) if alive => _ = live.insert(cell),
            Board::Sparse(live) => _ = live.remove(&cell),
        }
    }

    fn live_cells(&self) -> Box<dyn Iterator<Item = Point> + '_> {
        match &self.board {
            Board::Dense(board) => Box::new(board.live_cells()),
            Board::Sparse(live) => Box::new(live.iter().copied()),
        }
    }
}

impl Engine for ReferenceEngine {
    fn grid(&self) -> Grid {
        self.grid
    }

    fn sow(&mut self, grid: Grid, soup: Option<Soup>) -> Result<(), EngineError> {
        LIMIT.check(grid, "the reference engine")?;
        self.board = if grid.is_bounded() && !self.is_always_sparse {
            Board::Dense(Dense::new(grid))
        } else {
            self.check_population(soup.map_or(0, |_| grid.size.area()))?;
            Board::Sparse(HashSet::new())
        };
        self.grid = grid;
        let Some(soup) = soup else { return Ok(()) };
        let (first, last) = (grid.rect().top_left, grid.rect().bottom_right());
        for y in first.y..=last.y {
            for cell in (first.x..=last.x).map(|x| Point::new(x, y)) {
                self.set(cell, soup.is_alive(cell));
            }
        }
        Ok(())
    }

    fn paint(&mut self, cells: &Cells, alive: bool) -> Result<(), EngineError> {
        if let (Board::Sparse(live), true) = (&self.board, alive) {
            self.check_population(live.len() as u64 + cells.population())?;
        }
        cells.iter().for_each(|cell| self.set(cell, alive));
        Ok(())
    }

    fn cells(&self) -> Result<Cells, EngineError> {
        Ok(self.live_cells().collect())
    }

    fn advance(&mut self, job: Advance, _: Option<Instant>) -> Result<u64, EngineError> {
        match &mut self.board {
            Board::Dense(board) => board.step(job.rule, job.from),
            Board::Sparse(live) => {
                let next = sparse::step(live, self.grid, job.rule, job.from);
                self.check_population(next.len() as u64)?;
                self.board = Board::Sparse(next);
            }
        }
        Ok(1)
    }

    fn census(&mut self) -> Result<Census, EngineError> {
        let (mut population, [mut columns, mut rows]) = (0, Shadow::along_axes(self.grid));
        for cell in self.live_cells() {
            population += 1;
            columns.add(cell.x, 1);
            rows.add(cell.y, 1);
        }
        Ok(Census::new(population, [columns, rows]))
    }

    fn bytes_used(&self) -> u64 {
        match &self.board {
            Board::Dense(_) => 2 * self.grid.size.area(),
            Board::Sparse(live) => live.len() as u64 * BYTES_PER_LIVE_CELL,
        }
    }
}
