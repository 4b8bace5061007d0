//! One recovery file. Its window holds a lock beside it for as long as it lives, so a file whose
//! lock is free was left by a quit or a crash.

use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::bail;
use serde::{Deserialize, Serialize};

use crate::app::files::store::{self, Loaded, Versioned};
use crate::format::Notes;
use crate::history::Recipe;
use crate::session::{Stored, WorkReport};
use crate::world::Origin;

const VERSION: u32 = 2;

/// A document as it is stored.
#[derive(Serialize, Deserialize)]
pub struct StoredDocument {
    name: Option<String>,
    author: Option<String>,
    comments: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    file: Option<Origin>,
    history: Recipe,
}

impl StoredDocument {
    pub fn new(unsaved: &WorkReport) -> anyhow::Result<Self> {
        let Notes { name, author, comments } = Notes::clone(&unsaved.contents.notes);
        // JSON has no way to write other paths.
        let file = unsaved.document.origin().filter(|origin| origin.path.to_str().is_some());
        Ok(Self { name, author, comments, file, history: Recipe::new(&unsaved.history)? })
    }

    /// What would not replay is refused.
    pub fn decode(self, is_modified: bool) -> anyhow::Result<Stored> {
        let Self { name, author, comments, file, history } = self;
        let notes = Notes { name, author, comments };
        Ok(Stored { bookmark: history.bookmark()?, notes, origin: file, is_modified })
    }

    /// Sets a damaged file aside.
    pub fn load(path: &Path) -> anyhow::Result<Self> {
        match store::load(path, VERSION) {
            Loaded::Whole(stored) => Ok(Self::migrated(stored)),
            Loaded::Absent => bail!("its file is gone"),
            Loaded::Unusable(why) => bail!(why),
        }
    }

    /// Leaves a damaged file where it is.
    pub fn peek(path: &Path) -> Option<Self> {
        store::peek(path, VERSION).map(Self::migrated)
    }

    fn migrated(Versioned { version, mut contents }: Versioned<Self>) -> Self {
        contents.migrate(version);
        contents
    }

    /// Brings one of an earlier version up to date.
    pub fn migrate(&mut self, version: u32) {
        self.history.migrate(version);
    }

    pub fn save(&self, path: &Path) -> io::Result<()> {
        store::save(path, VERSION, self)
    }
}

/// A recovery file that no other window will touch.
pub struct LockedFile {
    pub path: PathBuf,
    _lock: File,
}

impl LockedFile {
    /// Of a name that is not in use.
    pub fn new_in(folder: &Path) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        let name = RandomState::new().hash_one(std::process::id());
        Self::take(&folder.join(format!("{name:016x}.json")))
    }

    pub fn take(path: &Path) -> io::Result<Self> {
        let lock = File::create(path.with_extension("lock"))?;
        lock.try_lock().map_err(|_| io::Error::other("another window has it open"))?;
        Ok(Self { path: path.to_owned(), _lock: lock })
    }

    pub fn remove_file(self) -> io::Result<()> {
        if self.path.exists() { fs::remove_file(&self.path) } else { Ok(()) }
    }
}

impl Drop for LockedFile {
    fn drop(&mut self) {
        if !self.path.exists() {
            fs::remove_file(self.path.with_extension("lock")).ok();
        }
    }
}

/// The recovery files that no window holds, each with the time at which it was written.
pub fn leftovers(folder: &Path) -> impl Iterator<Item = (PathBuf, SystemTime)> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries
        .filter_map(|entry| Some((entry.path(), entry.metadata().ok()?.modified().ok()?)))
        .filter(|(path, _)| path.extension().is_some_and(|it| it == "json"))
        .filter(|(path, _)| LockedFile::take(path).is_ok())
}
