//! `identify` and `predecessor`. The expected figures are published ones.

use serde_json::{Value, json};

use crate::shell::{Shell, answer};

/// By Marijn Heule, Christiaan Hartman, Kees Kwekkeboom and Alain Noels.
const GARDEN_OF_EDEN: &str = "x = 10, y = 10\nbob3obo$2bobobo2bo$ob3o2b2o$bob5obo$o2bo2b4o$4o2bo2bo$ob5obo$b2o2b3obo$o2bobobo$2bob3obo!";

#[track_caller]
fn identifies(arguments: &str, input: &str, expected: Value) {
    let found = answer(&Shell::new(), &format!("identify {arguments}"), input);
    for (field, value) in expected.as_object().unwrap() {
        assert_eq!(found.get(field), Some(value), "{field} of {arguments} {input}: {found}");
    }
}

fn library(name: &str) -> String {
    std::fs::read_to_string(format!("{}/assets/patterns/{name}.rle", env!("CARGO_MANIFEST_DIR")))
        .unwrap()
}

#[test]
fn what_repeats_gets_its_period_and_apgcode() {
    identifies(
        "beehive",
        "",
        json!({"category": "still-life", "apgcode": "xs6_696", "speed": null}),
    );
    identifies("bi-block", "", json!({"category": "pseudo-still-life", "apgcode": "xs8_rr"}));
    identifies("toad", "", json!({"category": "oscillator", "period": 2, "apgcode": "xp2_7e"}));
    let glider = json!({"category": "spaceship", "period": 4, "dx": 1, "dy": 1, "speed": "c/4 diagonal", "apgcode": "xq4_153"});
    identifies("-", "x = 3, y = 3\nbo$2bo$3o!", glider);
    let jellyfish = json!({"category": "spaceship", "period": 7, "speed": "c/7 diagonal"});
    identifies("- --rule B368/S245", "x = 3, y = 3\n3o$b2o$2bo!", jellyfish);
}

#[test]
fn a_source_gets_the_period_of_the_whole() {
    for (name, category, period) in [
        ("gosper-glider-gun", "gun", 30),
        ("puffer-1", "puffer", 128),
        ("blinker-puffer-1", "puffer", 8),
        ("space-rake", "rake", 20),
    ] {
        identifies("-", &library(name), json!({"category": category, "period": period}));
    }
}

#[test]
fn what_ends_gets_its_lifespan_and_census() {
    let census = json!({"block": 8, "glider": 6, "beehive": 4, "blinker": 4, "boat": 1, "loaf": 1, "ship": 1});
    identifies(
        "r-pentomino",
        "",
        json!({"category": "methuselah", "lifespan": 1103, "final_population": 116, "census": census}),
    );
    identifies(
        "acorn",
        "",
        json!({"category": "methuselah", "lifespan": 5206, "final_population": 633}),
    );
    identifies("-", "x = 8, y = 3\n6bo$2o$bo3b3o!", json!({"category": "dies", "lifespan": 130}));
    identifies(
        "-",
        "x = 2, y = 2\n2o$o!",
        json!({"category": "settles", "lifespan": 1, "final_population": 4}),
    );
}

#[test]
fn a_unit_that_repeats_round_a_torus_is_an_agar_or_a_wick() {
    let blinds = format!("x = 8, y = 4\n{}2o2b2o!", "2o2b2o$".repeat(3));
    identifies("- --rule B3/S23:T8,4", &blinds, json!({"category": "agar", "period": 2}));
    let ants = "x = 10, y = 4\n2o3b2o$2b2o3b2o$2b2o3b2o$2o3b2o!";
    identifies("- --rule B3/S23:T10,16", ants, json!({"category": "wick", "period": 5}));
}

#[test]
fn the_highlife_replicator_is_a_sawtooth() {
    identifies(
        "- --rule B36/S23",
        "x = 5, y = 5\n2b3o$bo2bo$o3bo$o2bo$3o!",
        json!({"category": "sawtooth"}),
    );
}

/// Earl Abbe's washerwoman burns its tubs at 2c/3, and looks like a puffer until they run out.
#[test]
fn a_fuse_is_no_puffer() {
    for tubs in [24, 80] {
        let (tips, middles) = ("5bo".repeat(tubs - 1), "3bobo".repeat(tubs - 1));
        let (width, rows) =
            (6 * tubs + 2, format!("o$2o4bo{tips}$3o2bobo{middles}$2o4bo{tips}$o!"));
        identifies("-", &format!("x = {width}, y = 5\n{rows}"), json!({"category": "settles"}));
    }
}

/// The negative of Life steps the cells that differ from its background as Life does.
#[test]
fn other_families_and_bounded_grids_are_identified_too() {
    let glider = json!({"category": "spaceship", "period": 4, "speed": "c/4 diagonal"});
    for rule in ["B0123478/S01234678", "R1,C0,M0,S2..3,B3..3,NM", "B3/S23:T20,20"] {
        identifies(&format!("glider --rule {rule}"), "", glider.clone());
    }
    identifies("- --rule B3/S23:P9,9", "2o$o!", json!({"category": "settles", "lifespan": 1}));
    identifies("glider --rule B/S", "", json!({"category": "dies", "lifespan": 1}));
}

