//! The names over two tabs that are side by side.

use egui::{Align2, Area, Button, Id, Label, Rect, RichText, Stroke, Ui, vec2};

use super::canvas::CellView;
use super::overlays::{INSET, card};
use super::widgets::action_button;
use super::{Commands, theme};
use crate::app::{Action, App, Command, Switch};

const MAX_NAME_WIDTH: f32 = 170.0;

pub fn show(ui: &Ui, views: &[CellView], app: &App, commands: &mut Commands) {
    let ([left, right], colours) = (views, theme::of(ui)) else { return };
    let middle = left.rect.right().midpoint(right.rect.left());
    ui.painter().vline(middle, left.rect.y_range(), Stroke::new(2.0, colours.accent));
    for (index, (view, tab)) in views.iter().zip(app.tabs.shown()).enumerate() {
        let is_active = tab.id == app.tabs.active().id;
        let frame = card(ui)
            .stroke(Stroke::new(1.0, if is_active { colours.accent } else { colours.border }));
        // Two tabs of one rule differ by name, and the tab bar has that.
        let rules_differ = app.tabs.shown().any(|it| it.status().rule != tab.status().rule);
        let name = if rules_differ { tab.status().rule.title() } else { tab.name() };
        let contents = |ui: &mut Ui| {
            ui.add_space(6.0);
            let text = RichText::new(&name).color(if is_active {
                colours.bright_text
            } else {
                colours.dim_text
            });
            let label = ui.scope(|ui| {
                ui.set_max_width(MAX_NAME_WIDTH.min(view.rect.width() / 3.0));
                ui.add(Label::new(text).truncate().sense(egui::Sense::CLICK))
            });
            commands.extend(label.inner.clicked().then_some(Command::ShowTab(tab.id)));
            match index {
                0 => ui.add_space(6.0),
                _ => buttons(ui, view.rect, app, commands),
            }
        };
        Area::new(Id::unique(("side", index, &name)))
            .pivot(Align2::CENTER_TOP)
            .fixed_pos(view.rect.center_top() + vec2(0.0, INSET))
            .fade_in(false)
            .show(ui.ctx(), |ui| frame.show(ui, |ui| ui.horizontal(contents)));
    }
}

fn buttons(ui: &mut Ui, view: Rect, app: &App, commands: &mut Commands) {
    if view.width() > 300.0 {
        let marks = Button::selectable(app.shows(Switch::Differences), "Differences");
        action_button(ui, app, Action::Toggle(Switch::Differences), marks, commands);
    }
    let close = Button::new(RichText::new("×").size(16.0)).frame_when_inactive(false);
    action_button(ui, app, Action::SideBySide, close, commands).accessible_name("End side by side");
}
