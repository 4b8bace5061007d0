//! Checks on the rules that are not Life-like, for every fast engine.

use std::ops::Range;

use crate::prelude::*;

use crate::random_rules::{ltl_rule, range_one_rule, rule_file};
use crate::support::{advance, rule};
use crate::twins::Twins;

const SIZES: [(u64, u64); 7] =
    [(160, 40), (131, 37), (1, 1), (5, 300), (290, 135), (33, 2), (64, 1100)];

fn grid_for(seed: u64) -> Grid {
    let (width, height) = SIZES[seed as usize % SIZES.len()];
    Grid::new(width, height, if seed % 5 < 3 { Edge::Torus } else { Edge::Dead })
}

pub fn range_one_rules(twins: &mut Twins, seeds: Range<u64>) {
    for seed in seeds {
        let rule = rule(&range_one_rule(seed));
        twins.randomise_states(grid_for(seed), rule.states, seed).step(&rule, 1).step(&rule, 34);
    }
}

pub fn rule_tables(twins: &mut Twins, seeds: impl Iterator<Item = u64>) {
    for seed in seeds {
        let rule = rule(&rule_file(seed));
        twins.randomise_states(grid_for(seed), rule.states, seed).step(&rule, 1).step(&rule, 25);
    }
}

/// Each takes over the cells that the last has left, on a torus and then on the open plane.
pub fn built_in_tables(twins: &mut Twins, names: &[&str]) {
    for (seed, grid) in (0..).zip([Grid::new(150, 131, Edge::Torus), Grid::new(20, 20, Edge::Open)])
    {
        for (turn, rule) in names.iter().map(|name| rule(name)).enumerate() {
            twins.step(&rule, 2 + turn as u64 % 2);
            twins.randomise_states(grid, rule.states, seed).step(&rule, 1).step(&rule, 24);
        }
    }
}

pub const BUILT_IN_TABLES: [&str; 9] = [
    "WireWorld",
    "LifeHistory",
    "JvN29",
    "Langtons-Loops",
    "B2/S34HHistory",
    "B2-a/S12Super",
    "Hutton32",
    "LifeInvestigator",
    "Langtons-Ant",
];

pub fn ltl_rules(twins: &mut Twins, seeds: Range<u64>) {
    // With B0, with lists, and with neither birth nor survival.
    let odd_ones = [
        "R2,C0,M1,S3..9,B0..7,NM,literal",
        "R3,C4,S0,2,5-9,11,B1,3,7-8,NN",
        "R2,C2,S,B",
        "R4,C3,S9,B0,20-22,NC",
    ];
    for seed in seeds {
        let range = [1, 2, 3, 5, 8, 16, 17, 31, 32, 33, 7][seed as usize % 11];
        let rule = match seed % 10 {
            9 => rule(odd_ones[seed as usize / 10 % 4]),
            _ => rule(&ltl_rule(seed, range)),
        };
        twins.randomise_states(grid_for(seed), rule.states, seed).step(&rule, 1).step(&rule, 3);
    }
}

/// Sixteen narrow spans around a soup's mean count make a cell's fate hang on every neighbour.
fn comb(range: u32, outline: &str, mean: u32, gap: u32) -> Rule {
    let teeth =
        Vec::from_iter((0..16).map(|tooth| (mean + gap * tooth - 8 * gap).to_string())).join(",");
    rule(&format!("R{range},C2,S{teeth},B{teeth},{outline}"))
}

pub fn long_ranges(twins: &mut Twins) {
    for (name, outline) in
        [("NM", Outline::Square), ("NN", Outline::Diamond), ("NC", Outline::Circle)]
    {
        for (range, width, height) in
            [(500, 37, 29), (499, 1100, 3), (500, 2, 1200), (129, 300, 140), (20, 4300, 30)]
        {
            for edge in [Edge::Torus, Edge::Dead] {
                let soup =
                    twins.randomise(Grid::new(width, height, edge), 1).reference.cells().unwrap();
                // The count at the origin, worked out plainly.
                let stencil = Stencil::new(range, outline);
                let around = stencil.cells(false).map(|(cell, _)| cell);
                let (grid, coin) = (twins.subject.grid(), Soup { density: 0.4, seed: 1 });
                let count = around
                    .filter_map(|cell| grid.cell_at(cell))
                    .filter(|&cell| coin.is_alive(cell))
                    .count();
                let after =
                    twins.step(&comb(range, name, count as u32, 3), 1).reference.cells().unwrap();
                assert!(after != soup && after != Cells::default(), "{range} {name} on {grid:?}");
            }
        }
    }
}

/// With birth on 1, cells spread as fast as a rule allows.
pub fn without_edges(twins: &mut Twins) {
    let grids = [
        Grid::OPEN,
        Grid::with_open_zeros(0, 68, Edge::Torus),
        Grid::with_open_zeros(131, 0, Edge::Dead),
    ];
    for (seed, grid) in (0..).zip(grids) {
        let grid = Grid { size: grid.sides().map(|side| side.unwrap_or(9)).into(), ..grid };
        for (text, generations) in [
            ("B1/S/C4", 140),
            ("B2-a/S12", 60),
            ("B1/S1/C9H", 40),
            ("R6,C3,M0,S1..2,B1..1,NM", 25),
            ("R5,C0,M0,S1..2,B1..1,NN", 28),
            ("R3,C0,M0,S1..2,B1..1,NC", 20),
        ] {
            twins.randomise_states(grid, rule(text).states, seed).step(&rule(text), generations);
        }
    }
    // One cell reaches past the tiles next to its own.
    for (grid, outline) in
        [(Grid::OPEN, "NN"), (Grid::new(1500, 700, Edge::Torus), "NC"), (grids[1], "NM")]
    {
        let cells = [Point::new(-745, 3), Point::new(-200, 30)].into_iter();
        twins.empty(grid, 0).paint(cells, true).step(&rule(&format!("R300,C2,S,B2,{outline}")), 1);
    }
}

/// Stepping it all would take years.
pub fn sparse_cells_cost_by_their_reach(twins: &mut Twins) {
    let far_apart = [Point::ORIGIN, Point::new(1 << 59, -(1 << 59))];
    for text in ["R9,C5,S,B2", "B2/S/C5"] {
        twins
            .empty(Grid::OPEN, 0)
            .paint(far_apart.into_iter(), true)
            .step(&rule(text), 3)
            .step(&rule(text), 1);
        advance(&mut *twins.subject, Advance { rule: rule(text), from: 4, generations: 12 << 50 });
        assert_eq!(twins.compare("a long sleep").subject.cells().unwrap(), Cells::default());
    }
}

/// States come and go, and the cells move to other grids between.
pub fn switches(twins: &mut Twins) {
    let rules = [
        "345/2/4",
        "345/2/200",
        "R2,C9,M1,S5..12,B5..8,NM",
        "2/13/5",
        "B2/S34H",
        "/2/3",
        "R2,C0,M1,S5..9,B5..6,NN",
        "Life",
    ];
    let grids = [
        Grid::new(150, 1100, Edge::Torus),
        Grid::new(50, 50, Edge::Open),
        Grid::new(401, 1300, Edge::Dead),
    ];
    for (seed, grid) in (0..).zip(&grids[..2]) {
        twins.randomise(*grid, seed);
        for (turn, text) in rules.into_iter().enumerate() {
            twins.step_unseen(&rule(text), 9).step(&rule(text), 2);
            if turn == 1 + seed as usize {
                twins
                    .resize(grids[2])
                    .paint(Point::new(-9, -9).line_to(Point::new(9, 9)), seed == 0);
            }
        }
    }
}
