//! Dialogs, loading and saving, each on a thread of its own so that the window stays alive.

mod dialog;
mod export;
mod recent;
mod recovery;
mod save_state;
pub mod store;

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::thread::{self, JoinHandle};

use etcetera::BaseStrategy;

pub use export::{Export, Film};
pub use recovery::{Offer, Offers, Recoverable, Recovery, Unsaved};
pub use save_state::{Contents, SaveState};

use super::{Command, FileCommand};
use crate::format::{PendingFile, Reading};
use crate::watch::Watch;
use crate::world::{Document, Origin, Overrides};
use dialog::{Answer, SystemDialog};
use recent::Recent;

/// What the window may use of its surroundings. The default is nothing.
#[derive(Clone, Debug, Default)]
pub struct Desktop {
    /// Where the settings are kept.
    pub config_folder: Option<PathBuf>,
    /// Where the list of recent files and unsaved work are kept.
    pub data_folder: Option<PathBuf>,
    pub has_dialogs: bool,
}

impl Desktop {
    pub fn of_user() -> Self {
        let base = etcetera::choose_base_strategy().ok();
        Self {
            config_folder: base.as_ref().map(|base| base.config_dir().join("zivot")),
            data_folder: base.as_ref().map(|base| base.data_dir().join("zivot")),
            has_dialogs: true,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Open,
    Save,
    Export(Export),
}

impl Purpose {
    pub fn title(self) -> &'static str {
        match self {
            Self::Open => "Open a pattern",
            Self::Save => "Save this generation",
            Self::Export(Export::Picture) => "Save the view as a picture",
            Self::Export(Export::Animation) => "Record the view as an animation",
            Self::Export(Export::Graph) => "Save the population graph",
        }
    }

    /// The usual one.
    pub fn extension(self) -> &'static str {
        if let Self::Export(export) = self { export.extension() } else { "rle" }
    }

    pub fn command(self, path: PathBuf) -> FileCommand {
        match self {
            Self::Open => FileCommand::Open(path),
            Self::Save => FileCommand::SaveAs(path),
            Self::Export(export) => FileCommand::Export(export, path),
        }
    }
}

/// Our own request for a path, for a desktop that has no dialog.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Prompt {
    pub purpose: Purpose,
    pub suggestion: PathBuf,
}

/// A file that is being written.
pub struct Written {
    pub path: PathBuf,
    /// None for a picture or a table.
    pub save: Option<Save>,
}

/// What a pattern's file holds of its document.
pub struct Save {
    pub document: SaveState,
    /// With its generation. None if the format loses a part of it.
    pub whole: Option<(Contents, u64)>,
}

impl Written {
    pub fn export(path: &Path) -> Self {
        Self { path: Origin::new(path, Overrides::default()).path, save: None }
    }

    pub fn name(&self) -> String {
        Origin::new(&self.path, Overrides::default()).file_name()
    }
}

/// With what the format could not hold.
type Saved = io::Result<Option<String>>;
type Loaded = anyhow::Result<Box<Document>>;

pub enum News {
    Chosen(Purpose, PathBuf),
    Loaded(Box<Load>, Loaded),
}

/// A pattern that is being read.
pub struct Load {
    /// None for the clipboard.
    pub origin: Option<Origin>,
    /// Commands that were given meanwhile, and are meant for it.
    pub waiting: Vec<Command>,
    watch: Watch,
}

impl Load {
    pub fn label(&self) -> String {
        self.origin.as_ref().map_or("the clipboard".to_owned(), Origin::file_name)
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        self.watch.progress()
    }
}

pub struct Files {
    has_dialogs: bool,
    recent: Recent,
    dialog: Option<SystemDialog>,
    prompt: Option<Prompt>,
    loading: Option<(Load, JoinHandle<Loaded>)>,
    saving: Option<(Written, JoinHandle<Saved>)>,
    /// Saves that have ended, in order.
    unreported: Vec<(Written, Saved)>,
}

impl Files {
    pub fn new(desktop: Desktop) -> Self {
        Self {
            has_dialogs: desktop.has_dialogs,
            recent: Recent::load(desktop.data_folder),
            dialog: None,
            prompt: None,
            loading: None,
            saving: None,
            unreported: Vec::new(),
        }
    }

    /// The newest is first.
    pub fn recent(&self) -> &[PathBuf] {
        self.recent.paths()
    }

    pub fn remember(&mut self, path: &Path) {
        self.recent.add(path);
    }

    pub fn last_folder(&self) -> PathBuf {
        let recent =
            self.recent().first().and_then(|path| path.parent()).filter(|folder| folder.is_dir());
        recent.map_or_else(|| std::env::current_dir().unwrap_or_default(), Path::to_owned)
    }

    pub fn prompt(&self) -> Option<&Prompt> {
        self.prompt.as_ref()
    }

