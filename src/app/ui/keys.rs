//! Turns key presses into actions, unless they belong to a widget.

use egui::{Event, Key, Ui};

use super::Commands;
use crate::app::action::Action;
use crate::app::{Command, FileCommand};

/// What egui gives to a button or slider that was reached with Tab.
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

#[derive(Default)]
pub struct Keys {
    /// The Enter or Escape that ends typing has taken the focus away by the time we look.
    last_focus: Focus,
}

impl Keys {
    /// Call after the widgets, so that a field clicked in this frame already counts.
    pub fn read(&mut self, ui: &Ui, is_prompting: bool, commands: &mut Commands) {
        let now = match (ui.ctx().text_edit_focused(), ui.ctx().egui_wants_keyboard_input()) {
            _ if is_prompting => Focus::Text,
            (true, _) => Focus::Text,
            (false, true) => Focus::Widget,
            (false, false) => Focus::Nothing,
        };
        let focus = now.max(std::mem::replace(&mut self.last_focus, now));
        let action_for = |event: &Event| {
            if let Event::Paste(text) = event {
                return (focus != Focus::Text).then(|| FileCommand::OpenText(text.clone()).into());
            }
            let &Event::Key { key, modifiers, repeat, pressed: true, .. } = event else {
                return None;
            };
            let action =
                Action::for_key(key, modifiers).filter(|action| !repeat || action.repeats())?;
            let is_ours = match focus {
                Focus::Nothing => true,
                Focus::Widget => !WIDGET_KEYS.contains(&key),
                Focus::Text => action == Action::Quit,
            };
            is_ours.then_some(Command::Do(action))
        };
        ui.input(|input| commands.extend(input.raw.events.iter().filter_map(action_for)));
    }
}
