//! Opening, pasting, dropping and saving in the window, with no system dialog to be had.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::prelude::*;
use egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable;

use crate::user::User;
use crate::x_server::eventually;

const ROW: &str =
    "#N Row\n#O Somebody\n#C Three in a line.\nx = 3, y = 1, rule = HighLife:T20,10\n3o!";

struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn with(&self, name: &str, text: &str) -> PathBuf {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, text).unwrap();
        path
    }
}

impl User {
    fn wait_for_files(&mut self) {
        self.wait();
        eventually("the file", || {
            self.wait();
            (!self.app().is_busy()).then_some(())
        });
    }

    fn give_path(&mut self, shortcut: Key, path: &Path) {
        let shift = if shortcut == Key::S { Modifiers::SHIFT } else { Modifiers::NONE };
        self.harness.key_press_modifiers(Modifiers::COMMAND | shift, shortcut);
        self.wait();
        self.enter("Path", path.to_str().unwrap());
    }

    fn open(&mut self, path: &Path) {
        self.give_path(Key::O, path);
        self.wait_for_files();
    }

    fn choose(&mut self, item: &str) {
        self.click("File");
        self.harness.get_by_label(item).click();
        self.wait_for_files();
    }
}

#[test]
fn a_file_opens_with_its_notes_reloads_and_becomes_recent() {
    let (mut user, folder) = (User::new(), Folder::new());
    user.click("Run");
    user.open(&folder.with("row.rle", ROW));
    assert_eq!(user.app().title(), "row.rle - HighLife (paused) - Zivot");
    assert_eq!(
        (user.cells().population(), user.app().world().grid()),
        (3, Grid::new(20, 10, Edge::Torus))
    );
    assert!(user.sees("Somebody") && user.sees("Three in a line."));
    user.press(Key::I);
    assert!(!user.sees("Somebody"));

    folder.with("row.rle", "4o!");
    user.choose("Reload");
    assert_eq!((user.cells().population(), user.app().world().grid()), (4, Grid::OPEN));
    user.click("Clear");
    user.click("File");
    user.click("Open recent");
    user.harness.get_by_label("row.rle").click();
    user.wait_for_files();
    assert_eq!(user.cells().population(), 4);
}

#[test]
fn the_prompt_walks_through_folders() {
    let (mut user, folder) = (User::new(), Folder::new());
    folder.with("ships/one.cells", "OO");
    let elsewhere = folder.with("guns/two.cells", "O");
    user.give_path(Key::O, elsewhere.parent().unwrap());
    for name in ["..", "ships"].map(|name| format!("{name}{}", std::path::MAIN_SEPARATOR)) {
        user.click(&name);
    }
    user.click("one.cells");
    user.wait_for_files();
    assert_eq!(user.cells().population(), 2);
}

#[test]
fn saving_writes_the_generation_on_show_with_its_notes() {
    let (mut user, folder) = (User::new(), Folder::new());
    user.open(&folder.with("row.rle", ROW));
    user.press(Key::Period);
    user.choose("Save as…");
    assert!(user.field("Path").ends_with("row-2.rle"));
    user.click("Cancel");
    let target = folder.with("saved.mc.gz", "old");
    user.give_path(Key::S, &target.with_extension("doc"));
    assert!(user.sees("The extension picks the format, and Zivot writes"));
    user.type_in("Path", target.to_str().unwrap());
    user.click("Replace");
    user.wait_for_files();
    let saved = read(fs::File::open(target).unwrap()).unwrap();
    assert_eq!(saved.cells, Point::new(0, -1).line_to(Point::new(0, 1)).collect());
    assert_eq!((saved.generation, saved.notes.author.as_deref()), (1.into(), Some("Somebody")));

    for (name, message) in
        [("row.cells", "cannot hold"), ("missing/row.rle", "Could not save row.rle")]
    {
        user.give_path(Key::S, &folder.0.path().join(name));
        user.wait_for_files();
        assert!(user.sees(message), "{name}");
    }
}

#[test]
fn the_clipboard_and_dropped_files_open() {
    #[derive(Debug)]
    struct Dropped(PathBuf);
    impl egui::DroppedFile for Dropped {
        fn path(&self) -> &Path {
            &self.0
        }

        fn bytes(&self) -> Result<Vec<u8>, String> {
            fs::read(&self.0).map_err(|error| error.to_string())
        }
    }
    let (mut user, folder) = (User::new(), Folder::new());
    user.choose("Open clipboard");
    let app = &mut user.harness.state_mut().0;
    let Some(ClipboardRequest::Read(answer)) = app.clipboard_request.take() else {
        panic!("not asked")
    };
    app.apply(answer("Try this!\r\nx = 3, y = 3, rule = LifeHistory\r\n3A$A2B$BA!".into()));
    user.wait_for_files();
    assert_eq!((user.cells().population(), user.rule().as_str()), (8, "LifeHistory"));
    user.harness.input_mut().dropped_files.push(Arc::new(Dropped(folder.with("row.rle", ROW))));
    user.wait_for_files();
    assert_eq!(user.cells().population(), 3);
}

