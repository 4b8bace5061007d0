//! The document's file, its modified mark, and what Save asks before it writes.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use crate::prelude::*;

use crate::commands::Driver;
use crate::persistence::autosaves;

fn cells_in(path: &Path) -> Cells {
    let pattern = read(fs::File::open(path).unwrap()).unwrap();
    pattern.cells.translated(pattern.position.unwrap_or_default())
}

fn opened(text: &str) -> (tempfile::TempDir, PathBuf, Driver) {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut driver) =
        (folder.path().join("a.rle"), Driver::keeping_in("o!", Some(folder.path())));
    fs::write(&path, text).unwrap();
    driver.apply(FileCommand::Open(path.clone())).wait_for_files();
    (folder, path, driver)
}

#[test]
fn save_writes_the_documents_own_file_and_the_title_tells() {
    let (folder, mut driver) = (tempfile::tempdir().unwrap(), Driver::on_text("3o!"));
    let (path, title) =
        (folder.path().join("big.rle"), |driver: &mut Driver| driver.wait_for_files().app.title());
    assert_eq!(title(driver.act(Action::StepOne)), "Untitled - Life (paused) - Zivot");
    assert_eq!(title(driver.draw([5, 5], [9, 5])), "*Untitled - Life (paused) - Zivot");
    assert!(driver.act(Action::Save).app.files.paths.prompt().is_some());
    assert_eq!(
        title(driver.apply(FileCommand::SaveAs(path.clone()))),
        "big.rle - Life (paused) - Zivot"
    );
    assert!(title(driver.act(Action::StepOne).draw([5, 9], [9, 9])).starts_with("*big.rle"));
    assert!(title(driver.act(Action::Save).act(Action::Save)).starts_with("big.rle"));
    assert!(cells_in(&path) == driver.cells() && fs::read_dir(folder.path()).unwrap().count() == 1);
    assert!(driver.app.files.paths.prompt().is_none() && driver.app.modals.confirmation.is_none());
    assert!(title(driver.act(Action::Undo)).starts_with("*big.rle"));
    assert!(title(driver.act(Action::Redo)).starts_with("big.rle"));
    assert!(
        title(driver.apply(Command::SetRule("Seeds".parse().unwrap()))).starts_with("*big.rle")
    );
    assert!(title(driver.act(Action::Clear)).starts_with("Untitled"));
    assert!(title(driver.act(Action::Undo)).starts_with("*big.rle"));
}

#[test]
fn a_lossy_save_is_asked_about_and_leaves_the_work_unsaved() {
    let (folder, _, mut driver) = opened("x = 3, y = 1, rule = 345/2/4\nABC!");
    let copy = folder.path().join("copy.cells");
    driver.draw([5, 5], [9, 5]).apply(FileCommand::SaveAs(copy.clone())).wait_for_files();
    assert!(
        driver.app.modals.confirmation.as_ref().unwrap().text.contains("dying cells")
            && !copy.exists()
    );
    let suggestion = &driver.answer("Save as RLE…").app.files.paths.prompt().unwrap().suggestion;
    assert_eq!(*suggestion, copy.with_extension("rle"));
    driver.apply(FileCommand::SaveAs(copy.clone())).answer("Save anyway").wait_for_files();
    assert!(cells_in(&copy).population() == 6 && driver.app.title().starts_with("*a.rle"));
    assert_eq!(autosaves(folder.path()).len(), 1);
}

#[test]
fn save_asks_before_it_replaces_what_the_user_has_not_seen_or_may_want() {
    let untouched: fn(&Path, &mut Driver) = |_, _| {};
    let stepped: fn(&Path, &mut Driver) = |_, driver| _ = driver.act(Action::StepOne);
    let changed: fn(&Path, &mut Driver) = |path, _| {
        let later = SystemTime::now() + Duration::from_secs(9);
        fs::File::options().write(true).open(path).unwrap().set_modified(later).unwrap();
    };
    for (text, prepare, doubt) in [
        ("3o!", untouched, None),
        ("3o!", stepped, Some("holds generation 0")),
        ("3o!", changed, Some("has changed it")),
        ("x = 3, y = 1\n3o!\nx = 1, y = 1\no!", untouched, Some("was not loaded")),
    ] {
        let (_folder, path, mut driver) = opened(text);
        prepare(&path, &mut driver);
        driver.draw([5, 5], [9, 5]).act(Action::Save).wait_for_files();
        if let Some(doubt) = doubt {
            assert!(driver.app.modals.confirmation.as_ref().unwrap().text.contains(doubt));
            assert_eq!(fs::read_to_string(&path).unwrap(), text);
            driver.answer("Replace").wait_for_files();
        }
        assert!(cells_in(&path) == driver.cells() && !driver.app.is_modified());
        driver.act(Action::StepOne).act(Action::Save).wait_for_files();
        assert_eq!(cells_in(&path), driver.cells());
    }
}

#[test]
fn a_save_is_whole_only_with_every_edit_and_the_drawing_as_it_was() {
    let (folder, path, mut driver) = opened("2o$2o!");
    driver.apply(Command::GoTo(4.into())).draw([5, 5], [9, 5]).apply(Command::GoTo(0.into()));
    driver.act(Action::Save).wait_for_files();
    assert!(driver.app.is_modified() && driver.notice().contains("at generation 4"));
    driver.apply(Command::GoTo(6.into())).act(Action::Save).wait_for_files();
    assert!(cells_in(&path) == driver.cells() && autosaves(folder.path()).is_empty());
    assert!(!driver.apply(Command::GoTo(9.into())).app.is_modified());
    assert!(driver.apply(Command::GoTo(4.into())).app.is_modified());
}

#[test]
fn a_restored_document_keeps_its_file() {
    let (folder, path, mut driver) = opened("2o$2o!");
    let drawn = driver.draw([5, 5], [9, 5]).cells();
    drop(driver);
    let mut driver = Driver::keeping_in("o!", Some(folder.path()));
    assert!(driver.restore_newest().app.title().starts_with("*a.rle"));
    driver.act(Action::Save).wait_for_files();
    assert!(cells_in(&path) == drawn && autosaves(folder.path()).is_empty());
}
