//! Work that the user has to wait for, and cancelling it.

use std::time::{Duration, Instant};

use super::workbench::App;
use crate::engine::HashLifeEngine;
use crate::number::BigCount;
use crate::progress::Progress;
use crate::session::Request;

/// Work that ends sooner shows no progress, and input waits for it.
const PATIENCE: Duration = Duration::from_millis(250);

/// The slow work whose progress is on show.
pub struct SlowWork {
    pub label: String,
    /// The units done and their total, which is 0 while it is not known.
    pub counts: [f64; 2],
    /// In the plural.
    pub unit: &'static str,
    /// Whether it goes by leaps that keep doubling, so that its rate says nothing of the time left.
    pub is_leaping: bool,
}

impl App {
    /// When the oldest read or job that is under way began.
    fn busy_since(&self) -> Option<Instant> {
        let read = self.files.reads.oldest().map(|read| read.started_at);
        read.into_iter().chain(self.client.pending().map(|job| job.sent_at)).min()
    }

    /// Whether the next key or click should wait, since what it means may be about to change.
    pub fn holds_input(&self) -> bool {
        self.files.paths.is_dialog_in_doubt()
            || self.busy_since().is_some_and(|at| at.elapsed() < PATIENCE)
    }

    /// Whether anything is under way in the background that the user has asked for.
    pub fn is_busy(&self) -> bool {
        self.busy_since().is_some()
            || self.files.paths.has_system_dialog()
            || self.files.writes.under_way().is_some()
    }

    /// Whether a document is on its way to a tab.
    pub fn is_opening(&self) -> bool {
        self.files.reads.oldest().is_some() || self.client.pending().any(|job| job.opens_tab)
    }

    pub fn slow_work(&self) -> Option<SlowWork> {
        let of = |label: &str, progress: &Progress, unit| SlowWork {
            label: label.to_owned(),
            counts: progress.counts().map(|it| it as f64),
            unit,
            is_leaping: false,
        };
        if self.busy_since().is_some_and(|at| at.elapsed() >= PATIENCE) {
            if let Some(read) = self.files.reads.oldest() {
                return Some(of(&read.label, read.progress(), "bytes"));
            }
            // A job with no label is quick, and is waiting for a slow pass or a compiler.
            let job = self
                .client
                .pending()
                .find_map(|job| Some(of(job.label.as_ref()?, &job.progress, "cells")));
            return job.or(Some(of("Waiting for the engine", &Progress::default(), "cells")));
        }
        let status = self.status();
        let is_long =
            |[from, goal]: &&[BigCount; 2]| status.reached > *from && *goal > status.reached;
        if let Some([from, goal]) =
            status.seeking.as_ref().or(status.stepping.as_ref().filter(is_long))
        {
            return Some(SlowWork {
                label: format!("Going to generation {}", goal.within(15)),
                counts: [&status.reached, goal].map(|it| it.saturating_sub(from).to_f64()),
                unit: "generations",
                is_leaping: status.engine.name == HashLifeEngine::NAME,
            });
        }
        let (file, progress) = self.files.writes.under_way()?;
        Some(of(&format!("Saving {}", file.name()), progress, "rows"))
    }

    /// Cancels what [`Self::slow_work`] gives, and any of its kind behind it. A write is cancelled
    /// only once it has been slow, or with `is_meant`. Returns whether there was anything.
    pub(super) fn cancel_work(&mut self, is_meant: bool) -> bool {
        let is_slow = self.busy_since().is_some_and(|at| at.elapsed() >= PATIENCE);
        let mut jobs =
            self.client.pending().filter(|job| is_slow && job.label.is_some()).peekable();
        if self.files.reads.oldest().is_some() {
            self.files.reads.cancel_all();
        } else if jobs.peek().is_some() {
            jobs.for_each(|job| job.progress.cancel());
        } else if is_meant
            && !self.status().is_at_rest()
            && (is_slow || !self.status().playback.is_running())
        {
            drop(jobs);
            self.request(Request::Stop);
        } else if let Some(progress) = self
            .files
            .writes
            .cancellable(if is_meant { Duration::ZERO } else { PATIENCE })
            .filter(|_| is_meant || self.status().is_at_rest())
        {
            progress.cancel();
        } else {
            return false;
        }
        self.files.waiting.clear();
        true
    }
}
