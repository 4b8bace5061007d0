//! The commands' options, results and exit codes.

use std::fs;

use serde_json::{Value, json};

use crate::shell::{Shell, parse};

const GLIDER: &str = "#CXRLE Pos=0,0 Gen=100\nx = 3, y = 3, rule = B3/S23:T20,10\nbo$2bo$3o!";

#[test]
fn json_has_the_promised_fields() {
    let mut report =
        parse(&Shell::new().run("PULSAR --size 30x20 --edge dead --generations 2 --json", ""));
    assert!(report["step_seconds"].take().as_f64().unwrap() > 0.0);
    assert!(report["memory_bytes"].take().as_u64().unwrap() > 0);
    let expected = json!({
        "rule": "B3/S23", "width": 30, "height": 20, "edge": "dead", "generation": 2,
        "population": 72, "engine": "reference", "engines": ["reference"], "adapter": null, "step_seconds": null,
        "memory_bytes": null,
    });
    assert_eq!(report, expected);
}

#[test]
fn written_rle_keeps_position_generation_and_grid() {
    let written = Shell::new().run("- --generations 4 --output -", GLIDER);
    assert_eq!(written, "#CXRLE Pos=1,1 Gen=104\nx = 3, y = 3, rule = B3/S23:T20,10\nbo$2bo$3o!\n");
}

#[test]
fn two_runs_through_a_file_equal_one() {
    let (shell, world) = (Shell::new(), "--soup 0.4 --seed 5 --rule B03/S23:P33,17");
    shell.run(&format!("{world} --generations 3 --output half.rle"), "");
    assert_eq!(
        shell.run("half.rle --generations 4 --output -", ""),
        shell.run(&format!("{world} --generations 7 --output -"), "")
    );
}

#[test]
fn a_flag_beats_the_file_and_leaves_the_rest() {
    for (flags, expected) in [
        ("--rule HighLife", json!(["B36/S23", 20, 10, "torus"])),
        ("--size 9", json!(["B3/S23", 9, 9, "torus"])),
        ("--edge dead", json!(["B3/S23", 20, 10, "dead"])),
        ("--edge open", json!(["B3/S23", null, null, "open"])),
        ("--rule Life:T0,0", json!(["B3/S23", null, null, "open"])),
        ("--rule Life:T0,68", json!(["B3/S23", null, 68, "torus"])),
        ("--rule Life:T9,0 --size 30 --edge dead", json!(["B3/S23", 30, null, "dead"])),
        ("--rule 23/3:P8,7", json!(["B3/S23", 8, 7, "dead"])),
        ("--rule 23/3:P8,7 --size 30 --edge torus", json!(["B3/S23", 30, 30, "torus"])),
    ] {
        let report = parse(&Shell::new().run(&format!("- {flags} --generations 0 --json"), GLIDER));
        assert_eq!(
            json!(["rule", "width", "height", "edge"].map(|field| &report[field])),
            expected,
            "{flags}"
        );
    }
}

#[test]
fn an_existing_path_wins_over_a_library_name() {
    let shell = Shell::new();
    shell.write("glider", "2o$2o!");
    assert_eq!(parse(&shell.run("glider --size 9 --generations 0 --json", ""))["population"], 4);
}

#[test]
fn the_csv_starts_at_the_starting_generation() {
    let shell = Shell::new();
    let report =
        parse(&shell.run("pulsar --size 20 --generations 5 --csv p.csv --every 2 --json", ""));
    assert_eq!(shell.read("p.csv"), "generation,population\n0,48\n2,72\n4,56\n");
    assert_eq!(report["generation"], 5);
    assert_eq!(
        shell.run("- --generations 1 --csv -", GLIDER),
        "generation,population\n100,5\n101,5\n"
    );
}

