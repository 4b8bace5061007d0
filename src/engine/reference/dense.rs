//! A bounded grid, with a byte for every cell.

use crate::grid::{Edge, Grid, Point};
use crate::rule::Rule;

pub struct Dense {
    grid: Grid,
    rows: Vec<Vec<bool>>,
}

impl Dense {
    pub fn new(grid: Grid) -> Self {
        Self { grid, rows: vec![vec![false; grid.size.width as usize]; grid.size.height as usize] }
    }

    pub fn set(&mut self, cell: Point, alive: bool) {
        let place = cell - self.grid.rect().top_left;
        self.rows[place.y as usize][place.x as usize] = alive;
    }

    pub fn live_cells(&self) -> impl Iterator<Item = Point> {
        let top_left = self.grid.rect().top_left;
        (top_left.y..).zip(&self.rows).flat_map(move |(y, row)| {
            (top_left.x..).zip(row).filter_map(move |(x, &alive)| alive.then_some(Point::new(x, y)))
        })
    }

    /// Applies the rule literally: the background is put in before, and taken out after.
    pub fn step(&mut self, rule: Rule, generation: u64) {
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
        let (before, after) = if self.grid.edge() == Edge::Torus {
            (line[line.len() - 1].clone(), line[0].clone())
        } else {
            (outside.clone(), outside)
        };
        [before].into_iter().chain(line).chain([after]).collect()
    }
}
