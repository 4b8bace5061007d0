//! A pattern while it is being read: what every format's reader adds cells and a rule to.

use super::{Reading, Watch};
use crate::format::limits::{MAX_CELL_BYTES, MAX_COMMENTS, MAX_COORDINATE};
use crate::format::text::after;
use crate::format::{Cause, Format, Pattern};
use crate::grid::{Point, Size};
use crate::rule::{Rule, split_suffix};

/// Endings of rules whose extra states only annotate, each with its number of states.
const ANNOTATED: [(&str, u32); 2] = [("History", 7), ("Super", 26)];
/// In an annotated rule, this state is a wall: it is never born, and kills the cells beside it.
const WALL: u32 = 6;

pub struct Draft {
    pub pattern: Pattern,
    pub watch: Watch,
    forced_rule: Option<Rule>,
    /// The name and the number of states of an annotated rule.
    annotated: Option<(String, u32)>,
    has_walls: bool,
    /// One row of one tile, gathered so that the set is not searched for every run.
    pending: (Point, u64),
}

impl Draft {
    pub fn new(format: Format, reading: &Reading) -> Self {
        Self {
            pattern: Pattern { format, rule: reading.rule, ..Pattern::default() },
            watch: reading.watch.clone(),
            forced_rule: reading.rule,
            annotated: None,
            has_walls: false,
            pending: (Point::ORIGIN, 0),
        }
    }

    pub fn warn(&mut self, warning: impl Into<String>) {
        self.pattern.warnings.push(warning.into());
    }

    /// Takes the grid from its suffix too.
    pub fn set_rule(&mut self, text: &str) -> Result<(), Cause> {
        let text = text.trim();
        let refusal = |error| Cause::BadRule { text: text.chars().take(100).collect(), error };
        let (name, grid) = split_suffix(text).map_err(refusal)?;
        let name = name.trim_end();
        let annotated = ANNOTATED.into_iter().find_map(|(ending, states)| {
            let (base, rest) = name.split_at_checked(name.len().checked_sub(ending.len())?)?;
            after(ending, rest).map(|_| (base, states))
        });
        if self.forced_rule.is_none() {
            self.pattern.rule =
                Some(annotated.map_or(name, |(base, _)| base).parse().map_err(refusal)?);
        }
        self.annotated = annotated.map(|(_, states)| (name.chars().take(100).collect(), states));
        self.pattern.grid = grid;
        Ok(())
    }

    pub fn is_annotated(&self) -> bool {
        self.annotated.is_some()
    }

    pub fn is_alive(&mut self, state: u32) -> Result<bool, Cause> {
        if state >= self.annotated.as_ref().map_or(2, |&(_, states)| states) {
            return Err(Cause::ExtraState(state));
        }
        self.has_walls |= state == WALL;
        Ok(state % 2 == 1)
    }

    pub fn add_cell(&mut self, cell: Point) -> Result<(), Cause> {
        self.add_run(cell, 1)
    }

    pub fn add_run(&mut self, start: Point, length: u64) -> Result<(), Cause> {
        // Each 64 cells of a long run take a tile of 512 bytes.
        if length > MAX_CELL_BYTES / 8 {
            return Err(Cause::TooManyCells);
        }
        for done in (0..length).step_by(64) {
            let bits = u64::MAX >> (64 - (length - done).min(64));
            self.add_bits(start + Point::new(done as i64, 0), bits)?;
        }
        Ok(())
    }

    /// The lowest bit is the cell at `start`.
    pub fn add_bits(&mut self, start: Point, bits: u64) -> Result<(), Cause> {
        let offset = start.x.rem_euclid(64);
        let shifted = u128::from(bits) << offset;
        for (x, bits) in
            [(start.x - offset, shifted as u64), (start.x - offset + 64, (shifted >> 64) as u64)]
        {
            if bits != 0 && self.pending.0 != Point::new(x, start.y) {
                self.flush()?;
                self.pending.0 = Point::new(x, start.y);
            }
            self.pending.1 |= bits;
        }
        Ok(())
    }

    fn flush(&mut self) -> Result<(), Cause> {
        self.pattern.cells.insert_bits(self.pending.0, std::mem::take(&mut self.pending.1));
        if self.pattern.cells.bytes_used() > MAX_CELL_BYTES {
            return Err(Cause::TooManyCells);
        }
        self.watch.check()
    }

    /// The size of the live cells so far.
    pub fn live_size(&mut self) -> Result<Size, Cause> {
        self.flush()?;
        Ok(self.pattern.cells.bounds().map(|bounds| bounds.size).unwrap_or_default())
    }

    pub fn finish(mut self) -> Result<Pattern, Cause> {
        self.flush()?;
        if let Some((name, _)) = self.annotated.take() {
            let effect = match self.has_walls {
                true => {
                    "; its state 6 kills the cells beside it, so without it the future may differ"
                }
                false => "",
            };
            self.warn(format!(
                "{name} was loaded as its live cells, without its trails and marks{effect}"
            ));
        }
        if self.pattern.notes.comments.len() > MAX_COMMENTS {
            self.pattern.notes.comments.truncate(MAX_COMMENTS);
            self.warn(format!("only the first {MAX_COMMENTS} lines of comments were kept"));
        }
        // A stated size counts only if the cells fit it.
        let last =
            self.pattern.cells.bounds().map_or(Point::new(-1, -1), |bounds| bounds.bottom_right());
        let needed = Size::from(last.coordinates().map(|at| (at + 1).max(0) as u64));
        let (stated, most) = (self.pattern.size, MAX_COORDINATE as u64);
        if !(stated.holds(needed) && Size::new(most, most).holds(stated)) {
            self.pattern.size = needed;
        }
        Ok(self.pattern)
    }
}

pub fn parse_coordinate(text: &str) -> Option<i64> {
    text.trim().parse().ok().filter(|value| (-MAX_COORDINATE..=MAX_COORDINATE).contains(value))
}
