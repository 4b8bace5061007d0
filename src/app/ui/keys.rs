//! Turns key presses into actions, unless they belong to a widget.

use egui::{Event, FocusDirection, Key, Rect, Ui};

use super::{Commands, canvas};
use crate::app::{Action, App, Command, Keymap, Pointer, ScriptCommand, script_events};
use crate::session::OnSelection;

/// What egui gives to a button, a slider or a menu that was reached with Tab.
const WIDGET_KEYS: [Key; 7] = [
    Key::Space,
    Key::Enter,
    Key::Escape,
    Key::ArrowLeft,
    Key::ArrowRight,
    Key::ArrowUp,
    Key::ArrowDown,
];

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Focus {
    #[default]
    Nothing,
    Widget,
    Text,
}

/// The keyboard's state between frames.
#[derive(Default)]
pub struct Keys {
    /// The Enter or Escape that ends typing has taken the focus away by the time we look.
    last_focus: Focus,
    /// From a click on the cells until a control is used.
    is_on_cells: bool,
    /// Whether Tab steps in this frame, as in Golly, and does not go to the first control.
    tab_steps: bool,
}

impl Keys {
    /// Call before the widgets, which would otherwise take the focus that Tab hands out.
    pub fn begin_frame(&mut self, ui: &Ui, app: &App) {
        self.tab_steps = self.last_focus == Focus::Nothing
            && (self.is_on_cells || app.settings.space_steps)
            && !ui.input(|input| input.modifiers.shift);
        if self.tab_steps {
            ui.memory_mut(|memory| memory.move_focus(FocusDirection::None));
        }
    }

    /// Call after the widgets, so that a field clicked in this frame already counts.
    pub fn read(&mut self, ui: &Ui, app: &App, cells: Rect, commands: &mut Commands) {
        let ctx = ui.ctx();
        let is_asking = app.files.paths.prompt().is_some()
            || app.files.paths.has_system_dialog()
            || app.modals.dialog().is_some()
            || app.modals.confirmation.is_some()
            || app.scripts.run.as_ref().is_some_and(|run| run.question().is_some());
        let now = match (is_asking || ctx.text_edit_focused(), ctx.egui_wants_keyboard_input()) {
            (true, _) => Focus::Text,
            (false, is_wanted) if is_wanted || ctx.any_popup_open() => Focus::Widget,
            _ => Focus::Nothing,
        };
        let focus = now.max(std::mem::replace(&mut self.last_focus, now));
        let press =
            ui.input(|input| input.pointer.interact_pos().filter(|_| input.pointer.any_pressed()));
        let is_on_cells = press.map(|pos| cells.contains(pos) && canvas::is_uncovered(ui, pos));
        self.is_on_cells = is_on_cells.unwrap_or(self.is_on_cells && focus == Focus::Nothing);

        let events = ui.input(|input| input.raw.events.clone());
        for (index, event) in events.iter().enumerate() {
            if let Some(command) = for_script(event, app, focus).filter(|_| !is_asking) {
                commands.extend(command.map(Command::from));
                continue;
            }
            // The key that types a bound symbol may have a meaning of its own, as `.` under `>` has.
            let is_symbol = matches!(events.get(index + 1), Some(Event::Text(text)) if Action::for_symbol(text).is_some());
            let command = self
                .command_for(event, app, Keymap::of(ctx, &app.settings), focus)
                .filter(|_| !is_symbol || matches!(event, Event::Text(_)));
            commands.extend(command);
        }
    }

    fn command_for(
        &self,
        event: &Event,
        app: &App,
        keymap: Keymap,
        focus: Focus,
    ) -> Option<Command> {
        let action = match *event {
            Event::Key { key, modifiers, repeat, pressed: true, .. } => {
                let action = keymap.action_for(key, modifiers)?;
                let is_ours = match focus {
                    Focus::Text => action == Action::Quit,
                    _ if key == Key::Tab && !modifiers.ctrl => self.tab_steps,
                    Focus::Widget => !WIDGET_KEYS.contains(&key),
                    Focus::Nothing => true,
                };
                if is_ours && key == Key::Enter && app.tools.paste.is_some() {
                    let place = app.tools.place.unwrap_or_default();
                    return Some(Command::Pointer(Pointer::Press { place, shift: false }));
                }
                Some(action).filter(|_| is_ours && (!repeat || action.repeats()))
            }
            _ if focus == Focus::Text => None,
            Event::Text(ref text) => Action::for_symbol(text),
            // These three never come as keys.
            Event::Cut => Some(Action::Selection(OnSelection::Cut)),
            Event::Copy => Some(Action::Selection(OnSelection::Copy)),
            Event::Paste(ref text) => return Some(Command::PasteText(text.clone())),
            _ => None,
        };
        action.map(Command::Do)
    }
}

/// None if no script has a claim on the event.
fn for_script(event: &Event, app: &App, focus: Focus) -> Option<Option<ScriptCommand>> {
    let run = app.scripts.run.as_ref()?;
    match *event {
        // Even while the console has the keyboard.
        Event::Key { key: Key::Escape, pressed: true, .. } => Some(Some(ScriptCommand::Stop)),
        Event::Key { key: Key::Q, modifiers, .. } if modifiers.command => None,
        Event::Key { .. } | Event::Text(_) if run.takes_events && focus != Focus::Text => {
            Some(script_events::of_key(event).map(ScriptCommand::Event))
        }
        _ => None,
    }
}
