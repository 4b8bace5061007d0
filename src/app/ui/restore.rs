//! The offer to restore unsaved work.

use egui::{Event, Key, Modifiers, ScrollArea, Ui};

use super::widgets::{self, ListRow};
use super::{Commands, thumbnail};
use crate::app::files::Offer;
use crate::app::{Action, App, Command, FileCommand};
use crate::words::{ago, capitalised};

const WIDTH: f32 = 440.0;
const THUMBNAIL_SIDE: f32 = 72.0;
const MAX_NAME_LENGTH: usize = 40;

/// The dialog's list, and which of its rows the buttons are for.
#[derive(Default)]
pub struct Restore {
    chosen: usize,
}

impl Restore {
    pub fn show(&mut self, ui: &mut Ui, app: &App, commands: &mut Commands) {
        ui.set_width(WIDTH);
        widgets::title(ui, "Restore unsaved work?");
        let offers = &app.modals.offers.list;
        // A button that was reached with Tab keeps Enter for itself.
        let has_keys = ui.memory(|memory| memory.focused().is_none());
        let [up, down, enter] = [Key::ArrowUp, Key::ArrowDown, Key::Enter]
            .map(|key| has_keys && ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)));
        // Holding the key must not go on to the next drawing.
        let is_delete = |event: &Event| {
            matches!(event, Event::Key { key: Key::Delete, pressed: true, repeat: false, .. })
        };
        let delete = ui.input(|input| input.events.iter().any(is_delete));
        let chosen = (self.chosen + usize::from(down)).saturating_sub(up.into());
        self.chosen = chosen.min(offers.len().saturating_sub(1));

        let mut restores = enter;
        let height = (ui.ctx().content_rect().height() - 220.0).clamp(90.0, 380.0);
        let scroll = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
        scroll.auto_shrink([false, true]).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            for (index, offer) in offers.iter().enumerate() {
                let response = row(ui, offer, app, index == self.chosen);
                if index == self.chosen && (up || down) {
                    response.scroll_to_me(None);
                }
                if response.clicked() {
                    self.chosen = index;
                }
                restores |= response.double_clicked();
            }
        });
        widgets::note(ui, "Enter restores it, Delete discards it, and Esc keeps it for later.");
        let tabs = app.files.last_tabs.tabs.len();
        if tabs > 1 && ui.button(format!("Reopen all {tabs} tabs of last time")).clicked() {
            commands.push(Command::Do(Action::ReopenTabs));
        }
        let mut faces = vec!["Restore", "Not now", "Discard"];
        faces.extend((offers.len() > 1).then_some("Discard all"));
        let clicked = widgets::dialog_buttons(ui, &faces, true).iter().position(|it| it.clicked());
        let Some(source) = offers.get(self.chosen).map(|offer| offer.source.clone()) else {
            return;
        };
        match clicked.or(restores.then_some(0)).or(delete.then_some(2)) {
            None => {}
            Some(0) => commands.push(FileCommand::Restore(source).into()),
            Some(1) => commands.push(Command::CloseDialog),
            Some(2) => commands.push(FileCommand::Discard(source).into()),
            Some(_) => commands.extend(
                offers.iter().map(|it| Command::from(FileCommand::Discard(it.source.clone()))),
            ),
        }
    }
}

fn row(ui: &mut Ui, offer: &Offer, app: &App, selected: bool) -> egui::Response {
    let preview = offer.preview.as_ref();
    let name = preview.map_or("Reading…", |preview| &preview.name);
    let response = ui.add(ListRow {
        name: &name.chars().take(MAX_NAME_LENGTH).collect::<String>(),
        detail: "",
        description: preview.map_or("", |preview| &preview.description),
        footnote: &capitalised(&ago(offer.time.elapsed().unwrap_or_default())),
        selected,
        picture_side: THUMBNAIL_SIDE + thumbnail::INSET,
    });
    if let Some(preview) = preview.filter(|_| ui.is_rect_visible(response.rect)) {
        thumbnail::paint(ui, response.rect, THUMBNAIL_SIDE, &preview.thumbnail, app.palette());
    }
    response
}
