//! Small pieces that several panels use.

use egui::text::{LayoutJob, TextWrapping};
use egui::{
    Align, Align2, Button, FontId, Layout, Rect, Response, RichText, Role, Sense, Stroke,
    StrokeKind, Ui, WidgetInfo, pos2, vec2,
};

use super::{Commands, theme};
use crate::app::{Action, App, Command, Keymap};

/// The width of the captions to the left of controls.
const CAPTION_WIDTH: f32 = 62.0;

/// Shows a button for an action, with its hint and shortcut as the tooltip.
pub fn action_button(
    ui: &mut Ui,
    app: &App,
    action: Action,
    button: Button<'_>,
    commands: &mut Commands,
) -> Response {
    let response = ui.add(button).on_hover_ui(|ui| hint(ui, app, action));
    if response.clicked() {
        commands.push(Command::Do(action));
    }
    response
}

/// The one in the accent colour.
pub fn main_button(ui: &Ui, face: &str) -> Button<'static> {
    Button::new(RichText::new(face).color(theme::of(ui).well)).fill(theme::of(ui).accent)
}

/// The buttons that end a dialog, from the right. The first is the main one, and needs `is_ready`.
pub fn dialog_buttons(ui: &mut Ui, faces: &[&str], is_ready: bool) -> Vec<Response> {
    let row = |ui: &mut Ui| {
        let button = |(index, &face): (usize, &&str)| {
            let button = if index == 0 { main_button(ui, face) } else { Button::new(face) };
            let response = ui.add_enabled(is_ready || index > 0, button.min_size(vec2(80.0, 28.0)));
            if response.has_focus() {
                let ring = Stroke::new(1.5, theme::of(ui).bright_text);
                ui.painter().rect_stroke(response.rect, theme::RADIUS, ring, StrokeKind::Outside);
            }
            response
        };
        faces.iter().enumerate().map(button).collect()
    };
    ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), row).inner).inner
}

/// The first way to ask for an action.
pub fn keys_of(ui: &Ui, app: &App, action: Action) -> Option<String> {
    Keymap::of(ui.ctx(), &app.settings).chords(action).next().map(|chord| chord.text(ui.ctx()))
}

/// What an action does, and its key.
pub fn hint(ui: &mut Ui, app: &App, action: Action) {
    ui.horizontal(|ui| {
        ui.add(egui::Label::new(action.binding().hint).extend());
        keys_of(ui, app, action).into_iter().for_each(|keys| key_cap(ui, &keys));
    });
}

pub fn key_cap(ui: &mut Ui, keys: &str) {
    let colours = theme::of(ui);
    let text =
        ui.painter().layout_no_wrap(keys.to_owned(), FontId::proportional(12.5), colours.accent);
    let (cap, response) =
        ui.allocate_exact_size(vec2(text.size().x.max(8.0) + 10.0, 18.0), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, keys));
    ui.painter().rect_filled(cap, 4, colours.control);
    ui.painter().galley(cap.center() - text.size() / 2.0, text, colours.accent);
}

pub fn title(ui: &mut Ui, text: &str) {
    ui.add(
        egui::Label::new(RichText::new(text).size(16.0).color(theme::of(ui).bright_text))
            .truncate(),
    );
}

pub fn cross(ui: &mut Ui, name: &str) -> Response {
    ui.add(Button::new(RichText::new("×").size(18.0)).frame_when_inactive(false))
        .accessible_name(name)
}

/// A title with a cross at its right. Returns whether that was clicked.
pub fn title_bar(ui: &mut Ui, text: &str, cross_name: &str) -> bool {
    let row = |ui: &mut Ui| {
        let is_closed = cross(ui, cross_name).clicked();
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| title(ui, text));
        is_closed
    };
    ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), row).inner).inner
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
            theme::of(ui).dim_text,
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
            .color(theme::of(ui).dim_text),
    );
}

pub fn note(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).small().weak());
}

pub fn complaint(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).small().color(theme::of(ui).error));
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
            let colour = if is_lit { theme::of(ui).bright_text } else { theme::of(ui).dim_text };
            let underline = if is_current {
                Stroke::new(2.0, theme::of(ui).accent)
            } else {
                Stroke::new(1.0, theme::of(ui).border)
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
    /// Smaller lines under the description.
    pub footnote: &'a str,
    pub selected: bool,
    /// Room left free at the top left.
    pub picture_side: f32,
}

/// A row of a fixed height, with each of its texts cut to a line.
pub struct BriefRow<'a>(pub ListRow<'a>);

impl BriefRow<'_> {
    pub const HEIGHT: f32 = 58.0;
}

impl egui::Widget for BriefRow<'_> {
    fn ui(self, ui: &mut Ui) -> Response {
        self.0.show(ui, true)
    }
}

impl egui::Widget for ListRow<'_> {
    fn ui(self, ui: &mut Ui) -> Response {
        self.show(ui, false)
    }
}

