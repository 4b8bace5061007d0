//! Settings and unsaved work, from one run to the next.

use std::fs;
use std::path::{Path, PathBuf};

use crate::prelude::*;

use crate::commands::Driver;
use crate::history::{do_something, seeded};
use crate::support::reference_after;
use crate::x_server::eventually;

const VERSION_1: &str = r##"{
  "version": 1, "name": "Mine", "author": null, "comments": ["One", "Two"],
  "history": {"generation": 9, "changes": [
    {"generation": 2, "change": "load", "grid": {"size": [20, 10], "edges": ["torus", "torus"]},
     "rule": "B3/S23", "soup": ["0.3", 18446744073709551615], "cells": "x = 0, y = 0\n!"},
    {"generation": 2, "change": "grid", "grid": {"size": [30, 10], "edges": ["dead", "dead"]}},
    {"generation": 2, "change": "step-in-place"},
    {"generation": 4, "change": "rule", "rule": "B2/S345/C4"},
    {"generation": 4, "change": "edit", "before": "x = 0, y = 0\n!",
     "after": "#CXRLE Pos=-15,0\nx = 2, y = 1, rule = 23/3/4\nAC!"}
  ]}
}"##;

fn open(folder: &Path) -> Driver {
    Driver::keeping_in("x = 3, y = 1, rule = Life:T60,40\n3o!", Some(folder))
}

pub fn autosaves(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder.join("data/autosave")).into_iter().flatten();
    entries
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().unwrap() != "lock")
        .collect()
}

fn leaving(text: &str) -> (tempfile::TempDir, Driver) {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir_all(folder.path().join("data/autosave")).unwrap();
    fs::write(folder.path().join("data/autosave/old.json"), text).unwrap();
    let mut driver = open(folder.path());
    driver.restore_newest();
    (folder, driver)
}

#[test]
fn settings_come_back_and_a_damaged_file_is_not_fatal() {
    let folder = tempfile::tempdir().unwrap();
    let mut first = open(folder.path());
    first
        .act(Action::SetTheme(Theme::Paper))
        .act(Action::Toggle(Switch::SpaceSteps))
        .wait_for_files();
    assert_eq!(open(folder.path()).app.settings, first.app.settings);

    fs::write(folder.path().join("config/settings.json"), "{\"vers").unwrap();
    let again = open(folder.path());
    assert!(again.notice().contains("set aside") && !again.app.shows(Switch::SpaceSteps));
}

#[test]
fn unsaved_work_is_offered_back_with_its_history() {
    let folder = tempfile::tempdir().unwrap();
    for seed in 0..4 {
        let (mut driver, mut random) = (open(folder.path()), seeded(100 + seed));
        (0..40).for_each(|_| do_something(&mut driver, &mut random));
        driver.act(Action::Use(Tool::Pan)).act(Action::Pause).act(Action::StepOne);
        // It would open at an edit that lay ahead.
        driver.apply(Command::GoTo(driver.app.live().timeline().span()[1].clone()));
        driver.apply(Command::SetNotes(Notes {
            name: Some("Mine".into()),
            author: None,
            comments: vec!["#x".into()],
        }));
        let state = |driver: &Driver| {
            (driver.cells(), driver.app.title(), driver.generation(), driver.app.notes().clone())
        };
        let (last, middle) = (state(&driver), driver.generation() / 2);
        let earlier = state(driver.apply(Command::GoTo(middle.into())));
        driver.act(Action::Undo);
        drop(driver);

        let mut driver = open(folder.path());
        assert_eq!(driver.app.modals.dialog(), Some(Dialog::Restore));
        assert!(state(driver.restore_newest()) == last, "seed {seed}: {}", driver.notice());
        assert!(state(driver.apply(Command::GoTo(middle.into()))) == earlier, "seed {seed}");
        drop(driver);
        let mut driver = open(folder.path());
        driver
            .offers()
            .into_iter()
            .for_each(|source| _ = driver.apply(FileCommand::Discard(source)));
        assert_eq!((driver.app.modals.dialog(), autosaves(folder.path()).len()), (None, 0));
    }
}

