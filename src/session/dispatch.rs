//! The session itself, and what each request does to it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::editor::Editor;
use super::queries::{self, QueryCache};
use super::selection::{self, Brush, FloatingSelection};
use super::undo::{SCRUB, UndoStack};
use super::{
    Brief, Distance, DocumentState, Event, LiveWorld, OnSelection, Opening, Queries, Reply,
    Request, SCRIPT, SaveState, Speed, Status, Stored, rules, scripted, starts, viewer,
};
use crate::engine::{Engine, EngineError};
use crate::format::viewer::Viewer;
use crate::format::{Notes, printable};
use crate::grid::Symmetry;
use crate::history::{Finding, HistoryLimit, Timeline};
use crate::number::BigCount;
use crate::progress::Progress;
use crate::words::{counted, grouped};
use crate::world::{Document, World, WorldError};

/// Up to this speed and so many tiles, every generation is counted even with the graph closed.
const CHEAP_TO_GRAPH: (Speed, usize) = (Speed::Limited(120.0), 64);

/// A gesture from its press to its release.
struct OpenGesture {
    name: &'static str,
    brush: Option<Brush>,
}

/// One document at work. It needs no window and starts no thread.
pub struct Session {
    editor: Editor,
    undo: UndoStack,
    floating: FloatingSelection,
    gesture: Option<OpenGesture>,
    is_in_script: bool,
    queries: Queries,
    cache: QueryCache,
    has_passed_on_warning: bool,
}

impl Session {
    /// It starts paused.
    pub fn new(engine: Box<dyn Engine>, opening: Opening) -> Result<Self, WorldError> {
        let state = |timeline: &Timeline, notes: Notes, origin, is_grid_chosen| DocumentState {
            selection: None,
            viewer: Viewer::of(&notes.comments).into(),
            view_origin: timeline.line().start().view_origin(),
            notes: notes.into(),
            save_state: SaveState::new(origin),
            soup: timeline.line().start().start.soup.unwrap_or_default(),
            is_grid_chosen,
        };
        let mut editor;
        match opening {
            Opening::Document(document, entry) => {
                let Document { scene, is_grid_chosen, notes, origin, warnings, view_origin } =
                    *document;
                let has_own_grid = entry.is_some_and(|it| it.pattern.grid == Some(scene.grid));
                let timeline = Timeline::new(engine, scene)?;
                let state = state(&timeline, notes, origin, is_grid_chosen && !has_own_grid);
                editor = Editor::new(timeline, DocumentState { view_origin, ..state });
                editor.mark_unmodified();
                entry.into_iter().for_each(|it| editor.lend_speed(Speed::Limited(it.speed.into())));
                if !warnings.is_empty() {
                    editor.inform(warnings.join("; "));
                }
            }
            Opening::Stored(stored) => {
                let Stored { bookmark, notes, origin, is_modified } = *stored;
                let timeline = Timeline::towards(engine, &bookmark)?;
                let state = state(&timeline, notes, origin, timeline.world().grid().is_bounded());
                editor = Editor::new(timeline, state);
                editor.live.seek(&bookmark)?;
                if !is_modified {
                    editor.mark_unmodified();
                }
            }
        }
        editor.live.set_progress(Progress::default());
        Ok(Self {
            undo: UndoStack::new(&editor),
            editor,
            floating: FloatingSelection::default(),
            gesture: None,
            is_in_script: false,
            queries: Queries::default(),
            cache: QueryCache::default(),
            has_passed_on_warning: false,
        })
    }

    /// The same for a run that nobody watches and that never goes back, so it keeps no copies and
    /// counts only when asked. The document's warnings are left to the caller.
    pub fn headless(engine: Box<dyn Engine>, document: Document) -> Result<Self, WorldError> {
        let document = Document { warnings: Vec::new(), ..document };
        let mut session = Self::new(engine, Opening::Document(Box::new(document), None))?;
        session.editor.live.keeps_stats = false;
        session.set_history_limit(HistoryLimit::NONE);
        Ok(session)
    }

