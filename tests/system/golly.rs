//! Zivot against Golly, through the files that each writes for the other.

use std::path::Path;
use std::process::Command;

use crate::prelude::*;

use crate::support::{assert_same_cells, life_like_named_rules, random_rule, succeed, zivot};

pub fn run_ours(arguments: &[&str], generations: u64, output: &Path) {
    let mut command = zivot();
    command.arg("run").args(arguments);
    if !arguments.contains(&"--engine") {
        command.args(["--engine", "reference"]);
    }
    succeed(command.arg("--generations").arg(generations.to_string()).arg("--output").arg(output));
}

fn run_golly(input: &Path, until: u64, output: &Path) {
    let is_macrocell = [input, output]
        .iter()
        .any(|path| path.to_string_lossy().trim_end_matches(".gz").ends_with(".mc"));
    run_algorithm(if is_macrocell { "HashLife" } else { "QuickLife" }, input, until, output);
}

pub fn run_algorithm(algorithm: &str, input: &Path, until: u64, output: &Path) {
    let arguments = ["-a", algorithm, "-q", "-q", "-m", &until.to_string(), "-o"];
    succeed(Command::new("bgolly").args(arguments).args([output, input]));
}

/// Golly's RLE has no position, so only shapes can be compared. A soup fills its grid, which pins it.
pub fn shape(path: &Path) -> Cells {
    read(std::fs::File::open(path).unwrap()).unwrap().cells
}

#[test]
fn golly_carries_on_from_our_files_to_our_cells() {
    let folder = tempfile::tempdir().unwrap();
    let [start, ours, theirs] =
        ["start.rle", "ours.rle", "theirs.rle"].map(|name| folder.path().join(name));
    let rules = life_like_named_rules().chain((0..40).map(random_rule));
    for (seed, rule) in (0u64..).zip(rules) {
        for (suffix, size) in [
            ("T67,41", "67x41"),
            ("P64,30", "64x30"),
            ("T3,2", "3x2"),
            ("T0,0", "30x20"),
            ("T0,17", "40x17"),
            ("P9,0", "9x40"),
        ] {
            let rule = format!("{rule}:{suffix}");
            // An odd generation matters to rules with B0.
            let first = seed % 2;
            run_ours(
                &["--rule", &rule, "--size", size, "--seed", &seed.to_string()],
                first,
                &start,
            );
            run_ours(&[start.to_str().unwrap()], 9, &ours);
            run_golly(&start, first + 9, &theirs);
            assert_same_cells(&shape(&ours), &shape(&theirs), &format!("{rule}, seed {seed}"));
        }
    }
}

/// With dead edges, a pattern put one cell off ends differently.
#[test]
fn we_place_and_run_golly_files_as_it_does() {
    let folder = tempfile::tempdir().unwrap();
    let [start, ours, theirs] =
        ["start.rle", "ours.rle", "theirs.rle"].map(|name| folder.path().join(name));
    for header in ["x = 7, y = 3", "x = 10, y = 6", "#CXRLE Pos=-9,2\nx = 7, y = 3"] {
        for grid in ["P21,20", "P20,21", "P0,20", "P21,0"] {
            std::fs::write(&start, format!("{header}, rule = B3/S23:{grid}\nbo$3bo$2o2b3o!\n"))
                .unwrap();
            run_ours(&[start.to_str().unwrap()], 60, &ours);
            run_golly(&start, 60, &theirs);
            assert_same_cells(&shape(&ours), &shape(&theirs), &format!("{header} on {grid}"));
        }
    }
}

#[test]
fn our_methuselahs_are_the_published_ones() {
    for (name, lifespan, population) in
        [("r-pentomino", "1,103", "116"), ("acorn", "5,206", "633"), ("rabbits", "17,331", "1,744")]
    {
        let file = format!("{}/assets/patterns/{name}.rle", env!("CARGO_MANIFEST_DIR"));
        let log = succeed(Command::new("bgolly").args(["-m", &lifespan.replace(',', ""), &file]));
        assert_eq!(log.lines().last().unwrap(), format!("{lifespan}: {population}"));
        assert!(find(name).unwrap().facts()[0].contains(lifespan));
    }
}

#[test]
fn long_runs_on_the_open_plane_end_as_in_golly() {
    let folder = tempfile::tempdir().unwrap();
    let [ours, theirs] = ["ours.rle", "theirs.rle"].map(|name| folder.path().join(name));
    for (name, generations) in
        [("acorn", 30_000), ("gosper-glider-gun", 10_000), ("space-rake", 3001)]
    {
        let file = format!("{}/assets/patterns/{name}.rle", env!("CARGO_MANIFEST_DIR"));
        run_ours(&[&file, "--engine", "cpu"], generations, &ours);
        run_golly(Path::new(&file), generations, &theirs);
        assert_same_cells(&shape(&ours), &shape(&theirs), name);
    }
}

