//! What other threads send to the event loop.

use egui_winit::accesskit_winit;

/// An event from another thread.
pub enum UserEvent {
    Accessibility(accesskit_winit::WindowEvent),
    /// The worker has sent an update.
    Update,
    Signal,
    /// The desktop asks for a file to be opened.
    Open(std::path::PathBuf),
}

impl From<accesskit_winit::Event> for UserEvent {
    fn from(event: accesskit_winit::Event) -> Self {
        Self::Accessibility(event.window_event)
    }
}