#[test]
fn lists_have_the_promised_entries() {
    let list = |what| parse(&Shell::new().zivot(&format!("list {what} --json"), "").stdout);
    let pairs = |list: Value, field| -> Vec<String> {
        let pair = |row: &Value| {
            format!("{} {}", row["name"].as_str().unwrap(), row[field].as_str().unwrap())
        };
        list.as_array().unwrap().iter().map(pair).collect()
    };
    let rules = "Life B3/S23|2x2 B36/S125|34 Life B34/S34|Amoeba B357/S1358|Assimilation B345/S4567|\
        Coagulations B378/S235678|Coral B3/S45678|Day & Night B3678/S34678|Diamoeba B35678/S5678|\
        Flakes B3/S012345678|Gnarl B1/S1|HighLife B36/S23|Long Life B345/S5|Maze B3/S12345|Move B368/S245|\
        Pseudo Life B357/S238|Replicator B1357/S1357|Seeds B2/S|Serviettes B234/S|Stains B3678/S235678|\
        Walled Cities B45678/S2345";
    assert_eq!(pairs(list("rules"), "rule")[..21].join("|"), rules);
    let families = pairs(list("rules"), "family");
    for entry in [
        "Seeds life-like",
        "Star Wars generations",
        "Bosco larger-than-life",
        "tlife isotropic",
        "Hex Life hexagonal",
        "Fredkin von-neumann",
        "Toom map",
    ] {
        assert!(families.iter().any(|found| found == entry), "{entry}");
    }
    let patterns = pairs(list("patterns"), "category");
    for entry in ["Bi-block pseudo-still-life", "Gosper glider gun gun", "Rabbits methuselah"] {
        assert!(patterns.iter().any(|found| found == entry), "{entry}");
    }
}

#[test]
fn bad_input_exits_with_1_names_the_cause_and_leaves_files_alone() {
    let shell = Shell::new();
    shell.write("broken.rle", "x = 3, y = 1\n3o$\n3?!");
    shell.write("late.rle", "#CXRLE Gen=2^1000\no!");
    shell.write("old.rle", "precious");
    for (line, cause) in [
        ("broken.rle --output old.rle", "broken.rle: line 3: '?'"),
        ("late.rle --size 4 --output old.rle --csv new.csv", "cannot be counted past"),
        ("nothing.rle", "nothing.rle: there is no such file"),
        ("--rule B9/S23", "only 8 neighbours"),
        ("pulsar --size 12x20", "13×13 and does not fit a 12×20"),
        ("--size 18446744073709551615", "would fit"),
        ("glider --size 18446744073709551615", "would fit"),
        ("--edge open --size 18446744073709551615", "--max-memory"),
        ("--size 4 --output out.png", "out.png: the extension"),
        ("--size 4 --output missing/out.rle", "missing/out.rle cannot be written"),
    ] {
        let outcome = shell.zivot(&format!("run --engine reference --generations 1 {line}"), "");
        assert_eq!((outcome.code, outcome.stdout.as_str()), (Some(1), ""), "{line}");
        assert!(outcome.stderr.contains(cause), "{line}: {}", outcome.stderr);
    }
    assert_eq!(shell.read("old.rle"), "precious");
    assert_eq!(fs::read_dir(shell.0.path()).unwrap().count(), 3);
}

