//! Life by the book, a cell at a time. It shares no stepping code with the other engine, so that
//! tests can check one against the other.

use std::time::Instant;

use super::{Advance, Census, Engine, EngineError, SizeLimit};
use crate::grid::{Cells, Edge, Grid, Point, Soup};
use crate::rule::Rule;

/// A cell takes a byte, and a generation needs two copies.
const LIMIT: SizeLimit = SizeLimit { side: 1 << 20, cells: 1 << 30 };

pub struct ReferenceEngine {
    grid: Grid,
    rows: Vec<Vec<bool>>,
}

impl ReferenceEngine {
    pub fn new(grid: Grid) -> Result<Self, EngineError> {
        LIMIT.check(grid.size, "the reference engine")?;
        let rows = vec![vec![false; grid.size.width as usize]; grid.size.height as usize];
        Ok(Self { grid, rows })
    }

    /// Applies the rule literally: the background is put in before, and taken out after.
    fn step(&mut self, rule: Rule, generation: u64) {
        let background = rule.background(generation);
        let next_background = rule.background(generation + 1);
        let framed = self.framed(background);
        for (y, row) in self.rows.iter_mut().enumerate() {
            let (above, middle, below) = (&framed[y], &framed[y + 1], &framed[y + 2]);
            for (x, cell) in row.iter_mut().enumerate() {
                #[rustfmt::skip]
                let neighbours = [
                    above[x],  above[x + 1], above[x + 2],
                    middle[x],               middle[x + 2],
                    below[x],  below[x + 1], below[x + 2],
                ];
                let count = neighbours.into_iter().map(u32::from).sum();
                *cell = rule.next_state(middle[x + 1], count) != next_background;
            }
        }
    }

    /// The cells' true states, in a frame one cell thick of what lies past the edges.
    fn framed(&self, background: bool) -> Vec<Vec<bool>> {
        let framed_row = |row: &Vec<bool>| {
            let states = row.iter().map(|&cell| cell != background).collect();
            self.with_ends(states, background)
        };
        let outside = vec![background; self.rows[0].len() + 2];
        self.with_ends(self.rows.iter().map(framed_row).collect(), outside)
    }

    fn with_ends<T: Clone>(&self, line: Vec<T>, outside: T) -> Vec<T> {
        let (before, after) = match self.grid.edge {
            Edge::Torus => (line[line.len() - 1].clone(), line[0].clone()),
            Edge::Dead => (outside.clone(), outside),
        };
        [before].into_iter().chain(line).chain([after]).collect()
    }

    /// The column and row of every live cell.
    fn live_places(&self) -> impl Iterator<Item = Point> {
        (0..).zip(&self.rows).flat_map(|(y, row)| {
            (0..).zip(row).filter_map(move |(x, &alive)| alive.then_some(Point::new(x, y)))
        })
    }
}

impl Engine for ReferenceEngine {
    fn grid(&self) -> Grid {
        self.grid
    }

    fn reshape(&mut self, grid: Grid) -> Result<(), EngineError> {
        *self = Self::new(grid)?;
        Ok(())
    }

    fn set_edge(&mut self, edge: Edge) {
        self.grid.edge = edge;
    }

    fn fill(&mut self, soup: Option<Soup>) -> Result<(), EngineError> {
        let top_left = self.grid.rect().top_left;
        for (y, row) in (top_left.y..).zip(&mut self.rows) {
            for (x, cell) in (top_left.x..).zip(row) {
                *cell = soup.is_some_and(|soup| soup.is_alive(Point::new(x, y)));
            }
        }
        Ok(())
    }

    fn paint(&mut self, cells: &Cells, alive: bool) -> Result<(), EngineError> {
        for cell in cells.iter() {
            let place = cell - self.grid.rect().top_left;
            self.rows[place.y as usize][place.x as usize] = alive;
        }
        Ok(())
    }

    fn cells(&self) -> Result<Cells, EngineError> {
        let top_left = self.grid.rect().top_left;
        Ok(self.live_places().map(|place| top_left + place).collect())
    }

    fn advance(&mut self, job: Advance, deadline: Option<Instant>) -> Result<u64, EngineError> {
        for done in 0..job.generations {
            if done > 0 && deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                return Ok(done);
            }
            self.step(job.rule, job.from + done);
        }
        Ok(job.generations)
    }

    fn census(&mut self) -> Result<Census, EngineError> {
        let mut population = 0;
        let mut columns = vec![false; self.rows[0].len()];
        for place in self.live_places() {
            population += 1;
            columns[place.x as usize] = true;
        }
        let rows = self.rows.iter().map(|row| row.contains(&true));
        Ok(Census::new(self.grid, population, columns.into_iter(), rows))
    }
}
