//! The population graph.

use egui::{Align, Button, Frame, Layout, Margin, Panel, Ui, vec2};
use egui_plot::{GridInput, GridMark, Line, Plot, VLine};

use super::widgets::{self, action_button};
use super::{Commands, theme};
use crate::app::files::Export;
use crate::app::{Action, App, Command, Switch};
use crate::words::grouped;

const MAX_HEIGHT: f32 = 200.0;

pub fn show(ui: &mut Ui, app: &App, commands: &mut Commands) {
    let height = MAX_HEIGHT.min(0.45 * ui.available_height());
    let frame = Frame::NONE.inner_margin(Margin { left: 12, right: 10, top: 6, bottom: 2 });
    Panel::bottom("graph").exact_size(height).resizable(false).frame(frame).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        ui.horizontal(|ui| {
            (ui.spacing_mut().button_padding, ui.spacing_mut().interact_size.y) =
                (vec2(8.0, 1.0), 22.0);
            widgets::heading(ui, "Population");
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                action_button(
                    ui,
                    app,
                    Action::Export(Export::Graph),
                    Button::new("Save CSV…"),
                    commands,
                );
                let button = Button::new("Logarithmic").selected(app.shows(Switch::Logarithmic));
                action_button(ui, app, Action::Toggle(Switch::Logarithmic), button, commands);
            });
        });
        commands.extend(plot(ui, app).map(Command::GoTo));
    });
}

/// Returns the generation that was clicked.
fn plot(ui: &mut Ui, app: &App) -> Option<u64> {
    let (is_logarithmic, colours) = (app.shows(Switch::Logarithmic), theme::of(ui));
    let height_of =
        |cells: u64| if is_logarithmic { (cells.max(1) as f64).log10() } else { cells as f64 };
    let cells_at = move |height: f64| if is_logarithmic { 10f64.powf(height) } else { height };
    let samples = &app.status().answers.graph;
    let points: Vec<_> = samples.iter().map(|&(at, cells)| [at as f64, height_of(cells)]).collect();
    // A logarithmic scale has no zero, so it starts at the power of ten below the lowest sample.
    let lowest = points.iter().map(|point| point[1].floor()).reduce(f64::min);
    let least = lowest.filter(|_| is_logarithmic).unwrap_or(0.0);
    let [first, last] = app.status().span;
    let plot = Plot::new("population")
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .show_crosshair(false)
        .show_x(false)
        .show_y(false)
        .include_x(first as f64)
        .include_x(last.max(first.saturating_add(10)) as f64)
        .include_y(least)
        .include_y(least + 1.0)
        .set_margin_fraction(vec2(0.01, 0.06))
        .y_axis_min_width(44.0)
        .grid_color(colours.border)
        .x_grid_spacer(|input| round_marks(&input, 8.0))
        .y_grid_spacer(|input| round_marks(&input, 4.0))
        .x_axis_formatter(|mark, _| grouped(mark.value as u64))
        .y_axis_formatter(move |mark, _| grouped(cells_at(mark.value).round() as u64));
    let shown = plot.show(ui, |plot| {
        plot.line(Line::new("Population", points).color(colours.accent).width(1.5));
        if app.status().generation < last {
            plot.vline(VLine::new("Now", app.status().generation as f64).color(colours.dim_text));
        }
        let pointed = plot.pointer_coordinate()?.x;
        samples.iter().min_by_key(|sample| sample.0.abs_diff(pointed as u64)).copied()
    });
    let response = shown.response.accessible_name("Population graph");
    let (generation, cells) = shown.inner.filter(|_| response.hovered())?;
    let text = format!(
        "{} cells at generation {}. Click to go there.",
        grouped(cells),
        grouped(generation)
    );
    response.on_hover_text_at_pointer(text).clicked().then_some(generation)
}

/// About so many, at whole multiples of 1, 2 or 5 times a power of ten, and none below 0.
fn round_marks(input: &GridInput, count: f64) -> Vec<GridMark> {
    let (low, high) = (input.bounds.0.max(0.0), input.bounds.1);
    let least_step = ((high - low) / count).max(1.0);
    let power = 10f64.powf(least_step.log10().floor());
    let steps = [1.0, 2.0, 5.0].map(|factor| factor * power);
    let step = steps.into_iter().find(|&step| step >= least_step).unwrap_or(10.0 * power);
    let multiples = (low / step).ceil() as u64..=(high / step) as u64;
    // The plot fades marks that it takes to be crowded, so it is told of a wider step.
    multiples
        .take(20)
        .map(|it| GridMark { value: it as f64 * step, step_size: 10.0 * step })
        .collect()
}
