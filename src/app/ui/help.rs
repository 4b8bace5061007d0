//! The help: Life in a few lines, the mouse, and every key.

use egui::{Align, Layout, RichText, ScrollArea, Ui};

use super::{Commands, widgets};
use crate::app::action::{Group, MENUS, Menu};
use crate::app::{Action, App, Command, Keymap};

const COLUMN_WIDTH: f32 = 290.0;
const LIFE: &str = "Each cell looks at its eight neighbours. An empty cell with exactly three live ones is born. \
    A live cell survives with two or three, and otherwise dies. All cells do this at once, and that is a \
    generation. Nothing else is programmed: gliders, guns and the rest follow from these rules.";
const MOUSE: [(&str, &[&str]); 7] = [
    ("Use the tool", &["Left"]),
    ("Pan", &["Middle", "Right"]),
    ("Zoom", &["Wheel"]),
    ("Resize the selection", &["Shift+click"]),
    ("Stamp a paste", &["Click", "Enter"]),
    ("Stamp it and keep it", &["Shift+click"]),
    ("Put a tab side by side", &["Shift+click"]),
];

/// What is done, and the ways to do it.
type HelpRow = (&'static str, Vec<String>);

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
        let tour = egui::Button::new("Take the tour, starting with these rules at work");
        widgets::action_button(ui, app, Action::Tour, tour, commands);
        ui.add_space(6.0);
        let mouse =
            MOUSE.map(|(what, ways)| (what, ways.iter().map(|&way| way.to_owned()).collect()));
        let mut sections = vec![("Mouse", mouse.into())];
        sections.extend(MENUS.iter().map(|menu| (menu.0, rows_of(ui, menu, app))));
        ui.spacing_mut().item_spacing = egui::vec2(24.0, 0.0);
        ui.set_width(ui.available_width() - 12.0);
        let places = balanced(sections.iter().map(|(_, rows)| rows.len() + 2).collect(), columns);
        ui.columns(columns, |columns| {
            for ((heading, rows), place) in sections.into_iter().zip(places) {
                section(&mut columns[place], heading, &rows);
            }
        });
    });
}

/// A column for each section: from the tallest down, the one that is shortest so far.
fn balanced(heights: Vec<usize>, columns: usize) -> Vec<usize> {
    let (mut places, mut filled) = (vec![0; heights.len()], vec![0; columns]);
    let mut order: Vec<_> = (0..heights.len()).collect();
    order.sort_by_key(|&section| std::cmp::Reverse(heights[section]));
    for section in order {
        places[section] = (0..columns).rev().min_by_key(|&column| filled[column]).unwrap_or(0);
        filled[places[section]] += heights[section];
    }
    places
}

/// A submenu of the four arrows takes one row, and so do the scales.
fn rows_of(ui: &Ui, menu: &Menu, app: &App) -> Vec<HelpRow> {
    let keys = |action: Action| -> Vec<_> {
        Keymap::of(ui.ctx(), &app.settings)
            .chords(action)
            .take(2)
            .map(|chord| chord.text(ui.ctx()))
            .collect()
    };
    let mut rows: Vec<HelpRow> = Vec::new();
    for Group(title, bindings) in menu.1 {
        let first = keys(bindings[0].action).concat();
        if let Some((title, modifiers)) = title.zip(first.strip_suffix(egui::Key::ArrowLeft.name()))
        {
            rows.push((title, vec![format!("{modifiers}arrows")]));
            continue;
        }
        let (scales, others): (Vec<_>, Vec<_>) =
            bindings.iter().partition(|it| matches!(it.action, Action::Scale(_)));
        rows.extend(others.into_iter().map(|it| (it.label, keys(it.action))));
        rows.push((
            "Scale 1:1 to 1:32",
            scales.into_iter().flat_map(|it| keys(it.action)).collect(),
        ));
    }
    rows.retain(|(_, keys)| !keys.is_empty());
    rows
}

fn section(ui: &mut Ui, heading: &str, rows: &[HelpRow]) {
    (ui.spacing_mut().interact_size.y, ui.spacing_mut().item_spacing.x) = (21.0, 3.0);
    ui.with_layout(Layout::top_down(Align::Min), |ui| widgets::heading(ui, heading));
    ui.add_space(4.0);
    for (what, ways) in rows {
        ui.horizontal(|ui| {
            ui.label(RichText::new(what.trim_end_matches('…')).size(13.0));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ways.iter().rev().for_each(|way| widgets::key_cap(ui, way));
            });
        });
    }
    ui.add_space(14.0);
}
