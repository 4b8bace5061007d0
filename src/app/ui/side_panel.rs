//! The panel at the left: the transport, the figures and the tabs.

use egui::{Frame, Margin, Panel, ScrollArea, Ui};

use super::{Commands, grid_tab, pattern_tab, readout, rule_tab, search_panel, transport, widgets};
use crate::app::App;

const WIDTH: f32 = 320.0;
/// In a window too short for this, the whole panel scrolls.
const MIN_HEIGHT: f32 = 560.0;

#[derive(Clone, Copy, Default, PartialEq)]
enum Page {
    #[default]
    Rules,
    Patterns,
    Grid,
}

/// The side panel.
#[derive(Default)]
pub struct SidePanel {
    tab: Page,
    transport: transport::Transport,
    rule_tab: rule_tab::RuleTab,
    pattern_tab: pattern_tab::PatternTab,
    grid_tab: grid_tab::GridTab,
}

impl SidePanel {
    pub fn show(&mut self, ui: &mut Ui, app: &App, commands: &mut Commands) {
        let frame = Frame::NONE.inner_margin(Margin { left: 16, right: 16, top: 12, bottom: 4 });
        Panel::left("panel").exact_size(WIDTH).resizable(false).frame(frame).show(ui, |ui| {
            ScrollArea::vertical().id_salt("controls").show(ui, |ui| {
                ui.set_max_height(ui.available_height().max(MIN_HEIGHT));
                match app.shown_search() {
                    Some(search) => search_panel::show(ui, search, commands),
                    None => self.controls(ui, app, commands),
                }
            });
        });
    }

    pub fn focus_rule(&mut self) {
        self.tab = Page::Rules;
        self.rule_tab.field.take_focus();
    }

    fn controls(&mut self, ui: &mut Ui, app: &App, commands: &mut Commands) {
        self.transport.show(ui, app, commands);
        ui.add_space(4.0);
        readout::figures(ui, app);
        ui.add_space(4.0);
        let tabs =
            [(Page::Rules, "Rules"), (Page::Patterns, "Patterns"), (Page::Grid, "Grid & soup")];
        widgets::tabs(ui, &mut self.tab, &tabs);
        match self.tab {
            Page::Rules => self.rule_tab.show(ui, app, commands),
            Page::Patterns => self.pattern_tab.show(ui, app, commands),
            Page::Grid => self.grid_tab.show(ui, app, commands),
        }
    }
}
