//! What the workbench writes by itself: its settings, and work that the user has not saved.

use std::collections::HashSet;
use std::io::{self, Write};
use std::time::{Duration, Instant};

use anyhow::Context;

use super::{App, Outcome, Tone};
use crate::app::files::Recovery;
use crate::app::settings::SettingsFile;
use crate::app::{Action, Command, Dialog};

/// Lets a burst of changes to the settings end first.
const SETTINGS_DELAY: Duration = Duration::from_secs(1);

/// The files that are written unasked.
pub struct Persistence {
    settings_file: SettingsFile,
    /// When the settings were first seen to have changed.
    settings_changed_at: Option<Instant>,
    pub recovery: Recovery,
    /// What could not be written, which is said once.
    complaints: HashSet<String>,
}

impl Persistence {
    pub fn new(settings_file: SettingsFile, recovery: Recovery) -> Self {
        Self { settings_file, settings_changed_at: None, recovery, complaints: HashSet::new() }
    }
}

impl App {
    fn have_settings_changed(&self) -> bool {
        *self.persistence.settings_file.settings() != self.settings
    }

    pub(super) fn wait_to_persist(&self) -> Option<Duration> {
        let settings = self.have_settings_changed().then_some(SETTINGS_DELAY / 2);
        settings.into_iter().chain(self.persistence.recovery.wait()).min()
    }

    /// Writes whatever is due.
    pub(super) fn persist(&mut self, now: Instant) {
        let is_in_stroke = self.hand.is_in_gesture();
        let autosave =
            self.persistence.recovery.work(now, is_in_stroke).context("could not autosave");
        let since = self.persistence.settings_changed_at.unwrap_or(now);
        self.persistence.settings_changed_at = self.have_settings_changed().then_some(since);
        let is_due = self.have_settings_changed() && now >= since + SETTINGS_DELAY;
        let settings = if is_due { self.write_settings() } else { Ok(()) };
        for error in [settings, autosave].into_iter().filter_map(Result::err) {
            // A full disk would otherwise interrupt every stroke.
            if self.persistence.complaints.insert(error.to_string()) {
                self.report(Err(error));
            }
        }
    }

    fn write_settings(&mut self) -> Outcome {
        self.persistence.settings_file.write(&self.settings).context("could not save the settings")
    }

    fn keep_draft_notes(&mut self) {
        if let Some(notes) = self.draft_notes.take() {
            self.apply(Command::SetNotes(notes));
        }
    }

    /// Quits at once if the next window can offer all unsaved work back, and otherwise asks.
    pub(super) fn quit(&mut self) -> Outcome {
        self.finish_recording();
        self.end_gesture()?;
        self.keep_draft_notes();
        if !self.finish_saving() {
            return Ok(());
        }
        let Err(error) = self.persistence.recovery.flush() else {
            self.wants_to_quit = true;
            return Ok(());
        };
        let rescue = match self.is_modified() {
            true => ("Save…", Action::SaveAs),
            false => ("Show the work", Action::Show(Dialog::Restore)),
        };
        self.confirm(
            "Quit and lose unsaved work?",
            format!("It could not be kept for the next start: {error:#}."),
            vec![(rescue.0, Command::Do(rescue.1)), ("Discard and quit", Command::QuitAnyway)],
        );
        Ok(())
    }
}

impl Drop for App {
    /// However the window ends, it writes what it can.
    fn drop(&mut self) {
        self.finish_recording();
        self.files.cancel_loading();
        self.keep_draft_notes();
        self.notice = None;
        self.finish_saving();
        let failed_save = self.notice.take().filter(|it| it.tone == Tone::Error).map(|it| it.text);
        let recovery = &mut self.persistence.recovery;
        let autosave = if recovery.has_folder() { recovery.flush() } else { Ok(()) };
        let outcomes = [autosave.context("could not autosave"), self.write_settings()];
        let errors = outcomes.into_iter().filter_map(Result::err).map(|error| format!("{error:#}"));
        for error in failed_save.into_iter().chain(errors) {
            // After SIGHUP there may be no terminal.
            writeln!(io::stderr(), "error: {error}").ok();
        }
    }
}
