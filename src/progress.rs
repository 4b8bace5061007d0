//! The progress token, by which one thread follows another's work and cancels it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

/// How far some work has got, and whether it is still wanted. Clones follow the same work.
#[derive(Clone, Default)]
pub struct Progress(Arc<Counters>);

#[derive(Default)]
struct Counters {
    done: AtomicU64,
    total: AtomicU64,
    is_cancelled: AtomicBool,
}

/// The error of work that stopped because its [`Progress`] was cancelled.
#[derive(Debug, thiserror::Error)]
#[error("it was cancelled")]
pub struct Cancelled;

impl Progress {
    /// The units done and their total, which is 0 while the size of the work is not known.
    pub fn counts(&self) -> [u64; 2] {
        [self.0.done.load(Relaxed), self.0.total.load(Relaxed)]
    }

    pub fn cancel(&self) {
        self.0.is_cancelled.store(true, Relaxed);
    }

    pub fn check(&self) -> Result<(), Cancelled> {
        if self.0.is_cancelled.load(Relaxed) { Err(Cancelled) } else { Ok(()) }
    }

    /// For work that cannot stop here.
    pub fn note(&self, done: u64, total: u64) {
        self.0.done.store(done, Relaxed);
        self.0.total.store(total, Relaxed);
    }

    /// The same for work that can.
    pub fn report(&self, done: u64, total: u64) -> Result<(), Cancelled> {
        self.note(done, total);
        self.check()
    }
}
