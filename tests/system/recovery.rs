//! No drawing is let go until it has been saved, undone or discarded.

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::path::Path;

use crate::prelude::*;
use proptest::prelude::*;
use proptest::test_runner::TestRng;

use crate::commands::{Driver, rect};
use crate::history::seeded;
use crate::persistence::autosaves;

fn open(folder: &Path) -> Driver {
    Driver::keeping_in("x = 0, y = 0\n!", Some(folder))
}

/// Drawing number n is a block in a place of its own, which no rule here disturbs.
fn place_of(drawing: i64) -> [i64; 2] {
    [100 + 4 * drawing, 100]
}

fn draw(driver: &mut Driver, drawing: i64) -> &mut Driver {
    driver.stamp("2o$2o!", place_of(drawing))
}

fn drawings_in(cells: &Cells) -> BTreeSet<i64> {
    let row = cells.inside(rect(100, 100, 1 << 20, 1));
    row.iter().map(|cell| (cell.x - 100) / 4).collect()
}

/// What a new window could restore if the program were killed now. The folder is left as it is.
fn restorable(folder: &Path) -> BTreeSet<i64> {
    let copy = tempfile::tempdir().unwrap();
    fs::create_dir_all(copy.path().join("data/autosave")).unwrap();
    for path in autosaves(folder).iter().filter(|path| path.extension().unwrap() == "json") {
        fs::copy(path, copy.path().join("data/autosave").join(path.file_name().unwrap())).unwrap();
    }
    let mut driver = open(copy.path());
    let offers = driver.offers().into_iter();
    offers
        .flat_map(|source| drawings_in(&driver.apply(FileCommand::Restore(source)).cells()))
        .collect()
}

/// What the user has done with each drawing, kept without a look at how Zivot keeps it.
#[derive(Default)]
struct Model {
    count: i64,
    /// For each tab, those that undo would take back, and those that redo would bring back.
    stacks: HashMap<TabId, (Vec<i64>, Vec<i64>)>,
    owed: BTreeSet<i64>,
    /// Saved or discarded.
    released: BTreeSet<i64>,
}

impl Model {
    fn do_something(&mut self, driver: &mut Driver, folder: &Path, random: &mut TestRng) {
        let file = folder.join(["a.rle", "b.mc"][random.random_range(0..2)]);
        let (done, undone) = self.stacks.entry(driver.app.tabs.active().id).or_default();
        match random.random_range(0..35) {
            32 => _ = driver.act(Action::NewTab),
            33 => _ = driver.act(Action::NextTab),
            34 => _ = driver.act(Action::CloseTab),
            0..8 => {
                draw(driver, self.count);
                done.push(self.count);
                self.owed.insert(self.count);
                (self.count, *undone) = (self.count + 1, Vec::new());
            }
            8..11 => _ = driver.act(Action::StepOne),
            11 => _ = driver.act(Action::BackOne),
            12 | 13 => _ = driver.apply(Command::GoTo(random.random_range(0u64..8).into())),
            14 | 15 => _ = driver.act(Action::Reset),
            16 => _ = driver.act(Action::Clear),
            17 => _ = driver.apply(Command::Load(find("block").unwrap())),
            18 => {
                _ = driver.apply(Command::SetRule(
                    ["Life", "HighLife"][random.random_range(0..2)].parse().unwrap(),
                ))
            }
            19 => _ = driver.apply(FileCommand::Open(file)).wait_for_files(),
            20 => _ = driver.act(Action::Reload).wait_for_files(),
            21 => {
                driver.apply(FileCommand::SaveAs(file.clone())).wait_for_files();
                let saved = read(fs::File::open(file).unwrap()).unwrap();
                self.released.extend(drawings_in(
                    &saved.cells.translated(saved.position.unwrap_or_default()),
                ));
            }
            22..27 => {
                if driver.app.status().undo_name == Some("Paste") {
                    undone.extend(done.pop().inspect(|it| _ = self.owed.remove(it)));
                }
                driver.act(Action::Undo);
            }
            27..30 => {
                if driver.app.status().redo_name == Some("Paste") {
                    done.extend(undone.pop().inspect(|&it| _ = self.owed.insert(it)));
                }
                driver.act(Action::Redo);
            }
            choice => {
                let offers = driver.wait_for_files().offers();
                let Some(source) = offers.get(random.random_range(0..offers.len().max(1))) else {
                    return;
                };
                if choice == 30 {
                    driver.apply(FileCommand::Restore(source.clone()));
                } else {
                    let before = self.check(folder, "before discarding");
                    driver.apply(FileCommand::Discard(source.clone())).apply(Command::CloseDialog);
                    self.released.extend(before.difference(&restorable(folder)));
                }
            }
        }
    }

    fn check(&self, folder: &Path, case: &str) -> BTreeSet<i64> {
        let found = restorable(folder);
        let lost: Vec<_> =
            self.owed.difference(&self.released).filter(|it| !found.contains(it)).collect();
        assert!(lost.is_empty(), "{case}: drawings {lost:?} are lost");
        found
    }
}

#[test]
fn after_any_commands_and_a_kill_every_drawing_can_be_had_back() {
    for seed in 0..10 {
        let (folder, mut random) = (tempfile::tempdir().unwrap(), seeded(seed));
        let (mut driver, mut model) = (open(folder.path()), Model::default());
        for count in 1..=90 {
            model.do_something(&mut driver, folder.path(), &mut random);
            if count % 15 == 0 {
                driver.wait_for_files();
                model.check(folder.path(), &format!("seed {seed}, command {count}"));
            }
        }
        assert!(model.owed.difference(&model.released).count() > 0, "seed {seed} tests nothing");
    }
}