const GRIDS: [&str; 3] = ["HighLife:T37,22", "Life:P36,23", "Life:T0,0"];

/// The soup reaches the edges, so a file that is a cell out of place ends differently.
#[test]
fn golly_carries_on_from_every_format_that_we_write() {
    let folder = tempfile::tempdir().unwrap();
    let [ours, theirs] = ["ours.rle", "theirs.rle"].map(|name| folder.path().join(name));
    for (rule, extension) in GRIDS.into_iter().flat_map(|rule| {
        ["rle", "rle.gz", "mc", "mc.gz", "lif", "cells", "cells.gz"].map(|it| (rule, it))
    }) {
        // Plaintext has no rule that Golly reads.
        if extension.starts_with("cells") && rule != GRIDS[2] {
            continue;
        }
        let (start, world) =
            (folder.path().join(format!("start.{extension}")), ["--rule", rule, "--size", "36x22"]);
        let first =
            if ["rle", "mc"].iter().any(|keeps| extension.starts_with(keeps)) { 5 } else { 0 };
        run_ours(&world, 5, &start);
        run_ours(&world, 35, &ours);
        run_golly(&start, first + 30, &theirs);
        assert_same_cells(&shape(&ours), &shape(&theirs), &format!("{rule} as .{extension}"));
    }
}

#[test]
fn we_carry_on_from_gollys_macrocells_in_place() {
    let folder = tempfile::tempdir().unwrap();
    let [start, half, direct, carried] =
        ["start.rle", "half.mc", "direct.rle", "carried.rle"].map(|name| folder.path().join(name));
    for rule in GRIDS {
        run_ours(&["--rule", rule, "--size", "36x22"], 0, &start);
        run_ours(&[start.to_str().unwrap()], 40, &direct);
        run_golly(&start, 15, &half);
        run_ours(&[half.to_str().unwrap()], 25, &carried);
        assert_eq!(
            std::fs::read_to_string(&carried).unwrap(),
            std::fs::read_to_string(&direct).unwrap()
        );
    }
}

#[test]
fn mcell_boards_are_laid_out_as_in_golly() {
    let folder = tempfile::tempdir().unwrap();
    let [start, ours, theirs] =
        ["start.mcl", "ours.rle", "theirs.rle"].map(|name| folder.path().join(name));
    for board in ["21x20", "20x21"] {
        for cells in [".A$3.A$2A2.3A", "$4.A$6.A$3.2A2.3A4.$$"] {
            std::fs::write(
                &start,
                format!(
                    "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#BOARD {board}\n#WRAP 0\n#L {cells}\n"
                ),
            )
            .unwrap();
            run_ours(&[start.to_str().unwrap()], 60, &ours);
            run_golly(&start, 60, &theirs);
            assert_same_cells(&shape(&ours), &shape(&theirs), &format!("{cells} on {board}"));
        }
    }
}

/// Through macrocell files, which keep every cell's place.
#[test]
fn hashlife_leaps_to_gollys_cells() {
    let folder = tempfile::tempdir().unwrap();
    let [start, ours, theirs] =
        ["start.mc", "ours.mc", "theirs.mc"].map(|name| folder.path().join(name));
    for (arguments, algorithm, generations) in [
        (&["acorn"][..], "HashLife", 1_000_000_000_000_000_003),
        (&["puffer train"], "HashLife", 1 << 40),
        (&["--size", "90", "--edge", "open", "--rule", "B36/S23"], "HashLife", 1_000_001),
        (&["--size", "60", "--edge", "open", "--rule", "B3/S2-i34q"], "HashLife", 999_999_999),
        (
            &["--size", "1", "--soup", "1", "--edge", "open", "--rule", "B1357/S1357"],
            "HashLife",
            (1 << 30) - 1,
        ),
        (&["--size", "9", "--edge", "open", "--rule", "345/2/4"], "Generations", 777),
    ] {
        run_ours(arguments, 0, &start);
        run_algorithm(algorithm, &start, generations, &theirs);
        for engine in ["hashlife", "auto"] {
            run_ours(&[start.to_str().unwrap(), "--engine", engine], generations, &ours);
            assert!(shape(&ours) == shape(&theirs), "{arguments:?} on {engine}");
        }
    }
}
