//! The panels and the canvas. They read the [`App`] and answer with [`Command`]s.

mod analysis_card;
mod answer_lists;
mod bundle;
mod canvas;
mod confirmation;
mod console;
mod dialogs;
mod edge_picker;
mod explorer;
mod field;
mod file_list;
mod file_overlays;
mod folders;
mod graph;
mod grid_tab;
mod help;
mod keys;
mod labels;
mod marks;
mod menus;
mod minimap;
mod overlays;
mod palette;
mod path_prompt;
mod pattern_tab;
mod portraits;
mod readout;
mod restore;
mod rule_list;
mod rule_tab;
mod rule_words;
mod script_question;
mod search_panel;
mod search_table;
mod side_panel;
mod slide;
mod slow_work;
mod split;
mod states;
mod status_bar;
mod tab_bar;
mod theme;
mod thumbnail;
mod time_axis;
mod timeline;
mod toolbars;
mod tour;
mod transport;
mod why;
mod why_table;
mod widgets;

use std::time::Duration;

use egui::{Frame, Margin, Rect, Ui};

use super::command::Commands;
use super::{Action, App, Command, Switch, ViewId};
use crate::view::{Covered, Offset, Rgb, Theme};

/// How often a progress bar moves.
const PROGRESS_TIME: Duration = Duration::from_millis(260);

/// What the panels remember between frames, such as half-typed text.
#[derive(Default)]
pub struct Interface {
    keys: keys::Keys,
    menus: menus::Menus,
    side_panel: side_panel::SidePanel,
    canvas: canvas::Canvas,
    tab_bar: tab_bar::TabBar,
    portraits: portraits::Portraits,
    search_table: search_table::SearchTable,
    states: states::StatePalette,
    progress: slow_work::ProgressCard,
    notices: overlays::NoticeCard,
    dialogs: dialogs::Dialogs,
    path_prompt: path_prompt::PathPrompt,
    console: console::ConsolePanel,
    script_question: script_question::ScriptQuestion,
    /// The size of the notes' card when the camera was last told of it.
    notes_size: Option<Option<egui::Vec2>>,
}

impl Interface {
    /// The panels paint no background, and leave this to the clearing of the frame. On a software
    /// adapter that saves several milliseconds.
    pub fn backdrop(theme: Theme) -> Rgb {
        let [red, green, blue, _] = theme::Colours::of(theme).panel.to_array();
        [red, green, blue]
    }

    /// For when the device that held them is gone.
    pub fn forget_textures(&mut self) {
        self.menus = Default::default();
        self.states = Default::default();
        self.dialogs.batch = Default::default();
    }

    /// Lays out one frame and applies what the user did. Each place for cells gets a paint callback
    /// that holds its [`ViewId`](super::ViewId).
    pub fn show(&mut self, ui: &mut Ui, app: &mut App) {
        theme::follow(ui, app.settings.look.theme);
        self.keys.begin_frame(ui, app);
        let mut commands = Commands::new();
        if !app.shows(Switch::FullScreen) {
            self.bars(ui, app, &mut commands);
        }
        let canvas = ui.available_rect_before_wrap();
        let views = match app.shown_search() {
            Some(search) => {
                let frame =
                    Frame::NONE.inner_margin(Margin { left: 16, right: 8, top: 12, bottom: 0 });
                let (table, portraits) = (&mut self.search_table, &mut self.portraits);
                frame.show(ui, |ui| table.show(ui, &search.haul, portraits, app, &mut commands));
                Vec::new()
            }
            None => self.cells(ui, canvas, app, &mut commands),
        };
        if !self.progress.show(ui, canvas, app, &mut commands) {
            self.notices.show(ui, canvas, app, &mut commands);
        }
        self.dialogs.show(ui, app, &mut commands);
        self.path_prompt.show(ui, app.files.paths.prompt(), &mut commands);
        self.script_question.show(ui, app, &mut commands);
        confirmation::show(ui, app, &mut commands);
        self.keys.read(ui, app, canvas, &mut commands);
        self.apply(ui, app, commands);
        // What follows lies on the cells, so it must go by the camera that they will be drawn with.
        app.prepare_frame(ui.input(|input| input.stable_dt.min(0.1)).into());
        // The explorer covers the cells, and a software adapter needs the time.
        for view in views.iter().filter(|_| app.modals.explorer.is_none()) {
            let Some(tab) = app.tabs.shown().find(|tab| view.id == ViewId::Tab(tab.id)) else {
                continue;
            };
            view.paint_cells(ui);
            let painter = marks::CellPainter::new(ui, view, app.tabs.camera_of(tab), app);
            why::paint(&painter, tab, app);
            marks::paint(&painter, tab, app);
            self.canvas.labels.paint(&painter, tab, app);
        }
        if views.is_empty() {
            return;
        }
        why::legend(ui, canvas, app);
        if let Some(command) = minimap::show(ui, canvas, app) {
            self.apply(ui, app, vec![command]);
        }
    }

