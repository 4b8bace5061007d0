//! Dialogs, loading and saving, each on a thread of its own so that the window stays alive.

mod dialog;
mod recent;

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::thread::{self, JoinHandle};

use etcetera::BaseStrategy;

use crate::format::{Notes, Output, PendingFile, Reading, Snapshot, Watch};
use crate::grid::Cells;
use crate::rule::RuleAndGrid;
use crate::world::{Document, Origin, Overrides};
use dialog::{Answer, SystemDialog};
use recent::Recent;

/// What the window may use of its surroundings. The default is nothing.
#[derive(Clone, Debug, Default)]
pub struct Desktop {
    /// Where the list of recent files is kept.
    pub data_folder: Option<PathBuf>,
    pub has_dialogs: bool,
}

impl Desktop {
    pub fn of_user() -> Self {
        let data_folder =
            etcetera::choose_base_strategy().ok().map(|base| base.data_dir().join("zivot"));
        Self { data_folder, has_dialogs: true }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Open,
    Save,
}

/// Our own request for a path, for a desktop that has no dialog.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Prompt {
    pub purpose: Purpose,
    pub suggestion: PathBuf,
}

pub struct Saving {
    pub cells: Cells,
    pub rule: RuleAndGrid,
    pub generation: u64,
    pub notes: Notes,
    pub format: Output,
}

type Loaded = anyhow::Result<Box<Document>>;

pub enum News {
    Chosen(Purpose, PathBuf),
    /// With what to call it.
    Loaded(String, Loaded),
    /// With what the format could not hold.
    Saved(Origin, io::Result<Option<String>>),
}

pub struct Files {
    has_dialogs: bool,
    recent: Recent,
    dialog: Option<SystemDialog>,
    prompt: Option<Prompt>,
    loading: Option<(String, Watch, JoinHandle<Loaded>)>,
    saving: Option<(Origin, JoinHandle<io::Result<Option<String>>>)>,
    /// A save that ended while the next one waited for it.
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

    pub fn saving(&self) -> Option<&Origin> {
        self.saving.as_ref().map(|(origin, _)| origin)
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

    pub fn save(&mut self, origin: Origin, saving: Saving) {
        // Two saves to one file must land in order.
        let earlier = self.finish_saving();
        self.unreported.extend(earlier);
        let path = origin.path.clone();
        let write = move || {
            let Saving { cells, rule, generation, notes, format } = saving;
            let snapshot = Snapshot { cells: &cells, rule, generation, notes: &notes };
            let mut file = PendingFile::create(&path)?;
            format.write(&mut file, &snapshot)?;
            file.commit().map(|()| format.warning(&snapshot))
        };
        self.saving = Some((origin, thread::spawn(write)));
    }

    fn finish_saving(&mut self) -> Option<News> {
        let (origin, thread) = self.saving.take()?;
        Some(News::Saved(
            origin,
            thread.join().unwrap_or_else(|_| Err(io::Error::other("the writer failed"))),
        ))
    }

    pub fn news(&mut self) -> Option<News> {
        if let Some(news) = self.unreported.pop() {
            return Some(news);
        }
        if self.saving.as_ref().is_some_and(|(_, thread)| thread.is_finished()) {
            return self.finish_saving();
        }
        if let Some((label, _, thread)) = self.loading.take_if(|(.., thread)| thread.is_finished())
        {
            let document =
                thread.join().unwrap_or_else(|_| Err(anyhow::anyhow!("the reader failed")));
            return Some(News::Loaded(label, document));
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

impl Drop for Files {
    /// Quitting must not cut a save short.
    fn drop(&mut self) {
        self.cancel_loading();
        if let Some(News::Saved(origin, Err(error))) = self.finish_saving() {
            eprintln!("error: could not save {}: {error}", origin.file_name());
        }
    }
}
