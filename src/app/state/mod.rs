//! The state of the workbench, and what each command does to it.

mod documents;
mod rules;

use std::hash::{BuildHasher, RandomState};
use std::time::{Duration, Instant};

use super::action::Action;
use super::files::{Desktop, Files, Purpose};
use super::{Command, Tool};
use crate::engine::gpu::GpuOptions;
use crate::engine::{GpuEngine, MemoryLimit};
use crate::format::Notes;
use crate::gpu::Gpu;
use crate::grid::{Cells, Grid, Size, Soup};
use crate::library::Entry;

use crate::view::{Camera, Offset};
use crate::world::{
    Document, LiveWorld, Origin, Overrides, Scene, Speed, Start, World, WorldError,
};

/// How far one press of an arrow key pans, in points.
const PAN_STEP: f64 = 60.0;
/// Further out on the open plane, one stroke would be millions of cells long.
const MOST_CELLS_PER_POINT_TO_DRAW: f64 = 512.0;

/// What the window opens on.
pub struct Launch {
    pub document: Document,
    pub memory_limit: MemoryLimit,
    /// How many cells across the view should be at least.
    pub view: u64,
    pub speed: Option<Speed>,
    pub paused: bool,
    pub desktop: Desktop,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notice {
    pub text: String,
    pub is_error: bool,
}

pub struct App {
    live: LiveWorld,
    camera: Camera,
    tool: Tool,
    /// The state that drawing gives, if the rule has it.
    ink: u8,
    /// Until it is, the library's patterns go on the open plane.
    is_grid_chosen: bool,
    /// The last soup, which is also the settings for the next.
    soup: Soup,
    notes: Notes,
    shows_notes: bool,
    origin: Option<Origin>,
    files: Files,
    wants_clipboard: bool,
    notice: Option<Notice>,
    /// Fitting waits for a census at least as new as this revision.
    fit_at: Option<u64>,
    wants_to_quit: bool,
}

impl App {
    pub fn new(gpu: &Gpu, launch: Launch) -> Result<Self, WorldError> {
        let Launch { document, memory_limit, view, speed, paused, desktop } = launch;
        let Document { scene, is_grid_chosen, notes, origin, warnings } = document;
        let options = GpuOptions { drawable: true, limit: memory_limit, ..GpuOptions::default() };
        let engine = GpuEngine::new(gpu, options)?;
        let mut app = Self {
            camera: Camera::new(scene.grid, Offset::new(1.0, 1.0)),
            soup: scene.start.soup.unwrap_or_default(),
            live: LiveWorld::new(World::new(engine, scene)?),
            tool: Tool::default(),
            ink: 1,
            is_grid_chosen,
            notes: Notes::default(),
            shows_notes: false,
            origin: None,
            files: Files::new(desktop),
            wants_clipboard: false,
            notice: None,
            fit_at: None,
            wants_to_quit: false,
        };
        app.introduce(notes, origin, &warnings);
        app.camera.set_lattice(app.world().rule().lattice());
        app.frame_start(view);
        app.live.set_speed(speed.unwrap_or_default());
        app.live.set_running(!paused);
        Ok(app)
    }

    pub fn live(&self) -> &LiveWorld {
        &self.live
    }

    pub fn world(&self) -> &World<GpuEngine> {
        self.live.world()
    }

    pub fn camera(&self) -> &Camera {
        &self.camera
    }

    pub fn tool(&self) -> Tool {
        self.tool
    }

    pub fn ink(&self) -> u8 {
        if self.ink <= self.world().rule().states.last() { self.ink } else { 1 }
    }

    pub fn soup(&self) -> Soup {
        self.soup
    }

    pub fn notice(&self) -> Option<&Notice> {
        self.notice.as_ref()
    }

    pub fn wants_to_quit(&self) -> bool {
        self.wants_to_quit
    }

    pub fn title(&self) -> String {
        let fallback = if self.world().start().soup.is_some() { "Soup" } else { "Untitled" };
        let name: String =
            self.pattern_name().as_deref().unwrap_or(fallback).chars().take(80).collect();
        let state = if self.live.playback().is_running() { "" } else { " (paused)" };
        format!("{name} - {}{state} - Zivot", self.world().rule().title())
    }

    /// Whether a new size gets a fresh soup, since the world is one and nobody has drawn in it.
    pub fn resizing_resows(&self) -> bool {
        self.world().start().soup.is_some() && !self.world().is_painted()
    }

