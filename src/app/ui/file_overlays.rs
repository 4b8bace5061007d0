//! What files put over the grid: progress, the target for a drop, and the pattern's notes.

use egui::{
    Align, Align2, Area, Button, Id, Label, Layout, ProgressBar, Rect, RichText, ScrollArea,
    Stroke, StrokeKind, Ui, vec2,
};

use super::overlays::{INSET, card};
use super::{Commands, theme, widgets};
use crate::app::{Action, App, Command, FileCommand};

const NOTES_WIDTH: f32 = 440.0;
/// Clears the toolbar.
const NOTES_LIFT: f32 = 64.0;
/// More would slow every frame. All are still saved.
const MOST_CHARACTERS_SHOWN: usize = 30_000;

pub fn show(ui: &Ui, canvas: Rect, app: &App, commands: &mut Commands) {
    if app.shows_notes() {
        notes(ui, canvas, app, commands);
    }
    progress(ui, canvas, app, commands);
    let dropped =
        ui.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned()));
    commands.extend(dropped.map(|path| FileCommand::Open(path).into()));
    if ui.input(|input| !input.raw.hovered_files.is_empty()) {
        ui.painter().rect_stroke(
            canvas.shrink(6.0),
            10,
            Stroke::new(2.0, theme::ACCENT),
            StrokeKind::Inside,
        );
    }
}

fn progress(ui: &Ui, canvas: Rect, app: &App, commands: &mut Commands) {
    let (text, share) = match (app.files().loading(), app.files().saving()) {
        (Some((label, share)), _) => (format!("Opening {label}"), Some(share)),
        (None, Some(origin)) => (format!("Saving {}", origin.file_name()), None),
        (None, None) => return,
    };
    let contents = |ui: &mut Ui| {
        ui.add_sized(
            [180.0, 26.0],
            Label::new(RichText::new(text).color(theme::BRIGHT_TEXT)).truncate(),
        );
        let Some(share) = share else {
            ui.spinner();
            return;
        };
        ui.add(
            ProgressBar::new(share).desired_width(140.0).desired_height(8.0).fill(theme::ACCENT),
        );
        if ui.button("Cancel").clicked() {
            commands.push(FileCommand::CancelLoading.into());
        }
    };
    Area::new(Id::unique(("progress", share.is_some())))
        .pivot(Align2::CENTER_TOP)
        .fixed_pos(canvas.center_top() + vec2(0.0, INSET))
        .show(ui.ctx(), |ui| card().inner_margin(8).show(ui, |ui| ui.horizontal(contents)));
}

fn notes(ui: &Ui, canvas: Rect, app: &App, commands: &mut Commands) {
    let (notes, name) = (app.notes(), app.pattern_name().unwrap_or("Untitled".to_owned()));
    let lines = notes.comments.iter().flat_map(|comment| comment.chars().chain(['\n']));
    let comments: String = lines.take(MOST_CHARACTERS_SHOWN).collect();
    let comments_height = 0.28 * canvas.height();
    let contents = |ui: &mut Ui| {
        ui.set_width(NOTES_WIDTH.min(canvas.width() - 5.0 * INSET));
        ui.spacing_mut().item_spacing.y = 4.0;
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let close = ui
                    .add(Button::new(RichText::new("×").size(18.0)).frame_when_inactive(false))
                    .accessible_name("Hide notes");
                commands.extend(close.clicked().then_some(Command::Do(Action::ShowNotes)));
                let title = RichText::new(&name).size(16.0).color(theme::BRIGHT_TEXT);
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add(Label::new(title).truncate())
                });
            });
        });
        if let Some(author) = &notes.author {
            ui.add(Label::new(RichText::new(author).color(theme::ACCENT)).truncate());
        }
        if comments.trim().is_empty() {
            return widgets::note(ui, "There are no comments.");
        }
        let scroll =
            ScrollArea::vertical().max_height(comments_height).min_scrolled_height(comments_height);
        scroll
            .auto_shrink([false, true])
            .show(ui, |ui| ui.label(RichText::new(comments.trim_end()).size(12.5)));
    };
    // An area keeps its size, so each pattern gets its own.
    Area::new(Id::unique(("notes", &name, comments.len())))
        .pivot(Align2::LEFT_BOTTOM)
        .fixed_pos(canvas.left_bottom() + vec2(INSET, -NOTES_LIFT))
        .show(ui.ctx(), |ui| card().inner_margin(12).show(ui, contents));
}
