//! Checks on nearly empty grids, where tiles sleep, wake, come and go, for every fast engine.

use std::ops::Range;
use std::time::Instant;

use crate::prelude::*;
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::support::{advance, library_cells, rule};
use crate::twins::Twins;

const TILE: i64 = 128;

/// Whole tiles, ragged ones down to a sliver, and every mix of edges.
fn grids() -> Vec<Grid> {
    let sizes = [(768, 640), (645, 643), (1030, 130), (0, 0), (0, 68), (389, 0)];
    let with_edges = |(width, height)| {
        [Edge::Torus, Edge::Dead].map(|edge| Grid::with_open_zeros(width, height, edge))
    };
    // An open axis's size must count for nothing.
    let with_little_soup =
        |grid: Grid| Grid { size: grid.sides().map(|side| side.unwrap_or(50)).into(), ..grid };
    sizes.into_iter().flat_map(with_edges).map(with_little_soup).collect()
}

/// A corner that tiles share. Corner 0 is the grid's own.
fn tile_corner(grid: Grid, corner: [i64; 2]) -> Point {
    let along = |axis: usize| {
        let side = grid.sides()[axis].map(|side| side as i64);
        side.map_or(corner[axis] * TILE, |side| {
            corner[axis] * TILE % (side / TILE * TILE + TILE) - side / 2
        })
    };
    [0, 1].map(along).into()
}

fn placed(name: &str, at: Point, [x, y]: [i64; 2]) -> impl Iterator<Item = Point> + use<> {
    let cells = Vec::from_iter(library_cells(name).iter());
    cells.into_iter().map(move |cell| at + Point::new(x * cell.x, y * cell.y))
}

const MIRRORINGS: [[i64; 2]; 4] = [[1, 1], [1, -1], [-1, 1], [-1, -1]];

/// Each glider flies through a corner and into a block that has long been asleep.
pub fn gliders_cross_corners_and_seams(twins: &mut Twins) {
    for (case, grid) in (0..).zip(grids()) {
        for (corner, [x, y]) in
            [[0, 0], [1, 1]].into_iter().flat_map(|corner| MIRRORINGS.map(|way| (corner, way)))
        {
            let ahead = |cells| tile_corner(grid, corner) - Point::new(x * cells, y * cells);
            twins.empty(grid, case).paint(placed("glider", ahead(-30), [x, y]), true);
            twins.paint(placed("block", ahead(20), [x, y]), true);
            twins.step(&Rule::LIFE, 120).step(&Rule::LIFE, 121);
        }
    }
}

/// Under Replicator a lone cell spreads a cell a generation, so waking a tile late by one is wrong.
pub fn the_fastest_signals_wake_tiles_in_time(twins: &mut Twins) {
    for grid in [Grid::new(1030, 1030, Edge::Torus), Grid::OPEN] {
        for (case, distance) in (0..).zip(-27..27) {
            let cell = tile_corner(grid, [0, 0]) + Point::new(distance, -1 - distance);
            twins.empty(grid, case).paint([cell].into_iter(), true).step(&rule("Replicator"), 36);
        }
    }
}

