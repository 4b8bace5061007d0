//! The names over two rules that run side by side, and the choice of the second.

use egui::{Align2, Area, Button, Id, Label, RichText, ScrollArea, Stroke, Ui, vec2};

use super::canvas::View;
use super::field::Field;
use super::overlays::{INSET, card};
use super::widgets::action_button;
use super::{Commands, theme};
use crate::app::{Action, App, Command, Sight};
use crate::rule::{NAMED_RULES, Rule};
use crate::words::grouped;
use crate::world::Rival;

const NAME_WIDTH: f32 = 130.0;

#[derive(Default)]
pub struct Compare {
    field: Field,
}

impl Compare {
    pub fn show(&mut self, ui: &Ui, views: &[View], app: &App, commands: &mut Commands) {
        let Some(rival) = app.rival() else { return self.field.discard() };
        if let [left, right] = views {
            let middle = left.rect.right().midpoint(right.rect.left());
            ui.painter().vline(middle, left.rect.y_range(), Stroke::new(2.0, theme::of(ui).accent));
        }
        for view in views {
            let area =
                Area::new(Id::unique(("rule name", view.sight as u8))).pivot(Align2::CENTER_TOP);
            area.fixed_pos(view.rect.center_top() + vec2(0.0, INSET)).show(ui.ctx(), |ui| {
                card(ui).show(ui, |ui| {
                    ui.horizontal(|ui| match view.sight {
                        Sight::Rival => self.second(ui, app, rival, commands),
                        _ => first(ui, app, rival),
                    })
                })
            });
        }
    }

    fn second(&mut self, ui: &mut Ui, app: &App, rival: &Rival, commands: &mut Commands) {
        ui.spacing_mut().item_spacing.x = 4.0;
        let parse = |text: &str| text.parse::<Rule>().ok();
        let (response, typed) =
            self.field.show(ui, "Second rule", rival.rule().title(), NAME_WIDTH, parse);
        match self.field.draft().and_then(|draft| draft.parse::<Rule>().err()) {
            Some(error) => response.show_tooltip_text(crate::words::sentence(&error.to_string())),
            None => _ = response.on_hover_text("A name, or any rule"),
        }
        let chosen = ui.menu_button("Choose", |ui| {
            let list = |ui: &mut Ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                let rows = NAMED_RULES
                    .iter()
                    .filter(|it| ui.selectable_label(it.rule == rival.rule(), it.name).clicked());
                rows.last().map(|named| named.rule)
            };
            ScrollArea::vertical().max_height(360.0).show(ui, list).inner
        });
        commands.extend(typed.or(chosen.inner.flatten()).map(Command::SetRivalRule));
        let close = Button::new(RichText::new("×").size(16.0)).frame_when_inactive(false);
        action_button(ui, app, Action::Compare, close, commands).accessible_name("Stop comparing");
    }
}

fn first(ui: &mut Ui, app: &App, rival: &Rival) {
    let name = RichText::new(app.world().rule().title()).color(theme::of(ui).bright_text);
    let fork = grouped(rival.fork().unwrap_or(app.live().generation()));
    ui.add_sized([NAME_WIDTH, 26.0], Label::new(name).truncate()).on_hover_text(format!(
        "Both sides had the same cells at generation {fork}. An edit or a reset gives them the same again."
    ));
}
