//! The workbench with generations, populations and patterns of any size.

use std::fs;
use std::path::Path;

use crate::prelude::*;

use crate::auto::field_of_blocks;
use crate::commands::{Driver, rect};
use crate::harness::launch_of;
use crate::support::{gpu, library_cells};

fn on_auto(pattern: &str, folder: Option<&Path>) -> Driver {
    let pattern =
        find(pattern).map_or_else(|| read(pattern.as_bytes()).unwrap(), |it| it.pattern.clone());
    let document = Document::of_pattern(pattern, None, &Overrides::default()).unwrap();
    let [config_folder, data_folder] = ["config", "data"].map(|it| Some(folder?.join(it)));
    let launch = launch_of(
        document,
        MemoryLimit::default(),
        Desktop { config_folder, data_folder, ..Desktop::default() },
    );
    Driver::of(Workbench::new(&gpu(), Launch { engine: EngineChoice::Auto, ..launch }))
}

fn count(text: &str) -> BigCount {
    text.parse().unwrap()
}

fn population(driver: &Driver) -> BigCount {
    driver.app.status().count.clone().unwrap().stats.population
}

/// The gun has 36 cells at each multiple of its period of 30, and has made a glider of 5 for each.
#[test]
fn a_gun_goes_far_and_back_with_its_graph_and_undo() {
    let mut driver = on_auto("Gosper glider gun", None);
    driver.act(Action::Toggle(Switch::Graph)).apply(Command::GoTo(count("3e30")));
    assert_eq!(population(&driver), count("5e29") + 36);
    assert!(driver.app.shows(Switch::LogarithmicTime));
    let decades = driver.app.status().answers.graph.iter().map(|sample| sample.0.log10() as u32);
    assert_eq!(std::collections::BTreeSet::from_iter(decades).len(), 31);

    assert_eq!(population(driver.apply(Command::Scrub(count("3e18")))), count("5e17") + 36);
    driver.apply(Command::SetStepSize(count("3e17"))).act(Action::Back);
    assert_eq!(population(&driver), count("4.5e17") + 36);
    assert_eq!(driver.act(Action::Undo).act(Action::Undo).app.status().generation, count("3e30"));
    assert_eq!(driver.act(Action::Reset).cells(), library_cells("Gosper glider gun"));
}

#[test]
fn plus_carries_on_into_powers_and_hyperspeed_keeps_doubling() {
    let mut driver = on_auto("glider", None);
    let step = |driver: &Driver| driver.app.status().playback.step_size().clone();
    driver.apply(Command::SetSpeed(Speed::FlatOut));
    (0..30).for_each(|_| _ = driver.act(Action::Faster));
    assert_eq!(step(&driver), count("8^30"));
    (0..31).for_each(|_| _ = driver.act(Action::Slower));
    assert_eq!(
        (step(&driver), driver.app.status().playback.speed),
        (1.into(), Speed::FlatOut.slower())
    );

    driver.act(Action::Hyperspeed).run_until("2^80", |app| app.status().generation > count("2^80"));
    assert!(step(&driver).0.count_ones() == 1 && population(&driver) == 5);
    // Such a step would never end on a soup.
    assert_eq!(step(driver.act(Action::Pause).act(Action::NewSoup)), 1);
}

#[test]
fn a_vast_field_is_edited_pasted_undone_autosaved_and_saved_as_a_tree() {
    let (folder, blocks) = (tempfile::tempdir().unwrap(), 4u64 << 24);
    let mut driver = on_auto(&field_of_blocks(), Some(folder.path()));
    let field = driver.cells();
    let text = driver.act(Action::SelectAll).on_selection(OnSelection::Copy).copied();
    assert!(text.starts_with("[M2]") && text.len() < 10_000);
    driver.act(Action::Turn(Turn::Clockwise)).act(Action::Undo).on_selection(OnSelection::Deselect);
    assert_eq!(driver.cells(), field);

    driver
        .act(Action::Scale(8))
        .apply(Command::CentreOn(Point::new(1 << 20, 0).into()))
        .stamp(&text, [1 << 20, 3]);
    assert_eq!(population(&driver), 2 * blocks);
    driver.act(Action::Use(Tool::Pan)).apply(Command::CentreOn(Point::ORIGIN.into()));
    driver
        .select(rect(0, 0, 8, 8))
        .on_selection(OnSelection::ClearInside)
        .apply(Command::GoTo(count("2^70")));
    assert_eq!(population(&driver), 2 * blocks - 4);
    let edited = driver.wait_for_files().cells();
    drop(driver);

    let (mut driver, path) =
        (on_auto("block", Some(folder.path())), folder.path().join("field.mc"));
    driver.restore_newest();
    assert!(driver.cells() == edited && driver.app.status().generation == count("2^70"));
    driver.apply(FileCommand::SaveAs(path.clone())).wait_for_files();
    let saved = read(fs::File::open(&path).unwrap()).unwrap();
    assert!(saved.cells == edited && saved.generation == count("2^70"));
    assert!(fs::metadata(path).unwrap().len() < 20_000);
}

#[test]
fn cells_too_far_out_to_edit_are_refused_and_kept() {
    let mut driver = on_auto("glider", None);
    let flown = driver.apply(Command::GoTo(count("2^200"))).act(Action::Fit).cells();
    assert!(driver.app.camera().points_per_cell() > 8.0);
    assert!(driver.act(Action::SelectAll).notice().contains("2^60"));
    driver.act(Action::Use(Tool::Draw));
    driver.apply(Command::Pointer(Pointer::Press { place: Offset::ZERO, shift: false }));
    driver.apply(Command::Pointer(Pointer::Release));
    assert!(driver.notice().contains("2^60") && driver.cells() == flown);
}
