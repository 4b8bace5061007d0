//! The panels and the canvas. They read the [`App`] and answer with [`Command`]s.

mod canvas;
mod field;
mod file_menu;
mod file_overlays;
mod grid_tab;
mod keys;

mod overlays;
mod path_prompt;
mod pattern_tab;
mod readout;
mod rule_list;
mod rule_tab;
mod rule_words;
mod theme;
mod transport;
mod widgets;

use std::time::Duration;

use egui::{Align, Frame, Layout, Margin, Panel, RichText, ScrollArea, Ui};

use super::icon::icon_pixels;
use super::{App, Command};
use crate::view::Rgb;

const PANEL_WIDTH: f32 = 320.0;
/// In a window too short for this, the whole panel scrolls.
const LEAST_CONTROLS_HEIGHT: f32 = 580.0;
const LOGO_POINTS: f32 = 24.0;
const FILE_POLL_TIME: Duration = Duration::from_millis(50);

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
    path_prompt: path_prompt::PathPrompt,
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
        app.follow_files();
        let mut commands = Commands::new();
        Panel::left("panel")
            .exact_size(PANEL_WIDTH)
            .resizable(false)
            .frame(Frame::NONE.inner_margin(Margin::symmetric(16, 12)))
            .show(ui, |ui| self.panel(ui, app, &mut commands));
        let canvas = self.canvas.show(ui, app, &mut commands);
        overlays::toolbar(ui, canvas, app, &mut commands);
        overlays::notice(ui, canvas, app, &mut commands);
        file_overlays::show(ui, canvas, app, &mut commands);
        self.path_prompt.show(ui, app.files().prompt(), &mut commands);
        self.keys.read(ui, app.files().prompt().is_some(), &mut commands);

        if !commands.is_empty() || app.camera().is_gliding() {
            ui.ctx().request_repaint();
        }
        commands.into_iter().for_each(|command| app.apply(command));
        if app.files().is_busy() {
            ui.ctx().request_repaint_after(FILE_POLL_TIME);
        }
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
        self.masthead(ui, app, commands);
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

    fn masthead(&mut self, ui: &mut Ui, app: &App, commands: &mut Commands) {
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
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                file_menu::show(ui, app, commands)
            });
        });
    }
}
