//! The line at the bottom: the engine, the selection, the cell under the pointer and the zoom.

use egui::{Align, Frame, Label, Layout, Margin, Panel, RichText, Ui};

use super::states;
use crate::app::App;
use crate::engine::HashLifeEngine;
use crate::grid::Point;
use crate::words::{grouped, rounded};

const HEIGHT: f32 = 24.0;

pub fn show(ui: &mut Ui, app: &App) {
    let frame = Frame::NONE.inner_margin(Margin::symmetric(16, 2));
    Panel::bottom("status").exact_size(HEIGHT).resizable(false).frame(frame).show(ui, |ui| {
        (ui.spacing_mut().interact_size.y, ui.spacing_mut().item_spacing.x) = (HEIGHT - 4.0, 24.0);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let pointer_width =
                if app.status().rule.rule_table().is_some() { 290.0 } else { 170.0 };
            // Fixed widths keep the rest still while the pointer moves.
            for (text, width) in
                [(Some(zoom(app)), 120.0), (pointer(app), pointer_width), (selection(app), 0.0)]
            {
                ui.scope(|ui| {
                    ui.set_min_width(width);
                    text.map(|text| ui.label(RichText::new(text).small()))
                });
            }
            let text = RichText::new(engine(app)).small().weak();
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(text).truncate())
            });
        });
    });
}

fn engine(app: &App) -> String {
    let (engine, adapter) = (&app.status().engine, &app.render.adapter);
    let (name, software) = (
        if engine.name == HashLifeEngine::NAME {
            "HashLife".to_owned()
        } else {
            engine.name.to_uppercase()
        },
        if adapter.is_software() { "the software adapter " } else { "" },
    );
    let joint = if engine.adapter.is_some() { " on" } else { ", drawn by" };
    format!("{name} engine{joint} {software}{}", adapter.name)
}

/// As Golly writes a scale: cells to points.
fn zoom(app: &App) -> String {
    let number = |value: f64| rounded(value).trim_end_matches(".0").to_owned();
    match app.camera().points_per_cell() {
        points @ 1.0.. => format!("Scale 1:{}", number(points)),
        points => format!("Scale {}:1", number(points.recip())),
    }
}

fn pointer(app: &App) -> Option<String> {
    let (cell, state) = app.status().answers.cell.filter(|_| app.tools.place.is_some())?;
    let Point { x, y } = app.status().grid.cell_at(cell)?;
    Some(format!("x {x}, y {y}: {}", states::name(state, &app.status().rule)))
}

fn selection(app: &App) -> Option<String> {
    let [width, height] = app.status().state.selection?.size.sides().map(grouped);
    let population = app
        .status()
        .answers
        .selected_population
        .as_ref()
        .map(|count| format!(", population {}", count.in_brief()));
    Some(format!("Selected {width} × {height}{}", population.unwrap_or_default()))
}
