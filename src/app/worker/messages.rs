//! What passes between the window's thread and the worker.

use std::sync::Arc;
use std::sync::mpsc::Sender;

use num_bigint::BigInt;

use crate::engine::gpu::CellTextures;
use crate::engine::{EngineChoice, ViewArea};
use crate::gpu::Gpu;
use crate::history::HistoryLimit;
use crate::progress::Progress;
use crate::session::{Brief, Event, Opening, Queries, Reply, Request, Status, TabId};
use crate::view::Tracking;
use crate::world::WorldError;

/// A job for the worker. Each gets one reply, in order.
#[derive(Clone)]
pub enum Order {
    Open(Opening, EngineChoice),
    Request(Request),
    SetEngine(EngineChoice),
    Close,
}

/// What the window wants to see of one tab.
#[derive(Clone, Debug, PartialEq)]
pub struct Subscription {
    pub tab: TabId,
    /// Of its view, and of the minimap.
    pub areas: [Option<ViewArea>; 2],
    /// How its view will have moved by the time that it shows another generation.
    pub tracking: Option<Tracking>,
    pub queries: Queries,
}

/// What is on show. Only that runs.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Display {
    pub leader: Option<Subscription>,
    /// A tab that keeps pace with it, so many generations ahead.
    pub follower: Option<(Subscription, BigInt)>,
    /// Whether a run waits, because something hides it.
    pub is_held: bool,
    pub pauses_when_settled: bool,
    pub history_limit: HistoryLimit,
}

impl Display {
    pub fn subscriptions(&self) -> impl Iterator<Item = &Subscription> {
        self.leader.iter().chain(self.follower.as_ref().map(|it| &it.0))
    }

    pub fn subscription(&self, tab: TabId) -> Option<&Subscription> {
        self.subscriptions().find(|it| it.tab == tab)
    }

    pub fn leader_tab(&self) -> Option<TabId> {
        self.leader.as_ref().map(|it| it.tab)
    }

    pub fn follower_tab(&self) -> Option<TabId> {
        self.follower.as_ref().map(|it| it.0.tab)
    }
}

/// A message from the window to the worker.
pub enum Message {
    Job(TabId, Box<Order>, Progress),
    /// This one is from a script's thread, and is answered straight to that.
    Scripted(TabId, Box<Request>, Progress, Sender<Result<(Reply, Brief), WorldError>>),
    Display(Box<Display>),
    /// The device has failed, and nothing may hold on to it.
    LeaveDevice,
    /// This one takes its place.
    Device(Box<Gpu>),
    /// The last frames have been taken, so there is room for more.
    Ready,
}

/// A session's status and its cells.
#[derive(Clone)]
pub struct Frame {
    pub status: Status,
    /// For each of [`Subscription::areas`]. They may lag behind the status.
    pub textures: [Option<Arc<CellTextures>>; 2],
    /// The subscription that they answer, unless they do lag.
    pub answers: Option<Subscription>,
}

/// A message from the worker to the window.
pub struct Update {
    pub tab: TabId,
    /// None if the tab has no session.
    pub frame: Option<Frame>,
    pub events: Vec<Event>,
    /// Whether it answers the oldest job. Otherwise it tells of a run, and its reply says nothing.
    pub is_reply: bool,
    pub outcome: Result<Reply, WorldError>,
}
