//! Getting a path from the user, and suggesting one.

use std::path::{Path, PathBuf};

use super::dialog::{DialogAnswer, SystemDialog};
use super::recent::Recent;
use super::{Desktop, Prompt, Purpose};
use crate::format::split_at_bundle;
use crate::session::Status;

/// The file dialog, ours or the system's, and the recent files.
pub struct Paths {
    desktop: Desktop,
    recent: Recent,
    dialog: Option<SystemDialog>,
    prompt: Option<Prompt>,
}

impl Paths {
    pub fn new(desktop: &Desktop) -> Self {
        let recent = Recent::load(desktop.data_folder.clone());
        Self { desktop: desktop.clone(), recent, dialog: None, prompt: None }
    }

    /// The newest is first.
    pub fn recent(&self) -> &[PathBuf] {
        self.recent.paths()
    }

    pub fn remember(&mut self, path: &Path) {
        self.recent.add(path);
    }

    fn last_folder(&self) -> PathBuf {
        let recent =
            self.recent().first().and_then(|path| path.parent()).filter(|folder| folder.is_dir());
        recent.map_or_else(|| std::env::current_dir().unwrap_or_default(), Path::to_owned)
    }

    pub fn prompt(&self) -> Option<&Prompt> {
        self.prompt.as_ref()
    }

    /// Whether the system's dialog has been asked for a path.
    pub fn has_system_dialog(&self) -> bool {
        self.dialog.is_some()
    }

    /// Whether it is not yet known if the system's dialog or ours will ask.
    pub fn is_dialog_in_doubt(&self) -> bool {
        self.dialog.as_ref().is_some_and(SystemDialog::is_in_doubt)
    }

    pub fn ask(&mut self, purpose: Purpose, suggestion: PathBuf) {
        if !self.desktop.has_dialogs {
            self.prompt_for(purpose, suggestion);
        } else if self.dialog.is_none() {
            let parent = self.desktop.window.as_deref();
            self.dialog = Some(SystemDialog::show(Prompt { purpose, suggestion }, parent));
        }
    }

    pub fn prompt_for(&mut self, purpose: Purpose, suggestion: PathBuf) {
        self.prompt = Some(Prompt { purpose, suggestion });
    }

    /// Also stops waiting for the system's dialog.
    pub fn close_prompt(&mut self) {
        (self.prompt, self.dialog) = (None, None);
    }

    /// A path to write to was asked for the tab that was in front.
    pub fn close_unless_opening(&mut self) {
        self.prompt.take_if(|prompt| prompt.purpose.writes());
        self.dialog.take_if(|dialog| dialog.prompt.purpose.writes());
    }

    /// The system's dialog takes any name, and ours says what is wrong with it.
    pub fn ask_again(&mut self, purpose: Purpose, path: &Path) {
        let completed =
            path.extension().is_none().then(|| path.with_extension(purpose.extension()));
        self.prompt_for(purpose, completed.unwrap_or(path.to_owned()));
    }

    /// The path that the system's dialog has just given.
    pub fn take_choice(&mut self) -> Option<(Purpose, PathBuf)> {
        let (prompt, answer) = self.dialog.take_if(|dialog| dialog.is_closed())?.answer();
        match answer {
            DialogAnswer::Chosen(path) => return Some((prompt.purpose, path)),
            DialogAnswer::Cancelled => {}
            DialogAnswer::NeverShown => self.prompt = Some(prompt),
        }
        None
    }

    /// For opening, a folder.
    pub fn suggestion(&self, purpose: Purpose, status: &Status) -> PathBuf {
        let own = status.origin().map(|origin| origin.path);
        let file =
            own.as_deref().map(|path| split_at_bundle(path).map_or(path, |(bundle, _)| bundle));
        let own_folder = file.and_then(Path::parent).filter(|folder| folder.is_dir());
        let folder = own_folder.map_or_else(|| self.last_folder(), Path::to_owned);
        if !purpose.writes() {
            return folder.join("");
        }
        let name = status.document_name().unwrap_or_default().to_lowercase();
        let words =
            name.split('.').next().unwrap_or_default().split(|c: char| !c.is_alphanumeric());
        let stem = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
        let stem: String =
            if stem.is_empty() { "untitled" } else { &stem }.chars().take(60).collect();
        unused_path(folder.join(stem).with_extension(purpose.extension()))
    }
}

/// The path, or one with a number after its stem: Enter alone must never replace a file.
pub fn unused_path(path: PathBuf) -> PathBuf {
    let (stem, extension) =
        (path.file_stem().unwrap_or_default(), path.extension().unwrap_or_default());
    let numbered = |number| {
        path.with_file_name(format!("{}-{number}.{}", stem.display(), extension.display()))
    };
    let mut paths = [path.clone()].into_iter().chain((2..1000).map(numbered));
    paths.find(|path| !path.exists()).unwrap_or(path.with_file_name(""))
}
