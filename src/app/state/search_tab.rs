//! The soup search of the window, which runs in the background and keeps itself on disk.

use std::io;
use std::time::{Duration, Instant};

use anyhow::Context;

use crate::analysis::{Haul, Search, SearchPlan};
use crate::app::files::SearchFile;
use crate::meter::Meter;
use crate::task::Task;

const REFRESH_TIME: Duration = Duration::from_millis(400);
const TIME_BETWEEN_SAVES: Duration = Duration::from_secs(5);

/// The search's tab.
pub struct SearchTab {
    /// As it was a moment ago.
    pub haul: Haul,
    pub root: String,
    pub is_shown: bool,
    /// Why it has stopped by itself.
    pub trouble: Option<String>,
    search: Option<Search>,
    meter: Meter,
    file: Option<SearchFile>,
    saving: Option<Task<io::Result<()>>>,
    refreshed_at: Instant,
    saved_at: Instant,
}

impl SearchTab {
    /// It is in front, and running.
    pub(super) fn start(haul: Haul, file: Option<SearchFile>) -> Self {
        let root = haul.seeds.keys().next().cloned().unwrap_or_else(SearchPlan::random_root);
        let (now, meter) = (Instant::now(), Meter::default());
        let mut tab = Self {
            haul,
            root,
            is_shown: true,
            trouble: None,
            search: None,
            meter,
            file,
            saving: None,
            refreshed_at: now,
            saved_at: now,
        };
        tab.run();
        tab
    }

    pub fn is_running(&self) -> bool {
        self.search.is_some()
    }

    /// In soups a second.
    pub fn rate(&self) -> Option<f64> {
        self.meter.rate().filter(|_| self.is_running())
    }

    pub(super) fn run(&mut self) {
        // One core is left for the window and its cells.
        let threads = (rayon::current_num_threads() - 1).max(1);
        let plan = SearchPlan { root: self.root.clone(), numbers: 0..u64::MAX, threads };
        (self.trouble, self.meter) = Default::default();
        self.search = Some(Search::start(self.haul.clone(), plan));
    }

    /// Also saves it.
    pub(super) fn pause(&mut self) -> anyhow::Result<()> {
        if let Some((haul, outcome)) = self.search.take().map(Search::stop) {
            (self.haul, self.trouble) = (haul, outcome.err().map(|error| error.to_string()));
        }
        // The last save must not land after this one, which also makes its failure harmless.
        self.saving.take().map(Task::outcome);
        let path = self.file.as_ref().map(|file| &file.path).filter(|_| self.haul.soups() > 0);
        path.map_or(Ok(()), |path| self.haul.clone().save(path))
            .context("could not keep the search")
    }

    pub(super) fn wait(&self) -> Option<Duration> {
        self.is_running().then_some(REFRESH_TIME / 2)
    }

    /// Returns whether there is something new to show.
    pub(super) fn follow(&mut self, now: Instant) -> anyhow::Result<bool> {
        let Some(search) = self.search.as_ref().filter(|_| now >= self.refreshed_at + REFRESH_TIME)
        else {
            return Ok(false);
        };
        if search.is_finished() {
            return self.pause().map(|()| true);
        }
        let before = std::mem::replace(&mut self.haul, search.haul()).soups();
        self.meter.record(now, (self.haul.soups() - before) as f64);
        self.refreshed_at = now;
        let saved = self.saving.take_if(|task| task.is_finished()).map_or(Ok(()), Task::outcome);
        if let Some(file) = self
            .file
            .as_ref()
            .filter(|_| self.saving.is_none() && now >= self.saved_at + TIME_BETWEEN_SAVES)
        {
            let (haul, path) = (self.haul.clone(), file.path.clone());
            (self.saving, self.saved_at) =
                (Some(Task::spawn("keep the search", move |_| haul.save(&path))), now);
        }
        saved.context("could not keep the search").map(|()| self.is_shown)
    }
}
