//! Checks on soups, for every fast engine.

use crate::prelude::*;

use crate::support::{life_like_named_rules, random_rule, rule};
use crate::twins::Twins;

const EDGES: [Edge; 2] = [Edge::Torus, Edge::Dead];
/// Two passes of full depth, then shallower ones.
pub const GENERATIONS: u64 = 39;

pub fn named_rules(twins: &mut Twins) {
    for (seed, rule) in (0..).zip(life_like_named_rules()) {
        for edge in EDGES {
            // Some rules die or set within a few generations, so look early too.
            twins
                .randomise(Grid::new(150, 70, edge), seed)
                .step(&rule, 12)
                .step(&rule, GENERATIONS);
        }
    }
}

pub fn random_rules(twins: &mut Twins) {
    for seed in 0..400 {
        let grid = Grid::new(1 + seed * 37 % 300, 1 + seed * 11 % 50, EDGES[seed as usize % 2]);
        twins.randomise(grid, seed).step(&random_rule(seed), 1 + seed % 13);
    }
}

/// Replicator never dies down, and carries any wrong cell outward at full speed.
pub fn sizes(twins: &mut Twins, sizes: &[(u64, u64)]) {
    for (seed, &(width, height)) in (0..).zip(sizes) {
        for edge in EDGES {
            for text in ["B1357/S1357", "B013/S2356"] {
                twins
                    .randomise(Grid::new(width, height, edge), seed)
                    .step(&rule(text), 12)
                    .step(&rule(text), GENERATIONS);
            }
        }
    }
}

pub fn awkward_sizes(twins: &mut Twins) {
    let sides = [1, 2, 31, 33, 100];
    let small: Vec<_> =
        sides.iter().flat_map(|&width| sides.map(|height| (width, height))).collect();
    sizes(twins, &small);
    sizes(
        twins,
        &[
            (1000, 7),
            (7, 1000),
            (257, 263),
            (32, 32),
            (128, 17),
            (1024, 300),
            (40, 2053),
            (16_411, 3),
        ],
    );
}

pub fn narrow_widths(twins: &mut Twins) {
    sizes(twins, &Vec::from_iter((1..=70).chain(110..=165).map(|width| (width, 5))));
}

pub fn every_generation_count_from_either_parity(twins: &mut Twins) {
    for text in ["B3/S23", "B03/S23", "B0123478/S34678"] {
        for generations in 0..=26 {
            for first in [0, 1] {
                twins
                    .randomise(Grid::new(70, 40, Edge::Torus), 5)
                    .step(&rule(text), first)
                    .step(&rule(text), generations);
            }
        }
    }
}

pub fn rule_switches(twins: &mut Twins) {
    twins.randomise(Grid::new(200, 90, Edge::Torus), 9);
    for (text, generations) in
        [("Life", 13), ("B03/S23", 25), ("Seeds", 2), ("Maze", 17), ("Life", 30)]
    {
        twins.step(&rule(text), generations);
    }
}

/// Replicator spreads at the speed of light, which is as fast as margins ever have to grow.
pub fn soups_without_edges(twins: &mut Twins) {
    let tubes = [(0, 68), (131, 0), (0, 3), (1, 0)].into_iter();
    let tubes = tubes
        .flat_map(|(width, height)| EDGES.map(|edge| Grid::with_open_zeros(width, height, edge)));
    for (seed, grid) in (0..).zip(tubes.chain([Grid::OPEN])) {
        let size = grid.sides().map(|side| side.unwrap_or(21)).into();
        for (text, generations) in [("Life", 40), ("B013/S2356", 37), ("Replicator", 264)] {
            twins.randomise(Grid { size, ..grid }, seed).step(&rule(text), generations);
        }
    }
}

pub fn a_grid_too_large_is_refused_and_the_cells_kept(twins: &mut Twins) {
    twins.randomise(Grid::new(50, 50, Edge::Torus), 1);
    for (width, height) in [(1_000_000, 1_000_000), (u64::MAX, 1), (1, 1 << 32)] {
        let message = twins
            .subject
            .randomise(Grid::new(width, height, Edge::Torus), States::TWO, None)
            .unwrap_err()
            .to_string();
        assert!(
            message.contains(&format!("{width}×{height}")) && message.contains("would fit"),
            "{message}"
        );
    }
    twins.step(&Rule::LIFE, 3);
}
