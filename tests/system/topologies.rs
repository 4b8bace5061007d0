//! Klein bottles, cross-surfaces, spheres and shifted tori.

use std::path::Path;
use std::time::Instant;

use crate::prelude::*;

use crate::golly::shape;
use crate::golly_families::compare;
use crate::random_rules::range_one_rule;
use crate::support::{assert_same_cells, gpu, library_cells, refusal, succeed, zivot};

/// A world steps a small grid by itself, and only the border of a larger one.
const SMALL: [&str; 12] = [
    "T9+4,7", "T9,7-2", "K9*,7", "K9,8*", "K10*+1,7", "K9,8*+1", "C9,8", "S9", "K1*,1", "C2,1",
    "S1", "T2+1,1",
];
const LARGER: [&str; 10] = [
    "T131-40,70",
    "T70,131+3",
    "K131*,70",
    "K70,131*",
    "K130*+1,71",
    "K71,130*+1",
    "C131,70",
    "S95",
    "C3,2900",
    "K900*,11",
];

fn scene(text: &str, start: Start) -> Scene {
    let RuleAndGrid { rule, grid } = text.parse().unwrap();
    Scene { grid: grid.unwrap(), rule, start }
}

fn on_cpu(scene: &Scene) -> World {
    World::new(Box::new(CpuEngine::new(MemoryLimit::default())), scene).unwrap()
}

#[test]
fn soups_run_as_in_golly() {
    for (seed, suffix) in (0..).zip(SMALL.into_iter().chain(LARGER).cycle().take(66)) {
        let size = scene(&format!("Life:{suffix}"), Start::default()).grid.size.to_string();
        compare(&range_one_rule(seed), suffix, &size, "reference", seed);
    }
}

#[test]
fn every_engine_agrees_with_the_reference_in_pieces_of_any_length() {
    let factory = EngineFactory { gpu: Some(gpu()), limit: MemoryLimit::default() };
    let choices =
        [EngineChoice::Cpu, EngineChoice::HashLife, EngineChoice::Auto, EngineChoice::Gpu];
    let mut worlds = choices.map(|choice| {
        World::new(factory.make(choice).unwrap(), &scene("Life:S5", Start::default())).unwrap()
    });
    let rules = ["B3/S23", "B2-a/S12", "B013/S12H", "345/2/4"].into_iter().cycle();
    for ((seed, suffix), rule) in (0..).zip(LARGER).zip(rules) {
        let soup = scene(&format!("{rule}:{suffix}"), Start::of_soup(Soup { density: 0.4, seed }));
        let engine = Box::new(ReferenceEngine::new(MemoryLimit::default()));
        let mut reference = World::new(engine, &soup).unwrap();
        reference.advance(21, None).unwrap();
        for world in &mut worlds {
            world.load(&soup).unwrap();
            let done = world.advance(3, Some(Instant::now())).unwrap().saturating_u64();
            world.advance(21 - done, None).unwrap();
            let case = format!("{rule}:{suffix} on {}", world.engine().info().name);
            assert_same_cells(&world.cells().unwrap(), &reference.cells().unwrap(), &case);
        }
    }
}

/// Most of the way it is far from the edges, where the engine is left to itself.
#[test]
fn a_glider_crosses_the_edges_as_in_golly() {
    let folder = tempfile::tempdir().unwrap();
    let [start, ours, theirs] =
        ["start.rle", "ours.rle", "theirs.rle"].map(|name| folder.path().join(name));
    for suffix in ["K150*,101", "C150,101", "S120", "T150+31,101"] {
        // The block shows where the glider is.
        let file = format!("x = 3, y = 23, rule = B3/S23:{suffix}\nbo$2bo$3o19$2o$2o!\n");
        std::fs::write(&start, file).unwrap();
        crate::golly::run_algorithm("QuickLife", &start, 900, &theirs);
        for engine in ["cpu", "hashlife"] {
            crate::golly::run_ours(&[start.to_str().unwrap(), "--engine", engine], 900, &ours);
            assert_same_cells(&shape(&ours), &shape(&theirs), suffix);
        }
    }
}

#[test]
fn the_forecast_looks_through_the_edges() {
    for suffix in SMALL {
        let mut world =
            on_cpu(&scene(&format!("B2-a/S12:{suffix}"), Start::of_soup(Soup::default())));
        let fates = world.forecast(Rect::centred(Size::new(14, 14)), 0).unwrap();
        world.advance(1, None).unwrap();
        let foreseen = fates.iter().map(|fate| (fate.cell, fate.next_state)).collect();
        assert_same_cells(&foreseen, &world.cells().unwrap(), suffix);
    }
}

#[test]
fn a_parent_is_found_through_the_edges() {
    for suffix in ["T7+2,6", "K6*+1,7", "C7,6", "S6"] {
        let mut world = on_cpu(&scene(&format!("Life:{suffix}"), Start::of_soup(Soup::default())));
        world.advance(1, None).unwrap();
        let child = world.scene().unwrap();
        let question = Question::new(child.clone(), 1).unwrap();
        let Ok(Ancestry::Found(parent)) = find_ancestor(&question, None, &Progress::default())
        else {
            panic!("it has a parent on {suffix}");
        };
        world.load(&Scene { start: Start::of_cells(parent, 0), ..child.clone() }).unwrap();
        world.advance(1, None).unwrap();
        assert_same_cells(&world.cells().unwrap(), &child.start.drawn, suffix);
    }
}

/// It goes down 20 rows in 80 generations, and comes back mirrored.
#[test]
fn a_glider_is_identified_by_its_way_round_a_klein_bottle() {
    let glider = scene("Life:K20*,20", Start::of_cells(library_cells("glider"), 0));
    let identity = identify(&glider, None, &Progress::default()).unwrap();
    assert_eq!(identity.headline(), "spaceship, period 4, c/4 diagonal");
    assert!(identity.evidence.contains("after 160 generations"), "{}", identity.evidence);
}

#[test]
fn the_command_line_names_them_and_refuses_what_cannot_be() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("klein.rle");
    let run = |options: &str, file: &Path| {
        let mut command = zivot();
        command.args(["run", "--engine", "cpu", "--generations", "1", "--output"]).arg(file);
        command.args(options.split(' '));
        command
    };
    succeed(&mut run("--edge klein-bottle --size 30x20", &file));
    let facts = succeed(zivot().arg("info").arg(&file));
    assert!(facts.contains("30×20, klein-bottle (:K30*,20)"), "{facts}");
    assert!(refusal(&mut run("--edge sphere --size 30x20", &file)).contains("must be square"));
    assert!(refusal(&mut run("--rule 5,34,45,34,58:C40", &file)).contains("plain torus"));
}
