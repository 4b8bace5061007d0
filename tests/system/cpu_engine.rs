//! The CPU engine against the reference stepper, cell for cell.

use zivot::internals::*;

use crate::twins::Twins;
use crate::{busy, families, quiet};

tests! {
    needs [];
    rules_match,
    sizes_match,
    generation_counts_and_rule_switches_match,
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
}

fn engine() -> CpuEngine {
    CpuEngine::new(MemoryLimit::default())
}

fn at_each_vector_width(check: fn(&mut Twins)) {
    check(&mut Twins::new(engine()));
    check(&mut Twins::new(engine().with_baseline_vectors()));
}

fn rules_match() {
    at_each_vector_width(busy::named_rules);
    at_each_vector_width(busy::random_rules);
}

fn sizes_match() {
    at_each_vector_width(busy::awkward_sizes);
    at_each_vector_width(busy::narrow_widths);
    // Enough tiles to be shared out among threads.
    busy::sizes(&mut Twins::new(engine()), &[(8300, 129)]);
}

fn generation_counts_and_rule_switches_match() {
    at_each_vector_width(busy::every_generation_count_from_either_parity);
    at_each_vector_width(busy::rule_switches);
}

fn soups_without_edges_match() {
    busy::soups_without_edges(&mut Twins::new(engine()));
}

fn gliders_cross_corners_and_seams() {
    quiet::gliders_cross_corners_and_seams(&mut Twins::new(engine()));
}

fn the_fastest_signals_wake_tiles_in_time() {
    quiet::the_fastest_signals_wake_tiles_in_time(&mut Twins::new(engine()));
}

fn random_histories_match() {
    quiet::random_histories(&mut Twins::new(engine()), 0..120);
}

fn what_is_settled_or_empty_costs_nothing() {
    quiet::still_lifes_and_oscillators_cost_nothing(&mut Twins::new(engine()));
    quiet::memory_follows_the_cells(&mut Twins::new(engine()));
}

fn limits_lose_nothing() {
    busy::a_grid_too_large_is_refused_and_the_cells_kept(&mut Twins::new(engine()));
    quiet::the_memory_limit_loses_nothing(&mut Twins::new(CpuEngine::new(MemoryLimit {
        mebibytes: 1,
    })));
}

fn near_families_match() {
    at_each_vector_width(|twins| families::near_rules(twins, 0..120));
}

fn far_rules_match() {
    at_each_vector_width(|twins| families::far_rules(twins, 0..90));
}

fn long_ranges_match() {
    families::long_ranges(&mut Twins::new(engine()));
}

fn families_match_without_edges() {
    families::without_edges(&mut Twins::new(engine()));
    families::sparse_cells_cost_by_their_reach(&mut Twins::new(engine()));
}

fn switching_families_matches() {
    families::switches(&mut Twins::new(engine()));
}
