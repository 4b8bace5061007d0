//! The commands that a key or a button can name: one table of labels, hints and keys.

use egui::{Key, KeyboardShortcut, Modifiers};

use super::Tool;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    RunOrPause,
    Pause,
    StepOne,
    Step,
    Reset,
    Clear,
    NewSoup,
    Faster,
    Slower,
    Fit,
    ZoomIn,
    ZoomOut,
    PanLeft,
    PanRight,
    PanUp,
    PanDown,
    Use(Tool),
    Open,
    OpenClipboard,
    Reload,
    SaveAs,
    ShowNotes,
    Quit,
}

pub struct Binding {
    pub action: Action,
    pub label: &'static str,
    pub hint: &'static str,
    pub modifiers: Modifiers,
    /// The first is the one that tooltips show.
    pub keys: &'static [Key],
}

const fn plain(
    action: Action,
    label: &'static str,
    keys: &'static [Key],
    hint: &'static str,
) -> Binding {
    Binding { action, label, hint, modifiers: Modifiers::NONE, keys }
}

const fn ctrl(
    action: Action,
    label: &'static str,
    keys: &'static [Key],
    hint: &'static str,
) -> Binding {
    Binding { action, label, hint, modifiers: Modifiers::COMMAND, keys }
}

const fn ctrl_shift(
    action: Action,
    label: &'static str,
    keys: &'static [Key],
    hint: &'static str,
) -> Binding {
    Binding { action, label, hint, modifiers: Modifiers::COMMAND.plus(Modifiers::SHIFT), keys }
}

/// A shortcut with Shift comes before the same one without.
#[rustfmt::skip]
const BINDINGS: [Binding; 25] = [
    plain(Action::RunOrPause, "Run", &[Key::Space, Key::Enter], "Run or pause"),
    plain(Action::Pause, "Stop", &[Key::Escape], "Pause, and give up a step that is under way"),
    plain(Action::StepOne, "+1", &[Key::Period], "Advance one generation"),
    plain(Action::Step, "Step", &[Key::Backslash], "Advance by the step size"),
    ctrl_shift(Action::OpenClipboard, "Open clipboard", &[Key::O], "Open the pattern that is on the clipboard"),
    ctrl_shift(Action::Reload, "Reload", &[Key::R], "Read the file again"),
    ctrl(Action::Open, "Open…", &[Key::O], "Open a pattern file"),
    ctrl(Action::SaveAs, "Save as…", &[Key::S], "Save this generation"),
    plain(Action::ShowNotes, "Notes", &[Key::I], "Show the pattern's name, author and comments"),
    ctrl(Action::Reset, "Reset", &[Key::R], "Go back to the starting cells"),
    ctrl(Action::Clear, "Clear", &[Key::N], "Empty the grid"),
    ctrl(Action::NewSoup, "New soup", &[Key::Num5], "Fill the grid at random, from a new seed"),
    plain(Action::Faster, "Faster", &[Key::Plus, Key::Equals], "Faster"),
    plain(Action::Slower, "Slower", &[Key::Minus], "Slower"),
    plain(Action::Fit, "Fit", &[Key::F], "Bring every live cell into view"),
    plain(Action::ZoomIn, "Zoom in", &[Key::CloseBracket], "Zoom in; the wheel zooms at the pointer"),
    plain(Action::ZoomOut, "Zoom out", &[Key::OpenBracket], "Zoom out; the wheel zooms at the pointer"),
    plain(Action::PanLeft, "Left", &[Key::ArrowLeft], "Look further left"),
    plain(Action::PanRight, "Right", &[Key::ArrowRight], "Look further right"),
    plain(Action::PanUp, "Up", &[Key::ArrowUp], "Look further up"),
    plain(Action::PanDown, "Down", &[Key::ArrowDown], "Look further down"),
    plain(Action::Use(Tool::Pan), "Pan", &[Key::F5], "Drag to move the view; the middle button always does"),
    plain(Action::Use(Tool::Draw), "Draw", &[Key::F2], "Drag to bring cells to life"),
    plain(Action::Use(Tool::Erase), "Erase", &[Key::E], "Drag to erase cells"),
    ctrl(Action::Quit, "Quit", &[Key::Q], "Close the window"),
];

impl Action {
    pub fn binding(self) -> &'static Binding {
        let found = BINDINGS.iter().find(|binding| binding.action == self);
        found.expect("every action has a row in the table")
    }

    pub fn shortcut(self) -> KeyboardShortcut {
        KeyboardShortcut::new(self.binding().modifiers, self.binding().keys[0])
    }

    /// Shift and Alt are let through, since some layouts need them for these symbols.
    pub fn for_key(key: Key, pressed: Modifiers) -> Option<Self> {
        let matches = |binding: &&Binding| {
            binding.keys.contains(&key) && pressed.matches_logically(binding.modifiers)
        };
        BINDINGS.iter().find(matches).map(|binding| binding.action)
    }

    /// Whether holding the key down does it again and again.
    pub fn repeats(self) -> bool {
        use Action::*;
        matches!(
            self,
            StepOne
                | Step
                | Faster
                | Slower
                | ZoomIn
                | ZoomOut
                | PanLeft
                | PanRight
                | PanUp
                | PanDown
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_shortcut_hides_another() {
        for binding in &BINDINGS {
            for &key in binding.keys {
                assert_eq!(Action::for_key(key, binding.modifiers), Some(binding.action));
            }
        }
    }

    #[test]
    fn ctrl_with_plus_is_left_to_scale_the_panel() {
        assert_eq!(Action::for_key(Key::Plus, Modifiers::COMMAND), None);
    }
}
