//! The GPU engine against the reference stepper, cell for cell.

use std::time::{Duration, Instant};

use crate::prelude::*;

use crate::dense::{self, GENERATIONS};
use crate::support::{advance, gpu, library_cells, random_rule, rounds, rule};
use crate::twins::Twins;
use crate::{families, sparse};

impl Twins {
    pub fn on_gpu(specialise: Specialise) -> Self {
        Self::new(
            GpuEngine::new(&gpu(), GpuOptions { specialise, ..GpuOptions::default() }).unwrap(),
        )
    }

    pub fn tuned(tuning: Tuning) -> Self {
        let options = GpuOptions {
            specialise: Specialise::Always,
            tuning: Some(tuning),
            ..GpuOptions::default()
        };
        Self::new(GpuEngine::new(&gpu(), options).unwrap())
    }
}

fn in_both_kernels(check: fn(&mut Twins)) {
    check(&mut Twins::on_gpu(Specialise::Never));
    check(&mut Twins::on_gpu(Specialise::Always));
}

/// With shuffles if this adapter has them, as lavapipe does.
pub fn as_on_a_card() -> Tuning {
    let (mut tuning, adapter) = (Tuning::HARDWARE, gpu().summary);
    (tuning.patience, tuning.most_tiled) = (None, 0);
    tuning.busy.shuffles = adapter.can_shuffle_in(tuning.busy.workgroup_size);
    tuning
}

#[test]
fn named_rules_match_in_both_kernels() {
    in_both_kernels(dense::named_rules);
}

fn check_random_rules(twins: &mut Twins, seeds: std::ops::Range<u64>) {
    let grids = [
        Grid::new(160, 40, Edge::Torus),
        Grid::new(131, 37, Edge::Torus),
        Grid::new(131, 37, Edge::Dead),
    ];
    for (seed, grid) in seeds.zip(grids.into_iter().cycle()) {
        twins
            .randomise(grid, seed)
            .step(&random_rule(seed), GENERATIONS)
            .step(&random_rule(seed), GENERATIONS);
    }
}

#[test]
fn random_rules_match_in_their_own_kernels() {
    check_random_rules(&mut Twins::on_gpu(Specialise::Always), 0..rounds(8, 24));
}

#[test]
fn random_rules_match_in_the_general_kernel() {
    dense::random_rules(&mut Twins::on_gpu(Specialise::Never));
}

#[test]
fn awkward_sizes_match() {
    in_both_kernels(dense::awkward_sizes);
}

#[test]
fn every_narrow_width_matches() {
    dense::narrow_widths(&mut Twins::on_gpu(Specialise::Always));
}

#[test]
fn generation_counts_and_rule_switches_match() {
    dense::every_generation_count_from_either_parity(&mut Twins::on_gpu(Specialise::Always));
    in_both_kernels(dense::rule_switches);
}

#[test]
fn the_shapes_for_real_cards_match() {
    let card = as_on_a_card();
    let shapes = [
        card.busy,
        Shape { depth: 16, strip_words: 1, strip_rows: 4, ..card.busy },
        Shape {
            depth: 8,
            strip_words: 2,
            strip_rows: 50,
            workgroup_size: 256,
            is_lean: true,
            ..card.busy
        },
        Shape { depth: 16, strip_words: 1, shuffles: false, ..card.busy },
    ];
    for shape in shapes {
        let sizes = [(3, 3), (32, 9), (129, 50), (143, 20), (512, 133), (2100, 30), (4096, 5)];
        dense::sizes(&mut Twins::tuned(card.fixed_at(shape)), &sizes);
    }
}

#[test]
fn a_tile_a_workgroup_matches() {
    let mut twins = Twins::tuned(as_on_a_card().fixed_at(Shape::TILED));
    let (torus, dead) = (Edge::Torus, Edge::Dead);
    for (text, grids) in [
        (
            "Life",
            &[
                (1, 1, torus),
                (7, 200, torus),
                (256, 128, torus),
                (131, 140, torus),
                (131, 140, dead),
            ][..],
        ),
        ("B03/S23", &[(70, 130, dead)]),
        ("Star Wars", &[(160, 40, torus)]),
    ] {
        for &(width, height, edge) in grids {
            twins.randomise(Grid::new(width, height, edge), 1).step(&rule(text), 129);
        }
    }
}

/// Nothing is read for hundreds of generations, so the host's idea of the tiles is always behind.
#[test]
fn the_open_plane_matches_while_the_queue_is_kept_fed() {
    let mut twins = Twins::tuned(as_on_a_card());
    let ships = library_cells("lightweight spaceship").translated(Point::new(100, 300));
    twins.empty(Grid::OPEN, 0).paint(library_cells("r-pentomino").iter().chain(ships.iter()), true);
    for generations in [700, 11, 500] {
        twins.step(&Rule::LIFE, generations);
    }
    let pending = twins.subject.begin_stats().unwrap().unwrap();
    let expected = twins.reference.stats().unwrap();
    twins.step(&Rule::LIFE, 3000);
    assert_eq!(pending.wait().unwrap().0, expected);
    // Seven ships and some ash, and no trail of pages behind them.
    assert!(twins.subject.bytes_used() <= 256 * 4096 * 2, "{}", twins.subject.bytes_used());
}

