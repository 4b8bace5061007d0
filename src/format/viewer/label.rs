//! A text that stands among the cells.

use crate::format::printable;
use crate::grid::Velocity;

/// A label shows from this many times further out than its own zoom, to as many times further in.
const ZOOM_REACH: f64 = 4.0;
/// It fades over this share of its range of zooms, at each end.
const FADING_SHARE: f64 = 0.25;

/// A text that stands among the cells, as `LABEL` and the commands before it describe it.
#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    pub text: String,
    /// The middle of its first line is at the middle of this cell, at the start.
    pub cell: [f64; 2],
    /// The pixels a cell at which it has its own size.
    pub zoom: f64,
    /// Whether it stays with the cells when `TRACK` moves the view. Otherwise it goes with the view.
    pub is_fixed: bool,
    /// Of its font, in pixels.
    pub size: f64,
    /// Whether that is so at any zoom.
    pub has_fixed_size: bool,
    /// The least and the greatest at which it shows.
    pub zooms: Option<[f64; 2]>,
    /// The first and the last at which it shows, counted from the start.
    pub generations: Option<[u64; 2]>,
    /// Its own, on top of any that it has from `TRACK`.
    pub velocity: Velocity,
}

impl Default for Label {
    fn default() -> Self {
        Self {
            text: String::new(),
            cell: [0.0; 2],
            zoom: 1.0,
            is_fixed: false,
            size: 18.0,
            has_fixed_size: false,
            zooms: None,
            generations: None,
            velocity: Velocity::default(),
        }
    }
}

impl Label {
    /// The rest of a longer text is not shown.
    pub const MAX_CHARACTERS: usize = 1000;

    /// Its cell so many generations after the start, under the file's `TRACK`.
    pub fn cell_after(&self, generations: f64, track: Option<Velocity>) -> [f64; 2] {
        let carried = track.filter(|_| !self.is_fixed).unwrap_or_default().to_f64();
        let age = generations - self.generations.map_or(0.0, |[first, _]| first as f64);
        let own = self.velocity.to_f64();
        [0, 1].map(|axis| self.cell[axis] + carried[axis] * generations + own[axis] * age)
    }

    pub fn shows_after(&self, generations: f64) -> bool {
        self.generations.is_none_or(|it| (it[0] as f64..=it[1] as f64).contains(&generations))
    }

    pub fn size_at(&self, zoom: f64) -> f64 {
        if self.has_fixed_size { self.size } else { self.size * zoom / self.zoom }
    }

    /// From 0 to 1.
    pub fn opacity_at(&self, zoom: f64) -> f64 {
        let [least, most] = self.zooms.unwrap_or([self.zoom / ZOOM_REACH, self.zoom * ZOOM_REACH]);
        let along = (zoom / least).ln() / (most / least).ln();
        (along.min(1.0 - along) / FADING_SHARE).clamp(0.0, 1.0)
    }

    /// The text of a string.
    pub(super) fn unquoted(string: &str) -> String {
        let inside = string.strip_prefix('"').and_then(|it| it.strip_suffix('"')).unwrap_or(string);
        let text = printable(inside).replace("##", "#");
        let lines = Vec::from_iter(text.split("\\n").map(str::trim));
        lines.join("\n").chars().take(Self::MAX_CHARACTERS).collect()
    }

    /// The string for a text. A string cannot hold a straight quote, so those are curled, and `#`
    /// would begin a variable.
    pub(super) fn quoted(text: &str) -> String {
        let word = |word: &str| {
            let opened = word.strip_prefix('"').map_or(word.to_owned(), |rest| format!("“{rest}"));
            opened.replace('"', "”").replace('#', "##")
        };
        let line = |line| Vec::from_iter(printable(line).split_whitespace().map(word)).join(" ");
        let text = String::from_iter(text.trim().chars().take(Self::MAX_CHARACTERS));
        format!("\"{}\"", Vec::from_iter(text.lines().map(line)).join("\\n"))
    }
}