impl ListRow<'_> {
    fn show(self, ui: &mut Ui, is_brief: bool) -> Response {
        const PADDING: f32 = 8.0;
        const NAME_HEIGHT: f32 = 18.0;
        let width = ui.available_width();
        let text_width = width - self.picture_side - 2.0 * PADDING;
        let colour = if self.selected { theme::of(ui).text } else { theme::of(ui).dim_text };
        let (accent, bright) = (theme::of(ui).accent, theme::of(ui).bright_text);
        let lay_out = |text: &str, size, colour, is_cut: bool| {
            let mut job =
                LayoutJob::simple(text.to_owned(), FontId::proportional(size), colour, text_width);
            if is_cut {
                job.wrap = TextWrapping::truncate_at_width(text_width);
            }
            ui.painter().layout_job(job)
        };
        let name = lay_out(self.name, 14.0, bright, true);
        let description = lay_out(self.description, 12.0, colour, is_brief);
        let footnote = Some(self.footnote).filter(|it| !it.is_empty());
        let footnote = footnote.map(|text| lay_out(text, 11.0, accent, is_brief));
        let footnote_top = description.size().y + 2.0;
        let text_height =
            footnote.as_ref().map_or(description.size().y, |it| footnote_top + it.size().y);
        let height =
            (NAME_HEIGHT + text_height + 1.5 * PADDING).max(self.picture_side + PADDING / 2.0);
        let height = if is_brief { BriefRow::HEIGHT } else { height };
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
                if self.selected { theme::of(ui).selected } else { theme::of(ui).control },
            );
        }
        let text = Rect::from_min_size(
            rect.min + vec2(self.picture_side + PADDING, 0.75 * PADDING),
            vec2(text_width, NAME_HEIGHT),
        );
        painter.galley(text.left_top(), name, bright);
        painter.text(
            text.right_top() + vec2(0.0, 2.0),
            Align2::RIGHT_TOP,
            self.detail,
            FontId::monospace(11.0),
            colour,
        );
        painter.galley(pos2(text.left(), text.bottom()), description, colour);
        if let Some(footnote) = footnote {
            painter.galley(text.left_bottom() + vec2(0.0, footnote_top), footnote, accent);
        }
        response
    }
}

/// A row of a table that can be clicked. Its contents are painted on it.
pub fn table_row(ui: &mut Ui, name: &str, height: f32, is_selected: bool) -> Response {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_selected, name));
    if is_selected || response.contains_pointer() || response.has_focus() {
        let fill = if is_selected { theme::of(ui).selected } else { theme::of(ui).control };
        ui.painter().rect_filled(rect, theme::RADIUS, fill);
    }
    response
}

/// One line of text in a box, cut to fit. Returns the part that it takes.
pub fn cell_text(
    ui: &Ui,
    place: Rect,
    align: Align2,
    text: &str,
    size: f32,
    colour: egui::Color32,
) -> Rect {
    let mut job = LayoutJob::simple_singleline(text.to_owned(), FontId::proportional(size), colour);
    job.wrap = TextWrapping::truncate_at_width(place.width());
    let text = ui.painter().layout_job(job);
    let taken = align.align_size_within_rect(text.size(), place);
    ui.painter().galley(taken.min, text, colour);
    taken
}

/// A slider in the accent colour, with no number of its own.
pub fn slider(ui: &mut Ui, name: &str, value: &mut usize, most: usize, width: f32) -> Response {
    let tinted = ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = 18.0;
        ui.spacing_mut().slider_width = width;
        let (colours, visuals) = (theme::of(ui), ui.visuals_mut());
        visuals.selection.bg_fill = colours.accent;
        visuals.widgets.inactive.fg_stroke = Stroke::new(2.0, colours.accent);
        visuals.widgets.hovered.fg_stroke = Stroke::new(2.0, colours.bright_text);
        visuals.widgets.active.fg_stroke = Stroke::new(2.0, colours.bright_text);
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
    text_field(ui, name, egui::TextEdit::singleline(text).hint_text(name))
}

/// The same in a row, leaving this much of it for the next control.
pub fn search_before(ui: &mut Ui, name: &str, text: &mut String, next_width: f32) -> Response {
    let width = ui.available_width() - next_width - ui.spacing().item_spacing.x;
    ui.allocate_ui(vec2(width, ui.spacing().interact_size.y), |ui| search_field(ui, name, text))
        .inner
}

/// As wide as there is room for.
pub fn text_field(ui: &mut Ui, name: &str, edit: egui::TextEdit<'_>) -> Response {
    let edit = edit.id_salt(name).margin(vec2(8.0, 5.0)).desired_width(f32::INFINITY);
    ui.add(edit.text_color(theme::of(ui).bright_text)).accessible_name(name)
}

/// A small button in the top right corner of a list's row.
pub fn corner_button(ui: &mut Ui, row: Rect, button: Button<'_>) -> Response {
    const SIZE: egui::Vec2 = vec2(48.0, 20.0);
    let place = Rect::from_min_size(row.right_top() + vec2(-SIZE.x - 4.0, 3.0), SIZE);
    let mut corner = ui.new_child(egui::UiBuilder::new().max_rect(place));
    (corner.spacing_mut().button_padding, corner.spacing_mut().interact_size) =
        (vec2(0.0, 0.0), SIZE);
    corner.style_mut().override_font_id = Some(FontId::proportional(12.0));
    corner.put(place, button)
}
