//! Forum posts: obeying LifeViewer's commands, labels, and copying with the view.

use crate::prelude::*;
use egui::{Key, PointerButton, vec2};
use zivot::format::viewer::LabelEdit;

use crate::commands::Driver;
use crate::support::reference_after;
use crate::user::User;

/// It goes one cell right and one down in four generations.
const GLIDER: &str = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!";

fn post(commands: &str) -> String {
    format!("{GLIDER}\n#C [[ {commands} ]]")
}

fn opening(text: &str) -> Driver {
    let mut driver = Driver::on_text("x = 1, y = 1\no!");
    driver.apply(FileCommand::OpenText(text.to_owned())).wait_for_tabs();
    driver
}

/// Where the top-left corner of the live cells is in the view.
fn corner(driver: &Driver) -> Offset {
    driver.app.camera().place_of(driver.cells().bounds().unwrap().top_left)
}

#[test]
fn a_file_and_the_clipboard_open_with_their_view_and_pace() {
    let folder = tempfile::tempdir().unwrap();
    let (path, text) = (folder.path().join("a.rle"), post("ZOOM 8 X 3 Y -2 GPS 5 STEP 2 GRID OFF"));
    std::fs::write(&path, &text).unwrap();
    let mut from_file = Driver::on_text(GLIDER);
    from_file.apply(FileCommand::Open(path)).wait_for_tabs();
    for mut driver in [from_file, opening(&text)] {
        assert_eq!(corner(&driver), Offset::new(-32.0, 8.0));
        let pace =
            |app: &App| (app.status().playback.speed, app.status().playback.step_size().clone());
        assert_eq!(pace(&driver.app), (Speed::Limited(10.0), 2.into()));
        assert!(driver.app.status().is_at_rest() && !driver.app.is_modified());
        assert!(!driver.app.shows(Switch::GridLines) && !driver.app.shows(Switch::Notes));

        // They were only for that pattern.
        driver.act(Action::Clear);
        assert_eq!(pace(&driver.app), (Speed::default(), 1.into()));
        assert!(driver.app.shows(Switch::GridLines));
    }
}

#[test]
fn a_run_starts_by_itself_and_stops_once_even_within_a_step() {
    let mut driver = opening(&post("AUTOSTART STEP 4 STOP 10"));
    driver.run_until("the stop", |app| app.status().is_at_rest());
    let expected =
        reference_after(Grid::OPEN, &Rule::LIFE, &read(GLIDER.as_bytes()).unwrap().cells, 0..10);
    assert_eq!((driver.generation(), driver.cells()), (10, expected));
    driver.act(Action::RunOrPause).run_until("more", |app| app.status().generation > 10);
}

#[test]
fn a_loop_goes_round_with_the_view_until_it_is_turned_off() {
    let mut driver = opening(&post("AUTOSTART ZOOM 8 GPS 10 STEP 4 LOOP 12 TRACK 1/4 1/4"));
    let (first, mut seen) = (corner(&driver), Vec::new());
    while seen.len() < 7 {
        driver.frame();
        assert_eq!(corner(&driver), first);
        seen.push(driver.generation());
        seen.dedup();
    }
    // A slow frame is caught up with, so a step may go unseen.
    assert!(seen.iter().all(|it| [0, 4, 8].contains(it)) && !seen.is_sorted(), "{seen:?}");
    driver.act(Action::Toggle(Switch::Loop)).run_until("more", |app| app.status().generation > 12);
}

#[test]
fn a_ship_stands_still_however_far_it_goes() {
    let mut driver = Driver::on_text(GLIDER);
    let first = corner(&driver);
    driver.act(Action::Toggle(Switch::Track)).wait_for_tabs();
    for generation in [4, 400, 8] {
        driver.apply(Command::GoTo(generation.into()));
        assert_eq!(corner(&driver), first);
    }
    let mut driver = Driver::on_text("x = 3, y = 1\n3o!");
    driver.act(Action::Toggle(Switch::Track)).wait_for_tabs();
    assert!(driver.notice().contains("oscillator") && !driver.app.shows(Switch::Track));
}

