//! Undo and redo. An entry is only a bookmark into the history, so no kind of change needs its own.

use std::collections::VecDeque;

use super::DocumentState;
use super::editor::Editor;
use crate::history::{Bookmark, Timeline};
use crate::words::grouped;
use crate::world::WorldError;

const MAX_ENTRIES: usize = 10_000;
/// Transactions of this name that follow each other are one.
pub const SCRUB: &str = "Scrub";
/// Generations pass between requests, and are noted when the next one comes.
const RUN: &str = "Run";

/// All that undo needs to come back to a moment.
#[derive(Clone)]
struct Memento {
    bookmark: Bookmark,
    state: DocumentState,
}

impl Memento {
    fn of(editor: &Editor) -> Self {
        Self { bookmark: editor.timeline().bookmark(), state: editor.state.clone() }
    }

    fn restore(&self, editor: &mut Editor) -> Result<(), WorldError> {
        editor.live.seek(&self.bookmark)?;
        editor.state = self.state.clone();
        Ok(())
    }
}

/// The transactions that can be undone and redone.
pub struct UndoStack {
    /// Each with the name of the transaction that led from it. The oldest is first.
    past: VecDeque<(&'static str, Memento)>,
    present: Memento,
    /// Each with the name of the transaction that led to it. The next is last.
    future: Vec<(&'static str, Memento)>,
    /// Whether the present is a moment that a replay is on its first way to, and may never reach.
    pub is_present_promised: bool,
    has_dropped_entries: bool,
}

impl UndoStack {
    pub fn new(editor: &Editor) -> Self {
        let (past, present, future) = (VecDeque::new(), Memento::of(editor), Vec::new());
        Self { past, present, future, is_present_promised: false, has_dropped_entries: false }
    }

    /// What undo would take back.
    pub fn undo_name(&self, editor: &Editor) -> Option<&'static str> {
        if self.has_moved_on(editor) { Some(RUN) } else { self.past.back().map(|entry| entry.0) }
    }

    pub fn redo_name(&self, editor: &Editor) -> Option<&'static str> {
        self.future.last().filter(|_| !self.has_moved_on(editor)).map(|entry| entry.0)
    }

    fn has_moved_on(&self, editor: &Editor) -> bool {
        editor.timeline().bookmark() != self.present.bookmark
    }

    /// Pauses, and stays wherever a replay has got to.
    pub fn stop(&mut self, editor: &mut Editor) {
        editor.live.set_running(false);
        if std::mem::take(&mut self.is_present_promised) {
            self.present = Memento::of(editor);
        }
    }

    /// Begins a transaction.
    pub fn begin(&mut self, editor: &mut Editor) -> Result<(), WorldError> {
        if editor.timeline().seeking().is_some() {
            self.stop(editor);
        }
        self.note_run(editor);
        self.make_room(editor)
    }

    pub fn commit(&mut self, editor: &Editor, name: &'static str) {
        let has_changed = self.has_moved_on(editor) || editor.state != self.present.state;
        let before = std::mem::replace(&mut self.present, Memento::of(editor));
        let goes_on = name == SCRUB && self.past.back().is_some_and(|last| last.0 == SCRUB);
        if has_changed {
            self.future.clear();
            self.past.extend((!goes_on).then_some((name, before)));
        }
    }

    /// Takes back whatever a transaction that failed had done.
    pub fn roll_back(&self, editor: &mut Editor) -> Result<(), WorldError> {
        if self.has_moved_on(editor) { self.present.restore(editor) } else { Ok(()) }
    }

    fn note_run(&mut self, editor: &mut Editor) {
        // A replayed change may have taken the selection away, which is no transaction.
        self.present.state = editor.state.clone();
        self.commit(editor, RUN);
        editor.report_work(false);
    }

    /// Returns whether there was anything to undo.
    pub fn undo(&mut self, editor: &mut Editor) -> Result<bool, WorldError> {
        self.prepare_to_travel(editor);
        let Some((name, earlier)) = self.past.back().cloned() else {
            let why = if self.has_dropped_entries { "; older history was dropped" } else { "" };
            editor.mention(&format!("there is nothing to undo{why}"));
            return Ok(false);
        };
        earlier.restore(editor)?;
        editor.report_work(true);
        self.past.pop_back();
        self.future.push((name, std::mem::replace(&mut self.present, earlier)));
        Ok(true)
    }

    pub fn redo(&mut self, editor: &mut Editor) -> Result<bool, WorldError> {
        self.prepare_to_travel(editor);
        let Some((name, later)) = self.future.last().cloned() else {
            editor.mention("there is nothing to redo");
            return Ok(false);
        };
        later.restore(editor)?;
        self.future.pop();
        self.past.push_back((name, std::mem::replace(&mut self.present, later)));
        Ok(true)
    }

    /// An earlier undo that is still on its way counts as done.
    fn prepare_to_travel(&mut self, editor: &mut Editor) {
        if self.is_present_promised || editor.timeline().seeking().is_none() {
            self.stop(editor);
        }
        self.note_run(editor);
    }

    /// Comes before a transaction and not after it, so that even a huge one can be undone.
    fn make_room(&mut self, editor: &mut Editor) -> Result<(), WorldError> {
        let entries = self.past.len();
        let mebibytes = grouped(editor.timeline().limit().mebibytes);
        if editor.timeline().is_line_over_limit() {
            let (was_modified, line) = (editor.work().is_modified(), editor.timeline().bookmark());
            editor.live.edit(Timeline::forget_the_past)?;
            match was_modified {
                true => editor.state.save_state.mark_modified(),
                false => editor.mark_unmodified(),
            }
            // An edit that lay ahead is not in the cells, so it is put aside.
            editor.report_work(line.last_edit() == line.here.last_edit());
            (self.past, self.future) = Default::default();
            self.present = Memento::of(editor);
            let generation = grouped(editor.live.generation());
            editor.inform(format!(
                "to stay within {mebibytes} MiB, the history so far was dropped; it now starts at generation {generation}"
            ));
        } else if editor.timeline().is_over_limit() || entries >= MAX_ENTRIES {
            while self.past.pop_front().is_some() && editor.timeline().is_over_limit() {}
            // At the most entries, every transaction drops one.
            if entries > self.past.len() && (entries < MAX_ENTRIES || !self.has_dropped_entries) {
                editor.inform(format!(
                    "to stay within {mebibytes} MiB and {} steps, the oldest steps of undo were dropped",
                    grouped(MAX_ENTRIES as u64)
                ));
            }
        }
        self.has_dropped_entries |= entries > self.past.len();
        Ok(())
    }
}
