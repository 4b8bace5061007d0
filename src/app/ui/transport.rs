//! Running, stepping and speed.

use egui::{Button, Label, Ui, vec2};

use super::Commands;
use super::field::Field;
use super::widgets::{self, action_button, captioned};
use crate::app::action::Action;
use crate::app::{App, Command};
use crate::number::BigCount;
use crate::session::Speed;
use crate::words::grouped;

const BUTTON_HEIGHT: f32 = 32.0;
/// The width of what stands to the right of the slider and of the step size.
const TRAILER_WIDTH: f32 = 64.0;

/// The controls for running and stepping.
#[derive(Default)]
pub struct Transport {
    step_size: Field,
}

impl Transport {
    pub fn show(&mut self, ui: &mut Ui, app: &App, commands: &mut Commands) {
        ui.horizontal(|ui| buttons(ui, app, commands));
        captioned(ui, "Speed", |ui| speed(ui, app, commands));
        captioned(ui, "Step size", |ui| self.step_size(ui, app, commands));
    }

    fn step_size(&mut self, ui: &mut Ui, app: &App, commands: &mut Commands) {
        let playback = &app.status().playback;
        let width = ui.available_width() - TRAILER_WIDTH - ui.spacing().item_spacing.x;
        let parse =
            |text: &str| text.parse().ok().filter(|generations: &BigCount| *generations > 0);
        let (response, typed) =
            self.step_size.show(ui, "Step size", playback.step_size().as_typed(), width, parse);
        response.on_hover_text(
            "Generations from one picture to the next, such as 30, 2^20 or 1e9. \
             Set it to an oscillator's period and the oscillator stands still.",
        );
        commands.extend(typed.map(Command::SetStepSize));

        let button = Button::new("Back").min_size(vec2(TRAILER_WIDTH, 0.0));
        action_button(ui, app, Action::Back, button, commands);
    }
}

fn buttons(ui: &mut Ui, app: &App, commands: &mut Commands) {
    let size = vec2(widgets::share_of_row(ui, 4), BUTTON_HEIGHT);
    let run =
        widgets::main_button(ui, if app.status().playback.is_running() { "Pause" } else { "Run" });
    action_button(ui, app, Action::RunOrPause, run.min_size(size), commands);
    for (action, face) in
        [(Action::Step, "Step"), (Action::Reset, "Reset"), (Action::Clear, "Clear")]
    {
        action_button(ui, app, action, Button::new(face).min_size(size), commands);
    }
}

fn speed(ui: &mut Ui, app: &App, commands: &mut Commands) {
    let speed = app.status().playback.speed;
    let mut stop = speed.stop();
    let width = ui.available_width() - TRAILER_WIDTH - ui.spacing().item_spacing.x;
    let response =
        widgets::slider(ui, "Speed", &mut stop, Speed::LAST_STOP, width).on_hover_ui(|ui| {
            ui.label("Generations a second");
            widgets::hint(ui, app, Action::Faster);
            widgets::hint(ui, app, Action::Slower);
            widgets::hint(ui, app, Action::Hyperspeed);
        });
    let text = match speed {
        Speed::Limited(rate) if rate < 1000.0 => format!("{rate} /s"),
        Speed::Limited(rate) if rate < 1e5 => format!("{} /s", grouped(rate as u64)),
        Speed::Limited(rate) => format!("{rate:.1e} /s"),
        Speed::FlatOut => "Flat out".to_owned(),
        Speed::Hyperspeed => "Hyper".to_owned(),
    };
    ui.add(Label::new(text).truncate());
    if response.changed() {
        commands.push(Command::SetSpeed(Speed::at_stop(stop)));
    }
}
