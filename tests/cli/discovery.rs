//! `search`, `census` and `collide`.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::shell::{Shell, answer};

#[track_caller]
fn refuses(shell: &Shell, line: &str, code: i32, words: &str) {
    let outcome = shell.zivot(line, "");
    assert!(
        outcome.code == Some(code) && outcome.stderr.contains(words),
        "{line}: {}",
        outcome.stderr
    );
}

/// What must not depend on how a search was run.
fn findings(report: &Value) -> Value {
    json!(["soups", "objects", "census", "samples", "longest_lived"].map(|field| &report[field]))
}

/// These are apgsearch's answers.
#[test]
fn soups_and_their_objects_are_apgsearchs() {
    let shell = Shell::new();
    for (number, census) in [
        (0, json!({"xp2_7": 2, "xq4_153": 4, "xs4_33": 6, "xs6_356": 2, "xs6_696": 4})),
        (2, json!({"xq4_153": 1, "xs4_252": 1, "xs4_33": 4, "xs5_253": 1, "xs6_696": 1})),
    ] {
        let report =
            answer(&shell, &format!("search --seed anchors_ --first {number} --soups 1"), "");
        assert_eq!(report["census"], census);
        assert_eq!(report["samples"]["xq4_153"], json!([format!("anchors_{number}")]));
        let later = answer(&shell, &format!("census soup:anchors_{number} --generations 1e6"), "");
        assert_eq!([&later["census"], &later["settled"]], [&census, &json!(true)]);
    }
}

/// Catagolue's, with 21.84 objects a soup. Objects come in clumps, so the margins are wide.
#[test]
fn the_commonest_objects_have_their_published_shares() {
    let report = answer(&Shell::new(), "search --seed shares_ --soups 3000", "");
    let objects = report["objects"].as_f64().unwrap();
    assert!((objects / 3000.0 - 21.84).abs() < 1.5, "{objects}");
    for (code, percent) in [
        ("xs4_33", 30.887),
        ("xp2_7", 28.685),
        ("xs6_696", 16.368),
        ("xq4_153", 8.791),
        ("xs7_2596", 4.829),
    ] {
        let found = 100.0 * report["census"][code].as_f64().unwrap() / objects;
        assert!((found - percent).abs() < 0.8, "{code}: {found}");
    }
}

#[test]
fn the_result_is_the_same_in_any_pieces_and_on_any_number_of_threads() {
    let (shell, search) = (Shell::new(), "search --seed s --rule HighLife --symmetry D2_+1");
    let whole = findings(&answer(&shell, &format!("{search} --soups 90 --threads 1"), ""));
    assert_eq!(findings(&answer(&shell, &format!("{search} --soups 90 --threads 5"), "")), whole);

    answer(&shell, &format!("{search} --first 20 --soups 30 --state a.json"), "");
    answer(&shell, &format!("{search} --first 70 --soups 20 --state b.json"), "");
    assert_eq!(answer(&shell, "search --soups 70 --state a.json", "")["soups"], 70);
    assert_eq!(
        findings(&answer(&shell, "search --merge b.json a.json --state all.json", "")),
        whole
    );
    assert_eq!(findings(&answer(&shell, "search --soups 90 --state all.json", "")), whole);

    let before = shell.read("all.json");
    refuses(&shell, "search --merge a.json --state all.json", 1, "s0 would be counted twice");
    refuses(
        &shell,
        "search --rule Life --soups 1 --state all.json",
        1,
        "a search of B36/S23 in D2_+1",
    );
    assert_eq!(shell.read("all.json"), before);
}

#[test]
fn a_file_that_is_no_state_is_refused_and_left_alone() {
    let shell = Shell::new();
    answer(&shell, "search --seed s --soups 2 --state good.json", "");
    let good = shell.read("good.json");
    for (text, words) in [
        ("x = 1, y = 1\no!".to_owned(), "not the state of a search"),
        (good[..good.len() / 2].to_owned(), "not the state of a search"),
        (good.replace("\"version\": 1", "\"version\": 2"), "later release"),
        (good.replace("xs4_33", "\\u001b[2J"), "without an apgcode"),
        (good.replace("B3/S23", "23/3/4"), "cannot be searched"),
    ] {
        shell.write("bad.json", &text);
        refuses(&shell, "search --soups 1 --state bad.json", 1, words);
        assert_eq!(shell.read("bad.json"), text);
    }
    shell.write("windows.json", &format!("\u{feff}{}", good.replace('\n', "\r\n")));
    assert_eq!(answer(&shell, "search --merge windows.json", "")["soups"], 2);
}

