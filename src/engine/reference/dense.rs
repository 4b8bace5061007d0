//! A bounded grid, with a byte for every cell.

use crate::grid::{Edge, Grid, Point};
use crate::rule::{Rule, Transition, WeightedRun};

/// A bounded grid, with a byte a cell.
pub struct Dense {
    grid: Grid,
    rows: Vec<Vec<u8>>,
}

impl Dense {
    pub fn new(grid: Grid) -> Self {
        Self { grid, rows: vec![vec![0; grid.size.width as usize]; grid.size.height as usize] }
    }

    pub fn set(&mut self, cell: Point, state: u8) {
        let place = cell - self.grid.rect().top_left;
        self.rows[place.y as usize][place.x as usize] = state;
    }

    pub fn occupied_cells(&self) -> impl Iterator<Item = (Point, u8)> {
        let top_left = self.grid.rect().top_left;
        let rows = (top_left.y..).zip(&self.rows);
        rows.flat_map(move |(y, row)| {
            (top_left.x..).zip(row).map(move |(x, &state)| (Point::new(x, y), state))
        })
        .filter(|&(_, state)| state != 0)
    }

    /// Applies the rule literally: the background is put in before, and taken out after.
    pub fn step(&mut self, rule: &Rule, generation: u64) {
        let background = rule.background(generation);
        match &rule.transition {
            Transition::RangeOne(table) => {
                let alive = self.framed(1, background, |state| (state == 1) != background);
                let next_background = rule.background(generation + 1);
                self.update(rule, |x, y| {
                    let (above, middle, below) = (&alive[y], &alive[y + 1], &alive[y + 2]);
                    #[rustfmt::skip]
                    let cells = [
                        above[x],  above[x + 1],  above[x + 2],
                        middle[x], middle[x + 1], middle[x + 2],
                        below[x],  below[x + 1],  below[x + 2],
                    ];
                    let index =
                        cells.into_iter().fold(0, |index, cell| 2 * index + usize::from(cell));
                    table.lives(index) != next_background
                });
            }
            Transition::Multistate(table) => {
                let old = self.framed(1, 0, |state| state);
                for (y, row) in self.rows.iter_mut().enumerate() {
                    for (x, state) in row.iter_mut().enumerate() {
                        let nearest = std::array::from_fn(|at| old[y + at / 3][x + at % 3]);
                        *state = table.tree().next_state(&nearest);
                    }
                }
            }
            Transition::LargerThanLife(larger) => {
                let (stencil, grid) = (&larger.stencil, self.grid);
                let reach = stencil.reach() as i32;
                let weigh = |state: u8| stencil.weight_of_state(state ^ u8::from(background)) as u8;
                let alive = self.framed(0, background, |state| (state == 1) != background);
                let weights = self.framed(reach as usize, weigh(0), weigh);
                let next_background = rule.background(generation + 1);
                self.update(rule, |x, y| {
                    let is_odd = grid.is_odd(grid.rect().top_left + Point::new(x as i64, y as i64));
                    let of_run = |run: WeightedRun| {
                        let row = &weights[y + (reach + run.y) as usize][x..];
                        let cells = &row[(reach + run.left) as usize..(reach + run.end) as usize];
                        run.weight * cells.iter().map(|&cell| i32::from(cell)).sum::<i32>()
                    };
                    let sum: i32 = stencil.runs(is_odd).map(of_run).sum();
                    let count = sum - stencil.surplus() * i32::from(alive[y][x]);
                    let count = count - larger.shortfall() * i32::from(background);
                    larger.lives(alive[y][x], count) != next_background
                });
            }
        }
    }

    fn update(&mut self, rule: &Rule, lives: impl Fn(usize, usize) -> bool) {
        for (y, row) in self.rows.iter_mut().enumerate() {
            for (x, state) in row.iter_mut().enumerate() {
                *state = rule.next_state(*state, lives(x, y));
            }
        }
    }

    /// Something of each cell's state, in a frame of what lies past the edges.
    fn framed<T: Copy>(&self, thickness: usize, outside: T, of: impl Fn(u8) -> T) -> Vec<Vec<T>> {
        let framed_row = |row: &Vec<u8>| {
            self.with_ends(row.iter().map(|&state| of(state)).collect(), thickness, outside)
        };
        let outside = vec![outside; self.rows[0].len() + 2 * thickness];
        self.with_ends(self.rows.iter().map(framed_row).collect(), thickness, outside)
    }

    fn with_ends<T: Clone>(&self, line: Vec<T>, thickness: usize, outside: T) -> Vec<T> {
        let past_edge = |at: isize| match self.grid.edge() {
            Edge::Torus => line[at.rem_euclid(line.len() as isize) as usize].clone(),
            Edge::Dead | Edge::Open | Edge::Joined(_) => outside.clone(),
        };
        let [before, after] = [-(thickness as isize), 0]
            .map(|start| Vec::from_iter((start..).take(thickness).map(past_edge)));
        before.into_iter().chain(line).chain(after).collect()
    }
}
