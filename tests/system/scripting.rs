//! Scripts in the workbench: stopping them, undoing them, their questions, and the console.

use std::time::Duration;

use crate::prelude::*;
use egui::{Event, Key, Modifiers, PointerButton};
use zivot::script::{Program, Question};

use crate::commands::Driver;
use crate::support::{library_cells, reference_after};
use crate::user::{MIDDLE, User};
use crate::x_server::eventually;

const GLIDER: &str = "x = 3, y = 3\nbo$2bo$3o!";

fn script(lua: &str) -> Command {
    ScriptCommand::Run(Program::Text {
        name: "test.lua".to_owned(),
        text: format!("local g = golly() {lua}"),
    })
    .into()
}

fn wait_until(driver: &mut Driver, mut is_done: impl FnMut(&App) -> bool) -> &mut Driver {
    eventually("the script", || {
        let step = |_| {
            driver.frame();
            std::thread::sleep(Duration::from_millis(1));
            is_done(&driver.app)
        };
        (0..200).any(step).then_some(())
    });
    driver
}

fn run<'a>(driver: &'a mut Driver, lua: &str) -> &'a mut Driver {
    wait_until(driver.apply(script(lua)), |app| app.scripts.run.is_none())
}

fn wait_for(user: &mut User, is_done: impl Fn(&User) -> bool) {
    eventually("the script", || {
        user.wait();
        is_done(user).then_some(())
    });
    user.wait();
}

#[test]
fn one_undo_takes_back_all_that_a_script_did() {
    let mut driver = Driver::on_text(GLIDER);
    let before = driver.cells();
    run(
        &mut driver,
        "g.new('R') g.setrule('B36/S23') g.putcells(zivot.cells('acorn')) g.run(50) g.setcell(99, 9, 1) g.select({0, 0, 2, 2}) g.show('done')",
    );
    let mut expected =
        reference_after(Grid::OPEN, &"B36/S23".parse().unwrap(), &library_cells("acorn"), 0..50);
    expected.set(Point::new(99, 9), 1);
    assert_eq!(
        (driver.cells(), driver.notice(), driver.app.is_modified()),
        (expected.clone(), "done".to_owned(), true)
    );
    driver.act(Action::Undo);
    assert_eq!((driver.cells(), driver.generation(), driver.app.selection()), (before, 0, None));
    assert!(*driver.app.world().rule() == Rule::LIFE && !driver.app.is_enabled(Action::Undo));
    assert_eq!(driver.act(Action::Redo).cells(), expected);
}

#[test]
fn a_scripts_step_lasts_only_as_long_as_its_cells() {
    let mut driver = Driver::on_text(GLIDER);
    assert_eq!(run(&mut driver, "g.setbase(8) g.setstep(2)").act(Action::Step).generation(), 64);
    driver.act(Action::Clear).act(Action::Step);
    assert_eq!((driver.generation(), driver.app.status().playback.speed), (1, Speed::default()));
}

#[test]
fn a_drawing_that_a_script_replaces_is_put_aside() {
    for lua in [
        "g.new('other')",
        "g.addlayer() g.setlayer(0) g.dellayer()",
        "g.new('') g.run(4) g.setgen('0') g.new('')",
    ] {
        let folder = tempfile::tempdir().unwrap();
        let mut driver = Driver::keeping_in(GLIDER, Some(folder.path()));
        let drawn = driver.draw([-4, -3], [4, -3]).cells();
        assert_eq!(run(&mut driver, lua).wait_for_files().cells().population(), 0);
        assert_eq!(driver.restore_newest().cells(), drawn, "{lua}");
    }
}

#[test]
fn that_undo_reaches_every_layer() {
    let mut driver = Driver::on_text(GLIDER);
    let before = driver.cells();
    driver.act(Action::NewTab).draw([0, 0], [3, 0]);
    run(
        &mut driver,
        "g.dellayer() g.run(9) g.addlayer() g.setcell(0, 0, 1) g.addlayer() g.setname('last')",
    );
    assert_eq!(
        (driver.app.tabs.all().len(), driver.app.tabs.active().name()),
        (3, "last".to_owned())
    );
    driver.act(Action::Undo).wait_for_tabs();
    let cells = driver
        .app
        .tabs
        .all()
        .iter()
        .map(|tab| driver.app.session_of(tab.id).world().cells().unwrap());
    assert_eq!(Vec::from_iter(cells), [before, (0..4).map(|x| Point::new(x, 0)).collect()]);
}

#[test]
fn escape_stops_a_tight_loop_and_nothing_else_gets_in_its_way() {
    for lua in [
        "while true do end",
        "coroutine.wrap(function() while true do end end)()",
        "while true do pcall(function() while true do end end) end",
        "g.run(1 << 62) g.sleep(1e9)",
    ] {
        let mut driver = Driver::on_soup("Life:T300,300");
        driver.app.apply(script(&format!("g.show('ready') {lua}")));
        wait_until(&mut driver, |app| app.scripts.run.as_ref().unwrap().message == "ready");
        driver.app.apply(Command::Do(Action::Clear));
        assert!(driver.notice().contains("Esc stops it"));
        driver.app.apply(Command::Do(Action::Pause));
        wait_until(&mut driver, |app| app.scripts.run.is_none());
        assert!(driver.notice() == "stopped test.lua" && driver.cells().population() > 0);
    }
}

