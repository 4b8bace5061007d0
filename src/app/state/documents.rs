//! What opening, pasting and saving do to the workbench.

use std::path::{Path, PathBuf};

use super::App;
use crate::app::FileCommand;
use crate::app::files::{Files, News, Purpose, Saving};
use crate::engine::Engine;
use crate::format::{Notes, Output};
use crate::world::{Document, Origin, Overrides, WorldError};

impl App {
    pub fn files(&self) -> &Files {
        &self.files
    }

    pub fn notes(&self) -> &Notes {
        &self.notes
    }

    pub fn shows_notes(&self) -> bool {
        self.shows_notes
    }

    pub fn origin(&self) -> Option<&Origin> {
        self.origin.as_ref()
    }

    /// Its own name, or else its file's.
    pub fn pattern_name(&self) -> Option<String> {
        let own = self.notes.name.clone().filter(|name| !name.is_empty());
        own.or(self.origin.as_ref().map(Origin::file_name))
    }

    /// Only the window can read the clipboard. It answers with [`FileCommand::OpenText`].
    pub fn take_clipboard_request(&mut self) -> bool {
        std::mem::take(&mut self.wants_clipboard)
    }

    /// Takes in whatever the file threads have finished.
    pub fn follow_files(&mut self) {
        while let Some(news) = self.files.news() {
            match news {
                News::Chosen(Purpose::Open, path) => {
                    self.files.open(Origin::new(&path, Overrides::default()))
                }
                News::Chosen(Purpose::Save, path) => self.apply(FileCommand::SaveAs(path).into()),
                News::Loaded(label, document) => {
                    if let Err(error) =
                        document.and_then(|document| Ok(self.show_document(*document)?))
                    {
                        self.complain(format!("could not open {label}: {error:#}"));
                    }
                }
                News::Saved(origin, Ok(warning)) => {
                    let warning =
                        warning.map_or(String::new(), |warning| format!(", but {warning}"));
                    self.inform(format!("saved {}{warning}", origin.file_name()));
                    self.files.remember(&origin.path);
                }
                News::Saved(origin, Err(error)) => {
                    self.complain(format!("could not save {}: {error}", origin.file_name()));
                }
            }
        }
    }

    pub(super) fn apply_to_files(&mut self, command: FileCommand) -> Result<(), WorldError> {
        self.files.close_prompt();
        match command {
            FileCommand::Open(path) => self.files.open(Origin::new(&path, Overrides::default())),
            FileCommand::OpenText(text) => self.files.open_text(text),
            FileCommand::SaveAs(path) => self.save(&path)?,
            FileCommand::Prompt(purpose) => {
                self.files.prompt_for(purpose, self.suggested_path(purpose))
            }
            FileCommand::ClosePrompt => {}
            FileCommand::CancelLoading => self.files.cancel_loading(),
        }
        Ok(())
    }

    pub(super) fn ask_for_path(&mut self, purpose: Purpose) {
        self.files.ask(purpose, self.suggested_path(purpose));
    }

    pub(super) fn reload(&mut self) {
        match self.origin.clone() {
            Some(origin) => self.files.open(origin),
            None => self.inform("these cells did not come from a file".to_owned()),
        }
    }

    /// Tells the user about cells that have just been loaded.
    pub(super) fn introduce(&mut self, notes: Notes, origin: Option<Origin>, warnings: &[String]) {
        if let Some(origin) = &origin {
            self.files.remember(&origin.path);
        }
        self.shows_notes =
            origin.is_some() && (notes.author.is_some() || !notes.comments.is_empty());
        (self.notes, self.origin) = (notes, origin);
        if !warnings.is_empty() {
            self.inform(warnings.join("; "));
        }
    }

    /// It opens paused, as in Golly.
    fn show_document(&mut self, document: Document) -> Result<(), WorldError> {
        self.replace_world(document.scene)?;
        self.is_grid_chosen = document.is_grid_chosen;
        self.live.set_running(false);
        self.frame_start(0);
        self.introduce(document.notes, document.origin, &document.warnings);
        Ok(())
    }

    fn save(&mut self, path: &Path) -> Result<(), WorldError> {
        let Ok(format) = Output::for_path(path) else {
            // The system's dialog takes any name, and ours says what is wrong with it.
            let path = if path.extension().is_none() {
                path.with_extension("rle")
            } else {
                path.to_owned()
            };
            self.files.prompt_for(Purpose::Save, path);
            return Ok(());
        };
        let (cells, rule, generation) = self
            .live
            .edit(|world| (world.engine().cells(), world.rule_and_grid(), world.generation()));
        let saving = Saving { cells: cells?, rule, generation, notes: self.notes.clone(), format };
        self.files.save(Origin::new(path, Overrides::default()), saving);
        Ok(())
    }

    /// For opening, a folder.
    fn suggested_path(&self, purpose: Purpose) -> PathBuf {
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
        let mut paths = endings.map(|ending| folder.join(format!("{stem}{ending}.rle")));
        paths.find(|path| !path.exists()).unwrap_or(folder.join(""))
    }
}
