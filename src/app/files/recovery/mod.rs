//! Unsaved work, and the recovery files that keep it.
//!
//! Each unsaved document has a file of its own. So has a future with unsaved edits that a reset or a
//! change in the past cut off. A file goes only when its work was saved, undone or discarded, or
//! once another file holds all of it.

mod file;
mod offers;

use std::path::PathBuf;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Context, anyhow};

pub use offers::{Offer, Offers};

use super::{Contents, SaveState, outcome_of, store};
use crate::format::Notes;
use crate::world::{Bookmark, History, Origin, Timeline};
use file::{Claim, Stored};

/// When only generations have passed, which could be replayed.
const DELAY_WHEN_MOVED: Duration = Duration::from_secs(30);
const DELAY_DURING_STROKE: Duration = Duration::from_secs(1);
/// After a write, the next waits this many times as long as it took.
const REST_FACTOR: u32 = 2;
const POLL_TIME: Duration = Duration::from_millis(20);

/// A modified document at one moment.
#[derive(Clone)]
pub struct Unsaved {
    pub contents: Contents,
    pub history: History,
    pub origin: Option<Origin>,
}

/// Names some unsaved work that is not on show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Recoverable {
    /// This window put it aside.
    Own(u64),
    /// Another window left this file.
    Leftover(PathBuf),
}

/// Work that has been read back. Its file stays until [`Recovery::release`].
pub struct Recovered {
    pub bookmark: Bookmark,
    pub notes: Notes,
    pub origin: Option<Origin>,
    source: Recoverable,
    claim: Option<Claim>,
}

/// How far a recovery file lags behind its work, from least to most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Lag {
    None,
    /// Generations have passed.
    Moved,
    /// The last write failed. It is tried again with the next.
    Failed,
    Changed,
}

/// One piece of this window's unsaved work.
struct Entry {
    id: u64,
    document: SaveState,
    contents: Contents,
    changed_at: SystemTime,
    is_on_show: bool,
    /// Dropped once it is out of sight and its file has it, to free the memory.
    unsaved: Option<Unsaved>,
    lag: Lag,
    claim: Option<Claim>,
}

/// A write on another thread.
struct Writing {
    entries: Vec<u64>,
    /// Returns the time that it took.
    thread: JoinHandle<anyhow::Result<Duration>>,
}

/// All of a window's unsaved work.
pub struct Recovery {
    /// None if nothing is kept on disk.
    folder: Option<PathBuf>,
    entries: Vec<Entry>,
    next_id: u64,
    /// Files that can go once every entry has been written.
    obsolete: Vec<Claim>,
    writing: Option<Writing>,
    /// When something was first seen to lag.
    lagging_since: Option<Instant>,
    rest_until: Option<Instant>,
}

impl Recovery {
    pub fn new(data_folder: Option<PathBuf>) -> Self {
        Self {
            folder: data_folder.map(|folder| folder.join("autosave")),
            entries: Vec::new(),
            next_id: 0,
            obsolete: Vec::new(),
            writing: None,
            lagging_since: None,
            rest_until: None,
        }
    }

    pub fn has_folder(&self) -> bool {
        self.folder.is_some()
    }

    /// Takes note of the document on show, with its work if it is modified. `may_let_go` says that
    /// no edit that has left its line since the last call needs keeping. Returns whether work was put
    /// aside.
    pub fn follow(
        &mut self,
        document: &SaveState,
        unsaved: Option<Unsaved>,
        timeline: &Timeline,
        may_let_go: bool,
    ) -> bool {
        let is_superseded = |entry: &mut Entry| {
            let is_on_line = entry.contents.last_edit.is_none_or(|edit| timeline.has_change(edit));
            entry.document == *document && (is_on_line || (may_let_go && entry.is_on_show))
        };
        let mut superseded: Vec<_> = self.entries.extract_if(.., is_superseded).collect();
        let left_behind = self.entries.iter_mut().find(|entry| entry.is_on_show);
        let is_put_aside = left_behind.map(Entry::put_aside).is_some();
        if let Some(unsaved) = unsaved {
            let mut entry = superseded.pop().unwrap_or_else(|| self.new_entry(document, &unsaved));
            entry.update(unsaved);
            self.entries.push(entry);
        }
        self.obsolete.extend(superseded.into_iter().filter_map(|entry| entry.claim));
        is_put_aside
    }