#[test]
fn a_copy_for_a_forum_opens_as_it_looked() {
    let mut driver = opening(&post("ZOOM 4 THEME Blues LABEL 1 -2 8 \"Start\""));
    driver.act(Action::Scale(16)).apply(Command::Pan(Offset::new(40.0, -8.0)));
    driver.apply(Command::SetSpeed(Speed::Limited(250.0))).apply(Command::GoTo(8.into()));
    driver.act(Action::Toggle(Switch::Track)).wait_for_tabs();
    let text = driver.act(Action::CopyForForum).copied();
    let expected = "#C [[ ZOOM 16 X 1 Y -2 GPS 50 STEP 5 TRACK 1/4 1/4 GRID ]]\n\
                    #C [[ THEME Blues LABEL -1 -4 8 FIXED \"Start\" ]]\n";
    assert_eq!(text, format!("{expected}{GLIDER}\n"));
    assert_eq!(corner(&opening(&text)), corner(&driver));
}

#[test]
fn an_apgcode_is_copied_or_the_reason_is_given() {
    let mut driver = Driver::on_text(GLIDER);
    assert_eq!(driver.act(Action::CopyApgcode).wait_for_tabs().copied(), "xq4_153");
    let mut driver = Driver::on_text("x = 2, y = 1\n2o!");
    driver.act(Action::CopyApgcode).wait_for_tabs();
    assert!(driver.notice().contains("dies") && driver.app.clipboard_request.is_none());
}

#[test]
fn a_later_generation_is_saved_with_its_labels_and_its_view_in_place() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("later.rle");
    let mut driver = opening(&post("ZOOM 8 X 0 Y 1 TRACK 1/4 1/4 LABEL 1 -2 8 \"Ship\""));
    driver.apply(Command::EditLabel(LabelEdit::Move(0, [2.0, 0.0])));
    assert!(driver.app.is_modified());
    driver
        .apply(Command::GoTo(40.into()))
        .apply(FileCommand::SaveAs(path.clone()))
        .wait_for_files();
    let text = std::fs::read_to_string(path).unwrap();
    assert!(text.contains("[[ ZOOM 8 X 10 Y 11 TRACK 1/4 1/4 LABEL 13 8 8 \"Ship\" ]]"), "{text}");
    assert!(!driver.app.is_modified());
    assert_eq!(corner(&opening(&text)), corner(&driver));
}

#[test]
fn a_label_is_added_dragged_and_removed_by_hand() {
    let pattern = read(format!("#C A glider.\n{}", post("ZOOM 16 X 0 Y 0")).as_bytes()).unwrap();
    let document = Document::of_pattern(pattern, None, &Overrides::default()).unwrap();
    let mut user = User::launching(document, MemoryLimit::default());
    user.apply(Command::Do(Action::Toggle(Switch::Notes)));
    assert!(user.sees("A glider.") && !user.sees("ZOOM"));
    user.apply(Command::Do(Action::Show(Dialog::Label)));
    user.harness.event(egui::Event::Text("Here".to_owned()));
    user.press(Key::Enter);
    let label = |user: &User| user.app().notes().comments[1].clone();
    assert_eq!(label(&user), "[[ LABEL 1 1 16 \"Here\" ]]");

    let middle =
        egui_kittest::kittest::Queryable::get_by_label(&user.harness, "Cells").rect().center();
    let [from, to] = [middle + vec2(8.0, 8.0), middle + vec2(56.0, -24.0)];
    user.drag(PointerButton::Primary, from, to);
    user.wait();
    assert_eq!(label(&user), "[[ LABEL 4 -1 16 \"Here\" ]]");
    user.drag(PointerButton::Primary, to, to);
    user.wait();
    user.click("Remove");
    assert_eq!(label(&user), "[[ ZOOM 16 X 0 Y 0 ]]");
    user.apply(Command::Do(Action::Undo));
    assert_eq!(label(&user), "[[ LABEL 4 -1 16 \"Here\" ]]");
}
