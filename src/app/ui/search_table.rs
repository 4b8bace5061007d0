//! The table of what a search has found.

use egui::{
    Align2, Button, Rect, Role, ScrollArea, Sense, Shape, Stroke, Ui, WidgetInfo, pos2, vec2,
};

use super::portraits::{Portraits, kind_in_words};
use super::{Commands, theme, widgets};
use crate::analysis::{Haul, name_in, period_of};
use crate::app::{App, Command, SearchCommand};
use crate::words::{capitalised, grouped, rounded};

const ROW_HEIGHT: f32 = 52.0;
const HEADER_HEIGHT: f32 = 26.0;
const BUTTON_WIDTH: f32 = 76.0;
const LEAST_NAME_WIDTH: f32 = 190.0;
/// Each with what its codes start with.
const KINDS: [(&str, &[&str]); 5] = [
    ("All", &[""]),
    ("Still lifes", &["xs"]),
    ("Oscillators", &["xp"]),
    ("Spaceships", &["xq"]),
    ("Other", &["yl", "zz", "PA"]),
];

#[derive(Clone, Copy, Default, PartialEq)]
enum Column {
    Object,
    #[default]
    Count,
    Rarity,
    Period,
    Speed,
}

/// With their widths. In a narrow window the last ones are left out.
const COLUMNS: [(Column, &str, f32); 4] = [
    (Column::Count, "Count", 110.0),
    (Column::Rarity, "Rarity", 160.0),
    (Column::Period, "Period", 80.0),
    (Column::Speed, "Speed", 130.0),
];

/// Which rows are listed, and in what order.
#[derive(Clone, Default, PartialEq)]
struct View {
    filter: String,
    kind: usize,
    sorted_by: Column,
    is_reversed: bool,
}

/// The table.
#[derive(Default)]
pub struct SearchTable {
    view: View,
    /// The codes in order, with the view and the haul that they were listed for.
    listed: Option<(View, (String, u64), Vec<String>)>,
}

impl SearchTable {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        haul: &Haul,
        portraits: &mut Portraits,
        app: &App,
        commands: &mut Commands,
    ) {
        ui.horizontal_wrapped(|ui| {
            ui.allocate_ui(vec2(220.0, ui.spacing().interact_size.y), |ui| {
                widgets::search_field(ui, "Filter by name or apgcode", &mut self.view.filter)
            });
            for (index, (label, _)) in KINDS.into_iter().enumerate() {
                ui.selectable_value(&mut self.view.kind, index, label);
            }
        });
        self.header(ui);
        let state = (haul.subject(), haul.soups());
        // Rows do not move from under the pointer.
        let is_held = ui.rect_contains_pointer(ui.available_rect_before_wrap())
            && ui.input(|it| it.pointer.time_since_last_movement() < 3.0);
        self.listed.take_if(|(view, was, codes)| {
            *view != self.view
                || was.0 != state.0
                || (*was != state && (!is_held || codes.is_empty()))
        });
        let (.., codes) = self
            .listed
            .get_or_insert_with(|| (self.view.clone(), state, self.view.codes(haul, portraits)));
        if codes.is_empty() {
            widgets::note(
                ui,
                if haul.census.is_empty() {
                    "Nothing has been found yet."
                } else {
                    "No object matches."
                },
            );
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical().auto_shrink(false).show_rows(
            ui,
            ROW_HEIGHT,
            codes.len(),
            |ui, shown| {
                commands.extend(
                    codes[shown]
                        .iter()
                        .filter_map(|code| row(ui, haul, code, portraits, app))
                        .map(Command::Search),
                );
            },
        );
    }

    fn header(&mut self, ui: &mut Ui) {
        let (bar, _) =
            ui.allocate_exact_size(vec2(ui.available_width(), HEADER_HEIGHT), Sense::hover());
        let (view, colours) = (&mut self.view, theme::of(ui));
        for (column, label, place) in columns(bar) {
            let response = ui.interact(place, ui.scope_id().with(label), Sense::click());
            response.widget_info(|| {
                WidgetInfo::labeled(Role::Button, true, format!("Sort by {}", label.to_lowercase()))
            });
            if response.clicked() {
                (view.is_reversed, view.sorted_by) =
                    (view.sorted_by == column && !view.is_reversed, column);
            }
            let is_sorted = view.sorted_by == column;
            let colour = if is_sorted || response.hovered() || response.has_focus() {
                colours.bright_text
            } else {
                colours.dim_text
            };
            let align =
                if column == Column::Object { Align2::LEFT_CENTER } else { Align2::RIGHT_CENTER };
            let text = widgets::cell_text(ui, place, align, label, 12.5, colour);
            if is_sorted {
                let (middle, down) = (
                    text.right_center() + vec2(9.0, 1.0),
                    if view.is_reversed { 2.5 } else { -2.5 },
                );
                let corners =
                    [vec2(-4.0, -down), vec2(4.0, -down), vec2(0.0, down)].map(|it| middle + it);
                ui.painter().add(Shape::convex_polygon(corners.into(), colour, Stroke::NONE));
            }
        }
        ui.painter().hline(bar.x_range(), bar.bottom(), Stroke::new(1.0, colours.border));
    }
}

