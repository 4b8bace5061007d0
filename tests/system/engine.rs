//! The GPU engine against the reference stepper, cell for cell.

use std::time::Instant;

use zivot::internals::*;

use crate::needs::Need;
use crate::support::{assert_same_cells, gpu, library_cells, random_rule};

tests! {
    needs [Need::Adapter];
    named_rules_match_in_both_kernels,
    random_rules_match_in_their_own_kernels,
    random_rules_match_in_the_general_kernel,
    awkward_sizes_match,
    every_narrow_width_matches,
    every_generation_count_matches_from_either_parity,
    a_rule_switched_mid_run_matches,
    the_shape_for_real_cards_matches,
    passes_cut_into_bands_match_through_edits,
    the_largest_promised_grid_wraps_at_its_corners,
    a_grid_too_large_is_refused_and_the_cells_kept,
}

const EDGES: [Edge; 2] = [Edge::Torus, Edge::Dead];
const KERNELS: [Specialise; 2] = [Specialise::Never, Specialise::Always];
/// Passes of every depth: a rule's own kernel twice, then the general one deep and shallow.
const GENERATIONS: u64 = 31;

/// The two engines, kept in step.
struct Twins {
    gpu: GpuEngine,
    reference: ReferenceEngine,
    generation: u64,
    case: String,
}

impl Twins {
    fn new(options: GpuOptions) -> Self {
        let grid = Grid::new(1, 1, Edge::Torus);
        let gpu = GpuEngine::new(&gpu(), grid, options).unwrap();
        Self {
            gpu,
            reference: ReferenceEngine::new(grid).unwrap(),
            generation: 0,
            case: String::new(),
        }
    }

    fn with(specialise: Specialise) -> Self {
        Self::new(GpuOptions { specialise, ..GpuOptions::default() })
    }

    fn both(&mut self) -> [&mut dyn Engine; 2] {
        [&mut self.gpu, &mut self.reference]
    }

    fn sow(&mut self, grid: Grid, seed: u64) -> &mut Self {
        for engine in self.both() {
            engine.reshape(grid).unwrap();
            engine.fill(Some(Soup { density: 0.4, seed })).unwrap();
        }
        (self.generation, self.case) = (0, format!("{grid:?}, seed {seed}"));
        self.compare("the soup")
    }

    fn step(&mut self, rule: Rule, generations: u64) -> &mut Self {
        let job = Advance { rule, from: self.generation, generations };
        for engine in self.both() {
            assert_eq!(engine.advance(job, None).unwrap(), generations);
        }
        self.generation += generations;
        self.compare(&rule.to_string())
    }

    fn compare(&mut self, what: &str) -> &mut Self {
        let case = format!("{what} at generation {} on {}", self.generation, self.case);
        assert_same_cells(&self.gpu.cells().unwrap(), &self.reference.cells().unwrap(), &case);
        assert_eq!(self.gpu.census().unwrap(), self.reference.census().unwrap(), "{case}");
        self
    }
}

fn rule(text: &str) -> Rule {
    text.parse().unwrap()
}

fn named_rules_match_in_both_kernels() {
    let (mut general, mut own) = (Twins::with(Specialise::Never), Twins::with(Specialise::Always));
    for (seed, named) in (0..).zip(&NAMED_RULES) {
        for edge in EDGES {
            for twins in [&mut general, &mut own] {
                // Some rules die or set within a few generations, so look early too.
                twins
                    .sow(Grid::new(150, 70, edge), seed)
                    .step(named.rule, 12)
                    .step(named.rule, GENERATIONS);
            }
            assert_same_cells(&general.gpu.cells().unwrap(), &own.gpu.cells().unwrap(), named.name);
        }
    }
}

fn random_rules_match_in_their_own_kernels() {
    let mut twins = Twins::with(Specialise::Always);
    let grids = [
        Grid::new(160, 40, Edge::Torus),
        Grid::new(131, 37, Edge::Torus),
        Grid::new(131, 37, Edge::Dead),
    ];
    for (seed, grid) in (0..24).zip(grids.into_iter().cycle()) {
        twins
            .sow(grid, seed)
            .step(random_rule(seed), GENERATIONS)
            .step(random_rule(seed), GENERATIONS);
    }
}

fn random_rules_match_in_the_general_kernel() {
    let mut twins = Twins::with(Specialise::Never);
    for seed in 0..400 {
        let grid = Grid::new(1 + seed * 37 % 300, 1 + seed * 11 % 50, EDGES[seed as usize % 2]);
        twins.sow(grid, seed).step(random_rule(seed), 1 + seed % 13);
    }
}

/// Replicator never dies down, and carries any wrong cell outward at full speed.
fn check_sizes(twins: &mut Twins, sizes: &[(u64, u64)]) {
    for (seed, &(width, height)) in (0..).zip(sizes) {
        for edge in EDGES {
            for text in ["B1357/S1357", "B013/S2356"] {
                twins
                    .sow(Grid::new(width, height, edge), seed)
                    .step(rule(text), 12)
                    .step(rule(text), GENERATIONS);
            }
        }
    }
}