#[test]
fn a_script_is_trusted_only_once_the_user_says_so() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("new.txt");
    for answer in [None, Some(String::new())] {
        let mut driver = Driver::on_text(GLIDER);
        driver.apply(script(&format!("io.open([[{}]], 'w')", path.display())));
        let is_asked = |app: &App| {
            matches!(app.scripts.run.as_ref().unwrap().question(), Some(Question::Trust(_)))
        };
        wait_until(&mut driver, is_asked).apply(ScriptCommand::Answer(answer.clone()));
        wait_until(&mut driver, |app| app.scripts.run.is_none());
        assert_eq!(
            [path.exists(), driver.notice().is_empty()],
            [answer.is_some(); 2],
            "{}",
            driver.notice()
        );
    }
}

#[test]
fn opening_a_file_never_runs_it_unasked() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut driver) = (folder.path().join("a.lua"), Driver::on_text(GLIDER));
    std::fs::write(&path, "golly().run(4)").unwrap();
    driver.apply(FileCommand::Open(path)).wait_for_files();
    assert_eq!(driver.generation(), 0);
    assert_eq!(wait_until(driver.answer("Run"), |app| app.scripts.run.is_none()).generation(), 4);
}

#[test]
fn a_bundles_script_is_only_offered() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut driver) = (folder.path().join("a.zip"), Driver::on_text(GLIDER));
    let files = [
        ("in/init.lua", "golly().run(require 'steps')"),
        ("in/steps.lua", "return 8"),
        ("a.rle", GLIDER),
    ];
    std::fs::write(&path, crate::zips::zipped(&files)).unwrap();
    assert_eq!(driver.apply(FileCommand::Open(path)).wait_for_tabs().generation(), 0);
    let (_, offer) = driver.app.notices.current.as_ref().unwrap().offer.clone().unwrap();
    assert_eq!(wait_until(driver.apply(offer), |app| app.scripts.run.is_none()).generation(), 8);
}

#[test]
fn the_scripts_folder_is_listed_and_a_dialog_grants_its_file() {
    let folder = tempfile::tempdir().unwrap();
    let mut driver = Driver::keeping_in(GLIDER, Some(folder.path()));
    assert_eq!(driver.app.files.scripts.list().len(), 4);
    let lua = "-- Saves it. And more.\nlocal g = golly() g.save(g.savedialog(), 'rle')";
    std::fs::write(folder.path().join("data/scripts/mine.lua"), lua).unwrap();
    let own = driver.app.files.scripts.list().remove(0);
    assert_eq!(own.description, "Saves it");
    wait_until(driver.apply(ScriptCommand::Run(own.program)), |app| {
        app.files.paths.prompt().is_some()
    });
    driver.apply(FileCommand::ForScript(folder.path().join("saved.rle")));
    wait_until(&mut driver, |app| app.scripts.run.is_none());
    assert!(
        std::fs::read_to_string(folder.path().join("saved.rle")).unwrap().contains("bo$2bo$3o!")
    );
}

#[test]
fn the_console_keeps_its_globals_and_its_history() {
    let mut user = User::new();
    user.press(Key::F12);
    for line in ["far = 3", "g.run(far) return g.getgen(), {7, 8}", "nonsense()"] {
        user.harness.event(Event::Text(line.to_owned()));
        user.press(Key::Enter);
        wait_for(&mut user, |user| user.app().scripts.run.is_none());
    }
    assert!(user.sees("3\t{7, 8}") && user.sees("console:1: attempt to call a nil value"));
    (0..3).for_each(|_| user.press(Key::ArrowUp));
    assert_eq!(user.field("Line of Lua"), "far = 3");
}

#[test]
fn a_script_gets_answers_keys_and_clicks() {
    let mut user = User::new();
    user.apply(script("local said = g.getstring('Say?', 'old') g.getevent() g.show('ready') \
        repeat local event = g.getevent() said = said .. (event ~= '' and '/' .. event or '') until event:find('mup') g.show(said)"));
    wait_for(&mut user, |user| user.sees("Say?"));
    user.harness.event(Event::Text("new".to_owned()));
    user.press(Key::Enter);
    wait_for(&mut user, |user| user.sees("ready"));
    user.harness.key_press_modifiers(Modifiers::SHIFT, Key::A);
    user.wait();
    user.drag(PointerButton::Primary, MIDDLE, MIDDLE);
    wait_for(&mut user, |user| user.app().scripts.run.is_none());
    let Point { x, y } = user.cell_under(MIDDLE);
    let notice = &user.app().notices.current.as_ref().unwrap().text;
    assert_eq!(*notice, format!("new/key a shift/kup a/click {x} {y} left none/mup left"));
}

#[test]
fn the_palette_finds_patterns_rules_and_scripts() {
    let mut user = User::new();
    let mut pick = |text: &str| {
        user.apply(Command::Do(Action::Show(Dialog::Palette)));
        user.harness.event(Event::Text(text.to_owned()));
        user.wait();
        user.press(Key::Enter);
        wait_for(&mut user, |user| user.app().scripts.run.is_none());
        (user.app().tabs.active().name(), user.rule())
    };
    assert_eq!(pick("lwss").0, "Lightweight spaceship");
    assert_eq!(
        [pick("seeds").1, pick("b36/s23").1, pick("B357/S8").1],
        ["B2/S", "B36/S23", "B357/S8"]
    );
    assert_eq!(pick("glider-coll"), ("Glider collisions".to_owned(), "B3/S23".to_owned()));
}
