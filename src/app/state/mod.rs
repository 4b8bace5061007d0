//! The state of the workbench, and what each command does to it.

mod actions;
mod confirmation;
mod documents;
mod explorer;
mod faults;
mod inquiry;
mod notices;
mod pasting;
mod persistence;
mod pictures;
mod pointer;
mod readings;
mod restoring;
mod rules;
mod saving;
mod selection;
mod sharing;
mod starts;
mod time;
mod tour;
mod undo;
mod viewing;

use std::sync::Arc;
use std::time::{Duration, Instant};

pub use confirmation::Confirmation;
pub use explorer::{Exhibit, Explorer};
pub use inquiry::{Answer, Inquiry};
pub use notices::{Notice, Tone};
pub use pictures::Sight;
pub use tour::Stop;

use super::files::{Desktop, Files, Offers, Recovery, SaveState};
use super::settings::{Settings, SettingsFile};
use super::{Command, Dialog, Switch, Tool};
use crate::engine::gpu::GpuOptions;
use crate::engine::{GpuEngine, MemoryLimit};
use crate::format::Notes;
use crate::gpu::Gpu;
use crate::grid::{Clip, Rect, Soup};
use crate::library::Entry;
use crate::rule::RuleAndGrid;
use crate::view::{Camera, Offset};
use crate::world::{Document, HistoryLimit, LiveWorld, Origin, Rival, Speed, Timeline, World};

type Outcome = anyhow::Result<()>;

/// What the window opens on.
pub struct Launch {
    pub document: Document,
    /// A file to open at once, in its place.
    pub opening: Option<Origin>,
    pub memory_limit: MemoryLimit,
    /// The library's pattern, if the document is one.
    pub entry: Option<&'static Entry>,
    pub speed: Option<Speed>,
    pub paused: bool,
    pub desktop: Desktop,
}

/// What undo brings back, beside the world.
#[derive(Clone, PartialEq)]
struct Desk {
    /// It starts inside the grid, and may reach across a seam.
    selection: Option<Rect>,
    notes: Arc<Notes>,
    document: SaveState,
    /// The last soup, which is also the settings for the next.
    soup: Soup,
    /// Until it is, the library's patterns go on the open plane.
    is_grid_chosen: bool,
}

impl Desk {
    fn of(document: SaveState) -> Self {
        let (notes, soup) = Default::default();
        Self { selection: None, notes, document, soup, is_grid_chosen: false }
    }
}

/// What is on show for now, and is not kept from run to run.
#[derive(Default)]
struct Showing {
    notes: bool,
    why: bool,
    panel: bool,
    full_screen: bool,
    following: bool,
    /// What a library pattern turned on, and only for itself.
    is_following_lent: bool,
    is_graph_lent: bool,
    /// The user's speed, while a library pattern or a rule's start runs at its own.
    own_speed: Option<Speed>,
    tour: Option<usize>,
}

/// What only the window can do with the clipboard.
pub enum ClipboardRequest {
    Write(String),
    /// It answers with this command.
    Read(fn(String) -> Command),
}

pub struct App {
    live: LiveWorld,
    rival: Option<Rival>,
    desk: Desk,
    undo: undo::Undo,
    camera: Camera,
    /// Fitting waits for a census at least as new as this revision.
    fit_at: Option<u64>,
    hand: pointer::Hand,
    /// The pattern that follows the pointer, waiting to be stamped.
    ghost: Option<Clip>,
    lifted: Option<selection::Lifted>,
    settings: Settings,
    showing: Showing,
    dialog: Option<Dialog>,
    draft_notes: Option<Notes>,
    confirmation: Option<Confirmation>,
    offers: Offers,
    inquiry: Option<Inquiry>,
    explorer: Option<Explorer>,
    notice: Option<Notice>,
    readings: readings::Readings,
    studio: pictures::Studio,
    recording: Option<sharing::Recording>,
    files: Files,
    persistence: persistence::Persistence,
    clipboard_request: Option<ClipboardRequest>,
    has_warned: bool,
    wants_to_quit: bool,
}