    fn new_entry(&mut self, document: &SaveState, unsaved: &Unsaved) -> Entry {
        self.next_id += 1;
        Entry {
            id: self.next_id,
            document: document.clone(),
            contents: unsaved.contents.clone(),
            changed_at: SystemTime::now(),
            is_on_show: true,
            unsaved: None,
            lag: Lag::Changed,
            claim: None,
        }
    }

    /// For a save that ended after its document was put aside.
    pub fn note_saved(&mut self, document: &SaveState, contents: &Contents) {
        self.retire(|it| !it.is_on_show && it.document == *document && it.contents == *contents);
    }

    fn retire(&mut self, is_done: impl Fn(&Entry) -> bool) {
        let done = self.entries.extract_if(.., |entry| is_done(entry));
        self.obsolete.extend(done.filter_map(|entry| entry.claim));
    }

    fn lag(&self) -> Lag {
        self.entries.iter().map(|entry| entry.lag).max().unwrap_or(Lag::None)
    }

    /// How long [`Self::work`] can be put off; none if it has nothing to do.
    pub fn wait(&self) -> Option<Duration> {
        match self.lag() {
            _ if self.folder.is_none() => None,
            _ if self.writing.is_some() => Some(POLL_TIME),
            Lag::Changed => Some(Duration::ZERO),
            Lag::Moved => Some(DELAY_WHEN_MOVED / 10),
            Lag::None => (!self.obsolete.is_empty()).then_some(Duration::ZERO),
            Lag::Failed => None,
        }
    }

    /// Starts a write that is due, and returns how one that has ended went.
    pub fn work(&mut self, now: Instant, is_in_stroke: bool) -> anyhow::Result<()> {
        if self.folder.is_none() || self.writing.as_ref().is_some_and(|it| !it.thread.is_finished())
        {
            return Ok(());
        }
        if let Some(took) = self.finish_writing()? {
            self.rest_until = Some(now + took * REST_FACTOR);
        }
        let delay = match self.lag() {
            Lag::Changed if is_in_stroke => DELAY_DURING_STROKE,
            Lag::Changed => Duration::ZERO,
            Lag::Moved => DELAY_WHEN_MOVED,
            Lag::None | Lag::Failed => {
                self.lagging_since = None;
                return Ok(());
            }
        };
        let due = *self.lagging_since.get_or_insert(now) + delay;
        if now >= due && self.rest_until.is_none_or(|until| now >= until) {
            self.lagging_since = None;
            self.start_writing()?;
        }
        Ok(())
    }

    /// Writes all that lags, and waits. After an error, some work is only in memory.
    pub fn flush(&mut self) -> anyhow::Result<()> {
        // The disk that was full may have room by now.
        self.finish_writing().ok();
        if self.lag() > Lag::None {
            self.start_writing()?;
        }
        self.finish_writing().map(drop)
    }

    fn start_writing(&mut self) -> anyhow::Result<()> {
        let mut lagging: Vec<_> = self.entries.iter_mut().filter(|it| it.lag > Lag::None).collect();
        // Until each has a file to go to.
        lagging.iter_mut().for_each(|entry| entry.lag = Lag::Failed);
        let folder = self.folder.as_ref().context("there is no folder for it")?;
        for entry in lagging.iter_mut().filter(|entry| entry.claim.is_none()) {
            entry.claim =
                Some(Claim::new_in(folder).with_context(|| folder.display().to_string())?);
        }
        let (mut entries, mut jobs) = (Vec::new(), Vec::new());
        for entry in lagging {
            entry.lag = Lag::None;
            entries.push(entry.id);
            jobs.extend(entry.claim.as_ref().map(|it| it.path.clone()).zip(entry.unsaved.clone()));
        }
        let write = move || {
            let started = Instant::now();
            for (path, unsaved) in jobs {
                Stored::new(&unsaved)?.save(&path)?;
            }
            Ok(started.elapsed())
        };
        self.writing = Some(Writing { entries, thread: thread::spawn(write) });
        Ok(())
    }

