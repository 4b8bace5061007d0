//! Moving thumbnails of the objects in a census.

use std::collections::HashMap;
use std::time::Duration;

use egui::{Align2, FontId, Rect, Ui, Vec2};

use super::{theme, thumbnail};
use crate::analysis::{Cycle, cycle_of};
use crate::grid::{Bitmap, Point};
use crate::library::{Dot, THUMBNAIL_DOTS, Thumbnail};
use crate::rule::Table;
use crate::view::Palette;

const PHASE_TIME: Duration = Duration::from_millis(300);
/// A longer period, or a larger object, gets one still picture.
const MAX_PHASES: u64 = 256;
const LONGEST_SIDE: u64 = 64;

/// What an apgcode's cells show when they are run.
#[derive(Default)]
pub struct Portrait {
    /// Empty for a code without cells.
    phases: Vec<Thumbnail>,
    /// In words, and in cells a generation.
    pub speed: Option<(String, f64)>,
}

/// Those that have been needed so far, under one rule.
#[derive(Default)]
pub struct Portraits {
    table: Option<Table>,
    known: HashMap<String, Portrait>,
}

impl Portraits {
    pub fn of(&mut self, table: Table, code: &str) -> &Portrait {
        if self.table.replace(table) != Some(table) {
            self.known.clear();
        }
        let portrait = || cycle_of(code, table).map(|it| Portrait::of(&it)).unwrap_or_default();
        self.known.entry(code.to_owned()).or_insert_with(portrait)
    }
}

impl Portrait {
    fn of(cycle: &Cycle) -> Self {
        let (motion, velocity) = (cycle.motion, cycle.motion.velocity());
        let speed = motion.speed().map(|words| (words, velocity[0].abs().max(velocity[1].abs())));
        // The frame travels with a ship.
        let phase = |time: i64| {
            cycle.at(time).translated(velocity.map(|it| -(it * time as f64).round() as i64).into())
        };
        let phases = Vec::from_iter((0..motion.period.min(MAX_PHASES) as i64).map(phase));
        let frame = phases.iter().fold(phases[0].bounds(), |all, it| all.union(it.bounds()));
        if motion.period > MAX_PHASES || frame.size.width.max(frame.size.height) > LONGEST_SIDE {
            return Self { phases: vec![Thumbnail::of(&phases[0].cells(), THUMBNAIL_DOTS)], speed };
        }
        let dot = |cell: Point| Dot {
            place: (cell - frame.top_left).coordinates().map(|it| it as u16),
            state: 1,
            fullness: 1.0,
        };
        let size = frame.size.sides().map(|it| it as u16);
        let picture = |it: &Bitmap| Thumbnail {
            size,
            dots: it.cells().iter().map(dot).collect(),
            rule: None,
        };
        Self { phases: phases.iter().map(picture).collect(), speed }
    }

    pub fn has_cells(&self) -> bool {
        !self.phases.is_empty()
    }

    /// At the left of a row, and as high.
    pub fn paint(&self, ui: &Ui, row: Rect, palette: &Palette) {
        let (side, tick) = (
            row.height() - 2.0 * thumbnail::INSET,
            ui.input(|it| it.time) / PHASE_TIME.as_secs_f64(),
        );
        let phase = self.phases.get(tick as usize % self.phases.len().max(1));
        thumbnail::paint(ui, row, side, phase.unwrap_or(&Thumbnail::default()), palette);
        if phase.is_none() {
            let middle = row.min + Vec2::splat(row.height() / 2.0);
            ui.painter().text(
                middle,
                Align2::CENTER_CENTER,
                "∞",
                FontId::proportional(18.0),
                theme::rgb(palette.alive),
            );
        } else if self.phases.len() > 1 {
            ui.ctx().request_repaint_after(PHASE_TIME.mul_f64(1.1 - tick.fract()));
        }
    }
}

/// What to call an object that has no name.
pub fn kind_in_words(code: &str) -> String {
    let (kind, number) =
        code.split('_').next().and_then(|it| it.split_at_checked(2)).unwrap_or_default();
    match kind {
        "xs" => format!("Still life of {number} cells"),
        "xp" => format!("Oscillator of period {number}"),
        _ => format!("Spaceship of period {number}"),
    }
}
