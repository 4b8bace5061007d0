//! The population graph.

use egui::{Align, Button, Frame, Layout, Margin, Panel, Ui, vec2};
use egui_plot::{GridInput, GridMark, Line, Plot, VLine};

use super::time_axis::TimeAxis;
use super::widgets::{self, action_button};
use super::{Commands, theme};
use crate::app::files::Export;
use crate::app::{Action, App, Command, Switch};
use crate::number::BigCount;
use crate::words::{grouped, rounded};

const MAX_HEIGHT: f32 = 200.0;
/// On a linear scale. It leaves the plot room for its margins in floating point.
const MAX_HEIGHT_IN_CELLS: f64 = 1e300;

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
                for (switch, face) in
                    [(Switch::LogarithmicTime, "Log time"), (Switch::Logarithmic, "Log population")]
                {
                    let button = Button::new(face).selected(app.shows(switch));
                    action_button(ui, app, Action::Toggle(switch), button, commands);
                }
            });
        });
        commands.extend(plot(ui, app).map(Command::GoTo));
    });
}

/// Returns the generation that was clicked.
fn plot(ui: &mut Ui, app: &App) -> Option<BigCount> {
    let (is_logarithmic, colours) = (app.shows(Switch::Logarithmic), theme::of(ui));
    let height_of = |cells: &BigCount| {
        if is_logarithmic { cells.log10() } else { cells.to_f64().min(MAX_HEIGHT_IN_CELLS) }
    };
    let (axis, samples) = (TimeAxis::of(app), &app.status().answers.graph);
    let [first, last] = &app.status().span;
    // Marks are at round generations if floating point can tell those apart, and else count from the first.
    let is_from_zero = !axis.is_logarithmic && *first < 1 << 48;
    let (start, sign) = if is_from_zero {
        (first.to_f64(), "")
    } else {
        (0.0, if first.is_zero() { "" } else { "+" })
    };
    let points: Vec<_> =
        samples.iter().map(|(at, cells)| [start + axis.place_of(at), height_of(cells)]).collect();
    // A logarithmic scale has no zero, so it starts at the power of ten below the lowest sample.
    let lowest = points.iter().map(|point| point[1].floor()).reduce(f64::min);
    let least = lowest.filter(|_| is_logarithmic).unwrap_or(0.0);
    let plot = Plot::new("population")
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .show_crosshair(false)
        .show_x(false)
        .show_y(false)
        .include_x(start)
        .include_x(start + axis.place_of(last.max(&(first + 10))))
        .include_y(least)
        .include_y(least + 1.0)
        .set_margin_fraction(vec2(0.01, 0.06))
        .y_axis_min_width(44.0)
        .grid_color(colours.border)
        .x_grid_spacer(|input| round_marks(&input, 8.0))
        .y_grid_spacer(|input| round_marks(&input, 4.0))
        .x_axis_formatter(|mark, _| sign.to_owned() + &label(mark.value, axis.is_logarithmic))
        .y_axis_formatter(|mark, _| label(mark.value, is_logarithmic));
    let shown = plot.show(ui, |plot| {
        plot.line(Line::new("Population", points).color(colours.accent).width(1.5));
        if app.status().generation < *last {
            plot.vline(
                VLine::new("Now", start + axis.place_of(&app.status().generation))
                    .color(colours.dim_text),
            );
        }
        let pointed = plot.pointer_coordinate()?.x - start;
        let distance = |at| (axis.place_of(at) - pointed).abs();
        samples.iter().min_by(|one, other| distance(&one.0).total_cmp(&distance(&other.0))).cloned()
    });
    let response = shown.response.accessible_name("Population graph");
    let (generation, cells) = shown.inner.filter(|_| response.hovered())?;
    let text = format!(
        "{} cells at generation {}. Click to go there.",
        cells.in_brief(),
        generation.in_brief()
    );
    response.on_hover_text_at_pointer(text).clicked().then_some(generation)
}

/// For a mark on an axis.
fn label(value: f64, is_logarithmic: bool) -> String {
    match (is_logarithmic, value) {
        (true, ..=6.0) => grouped(10f64.powf(value).round()),
        (true, _) => format!("10^{value}"),
        (false, ..1e9) => grouped(value),
        (false, _) => rounded(value),
    }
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
