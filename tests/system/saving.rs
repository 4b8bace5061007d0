//! The document's file, its modified mark, and what Save asks before it writes.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use zivot::internals::*;

use crate::hands::Hands;
use crate::keeping::autosaves;
use crate::needs::Need;

tests! {
    needs [Need::Adapter];
    save_writes_the_documents_own_file_and_the_title_tells,
    a_lossy_save_is_asked_about_and_leaves_the_work_unsaved,
    save_asks_before_it_replaces_what_the_user_has_not_seen_or_may_want,
    a_save_is_whole_only_with_every_edit_and_the_drawing_as_it_was,
    a_restored_document_keeps_its_file,
}

fn cells_in(path: &Path) -> Cells {
    let pattern = read(fs::File::open(path).unwrap()).unwrap();
    pattern.cells.translated(pattern.position.unwrap_or_default())
}

fn opened(text: &str) -> (tempfile::TempDir, PathBuf, Hands) {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut hands) =
        (folder.path().join("a.rle"), Hands::keeping_in("o!", Some(folder.path())));
    fs::write(&path, text).unwrap();
    hands.apply(FileCommand::Open(path.clone())).wait_for_files();
    (folder, path, hands)
}

fn save_writes_the_documents_own_file_and_the_title_tells() {
    let (folder, mut hands) = (tempfile::tempdir().unwrap(), Hands::on_text("3o!"));
    let (path, title) =
        (folder.path().join("big.rle"), |hands: &mut Hands| hands.wait_for_files().app.title());
    assert_eq!(title(hands.act(Action::StepOne)), "Untitled - Life (paused) - Zivot");
    assert_eq!(title(hands.draw([5, 5], [9, 5])), "*Untitled - Life (paused) - Zivot");
    assert!(hands.act(Action::Save).app.files().prompt().is_some());
    assert_eq!(
        title(hands.apply(FileCommand::SaveAs(path.clone()))),
        "big.rle - Life (paused) - Zivot"
    );
    assert!(title(hands.act(Action::StepOne).draw([5, 9], [9, 9])).starts_with("*big.rle"));
    assert!(title(hands.act(Action::Save).act(Action::Save)).starts_with("big.rle"));
    assert!(cells_in(&path) == hands.cells() && fs::read_dir(folder.path()).unwrap().count() == 1);
    assert!(hands.app.files().prompt().is_none() && hands.app.confirmation().is_none());
    assert!(title(hands.act(Action::Undo)).starts_with("*big.rle"));
    assert!(title(hands.act(Action::Redo)).starts_with("big.rle"));
    assert!(title(hands.apply(Command::SetRule("Seeds".parse().unwrap()))).starts_with("*big.rle"));
    assert!(title(hands.act(Action::Clear)).starts_with("Untitled"));
    assert!(title(hands.act(Action::Undo)).starts_with("*big.rle"));
}

fn a_lossy_save_is_asked_about_and_leaves_the_work_unsaved() {
    let (folder, _, mut hands) = opened("x = 3, y = 1, rule = 345/2/4\nABC!");
    let copy = folder.path().join("copy.cells");
    hands.draw([5, 5], [9, 5]).apply(FileCommand::SaveAs(copy.clone())).wait_for_files();
    assert!(hands.app.confirmation().unwrap().text.contains("dying cells") && !copy.exists());
    let suggestion = &hands.answer("Save as RLE…").app.files().prompt().unwrap().suggestion;
    assert_eq!(*suggestion, copy.with_extension("rle"));
    hands.apply(FileCommand::SaveAs(copy.clone())).answer("Save anyway").wait_for_files();
    assert!(cells_in(&copy).population() == 6 && hands.app.title().starts_with("*a.rle"));
    assert_eq!(autosaves(folder.path()).len(), 1);
}

fn save_asks_before_it_replaces_what_the_user_has_not_seen_or_may_want() {
    let untouched: fn(&Path, &mut Hands) = |_, _| {};
    let stepped: fn(&Path, &mut Hands) = |_, hands| _ = hands.act(Action::StepOne);
    let changed: fn(&Path, &mut Hands) = |path, _| {
        let later = SystemTime::now() + Duration::from_secs(9);
        fs::File::options().write(true).open(path).unwrap().set_modified(later).unwrap();
    };
    for (text, prepare, doubt) in [
        ("3o!", untouched, None),
        ("3o!", stepped, Some("holds generation 0")),
        ("3o!", changed, Some("has changed it")),
        ("x = 3, y = 1, rule = LifeHistory\nABC!", untouched, Some("was not loaded")),
    ] {
        let (_folder, path, mut hands) = opened(text);
        prepare(&path, &mut hands);
        hands.draw([5, 5], [9, 5]).act(Action::Save).wait_for_files();
        if let Some(doubt) = doubt {
            assert!(hands.app.confirmation().unwrap().text.contains(doubt));
            assert_eq!(fs::read_to_string(&path).unwrap(), text);
            hands.answer("Replace").wait_for_files();
        }
        assert!(cells_in(&path) == hands.cells() && !hands.app.is_modified());
        hands.act(Action::StepOne).act(Action::Save).wait_for_files();
        assert_eq!(cells_in(&path), hands.cells());
    }
}

fn a_save_is_whole_only_with_every_edit_and_the_drawing_as_it_was() {
    let (folder, path, mut hands) = opened("2o$2o!");
    hands.apply(Command::GoTo(4)).draw([5, 5], [9, 5]).apply(Command::GoTo(0));
    hands.act(Action::Save).wait_for_files();
    assert!(hands.app.is_modified() && hands.notice().contains("at generation 4"));
    hands.apply(Command::GoTo(6)).act(Action::Save).wait_for_files();
    assert!(cells_in(&path) == hands.cells() && autosaves(folder.path()).is_empty());
    assert!(!hands.apply(Command::GoTo(9)).app.is_modified());
    assert!(hands.apply(Command::GoTo(4)).app.is_modified());
}

fn a_restored_document_keeps_its_file() {
    let (folder, path, mut hands) = opened("2o$2o!");
    let drawn = hands.draw([5, 5], [9, 5]).cells();
    drop(hands);
    let mut hands = Hands::keeping_in("o!", Some(folder.path()));
    assert!(hands.restore_newest().app.title().starts_with("*a.rle"));
    hands.act(Action::Save).wait_for_files();
    assert!(cells_in(&path) == drawn && autosaves(folder.path()).is_empty());
}
