//! The commands that a key or a menu can name. The menus, the help, the command palette and the
//! tooltips are all made from [`MENUS`].

mod table;

use egui::{Key, KeyboardShortcut, Modifiers};

pub use table::MENUS;

use super::files::{Export, Purpose};
use super::{Dialog, PasteMode, Query, Switch, Tool};
use crate::grid::{Point, Symmetry, Turn};
use crate::view::Theme;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Left,
    Right,
    Up,
    Down,
}

impl Direction {
    pub fn step(self) -> Point {
        match self {
            Self::Left => Point::new(-1, 0),
            Self::Right => Point::new(1, 0),
            Self::Up => Point::new(0, -1),
            Self::Down => Point::new(0, 1),
        }
    }
}

/// What can be done to the selection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OnSelection {
    Cut,
    Copy,
    Deselect,
    Shrink,
    ClearInside,
    ClearOutside,
    Invert,
    Fill(Symmetry),
    AdvanceInside,
    AdvanceOutside,
    Nudge(Direction),
    Fit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Clear,
    NewSoup,
    Open,
    OpenClipboard,
    Reload,
    Save,
    SaveAs,
    /// Asks for a path without the system's dialog.
    Prompt(Purpose),
    Export(Export),
    Quit,

    Undo,
    Redo,
    Paste,
    SetPasteMode(PasteMode),
    NextPasteMode,
    NextAnchor,
    Use(Tool),
    NextTool,
    SelectAll,
    Selection(OnSelection),
    /// Of the pattern that is being pasted, or else of the selection.
    Turn(Turn),
    MoveFrame(Direction),
    Stretch(Direction),

    RunOrPause,
    Pause,
    StepOne,
    Step,
    BackOne,
    Back,
    Reset,
    Faster,
    Slower,
    UsualSpeed,
    TypeRule,
    Compare,
    Ask(Query),
    Tour,

    Fit,
    ZoomIn,
    ZoomOut,
    /// In points a cell.
    Scale(u8),
    Pan(Direction),
    SetTheme(Theme),
    Toggle(Switch),
    Show(Dialog),
    FocusMenus,
}

/// A way to ask for an action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Chord {
    Key(Modifiers, Key),
    /// For a symbol that egui has no key for.
    Symbol(&'static str),
}

impl Chord {
    /// As this system writes it.
    pub fn text(self, ctx: &egui::Context) -> String {
        let (modifiers, key) = match self {
            Self::Key(modifiers, key) => (modifiers, key),
            Self::Symbol(symbol) => return symbol.to_owned(),
        };
        let text = ctx.format_shortcut(&KeyboardShortcut::new(modifiers, key));
        // The font has no arrows.
        let is_plain = key.symbol_or_name().is_ascii() || key == Key::Minus;
        if is_plain { text.replace(key.name(), key.symbol_or_name()) } else { text }
    }
}

pub struct Binding {
    pub action: Action,
    pub label: &'static str,
    /// The first is the one that menus and tooltips show.
    pub chords: &'static [Chord],
    pub hint: &'static str,
}

/// Rows that stand between two lines of a menu, or with a title in a menu of their own.
pub struct Group(pub Option<&'static str>, pub &'static [Binding]);

pub struct Menu(pub &'static str, pub &'static [Group]);

impl Menu {
    pub fn bindings(&self) -> impl Iterator<Item = &'static Binding> + use<> {
        self.1.iter().flat_map(|group| group.1)
    }
}

impl Action {
    pub fn bindings() -> impl Iterator<Item = &'static Binding> {
        MENUS.iter().flat_map(Menu::bindings)
    }

    pub fn binding(self) -> &'static Binding {
        let found = Self::bindings().find(|binding| binding.action == self);
        found.expect("every action that is offered has a row in the table")
    }

    /// With `space_steps`, Space goes from running to stepping, as in Golly.
    pub fn chords(self, space_steps: bool) -> impl Iterator<Item = Chord> {
        const SPACE: Chord = Chord::Key(Modifiers::NONE, Key::Space);
        let gained = (space_steps && self == Self::StepOne).then_some(SPACE);
        let own = self.binding().chords.iter().copied();
        gained.into_iter().chain(own.filter(move |&chord| !space_steps || chord != SPACE))
    }

    /// A spare Shift or Alt is let through, since some layouts need them for symbols and digits.
    pub fn for_key(key: Key, pressed: Modifiers, space_steps: bool) -> Option<Self> {
        let with = |fits: fn(&Modifiers, Modifiers) -> bool| {
            let matches =
                |chord| matches!(chord, Chord::Key(with, it) if it == key && fits(&pressed, with));
            Self::bindings().map(|it| it.action).find(|it| it.chords(space_steps).any(matches))
        };
        with(Modifiers::matches_exact).or_else(|| with(Modifiers::matches_logically))
    }

    pub fn for_symbol(text: &str) -> Option<Self> {
        let matches = |chord: &Chord| matches!(chord, Chord::Symbol(symbol) if *symbol == text);
        Self::bindings().find(|it| it.chords.iter().any(matches)).map(|it| it.action)
    }

    /// Whether holding the key down does it again and again.
    pub fn repeats(self) -> bool {
        use Action::*;
        use OnSelection::{AdvanceInside, AdvanceOutside, Nudge};
        matches!(self, StepOne | Step | BackOne | Back | Faster | Slower | Undo | Redo)
            || matches!(self, ZoomIn | ZoomOut | Pan(_) | MoveFrame(_) | Stretch(_))
            || matches!(self, Selection(Nudge(_) | AdvanceInside | AdvanceOutside))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_shortcut_hides_another_and_no_action_stands_twice() {
        for binding in Action::bindings() {
            assert_eq!(binding.action.binding().label, binding.label);
            for space_steps in [false, true] {
                for chord in binding.action.chords(space_steps) {
                    let found = match chord {
                        Chord::Key(modifiers, key) => Action::for_key(key, modifiers, space_steps),
                        Chord::Symbol(symbol) => Action::for_symbol(symbol),
                    };
                    assert_eq!(found, Some(binding.action));
                }
            }
        }
    }

    #[test]
    fn ctrl_with_plus_is_left_to_scale_the_panel() {
        for key in [Key::Plus, Key::Minus, Key::Num0] {
            assert_eq!(Action::for_key(key, Modifiers::COMMAND, false), None);
        }
    }
}
