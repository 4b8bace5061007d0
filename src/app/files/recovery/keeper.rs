//! Which work needs a recovery file, and writing those.

use std::path::PathBuf;
use std::time::{Duration, Instant, SystemTime};

use anyhow::Context;

use super::file::{self, LockedFile, StoredDocument};
use super::unsaved::{Location, Reserved};
use super::{Offers, Recoverable};
use crate::app::worker::TabId;
use crate::session::{Contents, SaveState, WorkReport};
use crate::task::Task;
use crate::world::Origin;

/// When only generations have passed, which could be replayed.
const DELAY_WHEN_MOVED: Duration = Duration::from_secs(30);
const DELAY_DURING_STROKE: Duration = Duration::from_secs(1);
/// After a write, the next waits this many times as long as it took.
const REST_FACTOR: u32 = 2;
const POLL_TIME: Duration = Duration::from_millis(20);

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
struct WorkEntry {
    id: u64,
    document: SaveState,
    contents: Contents,
    changed_at: SystemTime,
    origin: Option<Origin>,
    /// None once it has been put aside.
    tab: Option<TabId>,
    /// Dropped once it is out of sight and its file has it, to free the memory.
    unsaved: Option<WorkReport>,
    lag: Lag,
    claim: Option<LockedFile>,
}

/// A write on another thread.
struct Writing {
    entries: Vec<u64>,
    /// Returns the time that it took.
    task: Task<anyhow::Result<Duration>>,
}

/// All of a window's unsaved work.
pub struct Recovery {
    /// None if nothing is kept on disk.
    folder: Option<PathBuf>,
    entries: Vec<WorkEntry>,
    next_id: u64,
    /// Files that can go once every entry has been written.
    obsolete: Vec<LockedFile>,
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

    /// Takes note of a tab's document. Returns whether other work that it had was put aside.
    pub fn follow(&mut self, tab: TabId, work: &WorkReport) -> bool {
        let is_superseded = |entry: &mut WorkEntry| {
            let is_on_line = || {
                entry
                    .contents
                    .last_edit
                    .as_ref()
                    .is_none_or(|edit| work.history.bookmark.has_change(edit))
            };
            entry.document == work.document
                && ((work.may_let_go && entry.tab == Some(tab)) || is_on_line())
        };
        let mut superseded: Vec<_> = self.entries.extract_if(.., is_superseded).collect();
        let is_put_aside = self.put_aside(tab);
        if work.is_modified() {
            let mut entry = superseded.pop().unwrap_or_else(|| self.new_entry(work));
            entry.update(tab, work);
            self.entries.push(entry);
        }
        self.obsolete.extend(superseded.into_iter().filter_map(|entry| entry.claim));
        is_put_aside
    }

    /// Returns whether the tab had any work. That is written once more, which also frees its memory.
    pub fn put_aside(&mut self, tab: TabId) -> bool {
        let entry = self.entries.iter_mut().find(|entry| entry.tab == Some(tab));
        entry.map(|entry| (entry.tab, entry.lag) = (None, Lag::Changed)).is_some()
    }

    /// The file that has a tab's work.
    pub fn path_of(&self, tab: TabId) -> Option<PathBuf> {
        let entry = self.entries.iter().find(|entry| entry.tab == Some(tab))?;
        entry.claim.as_ref().map(|claim| claim.path.clone())
    }

    fn new_entry(&mut self, work: &WorkReport) -> WorkEntry {
        self.next_id += 1;
        WorkEntry {
            id: self.next_id,
            document: work.document.clone(),
            contents: work.contents.clone(),
            origin: None,
            changed_at: SystemTime::now(),
            tab: None,
            unsaved: None,
            lag: Lag::Changed,
            claim: None,
        }
    }

    /// For a save that ended after its document was put aside.
    pub fn note_saved(&mut self, document: &SaveState, contents: &Contents) {
        self.retire(|it| it.tab.is_none() && it.document == *document && it.contents == *contents);
    }

