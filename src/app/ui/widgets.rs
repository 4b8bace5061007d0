//! Small pieces that several panels use.

use egui::{
    Align2, Button, FontId, Rect, Response, RichText, Role, Sense, Stroke, Ui, WidgetInfo, pos2,
    vec2,
};

use super::{Commands, theme};
use crate::app::Command;
use crate::app::action::Action;

/// The width of the captions to the left of controls.
const CAPTION_WIDTH: f32 = 62.0;

/// Shows a button for an action, with its hint and shortcut as the tooltip.
pub fn action_button(
    ui: &mut Ui,
    action: Action,
    button: Button<'_>,
    commands: &mut Commands,
) -> Response {
    let response = ui.add(button).on_hover_ui(|ui| hint(ui, action));
    if response.clicked() {
        commands.push(Command::Do(action));
    }
    response
}

/// What an action does, and its key.
pub fn hint(ui: &mut Ui, action: Action) {
    let shortcut = action.shortcut();
    let keys = ui.ctx().format_shortcut(&shortcut);
    let keys = keys.replace(shortcut.logical_key.name(), shortcut.logical_key.symbol_or_name());
    ui.horizontal(|ui| {
        ui.add(egui::Label::new(action.binding().hint).extend());
        ui.label(
            RichText::new(format!(" {keys} "))
                .monospace()
                .size(12.0)
                .color(theme::ACCENT)
                .background_color(theme::WELL),
        );
    });
}

/// The width of each of `count` controls that share the rest of the row.
pub fn share_of_row(ui: &Ui, count: usize) -> f32 {
    let gaps = ui.spacing().item_spacing.x * (count - 1) as f32;
    (ui.available_width() - gaps) / count as f32
}

/// A row of controls behind a caption.
pub fn captioned<R>(ui: &mut Ui, caption: &str, controls: impl FnOnce(&mut Ui) -> R) -> R {
    let row = ui.horizontal(|ui| {
        let (rect, _) = ui
            .allocate_exact_size(vec2(CAPTION_WIDTH, ui.spacing().interact_size.y), Sense::hover());
        ui.painter().text(
            rect.left_center(),
            Align2::LEFT_CENTER,
            caption,
            FontId::proportional(13.0),
            theme::DIM_TEXT,
        );
        controls(ui)
    });
    row.inner
}

pub fn heading(ui: &mut Ui, text: &str) {
    ui.label(
        RichText::new(text.to_uppercase())
            .size(11.0)
            .extra_letter_spacing(1.0)
            .color(theme::DIM_TEXT),
    );
}

pub fn note(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).small().weak());
}

pub fn complaint(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).small().color(theme::ERROR));
}

pub fn tabs<T: Copy + PartialEq>(ui: &mut Ui, current: &mut T, tabs: &[(T, &str)]) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        let size = vec2(share_of_row(ui, tabs.len()), 32.0);
        for &(tab, label) in tabs {
            let (rect, response) = ui.allocate_exact_size(size, Sense::click());
            if response.clicked() {
                *current = tab;
            }
            let is_current = *current == tab;
            response.widget_info(|| WidgetInfo::selected(Role::Tab, true, is_current, label));
            let is_lit = is_current || response.hovered() || response.has_focus();
            let colour = if is_lit { theme::BRIGHT_TEXT } else { theme::DIM_TEXT };
            let underline = if is_current {
                Stroke::new(2.0, theme::ACCENT)
            } else {
                Stroke::new(1.0, theme::BORDER)
            };
            ui.painter().text(
                rect.center(),
                Align2::CENTER_CENTER,
                label,
                FontId::proportional(14.0),
                colour,
            );
            ui.painter().hline(rect.x_range(), rect.bottom() - underline.width / 2.0, underline);
        }
    });
}

/// One choice in a list: a name, a line about it, and a detail at the right.
pub struct ListRow<'a> {
    pub name: &'a str,
    pub detail: &'a str,
    pub description: &'a str,
    pub selected: bool,
    /// Room left free for a picture.
    pub indent: f32,
}

impl egui::Widget for ListRow<'_> {
    fn ui(self, ui: &mut Ui) -> Response {
        const PADDING: f32 = 8.0;
        const NAME_HEIGHT: f32 = 18.0;
        let width = ui.available_width();
        let text_width = width - self.indent - 2.0 * PADDING;
        let colour = if self.selected { theme::TEXT } else { theme::DIM_TEXT };
        let description = ui.painter().layout(
            self.description.to_owned(),
            FontId::proportional(12.0),
            colour,
            text_width,
        );
        let height = NAME_HEIGHT + description.size().y + 1.5 * PADDING;
        let (rect, response) = ui.allocate_exact_size(vec2(width, height), Sense::click());
        response.widget_info(|| WidgetInfo::selected(Role::Button, true, self.selected, self.name));
        if response.gained_focus() {
            response.scroll_to_me(None);
        }

        let painter = ui.painter();
        if self.selected || response.hovered() || response.has_focus() {
            painter.rect_filled(
                rect,
                theme::RADIUS,
                if self.selected { theme::SELECTED } else { theme::CONTROL },
            );
        }
        let text = Rect::from_min_size(
            rect.min + vec2(self.indent + PADDING, 0.75 * PADDING),
            vec2(text_width, NAME_HEIGHT),
        );
        painter.text(
            text.left_top(),
            Align2::LEFT_TOP,
            self.name,
            FontId::proportional(14.0),
            theme::BRIGHT_TEXT,
        );
        painter.text(
            text.right_top() + vec2(0.0, 2.0),
            Align2::RIGHT_TOP,
            self.detail,
            FontId::monospace(11.0),
            colour,
        );
        painter.galley(pos2(text.left(), text.bottom()), description, colour);
        response
    }
}

/// A slider in the accent colour, with no number of its own.
pub fn slider(ui: &mut Ui, name: &str, value: &mut usize, most: usize, width: f32) -> Response {
    let tinted = ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = 18.0;
        ui.spacing_mut().slider_width = width;
        let visuals = ui.visuals_mut();
        visuals.selection.bg_fill = theme::ACCENT;
        visuals.widgets.inactive.fg_stroke = Stroke::new(2.0, theme::ACCENT);
        visuals.widgets.hovered.fg_stroke = Stroke::new(2.0, theme::ALIVE);
        visuals.widgets.active.fg_stroke = Stroke::new(2.0, theme::ALIVE);
        ui.add(egui::Slider::new(value, 0..=most).show_value(false).smart_aim(false))
    });
    let mut response = tinted.inner.accessible_name(name);
    // egui's slider misses a tap that begins and ends within one frame.
    let tap = ui.input(|input| {
        let pointer = &input.pointer;
        pointer.interact_pos().filter(|_| pointer.primary_pressed() && pointer.primary_clicked())
    });
    if let Some(tap) = tap.filter(|_| response.contains_pointer()) {
        let rail = response.rect.x_range().shrink(response.rect.height() / 2.5);
        *value = egui::remap_clamp(tap.x, rail, 0.0..=most as f32).round() as usize;
        response.mark_changed();
    }
    response
}

/// A field whose text counts as it is typed. Its name is also its hint.
pub fn search_field(ui: &mut Ui, name: &str, text: &mut String) -> Response {
    let edit =
        egui::TextEdit::singleline(text).id_salt(name).hint_text(name).margin(vec2(8.0, 5.0));
    ui.add(edit.desired_width(f32::INFINITY).text_color(theme::BRIGHT_TEXT)).accessible_name(name)
}
