//! The same Lua in Golly's window and in `zivot script`.

use std::fs;
use std::path::Path;
use std::process::Stdio;

use crate::support::{succeed, zivot};
use crate::x_server::{Process, XServer, eventually};

/// The script writes `results.txt` in its folder for data, and `the end` last of all.
fn assert_same_results(name: &str) {
    let (x, script) =
        (XServer::start(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/scripts").join(name));
    let _golly = Process(x.program("golly").arg(&script).stderr(Stdio::null()).spawn().unwrap());
    succeed(x.zivot(&["script"]).arg(&script));
    let ours = fs::read_to_string(x.folder().join("zivot/scratch/results.txt")).unwrap();
    let theirs = eventually("Golly's results", || {
        fs::read_to_string(x.folder().join(".golly/results.txt"))
            .ok()
            .filter(|it| it.contains("the end"))
    });
    assert!(!theirs.contains("FAILED"), "{theirs}");
    ours.lines().zip(theirs.lines()).for_each(|(ours, theirs)| assert_eq!(ours, theirs));
    assert_eq!(ours.lines().count(), theirs.lines().count());
}

#[test]
fn gollys_functions_return_what_they_do_in_golly() {
    assert_same_results("functions.lua");
}

#[test]
fn gollys_own_scripts_make_the_cells_that_they_do_in_golly() {
    assert_same_results("shipped.lua");
}

#[test]
fn the_scripts_among_gollys_patterns_run_and_so_does_all_of_its_slide_show() {
    let (folder, golly) =
        (tempfile::tempdir().unwrap(), zivot::golly::lua_folder().unwrap().join("../.."));
    let run = |script: &str, arguments: &[&str]| {
        succeed(
            zivot()
                .env("XDG_DATA_HOME", folder.path())
                .arg("script")
                .arg(golly.join(script))
                .args(arguments),
        )
    };
    let ships =
        run("Patterns/Non-Totalistic/unit-fraction-orthogonal-spaceships.zip", &["--output", "-"]);
    assert!(ships.contains("rule = RainbowASOv1.3"));
    let ant = golly.join("Patterns/WireWorld/Langtons-ant.zip");
    assert_eq!(run("Patterns/WireWorld/Langtons-ant.zip", &[ant.to_str().unwrap()]), "");
    assert!(
        run("Patterns/Life/Signal-Circuitry/h-to-h-collection-26Aug2017.zip", &[])
            .contains(".html")
    );
    assert!(run("Rules/TreeGenerators/RuleTreeGen.lua", &[]).contains("num_nodes=32"));
    run("Scripts/Lua/slide-show.lua", &["--event=key space none"; 400]);
}
