//! Undo and redo. An entry is only a bookmark into the history, so no kind of change needs its own.

use std::collections::VecDeque;

use super::{App, Desk, Outcome};
use crate::view::Camera;
use crate::words::grouped;
use crate::world::{Bookmark, Timeline};

const MOST_ENTRIES: usize = 10_000;
/// Deeds of this name that follow each other are one.
pub const SCRUB: &str = "Scrub";
/// Generations pass between commands, and are noted when the next one comes.
const RUN: &str = "Run";

#[derive(Clone)]
struct Snapshot {
    bookmark: Bookmark,
    desk: Desk,
    /// It comes back only with another start, where the present view would be of nothing.
    camera: Camera,
}

pub struct Undo {
    /// Each with the name of the deed that led from it. The oldest is first.
    past: VecDeque<(&'static str, Snapshot)>,
    present: Snapshot,
    /// Each with the name of the deed that led to it. The next is last.
    future: Vec<(&'static str, Snapshot)>,
    /// Whether the present is a moment that a replay is on its first way to, and may never reach.
    pub is_present_promised: bool,
    has_dropped_entries: bool,
}

impl Undo {
    pub fn new(bookmark: Bookmark, desk: &Desk, camera: &Camera) -> Self {
        Self {
            past: VecDeque::new(),
            present: Snapshot { bookmark, desk: desk.clone(), camera: camera.clone() },
            future: Vec::new(),
            is_present_promised: false,
            has_dropped_entries: false,
        }
    }
}

impl App {
    /// What undo would take back.
    pub fn undo_name(&self) -> Option<&'static str> {
        if self.has_moved_on() { Some(RUN) } else { self.undo.past.back().map(|entry| entry.0) }
    }

    pub fn redo_name(&self) -> Option<&'static str> {
        self.undo.future.last().filter(|_| !self.has_moved_on()).map(|entry| entry.0)
    }

    fn has_moved_on(&self) -> bool {
        self.live.timeline().bookmark() != self.undo.present.bookmark
    }

    fn snapshot(&self) -> Snapshot {
        let bookmark = self.live.timeline().bookmark();
        Snapshot { bookmark, desk: self.desk.clone(), camera: self.camera.clone() }
    }

    /// Makes what has changed part of the last deed.
    pub(super) fn amend_present(&mut self) {
        self.undo.present = self.snapshot();
    }

    /// Does something that undo can take back. If it fails part of the way, that is done at once.
    pub(super) fn as_deed(
        &mut self,
        name: &'static str,
        deed: impl FnOnce(&mut Self) -> Outcome,
    ) -> Outcome {
        self.begin_deed()?;
        let outcome = deed(self);
        if outcome.is_err() && self.has_moved_on() {
            self.restore(&self.undo.present.clone())?;
        }
        self.end_deed(name);
        outcome
    }

    pub(super) fn begin_deed(&mut self) -> Outcome {
        self.end_gesture()?;
        if self.live.timeline().seeking().is_some() {
            self.stop();
        }
        self.note_run();
        self.make_room()
    }

    fn note_run(&mut self) {
        // A replayed change may have taken the selection away, which is no deed.
        self.undo.present.desk = self.desk.clone();
        self.end_deed(RUN);
        self.follow_document();
    }

    pub(super) fn end_deed(&mut self, name: &'static str) {
        let has_changed = self.has_moved_on() || self.desk != self.undo.present.desk;
        let (now, undo) = (self.snapshot(), &mut self.undo);
        let before = std::mem::replace(&mut undo.present, now);
        let goes_on = name == SCRUB && undo.past.back().is_some_and(|last| last.0 == SCRUB);
        if has_changed {
            undo.future.clear();
            undo.past.extend((!goes_on).then_some((name, before)));
        }
    }

    pub(super) fn undo(&mut self) -> Outcome {
        self.prepare_to_travel()?;
        let Some((name, earlier)) = self.undo.past.back().cloned() else {
            let why =
                if self.undo.has_dropped_entries { "; older history was dropped" } else { "" };
            self.mention(&format!("there is nothing to undo{why}"));
            return Ok(());
        };
        self.restore(&earlier)?;
        self.follow_work(true);
        self.undo.past.pop_back();
        self.undo.future.push((name, std::mem::replace(&mut self.undo.present, earlier)));
        Ok(())
    }

    pub(super) fn redo(&mut self) -> Outcome {
        self.prepare_to_travel()?;
        let Some((name, later)) = self.undo.future.last().cloned() else {
            self.mention("there is nothing to redo");
            return Ok(());
        };
        self.restore(&later)?;
        self.undo.future.pop();
        self.undo.past.push_back((name, std::mem::replace(&mut self.undo.present, later)));
        Ok(())
    }

    /// An earlier undo that is still on its way counts as done.
    fn prepare_to_travel(&mut self) -> Outcome {
        self.end_gesture()?;
        if self.undo.is_present_promised || self.live.timeline().seeking().is_none() {
            self.stop();
        }
        self.note_run();
        Ok(())
    }

    fn restore(&mut self, snapshot: &Snapshot) -> Outcome {
        let (start, view_size) = (self.live.timeline().start_id(), self.camera.view_size());
        let (grid, covered) = (self.world().grid(), self.camera.covered());
        self.live.seek(&snapshot.bookmark)?;
        (self.desk, self.notice) = (snapshot.desk.clone(), None);
        if self.live.timeline().start_id() != start {
            self.leave_start();
        }
        if (self.live.timeline().start_id(), self.world().grid()) != (start, grid) {
            self.camera = snapshot.camera.clone();
            self.camera.set_covered(covered, false);
            self.camera.set_view_size(view_size);
        }
        Ok(())
    }

    /// Comes before a deed and not after it, so that even a huge one can be undone.
    fn make_room(&mut self) -> Outcome {
        let entries = self.undo.past.len();
        let mebibytes = grouped(self.settings.history_mebibytes);
        if self.live.timeline().is_line_over_limit() {
            let (was_modified, line) = (self.is_modified(), self.live.timeline().bookmark());
            self.live.edit(Timeline::forget_the_past)?;
            match was_modified {
                true => self.desk.document.mark_modified(),
                false => self.mark_unmodified(),
            }
            // An edit that lay ahead is not in the cells, so it is put aside.
            self.follow_work(line.last_edit() == line.here.last_edit());
            (self.undo.past, self.undo.future, self.lifted) = Default::default();
            self.amend_present();
            let generation = grouped(self.live.generation());
            self.inform(format!(
                "to stay within {mebibytes} MiB, the history so far was dropped; it now starts at generation {generation}"
            ));
        } else if self.live.timeline().is_over_limit() || entries >= MOST_ENTRIES {
            while self.undo.past.pop_front().is_some() && self.live.timeline().is_over_limit() {}
            // At the most entries, every deed drops one.
            if entries > self.undo.past.len()
                && (entries < MOST_ENTRIES || !self.undo.has_dropped_entries)
            {
                self.inform(format!(
                    "to stay within {mebibytes} MiB and {} steps, the oldest steps of undo were dropped",
                    grouped(MOST_ENTRIES as u64)
                ));
            }
        }
        self.undo.has_dropped_entries |= entries > self.undo.past.len();
        Ok(())
    }
}