    /// Waits for any write, and lets go of what is no longer needed. Returns how long the write took.
    fn finish_writing(&mut self) -> anyhow::Result<Option<Duration>> {
        let took = self.writing.take().map(|Writing { entries, thread }| {
            outcome_of(thread).inspect_err(|_| {
                let failed = self.entries.iter_mut().filter(|entry| entries.contains(&entry.id));
                failed.for_each(|entry| entry.lag = entry.lag.max(Lag::Failed));
            })
        });
        for entry in &mut self.entries {
            entry.unsaved.take_if(|_| !entry.is_on_show && entry.lag == Lag::None);
        }
        if self.lag() <= Lag::Moved {
            self.obsolete.drain(..).for_each(|claim| _ = claim.remove_file());
        }
        took.transpose()
    }

    /// All that could be restored, newest first.
    pub fn offers(&self) -> Offers {
        let own = self.entries.iter().filter(|entry| !entry.is_on_show);
        let own = own.map(|entry| (Recoverable::Own(entry.id), entry.changed_at));
        let leftovers = self.folder.iter().flat_map(|folder| file::leftovers(folder));
        let all = own.chain(leftovers.map(|(path, time)| (Recoverable::Leftover(path), time)));
        Offers::new(all.filter_map(|(it, time)| Some((self.location(&it)?, it, time))).collect())
    }

    fn location(&self, source: &Recoverable) -> Option<Location> {
        let entry = match source {
            Recoverable::Leftover(path) => return Some(Location::File(path.clone())),
            Recoverable::Own(id) => {
                self.entries.iter().find(|it| it.id == *id && !it.is_on_show)?
            }
        };
        let in_memory = entry.unsaved.clone().map(|unsaved| Location::Memory(Box::new(unsaved)));
        in_memory.or_else(|| Some(Location::File(entry.claim.as_ref()?.path.clone())))
    }

    /// Reads work back, for the timeline to seek. A damaged file is set aside.
    pub fn read(&self, source: &Recoverable, timeline: &Timeline) -> anyhow::Result<Recovered> {
        let claim = match source {
            Recoverable::Leftover(path) => Some(Claim::take(path)?),
            Recoverable::Own(_) => None,
        };
        let location = self.location(source).context("it is no longer put aside")?;
        let stored = match &location {
            Location::Memory(unsaved) => Stored::new(unsaved)?,
            Location::File(path) => Stored::load(path)?,
        };
        let bookmark =
            stored.history.bookmark(Some(timeline)).map_err(|fault| match &location {
                Location::Memory(_) => fault,
                Location::File(path) => anyhow!(store::set_aside(path, &fault)),
            })?;
        let notes = stored.notes();
        Ok(Recovered { bookmark, notes, origin: stored.file, source: source.clone(), claim })
    }

    /// Call once recovered work is on show and has been followed. Its old file goes when the new one
    /// is written.
    pub fn release(&mut self, Recovered { source, claim, .. }: Recovered) {
        self.retire(|entry| Recoverable::Own(entry.id) == source);
        self.obsolete.extend(claim);
    }

    pub fn discard(&mut self, source: &Recoverable) -> anyhow::Result<()> {
        let claim = match source {
            Recoverable::Leftover(path) => Some(Claim::take(path)?),
            Recoverable::Own(id) => {
                // A write under way would bring the file back.
                self.finish_writing().ok();
                let is_meant = |entry: &mut Entry| entry.id == *id && !entry.is_on_show;
                self.entries.extract_if(.., is_meant).next().and_then(|entry| entry.claim)
            }
        };
        Ok(claim.map_or(Ok(()), Claim::remove_file)?)
    }
}

/// Where some work can be read from.
enum Location {
    Memory(Box<Unsaved>),
    File(PathBuf),
}

impl Entry {
    fn update(&mut self, unsaved: Unsaved) {
        let lag = match &self.unsaved {
            Some(old) if (&old.contents, &old.origin) == (&unsaved.contents, &unsaved.origin) => {
                if old.history.bookmark == unsaved.history.bookmark {
                    Lag::None
                } else {
                    Lag::Moved
                }
            }
            _ => Lag::Changed,
        };
        if lag == Lag::Changed {
            (self.contents, self.changed_at) = (unsaved.contents.clone(), SystemTime::now());
        }
        (self.unsaved, self.lag, self.is_on_show) = (Some(unsaved), self.lag.max(lag), true);
    }

    /// It is written once more, which also frees its memory.
    fn put_aside(&mut self) {
        (self.is_on_show, self.lag) = (false, Lag::Changed);
    }
}
