//! Every family of rules against Golly, on seeded rules and soups.

use crate::prelude::*;

use crate::golly::{run_algorithm, run_ours, shape};
use crate::random_rules::{ltl_rule, range_one_rule};
use crate::support::{assert_same_cells, rule};

fn algorithm_for(rule: Rule) -> &'static str {
    match rule.table() {
        None => "Larger than Life",
        Some(_) if rule.states > States::TWO => "Generations",
        Some(_) => "QuickLife",
    }
}

/// Golly carries on from our file of generation 3, which has cells in further states.
pub fn compare(text: &str, suffix: &str, size: &str, engine: &str, seed: u64) {
    let folder = tempfile::tempdir().unwrap();
    let [start, ours, theirs] =
        ["start.rle", "ours.rle", "theirs.rle"].map(|name| folder.path().join(name));
    let (full, seed) = (format!("{text}:{suffix}"), seed.to_string());
    let world =
        ["--rule", &full, "--size", size, "--seed", &seed, "--soup", "0.4", "--engine", engine];
    run_ours(&world, 3, &start);
    run_ours(&world, 9, &ours);
    run_algorithm(algorithm_for(rule(text)), &start, 9, &theirs);
    assert_same_cells(&shape(&ours), &shape(&theirs), &format!("{full}, seed {seed}"));
}

fn named(is_far: bool) -> impl Iterator<Item = String> {
    let rules = NAMED_RULES.iter().map(|named| named.rule.clone());
    rules
        .filter(|rule| rule.rule_table().is_none())
        .filter(move |rule| rule.family() != Family::LifeLike && rule.table().is_none() == is_far)
        .map(|rule| rule.to_string())
}

#[test]
fn range_one_rules_run_as_in_golly() {
    for (seed, text) in (0..).zip((0..96).map(range_one_rule).chain(named(false))) {
        for (suffix, size) in [("T47,31", "47x31"), ("P34,30", "34x30"), ("T0,0", "20x20")] {
            compare(&text, suffix, size, "reference", seed);
        }
    }
}

/// Golly enlarges a grid that is smaller than twice the range.
#[test]
fn ltl_rules_run_as_in_golly() {
    let rules = (0..45).map(|seed| ltl_rule(seed, 1 + seed as u32 % 11)).chain(named(true));
    for (seed, text) in (0..).zip(rules) {
        for (suffix, size) in [("T47,31", "47x31"), ("P34,30", "34x30"), ("T0,0", "20x20")] {
            compare(&text, suffix, size, "reference", seed);
        }
    }
    compare("R2,C3,M1,S3..9,B0..7,NM", "P34,30", "34x30", "reference", 1);
    compare("R500,C0,M1,S1..400900,B1..400700,NM", "T1100,1030", "1100x1030", "cpu", 1);
    compare("R200,C3,M0,S1..32100,B1..32200,NN", "P500,430", "500x430", "cpu", 1);
    compare("R40,C0,M1,S1..2050,B1..2070,NC", "T200,130", "200x130", "cpu", 1);
}

/// The file is not one of ours, so both must read the text alike.
#[test]
fn rules_as_people_write_them_run_as_in_golly() {
    let folder = tempfile::tempdir().unwrap();
    let [start, ours, theirs] =
        ["start.rle", "ours.rle", "theirs.rle"].map(|name| folder.path().join(name));
    let hexagonal_maps = (0..48).filter(|seed| seed % 8 == 1).map(range_one_rule);
    let others = ["MAPMAGlJRkwYDxQEDUHt0AgkA/2", "B2-3/S", "B3/S2-", "W22", "W110", "W184", "W254"];
    for text in hexagonal_maps.chain(others.map(str::to_owned)) {
        let cells = "o2bobo2b2o$bob2obo2bo$o2b6o$3ob2o3bo$2b2o3bo$o5b2obo$o3b2o3bo$b2o3b2o!";
        std::fs::write(&start, format!("x = 10, y = 8, rule = {text}\n{cells}\n")).unwrap();
        run_ours(&[start.to_str().unwrap()], 6, &ours);
        let algorithm =
            if text.ends_with("/2") { "Generations" } else { algorithm_for(rule(&text)) };
        run_algorithm(algorithm, &start, 6, &theirs);
        assert_same_cells(&shape(&ours), &shape(&theirs), &text);
    }
}

/// Golly gets them as `MAP`.
#[test]
fn hexagonal_rules_with_letters_carry_on_in_golly() {
    for text in ["B2o3m/S12m3o4H", "B2-m3p/S2p4-o/C4H", "B02o/S3m4pH"] {
        compare(text, "T47,31", "47x31", "reference", 1);
    }
}

#[test]
fn hensel_rules_are_spelled_as_in_golly() {
    let folder = tempfile::tempdir().unwrap();
    let [start, theirs] = ["start.rle", "theirs.rle"].map(|name| folder.path().join(name));
    for text in (0..200).filter(|seed| seed % 8 >= 6).map(range_one_rule) {
        std::fs::write(&start, format!("x = 1, y = 1, rule = {text}\no!\n")).unwrap();
        run_algorithm(algorithm_for(rule(&text)), &start, 0, &theirs);
        let ours = RuleAndGrid { rule: rule(&text), grid: None };
        let written = std::fs::read_to_string(&theirs).unwrap();
        assert!(written.contains(&format!("rule = {ours}\n")), "{ours}: {written}");
    }
}

#[test]
fn macrocells_with_states_go_both_ways_in_place() {
    let folder = tempfile::tempdir().unwrap();
    let [start, half, direct, carried] =
        ["start.mc", "half.mc", "direct.rle", "carried.rle"].map(|name| folder.path().join(name));
    for text in
        ["345/2/4:P36,23", "2/13/210:T37,22", "B2/S/C3:T0,0", "MAPFgFoF2gXgH5oF4B+gH4A7A/3:P36,22"]
    {
        let world = ["--rule", text, "--size", "36x22"];
        run_ours(&world, 5, &start);
        run_ours(&world, 60, &direct);
        run_algorithm("Generations", &start, 45, &half);
        run_ours(&[half.to_str().unwrap()], 15, &carried);
        let [carried, direct] =
            [&carried, &direct].map(|path| std::fs::read_to_string(path).unwrap());
        assert_eq!(carried, direct);
    }
}
