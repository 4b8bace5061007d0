//! What each action does, and how menus should show it.

use super::{App, ClipboardRequest, Outcome};
use crate::app::files::{Export, Purpose};
use crate::app::settings::Anchor;
use crate::app::{
    Action, Command, Dialog, FileCommand, OnSelection, PasteMode, Pointer, Shelf, Switch, Tool,
};
use crate::grid::Symmetry;
use crate::view::Offset;
use crate::world::Speed;

/// How far one press of an arrow key pans, in points.
const PAN_STEP: f64 = 60.0;
/// Showing why zooms in to this many points a cell, if the numbers would not fit.
const POINTS_TO_READ: f64 = 32.0;

impl App {
    pub fn is_enabled(&self, action: Action) -> bool {
        match action {
            Action::Undo => self.undo_name().is_some(),
            Action::Redo => self.redo_name().is_some(),
            Action::Reload => self.desk.document.origin().is_some(),
            Action::Selection(OnSelection::Fill(Symmetry::None)) => true,
            Action::Selection(_) => self.desk.selection.is_some(),
            Action::Turn(_) => self.desk.selection.is_some() || self.ghost.is_some(),
            _ => true,
        }
    }

    /// None for an action that is neither on nor off.
    pub fn is_on(&self, action: Action) -> Option<bool> {
        Some(match action {
            Action::Toggle(switch) => self.shows(switch),
            Action::Use(tool) => self.hand.tool == tool,
            Action::SetPasteMode(mode) => self.settings.paste_mode == mode,
            Action::SetTheme(theme) => self.settings.look.theme == theme,
            Action::Compare => self.rival.is_some(),
            _ => return None,
        })
    }

    pub fn shows(&self, switch: Switch) -> bool {
        let (settings, showing) = (&self.settings, &self.showing);
        match switch {
            Switch::Why => showing.why,
            Switch::Notes => showing.notes,
            Switch::Panel => showing.panel,
            Switch::FullScreen => showing.full_screen,
            Switch::Follow => showing.following,
            Switch::Ages => settings.look.ages,
            Switch::Trails => settings.look.trails,
            Switch::GridLines => settings.look.grid_lines,
            Switch::Graph => settings.graph || showing.is_graph_lent,
            Switch::Logarithmic => settings.logarithmic_graph,
            Switch::Minimap => settings.minimap,
            Switch::PauseWhenSettled => settings.pause_when_settled,
            Switch::SpaceSteps => settings.space_steps,
        }
    }

    fn toggle(&mut self, switch: Switch) {
        let (settings, showing) = (&mut self.settings, &mut self.showing);
        match switch {
            Switch::Graph => settings.graph |= std::mem::take(&mut showing.is_graph_lent),
            Switch::Follow => showing.is_following_lent = false,
            _ => {}
        }
        *match switch {
            Switch::Why => &mut showing.why,
            Switch::Notes => &mut showing.notes,
            Switch::Panel => &mut showing.panel,
            Switch::FullScreen => &mut showing.full_screen,
            Switch::Follow => &mut showing.following,
            Switch::Ages => &mut settings.look.ages,
            Switch::Trails => &mut settings.look.trails,
            Switch::GridLines => &mut settings.look.grid_lines,
            Switch::Graph => &mut settings.graph,
            Switch::Logarithmic => &mut settings.logarithmic_graph,
            Switch::Minimap => &mut settings.minimap,
            Switch::PauseWhenSettled => &mut settings.pause_when_settled,
            Switch::SpaceSteps => &mut settings.space_steps,
        } ^= true;
        match switch {
            _ if !self.shows(switch) => {}
            Switch::Why if !self.can_show_why() => self.camera.set_points_per_cell(POINTS_TO_READ),
            Switch::FullScreen => self.mention("press F11 to leave full screen"),
            Switch::Logarithmic => self.settings.graph |= !self.showing.is_graph_lent,
            Switch::Follow => self.follow_census(),
            _ => {}
        }
    }

    /// Some actions mean another thing while a paste is held, or with nothing selected.
    pub(super) fn as_meant(&self, command: Command) -> Command {
        match command {
            Command::Do(Action::Selection(OnSelection::Fill(Symmetry::None)))
                if self.desk.selection.is_none() =>
            {
                Command::Do(Action::NewSoup)
            }
            Command::Do(Action::RunOrPause) if self.live.timeline().seeking().is_some() => {
                Command::Do(Action::Pause)
            }
            command => command,
        }
    }

    /// The command that stamps the paste where it is.
    pub fn stamping(&self) -> Option<Command> {
        let place = self.hand.place.unwrap_or_default();
        self.ghost.as_ref().map(|_| Command::Pointer(Pointer::Press { place, shift: false }))
    }

