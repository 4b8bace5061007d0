//! The changes that only a script makes.

use super::SaveState;
use super::editor::Editor;
use crate::history::Change;
use crate::world::{Scene, WorldError};

/// A script may edit for hours. Past either of these, its history starts again from the present.
const MAX_CHANGES: usize = 10_000;
const MAX_CHANGE_BYTES: u64 = 256 << 20;

pub fn replace(editor: &mut Editor, scene: Scene) -> Result<(), WorldError> {
    editor.state.is_grid_chosen |= scene.grid != editor.world().grid();
    if scene.start.generation == editor.live.generation() {
        editor.live.edit(|timeline| timeline.change(Change::Load(scene)))
    } else {
        restart(editor, scene)
    }
}

/// Undo still holds the line that the script began on.
pub fn shorten_history(editor: &mut Editor) -> Result<(), WorldError> {
    let line = editor.timeline().line();
    if line.change_count() > MAX_CHANGES || line.bytes() > MAX_CHANGE_BYTES {
        restart(editor, editor.world().scene()?)?;
    }
    Ok(())
}

/// The new line has no edits to tell by, so it keeps whether the document was modified.
fn restart(editor: &mut Editor, scene: Scene) -> Result<(), WorldError> {
    let was_modified = editor.work().is_modified();
    editor.live.edit(|timeline| timeline.restart(scene))?;
    editor.state.save_state = SaveState::new(editor.state.save_state.origin());
    if !was_modified {
        editor.mark_unmodified();
    }
    Ok(())
}
