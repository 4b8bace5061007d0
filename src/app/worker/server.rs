//! The worker's loop: jobs first, then a slice of stepping, then frames.

use std::collections::HashMap;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::messages::Message;
use super::slot::SessionSlot;
use super::{Display, Order, TabId, Update};
use crate::engine::{EngineChoice, EngineError, EngineFactory};
use crate::number::BigCount;
use crate::progress::{Cancelled, Progress};
use crate::session::{LiveWorld, Reply, Request, Session};
use crate::task::Task;
use crate::world::WorldError;

/// A run that keeps up with its speed steps once in this time, and no frames come more often.
const FRAME_TIME: Duration = Duration::from_micros(16_667);
/// A tab's own view, and the minimap.
const ALL_VIEWS: usize = 2;

/// The owner of every session. The window gives it a thread; tests call [`Self::poll`] themselves.
pub struct Worker {
    engines: EngineFactory,
    slots: HashMap<TabId, SessionSlot>,
    display: Display,
    inbox: Receiver<Message>,
    outbox: Sender<Update>,
    /// The token of the slice under way, which the window cancels to stop a run at once.
    slice: Arc<Mutex<Progress>>,
    /// Whether the window has taken the last frames. Until then, more would only pile up.
    is_window_ready: bool,
    wake_window: Box<dyn Fn() + Send>,
}

impl Worker {
    pub(super) fn new(
        engines: EngineFactory,
        inbox: Receiver<Message>,
        outbox: Sender<Update>,
        slice: Arc<Mutex<Progress>>,
    ) -> Self {
        let (slots, display, wake_window) = (HashMap::new(), Display::default(), Box::new(|| ()));
        Self { engines, slots, display, inbox, outbox, slice, is_window_ready: true, wake_window }
    }

    pub fn session(&self, tab: TabId) -> Option<&Session> {
        self.slots.get(&tab).map(|slot| &slot.session)
    }

    /// Works on a thread of its own until its client is dropped. `wake` is called after each update.
    pub fn spawn(mut self, wake: impl Fn() + Send + 'static) -> Task<()> {
        self.wake_window = Box::new(wake);
        Task::spawn("worker", move |_| {
            crate::task::yield_to_window();
            while self.turn().is_ok() {}
        })
    }

    /// One turn of the thread's loop, which ends in a sleep unless there is more to do.
    fn turn(&mut self) -> Result<(), RecvTimeoutError> {
        let started = Instant::now();
        self.poll(started, LiveWorld::SLICE);
        let is_behind = started.elapsed() >= LiveWorld::SLICE;
        let mut due = self.wait().map(|it| {
            if is_behind && it.is_zero() { started } else { started + it.max(FRAME_TIME) }
        });
        loop {
            let left =
                due.map_or(Duration::MAX, |due| due.saturating_duration_since(Instant::now()));
            match self.inbox.recv_timeout(left) {
                Err(RecvTimeoutError::Timeout) => return Ok(()),
                Ok(Message::Ready) => {
                    self.is_window_ready = true;
                    self.send_frames();
                }
                // A script may ask thousands of times a frame, and counting and drawing wait for the next.
                Ok(message @ Message::Scripted(..)) => {
                    self.handle(message, false);
                    let frame_ends = started + FRAME_TIME;
                    if Instant::now() >= frame_ends {
                        return Ok(());
                    }
                    due = Some(frame_ends);
                }
                message => return message.map(|it| self.handle(it, false)),
            }
        }
    }

    /// Does every job that waits, steps for about `budget`, and sends what there is to show. `now`
    /// only drives the playback clock.
    pub fn poll(&mut self, now: Instant, budget: Duration) {
        let slice = Progress::default();
        *self.slice.lock().unwrap_or_else(PoisonError::into_inner) = slice.clone();
        self.do_jobs();
        if let Some(tab) = self.next_to_step().filter(|_| self.engines.device().is_ok()) {
            self.step(tab, now, budget, &slice);
            // Both sides are to show one generation.
            if let Some(follower) = self.next_to_step().filter(|&next| next != tab) {
                self.step(follower, now, budget, &slice);
            }
        }
        self.send_frames();
    }

    /// The same without stepping.
    pub fn do_jobs(&mut self) {
        let mut next = self.inbox.try_recv().ok();
        while let Some(message) = next {
            next = self.inbox.try_recv().ok();
            self.handle(message, next.is_some());
            next = next.or_else(|| self.inbox.try_recv().ok());
        }
    }

    /// How long after the last call [`Self::poll`] has stepping to do; none if it never will.
    pub fn wait(&self) -> Option<Duration> {
        let tab = self.next_to_step().filter(|_| self.engines.device().is_ok())?;
        if self.follower_goal().is_some() {
            Some(Duration::ZERO)
        } else {
            self.session(tab)?.wait()
        }
    }

