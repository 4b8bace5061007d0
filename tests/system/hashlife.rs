//! HashLife against the reference stepper, cell for cell, and against published facts far beyond it.

use std::time::{Duration, Instant};

use crate::prelude::*;

use crate::random_rules::Dice;
use crate::support::{assert_same_cells, library_cells, reference_after, rule, vector_levels};
use crate::twins::Twins;
use crate::{dense, families, sparse};

fn engine() -> HashLifeEngine {
    HashLifeEngine::new(MemoryLimit::default())
}

fn world_of(cells: Cells, grid: Grid, mebibytes: u64) -> World {
    let scene = Scene { grid, rule: Rule::LIFE, start: Start::of_cells(cells, 0) };
    World::new(Box::new(HashLifeEngine::new(MemoryLimit { mebibytes })), &scene).unwrap()
}

fn soup(side: u64, seed: u64) -> Cells {
    Symmetry::None.fill(Size::new(side, side), Soup { density: 0.4, seed })
}

#[test]
fn rules_match_at_each_vector_width() {
    for level in vector_levels() {
        let twins = &mut Twins::new(HashLifeEngine::with_vectors(level, MemoryLimit::default()));
        dense::named_rules(twins);
        families::range_one_rules(twins, 0..60);
    }
}

#[test]
fn rule_tables_match_at_each_vector_width() {
    for level in vector_levels() {
        let twins = &mut Twins::new(HashLifeEngine::with_vectors(level, MemoryLimit::default()));
        families::rule_tables(twins, 0..28);
        families::built_in_tables(twins, &families::BUILT_IN_TABLES);
    }
}

#[test]
fn sizes_edges_counts_and_switches_match() {
    let twins = &mut Twins::new(engine());
    dense::narrow_widths(twins);
    dense::every_generation_count_from_either_parity(twins);
    dense::rule_switches(twins);
    dense::soups_without_edges(twins);
    sparse::gliders_cross_corners_and_seams(twins);
}

/// The fastest signal outgrows the root at every level.
#[test]
fn patterns_grow_past_the_root() {
    let twins = &mut Twins::new(engine());
    sparse::the_fastest_signals_wake_tiles_in_time(twins);
    for generations in [15, 16, 17, 31, 32, 33, 64, 127, 128, 129] {
        twins.empty(Grid::OPEN, generations).paint([Point::new(31, -31)].into_iter(), true);
        twins.step(&rule("Replicator"), generations);
    }
}

#[test]
fn random_histories_match() {
    sparse::random_histories(&mut Twins::new(engine()), 0..120);
}

/// With this little memory and no time, every leap is paused and collected many times over.
#[test]
fn collections_and_pauses_in_mid_leap_change_nothing() {
    for seed in 0..4 {
        let (mut dice, mut expected) = (Dice::new(seed), soup(150, seed));
        let mut world = world_of(expected.clone(), Grid::OPEN, 1);
        let mut oracle = CpuEngine::new(MemoryLimit::default());
        for _ in 0..3 {
            let generations = 300 + u64::from(dice.below(900));
            let goal = world.generation() + generations;
            while *world.generation() < goal {
                world.advance(&goal - world.generation(), Some(Instant::now())).unwrap();
                assert!(world.engine().bytes_used() <= 1 << 20);
            }
            // The reference stepper would take minutes, and vouches for this engine elsewhere.
            oracle.load(Grid::OPEN, States::TWO, &expected).unwrap();
            crate::support::advance(
                &mut oracle,
                Advance { rule: Rule::LIFE, from: 0, generations },
            );
            expected = oracle.cells().unwrap();
            assert_same_cells(&world.cells().unwrap(), &expected, &format!("seed {seed}"));
        }
    }
}

