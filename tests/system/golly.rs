//! Zivot against Golly, through the files that each writes for the other.

use std::path::Path;
use std::process::Command;

use zivot::internals::*;

use crate::needs::Need;
use crate::support::{assert_same_cells, random_rule, succeed, zivot};

tests! {
    needs [Need::Program("bgolly")];
    golly_carries_on_from_our_files_to_our_cells,
    we_place_and_run_golly_files_as_it_does,
    our_methuselahs_are_the_published_ones,
}

fn run_ours(arguments: &[&str], generations: u64, output: &Path) {
    let mut command = zivot();
    command.args(["run", "--engine", "reference"]).args(arguments);
    succeed(command.arg("--generations").arg(generations.to_string()).arg("--output").arg(output));
}

fn run_golly(input: &Path, until: u64, output: &Path) {
    succeed(
        Command::new("bgolly")
            .args(["-q", "-q", "-m", &until.to_string(), "-o"])
            .args([output, input]),
    );
}

/// Golly's RLE has no position, so only shapes can be compared. A soup fills its grid, which pins it.
fn shape(path: &Path) -> Cells {
    read(std::fs::File::open(path).unwrap(), None).unwrap().cells
}

fn golly_carries_on_from_our_files_to_our_cells() {
    let folder = tempfile::tempdir().unwrap();
    let [start, ours, theirs] =
        ["start.rle", "ours.rle", "theirs.rle"].map(|name| folder.path().join(name));
    let rules = NAMED_RULES.iter().map(|named| named.rule).chain((0..40).map(random_rule));
    for (seed, rule) in (0u64..).zip(rules) {
        for grid in ["T67,41", "P64,30", "T3,2"] {
            let rule = format!("{rule}:{grid}");
            // An odd generation matters to rules with B0.
            let first = seed % 2;
            run_ours(&["--rule", &rule, "--seed", &seed.to_string()], first, &start);
            run_ours(&[start.to_str().unwrap()], 9, &ours);
            run_golly(&start, first + 9, &theirs);
            assert_same_cells(&shape(&ours), &shape(&theirs), &format!("{rule}, seed {seed}"));
        }
    }
}

/// With dead edges, a pattern put one cell off ends differently.
fn we_place_and_run_golly_files_as_it_does() {
    let folder = tempfile::tempdir().unwrap();
    let [start, ours, theirs] =
        ["start.rle", "ours.rle", "theirs.rle"].map(|name| folder.path().join(name));
    for header in ["x = 7, y = 3", "x = 10, y = 6", "#CXRLE Pos=-9,2\nx = 7, y = 3"] {
        for grid in ["P21,20", "P20,21"] {
            std::fs::write(&start, format!("{header}, rule = B3/S23:{grid}\nbo$3bo$2o2b3o!\n"))
                .unwrap();
            run_ours(&[start.to_str().unwrap()], 60, &ours);
            run_golly(&start, 60, &theirs);
            assert_same_cells(&shape(&ours), &shape(&theirs), &format!("{header} on {grid}"));
        }
    }
}

fn our_methuselahs_are_the_published_ones() {
    for (name, lifespan, population) in
        [("r-pentomino", "1,103", "116"), ("acorn", "5,206", "633"), ("rabbits", "17,331", "1,744")]
    {
        let file = format!("{}/assets/patterns/{name}.rle", env!("CARGO_MANIFEST_DIR"));
        let log = succeed(Command::new("bgolly").args(["-m", &lifespan.replace(',', ""), &file]));
        assert_eq!(log.lines().last().unwrap(), format!("{lifespan}: {population}"));
        assert!(find(name).unwrap().description().contains(lifespan));
    }
}