    /// The generation that the follower has to reach, unless it is there.
    fn follower_goal(&self) -> Option<(TabId, BigCount)> {
        let (subscription, lead) = self.display.follower.as_ref()?;
        let (leader, follower) = (
            self.session(self.display.leader_tab()?)?.live(),
            self.session(subscription.tab)?.live(),
        );
        let goal = leader
            .generation()
            .plus(lead)
            .max(follower.timeline().line().first_generation().clone());
        let is_due = goal != follower.generation() && leader.timeline().seeking().is_none();
        is_due.then_some((subscription.tab, goal))
    }

    /// The leader waits while the follower has work.
    fn next_to_step(&self) -> Option<TabId> {
        let follower = self.display.follower_tab().filter(|&tab| {
            self.follower_goal().is_some()
                || self.session(tab).is_some_and(|it| it.wait().is_some())
        });
        let is_held =
            |session: &Session| self.display.is_held && session.live().playback().is_running();
        follower.or(self
            .display
            .leader_tab()
            .filter(|&tab| self.session(tab).is_some_and(|it| !is_held(it))))
    }

    fn step(&mut self, tab: TabId, now: Instant, budget: Duration, slice: &Progress) {
        let is_follower = self.display.follower_tab() == Some(tab);
        let goal = self.follower_goal().filter(|_| is_follower).map(|it| it.1);
        let outcome = self.with_room(tab, |worker| {
            let session = worker.session_mut(tab)?;
            let sought = session.live().timeline().seeking().map(|[_, goal]| goal);
            match goal.clone().filter(|_| goal != sought) {
                Some(goal) => _ = session.request(Request::Scrub(goal), slice)?,
                None if is_follower && session.live().playback().is_running() => {
                    _ = session.request(Request::Stop, slice)?
                }
                None => {}
            }
            session.poll(now, budget, slice)
        });
        match outcome {
            Ok(()) | Err(WorldError::Engine(EngineError::Cancelled(_))) => {}
            // The window replaces the device, and then the run goes on.
            Err(_) if self.engines.device().is_err() => (self.wake_window)(),
            Err(error) => {
                let stop = |it: &mut Session| it.request(Request::Stop, &Progress::default());
                self.session_mut(tab).and_then(stop).ok();
                self.display.follower.take_if(|_| is_follower);
                self.send(tab, false, ALL_VIEWS, Err(error));
            }
        }
    }

    fn handle(&mut self, message: Message, has_more: bool) {
        match message {
            Message::Job(tab, order, progress) => {
                let (started, order) = (Instant::now(), *order);
                // Keeping an order for a second try may mean a copy of a large pattern.
                let outcome = match self.evictable(tab) {
                    Some(_) => {
                        self.with_room(tab, |worker| worker.obey(tab, order.clone(), &progress))
                    }
                    None => self.obey(tab, order, &progress),
                };
                log::debug!(
                    "a job for {tab:?} took {:.1?}: {:?}",
                    started.elapsed(),
                    outcome.as_ref().map(drop)
                );
                // A reply waits for no minimap, and for no cells that the next job may change.
                self.send(tab, true, usize::from(!has_more), outcome);
            }
            Message::Scripted(tab, request, progress, sender) => {
                let outcome = self.session_mut(tab).and_then(|session| {
                    Ok((session.request(*request, &progress)?, session.brief()))
                });
                sender.send(outcome).ok();
            }
            Message::Display(display) => {
                self.display = *display;
                let display = &self.display;
                for (&tab, slot) in &mut self.slots {
                    slot.session.set_history_limit(display.history_limit);
                    slot.session.set_pauses_when_settled(
                        display.pauses_when_settled && display.leader_tab() == Some(tab),
                    );
                    match display.subscription(tab) {
                        Some(subscription) => slot.session.set_queries(subscription.queries),
                        None => slot.forget_rasters(),
                    }
                }
                if !has_more {
                    self.send_frames();
                }
            }
            Message::LeaveDevice => {
                for slot in self.slots.values_mut() {
                    slot.forget_rasters();
                    if !slot.is_abandoned && self.engines.may_use_device(slot.engine) {
                        slot.session.abandon_engine();
                        slot.is_abandoned = true;
                    }
                }
                self.engines.gpu = None;
            }
            Message::Device(gpu) => {
                self.engines.gpu = Some(*gpu);
                for tab in Vec::from_iter(self.slots.keys().copied()) {
                    let outcome = self.recover(tab, None).or_else(|_| {
                        self.engines.device()?;
                        self.recover(tab, Some(EngineChoice::Cpu))
                    });
                    // If this device has failed too, there will be another.
                    if self.engines.device().is_ok() {
                        self.send(tab, false, ALL_VIEWS, outcome);
                    }
                }
            }
            Message::Ready => self.is_window_ready = true,
        }
    }

