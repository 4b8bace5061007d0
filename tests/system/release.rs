//! The files that release 0.1.0 wrote, which are in `tests/fixtures`. Only the folder that
//! `recent.json` names was changed.

use std::fs;
use std::path::{Path, PathBuf};

use crate::prelude::*;

use crate::commands::Driver;
use crate::support::{library_cells, reference_after, rule};

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/0.1.0").join(name)
}

fn scene_of(name: &str) -> Driver {
    let pattern = read(fs::File::open(fixture("patterns").join(name)).unwrap()).unwrap();
    let document = Document::of_pattern(pattern, None, &Overrides::default()).unwrap();
    Driver::of(crate::commands::launch(document, MemoryLimit::default(), Desktop::default()))
}

fn plane() -> Grid {
    Grid::new(2048, 2048, Edge::Open)
}

fn r_pentomino_at(generation: u64) -> Cells {
    reference_after(plane(), &Rule::LIFE, &library_cells("R-pentomino"), 0..generation)
}

#[test]
fn its_patterns_open_whole() {
    let expected = r_pentomino_at(30);
    let shape = |cells: &Cells| zivot::grid::Clip::of(cells, cells.bounds().unwrap());
    for extension in ["rle", "rle.gz", "cells", "lif", "mc"] {
        let driver = scene_of(&format!("r-pentomino-30.{extension}"));
        assert_eq!(shape(&driver.cells()), shape(&expected), "{extension}");
        assert_eq!(driver.app.notes().name.as_deref(), Some("R-pentomino"), "{extension}");
        // Plain text has no place for either, and Life 1.06 none for the generation.
        assert!(extension == "cells" || driver.cells() == expected, "{extension}");
        assert!(matches!(extension, "cells" | "lif") || driver.generation() == 30, "{extension}");
    }

    let (grid, soup) = (Grid::new(24, 16, Edge::Torus), Soup { seed: 7, ..Soup::default() });
    let start = grid.rect().cells().filter(|&cell| soup.is_alive(cell)).collect();
    let driver = scene_of("star-wars-5.rle");
    assert_eq!(driver.cells(), reference_after(grid, &rule("345/2/4"), &start, 0..5));
}

#[test]
fn its_settings_recent_files_and_autosave_open_whole() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["config/settings.json", "data/recent.json", "data/autosave/2093744d06bebd7b.json"]
    {
        let copy = folder.path().join(name);
        fs::create_dir_all(copy.parent().unwrap()).unwrap();
        fs::copy(fixture(name), copy).unwrap();
    }
    let mut driver = Driver::keeping_in("x = 3, y = 1\n3o!", Some(folder.path()));
    let settings = &driver.app.settings;
    assert!(settings.graph && !settings.look.grid_lines);
    assert_eq!(settings.paste_mode, PasteMode::Copy);
    assert_eq!(driver.app.files.paths.recent(), [Path::new("/patterns/r-pentomino-30.rle")]);

    // Six cells were drawn at generation 32.
    let mut drawn = r_pentomino_at(32);
    (-20..-14).for_each(|x| drawn.set(Point::new(x, -4), 1));
    driver.restore_newest();
    assert_eq!(driver.generation(), 33);
    assert_eq!(driver.cells(), reference_after(plane(), &Rule::LIFE, &drawn, 32..33));
    assert_eq!(driver.apply(Command::GoTo(30.into())).cells(), r_pentomino_at(30));
}

/// Golly's Generations algorithm has that order, which a number of states now asks for.
#[test]
fn a_hexagonal_map_in_its_autosave_keeps_its_meaning() {
    const MAP: &str = "MAPMAGlJRkwYDxQEDUHt0AgkA";
    let (folder, name) = (tempfile::tempdir().unwrap(), "data/autosave/2093744d06bebd7b.json");
    let autosave = fs::read_to_string(fixture(name)).unwrap();
    fs::create_dir_all(folder.path().join("data/autosave")).unwrap();
    fs::write(folder.path().join(name), autosave.replace("\"B3/S23\"", &format!("{MAP:?}")))
        .unwrap();
    let meant = rule(&format!("{MAP}/2"));
    assert_ne!(meant, rule(MAP));

    let mut driver = Driver::keeping_in("x = 3, y = 1\n3o!", Some(folder.path()));
    driver.restore_newest().apply(Command::GoTo(31.into()));
    let expected = reference_after(plane(), &meant, &r_pentomino_at(30), 30..31);
    assert_eq!(driver.cells(), expected);

    // What is written in today's version is not migrated again.
    driver.draw([40, 40], [41, 40]).wait_for_files();
    drop(driver);
    let mut driver = Driver::keeping_in("x = 3, y = 1\n3o!", Some(folder.path()));
    assert_eq!(driver.restore_newest().cells().population(), expected.population() + 2);
    assert!(driver.app.world().rule().to_string() == meant.to_string());
}

#[test]
fn b0_of_long_range_in_its_autosave_keeps_its_meaning() {
    const RULE: &str = "R2,C0,M1,S3..9,B0..7,NM";
    let (folder, name) = (tempfile::tempdir().unwrap(), "data/autosave/2093744d06bebd7b.json");
    let mut autosave: serde_json::Value =
        serde_json::from_str(&fs::read_to_string(fixture(name)).unwrap()).unwrap();
    autosave["history"] = serde_json::json!({ "generation": 2, "changes": [{
        "generation": 0, "change": "load", "rule": RULE, "soup": null, "cells": "x = 2, y = 1\n2o!",
        "grid": { "size": [20, 20], "edges": ["dead", "dead"] },
    }]});
    fs::create_dir_all(folder.path().join("data/autosave")).unwrap();
    fs::write(folder.path().join(name), autosave.to_string()).unwrap();

    let mut driver = Driver::keeping_in("x = 3, y = 1\n3o!", Some(folder.path()));
    // With no background, all but the two cells are born at once.
    assert_eq!(driver.restore_newest().apply(Command::GoTo(1.into())).cells().population(), 398);
}
