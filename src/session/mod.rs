//! A session: one document at work, with its engine, history, undo, selection and clock.
//!
//! The window, the command line and the tests all drive one in the same way. They give it
//! [`Request`]s, call [`Session::poll`] for as long as it has work, and read its [`Status`].

mod dispatch;
mod editor;
mod live;
mod playback;
mod queries;
mod reply;
mod request;
mod rules;
mod save_state;
mod scripted;
mod selection;
mod speed;
mod starts;
mod stats_scheduler;
mod status;
mod undo;
mod viewer;

pub use dispatch::Session;
pub use editor::{DocumentState, Event, Tone, WorkReport};
pub use live::LiveWorld;
pub use playback::Playback;
pub use queries::{Answers, Queries};
pub use reply::{Reply, SavedCells, Subject};
pub use request::{
    Direction, Distance, OnSelection, Opening, Paint, PasteMode, Request, SCRIPT, Scope, Stored,
};
pub use save_state::{Contents, SaveState};
pub use speed::Speed;
pub use stats_scheduler::Count;
pub use status::{Brief, Status};

/// The name of a tab and of its session.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TabId(pub u64);