    /// A command that fails leaves a notice, and the cells as they were.
    pub fn apply(&mut self, command: Command) {
        if let Err(error) = self.try_apply(command) {
            self.report(&error);
        }
    }

    /// Gives the world its share of a frame. Returns whether there is something new to show.
    pub fn work(&mut self, now: Instant, budget: Duration) -> bool {
        let known = self.live.news();
        if let Err(error) = self.live.work(now, budget) {
            self.live.set_running(false);
            self.report(&error);
            return true;
        }
        if let Some(count) = self.live.count()
            && self.fit_at.take_if(|revision| count.revision >= *revision).is_some()
        {
            self.camera.frame_cells(count.census.extent, 0);
        }
        self.live.news() != known
    }

    pub fn animate(&mut self, seconds: f64) {
        self.camera.animate(seconds);
    }

    fn report(&mut self, error: &WorldError) {
        self.complain(error.to_string());
    }

    fn inform(&mut self, text: String) {
        self.notice = Some(Notice { text, is_error: false });
    }

    fn complain(&mut self, text: String) {
        self.notice = Some(Notice { text, is_error: true });
    }

    fn try_apply(&mut self, command: Command) -> Result<(), WorldError> {
        match command {
            Command::Do(action) => self.act(action)?,
            Command::SetSpeed(speed) => self.live.set_speed(speed),
            Command::SetStepSize(generations) => self.live.set_step_size(generations),
            Command::SetRule(rule) => self.set_rule(rule)?,
            Command::ShowOff(named) => self.show_off(named)?,
            Command::SetInk(state) => (self.ink, self.tool) = (state.max(1), Tool::Draw),
            Command::SetGrid(grid) => self.set_grid(grid)?,
            Command::Sow(soup) => self.restart(self.world().grid(), Start::of_soup(soup))?,
            Command::Load(entry) => self.load(entry)?,
            Command::Stroke(from, to) => self.stroke(from, to)?,
            Command::Pan(by) => self.camera.pan(by),
            Command::Zoom { factor, anchor } => self.camera.zoom(factor, anchor),
            Command::SetViewSize(size) => self.camera.set_view_size(size),
            Command::File(command) => self.apply_to_files(command)?,
            Command::DismissNotice => self.notice = None,
        }
        Ok(())
    }

    fn act(&mut self, action: Action) -> Result<(), WorldError> {
        let playback = self.live.playback();
        match action {
            Action::RunOrPause => self.live.set_running(!playback.is_running()),
            Action::Pause => self.live.set_running(false),
            Action::StepOne => self.live.step(1),
            Action::Step => self.live.step(playback.step_size()),
            Action::Reset => self.live.edit(World::reset)?,
            Action::Clear => {
                self.restart(self.world().grid(), Start::default())?;
                // An empty grid is for drawing on, and lone cells die as fast as they are drawn.
                self.live.set_running(false);
            }
            Action::NewSoup => {
                let seed = RandomState::new().hash_one(self.soup.seed) % 1_000_000;
                self.try_apply(Command::Sow(Soup { seed, ..self.soup }))?;
            }
            Action::Faster => self.live.set_speed(playback.speed.faster()),
            Action::Slower => self.live.set_speed(playback.speed.slower()),
            Action::Fit => self.fit(),
            Action::ZoomIn => self.camera.glide_in(1.0),
            Action::ZoomOut => self.camera.glide_in(-1.0),
            Action::PanLeft => self.camera.glide_by(Offset::new(-PAN_STEP, 0.0)),
            Action::PanRight => self.camera.glide_by(Offset::new(PAN_STEP, 0.0)),
            Action::PanUp => self.camera.glide_by(Offset::new(0.0, -PAN_STEP)),
            Action::PanDown => self.camera.glide_by(Offset::new(0.0, PAN_STEP)),
            Action::Use(tool) => self.tool = tool,
            Action::Open => self.ask_for_path(Purpose::Open),
            Action::SaveAs => self.ask_for_path(Purpose::Save),
            Action::Reload => self.reload(),
            Action::OpenClipboard => self.wants_clipboard = true,
            Action::ShowNotes => self.shows_notes = !self.shows_notes,
            Action::Quit => self.wants_to_quit = true,
        }
        Ok(())
    }

    fn chosen_grid(&self) -> Option<Grid> {
        self.is_grid_chosen.then_some(self.world().grid())
    }

