//! The document's name and notes, and opening another.

use std::path::Path;

use anyhow::Context;

use super::{App, Outcome};
use crate::app::files::{Files, Load, News, Purpose};
use crate::app::{Command, FileCommand};
use crate::format::{Alive, FormatError, Notes, printable};
use crate::world::{Document, Origin, Overrides};

impl App {
    pub fn files(&self) -> &Files {
        &self.files
    }

    pub fn notes(&self) -> &Notes {
        &self.desk.notes
    }

    /// Its own name, or else its file's.
    pub fn pattern_name(&self) -> Option<String> {
        let own = self.desk.notes.name.clone().filter(|name| !name.is_empty());
        own.or(self.file_name())
    }

    /// Its file's name, or else its own.
    pub(super) fn document_name(&self) -> Option<String> {
        self.file_name().or(self.pattern_name())
    }

    fn file_name(&self) -> Option<String> {
        self.desk.document.origin().as_ref().map(Origin::file_name)
    }

    /// They become what a file would give back.
    pub(super) fn set_notes(&mut self, Notes { name, author, comments }: Notes) {
        let tidy = |text: String| printable(&text).trim().to_owned();
        let [name, author] = [name, author].map(|it| it.map(tidy).filter(|text| !text.is_empty()));
        let notes = Notes { name, author, comments: comments.into_iter().map(tidy).collect() };
        self.dialog = None;
        if notes != *self.desk.notes {
            (self.desk.notes, self.showing.notes) = (notes.into(), true);
        }
    }

    /// Takes in whatever the file threads have finished.
    pub fn follow_files(&mut self) {
        self.follow_writes();
        while let Some(news) = self.files.news() {
            match news {
                News::Chosen(purpose, path) => self.apply(Command::File(purpose.command(path))),
                News::Loaded(load, document) => self.end_load(*load, document),
            }
        }
    }

    fn end_load(&mut self, load: Load, document: anyhow::Result<Box<Document>>) {
        let shown = document.and_then(|it| self.as_deed("Open", |app| app.show_document(*it)));
        let Err(error) = shown else {
            return load.waiting.into_iter().for_each(|command| self.apply(command));
        };
        match &load.origin {
            Some(origin) if error.downcast_ref().is_some_and(FormatError::needs_live_colour) => {
                self.ask_for_live_colour(origin)
            }
            _ => self.report(Err(error.context(format!("could not open {}", load.label())))),
        }
    }

    fn ask_for_live_colour(&mut self, origin: &Origin) {
        let open = |alive| {
            let overrides = Overrides { alive: Some(alive), ..origin.overrides };
            FileCommand::OpenWith(Box::new(Origin::new(&origin.path, overrides))).into()
        };
        self.confirm(
            "Which colour is alive?",
            format!("The background of {} could be dark or light.", origin.file_name()),
            vec![("Dark", open(Alive::Dark)), ("Light", open(Alive::Light))],
        );
    }

    pub(super) fn apply_to_files(&mut self, command: FileCommand) -> Outcome {
        self.files.close_prompt();
        match command {
            FileCommand::Open(path) => self.files.open(Origin::new(&path, Overrides::default())),
            FileCommand::OpenWith(origin) => self.files.open(*origin),
            FileCommand::OpenText(text) => self.files.open_text(text),
            FileCommand::SaveAs(path) => self.save_as(&path, false)?,
            FileCommand::SaveLossy(path) => self.save_as(&path, true)?,
            FileCommand::Export(export, path) if export.suits(&path) => {
                self.export(export, &path)?
            }
            FileCommand::Export(export, path) => self.ask_again(Purpose::Export(export), &path),
            FileCommand::Ask(purpose, path) => self.files.ask(purpose, path),
            FileCommand::ClosePrompt => {}
            FileCommand::CancelLoading => self.files.cancel_loading(),
            FileCommand::Restore(source) => {
                self.restore_work(&source).context("could not restore the unsaved work")?
            }
            FileCommand::Discard(source) => self.discard_work(&source)?,
        }
        Ok(())
    }

    pub(super) fn ask_for_path(&mut self, purpose: Purpose) {
        self.files.ask(purpose, self.suggested_path(purpose));
    }

    /// The system's dialog takes any name, and ours says what is wrong with it.
    pub(super) fn ask_again(&mut self, purpose: Purpose, path: &Path) {
        let completed =
            path.extension().is_none().then(|| path.with_extension(purpose.extension()));
        self.files.prompt_for(purpose, completed.unwrap_or(path.to_owned()));
    }

    pub(super) fn reload(&mut self) {
        match self.desk.document.origin() {
            Some(origin) => self.files.open(origin),
            None => self.mention("these cells did not come from a file"),
        }
    }

    /// Tells the user about cells that have just been loaded.
    pub(super) fn introduce(&mut self, warnings: &[String]) {
        if let Some(origin) = self.desk.document.origin() {
            self.files.remember(&origin.path);
            let notes = &self.desk.notes;
            self.showing.notes = notes.author.is_some() || !notes.comments.is_empty();
        }
        if !warnings.is_empty() {
            self.inform(warnings.join("; "));
        }
    }

    /// It opens paused, as in Golly.
    fn show_document(&mut self, document: Document) -> Outcome {
        self.replace_document(document.scene, document.notes, document.origin)?;
        self.desk.is_grid_chosen = document.is_grid_chosen;
        self.live.set_running(false);
        self.frame_start(0);
        self.introduce(&document.warnings);
        Ok(())
    }
}