#[test]
fn three_input_circuits_match() {
    let mut twins = Twins::tuned(Tuning { logic: Logic::ThreeInput, ..as_on_a_card() });
    check_random_rules(&mut twins, 18..24);
    twins.randomise(Grid::new(1024, 1024, Edge::Torus), 1).step(&Rule::LIFE, 12);
}

/// Only a long job is tuned on. The CPU engine, which has tests of its own, keeps up with it.
#[test]
fn trying_shapes_on_the_way_changes_no_cell() {
    // Fewer registers leave fewer shapes to compile.
    let registers = Some(100);
    let mut twins =
        Twins::tuned(Tuning { patience: Some(Duration::ZERO), registers, ..as_on_a_card() });
    let mut cpu = CpuEngine::new(MemoryLimit::default());
    for engine in [&mut *twins.subject, &mut cpu] {
        engine
            .randomise(Grid::new(700, 500, Edge::Torus), States::TWO, Some(Soup::default()))
            .unwrap();
        advance(engine, Advance { rule: rule("B34/S34"), from: 0, generations: 30_000 });
    }
    assert!(twins.subject.cells().unwrap() == cpu.cells().unwrap());
}

/// A deadline that has already passed leaves time for one band, or a few tiles, a call.
#[test]
fn passes_cut_into_bands_match_through_edits() {
    let bands = Shape { strip_rows: 16, ..Tuning::SOFTWARE.busy };
    for (edge, cuts_to_exceed) in [(Edge::Torus, 100), (Edge::Open, 20)] {
        let tuning = Some(Tuning::SOFTWARE.fixed_at(bands));
        let options = GpuOptions { specialise: Specialise::Never, tuning, ..GpuOptions::default() };
        let mut twins = Twins::new(GpuEngine::new(&gpu(), options).unwrap());
        twins.randomise(Grid::new(90, 100, edge), 3);
        let mut calls_cut_short = 0;
        for call in 0..200 {
            let rule = [Rule::LIFE, rule("B03/S23")][call / 45 % 2].clone();
            let job = Advance {
                rule: rule.clone(),
                from: twins.generation,
                generations: [9, 2][call / 20 % 2],
            };
            let done = twins.subject.advance(job, Some(Instant::now())).unwrap();
            twins.catch_up(&rule, done);
            calls_cut_short += usize::from(done == 0);
            if call % 17 == 0 {
                twins.paint(
                    Point::new(-45, -50).line_to(Point::new(300, call as i64)),
                    call % 2 == 0,
                );
            }
            twins.compare("bands");
        }
        assert!(
            calls_cut_short > cuts_to_exceed && twins.generation > 20,
            "{calls_cut_short} on {edge:?}"
        );
    }
}

/// Painted cells start on the awake list, where a soup would start blind.
#[test]
fn busy_tiles_match_when_stepped_from_the_awake_list() {
    for mut twins in [Twins::on_gpu(Specialise::Always), Twins::tuned(as_on_a_card())] {
        for (width, height) in [(1, 1), (5, 9), (33, 17), (129, 131), (143, 5), (256, 128)] {
            for edge in [Edge::Torus, Edge::Dead] {
                let grid = Grid::new(width, height, edge);
                let soup = twins.randomise(grid, 1).reference.cells().unwrap();
                for generations in [1, 4, 12] {
                    twins
                        .empty(grid, 0)
                        .paint(soup.iter(), true)
                        .step(&rule("Replicator"), generations);
                }
            }
        }
    }
}

/// It starts blind, and this rule soon leaves little but still lifes.
#[test]
fn a_soup_matches_as_it_falls_asleep() {
    for edge in [Edge::Torus, Edge::Dead] {
        let mut twins = Twins::on_gpu(Specialise::Never);
        twins.randomise(Grid::new(390, 260, edge), 2).step(&rule("B/S23"), 300);
        twins.paint(library_cells("acorn").iter(), true).step(&Rule::LIFE, 401);
    }
}

#[test]
fn soups_without_edges_match() {
    dense::soups_without_edges(&mut Twins::on_gpu(Specialise::Always));
}

#[test]
fn gliders_cross_corners_and_seams() {
    sparse::gliders_cross_corners_and_seams(&mut Twins::on_gpu(Specialise::Always));
    sparse::gliders_cross_corners_and_seams(&mut Twins::tuned(as_on_a_card()));
}

#[test]
fn the_fastest_signals_wake_tiles_in_time() {
    in_both_kernels(sparse::the_fastest_signals_wake_tiles_in_time);
}

