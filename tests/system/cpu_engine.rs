//! The CPU engine against the reference stepper, cell for cell.

use crate::prelude::*;

use crate::support::vector_levels;
use crate::twins::Twins;
use crate::{dense, families, sparse};

fn engine() -> CpuEngine {
    CpuEngine::new(MemoryLimit::default())
}

fn at_each_vector_width(check: fn(&mut Twins)) {
    for level in vector_levels() {
        check(&mut Twins::new(CpuEngine::with_vectors(level, MemoryLimit::default())));
    }
}

#[test]
fn rules_match() {
    at_each_vector_width(dense::named_rules);
    at_each_vector_width(dense::random_rules);
}

#[test]
fn sizes_match() {
    at_each_vector_width(dense::awkward_sizes);
    at_each_vector_width(dense::narrow_widths);
    // Enough tiles to be shared out among threads.
    dense::sizes(&mut Twins::new(engine()), &[(8300, 129)]);
}

#[test]
fn generation_counts_and_rule_switches_match() {
    at_each_vector_width(dense::every_generation_count_from_either_parity);
    at_each_vector_width(dense::rule_switches);
}

#[test]
fn soups_without_edges_match() {
    dense::soups_without_edges(&mut Twins::new(engine()));
}

#[test]
fn gliders_cross_corners_and_seams() {
    sparse::gliders_cross_corners_and_seams(&mut Twins::new(engine()));
}

#[test]
fn the_fastest_signals_wake_tiles_in_time() {
    sparse::the_fastest_signals_wake_tiles_in_time(&mut Twins::new(engine()));
}

#[test]
fn random_histories_match() {
    sparse::random_histories(&mut Twins::new(engine()), 0..120);
    at_each_vector_width(|twins| sparse::random_histories(twins, 120..140));
}

#[test]
fn what_is_settled_or_empty_costs_nothing() {
    sparse::still_lifes_and_oscillators_cost_nothing(&mut Twins::new(engine()));
    sparse::memory_follows_the_cells(&mut Twins::new(engine()));
}

#[test]
fn limits_lose_nothing() {
    dense::a_grid_too_large_is_refused_and_the_cells_kept(&mut Twins::new(engine()));
    sparse::the_memory_limit_loses_nothing(&mut Twins::new(CpuEngine::new(MemoryLimit {
        mebibytes: 1,
    })));
}

#[test]
fn range_one_families_match() {
    at_each_vector_width(|twins| families::range_one_rules(twins, 0..120));
}

#[test]
fn rule_tables_match() {
    at_each_vector_width(|twins| families::rule_tables(twins, 0..28));
    at_each_vector_width(|twins| families::built_in_tables(twins, &families::BUILT_IN_TABLES));
}

#[test]
fn ltl_rules_match() {
    at_each_vector_width(|twins| families::ltl_rules(twins, 0..90));
}

#[test]
fn long_ranges_match() {
    families::long_ranges(&mut Twins::new(engine()));
}

#[test]
fn families_match_without_edges() {
    families::without_edges(&mut Twins::new(engine()));
    families::sparse_cells_cost_by_their_reach(&mut Twins::new(engine()));
}

#[test]
fn switching_families_matches() {
    families::switches(&mut Twins::new(engine()));
}
