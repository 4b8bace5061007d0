//! The panels and the canvas. They read the [`App`] and answer with [`Command`]s.

mod canvas;
mod field;
mod grid_tab;
mod keys;
mod numbers;
mod overlays;
mod pattern_tab;
mod readout;
mod rule_tab;
mod theme;
mod transport;
mod widgets;

use egui::{Frame, Margin, Panel, RichText, ScrollArea, Ui};

use super::icon::icon_pixels;
use super::{App, Command};
use crate::view::Rgb;

const PANEL_WIDTH: f32 = 320.0;
/// In a window too short for this, the whole panel scrolls.
const LEAST_CONTROLS_HEIGHT: f32 = 580.0;
const LOGO_POINTS: f32 = 24.0;

type Commands = Vec<Command>;

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Rules,
    Patterns,
    Grid,
}

/// What the panels remember between frames, such as half-typed text.
#[derive(Default)]
pub struct Interface {
    tab: Tab,
    keys: keys::Keys,
    canvas: canvas::Canvas,
    transport: transport::Transport,
    rule_tab: rule_tab::RuleTab,
    grid_tab: grid_tab::GridTab,
    logo: Option<egui::TextureHandle>,
}

impl Interface {
    /// The panel paints no background, and leaves this to the clearing of the frame. On a software
    /// adapter that saves several milliseconds.
    pub const BACKDROP: Rgb = [theme::PANEL.r(), theme::PANEL.g(), theme::PANEL.b()];

    /// Call once, before the first frame.
    pub fn install_theme(ctx: &egui::Context) {
        theme::install(ctx);
    }

    /// Lays out one frame and applies what the user did. Returns the place for the cells.
    pub fn show(&mut self, ui: &mut Ui, app: &mut App) -> egui::Rect {
        let mut commands = Commands::new();
        Panel::left("panel")
            .exact_size(PANEL_WIDTH)
            .resizable(false)
            .frame(Frame::NONE.inner_margin(Margin::symmetric(16, 12)))
            .show(ui, |ui| self.panel(ui, app, &mut commands));
        let canvas = self.canvas.show(ui, app, &mut commands);
        overlays::toolbar(ui, canvas, app, &mut commands);
        overlays::notice(ui, canvas, app, &mut commands);
        self.keys.read(ui, &mut commands);

        if !commands.is_empty() || app.camera().is_gliding() {
            ui.ctx().request_repaint();
        }
        commands.into_iter().for_each(|command| app.apply(command));
        app.animate(ui.input(|input| input.stable_dt.min(0.1)).into());
        canvas
    }

    fn panel(&mut self, ui: &mut Ui, app: &App, commands: &mut Commands) {
        Panel::bottom("adapter")
            .resizable(false)
            .frame(Frame::NONE.inner_margin(Margin { top: 8, ..Margin::ZERO }))
            .show(ui, |ui| readout::adapter(ui, app));
        ScrollArea::vertical().id_salt("controls").show(ui, |ui| {
            ui.set_max_height(ui.available_height().max(LEAST_CONTROLS_HEIGHT));
            self.controls(ui, app, commands);
        });
    }

    fn controls(&mut self, ui: &mut Ui, app: &App, commands: &mut Commands) {
        self.masthead(ui);
        self.transport.show(ui, app, commands);
        ui.add_space(4.0);
        readout::figures(ui, app);
        ui.add_space(4.0);
        let tabs = [(Tab::Rules, "Rules"), (Tab::Patterns, "Patterns"), (Tab::Grid, "Grid & soup")];
        widgets::tabs(ui, &mut self.tab, &tabs);
        match self.tab {
            Tab::Rules => self.rule_tab.show(ui, app, commands),
            Tab::Patterns => pattern_tab::show(ui, app, commands),
            Tab::Grid => self.grid_tab.show(ui, app, commands),
        }
    }

    fn masthead(&mut self, ui: &mut Ui) {
        let side = (LOGO_POINTS * ui.pixels_per_point()).round() as usize;
        self.logo.take_if(|logo| logo.resolution() != [side; 2]);
        let logo = self.logo.get_or_insert_with(|| {
            let image =
                egui::ColorImage::from_rgba_unmultiplied([side; 2], &icon_pixels(side as u32));
            ui.ctx().load_texture("logo", image, Default::default())
        });
        ui.horizontal(|ui| {
            ui.add(
                egui::Image::new((logo.id(), egui::Vec2::splat(LOGO_POINTS))).alt_text("A glider"),
            );
            ui.label(RichText::new("Zivot").size(20.0).color(theme::BRIGHT_TEXT));
        });
    }
}
