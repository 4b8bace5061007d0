//! The library's patterns by kind, with a search.

use egui::{Button, ComboBox, Rect, ScrollArea, Ui, Vec2};

use super::widgets::{self, ListRow};
use super::{Commands, thumbnail};
use crate::app::{App, Command};
use crate::library::{self, Entry, KINDS, Kind};

const THUMBNAIL_SIDE: f32 = 46.0;
const THUMBNAIL_INSET: f32 = 4.0;
const KIND_WIDTH: f32 = 134.0;

/// The panel's page for the library.
#[derive(Default)]
pub struct PatternTab {
    search: String,
    kind: Option<&'static Kind>,
    /// None when the search or the kind has changed.
    found: Option<Vec<&'static Entry>>,
}

impl PatternTab {
    pub fn show(&mut self, ui: &mut Ui, app: &App, commands: &mut Commands) {
        ui.horizontal(|ui| self.filters(ui));
        let Self { search, kind, found } = self;
        let is_wanted = |it: &&Entry| kind.is_none_or(|_| it.category.kind() == *kind);
        let found = found
            .get_or_insert_with(|| library::search(search).into_iter().filter(is_wanted).collect());
        let list = ("patterns", &*search, kind.map(|kind| kind.heading));
        ScrollArea::vertical().id_salt(list).auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            if found.is_empty() {
                widgets::note(
                    ui,
                    "No pattern matches. Try a name, a discoverer, or a period such as p30.",
                );
            }
            for group in found.chunk_by(|one, next| one.category.kind() == next.category.kind()) {
                if let Some(kind) = group[0].category.kind() {
                    widgets::heading(ui, kind.heading);
                    widgets::note(ui, kind.explanation);
                    ui.add_space(3.0);
                }
                commands.extend(group.iter().filter_map(|entry| row(ui, entry, app)));
                ui.add_space(12.0);
            }
        });
    }

    fn filters(&mut self, ui: &mut Ui) {
        let field = widgets::search_before(ui, "Search patterns", &mut self.search, KIND_WIDTH);
        let (before, label) =
            (self.kind, |kind: Option<&Kind>| kind.map_or("All kinds", |it| it.heading));
        let choice = ComboBox::from_id_salt("kind").width(KIND_WIDTH).height(400.0);
        let choice = choice.selected_text(label(self.kind)).show_ui(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for kind in [None].into_iter().chain(KINDS.iter().map(Some)) {
                ui.selectable_value(&mut self.kind, kind, label(kind));
            }
        });
        choice.response.accessible_name("Kind of pattern");
        self.found.take_if(|_| field.changed() || self.kind != before);
    }
}

fn row(ui: &mut Ui, entry: &'static Entry, app: &App) -> Option<Command> {
    let row = ui.add(ListRow {
        name: entry.name(),
        detail: "",
        description: entry.description(),
        footnote: &entry.facts().join("\n"),
        selected: *app.status().state.notes == entry.pattern.notes,
        picture_side: THUMBNAIL_SIDE + THUMBNAIL_INSET,
    });
    if ui.is_rect_visible(row.rect) {
        let corner = row.rect.min + Vec2::splat(THUMBNAIL_INSET);
        let frame = Rect::from_min_size(corner, Vec2::splat(THUMBNAIL_SIDE));
        thumbnail::paint(ui, frame, &entry.pattern, app.palette());
    }
    let place = Button::new("Place").frame_when_inactive(row.contains_pointer());
    let place = widgets::corner_button(ui, row.rect, place)
        .accessible_name(format!("Place {}", entry.name()));
    if place.on_hover_text("Pick it up, to stamp it among the cells that are there").clicked() {
        return Some(Command::Place(entry));
    }
    row.clicked().then_some(Command::Load(entry))
}
