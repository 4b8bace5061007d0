//! A bounded grid, with a byte for every cell.

use crate::grid::{Edge, Grid, Point};
use crate::rule::{Rule, Transition};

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
                let (alive, next_background) =
                    (self.framed(1, background), rule.background(generation + 1));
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
                let outside = vec![0; self.rows[0].len() + 2];
                let rows = self.rows.iter().map(|row| self.with_ends(row.clone(), 1, 0));
                let old = self.with_ends(rows.collect(), 1, outside);
                for (y, row) in self.rows.iter_mut().enumerate() {
                    for (x, state) in row.iter_mut().enumerate() {
                        let nearest = std::array::from_fn(|at| old[y + at / 3][x + at % 3]);
                        *state = table.tree().next_state(&nearest);
                    }
                }
            }
            Transition::LargerThanLife(larger) => {
                let range = larger.range as usize;
                let (alive, rows) = (self.framed(range, background), Vec::from_iter(larger.rows()));
                self.update(rule, |x, y| {
                    let count_row = |(row, &(_, half_width)): (&Vec<bool>, &(i32, u32))| {
                        let cells =
                            &row[x + range - half_width as usize..=x + range + half_width as usize];
                        cells.iter().map(|&cell| u32::from(cell)).sum::<u32>()
                    };
                    let count: u32 = alive[y..].iter().zip(&rows).map(count_row).sum();
                    let itself = alive[y + range][x + range];
                    larger.lives(itself, count - u32::from(itself))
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

    /// Which cells are truly alive, in a frame of what lies past the edges.
    fn framed(&self, thickness: usize, background: bool) -> Vec<Vec<bool>> {
        let framed_row = |row: &Vec<u8>| {
            let alive = row.iter().map(|&state| (state == 1) != background).collect();
            self.with_ends(alive, thickness, background)
        };
        let outside = vec![background; self.rows[0].len() + 2 * thickness];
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
