//! A window on screen: its input, and when it redraws.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use egui::ViewportId;
use egui_winit::accesskit_winit;
use winit::dpi::LogicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoopProxy};
use winit::keyboard::NamedKey;
use winit::window::Window;

use super::UserEvent;
use super::input_queue::InputQueue;
use super::painter::{Painter, RenderTarget, UiFrame};
use super::restarts::Restarts;
use super::window_state::{MIN_SIZE, WindowState, attributes, take_shape};
use crate::app::settings::WindowShape;
use crate::app::{
    Action, App, ClipboardRequest, Command, FileCommand, Interface, Launch, WorkerThread,
};

const FRAME_TIME: Duration = Duration::from_micros(16_667);
/// Keeps a task that is due at once from spinning a core.
const MIN_WAIT: Duration = Duration::from_millis(5);
/// Input that has piled up gets this long before a frame shows how far it has got.
const INPUT_BUDGET: Duration = Duration::from_millis(100);

/// The window, with all that is in it.
pub struct OpenWindow {
    app: WorkerThread,
    interface: Interface,
    input: egui_winit::State,
    queue: InputQueue,
    /// None only if a device that failed could not be replaced.
    pub painter: Option<Painter>,
    restarts: Restarts,
    window: Arc<Window>,
    window_state: WindowState,
    /// The task that serves what was last copied.
    #[cfg(target_os = "linux")]
    clipboard: Option<crate::task::Task<()>>,
    /// When egui wants its next frame, for a tooltip or an animation.
    repaint_at: Option<Instant>,
    is_destroyed: bool,
}

impl OpenWindow {
    pub(super) fn new(
        event_loop: &ActiveEventLoop,
        proxy: EventLoopProxy<UserEvent>,
        mut launch: Launch,
        adapter: Option<String>,
    ) -> anyhow::Result<Self> {
        let window =
            event_loop.create_window(attributes()).context("the window could not be created")?;
        let window = Arc::new(window);
        let painter =
            Painter::open(RenderTarget::new(event_loop, Arc::clone(&window), adapter), None)?;
        launch.desktop.window = Some(Arc::clone(&window));
        let waker = proxy.clone();
        let app = WorkerThread::start(App::new(&painter.gpu, launch)?, move || {
            _ = waker.send_event(UserEvent::Update)
        });

        take_shape(&window, event_loop, app.settings.window);

        let ctx = egui::Context::default();
        let max_texture_side = Some(painter.gpu.summary.max_texture_side as usize);
        let scale = Some(window.scale_factor() as f32);
        let mut input =
            egui_winit::State::new(ctx, ViewportId::ROOT, &window, scale, None, max_texture_side);
        // AccessKit has to be set up while the window is still hidden.
        input.init_accesskit(event_loop, &window, proxy);
        window.set_visible(true);
        window.request_redraw();
        Ok(Self {
            app,
            interface: Interface::default(),
            input,
            queue: InputQueue::default(),
            painter: Some(painter),
            restarts: Restarts::default(),
            window,
            window_state: WindowState::default(),
            #[cfg(target_os = "linux")]
            clipboard: None,
            repaint_at: None,
            is_destroyed: false,
        })
    }

    pub fn is_closing(&self) -> bool {
        self.is_destroyed || self.app.wants_to_quit()
    }

    pub fn handle(&mut self, event: &WindowEvent) -> anyhow::Result<()> {
        self.replace_failed_device()?;
        if InputQueue::takes(event) {
            self.queue.push(event.clone());
            self.window.request_redraw();
            return Ok(());
        }
        let response = self.input.on_window_event(&self.window, event);
        match event {
            WindowEvent::CloseRequested => self.close()?,
            WindowEvent::Destroyed => self.is_destroyed = true,
            // egui asks for a repaint after this event too; obeying would spin a core.
            WindowEvent::RedrawRequested if !self.is_closing() => self.redraw()?,
            WindowEvent::Resized(_) => {
                self.note_shape();
                self.window.request_redraw();
            }
            _ if response.repaint => self.window.request_redraw(),
            _ => {}
        }
        Ok(())
    }

    /// As Quit does, after whatever was typed before.
    fn close(&mut self) -> anyhow::Result<()> {
        if !self.queue.is_empty() {
            self.redraw()?;
        }
        self.app.apply(Command::Do(Action::Quit));
        self.app.await_worker();
        self.app.update(Instant::now());
        if !self.is_closing() {
            self.window.set_minimized(false);
            self.window.request_redraw();
        }
        Ok(())
    }

    pub fn open_file(&mut self, path: PathBuf) {
        self.app.apply(FileCommand::Open(path).into());
        self.window.request_redraw();
    }

    pub fn handle_accessibility(&mut self, event: accesskit_winit::WindowEvent) {
        use accesskit_winit::WindowEvent as Request;
        match event {
            Request::InitialTreeRequested => self.input.egui_ctx().enable_accesskit(),
            Request::ActionRequested(request) => self.input.on_accesskit_action_request(request),
            Request::AccessibilityDeactivated => self.input.egui_ctx().disable_accesskit(),
        }
        self.window.request_redraw();
    }

