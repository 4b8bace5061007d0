//! Faults on demand, for the tests. A released program has none of this.

use winit::event::WindowEvent;
use winit::keyboard::{Key, NamedKey};

use super::painter::Painter;

/// F12 destroys the device, and Pause does what a lost surface calls for.
pub fn follow(event: &WindowEvent, painter: &mut Painter) -> anyhow::Result<()> {
    let WindowEvent::KeyboardInput { event, .. } = event else { return Ok(()) };
    match event.logical_key {
        _ if !event.state.is_pressed() => {}
        Key::Named(NamedKey::F12) => {
            painter.gpu.device.destroy();
            // A real loss is reported at once, and this kind at the next poll.
            painter.gpu.wait().ok();
        }
        Key::Named(NamedKey::Pause) => painter.renew_surface()?,
        _ => {}
    }
    Ok(())
}
