//! What floats over the grid: the toolbar and notices.

use egui::{Align2, Area, Button, Frame, Id, Rect, RichText, Stroke, Ui, vec2};

use super::numbers::sentence;
use super::widgets::action_button;
use super::{Commands, theme};
use crate::app::action::Action;
use crate::app::{App, Command, Tool};

pub const INSET: f32 = 12.0;

pub fn card() -> Frame {
    Frame::NONE
        .fill(theme::PANEL)
        .stroke(Stroke::new(1.0, theme::BORDER))
        .corner_radius(10)
        .inner_margin(5)
}

pub fn toolbar(ui: &Ui, canvas: Rect, app: &App, commands: &mut Commands) {
    let buttons = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for tool in [Tool::Pan, Tool::Draw, Tool::Erase] {
            let action = Action::Use(tool);
            action_button(
                ui,
                action,
                Button::selectable(app.tool() == tool, action.binding().label),
                commands,
            );
        }
        ui.separator();
        for (action, face) in [(Action::ZoomOut, "−"), (Action::ZoomIn, "+"), (Action::Fit, "Fit")]
        {
            let button = Button::new(face).frame_when_inactive(false);
            action_button(ui, action, button, commands).accessible_name(action.binding().label);
        }
    };
    Area::new(Id::unique("toolbar"))
        .pivot(Align2::CENTER_BOTTOM)
        .fixed_pos(canvas.center_bottom() - vec2(0.0, INSET))
        .fade_in(false)
        .show(ui.ctx(), |ui| card().show(ui, |ui| ui.horizontal(buttons)));
}

pub fn notice(ui: &Ui, canvas: Rect, app: &App, commands: &mut Commands) {
    // Progress takes the same place.
    let is_free = app.files().loading().is_none() && app.files().saving().is_none();
    let Some(notice) = app.notice().filter(|_| is_free) else { return };
    let colour = if notice.is_error { theme::ERROR } else { theme::ACCENT };
    let contents = |ui: &mut Ui| {
        ui.add_space(8.0);
        let width = (canvas.width() - 120.0).clamp(100.0, 520.0);
        let text = RichText::new(sentence(&notice.text)).color(theme::BRIGHT_TEXT);
        let galley = egui::WidgetText::from(text).into_galley(
            ui,
            Some(egui::TextWrapMode::Wrap),
            width,
            egui::TextStyle::Body,
        );
        ui.label(galley);
        if ui.button("OK").clicked() {
            commands.push(Command::DismissNotice);
        }
    };
    // An area keeps its size, so each notice gets its own.
    Area::new(Id::unique(("notice", &notice.text)))
        .pivot(Align2::CENTER_TOP)
        .fixed_pos(canvas.center_top() + vec2(0.0, INSET))
        .show(ui.ctx(), |ui| {
            card()
                .inner_margin(8)
                .stroke(Stroke::new(1.0, colour))
                .show(ui, |ui| ui.horizontal(contents))
        });
}
