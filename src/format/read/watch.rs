//! Following a read from another thread, and calling it off.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

use crate::format::text::{self, Line};
use crate::format::{Cause, FormatError};

/// Clones watch the same read.
#[derive(Clone, Default)]
pub struct Watch {
    thousandths: Arc<AtomicU32>,
    is_cancelled: Arc<AtomicBool>,
}

impl Watch {
    /// From 0 to 1. It stays at 0 while the bytes are fetched, since their number is not known.
    pub fn progress(&self) -> f32 {
        self.thousandths.load(Relaxed) as f32 / 1000.0
    }

    pub fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Relaxed)
    }

    pub(super) fn check(&self) -> Result<(), Cause> {
        if self.is_cancelled() { Err(Cause::Cancelled) } else { Ok(()) }
    }

    pub(super) fn report(&self, done: u64, all: u64) -> Result<(), Cause> {
        self.thousandths.store((1000.0 * done as f32 / all as f32) as u32, Relaxed);
        self.check()
    }

    pub(super) fn follow<'a>(&'a self, text: &'a str) -> Lines<'a> {
        Lines { text, skipped: 0, watch: self }
    }
}

/// A file's lines, with the progress through them reported.
#[derive(Clone, Copy)]
pub struct Lines<'a> {
    text: &'a str,
    skipped: usize,
    watch: &'a Watch,
}

impl<'a> Lines<'a> {
    pub fn after(self, line: usize) -> Self {
        Self { skipped: line, ..self }
    }

    /// Puts the line's number on any error.
    pub fn each(
        self,
        mut read: impl FnMut(Line<'a>) -> Result<(), Cause>,
    ) -> Result<(), FormatError> {
        for line in text::lines(self.text).skip(self.skipped) {
            let done = line.text.as_ptr().addr() - self.text.as_ptr().addr();
            self.watch.report(done as u64, self.text.len() as u64)?;
            read(line).map_err(|cause| FormatError::AtLine { line: line.number, cause })?;
        }
        Ok(())
    }
}
