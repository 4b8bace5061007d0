//! The real window under other keyboard layouts. Keys are pressed by their places, as fingers do.

use crate::prelude::Palette;
use crate::support::succeed;
use crate::window::wait_for_pixels;
use crate::x_server::XServer;

/// X's numbers for the places that an American keyboard labels so.
const SHIFT: u32 = 50;
const ALT_GR: u32 = 108;
const ONE: u32 = 10;
const FIVE: u32 = 14;
const SIX: u32 = 15;
const EIGHT: u32 = 17;
const M: u32 = 58;
const F: u32 = 41;
const COMMA: u32 = 59;
const PERIOD: u32 = 60;

/// The modifier is let go first, as a quick typist does.
fn press(x: &XServer, keys: &[u32]) {
    let down = keys.iter().map(|key| format!("keydown {key}"));
    let up = keys.iter().map(|key| format!("keyup {key}"));
    x.xdotool(&Vec::from_iter(down.chain(up)).join(" "));
}

/// A beacon has 6 and 8 cells in turn. The digit 6 asks for 16 points a cell, and 1 for one.
#[test]
fn digits_and_symbols_work_again_and_again() {
    let layouts: [(&str, [&[u32]; 5]); 3] = [
        // 1, 6, the full stop, the comma and [.
        ("cz", [&[SHIFT, ONE], &[SHIFT, SIX], &[PERIOD], &[COMMA], &[ALT_GR, F]]),
        ("de", [&[ONE], &[SIX], &[PERIOD], &[COMMA], &[ALT_GR, EIGHT]]),
        ("fr", [&[SHIFT, ONE], &[SHIFT, SIX], &[SHIFT, COMMA], &[M], &[ALT_GR, FIVE]]),
    ];
    for (layout, [one, six, next, previous, zoom_out]) in layouts {
        let x = XServer::start();
        // The server's test keyboard gets its own map at its first key.
        x.xdotool(&format!("key {SHIFT}"));
        succeed(x.program("setxkbmap").arg(layout));
        let (_process, window) = x.open(&mut x.zivot(&["beacon", "--paused"]));
        x.xdotool(&format!("windowmove {window} 0 0 key l"));
        let expect = |keys, pixels: usize| {
            press(&x, keys);
            wait_for_pixels(&x, Palette::NIGHT.alive, |count| {
                // The cells' edges may fall inside pixels.
                (pixels * 7 / 8..=pixels).contains(&count)
            });
        };
        for _ in 0..2 {
            expect(six, 6 * 256);
            expect(next, 8 * 256);
            expect(zoom_out, 8 * 64);
            expect(previous, 6 * 64);
            expect(one, 6);
        }
    }
}
