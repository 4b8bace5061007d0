//! The rows of the table of actions.

use egui::{Key, KeyboardShortcut, Modifiers};

use super::Action;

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

/// An action with its label, keys and hint.
pub struct Binding {
    pub action: Action,
    pub label: &'static str,
    /// The first is the one that menus and tooltips show.
    pub chords: &'static [Chord],
    pub hint: &'static str,
}

/// Rows that stand between two lines of a menu, or with a title in a menu of their own.
pub struct Group(pub Option<&'static str>, pub &'static [Binding]);

/// A menu's title and its groups.
pub struct Menu(pub &'static str, pub &'static [Group]);

impl Menu {
    pub fn bindings(&self) -> impl Iterator<Item = &'static Binding> + use<> {
        self.1.iter().flat_map(|group| group.1)
    }
}
