//! Dialogs, loading and saving, each on a thread of its own so that the window stays alive.

mod autosave;
mod dialog;
mod export;
mod recent;
pub mod store;

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::thread::{self, JoinHandle};

use etcetera::BaseStrategy;

pub use autosave::Autosave;
pub use export::{Export, Film};

use super::FileCommand;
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
    pub is_pattern: bool,
    /// The user's last edit that it holds.
    pub work: Option<u64>,
}

impl Written {
    pub fn pattern(path: &Path, work: Option<u64>) -> Self {
        Self { is_pattern: true, work, ..Self::export(path) }
    }

    pub fn export(path: &Path) -> Self {
        Self { path: Origin::new(path, Overrides::default()).path, is_pattern: false, work: None }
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
    /// With what to call it.
    Loaded(String, Loaded),
    Saved(Written, Saved),
}

pub struct Files {
    has_dialogs: bool,
    recent: Recent,
    dialog: Option<SystemDialog>,
    prompt: Option<Prompt>,
    loading: Option<(String, Watch, JoinHandle<Loaded>)>,
    saving: Option<(Written, JoinHandle<Saved>)>,
    /// Saves that have ended, in order.
    unreported: Vec<News>,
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

    /// What is loading, and how far along it is.
    pub fn loading(&self) -> Option<(&str, f32)> {
        self.loading.as_ref().map(|(label, watch, _)| (label.as_str(), watch.progress()))
    }

    pub fn saving(&self) -> Option<&Written> {
        self.saving.as_ref().map(|(file, _)| file)
    }

    /// Whether [`Self::news`] may come to have some.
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

    pub fn close_prompt(&mut self) {
        self.prompt = None;
    }

    pub fn open(&mut self, origin: Origin) {
        self.load(origin.file_name(), move |watch| {
            let pattern =
                Reading { rule: origin.overrides.rule, watch }.read(File::open(&origin.path)?)?;
            Ok(Document::of_pattern(pattern, Some(&origin.path), origin.overrides)?)
        });
    }

    pub fn open_text(&mut self, text: String) {
        self.load("the clipboard".to_owned(), move |watch| {
            let pattern = Reading { rule: None, watch }.read(text.as_bytes())?;
            Ok(Document::of_pattern(pattern, None, Overrides::default())?)
        });
    }

    fn load(
        &mut self,
        label: String,
        read: impl FnOnce(Watch) -> anyhow::Result<Document> + Send + 'static,
    ) {
        self.cancel_loading();
        let watch = Watch::default();
        self.loading = Some((label, watch.clone(), thread::spawn(|| read(watch).map(Box::new))));
    }

    pub fn cancel_loading(&mut self) {
        if let Some((_, watch, _)) = self.loading.take() {
            watch.cancel();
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

    /// Waits, and leaves the outcome for [`Self::news`].
    pub fn finish_writing(&mut self) {
        if let Some((file, thread)) = self.saving.take() {
            self.unreported.push(News::Saved(file, outcome_of(thread)));
        }
    }

    pub fn news(&mut self) -> Option<News> {
        if self.saving.as_ref().is_some_and(|(_, thread)| thread.is_finished()) {
            self.finish_writing();
        }
        if !self.unreported.is_empty() {
            return Some(self.unreported.remove(0));
        }
        if let Some((label, _, thread)) = self.loading.take_if(|(.., thread)| thread.is_finished())
        {
            return Some(News::Loaded(label, outcome_of(thread)));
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
fn outcome_of<T, E: From<io::Error>>(thread: JoinHandle<Result<T, E>>) -> Result<T, E> {
    thread.join().unwrap_or_else(|_| Err(io::Error::other("it met a fault in Zivot").into()))
}