    fn set_grid(&mut self, grid: Grid) -> Result<(), WorldError> {
        let old = self.world().grid();
        if grid.size != old.size && self.resizing_resows() {
            self.restart(grid, Start::of_soup(self.soup))?;
        } else {
            match self.move_cells_to(grid) {
                // The open plane's size was never meant to hold its cells.
                Err(WorldError::WouldCrop { needed, .. })
                    if !old.is_bounded() && grid.size == old.size =>
                {
                    self.move_cells_to(Grid { size: Grid::roomy_size(needed), ..grid })?;
                }
                outcome => outcome?,
            }
        }
        self.is_grid_chosen = true;
        Ok(())
    }

    fn move_cells_to(&mut self, grid: Grid) -> Result<(), WorldError> {
        let may_have_moved = grid.room() != self.world().grid().room();
        self.live.edit(|world| world.reshape(grid))?;
        self.camera.set_grid(grid);
        self.notice = None;
        if may_have_moved {
            self.fit();
        }
        Ok(())
    }

    /// Starts again under the same rule. The view stays, unless a soup is new to it.
    fn restart(&mut self, grid: Grid, start: Start) -> Result<(), WorldError> {
        let (soup, rule) = (start.soup, self.world().rule());
        let follows_pattern = soup.is_some() && self.world().start().soup.is_none();
        let is_new_sight = follows_pattern || grid != self.world().grid();
        self.replace_world(Scene { grid, rule, start })?;
        self.soup = soup.unwrap_or(self.soup);
        // A soup crawls at the speed that suited a blinker.
        if follows_pattern && self.live.playback().speed < Speed::default() {
            self.live.set_speed(Speed::default());
        }
        if is_new_sight {
            self.camera.frame_cells(None, 0);
        }
        Ok(())
    }

    /// Keeps a chosen grid if the pattern has room on it.
    fn load(&mut self, entry: &Entry) -> Result<(), WorldError> {
        let (needed, old_rule) = (entry.pattern.size, self.world().rule());
        let room = Size::new(2 * needed.width + 4, 2 * needed.height + 4);
        let grid = self.chosen_grid().filter(|grid| grid.room().size.holds(room));
        let (scene, _) =
            Scene::of_pattern(&entry.pattern, Overrides { grid, ..Overrides::default() })?;
        let changes = [
            (scene.rule != old_rule).then(|| format!("the rule is now {}", scene.rule.title())),
            (grid != self.chosen_grid()).then(|| "the grid is now the open plane".to_owned()),
        ];
        self.replace_world(scene)?;
        self.notes = entry.pattern.notes.clone();
        self.is_grid_chosen = grid.is_some();
        self.live.set_speed(Speed::Limited(entry.speed.into()));
        self.frame_start(entry.view);
        let changes = changes.into_iter().flatten().collect::<Vec<_>>().join(" and ");
        if !changes.is_empty() {
            self.inform(format!("to suit this pattern, {changes}"));
        }
        Ok(())
    }

    fn replace_world(&mut self, scene: Scene) -> Result<(), WorldError> {
        self.live.edit(|world| world.load(scene))?;
        self.camera.set_grid(self.world().grid());
        self.camera.set_lattice(self.world().rule().lattice());
        self.files.cancel_loading();
        (self.notes, self.origin, self.shows_notes) = (Notes::default(), None, false);
        (self.notice, self.fit_at) = (None, None);
        Ok(())
    }

    fn stroke(&mut self, from: Offset, to: Offset) -> Result<(), WorldError> {
        let grid = self.world().grid();
        if !grid.is_bounded() && self.camera.points_per_cell() * MOST_CELLS_PER_POINT_TO_DRAW < 1.0
        {
            self.inform("zoom in to draw or erase".to_owned());
            return Ok(());
        }
        let line = self.camera.lattice().line(self.camera.cell_at(from), self.camera.cell_at(to));
        let cells: Cells =
            line.filter_map(|point| Some((grid.cell_at(point)?, self.ink()))).collect();
        let fills = self.tool != Tool::Erase;
        self.live.edit(|world| world.paint(&cells, fills))
    }

    fn fit(&mut self) {
        match self.live.count().filter(|count| count.revision == self.live.revision()) {
            Some(count) => self.camera.frame_cells(count.census.extent, 0),
            None => self.fit_at = Some(self.live.revision()),
        }
    }

    fn frame_start(&mut self, view: u64) {
        let start = self.world().start();
        self.camera.frame_cells(start.drawn.bounds().filter(|_| start.soup.is_none()), view);
    }
}
