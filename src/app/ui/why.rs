//! "Show why": each cell's number of live neighbours, and what will become of it.

use egui::{Area, Id, Rect, RichText, Sense, Ui, vec2};

use super::marks::CellPainter;
use super::overlays::{INSET, card, top_inset};
use super::{rule_words, theme, why_table, widgets};
use crate::app::{App, Switch, Tab};
use crate::session::Status;
use crate::view::{Offset, Palette, emblem, why_marks};

const LEGEND_WIDTH: f32 = 210.0;
const SWATCH_SIDE: f32 = 20.0;

pub fn paint(painter: &CellPainter, tab: &Tab, app: &App) {
    if app.shows(Switch::Why) {
        let Status { answers, rule, .. } = tab.status();
        let marks = why_marks(&answers.fates, rule, &painter.camera, app.palette());
        marks.iter().for_each(|mark| _ = painter.mark(mark));
    }
}

pub fn legend(ui: &Ui, canvas: Rect, app: &App) {
    if !app.shows(Switch::Why) {
        return;
    }
    let contents = |ui: &mut Ui| {
        ui.set_width(LEGEND_WIDTH);
        (ui.spacing_mut().item_spacing.y, ui.spacing_mut().interact_size.y) = (4.0, SWATCH_SIDE);
        if !app.tabs.active().can_show_why() {
            return widgets::note(ui, "Zoom in to see why each cell lives or dies.");
        }
        if let Some(table) = app.status().rule.rule_table() {
            return why_table::explain(ui, app, table);
        }
        ui.label(RichText::new("A number counts live neighbours.").size(13.0));
        for (state, next_state, meaning) in
            [(0, 1, "will be born"), (1, 1, "will survive"), (1, 0, "will die")]
        {
            ui.horizontal(|ui| {
                swatch(ui, state, next_state, app.palette());
                ui.label(RichText::new(meaning).size(13.0));
            });
        }
        if app.tabs.partner().is_none() {
            widgets::note(ui, &rule_words::in_words(&app.status().rule));
        }
        widgets::note(ui, "Step with +1 and −1, under the cells.");
    };
    Area::new(Id::unique((
        "legend",
        app.tabs.active().can_show_why(),
        app.tabs.partner().is_some(),
        app.status().rule.to_string(),
    )))
    .fixed_pos(canvas.left_top() + vec2(INSET, top_inset(app)))
    .order(egui::Order::Background)
    .show(ui.ctx(), |ui| card(ui).inner_margin(10).show(ui, contents));
}

fn swatch(ui: &mut Ui, state: u8, next_state: u8, palette: &Palette) {
    let (rect, _) = ui.allocate_exact_size(egui::Vec2::splat(SWATCH_SIDE), Sense::hover());
    ui.painter().rect_filled(
        rect,
        2,
        theme::rgb(if state == 0 { palette.empty } else { palette.alive }),
    );
    if let Some(mark) = emblem(Offset::ZERO, SWATCH_SIDE, [state, next_state], palette) {
        mark.paint(ui.painter(), rect.center());
    }
}
