//! The winit loop. It only carries events to the app and pictures to the screen.

mod display;
mod event;
#[cfg(target_os = "macos")]
mod finder;
mod input_queue;
mod open_window;
mod painter;
mod restarts;
mod window_state;
#[cfg(target_os = "linux")]
mod x11_clipboard;

use anyhow::Context;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoopProxy};
use winit::window::WindowId;

use super::Launch;
use crate::signals::{self, Interrupted};
use crate::task::make_pool_yield_to_window;
pub use event::UserEvent;
use open_window::OpenWindow;
use painter::Painter;

/// Shows the window until the user closes it or a signal ends it.
pub fn run_window(launch: Launch, adapter: Option<String>) -> anyhow::Result<()> {
    let event_loop = display::connect()?;
    let proxy = event_loop.create_proxy();
    signals::on_termination(move || _ = proxy.send_event(UserEvent::Signal));
    #[cfg(target_os = "macos")]
    finder::open_files_through(event_loop.create_proxy());
    make_pool_yield_to_window();
    let mut handler = WindowHandler::new(launch, adapter, event_loop.create_proxy());
    let ended = event_loop.run_app(&mut handler);
    handler.outcome?;
    ended.context("the connection to the display was lost")
}

/// The window, as an event loop drives it.
pub struct WindowHandler {
    /// Until winit lets us make a window.
    pending: Option<(Launch, EventLoopProxy<UserEvent>)>,
    adapter: Option<String>,
    window: Option<OpenWindow>,
    /// Why the loop ended.
    pub outcome: anyhow::Result<()>,
}

impl WindowHandler {
    pub fn new(launch: Launch, adapter: Option<String>, proxy: EventLoopProxy<UserEvent>) -> Self {
        Self { pending: Some((launch, proxy)), adapter, window: None, outcome: Ok(()) }
    }

    /// While the window is open.
    pub fn painter(&mut self) -> Option<&mut Painter> {
        self.window.as_mut()?.painter.as_mut()
    }

    fn fail(&mut self, event_loop: &ActiveEventLoop, error: anyhow::Error) {
        self.outcome = Err(error);
        self.window = None;
        event_loop.exit();
    }
}

impl ApplicationHandler<UserEvent> for WindowHandler {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if let Some((launch, proxy)) = self.pending.take() {
            match OpenWindow::new(event_loop, proxy, launch, self.adapter.take()) {
                Ok(window) => self.window = Some(window),
                Err(error) => self.fail(event_loop, error),
            }
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if let Some(Err(error)) = self.window.as_mut().map(|window| window.handle(&event)) {
            self.fail(event_loop, error);
        }
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, event: UserEvent) {
        match (event, &mut self.window) {
            (UserEvent::Signal, _) => self.fail(event_loop, Interrupted::BySignal.into()),
            (UserEvent::Accessibility(event), Some(window)) => window.handle_accessibility(event),
            (UserEvent::Open(path), Some(window)) => window.open_file(path),
            // The loop goes on to `about_to_wait`, which takes an update in.
            (UserEvent::Accessibility(_) | UserEvent::Open(_), None) | (UserEvent::Update, _) => {}
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let Some(window) = &mut self.window else { return };
        match window.tick() {
            Ok(_) if window.is_closing() => event_loop.exit(),
            Ok(next) => {
                event_loop.set_control_flow(next.map_or(ControlFlow::Wait, ControlFlow::WaitUntil))
            }
            Err(error) => self.fail(event_loop, error),
        }
    }

    /// The surface and the clipboard must go before the display connection does.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.window = None;
    }
}
