//! Tabs: each with its own document, two side by side, and the last window's.

use std::fs;
use std::path::Path;

use egui::{Key, Modifiers};

use crate::commands::{Driver, rect};
use crate::prelude::*;
use crate::support::{assert_same_cells, reference_after, rule};
use crate::user::User;

fn names(driver: &Driver) -> Vec<String> {
    driver.app.tabs.all().iter().map(Tab::name).collect()
}

fn open<'a>(driver: &'a mut Driver, folder: &Path, name: &str, text: &str) -> &'a mut Driver {
    fs::write(folder.join(name), text).unwrap();
    driver.apply(FileCommand::Open(folder.join(name))).wait_for_tabs()
}

#[test]
fn each_tab_has_its_own_world_history_view_and_speed() {
    let (mut driver, folder) = (Driver::on_soup("Life:T60,40"), tempfile::tempdir().unwrap());
    driver.apply(Command::GoTo(7.into())).act(Action::Scale(4)).act(Action::Faster);
    let state = |driver: &Driver| {
        let status = driver.app.status();
        (
            driver.cells(),
            status.generation.clone(),
            status.playback.speed,
            status.undo_name,
            driver.app.camera().clone(),
        )
    };
    let soup = state(&driver);
    open(&mut driver, folder.path(), "a.rle", "x = 3, y = 1, rule = B36/S23\n3o!")
        .act(Action::StepOne);
    assert_eq!(driver.app.status().playback.speed, soup.2);
    let file = state(driver.act(Action::Slower));
    assert!(file.1 == 1 && file.2 != soup.2 && driver.app.title().starts_with("a.rle - HighLife"));
    assert!(
        state(driver.act(Action::NextTab)) == soup && state(driver.act(Action::NextTab)) == file
    );
    assert_eq!(names(driver.act(Action::NewTab)), ["Soup", "a.rle", "Untitled"]);
    // A file takes the place of a tab that is still blank.
    assert_eq!(names(open(&mut driver, folder.path(), "b.rle", "o!")), ["Soup", "a.rle", "b.rle"]);
    assert!(state(driver.act(Action::CloseTab)) == file);
    assert_eq!(names(driver.act(Action::CloseTab).act(Action::CloseTab)), ["Untitled"]);
}

#[test]
fn only_the_tab_on_show_runs() {
    let mut driver = Driver::on_soup("Life:T60,40");
    driver.act(Action::RunOrPause).run_until("a run", |app| app.live().generation() > 3);
    let left_at = driver.generation();
    driver.act(Action::NewTab);
    (0..5).for_each(|_| driver.frame());
    assert_eq!(driver.act(Action::PreviousTab).generation(), left_at);
    driver.run_until("the run", |app| app.live().generation() > left_at);
}

#[test]
fn cells_are_copied_from_one_tab_to_another() {
    let mut driver = Driver::on_text("bo$2bo$3o!");
    let glider = driver.cells();
    let text = driver.select(rect(0, 0, 3, 3)).on_selection(OnSelection::Cut).copied();
    assert_eq!(driver.act(Action::NewTab).stamp(&text, [0, 0]).cells(), glider);
    assert_eq!(driver.act(Action::PreviousTab).cells().population(), 0);
}

#[test]
fn each_tab_has_a_recovery_file_and_closing_one_loses_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let mut driver = Driver::keeping_in("3o!", Some(folder.path()));
    driver.draw([5, 5], [9, 5]);
    let second = driver.act(Action::NewTab).draw([0, 0], [0, 6]).wait_for_files().cells();
    let autosaves = fs::read_dir(folder.path().join("data/autosave")).unwrap().flatten();
    assert_eq!(autosaves.filter(|it| it.path().extension().unwrap() == "json").count(), 2);
    assert!(driver.offers().is_empty());
    driver.apply(Command::DismissNotice).act(Action::CloseTab);
    assert!(driver.notice().contains("put aside") && driver.restore_newest().cells() == second);
}

