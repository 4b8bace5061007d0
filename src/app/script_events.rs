//! Keys and clicks in the words that Golly gives to scripts, such as `key a shift`.

use egui::{Event, Key, Modifiers, PointerButton};

use super::{Action, Keymap, Settings};
use crate::grid::Point;

/// Those whose names in Golly are not egui's in lower case.
const KEY_NAMES: [(Key, &str); 6] = [
    (Key::Enter, "return"),
    (Key::Backspace, "delete"),
    (Key::ArrowLeft, "left"),
    (Key::ArrowRight, "right"),
    (Key::ArrowUp, "up"),
    (Key::ArrowDown, "down"),
];

/// None for an event that scripts do not get. Escape is one, since it stops them.
pub fn of_key(event: &Event) -> Option<String> {
    let is_symbol = |name: &str| matches!(name.as_bytes(), [it] if it.is_ascii_graphic() && !it.is_ascii_alphabetic());
    match event {
        Event::Key { key: Key::Escape, .. } => None,
        &Event::Key { key, pressed, modifiers, .. } => {
            let name = name_of(key)?;
            // A symbol comes as text too, and only that tells what the layout and Shift made of it.
            let comes_as_text =
                is_symbol(&name) && !(modifiers.ctrl || modifiers.alt || modifiers.mac_cmd);
            match pressed {
                true => (!comes_as_text).then(|| format!("key {name} {}", in_words(modifiers))),
                false => Some(format!("kup {name}")),
            }
        }
        Event::Text(text) => is_symbol(text).then(|| format!("key {text} none")),
        _ => None,
    }
}

fn name_of(key: Key) -> Option<String> {
    let own = KEY_NAMES.iter().find(|it| it.0 == key).map(|it| it.1);
    let name =
        own.unwrap_or(if key == Key::Minus { "-" } else { key.symbol_or_name() }).to_lowercase();
    let is_modifier = ["shift", "control", "alt", "super"].iter().any(|it| name.starts_with(it));
    Some(name).filter(|name| name.is_ascii() && !is_modifier)
}

/// With no cell, the button has been let go.
pub fn of_click(button: PointerButton, cell: Option<Point>, modifiers: Modifiers) -> String {
    let button = match button {
        PointerButton::Primary => "left",
        PointerButton::Secondary => "right",
        _ => "middle",
    };
    match cell {
        Some(Point { x, y }) => format!("click {x} {y} {button} {}", in_words(modifiers)),
        None => format!("mup {button}"),
    }
}

fn in_words(Modifiers { alt, ctrl, shift, mac_cmd, .. }: Modifiers) -> String {
    let held = [(alt, "alt"), (mac_cmd, "cmd"), (ctrl, "ctrl"), (shift, "shift")];
    let words = String::from_iter(held.into_iter().filter(|it| it.0).map(|it| it.1));
    if words.is_empty() { "none".to_owned() } else { words }
}

/// The action that an event's key is bound to.
pub fn action_for(event: &str, settings: &Settings) -> Option<Action> {
    let ["key", name, held] = *Vec::from_iter(event.split(' ')) else { return None };
    let command = held.contains("cmd") || (held.contains("ctrl") && !cfg!(target_os = "macos"));
    let (alt, shift) = (held.contains("alt"), held.contains("shift"));
    let modifiers = Modifiers { alt, shift, command, ctrl: held.contains("ctrl"), mac_cmd: false };
    let keymap = Keymap { space_steps: settings.space_steps, is_mac: cfg!(target_os = "macos") };
    let key = Key::ALL.iter().find(|&&key| name_of(key).as_deref() == Some(name));
    Action::for_symbol(name).or_else(|| keymap.action_for(*key?, modifiers))
}