    pub fn loading(&self) -> Option<&Load> {
        self.loading.as_ref().map(|(load, _)| load)
    }

    pub fn loading_mut(&mut self) -> Option<&mut Load> {
        self.loading.as_mut().map(|(load, _)| load)
    }

    /// Whether the system's dialog has been asked for a path.
    pub fn has_system_dialog(&self) -> bool {
        self.dialog.is_some()
    }

    /// Whether it is not yet known if the system's dialog or ours will ask.
    pub fn is_dialog_in_doubt(&self) -> bool {
        self.dialog.as_ref().is_some_and(SystemDialog::is_in_doubt)
    }

    pub fn saving(&self) -> Option<&Written> {
        self.saving.as_ref().map(|(file, _)| file)
    }

    /// Whether a thread has yet to end.
    pub fn is_busy(&self) -> bool {
        self.dialog.is_some() || self.loading.is_some() || self.saving.is_some()
    }

    pub fn ask(&mut self, purpose: Purpose, suggestion: PathBuf) {
        if !self.has_dialogs {
            self.prompt_for(purpose, suggestion);
        } else if self.dialog.is_none() {
            self.dialog = Some(SystemDialog::show(Prompt { purpose, suggestion }));
        }
    }

    pub fn prompt_for(&mut self, purpose: Purpose, suggestion: PathBuf) {
        self.prompt = Some(Prompt { purpose, suggestion });
    }

    /// Also stops waiting for the system's dialog.
    pub fn close_prompt(&mut self) {
        (self.prompt, self.dialog) = (None, None);
    }

    pub fn open(&mut self, origin: Origin) {
        self.load(Some(origin.clone()), move |watch| {
            let pattern =
                Reading { watch, ..origin.overrides.reading() }.read(File::open(&origin.path)?)?;
            Ok(Document::of_pattern(pattern, Some(&origin.path), origin.overrides)?)
        });
    }

    pub fn open_text(&mut self, text: String) {
        self.load(None, move |watch| {
            let pattern = Reading { watch, ..Reading::default() }.read(text.as_bytes())?;
            Ok(Document::of_pattern(pattern, None, Overrides::default())?)
        });
    }

    fn load(
        &mut self,
        origin: Option<Origin>,
        read: impl FnOnce(Watch) -> anyhow::Result<Document> + Send + 'static,
    ) {
        self.cancel_loading();
        let watch = Watch::default();
        let load = Load { origin, waiting: Vec::new(), watch: watch.clone() };
        self.loading = Some((load, thread::spawn(|| read(watch).map(Box::new))));
    }

    pub fn cancel_loading(&mut self) {
        if let Some((load, _)) = self.loading.take() {
            load.watch.cancel();
        }
    }

    /// The file appears whole or not at all.
    pub fn write(
        &mut self,
        file: Written,
        write: impl FnOnce(&mut PendingFile) -> Saved + Send + 'static,
    ) {
        // Two saves to one file must land in order.
        self.finish_writing();
        let path = file.path.clone();
        let write = move || {
            let mut out = PendingFile::create(&path)?;
            let warning = write(&mut out)?;
            out.commit().map(|()| warning)
        };
        self.see_through(file, thread::spawn(write));
    }

    /// Takes over a thread that is writing a file.
    pub fn see_through(&mut self, file: Written, thread: JoinHandle<Saved>) {
        self.finish_writing();
        self.saving = Some((file, thread));
    }

    /// Waits, and leaves the outcome for [`Self::ended_writes`].
    pub fn finish_writing(&mut self) {
        if let Some((file, thread)) = self.saving.take() {
            self.unreported.push((file, outcome_of(thread)));
        }
    }

    /// Those that have ended since the last call, in order.
    pub fn ended_writes(&mut self) -> Vec<(Written, Saved)> {
        if self.saving.as_ref().is_some_and(|(_, thread)| thread.is_finished()) {
            self.finish_writing();
        }
        std::mem::take(&mut self.unreported)
    }

    pub fn news(&mut self) -> Option<News> {
        if let Some((load, thread)) = self.loading.take_if(|(_, thread)| thread.is_finished()) {
            return Some(News::Loaded(Box::new(load), outcome_of(thread)));
        }
        let (prompt, answer) = self.dialog.take_if(|dialog| dialog.is_closed())?.answer();
        match answer {
            Answer::Chosen(path) => return Some(News::Chosen(prompt.purpose, path)),
            Answer::Cancelled => {}
            Answer::NeverShown => self.prompt = Some(prompt),
        }
        None
    }
}

/// Waits for a thread. Its panic is an error like any other.
pub fn outcome_of<T, E: From<io::Error>>(thread: JoinHandle<Result<T, E>>) -> Result<T, E> {
    thread.join().unwrap_or_else(|_| Err(io::Error::other("it met a fault in Zivot").into()))
}
