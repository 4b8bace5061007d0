//! The palette of states to draw in, for a rule that has more than two.

use egui::{
    Button, Color32, ColorImage, Rect, RichText, Role, ScrollArea, Sense, Stroke, StrokeKind,
    TextureHandle, Ui, WidgetInfo, pos2, vec2,
};

use super::widgets::action_button;
use super::{Commands, theme};
use crate::app::{Action, App, Command, Tool};
use crate::format::printable;
use crate::grid::States;
use crate::rule::Rule;
use crate::view::{ICON_SIDE, Theme, icon_pixels};

/// The room that each state takes, and its picture within that.
const PITCH: f32 = 28.0;
const SWATCH: f32 = 20.0;
const MOST_COLUMNS: usize = 16;
/// With more, it scrolls.
const MOST_ROWS: f32 = 3.5;
const MIN_WIDTH: f32 = 270.0;

/// What a state is called, with its number where a rule has many.
pub fn name(state: u8, rule: &Rule) -> String {
    match rule.rule_table().map(|table| table.legend.given_name(state)) {
        Some(Some(name)) => format!("{} ({state})", printable(name)),
        _ if state == 0 => "empty".to_owned(),
        _ if rule.states == States::TWO => "alive".to_owned(),
        None if state == 1 => "alive (1)".to_owned(),
        None => format!("dying ({state})"),
        Some(None) => format!("state {state}"),
    }
}

/// The pictures of a rule's states.
#[derive(Default)]
pub struct StatePalette {
    /// Each state's is made when it is first shown.
    icons: Vec<Option<TextureHandle>>,
    of: Option<(Rule, Theme)>,
}

impl StatePalette {
    pub fn is_shown(app: &App) -> bool {
        app.status().rule.states > States::TWO
            && (Tool::DRAWING.contains(&app.tools.tool) || app.tools.tool == Tool::Pick)
            && app.tools.paste.is_none()
    }

    pub fn show(&mut self, ui: &mut Ui, app: &App, most_width: f32, commands: &mut Commands) {
        let rule = &app.status().rule;
        let (ink, all) = (app.tools.ink(rule.states), Vec::from_iter(1..=rule.states.last()));
        let columns = ((most_width / PITCH) as usize).clamp(1, MOST_COLUMNS).min(all.len());
        let mut named = ink;
        ui.vertical(|ui| {
            ui.set_width((columns as f32 * PITCH + 6.0).max(MIN_WIDTH));
            ui.spacing_mut().item_spacing = vec2(0.0, 0.0);
            let height = PITCH * MOST_ROWS.min(all.len().div_ceil(columns) as f32);
            ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
                for row in all.chunks(columns) {
                    ui.horizontal(|ui| {
                        for &state in row {
                            let response = self.swatch(ui, app, state, state == ink);
                            named = if response.hovered() { state } else { named };
                            commands.extend(response.clicked().then_some(Command::SetInk(state)));
                        }
                    });
                }
            });
            egui::Sides::new().shrink_left().truncate().height(26.0).show(
                ui,
                |ui| {
                    ui.add_space(4.0);
                    ui.label(RichText::new(name(named, rule)).size(13.0))
                },
                |ui| {
                    let button = Button::selectable(app.tools.tool == Tool::Pick, "Pick");
                    action_button(ui, app, Action::Use(Tool::Pick), button, commands)
                },
            );
        });
    }

    fn swatch(&mut self, ui: &mut Ui, app: &App, state: u8, is_ink: bool) -> egui::Response {
        let (rect, response) = ui.allocate_exact_size(vec2(PITCH, PITCH), Sense::click());
        let label = || name(state, &app.status().rule);
        response.widget_info(|| WidgetInfo::selected(Role::RadioButton, true, is_ink, label()));
        if ui.is_rect_visible(rect) {
            self.paint(ui, rect.center(), SWATCH, app, state);
        }
        if is_ink || response.hovered() || response.has_focus() {
            let colour = if is_ink { theme::of(ui).accent } else { theme::of(ui).dim_text };
            ui.painter().rect_stroke(rect, 5, Stroke::new(2.0, colour), StrokeKind::Inside);
        }
        response
    }

    /// A state as a cell in it looks up close.
    pub fn paint(&mut self, ui: &Ui, middle: egui::Pos2, side: f32, app: &App, state: u8) {
        let (rule, palette) = (&app.status().rule, app.palette());
        let rect = Rect::from_center_size(middle, vec2(side, side));
        let legend = rule.rule_table().map(|table| &table.legend);
        let Some(legend) = legend.filter(|it| app.settings.look.icons && it.icon(state).is_some())
        else {
            let (fill, rim) =
                (palette.of_state(state, rule), Stroke::new(1.0, theme::of(ui).border));
            ui.painter().rect(rect, 3, theme::rgb(fill), rim, StrokeKind::Outside);
            return;
        };
        let theme = app.settings.look.theme;
        if self.of.as_ref().is_none_or(|of| (&of.0, of.1) != (rule, theme)) {
            *self = Self {
                icons: vec![None; rule.states.count() as usize],
                of: Some((rule.clone(), theme)),
            };
        }
        let icon = self.icons[usize::from(state)].get_or_insert_with(|| {
            let pixels = icon_pixels(legend, state, palette);
            let image = ColorImage::from_rgba_unmultiplied([ICON_SIDE; 2], pixels.as_flattened());
            ui.ctx().load_texture("icon", image, Default::default())
        });
        ui.painter().rect_filled(rect.expand(1.0), 3, theme::rgb(palette.empty));
        let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
        ui.painter().image(icon.id(), rect, whole, Color32::WHITE);
    }
}
