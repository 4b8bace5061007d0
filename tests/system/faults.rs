//! The workbench when its device is lost, or its folders cannot be written.

use std::fs;

use zivot::internals::*;

use crate::hands::Hands;
use crate::history::{do_something, seeded};
use crate::needs::Need;
use crate::support::{assert_same_cells, gpu, reference_after};

tests! {
    needs [Need::Adapter];
    a_lost_device_loses_no_cells_and_no_history,
    a_run_goes_on_from_its_last_copy_on_a_new_device,
    any_command_on_a_lost_device_is_harmless,
    work_that_could_not_be_autosaved_is_tried_again_on_quitting,
    two_windows_each_keep_their_work,
}

fn lose_device(app: &App) {
    let gpu = app.world().engine().gpu();
    gpu.device.destroy();
    assert!(gpu.wait().is_err() && app.has_device_failed());
}

fn replace_device(hands: &mut Hands) {
    hands.app.move_to(&gpu()).unwrap();
    assert!(hands.notice().contains("restarted"));
    hands.run_until("the way back", |app| app.live().timeline().seeking().is_none());
}

fn a_lost_device_loses_no_cells_and_no_history() {
    let mut hands = Hands::on_soup("Life:T60,40");
    let (start, mut random) = (hands.cells(), seeded(7));
    for round in 0..4 {
        (0..25).for_each(|_| do_something(&mut hands, &mut random));
        hands.act(Action::Use(Tool::Pan)).act(Action::Pause);
        hands.apply(Command::SetRivalRule(Rule::LIFE));
        let state = |hands: &Hands| {
            (hands.cells(), hands.generation(), hands.app.title(), hands.app.undo_name())
        };
        let before = state(&hands);
        lose_device(&hands.app);
        hands.frame();
        replace_device(&mut hands);
        assert!(state(&hands) == before && hands.app.rival().is_some(), "round {round}");
    }
    while hands.app.undo_name().is_some() {
        hands.act(Action::Undo);
    }
    assert_same_cells(&hands.cells(), &start, "undone");
}

/// A glider is back in place on this torus every 160 generations.
fn a_run_goes_on_from_its_last_copy_on_a_new_device() {
    let mut hands = Hands::on_text("x = 3, y = 3, rule = Life:T40,40\nbo$2bo$3o!");
    let start = hands.cells();
    hands.apply(Command::SetSpeed(Speed::FlatOut)).act(Action::RunOrPause);
    // A copy is kept after every few seconds of stepping.
    crate::x_server::eventually("a copy on the host", || {
        (0..50).for_each(|_| hands.frame());
        lose_device(&hands.app);
        hands.frame();
        hands.app.move_to(&gpu()).unwrap();
        (hands.generation() > 0).then_some(())
    });
    let (goal, _) = hands.app.live().timeline().seeking().unwrap();
    hands.run_until("the run", |app| app.live().generation() > goal).act(Action::Pause);
    let grid = hands.app.world().grid();
    let expected = reference_after(grid, Rule::LIFE, &start, 0..hands.generation() % 160);
    assert_same_cells(&hands.cells(), &expected, "carried on");
}

fn any_command_on_a_lost_device_is_harmless() {
    let mut hands = Hands::on_soup("Life:T60,40");
    hands.act(Action::StepOne).act(Action::SelectAll).act(Action::Toggle(Switch::Trails));
    let cells = hands.cells();
    lose_device(&hands.app);
    for binding in Action::bindings() {
        hands.app.apply(Command::Do(binding.action));
        hands.frame();
        hands.app.prepare_frame();
    }
    replace_device(&mut hands);
    hands.apply(Command::CloseDialog).act(Action::Use(Tool::Pan)).act(Action::Pause);
    let mut was_seen = hands.cells() == cells;
    while hands.app.undo_name().is_some() {
        was_seen |= hands.act(Action::Undo).cells() == cells;
    }
    assert!(was_seen);
}

fn work_that_could_not_be_autosaved_is_tried_again_on_quitting() {
    let folder = tempfile::tempdir().unwrap();
    let open = || Hands::keeping_in("3o!", Some(folder.path()));
    let mut hands = open();
    fs::write(folder.path().join("data"), "in the way").unwrap();
    let drawn = hands.draw([5, 5], [9, 5]).wait_for_files().cells();
    assert!(hands.notice().contains("could not autosave"));
    fs::remove_file(folder.path().join("data")).unwrap();
    drop(hands);
    assert_eq!(open().restore_newest().cells(), drawn);
}

fn two_windows_each_keep_their_work() {
    let folder = tempfile::tempdir().unwrap();
    let open = || Hands::keeping_in("3o!", Some(folder.path()));
    let (mut first, mut second) = (open(), open());
    let mut drawn = [first.draw([5, 5], [9, 5]).cells(), second.draw([5, 5], [5, 8]).cells()];
    first.act(Action::SetTheme(Theme::Paper)).wait_for_files();
    second.act(Action::Toggle(Switch::Graph)).wait_for_files();
    drop((first, second));

    let mut later = [open(), open()];
    let mut restored = later.each_mut().map(|hands| hands.restore_newest().cells());
    [&mut drawn, &mut restored].into_iter().for_each(|both| both.sort_by_key(Cells::population));
    assert_eq!(restored, drawn);
    assert!(
        later[0].app.shows(Switch::Graph) && later[0].app.settings().look.theme == Theme::Paper
    );
}
