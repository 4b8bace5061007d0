//! What the workbench writes by itself: its settings, and work that the user has not saved.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use anyhow::Context;

use super::{App, Desk, Notice, Outcome, Tone};
use crate::app::FileCommand;
use crate::app::files::Autosave;
use crate::app::settings::SettingsFile;
use crate::words::ago;
use crate::world::{Place, Scene, Start};

/// Lets a burst of changes end first.
const SHORT_DELAY: Duration = Duration::from_secs(1);
/// When only generations have passed, which could be replayed.
const LONG_DELAY: Duration = Duration::from_secs(30);

#[derive(Clone, Copy, PartialEq)]
struct Autosaved {
    work: u64,
    start: u64,
    place: Place,
}

pub struct Chores {
    settings_file: SettingsFile,
    autosave: Autosave,
    pub is_leftover_put_off: bool,
    last_work: u64,
    /// The work that the user last saved to a file.
    saved_work: Option<u64>,
    autosaved: Option<Autosaved>,
    /// When something was first seen to need writing.
    waiting_since: Option<Instant>,
    /// What could not be written, which is said once.
    complaints: HashSet<String>,
}

impl Chores {
    pub fn new(settings_file: SettingsFile, autosave: Autosave) -> Self {
        Self {
            settings_file,
            autosave,
            is_leftover_put_off: false,
            last_work: 0,
            saved_work: None,
            autosaved: None,
            waiting_since: None,
            complaints: HashSet::new(),
        }
    }
}

impl App {
    pub(super) fn note_work(&mut self) {
        self.chores.last_work += 1;
        self.desk.work = Some(self.chores.last_work);
    }

    pub(super) fn note_saving(&mut self, work: Option<u64>) {
        self.chores.saved_work = work;
    }

    fn unsaved(&self) -> Option<Autosaved> {
        let work = self.desk.work.filter(|&work| Some(work) != self.chores.saved_work)?;
        let timeline = self.live.timeline();
        Some(Autosaved {
            work,
            start: timeline.start_id(),
            place: timeline.bookmark().here.place(),
        })
    }

    /// Work that was replaced by another pattern stays on disk. Work that was saved or undone does not.
    fn is_autosave_stale(&self) -> bool {
        self.chores.autosaved.is_some_and(|autosaved| match self.unsaved() {
            None => autosaved.start == self.live.timeline().start_id(),
            Some(_) => false,
        })
    }

    /// How long the next write may be put off; none if there is nothing to write.
    fn delay(&self) -> Option<Duration> {
        let Chores { settings_file, autosave, autosaved, .. } = &self.chores;
        let unsaved = self.unsaved().filter(|&it| autosave.is_kept() && Some(it) != *autosaved);
        let is_new_work = unsaved.is_some_and(|it| Some(it.work) != autosaved.map(|old| old.work));
        if is_new_work || self.is_autosave_stale() || *settings_file.settings() != self.settings {
            return Some(SHORT_DELAY);
        }
        unsaved.map(|_| LONG_DELAY)
    }

    pub(super) fn wait_for_chores(&self) -> Option<Duration> {
        (self.delay().is_some() || self.chores.autosave.is_writing()).then_some(SHORT_DELAY / 2)
    }

    pub(super) fn do_chores(&mut self, now: Instant) {
        let mut outcome = self.chores.autosave.poll().context("could not autosave");
        let delay = self.delay();
        self.chores.waiting_since = delay.map(|_| self.chores.waiting_since.unwrap_or(now));
        let is_due =
            delay.zip(self.chores.waiting_since).is_some_and(|(delay, since)| now >= since + delay);
        if is_due && !self.chores.autosave.is_writing() {
            self.chores.waiting_since = None;
            outcome = outcome.and(self.write_all());
        }
        // A full disk would otherwise interrupt every stroke.
        if let Err(error) = outcome
            && self.chores.complaints.insert(error.to_string())
        {
            self.report(Err(error));
        }
    }

    fn write_all(&mut self) -> Outcome {
        let settings = self.chores.settings_file.write(&self.settings);
        self.autosave().context("could not autosave")?;
        settings.context("could not save the settings")
    }

    /// For when the world is about to be replaced.
    pub(super) fn autosave_new_work(&mut self) {
        if self.delay() == Some(SHORT_DELAY) {
            self.autosave().ok();
        }
    }

    fn autosave(&mut self) -> Outcome {
        if self.is_autosave_stale() {
            self.chores.autosave.remove_own();
            self.chores.autosaved = None;
        }
        let is_due =
            |it: &Autosaved| self.chores.autosave.is_kept() && Some(*it) != self.chores.autosaved;
        let Some(unsaved) = self.unsaved().filter(is_due) else { return Ok(()) };
        self.chores.autosaved = Some(unsaved);
        let (timeline, world) = (self.live.timeline(), self.live.world());
        let (grid, here) = (world.grid(), timeline.bookmark().here);
        let saves_a_replay = timeline.seeking().is_none() && here.generation > timeline.span()[0];
        let mut present = None;
        if saves_a_replay && world.is_quick_to_fetch() {
            // If the device has failed, the history is still worth having.
            let start =
                world.engine().cells_in(grid.room()).map(|it| Start::of_cells(it, here.generation));
            present = start.ok().map(|start| Scene { grid, rule: world.rule(), start });
        }
        self.chores.autosave.write(here, present, self.desk.notes.clone())
    }

    pub(super) fn offer_of_leftover(&self) -> Option<Notice> {
        let age =
            self.chores.autosave.leftover_age().filter(|_| !self.chores.is_leftover_put_off)?;
        let offers = [("Restore", FileCommand::Recover), ("Discard", FileCommand::DiscardLeftover)];
        Some(Notice {
            text: format!("there is unsaved work from {}", ago(age)),
            tone: Tone::News,
            offers: offers.map(|(label, command)| (label.to_owned(), command.into())).into(),
        })
    }

    pub(super) fn recover(&mut self) -> Outcome {
        self.autosave_new_work();
        let (bookmark, notes) = self.chores.autosave.recover(self.live.timeline())?;
        self.live.seek(&bookmark)?;
        self.chores.autosave.adopt_leftover();
        let soup = self.live.timeline().start().start.soup.unwrap_or(self.desk.soup);
        let is_grid_chosen = self.world().grid().is_bounded();
        self.desk = Desk { notes: notes.into(), soup, is_grid_chosen, ..Desk::default() };
        self.note_work();
        self.chores.autosaved = self.unsaved();
        self.catch_up();
        self.fit();
        Ok(())
    }

    pub(super) fn discard_leftover(&mut self) -> Outcome {
        self.chores.autosave.discard_leftover().context("could not discard the unsaved work")
    }
}

impl Drop for App {
    /// Quitting loses nothing.
    fn drop(&mut self) {
        self.finish_recording();
        self.files.cancel_loading();
        self.files.finish_writing();
        self.notice = None;
        self.follow_files();
        if let Some(notice) = self.notice.take().filter(|notice| notice.tone == Tone::Error) {
            eprintln!("error: {}", notice.text);
        }
        // The disk that was full may have room by now.
        let has_failed =
            !self.chores.complaints.is_empty() | self.chores.autosave.finish().is_err();
        if has_failed && self.unsaved().is_some() {
            self.chores.autosaved = None;
        }
        if let Err(error) = self.write_all().and(self.chores.autosave.finish()) {
            eprintln!("error: {error:#}");
        }
    }
}
