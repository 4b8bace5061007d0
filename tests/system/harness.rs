//! The workbench and its worker on the test's own thread, so that a test decides when each works.

use std::ops::{Deref, DerefMut};
use std::time::{Duration, Instant};

use crate::prelude::*;
use crate::support::engine_under_test;

pub struct Workbench {
    app: App,
    worker: Worker,
}

impl Deref for Workbench {
    type Target = App;

    fn deref(&self) -> &App {
        &self.app
    }
}

impl DerefMut for Workbench {
    fn deref_mut(&mut self) -> &mut App {
        &mut self.app
    }
}

impl Drop for Workbench {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            self.app.wind_up();
            self.finish_jobs();
        }
    }
}

/// Paused, and on the engine under test.
pub fn launch_of(document: Document, memory_limit: MemoryLimit, desktop: Desktop) -> Launch {
    Launch {
        openings: vec![("it".to_owned(), Opening::Document(Box::new(document), None))],
        unread: Vec::new(),
        engine: engine_under_test(),
        memory_limit,
        speed: None,
        paused: true,
        desktop,
    }
}

impl Workbench {
    pub fn new(gpu: &Gpu, launch: Launch) -> Self {
        let (app, worker) = App::new(gpu, launch).unwrap();
        Self { app, worker }
    }

    /// And has the worker answer it. Steps, replays and files are only begun.
    pub fn apply(&mut self, command: Command) {
        self.app.apply(command);
        self.finish_jobs();
    }

    pub fn finish_jobs(&mut self) {
        loop {
            self.worker.do_jobs();
            self.worker.send_frames();
            if !self.app.receive(Duration::ZERO) {
                return;
            }
        }
    }

    /// One slice of the worker's stepping, and the window's answer to it.
    pub fn work(&mut self, now: Instant, budget: Duration) {
        self.worker.poll(now, budget);
        self.app.update(now);
        self.finish_jobs();
    }

    /// Whether the worker has stepping or counting left to do.
    pub fn has_work(&self) -> bool {
        self.worker.wait().is_some()
    }

    pub fn session_of(&self, tab: TabId) -> &Session {
        self.worker.session(tab).unwrap()
    }

    /// Of the active tab.
    pub fn live(&self) -> &LiveWorld {
        self.session_of(self.tabs.active().id).live()
    }

    pub fn world(&self) -> &World {
        self.live().world()
    }

    /// Of the tab beside the active one.
    pub fn partner_world(&self) -> &World {
        self.session_of(self.tabs.partner().unwrap().id).world()
    }

    pub fn selection(&self) -> Option<Rect> {
        self.status().state.selection
    }

    pub fn notes(&self) -> &Notes {
        &self.status().state.notes
    }

    pub fn is_modified(&self) -> bool {
        self.tabs.active().is_modified()
    }
}
