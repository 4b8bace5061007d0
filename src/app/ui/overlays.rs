//! What floats over the grid: the toolbar and notices.

use egui::{Align2, Area, Button, DragValue, Frame, Id, Rect, RichText, Sense, Stroke, Ui, vec2};

use super::widgets::action_button;
use super::{Commands, theme};
use crate::app::action::Action;
use crate::app::numbers::sentence;
use crate::app::{App, Command, Tool};
use crate::grid::States;
use crate::view::Palette;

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
        ink(ui, app, commands);
        ui.separator();
        for (action, face) in [(Action::ZoomOut, "−"), (Action::ZoomIn, "+"), (Action::Fit, "Fit")]
        {
            let button = Button::new(face).frame_when_inactive(false);
            action_button(ui, action, button, commands).accessible_name(action.binding().label);
        }
    };
    Area::new(Id::unique(("toolbar", app.world().rule().states > States::TWO)))
        .pivot(Align2::CENTER_BOTTOM)
        .fixed_pos(canvas.center_bottom() - vec2(0.0, INSET))
        .fade_in(false)
        .show(ui.ctx(), |ui| card().show(ui, |ui| ui.horizontal(buttons)));
}

/// The state to draw in, if there is a choice.
fn ink(ui: &mut Ui, app: &App, commands: &mut Commands) {
    let (states, mut state) = (app.world().rule().states, app.ink());
    if states == States::TWO {
        return;
    }
    ui.separator();
    let (swatch, _) = ui.allocate_exact_size(vec2(22.0, 26.0), Sense::hover());
    let colour = theme::rgb(Palette::NIGHT.of_state(state, states));
    ui.painter().rect_filled(Rect::from_center_size(swatch.center(), vec2(14.0, 14.0)), 3, colour);
    let value = DragValue::new(&mut state).range(1..=states.last()).speed(0.1).prefix("State ");
    let response = ui.add(value).accessible_name("State to draw");
    let hint =
        format!("1 is alive, and {} is the last state of dying. Drag or type.", states.last());
    if response.on_hover_text(hint).changed() {
        commands.push(Command::SetInk(state));
    }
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