    /// Does what is due, and returns when to be called next. None of it hangs on redraws, which a
    /// hidden window may never get.
    pub fn tick(&mut self) -> anyhow::Result<Option<Instant>> {
        let now = Instant::now();
        self.replace_failed_device()?;
        let is_time = self.repaint_at.take_if(|due| *due <= now).is_some();
        if self.app.update(now) || is_time || self.has_input_due() {
            self.window.request_redraw();
        }
        ensure!(!self.app.has_lost_worker(), "the worker met a fault in Zivot");
        self.serve_clipboard();
        let wait = self.app.wait().map(|wait| now + wait.max(MIN_WAIT));
        Ok(wait.into_iter().chain(self.repaint_at).min())
    }

    fn replace_failed_device(&mut self) -> anyhow::Result<()> {
        while let Some(Err(fault)) = self.painter.as_ref().map(|painter| painter.gpu.check()) {
            let old = self.painter.take().expect("it has just been checked");
            let painter = self.painter.insert(self.restarts.replace(old, &mut self.app, fault)?);
            self.interface.forget_textures();
            self.input.set_max_texture_side(painter.gpu.summary.max_texture_side as usize);
            self.window.request_redraw();
        }
        Ok(())
    }

    fn redraw(&mut self) -> anyhow::Result<()> {
        if self.window.is_minimized() == Some(true) {
            return Ok(());
        }
        if self.painter.as_mut().is_some_and(|it| std::mem::take(&mut it.has_lost_surface)) {
            self.app.notices.mention("the window's surface was lost and made again");
        }
        let (started, ctx) = (Instant::now(), self.input.egui_ctx().clone());
        let mut output = self.run_pass();
        while (self.app.await_worker() || self.has_input_due())
            && !self.is_closing()
            && started.elapsed() < INPUT_BUDGET
        {
            output.append(self.run_pass());
        }
        if self.has_input_due() {
            self.window.request_redraw();
        }
        let delay =
            output.viewport_output.get(&ViewportId::ROOT).map(|viewport| viewport.repaint_delay);
        self.repaint_at = delay.and_then(|delay| started.checked_add(delay.max(FRAME_TIME)));

        let picture = UiFrame {
            primitives: ctx.tessellate(output.shapes, output.pixels_per_point),
            textures: output.textures_delta,
            pixels_per_point: output.pixels_per_point,
        };
        if let Some(painter) = &mut self.painter {
            let painted = painter.paint(&ctx, &self.app, picture);
            // A device that has failed is replaced, so its errors end nothing.
            painter.gpu.check().map_or(Ok(()), |()| painted)?;
        }
        self.window_state.follow(&self.app, &self.window);
        Ok(())
    }

    fn has_input_due(&self) -> bool {
        !self.queue.is_empty() && !self.app.holds_input()
    }

    /// Lays the interface out once, with the input whose turn has come.
    fn run_pass(&mut self) -> egui::FullOutput {
        let ctx = self.input.egui_ctx().clone();
        if self.app.holds_input() {
            self.queue.hold();
        }
        let is_typing = ctx.text_edit_focused();
        for event in self.queue.next_pass(is_typing) {
            // On Windows, egui would take Shift+Delete for Cut, and so clear the wrong side of the selection.
            let is_delete = matches!(&event, WindowEvent::KeyboardInput { event, .. } if event.logical_key == NamedKey::Delete);
            self.input.set_clipboard_shortcuts(is_typing || !is_delete);
            _ = self.input.on_window_event(&self.window, &event);
        }
        let mut input = self.input.take_egui_input(&self.window);
        // A window manager need not honour the least size, and the panels cannot be laid out in less.
        let least = egui::pos2(MIN_SIZE.width as f32, MIN_SIZE.height as f32);
        input.screen_rect.iter_mut().for_each(|screen| screen.extend_with(least));
        let mut output = ctx.run_ui(input, |ui| self.interface.show(ui, &mut self.app));
        self.input
            .handle_platform_output(&self.window, std::mem::take(&mut output.platform_output));
        self.serve_clipboard();
        output
    }

    fn serve_clipboard(&mut self) {
        match self.app.clipboard_request.take() {
            Some(ClipboardRequest::Read(answer)) => {
                self.app.apply(answer(self.input.clipboard_text().unwrap_or_default()));
                self.window.request_redraw();
            }
            Some(ClipboardRequest::Write(text)) => {
                #[cfg(target_os = "linux")]
                if is_on_x11(&self.window) {
                    self.clipboard = super::x11_clipboard::offer(text.clone()).ok();
                    if self.clipboard.is_some() {
                        return;
                    }
                }
                self.input.set_clipboard_text(text)
            }
            None => {}
        }
    }

    fn note_shape(&mut self) {
        let LogicalSize { width, height } =
            self.window.inner_size().to_logical(self.window.scale_factor());
        let shape = match self.window.is_maximized() {
            _ if self.window_state.is_full_screen || width == 0 => return,
            true => WindowShape { maximised: true, ..self.app.settings.window },
            false => WindowShape { width, height, maximised: false },
        };
        self.app.apply(Command::SetWindow(shape));
    }
}

#[cfg(target_os = "linux")]
fn is_on_x11(window: &Window) -> bool {
    use winit::raw_window_handle::{
        HasWindowHandle,
        RawWindowHandle::{Xcb, Xlib},
    };
    window.window_handle().is_ok_and(|handle| matches!(handle.as_raw(), Xlib(_) | Xcb(_)))
}