    pub fn live(&self) -> &LiveWorld {
        &self.editor.live
    }

    pub fn world(&self) -> &World {
        self.editor.world()
    }

    /// A question that cannot be answered is left out, and the next request meets the same fault.
    pub fn status(&mut self) -> Status {
        let answers = self.cache.answer(&self.editor, self.queries).unwrap_or_default();
        Status::new(&self.editor, &self.undo, answers)
    }

    pub fn brief(&self) -> Brief {
        Brief::new(&self.editor)
    }

    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.editor.events)
    }

    pub fn set_queries(&mut self, queries: Queries) {
        self.queries = queries;
        self.editor.live.set_graphing(queries.graph);
    }

    pub fn set_history_limit(&mut self, limit: HistoryLimit) {
        self.editor.live.set_history_limit(limit);
    }

    pub fn set_pauses_when_settled(&mut self, pauses: bool) {
        self.editor.live.pauses_when_settled = pauses;
    }

    /// Changes engine, and keeps the cells, the history, undo and any run.
    pub fn move_to(
        &mut self,
        engine: Box<dyn Engine>,
        progress: &Progress,
    ) -> Result<(), WorldError> {
        self.with_progress(progress, |session| session.editor.live.move_to(engine))
    }

    /// Lets go of an engine whose device has failed.
    pub fn abandon_engine(&mut self) {
        self.editor.live.abandon_engine();
    }

    /// Replays the cells of the abandoned engine on this one.
    pub fn recover_on(&mut self, engine: Box<dyn Engine>) -> Result<(), WorldError> {
        self.editor.live.recover_on(engine)
    }

    fn with_progress<T>(&mut self, progress: &Progress, work: impl FnOnce(&mut Self) -> T) -> T {
        self.editor.live.set_progress(progress.clone());
        let outcome = work(self);
        self.editor.live.set_progress(Progress::default());
        self.editor.select(self.editor.state.selection);
        outcome
    }

    /// How long after the last call [`Self::poll`] has something to do; none if it never will.
    pub fn wait(&self) -> Option<Duration> {
        self.editor.live.wait()
    }

    /// Steps, replays and counts for about `budget`. `now` only drives the playback clock. Cancelling
    /// `progress` drops a generation that takes much longer. After an error the session is paused.
    pub fn poll(
        &mut self,
        now: Instant,
        budget: Duration,
        progress: &Progress,
    ) -> Result<(), WorldError> {
        let (limit, live) = (viewer::Limit::ahead(&self.editor), &mut self.editor.live);
        live.stop_at = limit.as_ref().map(|limit| limit.generation().clone());
        let is_cheap = live.keeps_stats
            && live.playback().is_running()
            && live.playback().speed <= CHEAP_TO_GRAPH.0
            && live.world().occupied_tiles() <= CHEAP_TO_GRAPH.1;
        live.set_graphing(self.queries.graph || is_cheap);
        let outcome = self.with_progress(progress, |Self { editor, .. }| {
            let finding = editor.live.work(now, budget)?;
            limit.map_or(Ok(()), |limit| limit.act_if_reached(editor)).map(|()| finding)
        });
        if let Some(warning) =
            self.world().engine().warning().filter(|_| !self.has_passed_on_warning)
        {
            self.has_passed_on_warning = true;
            self.editor.inform(warning);
        }
        match outcome {
            Ok(finding) => finding.into_iter().for_each(|it| self.editor.inform(in_words(it))),
            // A run goes on once its device has been replaced, or has had memory given back.
            Err(WorldError::Engine(EngineError::Device(_) | EngineError::OutOfMemory(_))) => {
                return outcome.map(drop);
            }
            Err(error) => {
                self.undo.stop(&mut self.editor);
                return Err(error);
            }
        }
        self.undo.is_present_promised &= self.editor.timeline().seeking().is_some();
        Ok(())
    }

    /// Does a request. One that fails or is cancelled leaves the cells as they were. Steps and long
    /// replays are only begun, and [`Self::poll`] does the rest.
    pub fn request(&mut self, request: Request, progress: &Progress) -> Result<Reply, WorldError> {
        progress.check().map_err(EngineError::from)?;
        let request = match request {
            Request::Selection(OnSelection::Fill(Symmetry::None))
                if self.editor.state.selection.is_none() =>
            {
                Request::NewSoup
            }
            Request::RunOrPause if self.editor.timeline().seeking().is_some() => Request::Stop,
            request => request,
        };
        if request.needs_steps_done() {
            self.editor.live.finish_steps().inspect_err(|_| self.undo.stop(&mut self.editor))?;
        }
        if self.is_in_script {
            scripted::shorten_history(&mut self.editor)?;
        }
        let keeps_undo = self.editor.timeline().limit() != HistoryLimit::NONE && !self.is_in_script;
        self.with_progress(progress, |session| match request.transaction().filter(|_| keeps_undo) {
            Some(name) => session.transaction(name, |session| {
                let reply = session.dispatch(request)?;
                // Work that could not stop half-way is taken back now.
                progress.check().map_err(EngineError::from)?;
                Ok(reply)
            }),
            None => session.dispatch(request),
        })
    }

    fn transaction(
        &mut self,
        name: &'static str,
        work: impl FnOnce(&mut Self) -> Result<Reply, WorldError>,
    ) -> Result<Reply, WorldError> {
        self.end_gesture();
        self.undo.begin(&mut self.editor)?;
        let outcome = work(self);
        if outcome.is_err() {
            self.editor.live.set_progress(Progress::default());
            self.undo.roll_back(&mut self.editor)?;
        }
        self.editor.select(self.editor.state.selection);
        self.undo.commit(&self.editor, name);
        outcome
    }

    fn end_gesture(&mut self) {
        if let Some(gesture) = self.gesture.take() {
            self.undo.commit(&self.editor, gesture.name);
        }
    }

    fn dispatch(&mut self, request: Request) -> Result<Reply, WorldError> {
        let editor = &mut self.editor;
        let (playback, grid) = (editor.live.playback().clone(), editor.world().grid());
        let generations = |distance| match distance {
            Distance::Generations(generations) => generations,
            Distance::StepSize => playback.step_size().clone(),
        };
        match request {
            Request::RunOrPause => editor.live.set_running(!playback.is_running()),
            Request::Run => editor.live.set_running(true),
            Request::Stop => self.undo.stop(editor),
            Request::Step(distance) => editor.live.step(&generations(distance)),
            Request::StepBack(distance) => self.step_back(generations(distance))?,
            Request::GoTo(generation) => self.go_to(generation, "Go to generation")?,
            Request::Scrub(generation) => self.go_to(generation, SCRUB)?,
            Request::Reset => rules::reset(editor)?,
            // A script's pace is for its own cells.
            Request::SetSpeed(speed) if self.is_in_script => editor.lend_speed(speed),
            Request::SetStepSize(generations) if self.is_in_script => {
                editor.lend_step_size(generations)
            }
            Request::SetSpeed(speed) => editor.choose_speed(speed),
            Request::Faster => editor.change_pace(true),
            Request::Slower => editor.change_pace(false),
            Request::ToggleHyperspeed => editor.toggle_hyperspeed(),
            Request::SetStepSize(generations) => editor.choose_step_size(generations),
            Request::ObeyViewer => viewer::obey(editor),
            Request::SetLooping(loops) => editor.loops = loops,
            Request::HoldAt(generation) => editor.live.hold_at = generation,
            Request::Prepare(generations) => editor.live.prepare(&generations)?,
            Request::Undo => return self.travel(UndoStack::undo),
            Request::Redo => return self.travel(UndoStack::redo),

            Request::Switch { rule, grid, may_crop } => {
                let switch = if may_crop { rules::switch } else { rules::propose };
                return switch(
                    editor,
                    rule.map_or_else(|| editor.world().rule().clone(), |it| *it),
                    grid,
                );
            }
            Request::Clear => return starts::clear(editor),
            Request::NewSoup => return starts::soup(editor, grid, editor.fresh_soup()),
            Request::Soup(grid, soup) => return starts::soup(editor, grid, soup),
            Request::LoadEntry(entry) => return starts::entry(editor, entry),
            Request::Showcase(named) => return starts::showcase(editor, named),
            Request::Demonstrate(scene, speed) => {
                let reply = starts::untitled(editor, Arc::unwrap_or_clone(scene))?;
                editor.lend_speed(speed);
                return Ok(reply);
            }
            Request::Adopt(scene) => {
                let reply = starts::untitled(editor, Arc::unwrap_or_clone(scene))?;
                editor.live.set_running(false);
                editor.state.save_state.mark_modified();
                return Ok(reply);
            }
            Request::Open(document) => return starts::open(editor, Arc::unwrap_or_clone(document)),
            Request::ForgetGridChoice => editor.state.is_grid_chosen = false,
            Request::SetNotes(notes) => editor.state.set_notes(tidy(notes)),
            Request::EditLabel(edit) => viewer::edit_label(editor, &edit),

            Request::SelectAll => selection::select_all(editor)?,
            Request::MoveFrame { step, middle } => {
                selection::change_frame(editor, middle, |area| area.translated(step))
            }
            Request::StretchFrame { step, middle } => {
                selection::change_frame(editor, middle, |area| selection::stretched(area, step))
            }
            Request::Selection(what) => return selection::apply(editor, &mut self.floating, what),
            Request::Turn(turn) => self.floating.turn(editor, turn)?,
            Request::MoveSelection(by) => self.floating.translate(editor, by)?,
            Request::Paste { clip, top_left, mode } => {
                selection::paste(editor, &clip, top_left, mode)?
            }
            Request::Draw(cells) => selection::draw(editor, &cells)?,
            Request::Flood { cell, state } => selection::flood(editor, cell, state)?,

            Request::BeginGesture(name) => {
                self.end_gesture();
                self.undo.begin(&mut self.editor)?;
                self.gesture = Some(OpenGesture { name, brush: None });
            }
            Request::Dip(paint, start) => {
                let brush = Brush::dipped(editor, paint, start)?;
                self.gesture.iter_mut().for_each(|gesture| gesture.brush = Some(brush));
            }
            // A transaction may have ended the gesture, and then the rest of it does nothing.
            Request::Stroke { from, to, width } => {
                let brush = self.gesture.as_ref().and_then(|gesture| gesture.brush);
                brush.map_or(Ok(()), |brush| brush.stroke(editor, from, to, width))?
            }
            Request::Select(area) if self.gesture.is_some() || self.is_in_script => {
                editor.select(area)
            }
            Request::Select(_) => {}
            Request::EndGesture => self.end_gesture(),

            Request::Batch(_, requests) => {
                return requests.into_iter().try_fold(Reply::Done, |_, it| self.dispatch(it));
            }

            Request::BeginScript => {
                self.undo.stop(editor);
                self.end_gesture();
                self.undo.begin(&mut self.editor)?;
                self.is_in_script = true;
            }
            Request::EndScript => {
                if std::mem::take(&mut self.is_in_script) {
                    self.undo.commit(editor, SCRIPT);
                }
            }
            Request::Advance(generations) => {
                let deadline = Instant::now() + LiveWorld::SLICE;
                editor.live.edit(|timeline| timeline.advance(&generations, deadline))?
            }
            Request::SetCells { mask, cells } => {
                editor.live.edit(|timeline| timeline.retouch(&mask, |_| cells))?
            }
            Request::Replace(scene) => scripted::replace(editor, Arc::unwrap_or_clone(scene))?,
            Request::ReturnTo(bookmark) => editor.live.edit(|timeline| {
                timeline.seek(&bookmark)?;
                timeline.pursue(None)
            })?,

            Request::Start => {
                let start = editor.timeline().bookmark_at(&BigCount::ZERO);
                return Ok(Reply::Bookmark(start.without_future()));
            }
            Request::Cells(area) => return editor.world().copy(area).map(Reply::Clip),
            Request::Stats => return editor.live.stats().map(Reply::Stats),
            Request::StateAt(cell) => return editor.world().state_at(cell).map(Reply::State),
            Request::SelectedCells => {
                let copy = |area| editor.world().copy(area).map(Reply::Clip);
                return editor.state.selection.map_or(Ok(Reply::Done), copy);
            }
            Request::Phase { clip, generation } => {
                let phase = editor.world().phase_of(&clip, generation)?;
                return Ok(Reply::Phase(phase.into()));
            }
            Request::Snapshot => {
                if editor.timeline().seeking().is_some() {
                    self.undo.stop(editor);
                }
                return queries::snapshot(editor);
            }
            Request::Subject { scope, may_isolate } => {
                return queries::subject(editor, scope, may_isolate);
            }
            Request::GraphCsv => return Ok(Reply::Text(editor.live.graph().csv())),
        }
        Ok(Reply::Done)
    }

    fn travel(
        &mut self,
        way: fn(&mut UndoStack, &mut Editor) -> Result<bool, WorldError>,
    ) -> Result<Reply, WorldError> {
        self.end_gesture();
        Ok(if way(&mut self.undo, &mut self.editor)? { Reply::Travelled } else { Reply::Done })
    }

    fn step_back(&mut self, generations: BigCount) -> Result<(), WorldError> {
        let (here, [first, _]) =
            (self.editor.timeline().bookmark().here.generation, self.editor.timeline().span());
        if here == first {
            self.undo.stop(&mut self.editor);
            self.editor.mention("this is the start");
            return Ok(());
        }
        self.go_to(here.saturating_sub(&generations).max(first), "Step back")
    }

    fn go_to(&mut self, generation: BigCount, name: &'static str) -> Result<(), WorldError> {
        self.transaction(name, |Self { editor, .. }| {
            editor.live.seek(&editor.timeline().bookmark_at(&generation)).map(|()| Reply::Done)
        })?;
        self.undo.is_present_promised = self.editor.timeline().seeking().is_some();
        let [first, _] = self.editor.timeline().span();
        if generation < first {
            self.editor.inform(format!("the history starts at generation {}", first.in_brief()));
        }
        Ok(())
    }
}

/// The notes as a file would give them back.
fn tidy(Notes { name, author, comments }: Notes) -> Notes {
    let tidy = |text: String| printable(&text).trim().to_owned();
    let [name, author] = [name, author].map(|it| it.map(tidy).filter(|text| !text.is_empty()));
    Notes { name, author, comments: comments.into_iter().map(tidy).collect() }
}

fn in_words(finding: Finding) -> String {
    match finding {
        Finding::Died { by } => {
            format!("paused: every cell has died by generation {}", by.in_brief())
        }
        Finding::Escapes { objects, ships, by } => {
            let [objects, ships] = [(objects, "object"), (ships, "escaping ship")]
                .map(|(count, it)| counted(count, it));
            format!(
                "paused: by generation {} it has settled as {objects}, with {ships}",
                by.in_brief()
            )
        }
        Finding::Repeats { period: 1, by } => {
            format!("paused: nothing has changed since generation {} (period 1)", by.in_brief())
        }
        Finding::Repeats { period, by } => {
            format!(
                "paused: since generation {}, the cells repeat with period {}",
                by.in_brief(),
                grouped(period)
            )
        }
    }
}