#[test]
fn a_file_that_fails_leaves_the_cells_alone() {
    let overrides = Overrides { size: Some(Size::new(50, 50)), ..Overrides::default() };
    let mut user = User::launching(
        Document::of_soup(Soup::default(), &overrides),
        MemoryLimit { mebibytes: 1 },
    );
    let (folder, cells) = (Folder::new(), user.cells());
    for (text, cause) in [
        ("x = 3, y = 1\n3?!", "line 2"),
        ("x = 3, y = 1, rule = B2/S:T9000000\no!", "would fit"),
        ("x = 3, y = 1, rule = B2/S\n99999o!", "limit of 1 MiB"),
    ] {
        user.open(&folder.with("bad.rle", text));
        assert!(user.sees("Could not open bad.rle") && user.sees(cause), "{cause}");
        assert!(user.cells() == cells && user.rule() == "B3/S23");
    }
}

/// A named pipe that nobody writes to never finishes loading.
#[test]
fn a_slow_load_can_be_cancelled() {
    let (mut user, folder) = (User::new(), Folder::new());
    let (pipe, cells) = (folder.0.path().join("slow.rle"), user.cells());
    crate::support::succeed(std::process::Command::new("mkfifo").arg(&pipe));
    user.harness.state_mut().0.apply(FileCommand::Open(pipe).into());
    crate::x_server::eventually("its progress", || {
        user.wait();
        user.sees("Opening slow.rle").then_some(())
    });
    user.click("Cancel");
    assert!(!user.app().is_busy() && user.cells() == cells);
}

#[test]
fn while_a_file_loads_its_commands_wait_and_no_population_shows() {
    let (mut user, folder) = (User::new(), Folder::new());
    let pipe = folder.0.path().join("slow.rle");
    crate::support::succeed(std::process::Command::new("mkfifo").arg(&pipe));
    let population = user.cells().population();
    let population = format!("{},{:03}", population / 1000, population % 1000);
    assert!(user.sees(&population));
    user.harness.state_mut().0.apply(FileCommand::Open(pipe.clone()).into());
    user.harness.key_press_modifiers(Modifiers::SHIFT, Key::N);
    user.wait();
    user.enter("Generation number", "35328");
    assert!(!user.sees(&population) && user.app().live().generation() == 0);
    fs::write(&pipe, "3o!").unwrap();
    user.wait_for_files();
    assert_eq!((user.cells().population(), user.app().live().generation()), (3, 35328.into()));

    // Nor does it show between a load and its first count.
    let app = &mut user.harness.state_mut().0;
    app.apply(Command::Do(Action::Undo));
    app.apply(Command::Load(find("block").unwrap()));
    assert!(app.live().count().is_none());
}

#[test]
fn a_picture_with_no_plain_background_is_asked_about() {
    let (mut user, folder) = (User::new(), Folder::new());
    let path = folder.0.path().join("glider.png");
    let mut encoder = png::Encoder::new(fs::File::create(&path).unwrap(), 3, 3);
    encoder.set_color(png::ColorType::Grayscale);
    encoder.write_header().unwrap().write_image_data(&[255, 0, 255, 255, 255, 0, 0, 0, 0]).unwrap();
    user.open(&path);
    assert!(user.sees("Which colour is alive?"));
    user.press(Key::Enter);
    user.wait_for_files();
    assert_eq!(user.cells(), read(&b"bo$2bo$3o!"[..]).unwrap().cells);
    user.open(&path);
    user.click("Light");
    user.wait_for_files();
    user.choose("Reload");
    assert!(user.cells().population() == 4 && user.app().modals.confirmation.is_none());
}

#[test]
fn a_file_opens_at_the_users_own_speed() {
    let (folder, mut driver) = (Folder::new(), crate::commands::Driver::on_text("3o!"));
    let open = FileCommand::Open(folder.with("row.rle", ROW));
    for own in [Speed::default(), Speed::Limited(500.0)] {
        driver.apply(Command::SetSpeed(own));
        for name in ["block", "sawtooth 1"] {
            driver.apply(Command::Load(find(name).unwrap()));
        }
        assert_ne!(driver.app.live().playback().speed, own);
        assert_eq!(driver.apply(open.clone()).wait_for_files().app.live().playback().speed, own);
    }
}

#[test]
fn what_is_framed_is_clear_of_the_notes_and_the_toolbar() {
    let (mut user, folder) = (User::new(), Folder::new());
    for (name, cells) in [("Square", "o99$99bo!"), ("Wide", "o39$299bo!"), ("Tall", "o299$19bo!")] {
        user.open(
            &folder.with("a.rle", &format!("#N {name}\n#O Somebody\n#C One\n#C Two\n{cells}")),
        );
        for _ in ["as it opens", "after Fit"] {
            let (bounds, middle) = (
                user.cells().bounds().unwrap(),
                user.harness.get_by_label("Cells").rect().center(),
            );
            let [first, end] =
                [bounds.top_left, bounds.bottom_right() + Point::new(1, 1)].map(|corner| {
                    let place = user.app().camera().place_of(corner);
                    middle + egui::vec2(place.x as f32, place.y as f32)
                });
            let shown = egui::Rect::from_min_max(first, end);
            assert!(shown.size().max_elem() > 400.0, "{name}");
            for label in ["Hide notes", "Edit…", "Erase", "Identify"] {
                assert!(
                    !user.harness.get_by_label(label).rect().intersects(shown),
                    "{name}: {label}"
                );
            }
            user.press(Key::CloseBracket);
            user.press(Key::F);
        }
    }
}