    /// The canvas, and the bars and cards that lie on it.
    fn cells(
        &mut self,
        ui: &mut Ui,
        canvas: Rect,
        app: &App,
        commands: &mut Commands,
    ) -> Vec<canvas::CellView> {
        let views = self.canvas.show(ui, app, commands);
        split::show(ui, &views, app, commands);
        toolbars::show(ui, canvas, app, &mut self.states, commands);
        let notes = file_overlays::show(ui, canvas, app, commands);
        let answer = analysis_card::show(ui, canvas, &mut self.portraits, app, commands);
        self.report_covered(canvas, [notes, answer], app, commands);
        views
    }

    /// Tells the camera what lies over the cells. Only the notes move what is already in frame: they
    /// come with a file, just after it was framed.
    fn report_covered(
        &mut self,
        canvas: Rect,
        cards: [Option<Rect>; 2],
        app: &App,
        commands: &mut Commands,
    ) {
        let reach = |card: Option<Rect>, width: fn(Rect, Rect) -> f32| {
            card.map_or(Offset::ZERO, |card| {
                Offset::new(
                    width(canvas, card).round().into(),
                    (canvas.bottom() - card.top()).round().into(),
                )
            })
        };
        let covered = Covered {
            bottom: (toolbars::height(app) + overlays::INSET).into(),
            corners: [
                reach(cards[0], |canvas, card| card.right() - canvas.left()),
                reach(cards[1], |canvas, card| canvas.right() - card.left()),
            ],
        };
        let notes_size = cards[0].map(|card| card.size().round());
        let refits = self.notes_size.replace(notes_size) != Some(notes_size);
        if refits || covered != app.camera().covered() {
            commands.push(Command::SetCovered(covered, refits));
        }
    }

    fn bars(&mut self, ui: &mut Ui, app: &App, commands: &mut Commands) {
        self.menus.show(ui, app, commands);
        let shows_cells = app.shown_search().is_none();
        if shows_cells {
            status_bar::show(ui, app);
        }
        if app.shows(Switch::Panel) || !shows_cells {
            self.side_panel.show(ui, app, commands);
        }
        self.tab_bar.show(ui, app, commands);
        if !shows_cells {
            return;
        }
        if let Some(stop) = app.showing.tour {
            tour::show(ui, stop, commands);
        }
        if app.shows(Switch::Console) {
            self.console.show(ui, app, commands);
        }
        timeline::show(ui, app, commands);
        if app.shows(Switch::Graph) {
            graph::show(ui, app, commands);
        }
    }

    fn apply(&mut self, ui: &Ui, app: &mut App, commands: Commands) {
        if !commands.is_empty() || app.camera().is_gliding() {
            ui.ctx().request_repaint();
        }
        for command in commands {
            match command {
                Command::Do(Action::TypeRule) => self.side_panel.focus_rule(),
                Command::Do(Action::FocusMenus) => self.menus.wants_focus = true,
                Command::Do(Action::Toggle(Switch::Console)) => {
                    self.console.wants_focus = !app.shows(Switch::Console)
                }
                _ => {}
            }
            app.apply(command);
        }
        if app.is_busy() {
            ui.ctx().request_repaint_after(PROGRESS_TIME);
        }
    }
}
