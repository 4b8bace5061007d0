//! The command palette: every action, found by typing.

use egui::{Align2, FontId, Key, Modifiers, Rect, Role, ScrollArea, Sense, Ui, WidgetInfo, vec2};

use super::{Commands, menus, theme, widgets};
use crate::app::action::{Binding, MENUS};
use crate::app::{App, Command};

const WIDTH: f32 = 520.0;
const ROW_HEIGHT: f32 = 42.0;

/// The command palette, with what has been typed in it.
#[derive(Default)]
pub struct CommandPalette {
    search: String,
    chosen: usize,
}

impl CommandPalette {
    pub fn show(&mut self, ui: &mut Ui, app: &App, commands: &mut Commands) {
        ui.set_width(WIDTH);
        let [up, down, enter] = [Key::ArrowUp, Key::ArrowDown, Key::Enter]
            .map(|key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)));
        let field = widgets::search_field(ui, "Type a command", &mut self.search);
        field.request_focus();
        let found = search(&self.search);
        let chosen = if field.changed() { 0 } else { self.chosen + usize::from(down) };
        self.chosen = chosen.saturating_sub(up.into()).min(found.len().saturating_sub(1));

        let mut picked = found.get(self.chosen).filter(|_| enter);
        let height = (ui.ctx().content_rect().height() - 200.0).clamp(90.0, 9.0 * ROW_HEIGHT);
        let scroll = ScrollArea::vertical()
            .id_salt(&self.search)
            .max_height(height)
            .min_scrolled_height(height);
        scroll.auto_shrink([false, true]).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            if found.is_empty() {
                widgets::note(ui, "No command matches.");
            }
            for (index, binding) in found.iter().enumerate() {
                let response = row(ui, binding, app, index == self.chosen);
                if index == self.chosen && (up || down) {
                    response.scroll_to_me(None);
                }
                picked = response.clicked().then_some(binding).or(picked);
            }
        });
        commands.extend(
            picked.into_iter().flat_map(|it| [Command::CloseDialog, Command::Do(it.action)]),
        );
    }
}

/// Those that have every word, and first those that have them in their labels.
fn search(text: &str) -> Vec<&'static Binding> {
    let text = text.trim().to_lowercase().replace("color", "colour");
    let has_all = |within: &str| text.split_whitespace().all(|word| within.contains(word));
    let mut ranked = Vec::new();
    for menu in MENUS {
        for (title, binding) in
            menu.1.iter().flat_map(|group| group.1.iter().map(|it| (group.0, it)))
        {
            let label = binding.label.to_lowercase();
            let all = [&label, binding.hint, menu.0, title.unwrap_or_default()].join(" ");
            let ranks = [
                label == text,
                label.starts_with(&text),
                has_all(&label),
                has_all(&all.to_lowercase()),
            ];
            ranked.extend(ranks.iter().position(|&holds| holds).map(|rank| (rank, binding)));
        }
    }
    ranked.sort_by_key(|&(rank, _)| rank);
    ranked.into_iter().map(|(_, binding)| binding).collect()
}

fn row(ui: &mut Ui, binding: &Binding, app: &App, is_chosen: bool) -> egui::Response {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::CLICK);
    let (label, colours) = (menus::label(binding, app), theme::of(ui));
    response.widget_info(|| WidgetInfo::selected(Role::ListItem, true, is_chosen, &label));
    if !ui.is_rect_visible(rect) {
        return response;
    }
    if is_chosen || response.hovered() {
        let fill = if is_chosen { colours.selected } else { colours.control };
        ui.painter().rect_filled(rect, theme::RADIUS, fill);
    }
    if app.is_on(binding.action) == Some(true) {
        menus::tick(ui, Rect::from_min_size(rect.min + vec2(8.0, 8.0), vec2(12.0, 12.0)));
    }
    let name_colour =
        if app.is_enabled(binding.action) { colours.bright_text } else { colours.dim_text };
    let hint_colour = if is_chosen { colours.text } else { colours.dim_text };
    let keys = widgets::keys_of(ui, app, binding.action).unwrap_or_default();
    for (place, align, text, size, colour) in [
        (rect.min + vec2(28.0, 5.0), Align2::LEFT_TOP, label.as_str(), 14.0, name_colour),
        (rect.min + vec2(28.0, 23.0), Align2::LEFT_TOP, binding.hint, 12.0, hint_colour),
        (rect.right_top() + vec2(-10.0, 6.0), Align2::RIGHT_TOP, &keys, 12.5, colours.accent),
    ] {
        ui.painter().text(place, align, text, FontId::proportional(size), colour);
    }
    response
}
