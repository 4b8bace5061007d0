//! What each action does, and how menus should show it.

use std::sync::Arc;

use super::workbench::{App, ClipboardRequest, Outcome};
use crate::app::files::{Export, Purpose};
use crate::app::settings::Anchor;
use crate::app::{Action, Command, Dialog, FileCommand, ScriptCommand, Shelf, Switch, Tool};
use crate::grid::{States, Symmetry};
use crate::rule::RuleAndGrid;
use crate::script::Program;
use crate::session::{Distance, OnSelection, PasteMode, Request, Speed};
use crate::view::Offset;
use crate::world::turned_on;

/// How far one press of an arrow key pans, in points.
const PAN_STEP: f64 = 60.0;
/// Showing why zooms in to this many points a cell, if the numbers would not fit.
const POINTS_TO_READ: f64 = 32.0;

impl App {
    pub fn is_enabled(&self, action: Action) -> bool {
        let (status, has_selection) = (self.status(), self.status().state.selection.is_some());
        match action {
            Action::Undo => status.undo_name.is_some() || self.can_undo_script(),
            Action::Redo => status.redo_name.is_some(),
            Action::Reload => status.origin().is_some(),
            Action::Selection(OnSelection::Fill(Symmetry::None)) => true,
            Action::Selection(_) | Action::FitSelection => has_selection,
            Action::Turn(_) => has_selection || self.tools.paste.is_some(),
            Action::NextPhase | Action::PreviousPhase => self.tools.paste.is_some(),
            Action::Export(Export::Search) => self.search.is_some(),
            Action::NextTab | Action::PreviousTab if self.search.is_some() => true,
            Action::NextTab | Action::PreviousTab | Action::SideBySide => self.tabs.all().len() > 1,
            Action::ReopenTabs => !self.files.last_tabs.tabs.is_empty(),
            Action::Toggle(Switch::Differences) => self.tabs.partner().is_some(),
            Action::Toggle(Switch::Loop) => status.state.viewer.loop_after.is_some(),
            Action::Toggle(Switch::Labels) => !status.state.viewer.labels.is_empty(),
            Action::NextState | Action::PreviousState => status.rule.states > States::TWO,
            Action::Convert(to) => {
                status.rule.with_extension(to).is_some_and(|it| it != status.rule)
            }
            _ => true,
        }
    }

    /// None for an action that is neither on nor off.
    pub fn is_on(&self, action: Action) -> Option<bool> {
        Some(match action {
            Action::Toggle(switch) => self.shows(switch),
            Action::Use(tool) => self.tools.tool == tool,
            Action::SetPasteMode(mode) => self.settings.paste_mode == mode,
            Action::SetTheme(theme) => self.settings.look.theme == theme,
            Action::SetEngine(choice) => self.tabs.active().engine == choice,
            Action::SideBySide => self.tabs.partner().is_some(),
            Action::Hyperspeed => self.status().playback.speed == Speed::Hyperspeed,
            _ => return None,
        })
    }

    pub fn shows(&self, switch: Switch) -> bool {
        let (settings, showing, tab) = (&self.settings, &self.showing, self.tabs.active());
        match switch {
            Switch::Why => showing.why,
            Switch::Notes => tab.shows_notes,
            Switch::Differences => showing.differences,
            Switch::Console => showing.console,
            Switch::Panel => showing.panel,
            Switch::FullScreen => showing.full_screen,
            Switch::Follow => tab.is_following(),
            Switch::Track => tab.tracking().is_some(),
            Switch::Loop => tab.status().loops && self.is_enabled(Action::Toggle(switch)),
            Switch::Labels => !showing.hides_labels,
            Switch::Ages => settings.look.ages,
            Switch::Trails => settings.look.trails,
            Switch::GridLines => self.look().grid_lines,
            Switch::Icons => settings.look.icons,
            Switch::Graph => settings.graph || tab.is_graph_lent,
            Switch::Logarithmic => settings.logarithmic_graph,
            Switch::LogarithmicTime => tab.has_logarithmic_time(),
            Switch::Minimap => settings.minimap,
            Switch::PauseWhenSettled => settings.pause_when_settled,
            Switch::SpaceSteps => settings.space_steps,
        }
    }