#[test]
fn a_drawing_outlasts_stepping_back_a_reset_and_a_change_in_its_past() {
    let ways: [fn(&mut Driver) -> &mut Driver; 4] = [
        |driver| driver.act(Action::BackOne),
        |driver| driver.act(Action::Reset),
        |driver| {
            driver.apply(Command::GoTo(1.into())).apply(Command::SetRule("Seeds".parse().unwrap()))
        },
        |driver| driver.act(Action::Reset).act(Action::Undo).act(Action::Redo),
    ];
    for (case, leave) in ways.into_iter().enumerate() {
        let folder = tempfile::tempdir().unwrap();
        let mut driver = open(folder.path());
        let drawn = draw(driver.apply(Command::GoTo(4.into())), 0).cells();
        assert_eq!(leave(&mut driver).cells().population(), 0);
        drop(driver);
        let mut driver = open(folder.path());
        assert_eq!(driver.offers().len(), 1, "case {case}");
        assert_eq!(
            (driver.restore_newest().cells(), driver.generation()),
            (drawn, 4),
            "case {case}"
        );
    }
}

#[test]
fn each_replaced_drawing_has_its_own_file_name_and_thumbnail() {
    let folder = tempfile::tempdir().unwrap();
    let mut driver = open(folder.path());
    driver.stamp("bo$2bo$3o!", [5, 5]).act(Action::Clear);
    assert!(driver.notice().contains("put aside"));
    driver.apply(Command::Load(find("block").unwrap())).stamp("3o!", [0, 3]).act(Action::Clear);
    driver.stamp("o!", [0, 0]);
    drop(driver);

    let mut driver = open(folder.path());
    let previews = driver
        .wait_for_files()
        .app
        .modals
        .offers
        .list
        .iter()
        .map(|it| it.preview.as_ref().unwrap());
    let mut previews: Vec<_> =
        previews.map(|it| (it.name.as_str(), it.thumbnail.clone())).collect();
    previews.sort_by_key(|(_, thumbnail)| thumbnail.dots.len());
    let whole = |rle: &str| zivot::library::Thumbnail::of(&read(rle.as_bytes()).unwrap().cells, 8);
    let expected = [("Untitled", "o!"), ("Untitled", "bo$2bo$3o!"), ("Block", "2o$2o2$3o!")];
    assert_eq!(previews, expected.map(|(name, rle)| (name, whole(rle))));
}

#[test]
fn undoing_in_one_document_leaves_anothers_file() {
    let folder = tempfile::tempdir().unwrap();
    let mut driver = open(folder.path());
    draw(&mut driver, 0).apply(FileCommand::OpenText("2o$2o!".into())).wait_for_files();
    draw(&mut driver, 1).wait_for_files().act(Action::Undo).wait_for_files();
    assert_eq!((restorable(folder.path()), autosaves(folder.path()).len()), ([0].into(), 1));
    // Going back to it takes up its file again, and undoing that drawing too leaves nothing.
    assert!(driver.act(Action::Undo).offers().is_empty() && driver.app.is_modified());
    driver.act(Action::Undo).wait_for_files();
    assert_eq!(autosaves(folder.path()).len(), 0);
}

#[test]
fn a_drawing_outlasts_the_limit_on_history() {
    let folder = tempfile::tempdir().unwrap();
    let mut driver = open(folder.path());
    driver
        .apply(Command::SetHistoryLimit(HistoryLimit { mebibytes: 1 }))
        .apply(Command::GoTo(2.into()));
    draw(&mut driver, 0).select(rect(0, -3000, 1500, 1500));
    driver.on_selection(OnSelection::Invert).on_selection(OnSelection::Invert).act(Action::StepOne);
    assert!(driver.app.live().timeline().span()[0] == 2 && driver.app.is_modified());
    driver.wait_for_files();
    assert_eq!(restorable(folder.path()), [0].into());
}

#[test]
fn quitting_asks_only_if_work_would_be_lost() {
    let folder = tempfile::tempdir().unwrap();
    assert!(draw(&mut open(folder.path()), 0).act(Action::Quit).app.wants_to_quit());
    assert_eq!(restorable(folder.path()), [0].into());

    let blocked = tempfile::tempdir().unwrap();
    fs::write(blocked.path().join("data"), "in the way").unwrap();
    assert!(open(blocked.path()).act(Action::Quit).app.wants_to_quit());
    let mut driver = open(blocked.path());
    assert!(!draw(&mut driver, 0).act(Action::Quit).answer("Save…").app.wants_to_quit());
    assert!(driver.app.files.paths.prompt().is_some());
    // Work that is out of sight counts too, and comes back from memory.
    driver
        .apply(FileCommand::ClosePrompt)
        .act(Action::Clear)
        .act(Action::Quit)
        .answer("Show the work");
    assert_eq!(drawings_in(&driver.restore_newest().cells()), [0].into());
    driver.apply(FileCommand::SaveAs(blocked.path().join("missing/a.rle"))).act(Action::Quit);
    assert!(!driver.app.wants_to_quit() && driver.notice().contains("could not save"));
    driver.apply(FileCommand::SaveAs(blocked.path().join("a.rle"))).act(Action::Quit);
    assert!(driver.app.wants_to_quit());
    let mut driver = open(blocked.path());
    assert!(draw(&mut driver, 0).act(Action::Quit).answer("Discard and quit").app.wants_to_quit());
    fs::remove_file(blocked.path().join("data")).unwrap();
}
