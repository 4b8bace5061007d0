//! Work on another thread. Nothing else in Zivot starts a thread, but for rayon's pool.

use std::io;
use std::thread::{self, JoinHandle};

use crate::progress::Progress;

/// A background task: a named thread, its progress and its result. Dropping it cancels it.
pub struct Task<T> {
    progress: CancelOnDrop,
    thread: io::Result<JoinHandle<T>>,
}

struct CancelOnDrop(Progress);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

impl<T: Send + 'static> Task<T> {
    /// If the system has no thread to give, [`Self::wait`] says so.
    pub fn spawn(name: &'static str, work: impl FnOnce(&Progress) -> T + Send + 'static) -> Self {
        let progress = Progress::default();
        let followed = progress.clone();
        let thread = thread::Builder::new().name(name.to_owned()).spawn(move || {
            let started = std::time::Instant::now();
            let result = work(&followed);
            log::debug!("the task \"{name}\" ended after {:.1?}", started.elapsed());
            result
        });
        Self { progress: CancelOnDrop(progress), thread }
    }

    pub fn progress(&self) -> &Progress {
        &self.progress.0
    }

    pub fn is_finished(&self) -> bool {
        self.thread.as_ref().map_or(true, JoinHandle::is_finished)
    }

    /// Waits for the result. A panic in the task is an error like any other.
    pub fn wait(self) -> io::Result<T> {
        self.thread?.join().map_err(|_| io::Error::other("it met a fault in Zivot"))
    }
}

impl<T: Send + 'static, E: From<io::Error> + Send + 'static> Task<Result<T, E>> {
    /// The same for a task that can fail by itself.
    pub fn outcome(self) -> Result<T, E> {
        self.wait()?
    }
}

/// Lowers the priority of the calling thread, so that input and drawing come first when every core is
/// busy. Elsewhere than on Linux, this would lower the whole process.
#[cfg(feature = "app")]
pub fn yield_to_window() {
    #[cfg(target_os = "linux")]
    rustix::process::nice(5).ok();
}

/// The same for the CPU engine's threads. Call it before anything has used them.
#[cfg(feature = "app")]
pub fn make_pool_yield_to_window() {
    rayon::ThreadPoolBuilder::new().start_handler(|_| yield_to_window()).build_global().ok();
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn waiting_does_not_cancel_and_dropping_does() {
        let task = Task::spawn("sleep", |progress| {
            thread::sleep(std::time::Duration::from_millis(20));
            progress.report(3, 4).is_ok()
        });
        let progress = task.progress().clone();
        assert!(task.wait().unwrap() && progress.counts() == [3, 4]);

        let task = Task::spawn("nothing", |_| ());
        let progress = task.progress().clone();
        drop(task);
        assert!(progress.check().is_err());
    }

    #[test]
    fn a_panic_is_an_error() {
        let task = Task::spawn("panic", |_| -> u8 { panic!("on purpose") });
        assert!(task.wait().unwrap_err().to_string().contains("fault"));
    }
}
