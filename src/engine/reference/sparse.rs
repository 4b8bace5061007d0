//! A grid as the states of its occupied cells, which is how one with an open axis is kept.

use std::collections::HashMap;

use crate::grid::{Grid, Point};
use crate::rule::multistate::tree::Nearest;
use crate::rule::{Rule, RuleTable, Transition};

/// The states of the occupied cells.
pub type Sparse = HashMap<Point, u8>;

/// A cell with only background in and around it is background next time too, so it is left out.
pub fn step(cells: &Sparse, grid: Grid, rule: &Rule, generation: u64) -> Sparse {
    if let Some(table) = rule.rule_table() {
        return step_states(cells, grid, table);
    }
    let (weights, next_background) = (weights(&rule.transition), rule.background(generation + 1));
    let mut sums: HashMap<Point, u32> = cells.keys().map(|&cell| (cell, 0)).collect();
    for (&cell, _) in cells.iter().filter(|&(_, &state)| state == 1) {
        for &(offset, weight) in &weights {
            if let Some(watcher) = grid.cell_at(cell - offset) {
                *sums.entry(watcher).or_default() += weight;
            }
        }
    }
    let next = sums.into_iter().map(|(cell, sum)| {
        let state = cells.get(&cell).copied().unwrap_or(0);
        let lives = match &rule.transition {
            Transition::RangeOne(table) if table.background(generation) => {
                table.lives(511 - sum as usize)
            }
            Transition::RangeOne(table) => table.lives(sum as usize),
            Transition::Multistate(_) => unreachable!("it was stepped above"),
            Transition::LargerThanLife(larger) => {
                larger.lives(state == 1, sum - u32::from(state == 1))
            }
        };
        (cell, rule.next_state(state, lives != next_background))
    });
    next.filter(|&(_, state)| state != 0).collect()
}

fn step_states(cells: &Sparse, grid: Grid, table: &RuleTable) -> Sparse {
    let mut surroundings = HashMap::<Point, Nearest>::new();
    for (&cell, &state) in cells {
        for at in 0..9 {
            if let Some(watcher) = grid.cell_at(cell - Point::new(at % 3 - 1, at / 3 - 1)) {
                surroundings.entry(watcher).or_default()[at as usize] = state;
            }
        }
    }
    let next =
        surroundings.into_iter().map(|(cell, nearest)| (cell, table.tree().next_state(&nearest)));
    next.filter(|&(_, state)| state != 0).collect()
}

/// What a live cell at each offset adds to a cell's sum, which is a table's index or a count.
fn weights(transition: &Transition) -> Vec<(Point, u32)> {
    match transition {
        Transition::RangeOne(_) | Transition::Multistate(_) => {
            (0..9).map(|at| (Point::new(at % 3 - 1, at / 3 - 1), 256 >> at)).collect()
        }
        Transition::LargerThanLife(larger) => {
            let row = |(dy, half_width): (i32, u32)| {
                let half_width = i64::from(half_width);
                (-half_width..=half_width).map(move |dx| (Point::new(dx, dy.into()), 1))
            };
            larger.rows().flat_map(row).collect()
        }
    }
}
