//! The real window, under Xvfb.

use zivot::internals::Palette;

use crate::needs::Need;
use crate::support::{refusal, without_adapters};
use crate::x_server::{XServer, eventually};

tests! {
    needs [Need::Adapter, Need::Program("Xvfb"), Need::Program("xdotool")];
    it_opens_runs_pauses_zooms_switches_rule_and_quits,
    it_steps_and_follows_its_size_and_scale,
    what_stops_it_from_opening_is_explained,
}

/// Part of the canvas, clear of the panel and the toolbar.
const CANVAS: [usize; 4] = [400, 100, 1200, 700];
const COLOURS: Palette = Palette::NIGHT;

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
fn it_steps_and_follows_its_size_and_scale() {
    let x = XServer::start();
    let (_process, window) =
        x.open(x.zivot(&["beacon", "--paused"]).env("WINIT_X11_SCALE_FACTOR", "2"));
    x.xdotool(&format!("windowmove {window} 0 0 windowsize {window} 1400 900"));
    // The canvas is 380 points wide, and 92% of it shows 24 cells: 14 whole points each.
    let wait_for_cells = |cells: usize| {
        let pixels = cells * (2 * 14 - 1) * (2 * 14 - 1);
        eventually("the beacon", || {
            (x.count_pixels([640, 0, 1400, 700], COLOURS.alive) == pixels).then_some(())
        });
    };
    wait_for_cells(6);
    x.xdotool("key period");
    wait_for_cells(8);
    x.xdotool(&format!("windowunmap --sync {window} windowmap --sync {window} windowfocus --sync {window} key period"));
    wait_for_cells(6);
}

fn what_stops_it_from_opening_is_explained() {
    let x = XServer::start();
    assert!(refusal(without_adapters(&mut x.zivot(&[]))).contains("mesa-vulkan-drivers"));
    assert!(refusal(&mut x.zivot(&["--size", "9000000"])).contains("would fit"));
    assert!(refusal(&mut x.zivot(&["--adapter", "abacus"])).contains("this machine has"));
}
