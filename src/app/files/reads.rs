//! Files and texts that are being read in the background.

use std::collections::VecDeque;
use std::time::Instant;

use crate::progress::Progress;
use crate::task::Task;

/// What is to be done with something that has been read. `T` is the owner of the queue.
type Sequel<T> = Box<dyn FnOnce(&mut T) -> anyhow::Result<()> + Send>;

/// One read under way.
pub struct PendingRead<T> {
    /// Such as `Opening a.rle`.
    pub label: String,
    pub started_at: Instant,
    task: Task<Sequel<T>>,
}

impl<T: 'static> PendingRead<T> {
    pub fn progress(&self) -> &Progress {
        self.task.progress()
    }
}

/// The reads under way. Each has its sequel in the order in which they were begun.
pub struct Reads<T>(VecDeque<PendingRead<T>>);

impl<T> Default for Reads<T> {
    fn default() -> Self {
        Self(VecDeque::new())
    }
}

impl<T: 'static> Reads<T> {
    pub fn start<R: Send + 'static>(
        &mut self,
        label: String,
        read: impl FnOnce(&Progress) -> R + Send + 'static,
        then: impl FnOnce(&mut T, R) -> anyhow::Result<()> + Send + 'static,
    ) {
        let task = Task::spawn("read", |progress| -> Sequel<T> {
            let result = read(progress);
            Box::new(|owner| then(owner, result))
        });
        self.0.push_back(PendingRead { label, started_at: Instant::now(), task });
    }

    pub fn oldest(&self) -> Option<&PendingRead<T>> {
        self.0.front()
    }

    pub fn cancel_all(&mut self) {
        self.0.clear();
    }

    pub fn take_ended(&mut self) -> Option<std::io::Result<Sequel<T>>> {
        self.0.pop_front_if(|read| read.task.is_finished()).map(|read| read.task.wait())
    }
}