fn awkward_sizes_match() {
    let sides = [1, 2, 31, 33, 100];
    let mut sizes: Vec<_> =
        sides.iter().flat_map(|&width| sides.map(|height| (width, height))).collect();
    sizes.extend([
        (1000, 7),
        (7, 1000),
        (257, 263),
        (32, 32),
        (128, 17),
        (1024, 300),
        (40, 2053),
        (16_411, 3),
    ]);
    for kernel in KERNELS {
        check_sizes(&mut Twins::with(kernel), &sizes);
    }
}

fn every_narrow_width_matches() {
    let sizes: Vec<_> = (1..=70).chain(110..=165).map(|width| (width, 5)).collect();
    check_sizes(&mut Twins::with(Specialise::Always), &sizes);
}

fn every_generation_count_matches_from_either_parity() {
    let mut twins = Twins::with(Specialise::Always);
    for text in ["B3/S23", "B03/S23", "B0123478/S34678"] {
        for generations in 0..=26 {
            for first in [0, 1] {
                twins
                    .sow(Grid::new(70, 40, Edge::Torus), 5)
                    .step(rule(text), first)
                    .step(rule(text), generations);
            }
        }
    }
}

fn a_rule_switched_mid_run_matches() {
    for kernel in KERNELS {
        let mut twins = Twins::with(kernel);
        twins.sow(Grid::new(200, 90, Edge::Torus), 9);
        for (text, generations) in
            [("Life", 13), ("B03/S23", 25), ("Seeds", 2), ("Maze", 17), ("Life", 30)]
        {
            twins.step(rule(text), generations);
        }
    }
}

fn the_shape_for_real_cards_matches() {
    let deepest = Tuning { own_depth: 16, ..Tuning::HARDWARE };
    for tuning in [Tuning::HARDWARE, deepest] {
        let options = GpuOptions {
            specialise: Specialise::Always,
            tuning: Some(tuning),
            ..GpuOptions::default()
        };
        check_sizes(&mut Twins::new(options), &[(3, 3), (129, 50), (512, 333)]);
    }
}

/// A deadline that has already passed leaves time for one band a call.
fn passes_cut_into_bands_match_through_edits() {
    let mut twins = Twins::with(Specialise::Never);
    twins.sow(Grid::new(90, 100, Edge::Torus), 3);
    let mut calls_cut_short = 0;
    for call in 0..200 {
        let rule = [Rule::LIFE, rule("B03/S23")][call / 45 % 2];
        let job = Advance { rule, from: twins.generation, generations: [9, 2][call / 20 % 2] };
        let done = twins.gpu.advance(job, Some(Instant::now())).unwrap();
        twins.reference.advance(Advance { generations: done, ..job }, None).unwrap();
        twins.generation += done;
        calls_cut_short += usize::from(done == 0);
        if call % 17 == 0 {
            let stroke = Point::new(-45, -50).line_to(Point::new(44, call as i64 % 50)).collect();
            twins
                .both()
                .into_iter()
                .for_each(|engine| engine.paint(&stroke, call % 2 == 0).unwrap());
        }
        twins.compare("bands");
    }
    assert!(calls_cut_short > 100 && twins.generation > 20);
}

/// The library's glider goes one cell up and left in four generations.
fn the_largest_promised_grid_wraps_at_its_corners() {
    let grid = Grid::new(16_384, 16_384, Edge::Torus);
    let mut engine = GpuEngine::new(&gpu(), grid, GpuOptions::default()).unwrap();
    let glider = library_cells("glider").translated(grid.rect().top_left);
    engine.paint(&glider, true).unwrap();
    engine.advance(Advance { rule: Rule::LIFE, from: 0, generations: 8 }, None).unwrap();
    let moved = glider.iter().filter_map(|cell| grid.cell_at(cell - Point::new(2, 2))).collect();
    assert_same_cells(&engine.cells().unwrap(), &moved, "a glider in all four corners");
    assert_eq!(engine.census().unwrap().extent.unwrap().size, Size::new(3, 3));
}

fn a_grid_too_large_is_refused_and_the_cells_kept() {
    let mut twins = Twins::with(Specialise::Never);
    twins.sow(Grid::new(50, 50, Edge::Torus), 1);
    for (width, height) in [(1_000_000, 1_000_000), (u64::MAX, 1), (1, 1 << 32)] {
        let message =
            twins.gpu.reshape(Grid::new(width, height, Edge::Torus)).unwrap_err().to_string();
        assert!(
            message.contains(&format!("{width}×{height}")) && message.contains("would fit"),
            "{message}"
        );
    }
    twins.step(Rule::LIFE, 3);
}