#[test]
fn random_histories_match() {
    sparse::random_histories(&mut Twins::on_gpu(Specialise::Never), 0..rounds(24, 72));
    sparse::random_histories(&mut Twins::tuned(as_on_a_card()), 72..rounds(80, 96));
    sparse::random_histories(&mut Twins::on_gpu(Specialise::Always), 96..rounds(100, 108));
}

#[test]
fn what_is_settled_or_empty_costs_nothing() {
    sparse::still_lifes_and_oscillators_cost_nothing(&mut Twins::on_gpu(Specialise::Always));
    sparse::memory_follows_the_cells(&mut Twins::on_gpu(Specialise::Always));
}

#[test]
fn limits_lose_nothing() {
    dense::a_grid_too_large_is_refused_and_the_cells_kept(&mut Twins::on_gpu(Specialise::Never));
    let options = GpuOptions { limit: MemoryLimit { mebibytes: 1 }, ..GpuOptions::default() };
    sparse::the_memory_limit_loses_nothing(&mut Twins::new(
        GpuEngine::new(&gpu(), options).unwrap(),
    ));
}

#[test]
fn populations_past_32_bits_are_right() {
    let grid = Grid::new(65_600, 65_536, Edge::Torus);
    let mut engine = GpuEngine::new(&gpu(), GpuOptions::default()).unwrap();
    engine.randomise(grid, States::TWO, Some(Soup { density: 1.0, seed: 0 })).unwrap();
    assert_eq!(engine.stats().unwrap().population, 65_600 * 65_536);
}

#[test]
fn a_huge_torus_wraps_at_its_corners() {
    let mut twins = Twins::on_gpu(Specialise::Never);
    let grid = Grid::new(32_768, 32_768, Edge::Torus);
    twins
        .empty(grid, 0)
        .paint(library_cells("glider").translated(grid.rect().top_left).iter(), true);
    assert_eq!(
        twins.step(&Rule::LIFE, 8).subject.stats().unwrap().near_extent().unwrap().size,
        Size::new(3, 3)
    );
}

#[test]
fn range_one_families_match() {
    families::range_one_rules(&mut Twins::on_gpu(Specialise::Always), 0..rounds(8, 16));
    families::range_one_rules(&mut Twins::on_gpu(Specialise::Never), 16..rounds(32, 48));
}

#[test]
fn rule_tables_match() {
    families::rule_tables(&mut Twins::on_gpu(Specialise::Never), (0..rounds(24, 48)).step_by(3));
    families::built_in_tables(
        &mut Twins::on_gpu(Specialise::Always),
        &families::BUILT_IN_TABLES[..3],
    );
    families::rule_tables(&mut Twins::tuned(as_on_a_card()), [0, 7].into_iter());
}

#[test]
fn ltl_rules_match() {
    families::ltl_rules(&mut Twins::on_gpu(Specialise::Never), 0..rounds(36, 90));
    crate::stencils::on_every_kind_of_grid(&mut Twins::on_gpu(Specialise::Never));
}

#[test]
fn long_ranges_match() {
    families::long_ranges(&mut Twins::on_gpu(Specialise::Never));
}

#[test]
fn families_match_without_edges() {
    families::without_edges(&mut Twins::on_gpu(Specialise::Always));
    families::sparse_cells_cost_by_their_reach(&mut Twins::on_gpu(Specialise::Always));
}

#[test]
fn switching_families_matches() {
    families::switches(&mut Twins::on_gpu(Specialise::Never));
}

#[test]
fn families_match_in_the_shapes_for_real_cards() {
    let mut twins = Twins::tuned(as_on_a_card());
    families::range_one_rules(&mut twins, 48..56);
    families::ltl_rules(&mut twins, 90..rounds(102, 120));
}

/// A circle's regions are small, and a deadline that has passed leaves time for one a call.
#[test]
fn ltl_passes_cut_into_regions_match_through_edits() {
    let mut twins = Twins::tuned(Tuning { threads_wanted: 1, ..Tuning::SOFTWARE });
    twins.randomise(Grid::new(600, 140, Edge::Torus), 1);
    let rules = ["R8,C0,M1,S1..90,B1..90,NC", "R9,C3,M1,S1..99,B1..80,NC", "Life"].map(rule);
    let mut calls_cut_short = 0;
    for call in 0..48 {
        let rule = rules[call / 7 % 3].clone();
        let job = Advance { rule: rule.clone(), from: twins.generation, generations: 3 };
        let done = twins.subject.advance(job, Some(Instant::now())).unwrap();
        calls_cut_short += usize::from(done == 0);
        if twins.catch_up(&rule, done).compare("regions").generation % 3 == 2 && call % 2 == 0 {
            twins.paint(Point::new(-300, 0).line_to(Point::new(300, call as i64)), true);
        }
    }
    assert!(calls_cut_short > 8 && twins.generation > 8, "{calls_cut_short}, {}", twins.generation);
}
