//! Changing some of the commands, and leaving all else in the comments as it was.

use super::blocks::{Word, replaced, with_block, without_empty_blocks};
use super::commands::{Command, Meaning, commands};
use super::{Label, Viewer};
use crate::grid::{Point, Velocity};

/// The zooms that LifeViewer takes.
const ZOOMS: [f64; 2] = [1.0 / 32.0, 64.0];

/// A change to the labels, which are numbered as in [`Viewer::labels`].
#[derive(Clone, Debug)]
pub enum LabelEdit {
    /// Its cell is the one at the start, from which it moves at this velocity.
    Add {
        text: String,
        cell: [f64; 2],
        zoom: f64,
        velocity: Velocity,
    },
    /// By so many columns and rows.
    Move(usize, [f64; 2]),
    SetText(usize, String),
    Remove(usize),
}

/// How the cells that are written differ from those that the commands were about.
#[derive(Clone, Copy, Default)]
pub struct Change {
    /// How many have passed.
    pub generations: f64,
    /// What is added to each cell's coordinates.
    pub shift: Point,
    /// The same for the [`view_origin`](super::view_origin).
    pub origin_shift: Point,
}

pub fn edit_labels(comments: &[String], edit: &LabelEdit) -> Vec<String> {
    let nth = |index: usize| {
        let labels = commands(comments).into_iter().filter_map(|it| match it.meaning {
            Meaning::Label(label) => Some((label, it.words)),
            _ => None,
        });
        labels.into_iter().nth(index)
    };
    let changes = match *edit {
        LabelEdit::Add { ref text, cell, zoom, velocity } => {
            let track = Viewer::of(comments).track.unwrap_or_default();
            return with_block(comments.to_vec(), &new_label(text, cell, zoom, velocity, track));
        }
        LabelEdit::Move(index, by) => nth(index).map(|(label, words)| moved(&label, &words, by)),
        LabelEdit::SetText(index, ref text) => nth(index).map(|(label, words)| {
            let mut changes = removal(&words[4 + usize::from(label.is_fixed)..]);
            changes[0].1 = Label::quoted(text);
            changes
        }),
        LabelEdit::Remove(index) => nth(index).map(|(_, words)| removal(&words)),
    };
    without_empty_blocks(&replaced(comments, changes.unwrap_or_default()))
}

/// Keeps the labels and the view with the cells.
pub fn with_change(comments: &[String], change: Change) -> Vec<String> {
    let (track, mut changes) = (Viewer::of(comments).track, Vec::new());
    let shift = change.shift.coordinates().map(|it| it as f64);
    for Command { meaning, words } in commands(comments) {
        match meaning {
            Meaning::Centre(axis, at) => {
                let tracked = track.unwrap_or_default().to_f64()[axis] * change.generations;
                let by = tracked + shift[axis] - change.origin_shift.coordinates()[axis] as f64;
                changes.extend((by != 0.0).then(|| (words[1], decimal(at + by))));
            }
            Meaning::Label(label) => {
                let [old, new] = [0.0, change.generations].map(|it| label.cell_after(it, track));
                let by = [0, 1].map(|axis| new[axis] - old[axis] + shift[axis]);
                changes.extend(moved(&label, &words, by));
            }
            _ => {}
        }
    }
    replaced(comments, changes)
}

/// Puts this view and pace in the place of the comments' own. Their `STOP` and their labels stay.
pub fn with_view(comments: &[String], view: &Viewer) -> Vec<String> {
    let starts_tracking = view.track.is_some() && Viewer::of(comments).track.is_none();
    let changes = commands(comments).into_iter().flat_map(|it| match it.meaning {
        // It would set out with the view, and leave its cells behind.
        Meaning::Label(label) if starts_tracking && !label.is_fixed => {
            vec![(it.words[3], format!("{} FIXED", it.words[3].text))]
        }
        Meaning::Label(_) | Meaning::Stop(_) => Vec::new(),
        // One that is faulty goes too, or it could take later words for its own.
        _ => removal(&it.words),
    });
    let kept = without_empty_blocks(&replaced(comments, changes.collect()));
    let commands = [
        view.zoom.map(|it| format!("ZOOM {}", zoom(it.max(ZOOMS[0])))),
        view.centre[0].map(|x| format!("X {}", decimal(x))),
        view.centre[1].map(|y| format!("Y {}", decimal(y))),
        view.pace.map(|it| format!("GPS {}", it.steps_per_second)),
        view.pace.filter(|it| it.step_size > 1).map(|it| format!("STEP {}", it.step_size)),
        view.track.map(|velocity| format!("TRACK {velocity}")),
        view.loop_after.map(|generations| format!("LOOP {generations}")),
        view.grid_lines.map(|is_on| if is_on { "GRID" } else { "GRID OFF" }.to_owned()),
        view.autostart.then(|| "AUTOSTART".to_owned()),
    ];
    with_block(kept, &Vec::from_iter(commands.into_iter().flatten()).join(" "))
}

fn new_label(text: &str, cell: [f64; 2], at: f64, velocity: Velocity, track: Velocity) -> String {
    let ([x, y], zoom, text) = (cell.map(decimal), zoom(at), Label::quoted(text));
    if velocity == track {
        format!("LABEL {x} {y} {zoom} {text}")
    } else if velocity == Velocity::default() {
        format!("LABEL {x} {y} {zoom} FIXED {text}")
    } else {
        format!("LABELTRACK {velocity} LABEL {x} {y} {zoom} FIXED {text} LABELTRACK FIXED")
    }
}

fn moved<'a>(label: &Label, words: &[Word<'a>], by: [f64; 2]) -> Vec<(Word<'a>, String)> {
    let axes = (0..2).filter(|&axis| by[axis] != 0.0);
    axes.map(|axis| (words[1 + axis], decimal(label.cell[axis] + by[axis]))).collect()
}

fn removal<'a>(words: &[Word<'a>]) -> Vec<(Word<'a>, String)> {
    words.iter().map(|&word| (word, String::new())).collect()
}

fn zoom(zoom: f64) -> String {
    decimal(if zoom < 1.0 { -zoom.recip() } else { zoom.min(ZOOMS[1]) })
}

/// To two places at most.
fn decimal(number: f64) -> String {
    // Adding zero takes the sign off a negative zero.
    ((number * 100.0).round() / 100.0 + 0.0).to_string()
}
