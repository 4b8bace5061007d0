//! Unsaved work on disk. Each window has a file of its own, and holds a lock beside it for as long as
//! it lives. So a file whose lock is free was left by a quit or a crash.

use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::{Duration, SystemTime};

use anyhow::{Context, anyhow, bail};
use serde::{Deserialize, Serialize};

use super::outcome_of;
use super::store::{self, Loaded};
use crate::format::Notes;
use crate::world::{Bookmark, Moment, Recipe, Scene, Timeline};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Stored {
    name: Option<String>,
    author: Option<String>,
    comments: Vec<String>,
    history: Recipe,
}

/// A file that no other window will touch.
struct Claim {
    path: PathBuf,
    _lock: File,
}

impl Claim {
    fn take(path: PathBuf) -> io::Result<Self> {
        let lock = File::create(path.with_extension("lock"))?;
        lock.try_lock()?;
        Ok(Self { path, _lock: lock })
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        if !self.path.exists() {
            fs::remove_file(self.path.with_extension("lock")).ok();
        }
    }
}

pub struct Autosave {
    /// None if nothing is kept.
    folder: Option<PathBuf>,
    own: Option<Claim>,
    /// The newest that another window left, and when it was written.
    leftover: Option<(Claim, SystemTime)>,
    writing: Option<JoinHandle<anyhow::Result<()>>>,
}

impl Autosave {
    pub fn new(data_folder: Option<PathBuf>) -> Self {
        let folder = data_folder.map(|folder| folder.join("autosave"));
        let mut autosave = Self { folder, own: None, leftover: None, writing: None };
        autosave.find_leftover();
        autosave
    }

    fn find_leftover(&mut self) {
        let entries = self.folder.iter().flat_map(fs::read_dir).flatten().flatten();
        let dated =
            |entry: fs::DirEntry| Some((entry.metadata().ok()?.modified().ok()?, entry.path()));
        let mut files: Vec<_> = entries.filter_map(dated).collect();
        files.retain(|(_, path)| path.extension().is_some_and(|it| it == "json"));
        files.sort_unstable();
        self.leftover =
            files.into_iter().rev().find_map(|(time, it)| Some((Claim::take(it).ok()?, time)));
    }

    pub fn leftover_age(&self) -> Option<Duration> {
        self.leftover.as_ref().map(|(_, time)| time.elapsed().unwrap_or_default())
    }

    /// Reads the leftover work, which stays on offer until it is adopted.
    pub fn recover(&mut self, timeline: &Timeline) -> anyhow::Result<(Bookmark, Notes)> {
        let (claim, _) = self.leftover.take().context("there is none")?;
        let Stored { name, author, comments, history } = match store::load(&claim.path, VERSION) {
            Loaded::Whole(stored) => stored,
            Loaded::Absent => bail!("its file is gone"),
            Loaded::Unusable(why) => bail!(why),
        };
        let bookmark = history.bookmark(timeline);
        let bookmark = bookmark.map_err(|fault| anyhow!(store::set_aside(&claim.path, &fault)))?;
        self.leftover = Some((claim, SystemTime::now()));
        Ok((bookmark, Notes { name, author, comments }))
    }

    /// Makes the leftover file this window's own, once its work is on screen.
    pub fn adopt_leftover(&mut self) {
        self.finish().ok();
        self.own = self.leftover.take().map(|(claim, _)| claim);
    }

    pub fn discard_leftover(&mut self) -> io::Result<()> {
        self.leftover.take().map_or(Ok(()), |(claim, _)| fs::remove_file(&claim.path))?;
        self.find_leftover();
        Ok(())
    }

    pub fn is_kept(&self) -> bool {
        self.folder.is_some()
    }

    pub fn is_writing(&self) -> bool {
        self.writing.is_some()
    }

    /// Begins, on another thread. See [`Recipe::new`].
    pub fn write(
        &mut self,
        moment: Moment,
        present: Option<Scene>,
        notes: Arc<Notes>,
    ) -> anyhow::Result<()> {
        let Some(folder) = self.folder.clone() else { return Ok(()) };
        self.finish().ok();
        let claim = match self.own.take() {
            Some(claim) => claim,
            None => {
                fs::create_dir_all(&folder)?;
                let name = RandomState::new().hash_one(std::process::id());
                Claim::take(folder.join(format!("{name:016x}.json")))?
            }
        };
        let path = self.own.insert(claim).path.clone();
        self.writing = Some(thread::spawn(move || {
            let Notes { name, author, comments } = Arc::unwrap_or_clone(notes);
            let stored = Stored { name, author, comments, history: Recipe::new(&moment, present)? };
            Ok(store::save(&path, VERSION, &stored)?)
        }));
        Ok(())
    }

    /// How a write that has just ended went.
    pub fn poll(&mut self) -> anyhow::Result<()> {
        if self.writing.as_ref().is_some_and(JoinHandle::is_finished) {
            self.finish()
        } else {
            Ok(())
        }
    }

    pub fn finish(&mut self) -> anyhow::Result<()> {
        self.writing.take().map_or(Ok(()), outcome_of)
    }

    pub fn remove_own(&mut self) {
        self.finish().ok();
        if let Some(claim) = self.own.take() {
            fs::remove_file(&claim.path).ok();
        }
    }
}
