//! The library's patterns by kind, and then its folders, with a search.

use std::path::PathBuf;

use egui::{Button, ComboBox, ScrollArea, Ui};

use super::file_list::THUMBNAIL_SIDE;
use super::folders::{Folder, Folders};
use super::widgets::{self, ListRow};
use super::{Commands, thumbnail};
use crate::app::{Action, App, Command};
use crate::library::{self, Entry, KINDS};

const KIND_WIDTH: f32 = 134.0;

/// The part of the library that is on show.
#[derive(Clone, Debug, Default, PartialEq, Hash)]
enum Part {
    #[default]
    All,
    /// By its heading.
    Kind(&'static str),
    Folder(PathBuf),
}

impl Part {
    fn has_entry(&self, entry: &Entry) -> bool {
        *self == Self::All
            || entry.category.kind().is_some_and(|it| *self == Self::Kind(it.heading))
    }

    fn has_folder(&self, folder: &Folder) -> bool {
        *self == Self::All || matches!(self, Self::Folder(path) if *path == folder.path)
    }
}

/// The panel's page for the library.
#[derive(Default)]
pub struct PatternTab {
    search: String,
    part: Part,
    /// None when the search or the part has changed.
    found: Option<Vec<&'static Entry>>,
    folders: Folders,
    /// The user's folders in the last frame.
    last_folders: Option<Vec<PathBuf>>,
}

impl PatternTab {
    pub fn show(&mut self, ui: &mut Ui, app: &App, commands: &mut Commands) {
        self.turn_to_new_folder(&app.settings.pattern_folders);
        self.folders.update(ui, app, &self.search);
        ui.horizontal(|ui| self.filters(ui, commands));
        let Self { search, part, found, folders, .. } = self;
        let found = found.get_or_insert_with(|| {
            library::search(search).into_iter().filter(|entry| part.has_entry(entry)).collect()
        });
        let list = ("patterns", &*search, &*part);
        ScrollArea::vertical().id_salt(list).auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            for group in found.chunk_by(|one, next| one.category.kind() == next.category.kind()) {
                if let Some(kind) = group[0].category.kind() {
                    widgets::heading(ui, kind.heading);
                    widgets::note(ui, kind.explanation);
                    ui.add_space(3.0);
                }
                commands.extend(group.iter().filter_map(|entry| row(ui, entry, app)));
                ui.add_space(12.0);
            }
            if !folders.show(ui, |it| part.has_folder(it), app, commands) && found.is_empty() {
                widgets::note(
                    ui,
                    "No pattern matches. Try a name, a discoverer, or a period such as p30.",
                );
            }
        });
    }

    fn turn_to_new_folder(&mut self, folders: &[PathBuf]) {
        let last = self.last_folders.replace(folders.to_vec());
        if let Some(new) = last.and_then(|last| folders.iter().find(|it| !last.contains(it))) {
            (self.part, self.search, self.found) = (Part::Folder(new.clone()), String::new(), None);
        }
    }

    fn filters(&mut self, ui: &mut Ui, commands: &mut Commands) {
        let field = widgets::search_before(ui, "Search patterns", &mut self.search, KIND_WIDTH);
        let kinds = KINDS.iter().map(|kind| (Part::Kind(kind.heading), kind.heading));
        let folders = self.folders.all.iter().map(|it| (Part::Folder(it.path.clone()), &*it.title));
        let parts =
            Vec::from_iter([(Part::All, "All kinds")].into_iter().chain(kinds).chain(folders));
        let before = self.part.clone();
        // A folder may have been removed.
        let (part, label) = parts.iter().find(|(part, _)| *part == before).unwrap_or(&parts[0]);
        self.part = part.clone();
        let choice = ComboBox::from_id_salt("kind").width(KIND_WIDTH).height(520.0).truncate();
        let choice = choice.selected_text(*label).show_ui(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for (part, label) in &parts {
                ui.selectable_value(&mut self.part, part.clone(), *label);
            }
            ui.separator();
            let add = ui.selectable_label(false, "Add a folder…");
            commands.extend(add.clicked().then_some(Command::Do(Action::AddFolder)));
        });
        choice.response.accessible_name("Kind of pattern");
        self.found.take_if(|_| field.changed() || self.part != before);
    }
}

fn row(ui: &mut Ui, entry: &'static Entry, app: &App) -> Option<Command> {
    let row = ui.add(ListRow {
        name: entry.name(),
        detail: "",
        description: entry.description(),
        footnote: &entry.facts().join("\n"),
        selected: *app.status().state.notes == entry.pattern.notes,
        picture_side: THUMBNAIL_SIDE + thumbnail::INSET,
    });
    if ui.is_rect_visible(row.rect) {
        thumbnail::paint(ui, row.rect, THUMBNAIL_SIDE, &entry.thumbnail(), app.palette());
    }
    let place = Button::new("Place").frame_when_inactive(row.contains_pointer());
    let place = widgets::corner_button(ui, row.rect, place)
        .accessible_name(format!("Place {}", entry.name()));
    if place.on_hover_text("Pick it up, to stamp it among the cells that are there").clicked() {
        return Some(Command::Place(entry));
    }
    row.clicked().then_some(Command::Load(entry))
}
