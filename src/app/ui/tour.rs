//! The tour's words and buttons, above the cells.

use egui::{Align, Button, Frame, Layout, Margin, Panel, RichText, Ui, vec2};

use super::{Commands, widgets};
use crate::app::Command;
use crate::app::state::Stop;

/// Room for two lines, so that the cells stay put from stop to stop.
const TEXT_HEIGHT: f32 = 36.0;

pub fn show(ui: &mut Ui, index: usize, commands: &mut Commands) {
    let frame = Frame::NONE.inner_margin(Margin { left: 16, right: 10, top: 10, bottom: 8 });
    Panel::top("tour").resizable(false).frame(frame).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                buttons(ui, index, commands);
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    widgets::title(ui, &Stop::at(index).title())
                });
            })
        });
        ui.scope(|ui| {
            ui.set_min_height(TEXT_HEIGHT);
            ui.label(Stop::at(index).text());
        });
    });
}

fn buttons(ui: &mut Ui, index: usize, commands: &mut Commands) {
    let size = vec2(64.0, 26.0);
    commands.extend(widgets::cross(ui, "End the tour").clicked().then_some(Command::EndTour));
    let (face, onward) = match index + 1 {
        Stop::COUNT => ("Done", Command::EndTour),
        next => ("Next", Command::Visit(next)),
    };
    commands
        .extend(ui.add(widgets::main_button(ui, face).min_size(size)).clicked().then_some(onward));
    if ui.add_enabled(index > 0, Button::new("Previous").min_size(size)).clicked() {
        commands.push(Command::Visit(index - 1));
    }
    ui.label(RichText::new(format!("{} of {}", index + 1, Stop::COUNT)).small().weak());
}