    fn retire(&mut self, is_done: impl Fn(&WorkEntry) -> bool) {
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
        if self.folder.is_none() || self.writing.as_ref().is_some_and(|it| !it.task.is_finished()) {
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
                Some(LockedFile::new_in(folder).with_context(|| folder.display().to_string())?);
        }
        let (mut entries, mut jobs) = (Vec::new(), Vec::new());
        for entry in lagging {
            entry.lag = Lag::None;
            entries.push(entry.id);
            jobs.extend(entry.claim.as_ref().map(|it| it.path.clone()).zip(entry.unsaved.clone()));
        }
        let write = move |_: &_| {
            let started = Instant::now();
            for (path, unsaved) in jobs {
                StoredDocument::new(&unsaved)?.save(&path)?;
            }
            Ok(started.elapsed())
        };
        self.writing = Some(Writing { entries, task: Task::spawn("autosave", write) });
        Ok(())
    }

    /// Waits for any write, and lets go of what is no longer needed. Returns how long the write took.
    fn finish_writing(&mut self) -> anyhow::Result<Option<Duration>> {
        let took = self.writing.take().map(|Writing { entries, task }| {
            task.outcome().inspect_err(|_| {
                let failed = self.entries.iter_mut().filter(|entry| entries.contains(&entry.id));
                failed.for_each(|entry| entry.lag = entry.lag.max(Lag::Failed));
            })
        });
        for entry in &mut self.entries {
            entry.unsaved.take_if(|_| entry.tab.is_none() && entry.lag == Lag::None);
        }
        if self.lag() <= Lag::Moved {
            self.obsolete.drain(..).for_each(|claim| _ = claim.remove_file());
        }
        took.transpose()
    }

    /// All that could be restored, newest first.
    pub fn offers(&self) -> Offers {
        let own = self.entries.iter().filter(|entry| entry.tab.is_none());
        let own = own.map(|entry| (Recoverable::Own(entry.id), entry.changed_at));
        let leftovers = self.folder.iter().flat_map(|folder| file::leftovers(folder));
        let all = own.chain(leftovers.map(|(path, time)| (Recoverable::Leftover(path), time)));
        Offers::new(all.filter_map(|(it, time)| Some((self.location(&it)?, it, time))).collect())
    }

    fn location(&self, source: &Recoverable) -> Option<Location> {
        let entry = match source {
            Recoverable::Leftover(path) => return Some(Location::File(path.clone())),
            Recoverable::Own(id) => {
                self.entries.iter().find(|it| it.id == *id && it.tab.is_none())?
            }
        };
        let in_memory = entry.unsaved.clone().map(|unsaved| Location::Memory(Box::new(unsaved)));
        in_memory.or_else(|| Some(Location::File(entry.claim.as_ref()?.path.clone())))
    }

    /// Keeps other windows from some work while it is read back.
    pub fn reserve(&self, source: &Recoverable) -> anyhow::Result<Reserved> {
        let claim = match source {
            Recoverable::Leftover(path) => Some(LockedFile::take(path)?),
            Recoverable::Own(_) => None,
        };
        let location = self.location(source).context("it is no longer put aside")?;
        Ok(Reserved { source: source.clone(), location, claim })
    }

    /// Call once restored work is in a tab and has been followed. Its old file goes when the new one
    /// is written.
    pub fn release(&mut self, Reserved { source, claim, .. }: Reserved) {
        self.retire(|entry| Recoverable::Own(entry.id) == source);
        self.obsolete.extend(claim);
    }

    pub fn discard(&mut self, source: &Recoverable) -> anyhow::Result<()> {
        let claim = match source {
            Recoverable::Leftover(path) => Some(LockedFile::take(path)?),
            Recoverable::Own(id) => {
                // A write under way would bring the file back.
                self.finish_writing().ok();
                let is_meant = |entry: &mut WorkEntry| entry.id == *id && entry.tab.is_none();
                self.entries.extract_if(.., is_meant).next().and_then(|entry| entry.claim)
            }
        };
        Ok(claim.map_or(Ok(()), LockedFile::remove_file)?)
    }
}

impl WorkEntry {
    fn update(&mut self, tab: TabId, work: &WorkReport) {
        let origin = work.document.origin();
        let lag = match &self.unsaved {
            Some(old) if (&old.contents, &self.origin) == (&work.contents, &origin) => {
                if old.history.bookmark == work.history.bookmark { Lag::None } else { Lag::Moved }
            }
            _ => Lag::Changed,
        };
        if lag == Lag::Changed {
            (self.contents, self.changed_at) = (work.contents.clone(), SystemTime::now());
        }
        (self.unsaved, self.origin) = (Some(work.clone()), origin);
        (self.lag, self.tab) = (self.lag.max(lag), Some(tab));
    }
}
