//! Colours, type and spacing.

use egui::{Color32, CornerRadius, FontId, Id, Stroke, TextStyle, Ui, vec2};

use crate::view::Theme;

pub const RADIUS: u8 = 6;

/// The colours of the panels in one theme.
#[derive(Clone, Copy)]
pub struct Colours {
    pub panel: Color32,
    pub well: Color32,
    pub control: Color32,
    pub hovered: Color32,
    pub selected: Color32,
    pub border: Color32,
    pub text: Color32,
    pub bright_text: Color32,
    pub dim_text: Color32,
    pub accent: Color32,
    pub error: Color32,
}

impl Colours {
    const NIGHT: Self = Self {
        panel: rgb([20, 25, 34]),
        well: rgb([9, 13, 20]),
        control: rgb([36, 44, 58]),
        hovered: rgb([49, 60, 78]),
        selected: rgb([22, 78, 86]),
        border: rgb([44, 54, 71]),
        text: rgb([214, 222, 234]),
        bright_text: rgb([244, 248, 252]),
        dim_text: rgb([150, 163, 183]),
        accent: rgb([104, 222, 190]),
        error: rgb([255, 148, 138]),
    };

    const PAPER: Self = Self {
        panel: rgb([242, 240, 234]),
        well: rgb([254, 253, 250]),
        control: rgb([225, 222, 213]),
        hovered: rgb([210, 206, 195]),
        selected: rgb([190, 220, 234]),
        border: rgb([208, 204, 194]),
        text: rgb([32, 38, 48]),
        bright_text: rgb([10, 14, 22]),
        dim_text: rgb([82, 88, 100]),
        accent: rgb([10, 100, 146]),
        error: rgb([180, 36, 28]),
    };

    const CLASSIC: Self = Self {
        panel: rgb([31, 31, 31]),
        well: rgb([19, 19, 19]),
        control: rgb([52, 52, 52]),
        hovered: rgb([68, 68, 68]),
        selected: rgb([44, 84, 48]),
        border: rgb([62, 62, 62]),
        text: rgb([222, 222, 222]),
        dim_text: rgb([164, 164, 164]),
        accent: rgb([136, 214, 130]),
        ..Self::NIGHT
    };

    const COLOUR_SAFE: Self = Self {
        selected: rgb([30, 68, 126]),
        accent: rgb([126, 196, 255]),
        error: rgb([255, 190, 70]),
        ..Self::NIGHT
    };

    pub fn of(theme: Theme) -> &'static Self {
        match theme {
            Theme::Night => &Self::NIGHT,
            Theme::Paper => &Self::PAPER,
            Theme::Classic => &Self::CLASSIC,
            Theme::ColourSafe => &Self::COLOUR_SAFE,
        }
    }
}

pub const fn rgb([red, green, blue]: [u8; 3]) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

fn installed(ui: &Ui) -> Option<Theme> {
    ui.data(|data| data.get_temp(Id::NULL))
}

pub fn of(ui: &Ui) -> &'static Colours {
    Colours::of(installed(ui).unwrap_or_default())
}

/// Call at the start of each frame.
pub fn follow(ui: &mut Ui, theme: Theme) {
    if installed(ui) == Some(theme) {
        return;
    }
    let (ctx, kind) =
        (ui.ctx().clone(), if theme.is_light() { egui::Theme::Light } else { egui::Theme::Dark });
    ctx.data_mut(|data| data.insert_temp(Id::NULL, theme));
    ctx.set_theme(kind);
    ctx.style_mut_of(kind, |style| {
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
        paint(&mut style.visuals, Colours::of(theme));
    });
    ui.set_style(ctx.style_of(kind));
}

fn paint(visuals: &mut egui::Visuals, colours: &Colours) {
    let Colours { panel, control, hovered, border, text, bright_text, accent, .. } = *colours;
    (visuals.panel_fill, visuals.window_fill) = (panel, panel);
    visuals.window_stroke = Stroke::new(1.0, border);
    visuals.extreme_bg_color = colours.well;
    visuals.weak_text_color = Some(colours.dim_text);
    visuals.error_fg_color = colours.error;
    visuals.selection.bg_fill = colours.selected;
    visuals.selection.stroke = Stroke::new(1.0, bright_text);
    visuals.slider_trailing_fill = true;
    visuals.handle_shape = egui::style::HandleShape::Circle;
    // Blinking would wake a paused window twice a second.
    visuals.text_cursor.blink = false;
    visuals.text_cursor.stroke.color = accent;
    let widgets = &mut visuals.widgets;
    for (state, fill, text, border) in [
        (&mut widgets.noninteractive, panel, text, border),
        (&mut widgets.inactive, control, text, control),
        (&mut widgets.hovered, hovered, bright_text, hovered),
        (&mut widgets.active, hovered, bright_text, accent),
        (&mut widgets.open, hovered, bright_text, hovered),
    ] {
        (state.bg_fill, state.weak_bg_fill) = (fill, fill);
        state.fg_stroke = Stroke::new(1.0, text);
        state.bg_stroke = Stroke::new(1.0, border);
        state.corner_radius = CornerRadius::same(RADIUS);
        state.expansion = 0.0;
    }
}
