//! A grid as the set of its live cells, which is how one with an open axis is kept.

use std::collections::{HashMap, HashSet};

use crate::grid::{Grid, Point};
use crate::rule::{MAX_NEIGHBOURS, Rule};

const NEIGHBOURS: [[i64; 2]; 8] =
    [[-1, -1], [0, -1], [1, -1], [-1, 0], [1, 0], [-1, 1], [0, 1], [1, 1]];

/// A cell with only background in and around it is background next time too, so it is left out.
pub fn step(live: &HashSet<Point>, grid: Grid, rule: Rule, generation: u64) -> HashSet<Point> {
    let mut counts: HashMap<Point, u32> = live.iter().map(|&cell| (cell, 0)).collect();
    for &cell in live {
        for neighbour in NEIGHBOURS.into_iter().filter_map(|step| grid.cell_at(cell + step.into()))
        {
            *counts.entry(neighbour).or_default() += 1;
        }
    }
    let (background, next_background) =
        (rule.background(generation), rule.background(generation + 1));
    counts.retain(|cell, &mut count| {
        let truly_alive = if background { MAX_NEIGHBOURS - count } else { count };
        rule.next_state(live.contains(cell) != background, truly_alive) != next_background
    });
    counts.into_keys().collect()
}
