//! What a session tells of itself.

use super::editor::Editor;
use super::undo::UndoStack;
use super::{Answers, Count, DocumentState, Playback, Speed, WorkReport};
use crate::engine::EngineInfo;
use crate::grid::{BigRect, Grid};
use crate::number::BigCount;
use crate::rule::Rule;
use crate::world::Origin;

/// The part of a [`Status`] that costs nothing to make, however long the history.
#[derive(Clone)]
pub struct Brief {
    pub rule: Rule,
    pub grid: Grid,
    pub generation: BigCount,
    pub step_size: BigCount,
    pub state: DocumentState,
}

impl Brief {
    pub(super) fn new(editor: &Editor) -> Self {
        Self {
            rule: editor.world().rule().clone(),
            grid: editor.world().grid(),
            generation: editor.live.generation(),
            step_size: editor.live.playback().step_size().clone(),
            state: editor.state.clone(),
        }
    }
}

/// A session at one moment. It is a copy, so another thread can read it while the session goes on.
#[derive(Clone)]
pub struct Status {
    pub engine: EngineInfo,
    pub rule: Rule,
    pub grid: Grid,
    /// The one on show.
    pub generation: BigCount,
    /// Goes up whenever the cells on show change.
    pub revision: u64,
    /// The newest, which on a large grid may be some generations old.
    pub count: Option<Count>,
    pub playback: Playback,
    /// The speed that the user chose, which a library pattern may have set aside.
    pub own_speed: Speed,
    /// Whether a run obeys the document's `LOOP`.
    pub loops: bool,
    pub generations_per_second: Option<f64>,
    /// The generations at which a replay under way began and will end.
    pub seeking: Option<[BigCount; 2]>,
    /// The same for steps that were asked for.
    pub stepping: Option<[BigCount; 2]>,
    /// How far either has got, which may be past the generation on show.
    pub reached: BigCount,
    /// The same for as long as the history's start is.
    pub start_id: u64,
    pub is_soup: bool,
    /// The first generation and the furthest.
    pub span: [BigCount; 2],
    /// The generations that have a change.
    pub changes: Vec<BigCount>,
    /// The change in the history that the cells on show follow.
    pub record: u64,
    pub undo_name: Option<&'static str>,
    pub redo_name: Option<&'static str>,
    pub cell_bytes: u64,
    pub history_bytes: u64,
    pub state: DocumentState,
    pub work: WorkReport,
    pub answers: Answers,
}

impl Status {
    pub(super) fn new(editor: &Editor, undo: &UndoStack, answers: Answers) -> Self {
        let (live, timeline, world) = (&editor.live, editor.timeline(), editor.world());
        let mut changes = Vec::from_iter(timeline.line().change_generations().cloned());
        changes.dedup();
        Self {
            engine: world.engine().info(),
            rule: world.rule().clone(),
            grid: world.grid(),
            generation: live.generation(),
            revision: live.revision(),
            count: live.count().cloned(),
            playback: live.playback().clone(),
            own_speed: editor.own_speed(),
            loops: editor.loops,
            generations_per_second: live.generations_per_second(),
            seeking: timeline.seeking(),
            stepping: live.stepping(),
            reached: world.generation().clone(),
            start_id: timeline.line().start_id(),
            is_soup: editor.is_soup(),
            span: timeline.span(),
            changes,
            record: timeline.shown().record,
            undo_name: undo.undo_name(editor),
            redo_name: undo.redo_name(editor),
            cell_bytes: world.engine().bytes_used(),
            history_bytes: timeline.bytes_used(),
            state: editor.state.clone(),
            work: editor.work(),
            answers,
        }
    }

    /// Whether it is paused, with no step or replay to finish.
    pub fn is_at_rest(&self) -> bool {
        !self.playback.is_running() && self.seeking.is_none() && self.stepping.is_none()
    }

    /// The generations since the start.
    pub fn age(&self) -> f64 {
        self.generation.saturating_sub(&self.span[0]).to_f64()
    }

    /// Whether the count is of the cells on show.
    pub fn is_counted(&self) -> bool {
        self.count.as_ref().is_some_and(|count| count.revision == self.revision)
    }

    /// Of the newest count.
    pub fn extent(&self) -> Option<&BigRect> {
        self.count.as_ref()?.stats.extent.as_ref()
    }

    pub fn origin(&self) -> Option<Origin> {
        self.state.save_state.origin()
    }

    /// The pattern's own name, or else its file's.
    pub fn pattern_name(&self) -> Option<String> {
        let own = self.state.notes.name.clone().filter(|name| !name.is_empty());
        own.or_else(|| Some(self.origin()?.file_name()))
    }

    /// Its file's name, or else its own.
    pub fn document_name(&self) -> Option<String> {
        self.origin().map(|origin| origin.file_name()).or(self.pattern_name())
    }
}
