//! What a session does about its document's LifeViewer commands: the pace, `STOP`, `LOOP`, and saving.

use super::Speed;
use super::editor::Editor;
use crate::format::Notes;
use crate::format::viewer::{Change, LabelEdit, edit_labels, view_origin, with_change};
use crate::grid::{Cells, Point};
use crate::number::BigCount;
use crate::world::WorldError;

/// Sets the pace that the document asks for, and runs if it asks for that.
pub fn obey(editor: &mut Editor) {
    let viewer = editor.state.viewer.clone();
    if let Some(pace) = viewer.pace {
        editor.lend_speed(Speed::Limited(pace.generations_per_second()));
        editor.lend_step_size(pace.step_size.into());
    }
    if viewer.autostart {
        editor.live.set_running(true);
    }
}

/// Where a run from here is to end, by `STOP` or by `LOOP`.
pub enum Limit {
    Stop(BigCount),
    Loop(BigCount),
}

impl Limit {
    /// A run that starts at a stop, or past a loop, goes on.
    pub fn ahead(editor: &Editor) -> Option<Self> {
        let (viewer, now) = (&editor.state.viewer, editor.live.generation());
        let at = |after: u64| editor.timeline().line().first_generation() + &BigCount::from(after);
        let stop = viewer.stop_after.map(at).filter(|stop| *stop > now);
        let end = viewer.loop_after.map(at).filter(|end| editor.loops && *end >= now);
        match (stop, end) {
            _ if !editor.live.playback().is_running() => None,
            (Some(stop), end) if end.as_ref().is_none_or(|end| stop <= *end) => {
                Some(Self::Stop(stop))
            }
            (_, end) => end.map(Self::Loop),
        }
    }

    pub fn generation(&self) -> &BigCount {
        let (Self::Stop(generation) | Self::Loop(generation)) = self;
        generation
    }

    pub fn act_if_reached(&self, editor: &mut Editor) -> Result<(), WorldError> {
        match self {
            _ if editor.live.generation() != *self.generation() => {}
            Self::Loop(_) => editor.live.rewind()?,
            Self::Stop(generation) => {
                editor.live.set_running(false);
                let generation = generation.in_brief();
                editor.mention(&format!("paused at generation {generation}, as the pattern asks"));
            }
        }
        Ok(())
    }
}

pub fn edit_label(editor: &mut Editor, edit: &LabelEdit) {
    let notes = &editor.state.notes;
    let notes = Notes { comments: edit_labels(&notes.comments, edit), ..Notes::clone(notes) };
    editor.state.set_notes(notes);
}

/// The notes for a file that starts from these cells, which are those on show.
pub fn notes_to_save(editor: &Editor, cells: &Cells) -> Notes {
    let (state, first) = (&editor.state, editor.timeline().line().first_generation());
    let size = cells.bounds().map(|bounds| bounds.size).unwrap_or_default();
    let change = Change {
        generations: editor.live.generation().saturating_sub(first).to_f64(),
        shift: Point::ORIGIN,
        origin_shift: view_origin(editor.world().grid(), size) - state.view_origin,
    };
    Notes { comments: with_change(&state.notes.comments, change), ..Notes::clone(&state.notes) }
}
