//! The workbench when its device is lost, or its folders cannot be written.

use std::fs;

use crate::prelude::*;

use crate::commands::Driver;
use crate::history::{do_something, seeded};
use crate::support::{assert_same_cells, gpu, reference_after};

fn lose_device(app: &Workbench) {
    let gpu = app.render.gpu().unwrap();
    gpu.device.destroy();
    assert!(gpu.wait().is_err());
}

/// Nothing may hold the old device when the new one is opened.
fn reopen_device(app: &mut Workbench) {
    let old = app.render.gpu().unwrap().downgrade();
    app.leave_device();
    crate::x_server::eventually("the old device to go", || {
        app.finish_jobs();
        app.update(std::time::Instant::now());
        (!old.is_held()).then_some(())
    });
    app.move_to(&gpu()).unwrap();
    app.finish_jobs();
}

fn replace_device(driver: &mut Driver) {
    reopen_device(&mut driver.app);
    assert!(driver.notice().contains("restarted"));
    driver.run_until("the way back", |app| app.live().timeline().seeking().is_none());
}

#[test]
fn a_lost_device_loses_no_cells_and_no_history() {
    let mut driver = Driver::on_soup("Life:T60,40");
    let (start, mut random) = (driver.cells(), seeded(7));
    for round in 0..4 {
        (0..25).for_each(|_| do_something(&mut driver, &mut random));
        driver.act(Action::Use(Tool::Pan)).act(Action::Pause);
        let first = driver.app.tabs.active().id;
        driver.act(Action::Compare).apply(Command::ShowTab(first));
        let state = |driver: &Driver| {
            (driver.cells(), driver.generation(), driver.app.title(), driver.app.status().undo_name)
        };
        let before = state(&driver);
        lose_device(&driver.app);
        driver.frame();
        replace_device(&mut driver);
        assert!(state(&driver) == before && driver.app.tabs.partner().is_some(), "round {round}");
    }
    while driver.app.status().undo_name.is_some() {
        driver.act(Action::Undo);
    }
    assert_same_cells(&driver.cells(), &start, "undone");
}

/// A glider is back in place on this torus every 160 generations.
#[test]
fn a_run_goes_on_from_its_last_copy_on_a_new_device() {
    let mut driver = Driver::on_text("x = 3, y = 3, rule = Life:T40,40\nbo$2bo$3o!");
    let start = driver.cells();
    driver.apply(Command::SetSpeed(Speed::FlatOut)).act(Action::RunOrPause);
    // A copy is kept after every few seconds of stepping.
    crate::x_server::eventually("a copy on the host", || {
        (0..50).for_each(|_| driver.frame());
        lose_device(&driver.app);
        driver.frame();
        reopen_device(&mut driver.app);
        (driver.generation() > 0).then_some(())
    });
    let [_, goal] = driver.app.live().timeline().seeking().unwrap();
    driver.run_until("the run", |app| app.live().generation() > goal).act(Action::Pause);
    let grid = driver.app.world().grid();
    let expected = reference_after(grid, &Rule::LIFE, &start, 0..driver.generation() % 160);
    assert_same_cells(&driver.cells(), &expected, "carried on");
}

#[test]
fn any_command_on_a_lost_device_is_harmless() {
    let mut driver = Driver::on_soup("Life:T60,40");
    driver.act(Action::StepOne).act(Action::SelectAll).act(Action::Toggle(Switch::Trails));
    let cells = driver.cells();
    lose_device(&driver.app);
    for binding in Action::bindings().filter(|it| it.action != Action::CloseTab) {
        driver.app.apply(Command::Do(binding.action));
        driver.frame();
        driver.app.prepare_frame(0.0);
    }
    replace_device(&mut driver);
    let first = driver.app.tabs.all()[0].id;
    driver
        .apply(Command::ShowTab(first))
        .apply(Command::CloseDialog)
        .act(Action::Use(Tool::Pan))
        .act(Action::Pause);
    let mut was_seen = driver.cells() == cells;
    while driver.app.status().undo_name.is_some() {
        was_seen |= driver.act(Action::Undo).cells() == cells;
    }
    assert!(was_seen);
}

#[test]
fn work_that_could_not_be_autosaved_is_tried_again_on_quitting() {
    let folder = tempfile::tempdir().unwrap();
    let open = || Driver::keeping_in("3o!", Some(folder.path()));
    let mut driver = open();
    fs::write(folder.path().join("data"), "in the way").unwrap();
    let drawn = driver.draw([5, 5], [9, 5]).wait_for_files().cells();
    assert!(driver.notice().contains("could not autosave"));
    fs::remove_file(folder.path().join("data")).unwrap();
    drop(driver);
    assert_eq!(open().restore_newest().cells(), drawn);
}

#[test]
fn two_windows_each_keep_their_work() {
    let folder = tempfile::tempdir().unwrap();
    let open = || Driver::keeping_in("3o!", Some(folder.path()));
    let (mut first, mut second) = (open(), open());
    let mut drawn = [first.draw([5, 5], [9, 5]).cells(), second.draw([5, 5], [5, 8]).cells()];
    first.act(Action::SetTheme(Theme::Paper)).wait_for_files();
    second.act(Action::Toggle(Switch::Graph)).wait_for_files();
    drop((first, second));

    let mut later = [open(), open()];
    let mut restored = later.each_mut().map(|driver| driver.restore_newest().cells());
    [&mut drawn, &mut restored].into_iter().for_each(|both| both.sort_by_key(Cells::population));
    assert_eq!(restored, drawn);
    assert!(later[0].app.shows(Switch::Graph) && later[0].app.settings.look.theme == Theme::Paper);
}
