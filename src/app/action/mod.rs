//! The commands that a key or a menu can name. The menus, the help, the command palette and the
//! tooltips are all made from [`MENUS`].

mod binding;
mod kinds;
mod table;

use egui::{Key, Modifiers};

pub use binding::{Binding, Chord, Group, Menu};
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
            || matches!(self, NextState | PreviousState)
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
