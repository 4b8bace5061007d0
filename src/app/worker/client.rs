//! The window's end of the line to the worker.

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::time::{Duration, Instant};

use super::messages::Message;
use super::{Display, Order, TabId, Update, Worker};
use crate::engine::{EngineError, EngineFactory};
use crate::gpu::Gpu;
use crate::progress::{Cancelled, Progress};
use crate::session::{Brief, Reply, Request};
use crate::world::WorldError;

/// What is to be done with a job's reply. `T` is the client's owner.
pub type Then<T> = Box<dyn FnOnce(&mut T, TabId, Result<Reply, WorldError>) -> anyhow::Result<()>>;

/// A job that has not been answered yet.
pub struct PendingJob {
    /// What to call it while the user waits. Only a job that has one can be cancelled.
    pub label: Option<String>,
    pub progress: Progress,
    pub sent_at: Instant,
    pub opens_tab: bool,
    is_scrub: bool,
}

/// A script's own line to the worker, so that its requests wait for no frame of the window.
/// It ends with the client.
pub struct ScriptLine(Weak<Sender<Message>>);

impl ScriptLine {
    pub fn request(
        &self,
        tab: TabId,
        request: Request,
        progress: &Progress,
    ) -> Result<(Reply, Brief), WorldError> {
        let (sender, reply) = mpsc::channel();
        let message = Message::Scripted(tab, request.into(), progress.clone(), sender);
        self.0.upgrade().map(move |outbox| outbox.send(message));
        reply.recv().unwrap_or(Err(EngineError::from(Cancelled).into()))
    }
}

/// The sender of jobs, and the keeper of what is to follow each.
pub struct Client<T> {
    outbox: Arc<Sender<Message>>,
    inbox: Receiver<Update>,
    /// The oldest is first.
    pending: VecDeque<(PendingJob, Then<T>)>,
    slice: Arc<Mutex<Progress>>,
    display: Display,
    /// Whether the worker's thread has ended, which only a fault in Zivot does.
    pub has_lost_worker: bool,
}

impl<T> Client<T> {
    pub fn new(engines: EngineFactory) -> (Self, Worker) {
        let ((outbox, messages), (updates, inbox)) = (mpsc::channel(), mpsc::channel());
        let (pending, slice, display) = Default::default();
        let worker = Worker::new(engines, messages, updates, Arc::clone(&slice));
        (
            Self { outbox: outbox.into(), inbox, pending, slice, display, has_lost_worker: false },
            worker,
        )
    }

    fn post(&self, message: Message) {
        // A worker that is gone is noticed on receiving.
        self.outbox.send(message).ok();
    }

    pub fn send(&mut self, tab: TabId, order: Order, label: Option<String>, then: Then<T>) {
        let is_scrub = matches!(order, Order::Request(Request::Scrub(_)));
        let stops_run =
            matches!(order, Order::Request(Request::Stop | Request::RunOrPause) | Order::Close);
        // Only where a drag has got to matters.
        if let Some((last, _)) = self.pending.back().filter(|last| is_scrub && last.0.is_scrub) {
            last.progress.cancel();
        }
        let (progress, opens_tab) = (Progress::default(), matches!(order, Order::Open(..)));
        if stops_run {
            self.slice.lock().unwrap_or_else(PoisonError::into_inner).cancel();
        }
        self.post(Message::Job(tab, order.into(), progress.clone()));
        self.pending.push_back((
            PendingJob { label, progress, sent_at: Instant::now(), opens_tab, is_scrub },
            then,
        ));
    }

    pub fn script_line(&self) -> ScriptLine {
        ScriptLine(Arc::downgrade(&self.outbox))
    }

    /// The oldest is first.
    pub fn pending(&self) -> impl Iterator<Item = &PendingJob> {
        self.pending.iter().map(|it| &it.0)
    }

    pub fn is_idle(&self) -> bool {
        self.pending.is_empty()
    }

    pub fn display(&self) -> &Display {
        &self.display
    }

    pub fn set_display(&mut self, display: Display) {
        if self.display != display {
            self.display = display.clone();
            self.post(Message::Display(display.into()));
        }
    }

    pub fn leave_device(&self) {
        self.post(Message::LeaveDevice);
    }

    pub fn replace_device(&self, gpu: &Gpu) {
        self.post(Message::Device(gpu.clone().into()));
    }

    /// The next update, if one comes within the time, with what is to follow if it is a reply.
    pub fn receive(&mut self, patience: Duration) -> Option<(Update, Option<Then<T>>)> {
        let received = self.inbox.recv_timeout(patience);
        self.has_lost_worker |= matches!(received, Err(RecvTimeoutError::Disconnected));
        let update = received.ok()?;
        if !update.is_reply {
            self.post(Message::Ready);
        }
        let then = self.pending.pop_front_if(|_| update.is_reply).map(|it| it.1);
        Some((update, then))
    }
}
