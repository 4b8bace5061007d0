//! The commands that a key or a menu can name. The menus, the help, the command palette and the
//! tooltips are all made from [`MENUS`].

mod binding;
mod keymap;
mod kinds;
mod table;

pub use binding::{Binding, Chord, Group, Menu};
pub use keymap::Keymap;
pub use kinds::{Action, Dialog, Query, Switch, Tool};
pub use table::MENUS;

use crate::session::OnSelection;

impl Action {
    pub fn bindings() -> impl Iterator<Item = &'static Binding> {
        MENUS.iter().flat_map(Menu::bindings)
    }

    pub fn binding(self) -> &'static Binding {
        let found = Self::bindings().find(|binding| binding.action == self);
        found.expect("every action that is offered has a row in the table")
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
            || matches!(self, NextState | PreviousState | NextPhase | PreviousPhase)
            || matches!(self, Selection(Nudge(_) | AdvanceInside | AdvanceOutside))
    }
}