    fn session_mut(&mut self, tab: TabId) -> Result<&mut Session, WorldError> {
        let slot = self.slots.get_mut(&tab).ok_or(EngineError::from(Cancelled))?;
        Ok(&mut slot.session)
    }

    fn obey(&mut self, tab: TabId, order: Order, progress: &Progress) -> Result<Reply, WorldError> {
        match order {
            Order::Request(request) => return self.session_mut(tab)?.request(request, progress),
            Order::Open(opening, choice) => {
                let mut engine = self.engines.make(choice)?;
                engine.set_progress(progress.clone());
                let session = Session::new(engine, opening)?;
                progress.check().map_err(EngineError::from)?;
                let bounds = session.live().timeline().line().start().start.drawn.exact_bounds();
                self.slots.insert(tab, SessionSlot::new(session, choice));
                return Ok(Reply::Started(bounds));
            }
            Order::SetEngine(choice) => {
                let engines = &self.engines;
                if let Some(slot) = self.slots.get_mut(&tab).filter(|it| it.engine != choice) {
                    slot.session.move_to(engines.make(choice)?, progress)?;
                    slot.engine = choice;
                    slot.forget_rasters();
                    log::info!("{tab:?} moved to {:?}", slot.session.world().engine().info());
                }
            }
            Order::Close => _ = self.slots.remove(&tab),
        }
        Ok(Reply::Done)
    }

    /// With the tab's own kind of engine, unless another is given.
    fn recover(&mut self, tab: TabId, other: Option<EngineChoice>) -> Result<Reply, WorldError> {
        if let Some(slot) = self.slots.get_mut(&tab).filter(|slot| slot.is_abandoned) {
            let choice = other.unwrap_or(slot.engine);
            slot.session.recover_on(self.engines.make(choice)?)?;
            (slot.engine, slot.is_abandoned) = (choice, false);
        }
        Ok(Reply::Done)
    }

    /// The background tab that holds the most device memory.
    fn evictable(&self, spared: TabId) -> Option<TabId> {
        let hidden = self.slots.iter().filter(|&(&tab, slot)| {
            tab != spared && self.display.subscription(tab).is_none() && slot.is_on_device()
        });
        hidden.max_by_key(|(_, slot)| slot.session.world().engine().bytes_used()).map(|it| *it.0)
    }

    /// Does some work, moving background tabs to the CPU engine while the device lacks memory for it.
    fn with_room<T>(
        &mut self,
        tab: TabId,
        work: impl Fn(&mut Self) -> Result<T, WorldError>,
    ) -> Result<T, WorldError> {
        loop {
            let outcome = work(self);
            let is_short =
                matches!(&outcome, Err(WorldError::Engine(error)) if error.lacks_device_memory());
            let Some(other) = self.evictable(tab).filter(|_| is_short) else { return outcome };
            if self.obey(other, Order::SetEngine(EngineChoice::Cpu), &Progress::default()).is_err()
            {
                return outcome;
            }
            self.send(other, false, 0, Ok(Reply::Done));
            // Textures are freed once the device has been polled.
            self.engines.device()?.wait().map_err(EngineError::from)?;
        }
    }

    /// Sends a frame of each tab on show that has news, if the window has room for them.
    pub fn send_frames(&mut self) {
        if self.is_window_ready && self.engines.device().is_ok() {
            for subscription in Vec::from_iter(self.display.subscriptions().cloned()) {
                if self.slots.get(&subscription.tab).is_some_and(|it| it.has_news(&subscription)) {
                    self.is_window_ready = false;
                    self.send(subscription.tab, false, ALL_VIEWS, Ok(Reply::Done));
                }
            }
        }
    }

    fn send(
        &mut self,
        tab: TabId,
        is_reply: bool,
        views: usize,
        mut outcome: Result<Reply, WorldError>,
    ) {
        let (mut frame, mut events) = (None, Vec::new());
        if let Some(slot) = self.slots.get_mut(&tab) {
            let (made, drawn) = slot.frame(self.display.subscription(tab), views, &self.engines);
            (frame, events) = (Some(made), slot.session.take_events());
            // A reply must get through, and the next frame will meet the same fault.
            if !is_reply {
                outcome = outcome.and_then(|reply| drawn.map(|()| reply).map_err(Into::into));
            }
        }
        self.outbox.send(Update { tab, frame, events, is_reply, outcome }).ok();
        (self.wake_window)();
    }
}
