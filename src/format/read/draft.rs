//! A pattern while it is being read: what every format's reader adds cells and a rule to.

use super::ReadOptions;
use crate::format::limits::{MAX_CELL_BYTES, MAX_COMMENTS};
use crate::format::{Cause, Format, Pattern};
use crate::grid::{MAX_COORDINATE, Point, Size, States};
use crate::progress::Progress;
use crate::rule::{Conversion, EXACT, Rule, RuleFinder, split_suffix};

/// A pattern that is being read.
pub struct Draft {
    pub pattern: Pattern,
    pub progress: Progress,
    forced_rule: Option<Rule>,
    /// Of the file's own rule, if that is known.
    own_states: Option<States>,
    has_lost_states: bool,
    /// From the file's own rule to one that is forced on it.
    conversion: Option<Conversion>,
    has_lost_marks: bool,
    /// Whether the file's suffix says that its grid is not to be enlarged.
    is_grid_exact: bool,
    rules: RuleFinder,
    /// That of a rule file inside the text.
    carried_rule: Option<Rule>,
    /// One row of one tile, by plane, gathered so that the set is not searched for every run.
    pending: (Point, [u64; States::MAX_PLANES]),
}

impl Draft {
    pub fn new(format: Format, reading: &ReadOptions) -> Self {
        Self {
            pattern: Pattern { format, rule: reading.rule.clone(), ..Pattern::default() },
            progress: reading.progress.clone(),
            forced_rule: reading.rule.clone(),
            own_states: None,
            has_lost_states: false,
            conversion: None,
            is_grid_exact: false,
            has_lost_marks: false,
            rules: reading.rules.clone(),
            carried_rule: None,
            pending: Default::default(),
        }
    }

    pub fn warn(&mut self, warning: impl Into<String>) {
        self.pattern.warnings.push(warning.into());
    }

    /// Warns of a part of the file that is not loaded.
    pub fn leave_out(&mut self, warning: impl Into<String>) {
        self.pattern.is_partial = true;
        self.warn(warning);
    }

    /// Notes that another pattern follows the one that is loaded.
    pub fn leave_out_second_pattern(&mut self) {
        self.leave_out("there is more than one pattern, and only the first was loaded");
    }

    /// Whether the file has stated a rule so far.
    pub fn has_rule(&self) -> bool {
        self.own_states.is_some()
    }

    /// Takes the text of a rule file, for the pattern to name.
    pub fn carry_rule(&mut self, text: &str) -> Result<(), Cause> {
        match text.parse() {
            Ok(rule) => self.carried_rule = Some(rule),
            Err(_) if self.forced_rule.is_some() => {}
            Err(error) => return Err(Cause::BadRuleFile(error)),
        }
        Ok(())
    }

    /// For a text that is nothing but a rule file.
    pub fn use_carried_rule(&mut self) {
        self.pattern.rule = self.forced_rule.clone().or(self.carried_rule.take());
    }

    /// Takes the grid from its suffix too.
    pub fn set_rule(&mut self, text: &str) -> Result<(), Cause> {
        let text = text.trim();
        let refusal = |error| Cause::BadRule { text: text.chars().take(100).collect(), error };
        let (name, grid) = split_suffix(text).map_err(refusal)?;
        let name = name.trim_end();
        let carried =
            self.carried_rule.clone().filter(|it| it.to_string().eq_ignore_ascii_case(name));
        let rule = carried.map_or_else(|| self.rules.find(name), Ok);
        self.own_states = rule.as_ref().ok().map(|rule| rule.states);
        let rules = rule.as_ref().ok().zip(self.forced_rule.as_ref());
        self.conversion = rules.and_then(|(own, forced)| own.conversion_to(forced));
        self.is_grid_exact = text.ends_with(EXACT);
        if self.forced_rule.is_none() {
            self.pattern.rule = Some(rule.map_err(refusal)?);
        }
        self.pattern.grid = grid;
        Ok(())
    }

    /// How many the file may use. A rule that is forced on it may allow more than its own.
    pub fn states(&self) -> u32 {
        let of_rule = self.own_states.max(self.forced_rule.as_ref().map(|rule| rule.states));
        of_rule.map_or(2, States::count)
    }

