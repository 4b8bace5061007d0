//! The GPU engine against the reference stepper, cell for cell.

use std::time::{Duration, Instant};

use zivot::internals::*;

use crate::busy::{self, GENERATIONS};
use crate::needs::Need;
use crate::support::{advance, gpu, library_cells, random_rule, rule};
use crate::twins::Twins;
use crate::{families, quiet};

tests! {
    needs [Need::Adapter];
    named_rules_match_in_both_kernels,
    random_rules_match_in_their_own_kernels,
    random_rules_match_in_the_general_kernel,
    awkward_sizes_match,
    every_narrow_width_matches,
    generation_counts_and_rule_switches_match,
    the_shapes_for_real_cards_match,
    three_input_circuits_match,
    trying_shapes_on_the_way_changes_no_cell,
    passes_cut_into_bands_match_through_edits,
    busy_tiles_match_when_stepped_from_the_awake_list,
    a_soup_matches_as_it_falls_asleep,
    soups_without_edges_match,
    gliders_cross_corners_and_seams,
    the_fastest_signals_wake_tiles_in_time,
    random_histories_match,
    what_is_settled_or_empty_costs_nothing,
    limits_lose_nothing,
    near_families_match,
    far_rules_match,
    long_ranges_match,
    families_match_without_edges,
    switching_families_matches,
    families_match_in_the_shapes_for_real_cards,
    far_passes_cut_into_regions_match_through_edits,
    populations_past_32_bits_are_right,
    a_huge_torus_wraps_at_its_corners,
}

fn in_both_kernels(check: fn(&mut Twins)) {
    check(&mut Twins::on_gpu(Specialise::Never));
    check(&mut Twins::on_gpu(Specialise::Always));
}

/// With shuffles if this adapter has them, as lavapipe does.
fn as_on_a_card() -> Tuning {
    let (mut tuning, adapter) = (Tuning::HARDWARE, gpu().summary);
    tuning.busy.shuffles = adapter.can_shuffle_in(tuning.busy.workgroup_size);
    tuning
}

fn named_rules_match_in_both_kernels() {
    in_both_kernels(busy::named_rules);
}

fn check_random_rules(twins: &mut Twins, seeds: std::ops::Range<u64>) {
    let grids = [
        Grid::new(160, 40, Edge::Torus),
        Grid::new(131, 37, Edge::Torus),
        Grid::new(131, 37, Edge::Dead),
    ];
    for (seed, grid) in seeds.zip(grids.into_iter().cycle()) {
        twins
            .sow(grid, seed)
            .step(random_rule(seed), GENERATIONS)
            .step(random_rule(seed), GENERATIONS);
    }
}

fn random_rules_match_in_their_own_kernels() {
    check_random_rules(&mut Twins::on_gpu(Specialise::Always), 0..24);
}

fn random_rules_match_in_the_general_kernel() {
    busy::random_rules(&mut Twins::on_gpu(Specialise::Never));
}

fn awkward_sizes_match() {
    in_both_kernels(busy::awkward_sizes);
}

fn every_narrow_width_matches() {
    busy::narrow_widths(&mut Twins::on_gpu(Specialise::Always));
}

fn generation_counts_and_rule_switches_match() {
    busy::every_generation_count_from_either_parity(&mut Twins::on_gpu(Specialise::Always));
    in_both_kernels(busy::rule_switches);
}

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
        busy::sizes(&mut Twins::tuned(card.fixed_at(shape)), &sizes);
    }
}

fn three_input_circuits_match() {
    let mut twins = Twins::tuned(Tuning { logic: Logic::ThreeInput, ..as_on_a_card() });
    check_random_rules(&mut twins, 18..24);
    twins.sow(Grid::new(1024, 1024, Edge::Torus), 1).step(Rule::LIFE, 12);
}

/// Only a long job is tuned on. The CPU engine, which has tests of its own, keeps up with it.
fn trying_shapes_on_the_way_changes_no_cell() {
    let mut twins = Twins::tuned(Tuning { patience: Some(Duration::ZERO), ..as_on_a_card() });
    let mut cpu = CpuEngine::new(MemoryLimit::default());
    for engine in [&mut *twins.subject, &mut cpu] {
        engine.sow(Grid::new(700, 500, Edge::Torus), States::TWO, Some(Soup::default())).unwrap();
        advance(engine, Advance { rule: rule("B34/S34"), from: 0, generations: 30_000 });
    }
    assert!(twins.subject.cells().unwrap() == cpu.cells().unwrap());
}

