//! Following slow work from another thread, and calling it off.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

/// Clones watch the same work.
#[derive(Clone, Default)]
pub struct Watch {
    thousandths: Arc<AtomicU32>,
    is_cancelled: Arc<AtomicBool>,
}

#[derive(Debug, thiserror::Error)]
#[error("it was cancelled")]
pub struct Cancelled;

impl Watch {
    /// From 0 to 1. It stays at 0 while the size of the work is not known.
    pub fn progress(&self) -> f32 {
        self.thousandths.load(Relaxed) as f32 / 1000.0
    }

    pub fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
    }

    pub fn check(&self) -> Result<(), Cancelled> {
        if self.is_cancelled.load(Relaxed) { Err(Cancelled) } else { Ok(()) }
    }

    pub fn report(&self, done: u64, all: u64) -> Result<(), Cancelled> {
        self.thousandths.store((1000.0 * done as f32 / all as f32) as u32, Relaxed);
        self.check()
    }
}
