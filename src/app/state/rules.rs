//! Changing the rule or the grid under the cells.

use super::{App, Outcome};
use crate::app::Command;
use crate::engine::EngineError;
use crate::grid::{Grid, Size};
use crate::rule::{Rule, RuleAndGrid};
use crate::words::grouped;
use crate::world::{Change, WorldError};

impl App {
    /// The size of the live cells, if they do not fit the grid.
    pub(super) fn needed_for(&mut self, grid: Grid) -> Result<Option<Size>, WorldError> {
        if grid.room().size.holds(self.world().grid().room().size) {
            return Ok(None);
        }
        let size = self.live.census()?.extent.map(|extent| extent.size);
        Ok(size.filter(|&size| !grid.room().size.holds(size)))
    }

    /// Switches at once, unless cells would be lost.
    pub(super) fn propose(&mut self, wanted: RuleAndGrid) -> Outcome {
        let (old, rule) = (self.world().grid(), wanted.rule);
        let grid = wanted.grid.unwrap_or(old);
        let Some(needed) = self.needed_for(grid)? else { return self.switch_to(wanted) };
        // The open plane's size was never meant to hold its cells.
        if !old.is_bounded() && grid.size == old.size {
            let roomy = Some(Grid { size: Grid::roomy_size(needed), ..grid });
            match self.switch_to(RuleAndGrid { rule, grid: roomy }) {
                Err(error) if is_too_large(&error) => {}
                outcome => return outcome,
            }
        }
        let mut answers =
            vec![("Cut them off", Command::Crop(RuleAndGrid { rule, grid: Some(grid) }))];
        if self.is_soup() && rule == self.world().rule() {
            answers.push(("Sow a new soup", Command::Sow(grid, self.desk.soup)));
        }
        let text = format!(
            "A {grid} grid would cut off live cells, which need {needed}. It would keep the middle of them, \
             and Undo would bring back the rest."
        );
        self.confirm("Cut off cells?", text, answers);
        Ok(())
    }

    pub(super) fn switch_to(&mut self, wanted: RuleAndGrid) -> Outcome {
        let (old, has_fewer_states) =
            (self.world().grid(), wanted.rule.states < self.world().rule().states);
        self.confirmation = None;
        let before = if has_fewer_states { self.live.census()?.population } else { 0 };
        self.set_rule_and_grid(wanted)?;
        self.notice = None;
        self.desk.is_grid_chosen |= wanted.grid.is_some();
        let grid = self.world().grid();
        if grid.room() != old.room() {
            self.fit();
        }
        if self.is_soup() && !old.size.holds(grid.size) {
            let text = "the cells were kept, with empty space around them".to_owned();
            self.offer(text, "Fill it with soup".to_owned(), Command::Sow(grid, self.desk.soup));
        }
        let after = if has_fewer_states { self.live.census()?.population } else { 0 };
        if before > after && grid.room().size.holds(old.room().size) {
            self.inform(emptied_cells(&wanted.rule, before - after));
        }
        Ok(())
    }

    pub(super) fn set_rule_and_grid(&mut self, RuleAndGrid { rule, grid }: RuleAndGrid) -> Outcome {
        let (old_rule, old_grid) = (self.world().rule(), self.world().grid());
        let grid = grid.unwrap_or(old_grid);
        let mut changes = [
            (grid != old_grid).then_some(Change::Grid { from: old_grid, to: grid }),
            (rule != old_rule).then_some(Change::Rule { from: old_rule, to: rule }),
        ];
        // Whichever of the two allows the other goes first.
        if !grid.is_bounded() {
            changes.reverse();
        }
        for change in changes.into_iter().flatten() {
            self.live.edit(|timeline| timeline.change(change))?;
        }
        self.catch_up();
        Ok(())
    }
}

fn is_too_large(error: &anyhow::Error) -> bool {
    matches!(error.downcast_ref(), Some(WorldError::Engine(EngineError::TooLarge { .. })))
}

fn emptied_cells(rule: &Rule, count: u64) -> String {
    let cells = if count == 1 { "dying cell was" } else { "dying cells were" };
    let which = if rule.named().is_some() { rule.title() } else { "this rule".to_owned() };
    format!("{which} has only {} states, so {} {cells} cleared", rule.states, grouped(count))
}