    pub(super) fn act(&mut self, action: Action) -> Outcome {
        let (playback, settings) = (self.live.playback(), &mut self.settings);
        match action {
            Action::Clear => self.clear()?,
            Action::NewSoup => self.sow(self.world().grid(), self.fresh_soup())?,
            Action::Open => self.ask_for_path(Purpose::Open),
            Action::OpenClipboard => self.read_clipboard(|text| FileCommand::OpenText(text).into()),
            Action::Reload => self.reload(),
            Action::Save => self.save()?,
            Action::SaveAs => self.ask_for_path(Purpose::Save),
            Action::Prompt(purpose) => self.files.prompt_for(purpose, self.suggested_path(purpose)),
            Action::Export(Export::Animation) if self.recording.is_some() => {
                self.finish_recording()
            }
            Action::Export(export) => self.ask_for_path(Purpose::Export(export)),
            Action::Quit => self.quit()?,

            Action::Undo => self.undo()?,
            Action::Redo => self.redo()?,
            Action::Paste => self.read_clipboard(Command::PasteText),
            Action::SetPasteMode(mode) => settings.paste_mode = mode,
            Action::NextPasteMode => {
                settings.paste_mode = after(settings.paste_mode, &PasteMode::ALL)
            }
            Action::NextAnchor => {
                settings.paste_anchor = after(settings.paste_anchor, &Anchor::ALL)
            }
            Action::Use(tool) => (self.hand.tool, self.ghost) = (tool, None),
            Action::NextTool => self.hand.tool = after(self.hand.tool, &Tool::ON_TOOLBAR),
            Action::SelectAll => self.select_all()?,
            Action::Selection(what) => self.act_on_selection(what)?,
            Action::Turn(turn) => self.turn(turn)?,
            Action::MoveFrame(direction) => self.move_frame(direction.step()),
            Action::Stretch(direction) => self.stretch_frame(direction.step()),

            Action::RunOrPause => self.live.set_running(!playback.is_running()),
            Action::Pause if self.files.loading().is_some() => self.files.cancel_loading(),
            Action::Pause if self.ghost.is_some() => (self.ghost, self.notice) = (None, None),
            Action::Pause if self.live.wait().is_none() => self.showing.full_screen = false,
            Action::Pause => self.stop(),
            Action::StepOne => self.live.step(1),
            Action::Step => self.live.step(playback.step_size()),
            Action::BackOne => self.go_back(1)?,
            Action::Back => self.go_back(playback.step_size())?,
            Action::Reset => self.reset()?,
            Action::Faster => self.choose_speed(playback.speed.faster()),
            Action::Slower => self.choose_speed(playback.speed.slower()),
            Action::UsualSpeed => {
                self.choose_speed(Speed::default());
                self.live.set_step_size(1);
            }
            Action::Compare => self.toggle_comparing()?,
            Action::Ask(query) => self.ask(query)?,
            Action::Tour => self.visit(0)?,

            Action::Fit => self.fit(),
            Action::ZoomIn => self.camera_for_zoom(2.0).glide_in(1.0),
            Action::ZoomOut => self.camera.glide_in(-1.0),
            Action::Scale(points) => {
                let factor = f64::from(points) / self.camera.points_per_cell();
                self.camera_for_zoom(factor).set_points_per_cell(points.into());
            }
            Action::Pan(direction) => {
                let [x, y] = direction.step().coordinates().map(|it| it as f64 * PAN_STEP);
                self.camera_by_hand().glide_by(Offset::new(x, y));
            }
            Action::SetTheme(theme) => settings.look.theme = theme,
            Action::Toggle(switch) => self.toggle(switch),
            Action::Show(Dialog::Explorer) => self.explore(Shelf::Named)?,
            Action::Show(Dialog::Restore) => {
                if !self.offer_to_restore() {
                    self.mention("there is no unsaved work to restore");
                }
            }
            Action::Show(dialog) => self.dialog = Some(dialog),
            // The panels move the keyboard's focus, once they are in sight.
            Action::TypeRule => (self.showing.panel, self.showing.full_screen) = (true, false),
            Action::FocusMenus => self.showing.full_screen = false,
        }
        Ok(())
    }

    fn read_clipboard(&mut self, answer: fn(String) -> Command) {
        self.clipboard_request = Some(ClipboardRequest::Read(answer));
    }
}

/// Going round from the last to the first.
fn after<T: Copy + PartialEq>(current: T, all: &[T]) -> T {
    all.iter().position(|&it| it == current).map_or(all[0], |at| all[(at + 1) % all.len()])
}
