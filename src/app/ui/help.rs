//! The help: Life in a few lines, the mouse, and every key.

use egui::{Align, Layout, RichText, ScrollArea, Ui};

use super::{Commands, theme, widgets};
use crate::app::action::{Group, MENUS, Menu};
use crate::app::{Action, App, Command, Switch};
use crate::library;

const COLUMN_WIDTH: f32 = 290.0;
const LIFE: &str = "Each cell looks at its eight neighbours. An empty cell with exactly three live ones is born. \
    A live cell survives with two or three, and otherwise dies. All cells do this at once, and that is a \
    generation. Nothing else is programmed: gliders, guns and the rest follow from these rules.";
const MOUSE: [(&str, &str); 5] = [
    ("Use the tool", "Left button"),
    ("Pan", "Middle or right button"),
    ("Zoom", "Wheel"),
    ("Resize the selection", "Shift+click"),
    ("Stamp a paste; and keep it", "Click, Enter; Shift+click"),
];

pub fn show(ui: &mut Ui, app: &App, commands: &mut Commands) {
    let room = ui.ctx().content_rect().size() - egui::vec2(80.0, 150.0);
    let columns = ((room.x / COLUMN_WIDTH) as usize).clamp(1, 4);
    ui.set_width(columns as f32 * COLUMN_WIDTH);
    commands.extend(
        widgets::title_bar(ui, "Life and the keys", "Close").then_some(Command::CloseDialog),
    );
    let scroll = ScrollArea::vertical().max_height(room.y).min_scrolled_height(room.y);
    scroll.auto_shrink([false, true]).show(ui, |ui| {
        let [up, down] = [egui::Key::ArrowUp, egui::Key::ArrowDown]
            .map(|key| ui.input(|it| it.key_pressed(key)));
        ui.scroll_with_delta(egui::vec2(0.0, 80.0 * (f32::from(up) - f32::from(down))));
        ui.label(LIFE);
        if ui.button("Watch the rules at work on a toad").clicked() {
            commands.extend(demonstration(app));
        }
        ui.add_space(6.0);
        let mouse = MOUSE.map(|(what, how)| (what.to_owned(), how.to_owned()));
        let mut sections = vec![("Mouse", mouse.into())];
        sections.extend(MENUS.iter().map(|menu| (menu.0, rows_of(ui, menu, app))));
        ui.spacing_mut().item_spacing = egui::vec2(24.0, 0.0);
        ui.columns(columns, |columns| {
            for (heading, rows) in sections {
                let shortest = columns.iter_mut().min_by_key(|ui| ui.min_rect().height() as u32);
                shortest.into_iter().for_each(|ui| section(ui, heading, &rows));
            }
        });
    });
}

fn demonstration(app: &App) -> Commands {
    let why = (!app.shows(Switch::Why)).then_some(Command::Do(Action::Toggle(Switch::Why)));
    let toad = library::find("toad").map(Command::Load);
    [Some(Command::CloseDialog), toad, why, Some(Command::Do(Action::Pause))]
        .into_iter()
        .flatten()
        .collect()
}

/// Each with its keys. A submenu of the four arrows takes one row.
fn rows_of(ui: &Ui, menu: &Menu, app: &App) -> Vec<(String, String)> {
    let mut rows = Vec::new();
    for Group(title, bindings) in menu.1 {
        let keys = |action: Action| {
            let chords = action.chords(app.settings().space_steps).take(2);
            chords.map(|chord| chord.text(ui.ctx())).collect::<Vec<_>>().join("  or  ")
        };
        let first = keys(bindings[0].action);
        match title.zip(first.strip_suffix(egui::Key::ArrowLeft.name())) {
            Some((title, modifiers)) => rows.push((title.to_owned(), format!("{modifiers}arrows"))),
            None => rows.extend(bindings.iter().map(|it| (it.label.to_owned(), keys(it.action)))),
        }
    }
    rows.retain(|(_, keys)| !keys.is_empty());
    rows
}

fn section(ui: &mut Ui, heading: &str, rows: &[(String, String)]) {
    ui.spacing_mut().interact_size.y = 19.0;
    ui.with_layout(Layout::top_down(Align::Min), |ui| widgets::heading(ui, heading));
    ui.add_space(4.0);
    for (what, keys) in rows {
        ui.horizontal(|ui| {
            ui.label(RichText::new(what.trim_end_matches('…')).size(13.0));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.label(RichText::new(keys).size(12.5).color(theme::of(ui).accent));
            });
        });
    }
    ui.add_space(14.0);
}
