//! What requests work on: a live world, and the document that it belongs to.

use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;

use super::{Contents, LiveWorld, SaveState, Speed};
use crate::format::Notes;
use crate::format::viewer::Viewer;
use crate::grid::{Point, Rect, Soup};
use crate::history::{History, Timeline};
use crate::number::BigCount;
use crate::world::World;

/// What undo brings back, beside the world.
#[derive(Clone, PartialEq)]
pub struct DocumentState {
    /// It starts inside the grid, and may reach across a seam.
    pub selection: Option<Rect>,
    pub notes: Arc<Notes>,
    /// What the commands in the notes come to.
    pub viewer: Arc<Viewer>,
    /// What their `X` and `Y` count from.
    pub view_origin: Point,
    pub save_state: SaveState,
    /// The last soup, which is also the settings for the next.
    pub soup: Soup,
    /// Until it is, the library's patterns go on the open plane.
    pub is_grid_chosen: bool,
}

impl DocumentState {
    pub(super) fn set_notes(&mut self, notes: Notes) {
        (self.viewer, self.notes) = (Viewer::of(&notes.comments).into(), notes.into());
    }
}

/// How much a message matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    /// Goes away by itself.
    Passing,
    News,
    Error,
}

/// A document's work at one moment, for whoever keeps it safe.
#[derive(Clone)]
pub struct WorkReport {
    pub document: SaveState,
    pub contents: Contents,
    pub history: History,
    /// Whether the edits that have just left its line were undone, or are part of its new start.
    pub may_let_go: bool,
}

impl WorkReport {
    /// Whether it has work that is in no file of the user's.
    pub fn is_modified(&self) -> bool {
        self.document.is_modified(&self.contents, &self.history.bookmark.here.generation)
    }
}

/// Something that happened on the way, beside any reply.
pub enum Event {
    /// For the user.
    Message(Tone, String),
    /// The work as it stood before a change, or after an undo.
    Work(Box<WorkReport>),
}

/// A live world with its document's state, and the events that have yet to be taken.
pub struct Editor {
    pub live: LiveWorld,
    pub state: DocumentState,
    pub events: Vec<Event>,
    /// The user's speed, while a library pattern or a rule's start runs at its own.
    own_speed: Option<Speed>,
    /// The same for the step size.
    own_step_size: Option<BigCount>,
    /// Whether a run obeys the document's `LOOP`.
    pub loops: bool,
}

impl Editor {
    pub fn new(timeline: Timeline, state: DocumentState) -> Self {
        let (events, own_speed, own_step_size) = Default::default();
        Self {
            live: LiveWorld::new(timeline),
            state,
            events,
            own_speed,
            own_step_size,
            loops: true,
        }
    }

    pub fn world(&self) -> &World {
        self.live.world()
    }

    pub fn timeline(&self) -> &Timeline {
        self.live.timeline()
    }

    pub fn mention(&mut self, text: &str) {
        self.events.push(Event::Message(Tone::Passing, text.to_owned()));
    }

    pub fn inform(&mut self, text: String) {
        self.events.push(Event::Message(Tone::News, text));
    }

    pub fn is_soup(&self) -> bool {
        self.timeline().line().start().start.soup.is_some()
    }

    /// As dense as the last, with another seed.
    pub fn fresh_soup(&self) -> Soup {
        let seed = RandomState::new().hash_one(self.state.soup.seed) % 1_000_000;
        Soup { seed, ..self.state.soup }
    }

    pub fn work(&self) -> WorkReport {
        let history = self.timeline().history();
        let contents = Contents {
            last_edit: history.bookmark.last_edit(),
            notes: self.state.notes.clone(),
            rule: self.world().rule_and_grid(),
        };
        WorkReport { document: self.state.save_state.clone(), contents, history, may_let_go: false }
    }

    pub fn report_work(&mut self, may_let_go: bool) {
        self.events.push(Event::Work(Box::new(WorkReport { may_let_go, ..self.work() })));
    }

    pub fn mark_unmodified(&self) {
        self.state.save_state.mark_kept(self.work().contents, self.live.generation());
    }

    /// Selects as much of an area as lies in the grid.
    pub fn select(&mut self, area: Option<Rect>) {
        let grid = self.world().grid();
        self.state.selection = area.and_then(|area| {
            let (start, laps, bounds) = (grid.wrapped(area.top_left), grid.laps(), grid.bounds());
            let first = |axis: usize| {
                if laps[axis] > 0 { start } else { bounds.top_left }.coordinates()[axis]
            };
            let reach = Rect { top_left: [0, 1].map(first).into(), ..bounds };
            Rect { top_left: start, ..area }.intersection(reach)
        });
    }

    /// Sets a speed that lasts only as long as these cells.
    pub fn lend_speed(&mut self, speed: Speed) {
        self.own_speed.get_or_insert(self.live.playback().speed);
        self.live.set_speed(speed);
    }

    /// The same for a step size.
    pub fn lend_step_size(&mut self, generations: BigCount) {
        self.own_step_size.get_or_insert(self.live.playback().step_size().clone());
        self.live.set_step_size(generations);
    }

    /// Sets the user's own step size.
    pub fn choose_step_size(&mut self, generations: BigCount) {
        self.own_step_size = None;
        self.live.set_step_size(generations);
    }

    pub fn end_lent_speed(&mut self) {
        self.own_step_size.take().into_iter().for_each(|size| self.live.set_step_size(size));
        self.own_speed.take().into_iter().for_each(|speed| self.live.set_speed(speed));
    }

    pub fn own_speed(&self) -> Speed {
        self.own_speed.unwrap_or(self.live.playback().speed)
    }

    /// Goes to the next speed up or down, which past flat out is a matter of the step.
    pub fn change_pace(&mut self, is_faster: bool) {
        let speed = self.live.playback().speed;
        match self.live.step_for(is_faster) {
            Some(step) => {
                self.choose_speed(Speed::FlatOut);
                self.live.set_step_size(step);
            }
            None => self.choose_speed(if is_faster { speed.faster() } else { speed.slower() }),
        }
    }

    /// For a fresh start, at which a step that was reached by doubling would show nothing for ages.
    pub fn leave_hyperspeed(&mut self) {
        if self.live.playback().is_past_flat_out() {
            self.choose_speed(Speed::default());
            self.live.set_step_size(1.into());
        }
    }

    /// Runs at hyperspeed, or goes on from it flat out at the step that it has reached.
    pub fn toggle_hyperspeed(&mut self) {
        if self.live.playback().speed == Speed::Hyperspeed {
            self.choose_speed(Speed::FlatOut);
        } else {
            self.choose_speed(Speed::Hyperspeed);
            self.live.set_running(true);
        }
    }

    /// Sets the user's own speed.
    pub fn choose_speed(&mut self, speed: Speed) {
        self.own_speed = None;
        self.live.set_speed(speed);
    }
}
