//! The real window, under Xvfb.

use std::fs;
use std::path::Path;
use std::process::Stdio;

use crate::prelude::Palette;

use crate::support::{refusal, without_adapters};
use crate::x_server::{XServer, eventually};

/// Part of the canvas, clear of the panel and the toolbar.
const CANVAS: [usize; 4] = [400, 100, 1200, 700];
const COLOURS: Palette = Palette::NIGHT;

#[test]
fn it_opens_runs_pauses_zooms_switches_rule_and_quits() {
    let x = XServer::start();
    let (mut process, window) = x.open(&mut x.zivot(&[]));
    x.wait_for_title(&window, "Soup - Life - Zivot");
    let count = |colour| x.count_pixels(CANVAS, colour);
    eventually("the soup to thin out", || (count(COLOURS.empty) > 200_000).then_some(()));

    x.xdotool("key space");
    x.wait_for_title(&window, "Soup - Life (paused) - Zivot");
    assert_eq!(count(COLOURS.grid_line), 0);
    x.xdotool("mousemove 800 400 click --repeat 24 --delay 30 4");
    eventually("grid lines", || (count(COLOURS.grid_line) >= 600).then_some(()));

    x.xdotool("mousemove 250 323 click 1 sleep 0.5 key ctrl+a type highlife");
    x.xdotool("key Return");
    x.wait_for_title(&window, "Soup - HighLife (paused) - Zivot");
    x.xdotool("sleep 0.5 key Return");
    x.wait_for_title(&window, "Soup - HighLife - Zivot");

    x.xdotool("key ctrl+q");
    assert_eq!(eventually("the exit", || process.0.try_wait().unwrap()).code(), Some(0));
}

/// At a scale of two, the panel is 640 pixels wide. The beacon has 6 and 8 cells in turn.
#[test]
fn it_steps_and_follows_its_size_and_scale() {
    let x = XServer::start();
    let (_process, window) =
        x.open(x.zivot(&["beacon", "--paused"]).env("WINIT_X11_SCALE_FACTOR", "2"));
    x.xdotool(&format!("windowmove {window} 0 0 windowsize {window} 1400 900"));
    // The toolbar leaves 296 points of the canvas, and 92% of that shows 24 cells: 11 whole points each.
    let wait_for_cells = |cells: usize| {
        let pixels = cells * (2 * 11 - 1) * (2 * 11 - 1);
        eventually("the beacon", || {
            (x.count_pixels([640, 0, 1400, 660], COLOURS.alive) == pixels).then_some(())
        });
    };
    wait_for_cells(6);
    x.xdotool("key period");
    wait_for_cells(8);
    x.xdotool(&format!("windowunmap --sync {window} windowmap --sync {window} windowfocus --sync {window} key period"));
    wait_for_cells(6);
}

#[test]
fn what_stops_it_from_opening_is_explained() {
    let x = XServer::start();
    assert!(refusal(without_adapters(&mut x.zivot(&[]))).contains("mesa-vulkan-drivers"));
    assert!(refusal(&mut x.zivot(&["--size", "9000000"])).contains("would fit"));
    assert!(refusal(&mut x.zivot(&["--adapter", "abacus"])).contains("this machine has"));
}

pub fn wait_for_pixels(x: &XServer, colour: [u8; 3], is_right: impl Fn(usize) -> bool) {
    eventually("the picture", || is_right(x.count_pixels(CANVAS, colour)).then_some(()));
}

pub fn wait_for_text(folder: &Path, text: &str) {
    eventually(text, || {
        let files = fs::read_dir(folder).ok()?.flatten().map(|file| file.path());
        let mut whole = files.filter(|path| path.extension().is_some_and(|it| it == "json"));
        whole.any(|path| fs::read_to_string(path).is_ok_and(|it| it.contains(text))).then_some(())
    });
}

#[test]
fn a_drawing_and_the_settings_outlast_a_crash() {
    let x = XServer::start();
    let (process, window) = x.open(&mut x.zivot(&["block", "--paused"]));
    x.xdotool(&format!("windowmove {window} 0 0 windowsize --sync {window} 1100 700 key 6 F2 l"));
    wait_for_pixels(&x, COLOURS.alive, |count| count == 4 * 16 * 16);
    x.xdotool("mousemove 500 200 mousedown 1 mousemove 644 200 mouseup 1 mousemove 9 9");
    wait_for_pixels(&x, COLOURS.alive, |count| count == 14 * 16 * 16);
    wait_for_text(&x.folder().join("zivot"), "1100");
    wait_for_text(&x.folder().join("zivot/autosave"), "10o!");
    drop(process);

    let (_process, window) = x.open(&mut x.zivot(&["glider"]));
    assert!(
        x.xdotool(&format!("windowmove {window} 0 0 getwindowgeometry {window}"))
            .contains("1100x700")
    );
    x.xdotool("key Return");
    x.wait_for_title(&window, "*Block - Life (paused) - Zivot");
    x.xdotool("key 8");
    wait_for_pixels(&x, COLOURS.alive, |count| count == 14 * 8 * 8);
}

#[test]
fn a_copy_goes_to_golly_and_comes_back() {
    let x = XServer::start();
    let (_process, ours) = x.open(&mut x.zivot(&["glider", "--rule", "HighLife", "--paused"]));
    x.xdotool("key a ctrl+c ctrl+n");
    x.wait_for_title(&ours, "Untitled - HighLife (paused) - Zivot");
    let (_golly, theirs) = x.open_as("Golly", x.program("golly").stderr(Stdio::null()));
    eventually("Golly to take it", || {
        x.xdotool("mousemove 500 400 key ctrl+shift+o sleep 1");
        let title = x.xdotool(&format!("getwindowname {theirs}"));
        title.starts_with("clipboard [HighLife]").then_some(())
    });
    x.xdotool("key ctrl+a greater");
    x.wait_for_title(&theirs, "*clipboard [HighLife] - Golly");
    // Golly takes keys in order, so the copy is made once the undo shows.
    x.xdotool("key ctrl+c ctrl+z");
    x.wait_for_title(&theirs, "clipboard [HighLife] - Golly");
    x.xdotool(&format!(
        "windowunmap --sync {theirs} windowfocus --sync {ours} mousemove 900 300 key ctrl+v"
    ));
    wait_for_pixels(&x, COLOURS.ghost, |count| count > 0);
    x.xdotool("click 1");
    wait_for_text(&x.folder().join("zivot/autosave"), "b2o$obo$2bo!");
}
