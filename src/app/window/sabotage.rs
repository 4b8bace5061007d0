//! Faults on demand, for the tests. A released program has none of this.

use winit::event::{KeyEvent, WindowEvent};
use winit::keyboard::{Key, NamedKey};

use super::painter::Painter;

/// F12 destroys the device, and Pause does what a lost surface calls for.
pub fn follow(event: &WindowEvent, painter: &mut Painter) -> anyhow::Result<()> {
    match event {
        WindowEvent::KeyboardInput {
            event: KeyEvent { logical_key: Key::Named(key), state, .. },
            ..
        } if state.is_pressed() => {
            match key {
                NamedKey::F12 => {
                    painter.gpu.device.destroy();
                    // A real loss is reported at once, and this kind at the next poll.
                    painter.gpu.wait().ok();
                }
                NamedKey::Pause => painter.renew_surface()?,
                _ => {}
            }
        }
        _ => {}
    }
    Ok(())
}
