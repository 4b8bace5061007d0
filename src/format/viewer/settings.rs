//! What the commands come to.

use super::commands::{Meaning, commands};
use super::{Label, split_off_blocks};
use crate::grid::{Edge, Grid, Point, Size, Velocity};

/// Further labels are kept, and not shown.
const MAX_LABELS: usize = 10_000;

/// How a pattern's author wants it shown. Whatever the commands leave out is none.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Viewer {
    /// In pixels a cell.
    pub zoom: Option<f64>,
    /// The middle of the view, in columns and rows from the [`view_origin`].
    pub centre: [Option<f64>; 2],
    pub pace: Option<Pace>,
    pub autostart: bool,
    /// Both count generations from the start.
    pub stop_after: Option<u64>,
    pub loop_after: Option<u64>,
    pub track: Option<Velocity>,
    pub grid_lines: Option<bool>,
    pub labels: Vec<Label>,
    /// The comments, less the commands.
    pub prose: Vec<String>,
    /// The keyword of the first command whose arguments make no sense.
    pub fault: Option<String>,
}

/// A speed as `GPS` and `STEP` give it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pace {
    pub steps_per_second: u64,
    pub step_size: u64,
}

impl Default for Pace {
    fn default() -> Self {
        Self { steps_per_second: Self::FASTEST.steps_per_second, step_size: 1 }
    }
}

impl Pace {
    /// That LifeViewer takes.
    const FASTEST: Self = Self { steps_per_second: 60, step_size: 64 };

    /// The nearest that LifeViewer takes. Its step is a multiple of this one, if that can be.
    pub fn nearest(generations_per_second: f64, step_size: u64) -> Self {
        let Self { steps_per_second: most, step_size: longest } = Self::FASTEST;
        let step_size = step_size.clamp(1, longest);
        let steps = (generations_per_second / (step_size * most) as f64).ceil() as u64;
        let step_size = step_size * steps.clamp(1, longest / step_size);
        let steps_per_second = (generations_per_second / step_size as f64).round() as u64;
        Self { steps_per_second: steps_per_second.clamp(1, most), step_size }
    }

    pub fn generations_per_second(self) -> f64 {
        self.steps_per_second as f64 * self.step_size as f64
    }
}

impl Viewer {
    /// Of two commands that disagree, the later counts.
    pub fn of(comments: &[String]) -> Self {
        let [prose, _] = split_off_blocks(comments);
        let mut viewer = Self { prose, ..Self::default() };
        for command in commands(comments) {
            match command.meaning {
                Meaning::Zoom(zoom) => viewer.zoom = Some(zoom),
                Meaning::Centre(axis, at) => viewer.centre[axis] = Some(at),
                Meaning::Gps(steps) => viewer.pace.get_or_insert_default().steps_per_second = steps,
                Meaning::Step(size) => viewer.pace.get_or_insert_default().step_size = size,
                Meaning::Autostart(is_on) => viewer.autostart = is_on,
                Meaning::Stop(after) => viewer.stop_after = after,
                Meaning::Loop(after) => viewer.loop_after = after,
                Meaning::Track(velocity, loop_after) => {
                    viewer.track = Some(velocity);
                    viewer.loop_after = loop_after.or(viewer.loop_after);
                }
                Meaning::Grid(is_on) => viewer.grid_lines = Some(is_on),
                Meaning::Label(label) => viewer.labels.push(label),
                Meaning::Faulty => _ = viewer.fault.get_or_insert(command.words[0].text.to_owned()),
            }
        }
        viewer.labels.truncate(MAX_LABELS);
        viewer
    }
}

/// The cell whose top-left corner `X 0 Y 0` puts at the middle of the view, for a file whose cells take
/// this size. It is the pattern's middle, unless the file also states a position.
pub fn view_origin(grid: Grid, size: Size) -> Point {
    if grid.edge() == Edge::Open {
        size.sides().map(|it| (it / 2) as i64).into()
    } else {
        Point::ORIGIN
    }
}
