//! The library's patterns, by category.

use egui::{Button, Mesh, Rect, ScrollArea, Ui, Vec2, vec2};

use super::widgets::{self, ListRow};
use super::{Commands, theme};
use crate::app::{App, Command};
use crate::format::Pattern;
use crate::library::LIBRARY;
use crate::view::Palette;

const THUMBNAIL_SIDE: f32 = 38.0;
const THUMBNAIL_INSET: f32 = 4.0;

pub fn show(ui: &mut Ui, app: &App, commands: &mut Commands) {
    ScrollArea::vertical().id_salt("patterns").auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        for group in LIBRARY.chunk_by(|one, next| one.category.heading() == next.category.heading())
        {
            ui.add_space(4.0);
            widgets::heading(ui, group[0].category.heading());
            for entry in group {
                let mut row = ui.add(ListRow {
                    name: entry.name(),
                    detail: "",
                    description: entry.description(),
                    selected: app.notes() == &entry.pattern.notes,
                    indent: THUMBNAIL_SIDE + THUMBNAIL_INSET,
                });
                let centre =
                    row.rect.left_center() + vec2(THUMBNAIL_INSET + THUMBNAIL_SIDE / 2.0, 0.0);
                thumbnail(
                    ui,
                    Rect::from_center_size(centre, Vec2::splat(THUMBNAIL_SIDE)),
                    &entry.pattern,
                    app.palette(),
                );
                if let Some(author) = &entry.pattern.notes.author {
                    row = row.on_hover_text(format!("Found by {author}"));
                }
                let place = Button::new("Place").frame_when_inactive(row.contains_pointer());
                let place = widgets::corner_button(ui, row.rect, place)
                    .accessible_name(format!("Place {}", entry.name()));
                if place
                    .on_hover_text("Pick it up, to stamp it among the cells that are there")
                    .clicked()
                {
                    commands.push(Command::Place(entry));
                } else if row.clicked() {
                    commands.push(Command::Load(entry));
                }
            }
            ui.add_space(4.0);
        }
    });
}

fn thumbnail(ui: &Ui, frame: Rect, pattern: &Pattern, palette: &Palette) {
    ui.painter().rect_filled(frame, 4, theme::rgb(palette.empty));
    // Cells are a whole number of pixels, or they would come out uneven.
    let pixel = 1.0 / ui.pixels_per_point();
    let size = vec2(pattern.size.width as f32, pattern.size.height as f32);
    let fitting = ((frame.width() - 6.0) / size.max_elem()).min(6.0);
    let cell = (fitting / pixel).floor().max(1.0) * pixel;
    let gap = if cell >= 4.0 { pixel } else { 0.0 };
    let corner = ((frame.center() - size * cell / 2.0) / pixel).round() * pixel;
    // A mesh has no feathered edges, which would swallow a cell of one pixel.
    let mut mesh = Mesh::default();
    for point in pattern.cells.iter() {
        let top_left = corner + vec2(point.x as f32, point.y as f32) * cell;
        mesh.add_colored_rect(
            Rect::from_min_size(top_left, Vec2::splat(cell - gap)),
            theme::rgb(palette.alive),
        );
    }
    ui.painter().add(mesh);
}
