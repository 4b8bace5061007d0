//! Keys and clicks that wait for their turn.
//!
//! egui gives all of a frame's input to whatever had the focus when the frame began. So the letters
//! after a key that opens a dialog would miss it, if a slow frame brought them together. Here each
//! press gets a pass of the interface to itself, once the last has had its effect.

use std::collections::{HashMap, VecDeque};

use winit::event::{ElementState, KeyEvent, WindowEvent};
use winit::keyboard::{Key, PhysicalKey};

/// A dialog opens after one pass, is measured in the second, and takes the focus in the third. Text
/// and shortcuts go by the focus of the pass before their own.
const PASSES_TO_SETTLE: u32 = 4;

/// The input that the interface has yet to see, in order.
#[derive(Default)]
pub struct InputQueue {
    events: VecDeque<WindowEvent>,
    /// How many more passes the next press has to wait.
    passes_to_wait: u32,
    is_command_held: bool,
    /// What each key that is down meant when it last came.
    held: HashMap<PhysicalKey, Key>,
}

impl InputQueue {
    /// Whether an event has to keep its place among keys and clicks.
    pub fn takes(event: &WindowEvent) -> bool {
        use WindowEvent::*;
        matches!(
            event,
            KeyboardInput { .. }
                | ModifiersChanged(_)
                | Ime(_)
                | Focused(_)
                | MouseInput { .. }
                | MouseWheel { .. }
                | CursorMoved { .. }
                | CursorLeft { .. }
                | PinchGesture { .. }
                | Touch(_)
        )
    }

    /// egui tells a repeat by the key's meaning, which changes if Shift is let go first. It would then take
    /// the old meaning for held ever after, so that gets a release of its own.
    pub fn push(&mut self, event: WindowEvent) {
        if let WindowEvent::KeyboardInput { device_id, event: key, is_synthetic } = &event {
            let old = match key.state {
                ElementState::Pressed => {
                    self.held.insert(key.physical_key, key.logical_key.clone())
                }
                ElementState::Released => self.held.remove(&key.physical_key),
            };
            if let Some(old) = old.filter(|old| *old != key.logical_key) {
                let mut release: KeyEvent = key.clone();
                (release.logical_key, release.state) = (old, ElementState::Released);
                let (device_id, is_synthetic) = (*device_id, *is_synthetic);
                self.events.push_back(WindowEvent::KeyboardInput {
                    device_id,
                    event: release,
                    is_synthetic,
                });
            }
        }
        self.events.push_back(event);
    }

    pub fn is_empty(&self) -> bool {
        self.events.is_empty()
    }

    /// Keeps presses back for now, as if one had just been given out.
    pub fn hold(&mut self) {
        self.passes_to_wait = PASSES_TO_SETTLE;
    }

    /// The events for one pass. `is_typing` says that a text field has the focus.
    pub fn next_pass(&mut self, is_typing: bool) -> Vec<WindowEvent> {
        self.passes_to_wait = self.passes_to_wait.saturating_sub(1);
        let mut events = Vec::new();
        while let Some(event) =
            self.events.pop_front_if(|it| self.passes_to_wait == 0 || !is_press(it))
        {
            if let WindowEvent::ModifiersChanged(modifiers) = &event {
                let held = modifiers.state();
                self.is_command_held = held.control_key() || held.alt_key() || held.super_key();
            }
            let (is_press, only_types) = (is_press(&event), is_typing && self.is_text(&event));
            events.push(event);
            if is_press {
                self.passes_to_wait = if only_types { 0 } else { PASSES_TO_SETTLE };
                break;
            }
        }
        events
    }

    fn is_text(&self, event: &WindowEvent) -> bool {
        let WindowEvent::KeyboardInput { event, .. } = event else { return false };
        !self.is_command_held && matches!(event.logical_key, Key::Character(_))
    }
}

/// Whether an event can do something that changes where the next should go. A click acts on release.
fn is_press(event: &WindowEvent) -> bool {
    match event {
        WindowEvent::KeyboardInput { event, .. } => event.state.is_pressed(),
        WindowEvent::MouseInput { .. } | WindowEvent::Ime(_) => true,
        _ => false,
    }
}
