//! The rows of a collection's files. Only those in view are laid out.

use std::path::PathBuf;
use std::time::Duration;

use egui::Ui;

use super::thumbnail;
use super::widgets::{BriefRow, ListRow};
use crate::app::App;
use crate::app::files::{FilePreview, Previews};
use crate::library::{Collection, ListedFile};

pub const THUMBNAIL_SIDE: f32 = 46.0;
/// How often to look for what a background task has read.
pub const POLL_TIME: Duration = Duration::from_millis(50);

/// Rows of files, and their previews.
#[derive(Default)]
pub struct FileList {
    previews: Previews,
    /// In this frame.
    in_view: Vec<PathBuf>,
}

impl FileList {
    /// `found` has the indices of the files to show. Returns the one that was clicked.
    pub fn rows(
        &mut self,
        ui: &mut Ui,
        collection: &Collection,
        found: &[usize],
        app: &App,
    ) -> Option<PathBuf> {
        let mut clicked = None;
        let (pitch, top) = (BriefRow::HEIGHT + ui.spacing().item_spacing.y, ui.cursor().top());
        let row_at = |y: f32| ((y - top) / pitch).clamp(0.0, found.len() as f32);
        // One more at each end lets the keyboard go on.
        let first = row_at(ui.clip_rect().top() - pitch).floor() as usize;
        let end = row_at(ui.clip_rect().bottom() + pitch).ceil() as usize;
        ui.add_space(first as f32 * pitch);
        for file in found[first..end.max(first)].iter().map(|&at| &collection.files[at]) {
            let id = egui::UiBuilder::new().scope_id(ui.scope_id().with(&file.path));
            if ui.scope_builder(id, |ui| self.row(ui, file, app)).inner {
                clicked = Some(file.path.clone());
            }
            self.in_view.push(file.path.clone());
        }
        ui.add_space((found.len() - end.max(first)) as f32 * pitch);
        clicked
    }

    /// Returns whether it was clicked.
    fn row(&self, ui: &mut Ui, file: &ListedFile, app: &App) -> bool {
        let unread = FilePreview::default();
        let preview = self.previews.get(&file.path).unwrap_or(&unread);
        let first_line = preview.description.lines().next().unwrap_or_default();
        let row = ui.add(BriefRow(ListRow {
            name: &file.name,
            detail: "",
            description: if file.folder.is_empty() { first_line } else { &file.folder },
            footnote: &preview.facts,
            selected: app.status().origin().is_some_and(|origin| origin.path == file.path),
            picture_side: THUMBNAIL_SIDE + thumbnail::INSET,
        }));
        thumbnail::paint(ui, row.rect, THUMBNAIL_SIDE, &preview.thumbnail, app.palette());
        row.on_hover_text(format!("{}\n{}", file.name, preview.description).trim_end()).clicked()
    }

    /// Call it after a frame's last rows.
    pub fn finish(&mut self, ui: &Ui) {
        if self.previews.follow(&std::mem::take(&mut self.in_view)) {
            ui.ctx().request_repaint_after(POLL_TIME);
        }
    }
}
