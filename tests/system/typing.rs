//! Keys that reach the real window all at once, as they do after a slow frame.

use std::fs;
use std::process::Stdio;

use crate::prelude::read;

use crate::x_server::{Process, XServer};

/// Each part is a key, or after a colon text. The program is stopped meanwhile.
fn in_one_frame(x: &XServer, process: &Process, parts: &[&str]) {
    process.signal("STOP");
    for part in parts {
        match part.strip_prefix(':') {
            Some(text) => x.type_text(text),
            None => _ = x.xdotool(&format!("key --delay 0 {part}")),
        }
    }
    process.signal("CONT");
}

/// With no program on the path, there is no system dialog.
fn open(x: &XServer, arguments: &[&str]) -> (Process, String) {
    x.open(x.zivot(arguments).env("PATH", "").stderr(Stdio::piped()))
}

#[test]
fn each_dialog_gets_all_that_is_typed_after_its_key() {
    let x = XServer::start();
    let (process, _) = open(&x, &["block", "--paused"]);
    let keys = [
        ["ctrl+p", ":colour by age", "Return"],
        ["alt+r", ":highlife", "Return"],
        ["shift+i ctrl+a", ":Mine", "Tab Tab Tab Return"],
        ["shift+n", ":12", "Return period period"],
        ["ctrl+s", ":out.rle", "Return ctrl+q"],
    ];
    in_one_frame(&x, &process, keys.as_flattened());
    assert_eq!(process.outcome(), (Some(0), String::new()));
    let saved = read(fs::File::open(x.folder().join("out.rle")).unwrap()).unwrap();
    assert_eq!(
        (saved.notes.name.as_deref(), saved.rule, saved.generation),
        (Some("Mine"), "HighLife".parse().ok(), 14.into())
    );
    let settings = fs::read_to_string(x.folder().join("zivot/settings.json")).unwrap();
    assert!(settings.contains("\"ages\": true") && settings.contains("\"grid_lines\": true"));
}

#[test]
fn a_path_is_typed_opened_edited_and_saved_in_one_frame() {
    let x = XServer::start();
    let (process, window) = open(&x, &["block", "--paused"]);
    let path = x.folder().join("long glider.rle");
    fs::write(&path, "bo$2bo$3o!").unwrap();
    let typed = format!(":{}", path.display());
    in_one_frame(&x, &process, &["ctrl+p", ":open by path", "Return", &typed, "Return"]);
    x.wait_for_title(&window, "long glider.rle - Life (paused) - Zivot");
    // The paste must be of this copy, although both keys were pressed before it was made.
    in_one_frame(&x, &process, &["a ctrl+x ctrl+v x Return ctrl+s ctrl+q"]);
    assert_eq!(process.outcome(), (Some(0), String::new()));
    let cells = read(fs::File::open(path).unwrap()).unwrap().cells;
    assert_eq!(cells, read(&b"bo$o$3o!"[..]).unwrap().cells);
    assert!(!x.folder().join("zivot/settings.json").exists());
}

#[test]
fn unsaved_work_outlasts_each_signal_and_is_answered_for_from_the_keyboard() {
    crate::signals::undo_nohup();
    let x = XServer::start();
    for (name, signal) in [("Block", "TERM"), ("Boat", "HUP"), ("Tub", "INT")] {
        let (process, window) = open(&x, &[name, "--paused"]);
        x.xdotool("key Escape a ctrl+i");
        x.wait_for_title(&window, &format!("*{name} - Life (paused) - Zivot"));
        process.signal(signal);
        assert_eq!(process.outcome().0, Some(130));
    }
    let (process, window) = open(&x, &[]);
    in_one_frame(&x, &process, &["Delete Down Return"]);
    x.wait_for_title(&window, "*Block - Life (paused) - Zivot");
    in_one_frame(&x, &process, &["ctrl+p", ":restore", "Return Return"]);
    x.wait_for_title(&window, "*Boat - Life (paused) - Zivot");
    x.xdotool("key ctrl+q");
    assert_eq!(process.outcome(), (Some(0), String::new()));
    let files = fs::read_dir(x.folder().join("zivot/autosave")).unwrap().flatten();
    assert_eq!(files.filter(|file| file.path().extension().unwrap() == "json").count(), 2);
}

#[test]
fn a_name_that_is_still_being_typed_outlasts_quitting() {
    let x = XServer::start();
    let (process, _) = open(&x, &["block", "--paused"]);
    in_one_frame(&x, &process, &["shift+i ctrl+a", ":Mine", "ctrl+q"]);
    assert_eq!(process.outcome(), (Some(0), String::new()));
    let (_process, window) = open(&x, &[]);
    x.xdotool("key Return");
    x.wait_for_title(&window, "*Mine - Life (paused) - Zivot");
}
