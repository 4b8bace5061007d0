//! The workbench with its worker on a thread of its own.

use std::ops::{Deref, DerefMut};
use std::time::{Duration, Instant};

use super::workbench::App;
use crate::app::worker::Worker;
use crate::task::Task;

/// A frame waits this long for a reply or for cells, so that a quick one is in it and not in the next.
const REPLY_TIME: Duration = Duration::from_millis(8);

/// Waits for a task when it is dropped. A driver may crash if the process exits under a thread that
/// is using it.
struct JoinOnDrop(Option<Task<()>>);

impl Drop for JoinOnDrop {
    fn drop(&mut self) {
        self.0.take().map(Task::wait);
    }
}

/// An [`App`] whose worker is running. Dropping it lets the jobs finish, and then ends both.
pub struct WorkerThread {
    app: App,
    /// It ends when the app has been dropped.
    _thread: JoinOnDrop,
}

impl WorkerThread {
    /// `wake` is called on the worker's thread whenever [`App::update`] has something to take in.
    pub fn start((app, worker): (App, Worker), wake: impl Fn() + Send + 'static) -> Self {
        Self { app, _thread: JoinOnDrop(Some(worker.spawn(wake))) }
    }

    /// Gives the worker a moment, if it has only just been asked for something. Returns whether it
    /// has sent anything.
    pub fn await_worker(&mut self) -> bool {
        let (deadline, mut has_news) = (Instant::now() + REPLY_TIME, false);
        let is_awaited = |app: &App| match app.client.pending().next() {
            Some(oldest) => oldest.sent_at.elapsed() < 2 * REPLY_TIME,
            None => app.lacks_cells(),
        };
        while is_awaited(&self.app) && Instant::now() < deadline {
            has_news |= self.app.receive(deadline.saturating_duration_since(Instant::now()));
        }
        has_news
    }
}

impl Deref for WorkerThread {
    type Target = App;

    fn deref(&self) -> &App {
        &self.app
    }
}

impl DerefMut for WorkerThread {
    fn deref_mut(&mut self) -> &mut App {
        &mut self.app
    }
}

impl Drop for WorkerThread {
    fn drop(&mut self) {
        self.app.wind_up();
        while self.app.has_jobs() && !self.app.has_lost_worker() {
            self.app.receive(Duration::from_secs(1));
        }
    }
}
