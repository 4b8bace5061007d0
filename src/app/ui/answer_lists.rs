//! The answers that are lists: the objects of a census, and the outcomes of collisions.

use egui::{Align2, Button, Rect, RichText, ScrollArea, Ui, vec2};

use super::portraits::{Portraits, kind_in_words};
use super::{Commands, theme, thumbnail, widgets};
use crate::analysis::{Census, Reaction, census_in_words, name_in};
use crate::app::{Action, AnalysisJob, App, Command};
use crate::library::Thumbnail;
use crate::rule::Table;
use crate::words::{capitalised, counted, grouped};

const ROW_HEIGHT: f32 = 44.0;
const MAX_HEIGHT: f32 = 7.5 * ROW_HEIGHT;
const COUNT_WIDTH: f32 = 76.0;
const SHIPS: [(&str, &str); 4] =
    [("Glider", "xq4_153"), ("LWSS", "xq4_6frc"), ("MWSS", "xq4_27dee6"), ("HWSS", "xq4_27deee6")];

/// A list that draws only the rows in sight.
fn list(ui: &mut Ui, count: usize, room: f32, mut row: impl FnMut(&mut Ui, usize)) {
    let height = room.clamp(ROW_HEIGHT, MAX_HEIGHT);
    ui.spacing_mut().item_spacing.y = 0.0;
    let scroll = ScrollArea::vertical()
        .max_height(height)
        .min_scrolled_height(height)
        .auto_shrink([false, true]);
    scroll.show_rows(ui, ROW_HEIGHT, count, |ui, shown| shown.for_each(|index| row(ui, index)));
}

/// A row's name over a smaller line, to the right of its picture, and its count.
fn texts(ui: &Ui, row: Rect, [name, detail, count]: [&str; 3]) {
    let (colours, inner) = (theme::of(ui), row.shrink2(vec2(8.0, 6.0)));
    let left = inner.with_min_x(row.left() + ROW_HEIGHT + 4.0);
    let beside_count =
        left.with_max_x(inner.right() - if count.is_empty() { 0.0 } else { COUNT_WIDTH });
    widgets::cell_text(ui, beside_count, Align2::LEFT_TOP, name, 13.5, colours.bright_text);
    widgets::cell_text(ui, beside_count, Align2::LEFT_BOTTOM, detail, 11.5, colours.dim_text);
    widgets::cell_text(ui, inner, Align2::RIGHT_CENTER, count, 13.5, colours.text);
}

pub fn census(
    ui: &mut Ui,
    (job, table, census): (&AnalysisJob, Table, &Census),
    room: f32,
    portraits: &mut Portraits,
    app: &App,
    commands: &mut Commands,
) {
    let rest = match census.active_cells {
        0 if census.has_settled => "Nothing more will happen.".to_owned(),
        0 => "Its ships may yet hit something.".to_owned(),
        cells => format!("Still active: {}.", counted(cells, "cell")),
    };
    let rows = census.rarest_first();
    ui.label(RichText::new(rest).size(13.0));
    if job.generation != app.status().generation {
        let again = ui.add(Button::new("The cells have moved on: count again").small());
        commands.extend(again.clicked().then_some(Command::Do(Action::Ask(job.query))));
        ui.add_space(2.0);
    } else if !rows.is_empty() {
        widgets::note(ui, "Click a row to go from one such object to the next.");
    }
    list(ui, rows.len(), room, |ui, index| {
        let (code, sightings) = rows[index];
        let name = name_in(table, code).map(capitalised);
        let marked = job.marked.as_ref().filter(|marked| marked.0 == code);
        let row =
            widgets::table_row(ui, name.as_deref().unwrap_or(code), ROW_HEIGHT, marked.is_some());
        portraits.of(table, code).paint(ui, row.rect, app.palette());
        let detail = match marked {
            Some((_, index)) => format!("Number {} is in view", grouped(index + 1)),
            None => code.to_owned(),
        };
        let kind = kind_in_words(code);
        texts(ui, row.rect, [&name.unwrap_or(kind), &detail, &grouped(sightings.count)]);
        commands.extend(row.clicked().then(|| Command::NextObject(code.to_owned())));
    });
}

pub fn collisions(
    ui: &mut Ui,
    (table, reactions): (Table, &[(Reaction, Thumbnail)]),
    room: f32,
    app: &App,
    commands: &mut Commands,
) {
    if table == Table::LIFE {
        ui.horizontal(|ui| {
            ui.label(RichText::new("Fire").size(13.0).weak());
            for (name, apgcode) in SHIPS {
                commands.extend(
                    ui.add(Button::new(name).small()).clicked().then_some(Command::Fire(apgcode)),
                );
            }
        });
        ui.add_space(2.0);
    }
    list(ui, reactions.len(), room, |ui, index| {
        let (Reaction { census, collisions, lifespan, .. }, picture) = &reactions[index];
        let outcome = capitalised(&census_in_words(table, census));
        let row = widgets::table_row(ui, &outcome, ROW_HEIGHT, false).on_hover_text(&outcome);
        thumbnail::paint(ui, row.rect, ROW_HEIGHT - 2.0 * thumbnail::INSET, picture, app.palette());
        let after =
            lifespan.map(|it| format!(", after {}", counted(it, "generation"))).unwrap_or_default();
        texts(ui, row.rect, [&outcome, &(counted(collisions.len() as u64, "way") + &after), ""]);
        commands.extend(row.clicked().then_some(Command::OpenReaction(index)));
    });
}