impl View {
    fn codes(&self, haul: &Haul, portraits: &mut Portraits) -> Vec<String> {
        let (filter, mut rows) = (self.filter.trim().to_lowercase(), haul.rarest_first());
        let name = |code| name_in(haul.table, code);
        rows.retain(|&(code, _)| {
            let texts = [code, name(code).unwrap_or_default()];
            KINDS[self.kind].1.iter().any(|it| code.starts_with(it))
                && texts.iter().any(|it| it.to_lowercase().contains(&filter))
        });
        match self.sorted_by {
            Column::Count => {}
            Column::Rarity => rows.reverse(),
            Column::Object => {
                rows.sort_by_key(|&(code, _)| (name(code).is_none(), name(code).unwrap_or(code)))
            }
            Column::Period => rows.sort_by_key(|&(code, _)| period_of(code).unwrap_or(u64::MAX)),
            Column::Speed => rows.sort_by_cached_key(|&(code, _)| {
                let speed = code
                    .starts_with("xq")
                    .then(|| portraits.of(haul.table, code).speed.as_ref().map(|it| it.1));
                speed.flatten().map_or(u64::MAX, f64::to_bits)
            }),
        }
        if self.is_reversed {
            rows.reverse();
        }
        rows.into_iter().map(|(code, _)| code.to_owned()).collect()
    }
}

/// Each with its label and its part of a row.
fn columns(row: Rect) -> Vec<(Column, &'static str, Rect)> {
    let (left, mut right) = (row.left() + ROW_HEIGHT + 6.0, row.right() - BUTTON_WIDTH - 8.0);
    let width_of = |count: usize| COLUMNS[..count].iter().map(|it| it.2).sum::<f32>();
    let count = (1..=COLUMNS.len())
        .rfind(|&it| left + LEAST_NAME_WIDTH + width_of(it) <= right)
        .unwrap_or(1);
    let mut all = Vec::new();
    for &(column, label, width) in COLUMNS[..count].iter().rev() {
        all.push((column, label, row.with_min_x(right - width).with_max_x(right)));
        right -= width;
    }
    all.push((Column::Object, "Object", row.with_min_x(left).with_max_x(right)));
    all.reverse();
    all
}

fn row(
    ui: &mut Ui,
    haul: &Haul,
    code: &str,
    portraits: &mut Portraits,
    app: &App,
) -> Option<SearchCommand> {
    let (portrait, colours) = (portraits.of(haul.table, code), theme::of(ui));
    let (name, count) = (name_in(haul.table, code).map(capitalised), *haul.census.get(code)?);
    let response = widgets::table_row(ui, name.as_deref().unwrap_or(code), ROW_HEIGHT, false);
    portrait.paint(ui, response.rect, app.palette());
    for (column, _, place) in columns(response.rect) {
        let text = match column {
            Column::Object => {
                let (place, name) = (
                    place.shrink2(vec2(0.0, 9.0)),
                    name.clone().unwrap_or_else(|| kind_in_words(code)),
                );
                widgets::cell_text(ui, place, Align2::LEFT_TOP, &name, 14.0, colours.bright_text);
                widgets::cell_text(ui, place, Align2::LEFT_BOTTOM, code, 12.0, colours.dim_text);
                continue;
            }
            Column::Count => grouped(count),
            Column::Rarity => match haul.soups() as f64 / count as f64 {
                soups @ 1.5.. => format!("1 in {} soups", rounded(soups)),
                soups => format!("{} a soup", rounded(soups.recip())),
            },
            Column::Period => period_of(code).filter(|&it| it > 1).map(grouped).unwrap_or_default(),
            Column::Speed => portrait.speed.as_ref().map(|it| it.0.clone()).unwrap_or_default(),
        };
        widgets::cell_text(ui, place, Align2::RIGHT_CENTER, &text, 13.0, colours.text);
    }
    let place = Rect::from_center_size(
        pos2(response.rect.right() - BUTTON_WIDTH / 2.0, response.rect.center().y),
        vec2(52.0, 26.0),
    );
    let button = ui
        .new_child(egui::UiBuilder::new().max_rect(place))
        .put(place, Button::new("Soup").small().fill(colours.hovered));
    let button = button
        .on_hover_text("Open a soup that makes it")
        .accessible_name(format!("Soup of {}", name.as_deref().unwrap_or(code)));
    if button.clicked() || (response.clicked() && !portrait.has_cells()) {
        return Some(SearchCommand::OpenSoup(
            haul.samples.get(code)?.first()?.clone(),
            Some(code.to_owned()),
        ));
    }
    response.clicked().then(|| SearchCommand::OpenObject(code.to_owned()))
}
