//! The soup search and the census, against `identify` and the reference engine.

use std::collections::BTreeMap;

use zivot::analysis::{Census, Evolver, Fate, Haul, Search, SearchPlan, name_of};
use zivot::grid::{HashSoup, SoupSymmetry};

use crate::prelude::*;
use crate::support::{library_cells, reference_after, rule};

fn on_plane(rule: &Rule, cells: Cells) -> Scene {
    Scene { grid: Grid::OPEN, rule: rule.clone(), start: Start::of_cells(cells, 0) }
}

/// `identify` steps with HashLife, takes no ship out, and records the whole at once.
#[test]
fn soups_end_as_identify_says() {
    let progress = Progress::default();
    for (text, symmetry, count) in [
        ("Life", "C1", 24),
        ("Life", "D8_1", 8),
        ("Life", "C2_2", 6),
        ("B36/S125", "D4_x4", 8),
        ("B3/S2-i34q", "C4_1", 8),
        ("B2-a/S12", "C1", 8),
        ("B0123478/S01234678", "C1", 3),
        ("B01245/S0125", "C1", 6),
    ] {
        let (rule, mut compared) = (rule(text), 0);
        let mut evolver = Evolver::new(rule.table().unwrap());
        for number in 0..count {
            let soup = HashSoup { symmetry: symmetry.parse().unwrap(), seed: format!("t{number}") };
            let fate = evolver.outcome(soup.words(), &progress).unwrap().fate;
            let identity =
                identify(&on_plane(&rule, soup.cells()), Some(30_000), &progress).unwrap();
            let Some(lifespan) = identity.lifespan else { continue };
            let named =
                |(code, count): (String, u64)| (name_of(&code).map_or(code, str::to_owned), count);
            let census = BTreeMap::from_iter(fate.into_census().into_iter().map(named));
            assert_eq!(census, identity.census.unwrap_or_default(), "{text} {soup}");
            assert_eq!(
                evolver.lifespan(&soup.cells(), &progress).unwrap(),
                lifespan,
                "{text} {soup}"
            );
            compared += 1;
        }
        assert!(compared > count / 2, "{text}: {compared}");
    }
}

/// The periods and the gains are those of Catagolue's codes for the two switch engines, and a gun's five
/// cells in 30 generations.
#[test]
fn what_grows_for_ever_has_a_code_of_its_own() {
    let mut evolver = Evolver::new(Table::LIFE);
    for (rle, period, gain) in [
        ("6bo$4bob2o$4bobo$4bo$2bo$obo!", 144, 16),
        (
            "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!",
            30,
            5,
        ),
    ] {
        let cells = read(rle.as_bytes()).unwrap().cells;
        let outcome = evolver.outcome(cells.words(), &Progress::default()).unwrap();
        assert_eq!(outcome.fate, Fate::Growth { period, gain });
    }
    let replicator = read("2b3o$bo2bo$o3bo$o2bo$3o!".as_bytes()).unwrap().cells;
    let outcome = Evolver::new(rule("HighLife").table().unwrap())
        .outcome(replicator.words(), &Progress::default());
    assert_eq!(outcome.unwrap().fate, Fate::Replication);
}

/// Each pair of gliders gets well clear of the block before it meets, the second outside the stepper's room.
#[test]
fn ships_that_have_got_away_still_collide() {
    let glider = library_cells("glider");
    let glider = Clip::of(&glider, glider.bounds().unwrap());
    for half in [300, 800] {
        let mirrored = glider.turned(Turn::FlipX).cells.translated(Point::new(-half, -300));
        let block = library_cells("block").translated(Point::new(0, 400));
        let cells =
            glider.cells.translated(Point::new(half, -301)).overlaid(&mirrored).overlaid(&block);
        let fate =
            Evolver::new(Table::LIFE).outcome(cells.words(), &Progress::default()).unwrap().fate;
        let end = reference_after(Grid::OPEN, &Rule::LIFE, &cells, 0..4 * half as u64 + 800);
        let expected = Census::take(&on_plane(&Rule::LIFE, end), &Progress::default()).unwrap();
        let counts = BTreeMap::from_iter(
            expected.objects.iter().map(|(code, it)| (code.to_string(), it.count)),
        );
        assert!(expected.has_settled && counts.get("xq4_153") != Some(&2));
        assert_eq!(fate.into_census(), counts);
    }
}

