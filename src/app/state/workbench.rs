//! The parts of the workbench, and its traffic with the worker.

use std::sync::Arc;
use std::time::Duration;

use super::modals::Modals;
use super::notices::Notices;
use super::pictures::{RenderState, Style};
use super::recording::Recording;
use super::scripts::Scripts;
use super::{AnalysisJob, SearchTab, Tab, Tabs, ToolState, ViewId};
use crate::app::Command;
use crate::app::files::{LastTabs, Paths, Reads, Recovery, ScriptFolders, Writes};
use crate::app::settings::{Settings, SettingsFile};
use crate::app::worker::{Client, Display, Frame, Order, Subscription, TabId, Then, Update};
use crate::engine::{EngineChoice, EngineError, MemoryLimit};
use crate::grid::Cells;
use crate::history::HistoryLimit;
use crate::session::{Event, Queries, Reply, Request, Status};
use crate::view::{Camera, Drawing, Look, Palette, Rgb, Viewport};
use crate::world::WorldError;

/// Above and below it together, in points.
const MINIMAP_MARGINS: f64 = 28.0;

/// The result of a command.
pub(super) type Outcome = anyhow::Result<()>;

/// What only the window can do with the clipboard.
pub enum ClipboardRequest {
    Write(String),
    /// It answers with this command.
    Read(fn(String) -> Command),
}

/// What is on show for now, and is not kept from run to run.
#[derive(Default)]
pub struct Showing {
    pub why: bool,
    pub panel: bool,
    pub full_screen: bool,
    pub differences: bool,
    pub hides_labels: bool,
    pub console: bool,
    /// The layers that a script has stacked with the active tab, each with its colour.
    pub stacked: Arc<Vec<(Cells, Rgb)>>,
    /// The number of the tour's stop, from 0.
    pub tour: Option<usize>,
    pub analysis: Option<AnalysisJob>,
}

/// Everything on disk, and the work on it.
pub struct Files {
    pub paths: Paths,
    pub reads: Reads<App>,
    pub writes: Writes,
    pub recovery: Recovery,
    pub last_tabs: LastTabs,
    pub settings: SettingsFile,
    /// Where searches keep themselves.
    pub searches: Option<std::path::PathBuf>,
    pub golly_patterns: Option<std::path::PathBuf>,
    pub scripts: ScriptFolders,
    /// Commands that were given while a file opens, and are meant for it.
    pub waiting: Vec<Command>,
}

/// How far the window is from closing.
#[derive(Clone, Copy, PartialEq)]
pub enum Exit {
    No,
    /// Once the jobs and the writes under way have ended.
    Soon,
    Now,
}

/// The workbench. The panels read it, and only [`App::apply`] and [`App::update`] change it.
pub struct App {
    pub tabs: Tabs,
    pub tools: ToolState,
    pub settings: Settings,
    pub showing: Showing,
    pub modals: Modals,
    pub notices: Notices,
    pub files: Files,
    pub render: RenderState,
    pub recording: Option<Recording>,
    pub search: Option<SearchTab>,
    pub scripts: Scripts,
    pub clipboard_request: Option<ClipboardRequest>,
    pub(super) client: Client<Self>,
    /// For new tabs.
    pub(super) engine: EngineChoice,
    pub(super) memory_limit: MemoryLimit,
    pub(super) exit: Exit,
}

impl App {
    /// Of the active tab.
    pub fn status(&self) -> &Status {
        self.tabs.active().status()
    }

    pub fn camera(&self) -> &Camera {
        &self.tabs.active().camera
    }

    /// See [`Tab::minimap`]. It gives way to an answer's card.
    pub fn minimap(&self) -> Option<Camera> {
        let (view, card) = (self.camera().view_size(), self.camera().covered().corners[1]);
        let has_room =
            |map: &Camera| card.y == 0.0 || card.y + map.view_size().y + MINIMAP_MARGINS <= view.y;
        self.tabs
            .active()
            .minimap()
            .filter(|map| self.settings.minimap && !self.showing.full_screen && has_room(map))
    }

