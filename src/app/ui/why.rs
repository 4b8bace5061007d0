//! "Show why": each cell's number of live neighbours, and what will become of it.

use egui::{
    Align2, Area, Color32, FontId, Id, Painter, Pos2, Rect, RichText, Sense, Stroke, Ui, vec2,
};

use super::marks::CellPainter;
use super::overlays::{INSET, card, top_inset};
use super::{rule_words, theme, why_table, widgets};
use crate::app::{App, Switch, Tab};
use crate::view::{Palette, Rgb};

const LEGEND_WIDTH: f32 = 210.0;
const SWATCH_SIDE: f32 = 20.0;

/// A cell about to be born gets a ring, and one about to die a disc, so the two differ in more than
/// colour. Returns the colour for a number on it.
fn emblem(
    painter: &Painter,
    middle: Pos2,
    side: f32,
    states: [u8; 2],
    palette: &Palette,
) -> Color32 {
    match states {
        [0, 1] => {
            let colour = theme::rgb(palette.birth);
            painter.circle_stroke(middle, 0.36 * side, Stroke::new((0.06 * side).max(1.5), colour));
            colour
        }
        [0, _] => readable_on(palette.empty).gamma_multiply(0.45),
        [_, 1] => readable_on(palette.alive),
        _ => {
            painter.circle_filled(middle, 0.4 * side, theme::rgb(palette.death));
            readable_on(palette.death)
        }
    }
}

pub fn readable_on(colour: Rgb) -> Color32 {
    if theme::rgb(colour).intensity() > 0.55 { Color32::BLACK } else { Color32::WHITE }
}

pub fn paint(painter: &CellPainter, tab: &Tab, app: &App) {
    if !app.shows(Switch::Why) {
        return;
    }
    if let Some(table) = tab.status().rule.rule_table() {
        return why_table::paint(painter, tab, table);
    }
    let palette = app.palette();
    // A cell that is already dying pays its neighbours no heed.
    for fate in tab.status().answers.fates.iter().filter(|fate| fate.state <= 1) {
        let (middle, side, text) =
            (painter.middle_of(fate.cell), painter.side(), fate.neighbours.to_string());
        let colour = emblem(&painter.shapes, middle, side, [fate.state, fate.next_state], palette);
        // Few sizes keep the font's atlas small through a zoom.
        let size = (side * (1.2 / text.len() as f32).min(0.56) / 2.0).round().max(2.0) * 2.0;
        painter.shapes.text(
            middle,
            Align2::CENTER_CENTER,
            text,
            FontId::proportional(size),
            colour,
        );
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
    emblem(ui.painter(), rect.center(), SWATCH_SIDE, [state, next_state], palette);
}