#[test]
fn work_that_was_saved_undone_or_is_still_open_is_not_offered() {
    let folder = tempfile::tempdir().unwrap();
    let (mut driver, count) = (open(folder.path()), || autosaves(folder.path()).len());
    driver.act(Action::StepOne).wait_for_files();
    assert_eq!(count(), 0);
    driver.draw([5, 5], [9, 5]).wait_for_files();
    assert_eq!((count(), open(folder.path()).offers().len()), (1, 0));
    driver.act(Action::Undo).wait_for_files();
    assert_eq!(count(), 0);
    driver
        .act(Action::Redo)
        .wait_for_files()
        .apply(FileCommand::SaveAs(folder.path().join("mine.rle")))
        .wait_for_files();
    assert_eq!(count(), 0);

    // Work that another pattern replaced a moment later is still kept.
    let drawn = driver.draw([5, 9], [9, 9]).cells();
    driver.act(Action::NewSoup).wait_for_files();
    drop(driver);
    assert_eq!(open(folder.path()).restore_newest().cells(), drawn);
}

#[test]
fn version_1_of_an_autosave_opens_whole() {
    let (_folder, driver) = leaving(VERSION_1);
    let (grid, soup) = (Grid::new(30, 10, Edge::Dead), Soup { density: 0.3, seed: u64::MAX });
    let start =
        Grid::new(20, 10, Edge::Torus).rect().cells().filter(|&cell| soup.is_alive(cell)).collect();
    let mut cells = reference_after(grid, &Rule::LIFE, &start, 0..3);
    [(-15, 1), (-14, 3)].into_iter().for_each(|(x, state)| cells.set(Point::new(x, 0), state));
    assert_eq!(driver.cells(), reference_after(grid, &"345/2/4".parse().unwrap(), &cells, 4..9));
    assert_eq!(
        (driver.app.title().as_str(), driver.generation()),
        ("*Mine - Star Wars (paused) - Zivot", 9)
    );
    assert_eq!(driver.app.notes().comments, ["One", "Two"]);
}

#[test]
fn a_damaged_autosave_is_set_aside() {
    for (old, new) in [
        ("]}\n}", ""),
        ("Pos=-15", "Pos=-16"),
        ("B2/S345/C4", "B2/S345"),
        ("\"generation\": 9", "\"generation\": 3"),
        ("[30, 10]", "[30, 0]"),
        ("\"change\": \"load\"", "\"change\": \"grid\""),
    ] {
        let (folder, driver) = leaving(&VERSION_1.replace(old, new));
        assert!(driver.notice().contains("set aside") && driver.cells().population() == 3, "{new}");
        assert_eq!(
            autosaves(folder.path()),
            [folder.path().join("data/autosave/old.json.damaged")]
        );
    }
}

#[test]
fn a_recent_copy_of_the_cells_spares_a_replay() {
    let folder = tempfile::tempdir().unwrap();
    // With nothing to hit, the glider keeps the engine at work.
    let mut driver = Driver::keeping_in("x = 0, y = 0, rule = Life:T60,40\n!", Some(folder.path()));
    driver
        .stamp("bo$2bo$3o!", [10, 5])
        .apply(Command::SetSpeed(Speed::FlatOut))
        .act(Action::RunOrPause);
    eventually("a copy", || {
        (0..50).for_each(|_| driver.frame());
        let texts =
            autosaves(folder.path()).into_iter().filter_map(|it| fs::read_to_string(it).ok());
        texts.collect::<String>().contains("is_checkpoint").then_some(())
    });
    let (cells, generation) = (driver.act(Action::Pause).cells(), driver.generation());
    drop(driver);
    let mut driver = open(folder.path());
    assert_eq!((driver.restore_newest().cells(), driver.generation()), (cells, generation));
    // The copy is no edit, so a reset leaves nothing behind.
    assert_eq!((driver.act(Action::Reset).cells().population(), driver.offers().len()), (5, 0));
}
