//! The choice among the patterns of a zip bundle.

use egui::{ScrollArea, Ui};

use super::file_list::FileList;
use super::{Commands, widgets};
use crate::app::{App, Command, FileCommand};
use crate::words::grouped;
use crate::world::Origin;

const WIDTH: f32 = 440.0;

/// The dialog's search and its list.
#[derive(Default)]
pub struct BundleChooser {
    search: String,
    list: FileList,
}

impl BundleChooser {
    /// Returns the search field.
    pub fn show(&mut self, ui: &mut Ui, app: &App, commands: &mut Commands) -> egui::Response {
        ui.set_width(WIDTH);
        let Some((origin, collection)) = &app.modals.bundle else { return ui.response() };
        let title =
            format!("{} patterns in {}", grouped(collection.files.len()), origin.file_name());
        commands.extend(widgets::title_bar(ui, &title, "Close").then_some(Command::CloseDialog));
        let field = widgets::search_field(ui, "Search the bundle", &mut self.search);
        let found = &collection.search(&self.search);
        let height = (ui.ctx().content_rect().height() - 180.0).clamp(90.0, 430.0);
        let scroll = ScrollArea::vertical().id_salt(&self.search).auto_shrink(false);
        let mut chosen = scroll
            .max_height(height)
            .min_scrolled_height(height)
            .show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 3.0;
                if found.is_empty() {
                    widgets::note(ui, "No pattern matches.");
                }
                self.list.rows(ui, collection, found, app)
            })
            .inner;
        self.list.finish(ui);
        if field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter)) {
            chosen = found.first().map(|&at| collection.files[at].path.clone());
        }
        let open = |path: std::path::PathBuf| {
            FileCommand::OpenWith(Box::new(Origin::new(&path, origin.overrides.clone()))).into()
        };
        commands.extend(chosen.into_iter().flat_map(|path| [Command::CloseDialog, open(path)]));
        field
    }
}