    /// What a state in the file loads as.
    pub fn state_for(&mut self, state: u32) -> Result<u8, Cause> {
        if state >= self.states() {
            return Err(Cause::ExtraState(state));
        }
        if let Some(conversion) = self.conversion {
            let new = conversion.state(state as u8);
            self.has_lost_marks |= state > 1 && new <= 1;
            return Ok(new);
        }
        let is_lost = self.forced_rule.as_ref().is_some_and(|rule| state >= rule.states.count());
        self.has_lost_states |= is_lost;
        Ok(if is_lost { 0 } else { state as u8 })
    }

    pub fn add_cell(&mut self, cell: Point) -> Result<(), Cause> {
        self.add_run(cell, 1, 1)
    }

    pub fn add_run(&mut self, start: Point, length: u64, state: u8) -> Result<(), Cause> {
        // Each 64 cells of a long run take a tile of 512 bytes.
        if length > MAX_CELL_BYTES / 8 {
            return Err(Cause::TooManyCells);
        }
        for done in (0..length).step_by(64) {
            let bits = u64::MAX >> (64 - (length - done).min(64));
            self.add_bits(start + Point::new(done as i64, 0), bits, state)?;
        }
        Ok(())
    }

    /// The lowest bit is the cell at `start`. No cell may be given two different states.
    pub fn add_bits(&mut self, start: Point, bits: u64, state: u8) -> Result<(), Cause> {
        let offset = start.x.rem_euclid(64);
        let shifted = u128::from(bits) << offset;
        for (x, bits) in
            [(start.x - offset, shifted as u64), (start.x - offset + 64, (shifted >> 64) as u64)]
        {
            if bits != 0 && self.pending.0 != Point::new(x, start.y) {
                self.flush()?;
                self.pending.0 = Point::new(x, start.y);
            }
            for (plane, pending) in self.pending.1.iter_mut().enumerate() {
                *pending |= bits * u64::from(state >> plane & 1);
            }
        }
        Ok(())
    }

    fn flush(&mut self) -> Result<(), Cause> {
        let planes = std::mem::take(&mut self.pending.1).into_iter().enumerate();
        for (plane, bits) in planes.filter(|&(_, bits)| bits != 0) {
            self.pattern.cells.add_to_plane(plane, self.pending.0, bits);
        }
        if self.pattern.cells.bytes_used() > MAX_CELL_BYTES && !self.pattern.cells.is_tree() {
            return Err(Cause::TooManyCells);
        }
        Ok(self.progress.check()?)
    }

    /// The size of the live cells so far.
    pub fn live_size(&mut self) -> Result<Size, Cause> {
        self.flush()?;
        Ok(self.pattern.cells.bounds().map(|bounds| bounds.size).unwrap_or_default())
    }

    /// Golly enlarges a grid that is small for its rule's range.
    fn enlarge_grid(&mut self) {
        let Pattern { rule: Some(rule), grid: Some(grid), format, position, .. } = &self.pattern
        else {
            return;
        };
        // Golly never writes such a grid, so a file that has one and keeps its cells' place is Zivot's.
        let is_ours = position.is_some() && *format != Format::MCell;
        let enlarged = rule.larger().map_or(*grid, |larger| larger.grid_in_golly(*grid));
        if enlarged.sides() != grid.sides() && !is_ours && !self.is_grid_exact {
            self.pattern.grid = Some(enlarged);
            self.warn(format!(
                "as in Golly, the grid was enlarged to {enlarged}, which is twice the rule's range"
            ));
        }
    }

    pub fn finish(mut self) -> Result<Pattern, Cause> {
        self.flush()?;
        self.enlarge_grid();
        if self.has_lost_marks {
            self.leave_out(
                "the rule lacks some of the trails and marks, so only their live cells were loaded",
            );
        }
        if let Some(rule) = self.forced_rule.take().filter(|_| self.has_lost_states) {
            self.leave_out(format!(
                "the rule has only {} states, so the cells in later ones were left out",
                rule.states
            ));
        }
        if self.pattern.notes.comments.len() > MAX_COMMENTS {
            self.pattern.notes.comments.truncate(MAX_COMMENTS);
            self.leave_out(format!("only the first {MAX_COMMENTS} lines of comments were kept"));
        }
        let other = match self.pattern.rule {
            Some(_) => None,
            None => {
                self.pattern.notes.named_rules().map(|it| it.1.rule).find(|it| *it != Rule::LIFE)
            }
        };
        if let Some(other) = other {
            self.warn(format!(
                "a comment names the rule {other}, but the file states none, so it runs as Life"
            ));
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
