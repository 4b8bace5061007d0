//! What is about to become of each cell in a small area, and why.

use super::{World, WorldError};
use crate::grid::{Cells, Point, Rect, Size};
use crate::rule::multistate::tree::{Nearest, clockwise};
use crate::rule::{Table, Transition, WeightedRun};

/// A cell's neighbour count and its next state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fate {
    pub cell: Point,
    pub neighbours: i32,
    pub state: u8,
    pub next_state: u8,
    pub nearest: Nearest,
}

/// The states in an area, with a running total of their weights along each row.
struct Window {
    area: Rect,
    states: Vec<u8>,
    totals: Vec<i32>,
}

impl Window {
    fn index(&self, cell: Point) -> usize {
        let Point { x, y } = cell - self.area.top_left;
        (y * self.area.size.width as i64 + x) as usize
    }

    fn state(&self, cell: Point) -> u8 {
        self.states[self.index(cell)]
    }

    fn sum_over(&self, run: WeightedRun, middle: Point) -> i32 {
        let first = self.index(middle + Point::new(run.left.into(), run.y.into()));
        run.weight * (self.totals[first + (run.end - run.left) as usize] - self.totals[first])
    }

    fn nearest(&self, cell: Point) -> Nearest {
        std::array::from_fn(|at| {
            self.state(cell + Point::new(at as i64 % 3 - 1, at as i64 / 3 - 1))
        })
    }
}

impl World {
    /// For the cells on show, which are at a generation of this parity. The area may go round a torus any number
    /// of times. Empty cells with no live neighbour that stay so are left out.
    pub fn forecast(&self, area: Rect, generation: u64) -> Result<Vec<Fate>, WorldError> {
        let stored = self.rule.table().unwrap_or(Table::LIFE).stored(generation)[0];
        let stored_larger = self.rule.larger().map(|larger| larger.stored(generation));
        let range = u64::from(self.rule.range());
        let with_margin = Size::new(area.size.width + 2 * range, area.size.height + 2 * range);
        let window = self.window(area.resized(with_margin))?;
        let fate = |cell| {
            let (state, nearest) = (window.state(cell), window.nearest(cell));
            let (neighbours, lives) = match &self.rule.transition {
                Transition::Multistate(table) => {
                    let ring = &clockwise(table.neighbourhood)[1..];
                    let neighbours =
                        ring.iter().filter(|&&place| nearest[place] != 0).count() as i32;
                    return Fate {
                        cell,
                        neighbours,
                        state,
                        next_state: table.tree().next_state(&nearest),
                        nearest,
                    };
                }
                Transition::RangeOne(table) => {
                    let index =
                        nearest.iter().fold(0, |index, &it| index << 1 | usize::from(it == 1));
                    (
                        (index & table.neighbourhood().mask()).count_ones() as i32,
                        stored.lives(index),
                    )
                }
                Transition::LargerThanLife(larger) => {
                    let (stencil, larger) =
                        (&larger.stencil, stored_larger.as_ref().unwrap_or(larger));
                    let runs = stencil.runs(self.grid().is_odd(self.grid().wrapped(cell)));
                    let sum: i32 = runs.map(|run| window.sum_over(run, cell)).sum();
                    let neighbours = sum - stencil.surplus() * i32::from(state == 1);
                    (neighbours, larger.lives(state == 1, neighbours))
                }
            };
            Fate {
                cell,
                neighbours,
                state,
                next_state: self.rule.next_state(state, lives),
                nearest,
            }
        };
        let fates = area.cells().filter(|&cell| self.grid().cell_at(cell).is_some()).map(fate);
        Ok(fates.filter(|it| (it.neighbours, it.state, it.next_state) != (0, 0, 0)).collect())
    }

    fn window(&self, area: Rect) -> Result<Window, WorldError> {
        let (grid, mut cells) = (self.grid(), Cells::default());
        for (piece, _) in grid.pieces_of(grid.once_round(area)) {
            cells = cells.overlaid(&self.engine.cells_in(piece)?);
        }
        if grid.edge().join().is_some() && !grid.rect().encloses(area) {
            let seen = area.cells().filter_map(|cell| grid.cell_at(grid.seen_at(cell)));
            cells = self.engine.cells_under(&seen.collect())?;
        }
        let states: Vec<_> = area.cells().map(|cell| cells.state_at(grid.seen_at(cell))).collect();
        let mut totals = vec![0];
        for (index, &state) in states.iter().enumerate() {
            let weight = self.rule.larger().map(|larger| larger.stencil.weight_of_state(state));
            totals.push(totals[index] + weight.unwrap_or(0));
        }
        Ok(Window { area, states, totals })
    }
}