    pub(super) fn set(&mut self, switch: Switch, is_on: bool) {
        let (settings, showing, tab) =
            (&mut self.settings, &mut self.showing, self.tabs.active_mut());
        match switch {
            Switch::Why => showing.why = is_on,
            Switch::Notes => tab.shows_notes = is_on,
            Switch::Differences => showing.differences = is_on,
            Switch::Console => showing.console = is_on,
            Switch::Panel => showing.panel = is_on,
            Switch::FullScreen => showing.full_screen = is_on,
            Switch::Follow => tab.set_following(is_on),
            Switch::Track if is_on => return self.track_ship(),
            Switch::Track => tab.set_tracking(None),
            Switch::Loop => return self.request(Request::SetLooping(is_on)),
            Switch::Labels => showing.hides_labels = !is_on,
            Switch::Ages => settings.look.ages = is_on,
            Switch::Trails => settings.look.trails = is_on,
            Switch::GridLines => (settings.look.grid_lines, tab.lent_grid_lines) = (is_on, None),
            Switch::Icons => settings.look.icons = is_on,
            Switch::Graph => (settings.graph, tab.is_graph_lent) = (is_on, false),
            Switch::Logarithmic => settings.logarithmic_graph = is_on,
            Switch::LogarithmicTime => tab.chosen_logarithmic_time = Some(is_on),
            Switch::Minimap => settings.minimap = is_on,
            Switch::PauseWhenSettled => settings.pause_when_settled = is_on,
            Switch::SpaceSteps => settings.space_steps = is_on,
        }
        match switch {
            _ if !is_on => {}
            Switch::Why if !tab.can_show_why() => tab.camera.set_points_per_cell(POINTS_TO_READ),
            Switch::FullScreen => {
                self.notices.mention("press Esc while paused to leave full screen")
            }
            Switch::Logarithmic => settings.graph |= !tab.is_graph_lent,
            _ => {}
        }
    }