#[test]
fn the_next_start_reopens_the_tabs_each_at_its_view() {
    let folder = tempfile::tempdir().unwrap();
    let mut driver = Driver::keeping_in("3o!", Some(folder.path()));
    driver
        .apply(Command::Load(find("pulsar").unwrap()))
        .apply(Command::GoTo(4.into()))
        .act(Action::Scale(2));
    open(&mut driver, folder.path(), "a.rle", "bo$2bo$3o!").apply(Command::GoTo(9.into()));
    driver.apply(Command::Pan(Offset::new(333.0, -71.5)));
    driver.act(Action::NewTab).draw([0, 0], [6, 0]).act(Action::Scale(32)).act(Action::PreviousTab);
    let tour = |driver: &mut Driver| {
        [0; 3].map(|_| {
            let (app, corner) = (&driver.app, Offset::new(-100.0, 90.0));
            let view = (app.camera().cell_at(corner), app.camera().points_per_cell());
            let state = (app.title(), driver.cells(), driver.generation(), view);
            driver.act(Action::NextTab);
            state
        })
    };
    let before = tour(&mut driver);
    drop(driver);

    let desktop = Desktop { data_folder: Some(folder.path().join("data")), ..Desktop::default() };
    let soup = Document::of_soup(
        Soup::default(),
        &Overrides { size: Some(Size::new(64, 64)), ..Overrides::default() },
    );
    let mut driver = Driver::of(crate::commands::launch(soup, MemoryLimit::default(), desktop));
    assert_eq!(driver.notice(), "last time, 3 tabs were open");
    driver.act(Action::ReopenTabs).wait_for_tabs();
    assert_eq!(names(&driver), ["Pulsar", "a.rle", "Untitled"]);
    assert_eq!(tour(&mut driver), before);
    assert!(driver.offers().is_empty());
}

#[test]
fn two_tabs_side_by_side_share_their_time() {
    let (mut driver, grid) = (Driver::on_soup("Life:T70,50"), Grid::new(70, 50, Edge::Torus));
    let start = driver.cells();
    let check = |driver: &mut Driver, rules: [&str; 2]| {
        let [own, other] =
            rules.map(|it| reference_after(grid, &rule(it), &start, 0..driver.generation()));
        assert_same_cells(&driver.cells(), &own, rules[0]);
        assert_same_cells(&driver.app.partner_world().cells().unwrap(), &other, rules[1]);
    };
    driver
        .act(Action::Compare)
        .act(Action::RunOrPause)
        .run_until("a run", |app| app.live().generation() > 20);
    check(driver.act(Action::Pause), ["HighLife", "Life"]);
    check(driver.act(Action::BackOne), ["HighLife", "Life"]);
    driver.apply(Command::SetRule("345/2/4".parse().unwrap())).act(Action::Reset);
    check(driver.apply(Command::SetStepSize(9.into())).act(Action::Step), ["345/2/4", "Life"]);
    // The other side takes over the step size and the view.
    let scale = driver.act(Action::Scale(32)).act(Action::NextTab).app.camera().points_per_cell();
    check(driver.act(Action::Step), ["Life", "345/2/4"]);
    assert_eq!((driver.generation(), scale), (18, 32.0));
    assert!(driver.act(Action::SideBySide).app.tabs.partner().is_none());
}

#[test]
fn the_cells_that_differ_are_marked() {
    let (mut driver, folder) = (Driver::on_text("2o$2o!"), tempfile::tempdir().unwrap());
    open(&mut driver, folder.path(), "b.rle", "2o3bo$2o3bo!")
        .act(Action::SideBySide)
        .act(Action::Scale(8))
        .act(Action::Toggle(Switch::GridLines));
    let marked_cells = |driver: &mut Driver| {
        let screen = Offscreen::new(driver.app.render.gpu().unwrap(), [600, 400]).unwrap();
        let count = |tab: &Tab| {
            let drawing = driver.app.drawing(ViewId::Tab(tab.id), Viewport::whole([600, 400]));
            screen.draw(drawing.as_slice(), [0; 3]).unwrap();
            let pixels = screen.picture().unwrap().pixels;
            [Palette::NIGHT.alive, Palette::NIGHT.ghost]
                .map(|it| pixels.iter().filter(|&&pixel| pixel == it).count() / 64)
        };
        Vec::from_iter(driver.app.tabs.shown().map(count))
    };
    assert_eq!(marked_cells(&mut driver), [[4, 0], [4, 2]]);
    assert_eq!(marked_cells(driver.act(Action::Toggle(Switch::Differences))), [[4, 0], [6, 0]]);
}

#[test]
fn the_tab_bar_shows_only_with_two_and_follows_keys_and_clicks() {
    let mut user = User::new();
    let press = |user: &mut User, key| {
        user.harness.key_press_modifiers(Modifiers::COMMAND | Modifiers::CTRL, key);
        user.wait();
        user.app().tabs.active().name()
    };
    assert!(!user.sees("Close Soup"));
    assert_eq!(
        [Key::T, Key::Tab, Key::Tab].map(|key| press(&mut user, key)),
        ["Untitled", "Soup", "Untitled"]
    );
    user.click("Close Soup");
    assert!(user.app().tabs.all().len() == 1 && !user.sees("Close Untitled"));
}