/// A glider that flies into a corner leaves a block. Along a tube it never meets the wall.
#[test]
fn a_ship_between_dead_edges_is_what_it_becomes_there() {
    let shell = Shell::new();
    let found = answer(&shell, "identify glider --rule B3/S23:P8,8", "");
    assert_eq!(
        json!([found["category"], found["speed"], found["final_population"]]),
        json!(["settles", null, 4])
    );
    let lifespan = found["lifespan"].as_u64().unwrap();
    let cells_at = |generation: u64| {
        let rle = shell
            .run(&format!("glider --rule B3/S23:P8,8 --generations {generation} --output -"), "");
        rle.lines().last().unwrap().to_owned()
    };
    assert!(cells_at(lifespan) == "2o$2o!" && cells_at(lifespan - 1) != "2o$2o!");
    identifies("lwss --rule B3/S23:P0,20", "", json!({"category": "spaceship"}));
    identifies("glider --rule B3/S23:P0,20", "", json!({"speed": null}));
    identifies("blinker --rule B3/S23:P8,8", "", json!({"category": "oscillator", "period": 2}));
}

#[test]
fn an_ancestor_steps_to_the_pattern_and_to_nothing_else() {
    let shell = Shell::new();
    for (pattern, depth) in
        [("block", 1), ("glider", 2), ("acorn", 1), ("beehive --rule Life:P4,3", 1)]
    {
        let ancestor =
            shell.zivot(&format!("predecessor {pattern} --depth {depth} --output -"), "");
        let stepped = shell.run(&format!("- --generations {depth} --output -"), &ancestor.stdout);
        let target = shell.run(&format!("{pattern} --generations 0 --output -"), "");
        let cells = |rle: &str| {
            let place = rle.split_whitespace().nth(1).unwrap().to_owned();
            (place, rle.split_once("\nx = ").unwrap().1.to_owned())
        };
        assert_eq!(cells(&stepped), cells(&target), "{pattern}");
    }
}

/// None of the torus's 65,536 states steps to these two cells, as a test of the search shows.
#[test]
fn within_box_asks_only_about_the_bounding_box() {
    let (shell, eden) = (Shell::new(), "#CXRLE Pos=-2,-2\nx = 4, y = 4, rule = B3/S23:T4,4\nbo$o!");
    assert_eq!(answer(&shell, "predecessor -", eden), json!({"result": "none"}));
    assert_eq!(answer(&shell, "predecessor - --within-box", eden), json!({"result": "found"}));
    assert_eq!(
        answer(&shell, "predecessor - --within-box", GARDEN_OF_EDEN),
        json!({"result": "none"})
    );
}

#[test]
fn too_short_a_run_is_unknown() {
    identifies("acorn --max-generations 500", "", json!({"category": "unknown", "lifespan": null}));
}

#[test]
fn an_ancestor_is_written_in_place_round_its_pattern() {
    for depth in [1, 2] {
        let shell = Shell::new();
        shell.run("--size 6 --seed 2 --generations 2 --output target.rle", "");
        assert!(shell.read("target.rle").contains("x = 6, y = 6"), "every cell has to match");
        let line = format!("predecessor target.rle --depth {depth} --output found.rle");
        assert_eq!(answer(&shell, &line, ""), json!({"result": "found"}));
        shell.run(&format!("found.rle --generations {depth} --output stepped.rle"), "");
        assert_eq!(shell.read("stepped.rle"), shell.read("target.rle"));
    }
}

#[test]
fn a_garden_of_eden_has_no_parent_and_a_time_out_proves_nothing() {
    let shell = Shell::new();
    assert_eq!(
        answer(&shell, "predecessor - --output f.rle", GARDEN_OF_EDEN),
        json!({"result": "none"})
    );
    assert!(!shell.0.path().join("f.rle").exists());
    assert_eq!(
        answer(&shell, "predecessor - --timeout 0", GARDEN_OF_EDEN),
        json!({"result": "timeout"})
    );
}

#[test]
fn what_cannot_be_analysed_is_refused_with_the_reason() {
    for (line, reason) in [
        ("identify glider --rule /2/3", "two states"),
        ("predecessor glider --rule /2/3", "two states"),
        ("predecessor glider --rule R5,C0,M1,S34..58,B34..45,NM", "looks further"),
        ("predecessor glider --depth 1000", "too large"),
        ("identify -", "no live cells"),
    ] {
        let outcome = Shell::new().zivot(line, "x = 0, y = 0\n!");
        assert_eq!(outcome.code, Some(1), "{line}");
        assert!(outcome.stderr.contains(reason), "{line}: {}", outcome.stderr);
    }
}
