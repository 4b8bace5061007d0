//! The File menu and the Notes button, laid out from the right.

use egui::{Button, Ui};

use super::Commands;
use super::widgets::{action_button, heading};
use crate::app::files::Purpose;
use crate::app::{Action, App, Command, FileCommand};
use crate::format::printable;

const MENU_WIDTH: f32 = 240.0;

pub fn show(ui: &mut Ui, app: &App, commands: &mut Commands) {
    ui.spacing_mut().interact_size.y = 24.0;
    ui.spacing_mut().button_padding.y = 2.0;
    ui.menu_button("File", |ui| menu(ui, app, commands));
    let notes = Button::new(Action::ShowNotes.binding().label).selected(app.shows_notes());
    action_button(ui, Action::ShowNotes, notes, commands);
}

fn menu(ui: &mut Ui, app: &App, commands: &mut Commands) {
    ui.set_width(MENU_WIDTH);
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.spacing_mut().button_padding.x = 8.0;
    item(ui, Action::Open, true, commands);
    prompt_item(ui, "Open by path…", Purpose::Open, commands);
    item(ui, Action::OpenClipboard, true, commands);
    item(ui, Action::Reload, app.origin().is_some(), commands);
    ui.separator();
    item(ui, Action::SaveAs, true, commands);
    prompt_item(ui, "Save by path…", Purpose::Save, commands);
    if !app.files().recent().is_empty() {
        ui.separator();
        ui.horizontal(|ui| {
            ui.add_space(8.0);
            heading(ui, "Recent");
        });
    }
    for path in app.files().recent() {
        let name = printable(&path.file_name().unwrap_or_default().to_string_lossy());
        if ui
            .add(Button::new(name).truncate())
            .on_hover_text(printable(&path.to_string_lossy()))
            .clicked()
        {
            commands.push(FileCommand::Open(path.clone()).into());
        }
    }
}

fn item(ui: &mut Ui, action: Action, is_enabled: bool, commands: &mut Commands) {
    let label = action.binding().label;
    let button = Button::new(label).shortcut_text(ui.ctx().format_shortcut(&action.shortcut()));
    if ui.add_enabled(is_enabled, button).accessible_name(label).clicked() {
        commands.push(Command::Do(action));
    }
}

fn prompt_item(ui: &mut Ui, label: &str, purpose: Purpose, commands: &mut Commands) {
    if ui.button(label).on_hover_text("Without the system's dialog").clicked() {
        commands.push(FileCommand::Prompt(purpose).into());
    }
}