#[test]
fn wrong_usage_exits_with_2() {
    for line in [
        "run",
        "run --generations -1",
        "run --generations 1 --size 0",
        "run --generations 1 --soup 1.5",
        "run --generations 1 --soup nan",
        "run --generations 1 glider --soup 0.5",
        "run --generations 1 --every 2",
        "run --generations 1 --csv a.csv --every 0",
        "run --generations 1 --json --output -",
        "run --generations 1 --csv a.rle --output ./a.rle",
        "run --generations 1 --max-memory 0",
        "--speed 0",
        "list moons",
    ] {
        assert_eq!(Shell::new().zivot(line, "").code, Some(2), "{line}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_missing_display_is_explained() {
    let shell = Shell::new();
    let outcome = shell.zivot("", "");
    assert!(outcome.code == Some(1) && outcome.stderr.contains("zivot run"), "{}", outcome.stderr);
    let stale =
        shell.command("").env("WAYLAND_DISPLAY", shell.0.path().join("gone")).output().unwrap();
    assert_eq!(stale.status.code(), Some(1));
    assert!(String::from_utf8(stale.stderr).unwrap().contains("the display cannot be opened"));
}

#[test]
fn a_pattern_with_no_size_runs_on_the_open_plane() {
    let written = Shell::new().run("- --generations 20000 --output -", "bo$2bo$3o!");
    assert_eq!(
        written,
        "#CXRLE Pos=5000,5000 Gen=20000\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"
    );
}

#[test]
fn info_describes_each_pattern_and_goes_on_past_a_bad_one() {
    let shell = Shell::new();
    let levels: String =
        (4..=70).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3)).collect();
    shell.write("huge.mc", &format!("[M2]\n*$\n{levels}"));
    shell.write("bad.rle", "x = 1, y = 1, rule = B3/S23:K9*,9*\no!");
    let outcome =
        shell.zivot("info --json glider bad.rle - xs4_33 huge.mc", "!Name: A\u{1b}[2J\n\n.O\n..O");
    let lines: Vec<_> = outcome.stdout.lines().collect();
    assert_eq!((outcome.code, lines.len()), (Some(1), 5));
    let described = |path, format, name, [width, height, population]: [u8; 3]| json!({"path": path, "format": format, "name": name, "rule": "B3/S23", "width": width, "height": height, "population": population});
    assert_eq!(parse(lines[0]), described("glider", "rle", "Glider", [3, 3, 5]));
    assert!(
        parse(lines[1])["error"].as_str().unwrap().contains("Klein")
            && outcome.stderr.contains("bad.rle: line 1")
    );
    assert_eq!(parse(lines[2]), described("-", "plaintext", "A [2J", [2, 2, 2]));
    assert_eq!(parse(lines[3]), described("xs4_33", "apgcode", "xs4_33", [2, 2, 4]));
    // 2^134.
    assert!(lines[4].ends_with(r#""population":21778071482940061661655974875633165533184}"#));
    assert!(shell.zivot("info glider", "").stdout.contains("author      Richard Guy"));
}

#[test]
fn convert_keeps_all_that_the_format_can_hold_and_names_the_rest() {
    let shell = Shell::new();
    assert_eq!(shell.zivot("convert - a.mc.gz", GLIDER).stderr, "");
    assert_eq!(shell.zivot("convert a.mc.gz -", "").stdout, format!("{GLIDER}\n"));
    let outcome = shell.zivot("convert a.mc.gz a.cells", "");
    assert!(
        outcome.code == Some(0)
            && outcome.stderr.contains("cannot hold the position or the generation")
    );
    assert_eq!(shell.read("a.cells"), "!Rule: B3/S23:T20,10\n.O\n..O\nOOO\n");

    let outcome = shell.zivot("convert - a.cells", "o99999999999$o!");
    assert!(outcome.code == Some(1) && outcome.stderr.contains("too large"));
    assert!(
        shell.read("a.cells").ends_with("OOO\n")
            && fs::read_dir(shell.0.path()).unwrap().count() == 2
    );
}

#[test]
fn completions_and_manual_pages_know_the_commands() {
    let shell = Shell::new();
    for name in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let outcome = shell.zivot(&format!("completions {name}"), "");
        assert!(outcome.code == Some(0) && outcome.stdout.contains("predecessor"), "{name}");
    }
    assert_eq!(shell.zivot("man pages", "").code, Some(0));
    assert!(shell.read("pages/zivot.1").contains("zivot\\-identify(1)"));
    assert!(shell.read("pages/zivot-run.1").contains("generations"));
}

/// The gun has 36 cells at each multiple of its period of 30, and has made a glider of 5 for each.
#[test]
fn counts_have_any_size_and_may_be_typed_as_powers() {
    let (shell, gun) = (Shell::new(), "run gosper-glider-gun");
    let report =
        shell.zivot(&format!("{gun} --generations 3e30 --json --output far.mc"), "").stdout;
    let (generation, population) = (format!("3{:030}", 0), format!("5{:029}", 36));
    assert!(report.contains(&format!(r#""generation":{generation},"population":{population},"#)));
    assert_eq!(parse(&report)["engines"], json!(["hashlife"]));
    assert!(shell.zivot("info far.mc", "").stdout.contains(&population));

    let rows = shell.zivot(&format!("{gun} --generations 6e9 --every 3e9 --csv -"), "").stdout;
    assert_eq!(rows, "generation,population\n0,36\n3000000000,500000036\n6000000000,1000000036\n");
    assert!(shell.zivot("identify acorn --max-generations 10^4", "").stdout.contains("5,206"));
    for (line, code, cause) in [
        ("run glider --generations 2^1001", 2, "past 2^1000"),
        ("run glider --generations 1.5", 2, "2^60, 10^9 or 1e9"),
        ("run --rule Bosco --engine hashlife --generations 1", 1, "eight nearest cells"),
        ("run far.mc --engine cpu --generations 1", 1, "needs HashLife"),
        ("convert far.mc far.rle", 1, ".mc holds it"),
    ] {
        let outcome = shell.zivot(line, "");
        assert!(outcome.code == Some(code) && outcome.stderr.contains(cause), "{}", outcome.stderr);
    }
}
