//! A grid as the states of its occupied cells, which is how one with an open axis is kept.

use std::collections::HashMap;

use crate::grid::{Grid, Point};
use crate::rule::multistate::tree::Nearest;
use crate::rule::{Rule, RuleTable, Transition};

/// The states of the occupied cells.
pub type Sparse = HashMap<Point, u8>;

/// A cell with only background in and around it is background next time too, so it is left out.
pub fn step(cells: &Sparse, grid: Grid, rule: &Rule, generation: u64) -> Sparse {
    let (background, next_background) =
        (rule.background(generation), rule.background(generation + 1));
    let next_state = |cell, lives: bool| {
        rule.next_state(cells.get(&cell).copied().unwrap_or(0), lives != next_background)
    };
    let next: Sparse = match &rule.transition {
        Transition::RangeOne(table) => {
            let bits =
                Vec::from_iter((0..9).map(|at| (Point::new(at % 3 - 1, at / 3 - 1), 256 >> at)));
            let indices = sums(cells, grid, &[bits], |state| (state == 1).into());
            let lives =
                |index: i32| table.lives(if background { 511 - index } else { index } as usize);
            indices
                .into_iter()
                .map(|(cell, index)| (cell, next_state(cell, lives(index))))
                .collect()
        }
        Transition::LargerThanLife(larger) => {
            let stencil = &larger.stencil;
            let weights =
                Vec::from_iter(stencil.turns().map(|is_odd| stencil.cells(is_odd).collect()));
            let weigh = |state: u8| stencil.weight_of_state(state ^ u8::from(background));
            let sums = sums(cells, grid, &weights, |it| weigh(it) - weigh(0));
            let of_background = (stencil.size() as i32 + stencil.surplus()) * weigh(0)
                - larger.shortfall() * i32::from(background);
            let lives = |cell, sum| {
                let alive = (cells.get(&cell) == Some(&1)) != background;
                larger.lives(alive, of_background + sum - stencil.surplus() * i32::from(alive))
            };
            sums.into_iter().map(|(cell, sum)| (cell, next_state(cell, lives(cell, sum)))).collect()
        }
        Transition::Multistate(table) => step_states(cells, grid, table),
    };
    next.into_iter().filter(|&(_, state)| state != 0).collect()
}

/// For each cell that is occupied or sees one that is, the sum of what it sees. `seen` has the offsets and
/// weights for every cell, or else those for an even cell and those for an odd one.
fn sums(
    cells: &Sparse,
    grid: Grid,
    seen: &[Vec<(Point, i32)>],
    weigh: impl Fn(u8) -> i32,
) -> HashMap<Point, i32> {
    let mut sums: HashMap<Point, i32> = cells.keys().map(|&cell| (cell, 0)).collect();
    for (&cell, &state) in cells.iter().filter(|&(_, &state)| weigh(state) != 0) {
        for (turn, weights) in seen.iter().enumerate() {
            let is_turn_of =
                |watcher: &Point| seen.len() == 1 || usize::from(grid.is_odd(*watcher)) == turn;
            for &(offset, weight) in weights {
                if let Some(watcher) = grid.cell_at(cell - offset).filter(is_turn_of) {
                    *sums.entry(watcher).or_default() += weight * weigh(state);
                }
            }
        }
    }
    sums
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
    surroundings
        .into_iter()
        .map(|(cell, nearest)| (cell, table.tree().next_state(&nearest)))
        .collect()
}