    pub(super) fn act(&mut self, action: Action) -> Outcome {
        let (middle, one) = (self.camera().cell_at(Offset::ZERO), Distance::Generations(1.into()));
        let is_split = self.tabs.partner().is_some();
        let (settings, tab) = (&mut self.settings, self.tabs.active_mut());
        match action {
            Action::Clear => self.clear(),
            Action::NewSoup => self.start_soup(Request::NewSoup),
            Action::Open => self.ask_for_path(Purpose::Open),
            Action::OpenClipboard => {
                self.clipboard_request =
                    Some(ClipboardRequest::Read(|text| FileCommand::OpenText(text).into()))
            }
            Action::AddFolder => self.ask_for_path(Purpose::AddFolder),
            Action::Reload => self.reload(),
            Action::Save => self.save(),
            Action::SaveAs => self.ask_for_path(Purpose::Save),
            Action::Prompt(purpose) => self
                .files
                .paths
                .prompt_for(purpose, self.files.paths.suggestion(purpose, tab.status())),
            Action::Export(Export::Animation) if self.recording.is_some() => {
                self.finish_recording()
            }
            Action::Export(export) => self.ask_for_path(Purpose::Export(export)),
            Action::RunScript => self.ask_for_path(Purpose::RunScript),
            Action::RunClipboard => {
                let run = |text| {
                    ScriptCommand::Run(Program::Text { name: "clipboard".to_owned(), text }).into()
                };
                self.clipboard_request = Some(ClipboardRequest::Read(run))
            }
            Action::NewTab => self.new_tab(),
            Action::CloseTab => self.close_tab(self.tabs.active().id),
            Action::NextTab => self.show_tab(self.tabs.neighbour(1)),
            Action::PreviousTab => self.show_tab(self.tabs.neighbour(-1)),
            Action::ReopenTabs => self.reopen_tabs(),
            Action::SideBySide if is_split => self.tabs.unsplit(),
            Action::SideBySide => self.show_beside(self.tabs.successor(self.tabs.active().id)),
            Action::Quit => self.quit(),

            Action::Undo => self.undo(),
            Action::Redo => self.request(Request::Redo),
            Action::CopyForForum => self.copy_for_forum(),
            Action::CopyApgcode => self.copy_apgcode(),
            Action::Paste => {
                self.clipboard_request = Some(ClipboardRequest::Read(Command::PasteText))
            }
            Action::SetPasteMode(mode) => settings.paste_mode = mode,
            Action::NextPasteMode => {
                settings.paste_mode = after(settings.paste_mode, &PasteMode::ALL)
            }
            Action::NextAnchor => {
                settings.paste_anchor = after(settings.paste_anchor, &Anchor::ALL)
            }
            Action::NextPhase => self.step_paste(1),
            Action::PreviousPhase => self.step_paste(-1),
            Action::Use(tool) => (self.tools.tool, self.tools.paste) = (tool, None),
            Action::NextTool => self.tools.tool = after(self.tools.tool, &Tool::ON_TOOLBAR),
            Action::NextState => self.tools.change_ink(1, tab.status().rule.states),
            Action::PreviousState => self.tools.change_ink(-1, tab.status().rule.states),
            Action::SelectAll => self.request(Request::SelectAll),
            // With nothing selected, this makes a new soup.
            Action::Selection(what @ OnSelection::Fill(Symmetry::None)) => {
                self.start_soup(Request::Selection(what))
            }
            Action::Selection(what) => self.request(Request::Selection(what)),
            Action::Turn(turn) => match &self.tools.paste {
                Some(paste) => {
                    let turned = turned_on(tab.status().rule.lattice(), paste, turn)?;
                    self.tools.hold(turned)
                }
                None => self.request(Request::Turn(turn)),
            },
            Action::MoveFrame(way) => self.request(Request::MoveFrame { step: way.step(), middle }),
            Action::Stretch(way) => {
                self.request(Request::StretchFrame { step: way.step(), middle })
            }

            Action::RunOrPause => self.request(Request::RunOrPause),
            Action::Pause => self.escape(),
            Action::StepOne => self.request(Request::Step(one)),
            Action::Step => self.request(Request::Step(Distance::StepSize)),
            Action::BackOne => self.request(Request::StepBack(one)),
            Action::Back => self.request(Request::StepBack(Distance::StepSize)),
            Action::Reset => self.request(Request::Reset),
            Action::Faster => self.request(Request::Faster),
            Action::Slower => self.request(Request::Slower),
            Action::Hyperspeed => self.request(Request::ToggleHyperspeed),
            Action::UsualSpeed => {
                self.request(Request::SetSpeed(Speed::default()));
                self.request(Request::SetStepSize(1.into()));
            }
            Action::SetEngine(choice) => self.set_engine(choice),
            Action::Convert(to) => match tab.status().rule.with_extension(to) {
                Some(rule) => self.apply(Command::SetRule(RuleAndGrid { rule, grid: None })),
                None => self
                    .notices
                    .mention("only a two-state rule on the nearest cells can be converted"),
            },
            Action::Compare => self.compare_rules(),
            Action::Ask(query) => self.analyse(query)?,
            Action::Search => self.search_present_rule()?,
            Action::Tour => self.visit(0),

            Action::Fit => tab.fit(),
            Action::FitSelection => match tab.status().state.selection {
                Some(area) => tab.camera_by_hand().frame_cells(Some(area.into()), 0),
                None => self.notices.mention("nothing is selected"),
            },
            Action::ZoomIn => tab.camera_for_zoom(2.0).glide_in(1.0),
            Action::ZoomOut => tab.camera.glide_in(-1.0),
            Action::Scale(points) => {
                let factor = f64::from(points) / tab.camera.points_per_cell();
                tab.camera_for_zoom(factor).set_points_per_cell(points.into());
            }
            Action::Pan(direction) => {
                let [x, y] = direction.step().coordinates().map(|it| it as f64 * PAN_STEP);
                tab.camera_by_hand().glide_by(Offset::new(x, y));
            }
            Action::SetTheme(theme) => settings.look.theme = theme,
            Action::Toggle(switch) => self.set(switch, !self.shows(switch)),
            Action::Show(Dialog::Explorer) => self.explore(Shelf::Named)?,
            Action::Show(Dialog::Restore) => {
                if !self.offer_to_restore() {
                    self.notices.mention("there is no unsaved work to restore");
                }
            }
            Action::Show(Dialog::Slide) => self.begin_slide(),
            Action::Show(Dialog::Label) => self.begin_label(),
            Action::Show(dialog) => self.modals.show(Some(dialog)),
            // The panels move the keyboard's focus, once they are in sight.
            Action::TypeRule => (self.showing.panel, self.showing.full_screen) = (true, false),
            Action::FocusMenus => self.showing.full_screen = false,
        }
        Ok(())
    }

    fn undo(&mut self) {
        self.showing.stacked = Arc::default();
        if self.can_undo_script() { self.undo_script() } else { self.request(Request::Undo) }
    }

    /// Ends one thing, the most pressing first.
    fn escape(&mut self) {
        if self.cancel_work(false) {
            return;
        }
        if self.tools.paste.take().is_some() {
            self.notices.clear();
        } else if self.status().is_at_rest() && !self.has_jobs() {
            self.showing.full_screen = false;
        } else {
            self.request(Request::Stop);
        }
    }
}

/// Going round from the last to the first.
fn after<T: Copy + PartialEq>(current: T, all: &[T]) -> T {
    all.iter().position(|&it| it == current).map_or(all[0], |at| all[(at + 1) % all.len()])
}