#[derive(Clone, Debug)]
enum Event {
    Place {
        name: &'static str,
        corner: [i64; 2],
        offset: [i64; 2],
        mirroring: [i64; 2],
    },
    Erase {
        corner: [i64; 2],
        offset: [i64; 2],
    },
    Step {
        generations: u64,
        is_seen: bool,
    },
    /// With no time at all, so that passes are left half done.
    Nudge {
        generations: u64,
        calls: u32,
    },
    Switch(&'static str),
    Resize(Grid),
}

fn events() -> impl Strategy<Value = Vec<Event>> {
    use proptest::array::uniform2;
    use proptest::sample::select;
    let names =
        ["glider", "lightweight spaceship", "block", "blinker", "pulsar", "beehive", "r-pentomino"];
    // Two with B0: the first alternates, and the second is Life's negative.
    let rules = ["Life", "Life", "HighLife", "B3/S", "B3/S2", "B0123/S01234", "B0123478/S01234678"];
    let spot = || (uniform2(0i64..3), uniform2(-18i64..18));
    let generations = || prop_oneof![1u64..30, (1u64..8).prop_map(|passes| 12 * passes)];
    let event = prop_oneof![
        4 => (select(names.to_vec()), spot(), select(MIRRORINGS.to_vec()))
            .prop_map(|(name, (corner, offset), mirroring)| Event::Place { name, corner, offset, mirroring }),
        1 => spot().prop_map(|(corner, offset)| Event::Erase { corner, offset }),
        6 => (generations(), any::<bool>()).prop_map(|(generations, is_seen)| Event::Step { generations, is_seen }),
        2 => (generations(), 1u32..5).prop_map(|(generations, calls)| Event::Nudge { generations, calls }),
        2 => select(rules.to_vec()).prop_map(Event::Switch),
        1 => select(grids()).prop_map(Event::Resize),
    ];
    proptest::collection::vec(event, 30)
}

/// Every case is the same on every run.
pub fn random_histories(twins: &mut Twins, cases: Range<u64>) {
    let (mut runner, grids) = (TestRunner::deterministic(), grids());
    let histories = std::iter::repeat_with(|| events().new_tree(&mut runner).unwrap().current());
    for (case, history) in (0..cases.end).zip(histories).skip(cases.start as usize) {
        let mut current = Rule::LIFE;
        twins.empty(grids[case as usize % grids.len()], case);
        for event in history {
            play(twins, &mut current, event);
        }
        twins.step(&current, 24);
    }
}

fn play(twins: &mut Twins, current: &mut Rule, event: Event) {
    let grid = twins.subject.grid();
    match event {
        Event::Place { name, corner, offset, mirroring } => {
            twins.paint(placed(name, tile_corner(grid, corner) + offset.into(), mirroring), true);
        }
        Event::Erase { corner, offset } => {
            let (middle, reach) = (tile_corner(grid, corner), Point::from(offset));
            twins.paint((middle - reach).line_to(middle + reach), false);
        }
        Event::Step { generations, is_seen: true } => _ = twins.step(current, generations),
        Event::Step { generations, .. } => _ = twins.step_unseen(current, generations),
        Event::Nudge { generations, calls } => {
            for _ in 0..calls {
                let job = Advance { rule: current.clone(), from: twins.generation, generations };
                let done = twins.subject.advance(job, Some(Instant::now())).unwrap();
                twins.catch_up(current, done);
            }
        }
        Event::Switch(text) => *current = rule(text),
        Event::Resize(grid) => _ = twins.resize(grid),
    }
}

/// Stepping it all would take years. 12 divides the generations, and so does every period here.
pub fn still_lifes_and_oscillators_cost_nothing(twins: &mut Twins) {
    for grid in [Grid::new(1000, 1000, Edge::Torus), Grid::OPEN] {
        twins.empty(grid, 0);
        for (name, corner) in [("block", [0, 0]), ("blinker", [1, 2]), ("pulsar", [2, 1])] {
            twins.paint(placed(name, tile_corner(grid, corner) - Point::new(1, 1), [1, 1]), true);
        }
        advance(&mut *twins.subject, Advance { rule: Rule::LIFE, from: 0, generations: 12 << 50 });
        twins.compare("a long sleep").step(&Rule::LIFE, 1);
    }
}

/// The library's glider goes one cell up and left in four generations.
pub fn memory_follows_the_cells(twins: &mut Twins) {
    let places = [Point::ORIGIN, Point::new(1 << 60, -(1 << 60)), Point::new(-(1 << 32), 1 << 31)];
    twins.empty(Grid::OPEN, 0);
    twins.paint(places.into_iter().flat_map(|place| placed("glider", place, [1, 1])), true);
    let bytes = twins.step(&Rule::LIFE, 2000).subject.bytes_used();
    assert!(bytes < 16 << 20, "{bytes}");
    assert!(twins.step(&Rule::LIFE, 20_000).subject.bytes_used() <= 2 * bytes);
}

/// The subject's limit must be 1 MiB, which is 256 tiles.
pub fn the_memory_limit_loses_nothing(twins: &mut Twins) {
    // Each glider leaves its block's tiles, and then needs its own.
    let pair = |x| {
        placed("glider", Point::new(x, 40), [1, 1]).chain(placed(
            "block",
            Point::new(x, 60),
            [1, 1],
        ))
    };
    let fan = (0..24).flat_map(|index| pair(1024 * index + 40));
    twins.empty(Grid::OPEN, 0).paint(fan, true);
    let refusal = loop {
        let job = Advance { rule: Rule::LIFE, from: twins.generation, generations: 1000 };
        match twins.subject.advance(job, None) {
            Ok(done) => assert!(twins.catch_up(&Rule::LIFE, done).generation < 1000),
            Err(refusal) => break refusal,
        }
    };
    assert!(
        matches!(refusal, EngineError::OverMemoryLimit(1)) && twins.generation > 0,
        "{refusal}"
    );
    twins.compare("the limit");

    let stroke = Point::new(0, 9000).line_to(Point::new(40_000, 9000)).collect();
    assert!(twins.subject.paint(&stroke, true).is_err());
    assert!(
        twins
            .subject
            .randomise(Grid::new(9000, 9000, Edge::Open), States::TWO, Some(Soup::default()))
            .is_err()
    );
    let most: Vec<_> =
        twins.reference.cells().unwrap().iter().filter(|cell| cell.x > 3000).collect();
    twins.compare("refusals").paint(most.into_iter(), false).step(&Rule::LIFE, 300);
}
