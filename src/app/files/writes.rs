//! Files that are being written, in the background and in order.

use std::collections::VecDeque;
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use crate::format::PendingFile;
use crate::number::BigCount;
use crate::progress::Progress;
use crate::session::{Contents, SaveState};
use crate::task::Task;
use crate::world::{Origin, Overrides};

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
    pub whole: Option<(Contents, BigCount)>,
}

impl Written {
    pub fn export(path: &Path) -> Self {
        Self { path: Origin::new(path, Overrides::default()).path, save: None }
    }

    pub fn name(&self) -> String {
        Origin::new(&self.path, Overrides::default()).file_name()
    }
}

/// The end of a write, with what the format could not hold.
pub type Saved = io::Result<Option<String>>;

type Starter = Box<dyn FnOnce() -> Task<Saved>>;

/// The queue of writes. Only the first is under way, since two saves to one file must land in order.
#[derive(Default)]
pub struct Writes {
    running: Option<(Written, Task<Saved>)>,
    started_at: Option<Instant>,
    waiting: VecDeque<(Written, Starter)>,
}

impl Writes {
    /// The file appears whole or not at all.
    pub fn start(
        &mut self,
        file: Written,
        write: impl FnOnce(&mut PendingFile, &Progress) -> Saved + Send + 'static,
    ) {
        let path = file.path.clone();
        let write = move |progress: &Progress| {
            let mut out = PendingFile::create(&path)?;
            let warning = write(&mut out, progress)?;
            out.commit().map(|()| warning)
        };
        self.queue(file, || Task::spawn("write", write));
    }

    /// Takes over a task that writes a file by itself.
    pub fn queue(&mut self, file: Written, start: impl FnOnce() -> Task<Saved> + 'static) {
        self.waiting.push_back((file, Box::new(start)));
        self.start_next();
    }

    fn start_next(&mut self) {
        if self.running.is_none() {
            self.running = self.waiting.pop_front().map(|(file, start)| (file, start()));
            self.started_at = Some(Instant::now());
        }
    }

    pub fn under_way(&self) -> Option<(&Written, &Progress)> {
        self.running.as_ref().map(|(file, task)| (file, task.progress()))
    }

    /// The progress of the write under way, if it has taken this long already.
    pub fn cancellable(&self, age: Duration) -> Option<&Progress> {
        self.under_way()
            .map(|it| it.1)
            .filter(|_| self.started_at.is_some_and(|at| at.elapsed() >= age))
    }

    /// Where a document is last to be written whole, among the writes that have not ended.
    pub fn path_of(&self, document: &SaveState) -> Option<PathBuf> {
        let mut files =
            self.running.iter().map(|it| &it.0).chain(self.waiting.iter().map(|it| &it.0));
        let is_its = |save: &Save| save.document == *document && save.whole.is_some();
        files.rfind(|file| file.save.as_ref().is_some_and(is_its)).map(|file| file.path.clone())
    }

    /// The oldest, if it has ended. With `waits`, it waits for that.
    pub fn take_ended(&mut self, waits: bool) -> Option<(Written, Saved)> {
        let (file, task) = self.running.take_if(|(_, task)| waits || task.is_finished())?;
        let outcome = task.outcome();
        self.start_next();
        Some((file, outcome))
    }
}