impl App {
    pub fn new(gpu: &Gpu, launch: Launch) -> anyhow::Result<Self> {
        let Launch { document, opening, memory_limit, entry, speed, paused, desktop } = launch;
        let Document { scene, is_grid_chosen, notes, origin, warnings } = document;
        let options = GpuOptions { drawable: true, limit: memory_limit, ..GpuOptions::default() };
        let is_grid_chosen =
            is_grid_chosen && entry.is_none_or(|it| it.pattern.grid != Some(scene.grid));
        let keeps_settings = desktop.config_folder.is_some();
        let desk = Desk {
            notes: notes.into(),
            soup: scene.start.soup.unwrap_or_default(),
            is_grid_chosen,
            ..Desk::of(SaveState::new(origin))
        };
        let camera = Camera::new(scene.grid, Offset::new(1.0, 1.0));
        let live = LiveWorld::new(Timeline::new(GpuEngine::new(gpu, options)?, scene)?);
        let (settings_file, trouble) = SettingsFile::load(desktop.config_folder.as_deref());
        let mut app = Self {
            undo: undo::Undo::new(live.timeline().bookmark(), &desk, &camera),
            live,
            rival: None,
            desk,
            camera,
            fit_at: None,
            hand: pointer::Hand::default(),
            ghost: None,
            lifted: None,
            settings: settings_file.settings().clone(),
            showing: Showing { panel: true, ..Showing::default() },
            dialog: None,
            draft_notes: None,
            confirmation: None,
            offers: Offers::default(),
            inquiry: None,
            explorer: None,
            notice: None,
            readings: readings::Readings::default(),
            studio: pictures::Studio::new(gpu),
            recording: None,
            persistence: persistence::Persistence::new(
                settings_file,
                Recovery::new(desktop.data_folder.clone()),
            ),
            files: Files::new(desktop),
            clipboard_request: None,
            has_warned: false,
            wants_to_quit: false,
        };
        app.mark_unmodified();
        app.introduce(&warnings);
        if let Some(trouble) = trouble {
            app.complain(trouble);
        }
        if let Some(why) = &gpu.fallback {
            app.inform(why.clone());
        }
        app.catch_up();
        match entry {
            Some(entry) => app.stage(entry),
            None => app.frame_start(0),
        }
        if !app.offer_to_restore() && keeps_settings {
            app.offer_tour();
        }
        app.amend_present();
        speed.into_iter().for_each(|speed| app.choose_speed(speed));
        app.live.set_running(!paused);
        if let Some(origin) = opening {
            app.files.open(origin);
        }
        Ok(app)
    }

    pub fn live(&self) -> &LiveWorld {
        &self.live
    }

    pub fn world(&self) -> &World<GpuEngine> {
        self.live.world()
    }

    pub fn rival(&self) -> Option<&Rival> {
        self.rival.as_ref()
    }

