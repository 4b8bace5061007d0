//! The grid's size and edge, the soup, the memory for history, and the engine.

use egui::{Button, RichText, ScrollArea, Ui, vec2};

use super::Commands;
use super::edge_picker::EdgePicker;
use super::field::Field;
use super::widgets::{self, action_button, captioned};
use crate::app::action::Action;
use crate::app::{App, Command};
use crate::engine::EngineChoice;
use crate::grid::{Edge, Grid, Size, Soup};
use crate::history::HistoryLimit;
use crate::words::{grouped, parse_grouped, sentence};

const PRESET_SIDES: [u64; 4] = [256, 2048, 16384, 65536];

/// The panel's page for the grid, the soup, history and the engine.
#[derive(Default)]
pub struct GridTab {
    size: Field,
    edge: EdgePicker,
    seed: Field,
    history: Field,
    /// Where the density slider is held. The soup is made when it is let go.
    held_percent: Option<usize>,
}

impl GridTab {
    pub fn show(&mut self, ui: &mut Ui, app: &App, commands: &mut Commands) {
        ScrollArea::vertical().id_salt("grid").auto_shrink(false).show(ui, |ui| {
            ui.add_space(4.0);
            widgets::heading(ui, "Grid");
            self.size(ui, app, commands);
            commands.extend(self.edge.show(ui, app.status().grid).map(Command::SetGrid));
            ui.add_space(10.0);
            widgets::heading(ui, "Soup");
            captioned(ui, "Density", |ui| self.density(ui, app, commands));
            captioned(ui, "Seed", |ui| self.seed(ui, app, commands));
            if self.seed.draft().is_some_and(|draft| parse_grouped(draft).is_none()) {
                widgets::complaint(ui, "A seed is a whole number from 0 to 2^64 − 1.");
            }
            captioned(ui, "", |ui| soup_buttons(ui, app, commands));
            ui.add_space(10.0);
            widgets::heading(ui, "History");
            self.history(ui, app, commands);
            ui.add_space(10.0);
            widgets::heading(ui, "Engine");
            ui.horizontal(|ui| engine(ui, app, commands));
        });
    }

    fn size(&mut self, ui: &mut Ui, app: &App, commands: &mut Commands) {
        let grid = app.status().grid;
        let shown = format!("{} × {}", grid.size.width, grid.size.height);
        let typed = captioned(ui, "Size", |ui| {
            self.size.show(ui, "Size", shown, ui.available_width(), |text| text.parse().ok()).1
        });
        let preset = captioned(ui, "", |ui| presets(ui, grid.size));
        if let Some(size) = preset.or(typed) {
            self.size.discard();
            commands.push(Command::SetGrid(Grid { size, ..grid }));
        }
        let note = match self.size.draft().map(str::parse::<Size>) {
            Some(Err(error)) => return widgets::complaint(ui, &sentence(&error.to_string())),
            Some(Ok(size)) => format!("Press Enter for {size}, which keeps the live cells."),
            None if grid.is_bounded() => {
                format!("{} cells. A new size keeps the live ones.", grouped(grid.size.area()))
            }
            None if grid.edge() == Edge::Open => {
                "The plane has no edge. Soup fills this size.".to_owned()
            }
            None if grid.edges[0] == Edge::Open => {
                "A tube, open left and right. Soup fills this size.".to_owned()
            }
            None => "A tube, open above and below. Soup fills this size.".to_owned(),
        };
        widgets::note(ui, &note);
    }

    fn history(&mut self, ui: &mut Ui, app: &App, commands: &mut Commands) {
        let shown = format!("{} MiB", grouped(app.settings.history_mebibytes));
        let parse =
            |text: &str| parse_grouped(text.trim().trim_end_matches("MiB")).filter(|&it| it > 0);
        let typed = captioned(ui, "Limit", |ui| {
            self.history.show(ui, "History limit", shown, ui.available_width(), parse).1
        });
        commands
            .extend(typed.map(|mebibytes| Command::SetHistoryLimit(HistoryLimit { mebibytes })));
        let used = grouped(app.status().history_bytes.div_ceil(1 << 20));
        widgets::note(ui, &format!("Undo and the timeline use {used} MiB."));
    }

    fn density(&mut self, ui: &mut Ui, app: &App, commands: &mut Commands) {
        let (grid, soup) = (app.status().grid, app.status().state.soup);
        let mut percent = self.held_percent.unwrap_or((100.0 * soup.density).round() as usize);
        let response =
            widgets::slider(ui, "Density", &mut percent, 100, ui.available_width() - 44.0)
                .on_hover_text("The share of cells that start alive");
        ui.label(format!("{percent}%"));
        if response.changed() {
            self.held_percent = Some(percent);
        }
        if let Some(percent) = self.held_percent.take_if(|_| !response.is_pointer_button_down_on())
        {
            commands
                .push(Command::Randomise(grid, Soup { density: percent as f64 / 100.0, ..soup }));
        }
    }

    fn seed(&mut self, ui: &mut Ui, app: &App, commands: &mut Commands) {
        let (grid, soup) = (app.status().grid, app.status().state.soup);
        let (response, typed) =
            self.seed.show(ui, "Seed", soup.seed.to_string(), ui.available_width(), parse_grouped);
        response.on_hover_text("The same seed, density and size always give the same cells");
        commands.extend(typed.map(|seed| Command::Randomise(grid, Soup { seed, ..soup })));
    }
}

/// Returns the size that was clicked.
fn presets(ui: &mut Ui, current: Size) -> Option<Size> {
    ui.spacing_mut().button_padding.x = 0.0;
    let button_size = vec2(widgets::share_of_row(ui, PRESET_SIDES.len()), 26.0);
    let mut clicked = None;
    for side in PRESET_SIDES {
        let size = Size::new(side, side);
        let button = Button::new(RichText::new(format!("{side}²")).size(12.0));
        if ui.add_sized(button_size, button.selected(size == current)).clicked() {
            clicked = Some(size);
        }
    }
    clicked
}

fn engine(ui: &mut Ui, app: &App, commands: &mut Commands) {
    ui.spacing_mut().button_padding.x = 0.0;
    let size = vec2(widgets::share_of_row(ui, 4), 26.0);
    for (choice, face) in [
        (EngineChoice::Auto, "Auto"),
        (EngineChoice::Gpu, "GPU"),
        (EngineChoice::Cpu, "CPU"),
        (EngineChoice::HashLife, "HashLife"),
    ] {
        let button = Button::new(face).selected(app.tabs.active().engine == choice).min_size(size);
        action_button(ui, app, Action::SetEngine(choice), button, commands);
    }
}

fn soup_buttons(ui: &mut Ui, app: &App, commands: &mut Commands) {
    let (grid, soup) = (app.status().grid, app.status().state.soup);
    let size = vec2(widgets::share_of_row(ui, 2), 26.0);
    let again = ui.add(Button::new("This soup").min_size(size));
    // A seed typed just before this click has already been used.
    if again.on_hover_text("Fill the grid from this seed").clicked() && commands.is_empty() {
        commands.push(Command::Randomise(grid, soup));
    }
    action_button(
        ui,
        app,
        Action::NewSoup,
        Button::new(Action::NewSoup.binding().label).min_size(size),
        commands,
    );
}
