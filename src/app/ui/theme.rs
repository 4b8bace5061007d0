//! Colours, type and spacing.

use egui::{Color32, CornerRadius, FontId, Stroke, TextStyle, Theme, vec2};

use crate::view::Palette;

pub const PANEL: Color32 = Color32::from_rgb(20, 25, 34);
pub const WELL: Color32 = rgb(Palette::NIGHT.empty);
pub const CONTROL: Color32 = Color32::from_rgb(36, 44, 58);
pub const HOVERED: Color32 = Color32::from_rgb(49, 60, 78);
pub const SELECTED: Color32 = Color32::from_rgb(22, 78, 86);
pub const BORDER: Color32 = Color32::from_rgb(44, 54, 71);
pub const TEXT: Color32 = Color32::from_rgb(214, 222, 234);
pub const BRIGHT_TEXT: Color32 = Color32::from_rgb(244, 248, 252);
pub const DIM_TEXT: Color32 = Color32::from_rgb(150, 163, 183);
pub const ACCENT: Color32 = Color32::from_rgb(104, 222, 190);
pub const ALIVE: Color32 = rgb(Palette::NIGHT.alive);
pub const ERROR: Color32 = Color32::from_rgb(255, 148, 138);
pub const RADIUS: u8 = 6;

pub const fn rgb([red, green, blue]: [u8; 3]) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

pub fn install(ctx: &egui::Context) {
    ctx.set_theme(Theme::Dark);
    ctx.style_mut_of(Theme::Dark, |style| {
        style.text_styles.extend([
            (TextStyle::Small, FontId::proportional(12.0)),
            (TextStyle::Body, FontId::proportional(14.0)),
            (TextStyle::Button, FontId::proportional(14.0)),
            (TextStyle::Monospace, FontId::monospace(14.0)),
        ]);
        style.interaction.selectable_labels = false;
        style.spacing.item_spacing = vec2(6.0, 8.0);
        style.spacing.button_padding = vec2(10.0, 5.0);
        style.spacing.interact_size = vec2(28.0, 26.0);
        style.spacing.slider_rail_height = 4.0;
        style.spacing.tooltip_width = 300.0;
        // A thin bar that always shows, so that nobody misses the rest of a list.
        style.spacing.scroll.dormant_handle_opacity = 0.3;
        style.spacing.scroll.floating_allocated_width = 6.0;
        paint(&mut style.visuals);
    });
}

fn paint(visuals: &mut egui::Visuals) {
    visuals.panel_fill = PANEL;
    visuals.window_fill = PANEL;
    visuals.window_stroke = Stroke::new(1.0, BORDER);
    visuals.extreme_bg_color = WELL;
    visuals.weak_text_color = Some(DIM_TEXT);
    visuals.error_fg_color = ERROR;
    visuals.selection.bg_fill = SELECTED;
    visuals.selection.stroke = Stroke::new(1.0, ALIVE);
    visuals.slider_trailing_fill = true;
    visuals.handle_shape = egui::style::HandleShape::Circle;
    // Blinking would wake a paused window twice a second.
    visuals.text_cursor.blink = false;
    visuals.text_cursor.stroke.color = ACCENT;
    let widgets = &mut visuals.widgets;
    for (state, fill, text, border) in [
        (&mut widgets.noninteractive, PANEL, TEXT, BORDER),
        (&mut widgets.inactive, CONTROL, TEXT, CONTROL),
        (&mut widgets.hovered, HOVERED, BRIGHT_TEXT, HOVERED),
        (&mut widgets.active, HOVERED, BRIGHT_TEXT, ACCENT),
        (&mut widgets.open, HOVERED, BRIGHT_TEXT, HOVERED),
    ] {
        (state.bg_fill, state.weak_bg_fill) = (fill, fill);
        state.fg_stroke = Stroke::new(1.0, text);
        state.bg_stroke = Stroke::new(1.0, border);
        state.corner_radius = CornerRadius::same(RADIUS);
        state.expansion = 0.0;
    }
}