    pub fn camera(&self) -> &Camera {
        &self.camera
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn soup(&self) -> Soup {
        self.desk.soup
    }

    pub fn dialog(&self) -> Option<Dialog> {
        self.dialog
    }

    pub fn take_clipboard_request(&mut self) -> Option<ClipboardRequest> {
        self.clipboard_request.take()
    }

    pub fn wants_to_quit(&self) -> bool {
        self.wants_to_quit
    }

    pub fn title(&self) -> String {
        let fallback = if self.is_soup() { "Soup" } else { "Untitled" };
        let name: String =
            self.document_name().as_deref().unwrap_or(fallback).chars().take(80).collect();
        let state = if self.live.playback().is_running() { "" } else { " (paused)" };
        let mark = if self.is_modified() { "*" } else { "" };
        format!("{mark}{name} - {}{state} - Zivot", self.world().rule().title())
    }

    /// A command that fails leaves a notice, and the cells as they were.
    pub fn apply(&mut self, command: Command) {
        if let Some(load) = self.files.loading_mut().filter(|_| command.waits_for_load()) {
            load.waiting.push(command);
            self.dialog.take_if(|dialog| *dialog == Dialog::GoTo);
            return;
        }
        let command = self.as_meant(command);
        if command.needs_steps_done() {
            let outcome = self.live.finish_steps();
            self.report(outcome.map_err(Into::into));
        }
        let outcome = match command.deed() {
            Some(name) => self.as_deed(name, |app| app.try_apply(command)),
            None => self.try_apply(command),
        };
        self.report(outcome);
        self.catch_up();
    }

    /// Gives the world its share of a frame. Returns whether there is something new to show.
    pub fn work(&mut self, now: Instant, budget: Duration) -> bool {
        let news = |app: &Self| {
            let notice = app.notice.as_ref().map(|notice| notice.text.clone());
            let asides = (
                app.explorer.as_ref().map(Explorer::news),
                app.wait_for_answer(),
                app.offers.progress(),
            );
            (app.live.news(), app.rival.as_ref().map(Rival::revision), notice, asides)
        };
        let known = news(self);
        let outcome = self.step(now, budget).and_then(|()| self.record_frame());
        if outcome.is_err() && !self.has_device_failed() {
            self.stop();
        }
        self.pass_on_engine_warning();
        self.report(outcome);
        self.catch_up();
        self.follow_census();
        self.take_answer();
        self.offers.take_previews();
        self.persist(now);
        news(self) != known
    }

    /// How long after the last call [`Self::work`] has something to do; none if it never will.
    pub fn wait(&self) -> Option<Duration> {
        let rival = self.is_rival_behind().then_some(Duration::ZERO);
        let (live, explorer) =
            (self.live.wait(), self.explorer.as_ref().map(|_| explorer::FRAME_TIME));
        let live = live.filter(|_| !self.is_held_for_explorer());
        let previews = self.offers.progress().map(|_| Duration::ZERO);
        [live, rival, explorer, previews, self.wait_for_answer(), self.wait_to_persist()]
            .into_iter()
            .flatten()
            .min()
    }

    pub fn animate(&mut self, seconds: f64) {
        self.camera.animate(seconds);
    }

    /// Brings in line whatever hangs on the world or on the settings.
    fn catch_up(&mut self) {
        self.camera.set_grid(self.world().grid());
        self.camera.set_lattice(self.world().rule().lattice());
        self.desk.selection = self.desk.selection.and_then(|area| self.within_grid(area));
        self.explorer.take_if(|_| self.dialog != Some(Dialog::Explorer));
        self.draft_notes.take_if(|_| self.dialog != Some(Dialog::Notes));
        if self.dialog != Some(Dialog::Restore) {
            self.offers = Offers::default();
        }
        self.follow_document();
        self.live.pauses_when_settled = self.settings.pause_when_settled;
        // While that costs next to nothing, a graph that is opened later has every generation too.
        let is_cheap = self.live.playback().speed <= Speed::Limited(120.0)
            && self.world().engine().shown_tiles().len() <= 64;
        self.live.set_graphing(
            self.shows(Switch::Graph) || (is_cheap && self.live.playback().is_running()),
        );
        self.live.set_history_limit(HistoryLimit { mebibytes: self.settings.history_mebibytes });
    }

    fn try_apply(&mut self, command: Command) -> Outcome {
        match command {
            Command::Do(action) => self.act(action)?,
            Command::SetSpeed(speed) => self.choose_speed(speed),
            Command::SetStepSize(generations) => self.live.set_step_size(generations),
            Command::GoTo(generation) => self.go_to(generation, "Go to generation")?,
            Command::Scrub(generation) => self.go_to(generation, undo::SCRUB)?,
            Command::SetRule(rule) => self.propose(rule)?,
            Command::SetGrid(grid) => {
                self.propose(RuleAndGrid { rule: self.world().rule(), grid: Some(grid) })?
            }
            Command::Crop(rule) => self.switch_to(rule)?,
            Command::ShowOff(named) => self.show_off(named)?,
            Command::SetRivalRule(rule) => self.compare_with(rule)?,
            Command::Sow(grid, soup) => self.sow(grid, soup)?,
            Command::Load(entry) => self.load(entry)?,
            Command::Place(entry) => self.pick_up(&entry.pattern)?,
            Command::PasteText(text) => self.paste_text(&text)?,
            Command::SetNotes(notes) => self.set_notes(notes),
            Command::DraftNotes(notes) => self.draft_notes = Some(notes),
            Command::Explore(shelf) => self.explore(shelf)?,
            Command::Adopt(rule) => self.adopt(rule)?,
            Command::OpenAncestor => self.open_ancestor()?,
            Command::CloseInquiry => self.inquiry = None,
            Command::Visit(stop) => self.visit(stop)?,
            Command::EndTour => self.end_tour(),
            Command::SetInk(state) => (self.hand.ink, self.hand.tool) = (state.max(1), Tool::Draw),
            Command::SetBrush(width) => self.hand.set_brush(width),
            Command::Pointer(pointer) => self.follow_pointer(pointer)?,
            Command::Pan(by) => self.camera_by_hand().pan(by),
            Command::Zoom { factor, anchor } => self.camera_for_zoom(factor).zoom(factor, anchor),
            Command::CentreOn(cell) => self.camera_by_hand().centre_on(cell),
            Command::SetViewSize { size, pixels_per_point } => {
                self.camera.set_view_size(size);
                self.studio.pixels_per_point = pixels_per_point;
            }
            Command::SetCovered(covered, refits) => self.camera.set_covered(covered, refits),
            Command::SetWindow(shape) => self.settings.window = shape,
            Command::SetHistoryLimit(limit) => self.settings.history_mebibytes = limit.mebibytes,
            Command::File(command) => self.apply_to_files(command)?,
            Command::CloseDialog if self.confirmation.is_some() => self.confirmation = None,
            Command::CloseDialog => self.dialog = None,
            Command::QuitAnyway => self.wants_to_quit = true,
            Command::DismissNotice => self.notice = None,
        }
        Ok(())
    }
}
