//! The question that waits for the user's answer.

use egui::{Id, Modal, Ui};

use super::overlays::card;
use super::{Commands, widgets};
use crate::app::state::Confirmation;
use crate::app::{App, Command};

const WIDTH: f32 = 420.0;

pub fn show(ui: &Ui, app: &App, commands: &mut Commands) {
    let Some(Confirmation { title, text, answers }) = app.modals.confirmation.as_ref() else {
        return;
    };
    let contents = |ui: &mut Ui| {
        ui.set_width(WIDTH);
        widgets::title(ui, title);
        ui.label(text);
        ui.add_space(4.0);
        let faces: Vec<_> = answers.iter().map(|answer| answer.0).chain(["Cancel"]).collect();
        let buttons = widgets::dialog_buttons(ui, &faces, true);
        if !buttons.iter().any(|button| button.has_focus()) && !ui.is_sizing_pass() {
            buttons[0].request_focus();
        }
        buttons.iter().position(|button| button.clicked())
    };
    let modal = Modal::new(Id::unique(("confirmation", text))).frame(card(ui).inner_margin(16));
    let modal = modal.show(ui.ctx(), contents);
    if modal.inner.is_some() || modal.should_close() {
        commands.push(Command::CloseDialog);
        commands.extend(modal.inner.and_then(|index| answers.get(index)).map(|it| it.1.clone()));
    }
}