/// A deadline that has already passed leaves time for one band, or a few tiles, a call.
fn passes_cut_into_bands_match_through_edits() {
    let bands = Shape { strip_rows: 16, ..Tuning::SOFTWARE.busy };
    for (edge, cuts_to_exceed) in [(Edge::Torus, 100), (Edge::Open, 20)] {
        let tuning = Some(Tuning::SOFTWARE.fixed_at(bands));
        let options = GpuOptions { specialise: Specialise::Never, tuning, ..GpuOptions::default() };
        let mut twins = Twins::new(GpuEngine::new(&gpu(), options).unwrap());
        twins.sow(Grid::new(90, 100, edge), 3);
        let mut calls_cut_short = 0;
        for call in 0..200 {
            let rule = [Rule::LIFE, rule("B03/S23")][call / 45 % 2];
            let job = Advance { rule, from: twins.generation, generations: [9, 2][call / 20 % 2] };
            let done = twins.subject.advance(job, Some(Instant::now())).unwrap();
            twins.catch_up(rule, done);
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
fn busy_tiles_match_when_stepped_from_the_awake_list() {
    for mut twins in [Twins::on_gpu(Specialise::Always), Twins::tuned(as_on_a_card())] {
        for (width, height) in [(1, 1), (5, 9), (33, 17), (129, 131), (143, 5), (256, 128)] {
            for edge in [Edge::Torus, Edge::Dead] {
                let grid = Grid::new(width, height, edge);
                let soup = twins.sow(grid, 1).reference.cells().unwrap();
                for generations in [1, 4, 12] {
                    twins
                        .empty(grid, 0)
                        .paint(soup.iter(), true)
                        .step(rule("Replicator"), generations);
                }
            }
        }
    }
}

/// It starts blind, and this rule soon leaves little but still lifes.
fn a_soup_matches_as_it_falls_asleep() {
    for edge in [Edge::Torus, Edge::Dead] {
        let mut twins = Twins::on_gpu(Specialise::Never);
        twins.sow(Grid::new(390, 260, edge), 2).step(rule("B/S23"), 300);
        twins.paint(library_cells("acorn").iter(), true).step(Rule::LIFE, 401);
    }
}

fn soups_without_edges_match() {
    busy::soups_without_edges(&mut Twins::on_gpu(Specialise::Always));
}

fn gliders_cross_corners_and_seams() {
    quiet::gliders_cross_corners_and_seams(&mut Twins::on_gpu(Specialise::Always));
    quiet::gliders_cross_corners_and_seams(&mut Twins::tuned(as_on_a_card()));
}

fn the_fastest_signals_wake_tiles_in_time() {
    in_both_kernels(quiet::the_fastest_signals_wake_tiles_in_time);
}

fn random_histories_match() {
    quiet::random_histories(&mut Twins::on_gpu(Specialise::Never), 0..72);
    quiet::random_histories(&mut Twins::tuned(as_on_a_card()), 72..96);
    quiet::random_histories(&mut Twins::on_gpu(Specialise::Always), 96..108);
}

fn what_is_settled_or_empty_costs_nothing() {
    quiet::still_lifes_and_oscillators_cost_nothing(&mut Twins::on_gpu(Specialise::Always));
    quiet::memory_follows_the_cells(&mut Twins::on_gpu(Specialise::Always));
}

fn limits_lose_nothing() {
    busy::a_grid_too_large_is_refused_and_the_cells_kept(&mut Twins::on_gpu(Specialise::Never));
    let options = GpuOptions { limit: MemoryLimit { mebibytes: 1 }, ..GpuOptions::default() };
    quiet::the_memory_limit_loses_nothing(&mut Twins::new(
        GpuEngine::new(&gpu(), options).unwrap(),
    ));
}

fn populations_past_32_bits_are_right() {
    let grid = Grid::new(65_600, 65_536, Edge::Torus);
    let mut engine = GpuEngine::new(&gpu(), GpuOptions::default()).unwrap();
    engine.sow(grid, States::TWO, Some(Soup { density: 1.0, seed: 0 })).unwrap();
    assert_eq!(engine.census().unwrap().population, 65_600 * 65_536);
}

fn a_huge_torus_wraps_at_its_corners() {
    let mut twins = Twins::on_gpu(Specialise::Never);
    let grid = Grid::new(32_768, 32_768, Edge::Torus);
    twins
        .empty(grid, 0)
        .paint(library_cells("glider").translated(grid.rect().top_left).iter(), true);
    assert_eq!(
        twins.step(Rule::LIFE, 8).subject.census().unwrap().extent.unwrap().size,
        Size::new(3, 3)
    );
}

fn near_families_match() {
    families::near_rules(&mut Twins::on_gpu(Specialise::Always), 0..16);
    families::near_rules(&mut Twins::on_gpu(Specialise::Never), 16..48);
}

fn far_rules_match() {
    families::far_rules(&mut Twins::on_gpu(Specialise::Never), 0..90);
}

fn long_ranges_match() {
    families::long_ranges(&mut Twins::on_gpu(Specialise::Never));
}

fn families_match_without_edges() {
    families::without_edges(&mut Twins::on_gpu(Specialise::Always));
    families::sparse_cells_cost_by_their_reach(&mut Twins::on_gpu(Specialise::Always));
}

fn switching_families_matches() {
    families::switches(&mut Twins::on_gpu(Specialise::Never));
}

fn families_match_in_the_shapes_for_real_cards() {
    let mut twins = Twins::tuned(as_on_a_card());
    families::near_rules(&mut twins, 48..56);
    families::far_rules(&mut twins, 90..120);
}

/// A circle's regions are small, and a deadline that has passed leaves time for one a call.
fn far_passes_cut_into_regions_match_through_edits() {
    let mut twins = Twins::tuned(Tuning { threads_wanted: 1, ..Tuning::SOFTWARE });
    twins.sow(Grid::new(600, 140, Edge::Torus), 1);
    let rules = ["R8,C0,M1,S1..90,B1..90,NC", "R9,C3,M1,S1..99,B1..80,NC", "Life"].map(rule);
    let mut calls_cut_short = 0;
    for call in 0..48 {
        let rule = rules[call / 7 % 3];
        let job = Advance { rule, from: twins.generation, generations: 3 };
        let done = twins.subject.advance(job, Some(Instant::now())).unwrap();
        calls_cut_short += usize::from(done == 0);
        if twins.catch_up(rule, done).compare("regions").generation % 3 == 2 && call % 2 == 0 {
            twins.paint(Point::new(-300, 0).line_to(Point::new(300, call as i64)), true);
        }
    }
    assert!(calls_cut_short > 8 && twins.generation > 8, "{calls_cut_short}, {}", twins.generation);
}
