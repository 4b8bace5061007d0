//! The timeline under the cells: a slider over the generations so far, with a tick for each change.

use egui::{Align, Button, Frame, Layout, Margin, Panel, RichText, Stroke, Ui, vec2};

use super::time_axis::TimeAxis;
use super::widgets::{self, action_button};
use super::{Commands, theme};
use crate::app::{Action, App, Command, Dialog, Switch};

const HEIGHT: f32 = 38.0;
/// The slider works in single precision, so a longer history gets several generations to a stop.
const MAX_STOPS: usize = 1 << 20;
const LOGARITHMIC_STOPS: usize = 1 << 10;
const END_LABEL_WIDTH: f32 = 56.0;
/// With less than this between the other buttons, the slider needs all of it.
const ROOMY_WIDTH: f32 = 280.0;

pub fn show(ui: &mut Ui, app: &App, commands: &mut Commands) {
    let frame = Frame::NONE.inner_margin(Margin::symmetric(10, 6));
    Panel::bottom("timeline").exact_size(HEIGHT).resizable(false).frame(frame).show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.spacing_mut().button_padding = vec2(8.0, 3.0);
            for (action, face) in [(Action::BackOne, "−1"), (Action::StepOne, "+1")] {
                action_button(
                    ui,
                    app,
                    action,
                    Button::new(face).min_size(vec2(36.0, 0.0)),
                    commands,
                );
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let graph = Button::new("Graph").selected(app.shows(Switch::Graph));
                action_button(ui, app, Action::Toggle(Switch::Graph), graph, commands);
                if ui.available_width() >= ROOMY_WIDTH {
                    action_button(
                        ui,
                        app,
                        Action::Show(Dialog::GoTo),
                        Button::new("Go to…"),
                        commands,
                    );
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    slider(ui, app, commands)
                });
            });
        });
    });
}

fn slider(ui: &mut Ui, app: &App, commands: &mut Commands) {
    let status = app.status();
    let (axis, [first, last]) = (TimeAxis::of(app), &status.span);
    let here = status.seeking.as_ref().map_or(&status.generation, |[_, goal]| goal).min(last);
    let length = axis.place_of(last);
    let stops =
        if axis.is_logarithmic { LOGARITHMIC_STOPS } else { (length as usize).clamp(1, MAX_STOPS) };
    let share_of = |generation| axis.place_of(generation) / length.max(f64::MIN_POSITIVE);
    let mut stop = (share_of(here) * stops as f64).round() as usize;
    let end_label = RichText::new(last.within(15)).small().weak();
    let label_width = END_LABEL_WIDTH.max(7.0 * end_label.text().len() as f32);
    let width = (ui.available_width() - label_width - 12.0).max(20.0);
    ui.add_space(4.0);
    let response = widgets::slider(ui, "Timeline", &mut stop, stops, width);
    let response =
        response.on_hover_text("Drag to any generation so far. A tick marks an edit or a switch.");
    ui.label(end_label);
    if response.changed() {
        let goal = (stop < stops).then(|| axis.generation_at(stop as f64 / stops as f64 * length));
        commands.push(Command::Scrub(goal.unwrap_or(last.clone())));
    }

    let rail = response.rect.x_range().shrink(response.rect.height() / 2.5);
    let x_of = |generation| egui::lerp(rail, share_of(generation) as f32).round();
    let mut ticks: Vec<_> = status.changes.iter().filter(|&it| it > first).map(x_of).collect();
    ticks.dedup();
    let (top, stroke) = (response.rect.top(), Stroke::new(1.0, theme::rgb(app.palette().ghost)));
    ticks.into_iter().for_each(|x| _ = ui.painter().vline(x, top - 2.0..=top + 5.0, stroke));
}
