//! What files put over the grid: the target for a drop, and the pattern's notes.

use egui::{Align2, Area, Id, Label, Rect, RichText, ScrollArea, Stroke, StrokeKind, Ui, vec2};

use super::overlays::{INSET, card};
use super::{Commands, theme, toolbars, widgets};
use crate::app::{Action, App, Command, Dialog, FileCommand, Switch};

const NOTES_WIDTH: f32 = 440.0;
/// More would slow every frame. All are still saved.
const MAX_CHARACTERS_SHOWN: usize = 30_000;

/// Returns the place of the notes.
pub fn show(ui: &Ui, canvas: Rect, app: &App, commands: &mut Commands) -> Option<Rect> {
    ui.input(|input| {
        let paths = input.raw.dropped_files.iter().map(|file| file.path().to_owned());
        commands.extend(paths.map(|path| Command::from(FileCommand::Open(path))));
    });
    if ui.input(|input| !input.raw.hovered_files.is_empty()) {
        ui.ctx()
            .layer_painter(egui::LayerId::new(egui::Order::Foreground, Id::unique("drop")))
            .rect_stroke(
                canvas.shrink(6.0),
                10,
                Stroke::new(2.0, theme::of(ui).accent),
                StrokeKind::Inside,
            );
    }
    app.shows(Switch::Notes).then(|| notes(ui, canvas, app, commands))
}

fn notes(ui: &Ui, canvas: Rect, app: &App, commands: &mut Commands) -> Rect {
    let (notes, name) =
        (&app.status().state.notes, app.status().pattern_name().unwrap_or("Untitled".to_owned()));
    let lines =
        app.status().state.viewer.prose.iter().flat_map(|comment| comment.chars().chain(['\n']));
    let comments: String = lines.take(MAX_CHARACTERS_SHOWN).collect();
    let comments_height = 0.28 * canvas.height();
    let contents = |ui: &mut Ui| {
        ui.set_width(NOTES_WIDTH.min(canvas.width() - 5.0 * INSET));
        ui.spacing_mut().item_spacing.y = 4.0;
        if widgets::title_bar(ui, &name, "Hide notes") {
            commands.push(Command::Do(Action::Toggle(Switch::Notes)));
        }
        if let Some(author) = &notes.author {
            ui.add(Label::new(RichText::new(author).color(theme::of(ui).accent)).truncate());
        }
        if comments.trim().is_empty() {
            widgets::note(ui, "There are no comments.");
        } else {
            let scroll = ScrollArea::vertical()
                .max_height(comments_height)
                .min_scrolled_height(comments_height);
            scroll
                .auto_shrink([false, true])
                .show(ui, |ui| ui.label(RichText::new(comments.trim_end()).size(12.5)));
        }
        ui.add_space(2.0);
        let edit = egui::Button::new(RichText::new("Edit…").size(12.5)).small();
        widgets::action_button(ui, app, Action::Show(Dialog::Notes), edit, commands);
    };
    // An area keeps its size, so each pattern gets its own.
    Area::new(Id::unique(("notes", &name, comments.len(), &notes.author)))
        .pivot(Align2::LEFT_BOTTOM)
        .fixed_pos(canvas.left_bottom() + vec2(INSET, -toolbars::height(app) - INSET))
        .show(ui.ctx(), |ui| card(ui).inner_margin(12).show(ui, contents))
        .response
        .rect
}