#[test]
fn a_pattern_that_outgrows_the_limit_stops_at_a_whole_generation() {
    let (start, seeds) = (soup(500, 1), rule("Seeds"));
    let mut world = world_of(start.clone(), Grid::OPEN, 1);
    world.set_rule(seeds.clone()).unwrap();
    assert!(world.advance(1 << 20, None).unwrap_err().to_string().contains("limit of 1 MiB"));

    let (mut oracle, generations) =
        (CpuEngine::new(MemoryLimit::default()), world.generation().saturating_u64());
    oracle.load(Grid::OPEN, States::TWO, &start).unwrap();
    crate::support::advance(&mut oracle, Advance { rule: seeds, from: 0, generations });
    assert!(generations > 100 && world.cells().unwrap() == oracle.cells().unwrap());
    // Two generations of it are most of the memory.
    assert!(world.cells().unwrap().bytes_as_tiles() > 1 << 18);
}

#[test]
fn a_leap_is_cancelled_within_a_moment_and_loses_nothing() {
    let (mut world, progress) = (world_of(soup(2000, 1), Grid::OPEN, 512), Progress::default());
    let before = world.cells().unwrap();
    world.set_progress(progress.clone());
    world.advance(64, Some(Instant::now() + Duration::from_micros(1))).unwrap();
    progress.cancel();
    assert!(world.advance(64, None).unwrap_err().to_string().contains("cancelled"));
    assert!(world.generation().is_zero() && world.cells().unwrap() == before);
}

/// The gun has 36 cells at each multiple of its period of 30, and has made a glider of 5 for each.
#[test]
fn a_gun_is_counted_exactly_far_past_64_bits() {
    for periods in ["1e17", "2^70", "3^200"] {
        let periods: BigCount = periods.parse().unwrap();
        let mut world = world_of(library_cells("Gosper glider gun"), Grid::OPEN, 256);
        world.advance(&periods * 30, None).unwrap();
        assert_eq!(world.population().unwrap(), periods * 5 + 36);
    }
}

#[test]
fn a_glider_flies_to_the_last_generation_and_no_further() {
    let glider = library_cells("glider");
    let step = reference_after(Grid::OPEN, &Rule::LIFE, &glider, 0..4).bounds().unwrap().top_left;
    let mut world = world_of(glider.clone(), Grid::OPEN, 256);
    world.advance(BigCount::last_generation(), None).unwrap();
    let flown = step.coordinates().map(|way| (BigCount::last_generation() / 4).signed() * way);
    assert_eq!(world.cells().unwrap(), glider.translated_far(&zivot::grid::BigPoint(flown)));
    assert!(world.advance(1, None).unwrap_err().to_string().contains("past 2^1000"));
}

/// A glider is back after four times the least common multiple of the sides.
#[test]
fn a_bounded_grid_skips_whole_periods() {
    let (glider, far) = (library_cells("glider"), BigCount::power_of_two(100));
    for (grid, period) in
        [(Grid::new(60, 50, Edge::Torus), 1200), (Grid::new(256, 256, Edge::Torus), 1024)]
    {
        let mut world = world_of(glider.clone(), grid, 256);
        world.advance(&far * period + 7, None).unwrap();
        assert_eq!(world.cells().unwrap(), reference_after(grid, &Rule::LIFE, &glider, 0..7));
    }
    // At a dead edge it has become a still life.
    let grid = Grid::new(41, 30, Edge::Dead);
    let mut world = world_of(glider.clone(), grid, 256);
    world.advance(far, None).unwrap();
    assert_eq!(world.cells().unwrap(), reference_after(grid, &Rule::LIFE, &glider, 0..200));
}

#[test]
fn larger_than_life_is_refused_and_nothing_changes() {
    let mut world = world_of(library_cells("glider"), Grid::OPEN, 256);
    assert!(world.set_rule(rule("Bosco")).unwrap_err().to_string().contains("eight nearest"));
    assert_eq!((world.rule(), world.cells().unwrap()), (&Rule::LIFE, library_cells("glider")));
}