/// Each object in turn lies on every seam of the torus and of the census's blocks.
#[test]
fn a_census_finds_each_object_once_wherever_it_lies() {
    let names = [
        ("pulsar", "xp3"),
        ("pentadecathlon", "xp15"),
        ("block", "xs4"),
        ("glider", "xq4"),
        ("queen bee shuttle", "xp30"),
    ];
    let grid = Grid::new(1900, 950, Edge::Torus);
    for turn in 0..names.len() {
        let (mut runs, mut expected) = (Vec::new(), BTreeMap::new());
        let places = (0..2).flat_map(|y| (0..3).map(move |x| Point::new(x * 896 - 2, y * 896 - 2)));
        for (place, (name, kind)) in places.zip(names.iter().cycle().skip(turn)) {
            let cells = library_cells(name);
            let offset = grid.rect().top_left + place - cells.bounds().unwrap().top_left;
            runs.extend(cells.translated(offset).runs());
            *expected.entry(*kind).or_insert(0) += 1;
        }
        let scene = Scene { grid, ..on_plane(&Rule::LIFE, grid.gather(runs.into_iter())) };
        let census = Census::take(&scene, &Progress::default()).unwrap();
        let found =
            census.objects.iter().map(|(code, it)| (code.split('_').next().unwrap(), it.count));
        assert_eq!((BTreeMap::from_iter(found), census.active_cells), (expected, 0), "{turn}");
    }
}

#[test]
fn what_leans_on_an_edge_or_goes_right_round_is_no_object() {
    for (rle, objects, active) in [
        ("x = 3, y = 1, rule = Life:T3,4\n3o!", 0, 3),
        ("#CXRLE Pos=-4,-4\nx = 8, y = 8, rule = Life:P8,8\n3o6$6b2o$6b2o!", 1, 3),
        ("x = 2, y = 2, rule = Life:T4,4\n2o$2o!", 1, 0),
    ] {
        let (scene, _) =
            Scene::of_pattern(&read(rle.as_bytes()).unwrap(), &Overrides::default()).unwrap();
        let census = Census::take(&scene, &Progress::default()).unwrap();
        assert_eq!((census.total(), census.active_cells), (objects, active), "{rle}");
    }
}

fn to_the_end(search: Search) -> Haul {
    while !search.is_finished() {
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    let (haul, outcome) = search.stop();
    outcome.unwrap();
    haul
}

fn plan(soups: u64) -> SearchPlan {
    SearchPlan { root: "t".to_owned(), numbers: 0..soups, threads: 2 }
}

#[test]
fn a_state_reads_back_and_no_damage_to_it_panics() {
    let haul = to_the_end(Search::start(Haul::new(Table::LIFE, SoupSymmetry::C1), plan(2)));
    let mut bytes = Vec::new();
    haul.clone().write(&mut bytes).unwrap();
    assert_eq!(Haul::read(&*bytes).unwrap(), haul);
    for (at, byte) in (0..bytes.len()).zip(b"9\"}-x\0".iter().cycle()) {
        let mut damaged = bytes.clone();
        damaged[at] = *byte;
        assert!(Haul::read(&*damaged).ok().is_none_or(|it| it.census.len() == it.samples.len()));
    }
}

#[cfg(feature = "app")]
#[test]
fn a_device_changes_nothing_in_a_haul() {
    let gpu = crate::support::gpu();
    for (text, symmetry, soups, is_shared) in [
        ("Life", "C1", 96, false),
        ("Life", "D8_4", 32, true),
        ("B3/S2-i34q", "C2_1", 32, false),
        ("B01245/S0125", "C1", 16, false),
    ] {
        let empty = Haul::new(rule(text).table().unwrap(), symmetry.parse().unwrap());
        let device = zivot::analysis::SearchDevice::new(&gpu, &empty, is_shared).unwrap();
        let theirs = to_the_end(Search::start_on(device, empty.clone(), plan(soups)));
        assert_eq!(theirs, to_the_end(Search::start(empty, plan(soups))), "{text} {symmetry}");
    }
}
