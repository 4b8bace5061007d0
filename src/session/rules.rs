//! Changing the rule or the grid under the cells.

use super::editor::Editor;
use super::{Reply, Speed};
use crate::engine::EngineError;
use crate::grid::{Grid, Size};
use crate::history::Change;
use crate::number::BigCount;
use crate::rule::Rule;
use crate::words::grouped;
use crate::world::WorldError;

/// The size of the live cells, if they do not fit the grid.
fn needed_for(editor: &mut Editor, grid: Grid) -> Result<Option<Size>, WorldError> {
    if grid.bounds().size.holds(editor.world().grid().bounds().size) {
        return Ok(None);
    }
    let size = editor.live.stats()?.near_extent().map(|extent| extent.size);
    Ok(size.filter(|&size| !grid.bounds().size.holds(size)))
}

/// Switches at once, unless cells would be lost.
pub fn propose(editor: &mut Editor, rule: Rule, wanted: Option<Grid>) -> Result<Reply, WorldError> {
    let old = editor.world().grid();
    let grid = wanted.unwrap_or(old);
    let Some(needed) = needed_for(editor, grid)? else { return switch(editor, rule, wanted) };
    // The open plane's size was never meant to hold its cells.
    if !old.is_bounded() && grid.size == old.size {
        match switch(editor, rule, Some(grid.roomy_for(needed))) {
            Err(WorldError::Engine(EngineError::TooLarge { .. })) => {}
            outcome => return outcome,
        }
    }
    Ok(Reply::WouldCrop { grid, needed })
}

pub fn switch(editor: &mut Editor, rule: Rule, grid: Option<Grid>) -> Result<Reply, WorldError> {
    let (from, old) = (editor.world().grid(), editor.world().rule().clone());
    let may_empty = rule.states < old.states || old.conversion_to(&rule).is_some();
    let before = if may_empty { editor.live.stats()?.population } else { BigCount::ZERO };
    set_rule_and_grid(editor, rule.clone(), grid.unwrap_or(from))?;
    editor.state.is_grid_chosen |= grid.is_some();
    let after = if may_empty { editor.live.stats()?.population } else { BigCount::ZERO };
    if before > after && editor.world().grid().bounds().size.holds(from.bounds().size) {
        editor.inform(emptied_cells(&rule, &old, before - &after));
    }
    Ok(Reply::Switched { from })
}

/// Goes back to the start. It keeps the rule, and the grid too unless that would cut off part of a
/// pattern.
pub fn reset(editor: &mut Editor) -> Result<(), WorldError> {
    let (rule, grid) = (editor.world().rule().clone(), editor.world().grid());
    let was_running = editor.live.playback().is_running();
    editor.live.edit(|timeline| {
        timeline.seek(&timeline.line().bookmark_of_start())?;
        timeline.pursue(None)
    })?;
    let keeps_grid = editor.is_soup() || matches!(needed_for(editor, grid), Ok(None));
    set_rule_and_grid(editor, rule, if keeps_grid { grid } else { editor.world().grid() })?;
    // Hyperspeed starts again too.
    if editor.live.playback().speed == Speed::Hyperspeed {
        editor.live.set_step_size(1.into());
    }
    editor.live.set_running(was_running);
    Ok(())
}

fn set_rule_and_grid(editor: &mut Editor, rule: Rule, grid: Grid) -> Result<(), WorldError> {
    let (old_rule, old_grid) = (editor.world().rule().clone(), editor.world().grid());
    let mut changes = [
        (grid != old_grid).then_some(Change::Grid { from: old_grid, to: grid }),
        (rule != old_rule).then_some(Change::Rule { from: old_rule, to: rule }),
    ];
    // Whichever of the two allows the other goes first.
    if !grid.is_bounded() || grid.edge().join().is_some() {
        changes.reverse();
    }
    for change in changes.into_iter().flatten() {
        editor.live.edit(|timeline| timeline.change(change))?;
    }
    editor.select(editor.state.selection);
    Ok(())
}

fn emptied_cells(rule: &Rule, old: &Rule, count: BigCount) -> String {
    let cells = if count == 1 { "cell was" } else { "cells were" };
    if old.conversion_to(rule).is_some() {
        return format!("the live cells were kept, and {} marked {cells} cleared", grouped(count));
    }
    let cells =
        if old.rule_table().is_some() { cells.to_owned() } else { format!("dying {cells}") };
    let which = if rule.named().is_some() { rule.title() } else { "this rule".to_owned() };
    format!("{which} has only {} states, so {} {cells} cleared", rule.states, grouped(count))
}
