//! Which keys each action has, on this system and with these settings.

use egui::{Key, Modifiers};

use super::table::MAC_CHORDS;
use super::{Action, Chord};
use crate::app::Settings;

/// What the keys depend on.
#[derive(Clone, Copy, Debug, Default)]
pub struct Keymap {
    /// Whether Space goes from running to stepping, as in Golly.
    pub space_steps: bool,
    pub is_mac: bool,
}

impl Keymap {
    pub fn of(ctx: &egui::Context, settings: &Settings) -> Self {
        Self { space_steps: settings.space_steps, is_mac: ctx.os().is_mac() }
    }

    pub fn chords(self, action: Action) -> impl Iterator<Item = Chord> {
        const SPACE: Chord = Chord::Key(Modifiers::NONE, Key::Space);
        let gained = (self.space_steps && action == Action::StepOne).then_some(SPACE);
        let on_mac = MAC_CHORDS.iter().find(|it| self.is_mac && it.0 == action);
        let own = on_mac.map_or(action.binding().chords, |it| it.1).iter().copied();
        gained.into_iter().chain(own.filter(move |&chord| !self.space_steps || chord != SPACE))
    }

    /// A spare Shift or Alt is let through, since some layouts need them for symbols and digits.
    pub fn action_for(self, key: Key, pressed: Modifiers) -> Option<Action> {
        let with = |fits: fn(&Modifiers, Modifiers) -> bool| {
            let matches =
                |chord| matches!(chord, Chord::Key(with, it) if it == key && fits(&pressed, with));
            Action::bindings().map(|it| it.action).find(|&it| self.chords(it).any(matches))
        };
        with(Modifiers::matches_exact).or_else(|| with(Modifiers::matches_logically))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::session::OnSelection;

    /// As the system reports them.
    fn pressed(chord: Modifiers, is_mac: bool) -> Modifiers {
        let command = chord.command || chord.mac_cmd || (chord.ctrl && !is_mac);
        Modifiers {
            command,
            mac_cmd: command && is_mac,
            ctrl: chord.ctrl || (command && !is_mac),
            ..chord
        }
    }

    fn kept_by_the_system(is_mac: bool) -> Vec<(Modifiers, Key)> {
        use Key::*;
        let groups: &[(Modifiers, &[Key])] = match is_mac {
            true => &[
                (Modifiers::COMMAND, &[Space, Tab, H, M, Backtick]),
                (Modifiers::CTRL, &[Space, ArrowLeft, ArrowRight, ArrowUp, ArrowDown]),
                (Modifiers::COMMAND.plus(Modifiers::SHIFT), &[Num3, Num4, Num5, Q, Tab]),
                (Modifiers::NONE, &[F11]),
            ],
            false => &[
                (Modifiers::ALT, &[Space, Tab, F2, F4, Escape]),
                (Modifiers::COMMAND, &[Escape]),
                (
                    Modifiers::COMMAND.plus(Modifiers::ALT),
                    &[Delete, T, ArrowLeft, ArrowRight, ArrowUp, ArrowDown],
                ),
            ],
        };
        groups
            .iter()
            .flat_map(|&(with, keys)| keys.iter().map(move |&key| (pressed(with, is_mac), key)))
            .collect()
    }

    #[test]
    fn no_shortcut_hides_another_or_is_the_systems_and_no_action_stands_twice() {
        for [space_steps, is_mac] in [[false, false], [true, false], [false, true], [true, true]] {
            let keymap = Keymap { space_steps, is_mac };
            for binding in Action::bindings() {
                assert_eq!(binding.action.binding().label, binding.label);
                for chord in keymap.chords(binding.action) {
                    let found = match chord {
                        Chord::Key(with, key) => {
                            let with = pressed(with, is_mac);
                            assert!(
                                !kept_by_the_system(is_mac).contains(&(with, key)),
                                "{chord:?}"
                            );
                            keymap.action_for(key, with)
                        }
                        Chord::Symbol(symbol) => Action::for_symbol(symbol),
                    };
                    assert_eq!(found, Some(binding.action), "{chord:?} in {keymap:?}");
                }
            }
        }
    }

    #[test]
    fn a_macs_delete_key_clears() {
        let backspace = |is_mac| {
            Keymap { is_mac, ..Keymap::default() }.action_for(Key::Backspace, Modifiers::NONE)
        };
        assert_eq!(
            [false, true].map(backspace),
            [Action::BackOne, Action::Selection(OnSelection::ClearInside)].map(Some)
        );
    }

    #[test]
    fn ctrl_with_plus_is_left_to_scale_the_panel() {
        for key in [Key::Plus, Key::Minus, Key::Num0] {
            assert_eq!(Keymap::default().action_for(key, Modifiers::COMMAND), None);
        }
    }
}
