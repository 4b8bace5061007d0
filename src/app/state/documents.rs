//! What opening and saving do to the workbench, and the pattern's notes.

use std::path::{Path, PathBuf};

use anyhow::Context;

use super::{App, Outcome};
use crate::app::files::{Files, News, Purpose, Written};
use crate::app::{Command, FileCommand};
use crate::format::{Notes, Output, Snapshot, printable};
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
        own.or(self.desk.origin.as_ref().map(Origin::file_name))
    }

    /// They become what a file would give back.
    pub(super) fn set_notes(&mut self, Notes { name, author, comments }: Notes) {
        let tidy = |text: String| printable(&text).trim().to_owned();
        let [name, author] = [name, author].map(|it| it.map(tidy).filter(|text| !text.is_empty()));
        let notes = Notes { name, author, comments: comments.into_iter().map(tidy).collect() };
        self.dialog = None;
        if notes != *self.desk.notes {
            (self.desk.notes, self.showing.notes) = (notes.into(), true);
            self.note_work();
        }
    }

    /// Takes in whatever the file threads have finished.
    pub fn follow_files(&mut self) {
        while let Some(news) = self.files.news() {
            match news {
                News::Chosen(purpose, path) => self.apply(Command::File(purpose.command(path))),
                News::Loaded(label, document) => {
                    let shown =
                        document.and_then(|it| self.as_deed("Open", |app| app.show_document(*it)));
                    self.report(shown.context(format!("could not open {label}")));
                }
                News::Saved(file, Ok(warning)) => {
                    if file.is_pattern {
                        self.files.remember(&file.path);
                        self.note_saving(file.work);
                    }
                    match warning {
                        Some(warning) => {
                            self.inform(format!("saved {}, but {warning}", file.name()))
                        }
                        None => self.mention(&format!("saved {}", file.name())),
                    }
                }
                News::Saved(file, Err(error)) => {
                    self.complain(format!("could not save {}: {error}", file.name()));
                }
            }
        }
    }

    pub(super) fn apply_to_files(&mut self, command: FileCommand) -> Outcome {
        self.files.close_prompt();
        match command {
            FileCommand::Open(path) => self.files.open(Origin::new(&path, Overrides::default())),
            FileCommand::OpenText(text) => self.files.open_text(text),
            FileCommand::SaveAs(path) => match Output::for_path(&path) {
                Ok(format) => self.save(&path, format)?,
                Err(_) => self.ask_again(Purpose::Save, &path),
            },
            FileCommand::Export(export, path) if export.suits(&path) => {
                self.export(export, &path)?
            }
            FileCommand::Export(export, path) => self.ask_again(Purpose::Export(export), &path),
            FileCommand::ClosePrompt => {}
            FileCommand::CancelLoading => self.files.cancel_loading(),
            FileCommand::Recover => self.recover().context("could not restore the unsaved work")?,
            FileCommand::DiscardLeftover => self.discard_leftover()?,
        }
        Ok(())
    }

    pub(super) fn ask_for_path(&mut self, purpose: Purpose) {
        self.files.ask(purpose, self.suggested_path(purpose));
    }

    /// The system's dialog takes any name, and ours says what is wrong with it.
    fn ask_again(&mut self, purpose: Purpose, path: &Path) {
        let completed =
            path.extension().is_none().then(|| path.with_extension(purpose.extension()));
        self.files.prompt_for(purpose, completed.unwrap_or(path.to_owned()));
    }

    pub(super) fn reload(&mut self) {
        match self.desk.origin.clone() {
            Some(origin) => self.files.open(origin),
            None => self.mention("these cells did not come from a file"),
        }
    }

    /// Tells the user about cells that have just been loaded.
    pub(super) fn introduce(&mut self, notes: Notes, origin: Option<Origin>, warnings: &[String]) {
        if let Some(origin) = &origin {
            self.files.remember(&origin.path);
        }
        self.showing.notes =
            origin.is_some() && (notes.author.is_some() || !notes.comments.is_empty());
        (self.desk.notes, self.desk.origin) = (notes.into(), origin);
        if !warnings.is_empty() {
            self.inform(warnings.join("; "));
        }
    }

    /// It opens paused, as in Golly.
    fn show_document(&mut self, document: Document) -> Outcome {
        self.replace_world(document.scene)?;
        self.desk.is_grid_chosen = document.is_grid_chosen;
        self.live.set_running(false);
        self.frame_start(0);
        self.introduce(document.notes, document.origin, &document.warnings);
        Ok(())
    }

    fn save(&mut self, path: &Path, format: Output) -> Outcome {
        if self.live.timeline().seeking().is_some() {
            self.stop();
        }
        let cells = self.live.edit(|timeline| timeline.world().cells())?;
        let (rule, generation) = (self.world().rule_and_grid(), self.world().generation());
        let notes = self.desk.notes.clone();
        self.files.write(Written::pattern(path, self.desk.work), move |out| {
            let snapshot = Snapshot { cells: &cells, rule, generation, notes: &notes };
            format.write(out, &snapshot).map(|()| format.warning(&snapshot))
        });
        Ok(())
    }

    /// For opening, a folder.
    pub(super) fn suggested_path(&self, purpose: Purpose) -> PathBuf {
        let folder = self.files.last_folder();
        if purpose == Purpose::Open {
            return folder.join("");
        }
        let name = self.pattern_name().unwrap_or_default().to_lowercase();
        let words =
            name.split('.').next().unwrap_or_default().split(|c: char| !c.is_alphanumeric());
        let stem = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
        let stem: String =
            if stem.is_empty() { "untitled" } else { &stem }.chars().take(60).collect();
        // Enter alone must never replace a file.
        let endings =
            ["".to_owned()].into_iter().chain((2..1000).map(|number| format!("-{number}")));
        let mut paths =
            endings.map(|ending| folder.join(format!("{stem}{ending}.{}", purpose.extension())));
        paths.find(|path| !path.exists()).unwrap_or(folder.join(""))
    }
}