#[test]
fn what_cannot_be_searched_is_explained() {
    let shell = Shell::new();
    refuses(&shell, "search --rule Seeds --soups 1e6", 1, "Seeds is explosive");
    refuses(&shell, "search --rule 23/3/4 --soups 1", 1, "two states");
    refuses(&shell, "search --rule Life:T9,9 --soups 1", 1, "open plane");
    refuses(&shell, "search --symmetry D3 --soups 1", 2, "D8_4");
    refuses(&shell, "search --merge missing.json", 1, "missing.json");
    refuses(&shell, "identify soup:D3/a", 1, "C1, C2_1");
    refuses(&shell, "collide r-pentomino", 1, "the target must be");
    refuses(&shell, "collide block blinker", 1, "must be a spaceship");
}

#[cfg(unix)]
#[test]
fn an_interrupted_search_gives_its_census_and_a_killed_one_carries_on() {
    for (signal, code) in [("INT", Some(130)), ("KILL", None)] {
        let shell = Shell::new();
        let child =
            shell.command("search --seed s --threads 1 --state s.json --json").spawn().unwrap();
        while !std::fs::read_to_string(shell.0.path().join("s.json"))
            .is_ok_and(|it| it.contains("xs4_33"))
        {
            std::thread::sleep(std::time::Duration::from_millis(20));
        }
        crate::signals::send(signal, &child);
        let output = child.wait_with_output().unwrap();
        let kept = answer(&shell, "search --merge s.json", "");
        assert_eq!(output.status.code(), code);
        if code.is_some() {
            assert_eq!(findings(&serde_json::from_slice(&output.stdout).unwrap()), findings(&kept));
        }
        let more = format!("search --seed s --soups {}", kept["soups"].as_u64().unwrap() + 10);
        let resumed = answer(&shell, &format!("{more} --state s.json"), "");
        assert_eq!(findings(&resumed), findings(&answer(&shell, &more, "")));
    }
}

/// The R-pentomino's census is a published one.
#[test]
fn a_census_counts_what_has_settled_apart_from_what_has_not() {
    let shell = Shell::new();
    let ash = answer(&shell, "census r-pentomino --generations 1103", "");
    let expected = json!({"xs4_33": 8, "xq4_153": 6, "xs6_696": 4, "xp2_7": 4, "xs5_253": 1, "xs7_2596": 1, "xs6_356": 1});
    assert_eq!(
        [&ash["census"], &ash["active_cells"], &ash["settled"]],
        [&expected, &json!(0), &json!(true)]
    );

    let text = "#CXRLE Pos=0,0\nx = 1, y = 1\nb2o$2o$bo200$300b2ob2o$300b2ob2o!";
    let mixed = answer(&shell, "census -", text);
    assert_eq!(mixed["places"], json!({"xs4_33": [[300, 202], [303, 202]]}));
    assert_eq!([&mixed["active_cells"], &mixed["settled"]], [&json!(5), &json!(false)]);

    let doomed = answer(&shell, "census -", "bo$2bo$3o99$100b2o$100b2o!");
    assert_eq!([&doomed["objects"], &doomed["settled"]], [&json!(2), &json!(false)]);
}

/// The counts are published ones.
#[test]
fn two_gliders_collide_in_71_ways() {
    let shell = Shell::new();
    let report = answer(&shell, "collide glider glider", "");
    let outcomes = report["outcomes"].as_array().unwrap();
    let ways = |it: &Value| it["collisions"].as_array().unwrap().len();
    let ways = BTreeMap::from_iter(outcomes.iter().map(|it| (it["census"].to_string(), ways(it))));
    assert_eq!((&report["collisions"], ways["{}"]), (&json!(71), 28));
    for (code, count) in [
        ("xs4_33", 6),
        ("xp2_7", 3),
        ("xs8_6996", 2),
        ("xq4_153", 2),
        ("xs7_178c", 1),
        ("xs5_253", 1),
    ] {
        assert_eq!(ways[&json!({code: 1}).to_string()], count, "{code}");
    }
    for outcome in outcomes {
        let rle = outcome["collisions"][0].as_str().unwrap();
        assert_eq!(answer(&shell, "info -", rle)["population"], 10, "{rle}");
        assert_eq!(answer(&shell, "identify -", rle)["lifespan"], outcome["lifespan"], "{rle}");
    }
}

/// So is this.
#[test]
fn a_glider_hits_a_block_in_six_ways() {
    assert_eq!(answer(&Shell::new(), "collide block", "")["collisions"], 6);
}

#[test]
fn a_wall_is_not_passed_over() {
    let (shell, header) = (Shell::new(), "x = 0, y = 0, rule = LifeHistory\n");
    for (command, cells, code) in
        [("census", "2AF$2A!", 1), ("census", "2A3.F$2A!", 0), ("collide", "2A3.F$2A!", 1)]
    {
        let outcome = shell.zivot(&format!("{command} -"), &format!("{header}{cells}"));
        assert_eq!(
            (outcome.code, outcome.stderr.contains("walls")),
            (Some(code), code == 1),
            "{command} {cells}"
        );
    }
}