    pub fn palette(&self) -> &'static Palette {
        self.settings.look.theme.palette()
    }

    pub fn title(&self) -> String {
        if let Some(title) = self.scripts.run.as_ref().and_then(|run| run.title.as_ref()) {
            return format!("{} - Zivot", crate::format::printable(title));
        } else if let Some(search) = self.shown_search() {
            let state = if search.is_running() { "" } else { " (paused)" };
            return format!("Search - {}{state} - Zivot", search.haul.rule().title());
        }
        let (tab, status) = (self.tabs.active(), self.status());
        let state = if status.playback.is_running() { "" } else { " (paused)" };
        let mark = if tab.is_modified() { "*" } else { "" };
        format!("{mark}{} - {}{state} - Zivot", tab.name(), status.rule.title())
    }

    fn shows_why(&self) -> bool {
        self.showing.why && self.tabs.active().can_show_why()
    }

    /// The user's, but for what the document asks.
    pub(super) fn look(&self) -> Look {
        let (own, lent) = (self.settings.look, self.tabs.active().lent_grid_lines);
        Look { grid_lines: lent.unwrap_or(own.grid_lines), ..own }
    }

    pub(super) fn style(&self) -> Style {
        // The marks need plain cells to stand out against.
        let plain = Look { ages: false, trails: false, ..self.look() };
        Style {
            look: if self.shows_why() { plain } else { self.look() },
            marks_differences: self.showing.differences && self.tabs.partner().is_some(),
            shows_why: self.shows_why(),
            shows_labels: !self.showing.hides_labels,
        }
    }

    pub fn drawing(&self, view: ViewId, viewport: Viewport) -> Option<Drawing> {
        self.render.drawing(&self.tabs, view, viewport, self.style())
    }

    /// Moves the camera on by some seconds, and readies the cells to be drawn with it.
    pub fn prepare_frame(&mut self, seconds: f64) {
        self.tabs.active_mut().camera.animate(seconds);
        self.subscribe();
        let traced = self.render.update_traces(&self.tabs, self.style());
        self.notices.report(traced.map_err(Into::into));
    }

    /// Tells the worker what is on show.
    pub(super) fn subscribe(&mut self) {
        let (active, scale) = (self.tabs.active(), self.render.pixels_per_point);
        let subscription = |tab: &Tab| {
            let (camera, is_active) = (self.tabs.camera_of(tab), tab.id == active.id);
            let minimap = self.minimap().filter(|_| is_active);
            let queries = Queries {
                cell: self.tools.pointed_cell(&camera).filter(|_| is_active),
                fates: self.shows_why().then(|| camera.cells_in_view()),
                graph: is_active && (self.settings.graph || tab.is_graph_lent),
                logarithmic_time: tab.has_logarithmic_time(),
            };
            let areas = [Some(camera), minimap].map(|camera| Some(camera?.area(scale)));
            let tracking = active.tracking().filter(|_| is_active).cloned();
            Subscription { tab: tab.id, areas, tracking, queries }
        };
        self.client.set_display(Display {
            leader: Some(subscription(active)),
            follower: self.tabs.partner().map(|it| (subscription(it), self.tabs.partner_lead())),
            is_held: self.modals.explorer.is_some() || self.shown_search().is_some(),
            pauses_when_settled: self.settings.pause_when_settled,
            history_limit: HistoryLimit { mebibytes: self.settings.history_mebibytes },
        });
    }

    /// Whether a job has yet to be answered.
    pub fn has_jobs(&self) -> bool {
        !self.client.is_idle()
    }

    /// Whether the worker has yet to send cells for the view as it is now.
    pub fn lacks_cells(&self) -> bool {
        self.tabs.shown().any(|tab| {
            let [sent, wanted] =
                [tab.frame.answers.as_ref(), self.client.display().subscription(tab.id)];
            let sent = sent.and_then(|it| it.areas[0].as_ref()).map(|area| area.with_margin());
            wanted
                .and_then(|it| it.areas[0].as_ref())
                .is_some_and(|it| sent.is_none_or(|sent| !sent.covers(it)))
        })
    }

    /// Sends a request to the active tab's session.
    pub(super) fn request(&mut self, request: Request) {
        self.ask(request, |app, _, reply| {
            match reply {
                Reply::Text(text) => app.clipboard_request = Some(ClipboardRequest::Write(text)),
                Reply::State(state) => app.tools.set_ink(state),
                Reply::Clip(clip) => app.tools.carry(clip),
                _ => {}
            }
            Ok(())
        });
    }

    /// The same, with what is to be done if it succeeds.
    pub(super) fn ask(
        &mut self,
        request: Request,
        then: impl FnOnce(&mut Self, TabId, Reply) -> Outcome + 'static,
    ) {
        self.attempt(request, Box::new(|app, tab, outcome| then(app, tab, outcome?)));
    }

    /// The same, however it ends.
    pub(super) fn attempt(&mut self, request: Request, then: Then<Self>) {
        let travels = matches!(
            request,
            Request::Undo
                | Request::Redo
                | Request::GoTo(_)
                | Request::StepBack(_)
                | Request::Scrub(_)
        );
        if travels || request.transaction().is_some() {
            self.end_gesture();
        }
        let label = label_of(&request).map(str::to_owned);
        self.client.send(self.tabs.active().id, Order::Request(request), label, then);
    }

    pub(super) fn end_gesture(&mut self) {
        self.tools.release().into_iter().for_each(|request| self.request(request));
    }

    /// Takes in what the worker has sent, waiting up to `patience` for the first of it. Returns
    /// whether there was anything.
    pub fn receive(&mut self, mut patience: Duration) -> bool {
        let mut has_news = false;
        while let Some((update, then)) = self.client.receive(std::mem::take(&mut patience)) {
            let outcome = self.take_update(update, then);
            self.notices.report(outcome.or_else(unless_cancelled));
            has_news = true;
        }
        if has_news {
            self.subscribe();
        }
        has_news
    }

    pub(super) fn take_update(&mut self, update: Update, then: Option<Then<Self>>) -> Outcome {
        let Update { tab, frame, events, outcome, .. } = update;
        if let Some(mut frame) = frame {
            frame.textures = frame.textures.map(|it| it.filter(|it| self.render.can_draw(it)));
            self.take_frame(tab, frame, &outcome);
        }
        // The work of a tab that is closing is still to be kept, so this does not ask for the tab.
        let mut is_put_aside = false;
        for event in events {
            match event {
                Event::Message(tone, text) => self.notices.tell(tone, text),
                Event::Work(work) => {
                    is_put_aside |= self.files.recovery.follow(tab, &work) && !work.may_let_go
                }
            }
        }
        // A script's work is kept when it ends, as the one change that it is.
        let tab_at_rest = self.tabs.get(tab).filter(|_| self.scripts.run.is_none());
        if let Some(work) = tab_at_rest.map(|it| &it.status().work) {
            is_put_aside |= self.files.recovery.follow(tab, work);
        }
        if is_put_aside {
            self.mention_put_aside();
        }
        match then {
            Some(then) => then(self, tab, outcome),
            None if outcome.is_err() && self.tabs.partner().is_some_and(|it| it.id == tab) => {
                self.tabs.unsplit();
                Ok(anyhow::Context::context(outcome.map(drop), "the other side cannot go on")?)
            }
            None => Ok(outcome.map(drop)?),
        }
    }

    pub(super) fn mention_put_aside(&mut self) {
        if self.notices.current.is_none() {
            self.notices
                .mention("your unsaved work was put aside; File › Restore unsaved work has it");
        }
    }

    fn take_frame(&mut self, id: TabId, frame: Frame, outcome: &Result<Reply, WorldError>) {
        let has_travelled = matches!(outcome, Ok(Reply::Travelled));
        let Some(tab) = self.tabs.get_mut(id) else {
            let like = (!self.tabs.all().is_empty()).then(|| self.camera());
            return self.tabs.add(Tab::new(id, frame, self.engine, like));
        };
        let is_replaced = tab.take_frame(frame, has_travelled);
        if id == self.tabs.active().id && (is_replaced || has_travelled) {
            self.notices.clear();
            if is_replaced {
                self.leave_document();
            }
        }
    }

    /// Puts away what was about the document that is no longer in front.
    pub(super) fn leave_document(&mut self) {
        (self.modals.confirmation, self.showing.analysis) = (None, None);
        self.showing.stacked = Arc::default();
        self.showing.why &= self.showing.tour.take() != Some(0);
    }
}

/// The user knows of a job that was cancelled.
pub(super) fn unless_cancelled(error: anyhow::Error) -> Outcome {
    match error.downcast_ref() {
        Some(WorldError::Engine(EngineError::Cancelled(_))) => Ok(()),
        _ => Err(error),
    }
}

/// What to call a request that may be slow.
fn label_of(request: &Request) -> Option<&'static str> {
    Some(match request {
        Request::RunOrPause | Request::Step(_) | Request::SetNotes(_) | Request::EditLabel(_) => {
            return None;
        }
        Request::NewSoup | Request::Soup(..) => "Making a soup",
        Request::Paste { .. } => "Pasting",
        Request::Phase { .. } => "Stepping the paste",
        Request::Flood { .. } => "Filling",
        Request::Switch { .. } => "Switching",
        Request::Snapshot | Request::Subject { .. } => "Fetching the cells",
        Request::Selection(_) | Request::Turn(_) | Request::MoveSelection(_) => {
            "Editing the selection"
        }
        Request::Undo
        | Request::Redo
        | Request::Reset
        | Request::StepBack(_)
        | Request::GoTo(_)
        | Request::Scrub(_) => "Replaying",
        _ => return request.transaction().map(|_| "Loading"),
    })
}
