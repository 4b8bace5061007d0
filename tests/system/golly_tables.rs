//! Rule tables against Golly.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::prelude::*;

use crate::golly::run_ours;
use crate::random_rules::rule_file;
use crate::support::{assert_same_cells, succeed};

/// Golly carries on from our file of a soup, with the rules in this folder.
fn compare(rule: &str, algorithm: &str, folder: &Path, extension: &str) {
    let scratch = tempfile::tempdir().unwrap();
    let [start, ours, theirs] =
        ["start", "ours", "theirs"].map(|name| scratch.path().join(name).with_extension(extension));
    run_ours(&["--rule", rule, "--size", "41x30", "--edge", "open"], 0, &start);
    run_ours(&[start.to_str().unwrap()], 8, &ours);
    let mut golly = Command::new("bgolly");
    golly.args(["-a", algorithm, "-q", "-q", "-m", "8", "-s"]).arg(folder.join(""));
    succeed(golly.arg("-o").args([&theirs, &start]));
    let ours = read(fs::File::open(ours).unwrap()).unwrap();
    let reading = zivot::format::ReadOptions { rule: ours.rule, ..Default::default() };
    let theirs = reading.read(fs::File::open(theirs).unwrap()).unwrap();
    assert_same_cells(&ours.cells, &theirs.cells, rule);
}

#[test]
fn random_tables_run_as_in_golly() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("Random.rule");
    for seed in 0..56 {
        fs::write(&path, rule_file(seed)).unwrap();
        println!("seed {seed}");
        compare(
            path.to_str().unwrap(),
            "RuleLoader",
            folder.path(),
            ["rle", "mc"][seed as usize / 28],
        );
    }
}

#[test]
fn built_in_rules_and_those_of_an_installed_golly_run_as_in_it() {
    let rules = zivot::golly::folders().into_iter().map(|folder| folder.join("Rules"));
    let rules = { rules }.find(|folder| folder.join("Codd.rule").exists()).unwrap();
    for name in
        ["WireWorld", "Langtons-Loops", "Langtons-Ant", "Evoloop", "Devore", "HPP", "Worm-1040512"]
    {
        compare(name, "RuleLoader", &rules, "rle");
    }
    for name in ["JvN29", "Nobili32", "Hutton32"] {
        compare(name, "JvN", &rules, "mc");
    }
}
