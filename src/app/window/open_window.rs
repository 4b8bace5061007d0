//! A window on screen: its input, and when it steps and redraws.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Context;
use egui::ViewportId;
use egui_winit::accesskit_winit;
use winit::dpi::LogicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoopProxy};
use winit::window::Window;

use super::UserEvent;
use super::dress::{Dress, LEAST_SIZE, attributes, take_shape};
use super::input_queue::InputQueue;
use super::painter::{Painter, Picture};
use super::restarts::Restarts;
use crate::app::settings::WindowShape;
use crate::app::{Action, App, ClipboardRequest, Command, Interface, Launch};
use crate::world::LiveWorld;

const FRAME_TIME: Duration = Duration::from_micros(16_667);
/// Input that has piled up gets this long before a frame shows how far it has got.
const INPUT_BUDGET: Duration = Duration::from_millis(100);

pub struct OpenWindow {
    app: App,
    interface: Interface,
    input: egui_winit::State,
    queue: InputQueue,
    painter: Painter,
    restarts: Restarts,
    is_painter_new: bool,
    window: Arc<Window>,
    dress: Dress,
    last_work: Instant,
    /// When egui wants its next frame, for a tooltip or an animation.
    repaint_at: Option<Instant>,
    is_destroyed: bool,
}

impl OpenWindow {
    pub(super) fn new(
        event_loop: &ActiveEventLoop,
        proxy: EventLoopProxy<UserEvent>,
        launch: Launch,
        adapter: Option<String>,
    ) -> anyhow::Result<Self> {
        let window =
            event_loop.create_window(attributes()).context("the window could not be created")?;
        let window = Arc::new(window);
        let painter = Painter::new(event_loop, Arc::clone(&window), adapter)?;
        let app = App::new(&painter.gpu, launch)?;

        take_shape(&window, event_loop, app.settings().window);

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
            painter,
            restarts: Restarts::default(),
            is_painter_new: false,
            window,
            dress: Dress::default(),
            last_work: Instant::now(),
            repaint_at: None,
            is_destroyed: false,
        })
    }

    pub fn is_closing(&self) -> bool {
        self.is_destroyed || self.app.wants_to_quit()
    }

    pub fn handle(&mut self, event: &WindowEvent) -> anyhow::Result<()> {
        #[cfg(feature = "internals")]
        super::sabotage::follow(event, &mut self.painter)?;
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
        if !self.is_closing() {
            self.window.set_minimized(false);
            self.window.request_redraw();
        }
        Ok(())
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

    /// Does what is due, and returns when to be called next. Stepping does not hang on redraws,
    /// which a hidden window may never get.
    pub fn tick(&mut self) -> anyhow::Result<Option<Instant>> {
        let now = Instant::now();
        if self.work_at().is_some_and(|due| due <= now) {
            self.last_work = now;
            // A generation of a huge grid can take many frames, and drawing them would slow it.
            if self.app.work(now, LiveWorld::FRAME_BUDGET) {
                self.window.request_redraw();
            }
        }
        if self.repaint_at.take_if(|due| *due <= now).is_some() {
            self.window.request_redraw();
        }
        self.replace_failed_device()?;
        Ok(self.work_at().into_iter().chain(self.repaint_at).min())
    }

    fn replace_failed_device(&mut self) -> anyhow::Result<()> {
        while let Err(fault) = self.painter.gpu.check() {
            self.restarts.replace(&mut self.painter, fault)?;
            self.interface.forget_textures();
            self.input.set_max_texture_side(self.painter.gpu.summary.max_texture_side as usize);
            self.is_painter_new = true;
            self.window.request_redraw();
            let moved = self.app.move_to(&self.painter.gpu);
            self.unless_device_failed(moved)?;
        }
        Ok(())
    }

    /// A device that has failed is replaced, so its errors end nothing.
    fn unless_device_failed(&self, outcome: anyhow::Result<()>) -> anyhow::Result<()> {
        self.painter.gpu.check().map_or(Ok(()), |()| outcome)
    }

    fn work_at(&self) -> Option<Instant> {
        self.app.wait().map(|wait| self.last_work + wait.max(FRAME_TIME))
    }

    fn redraw(&mut self) -> anyhow::Result<()> {
        if self.window.is_minimized() == Some(true) {
            return Ok(());
        }
        if std::mem::take(&mut self.painter.has_lost_surface) {
            self.app.note_new_surface();
        }
        let (started, ctx) = (Instant::now(), self.input.egui_ctx().clone());
        let mut output = self.run_pass();
        while self.has_input_due() && !self.is_closing() && started.elapsed() < INPUT_BUDGET {
            output.append(self.run_pass());
        }
        if self.has_input_due() {
            self.window.request_redraw();
        }
        let delay =
            output.viewport_output.get(&ViewportId::ROOT).map(|viewport| viewport.repaint_delay);
        self.repaint_at = delay.and_then(|delay| started.checked_add(delay.max(FRAME_TIME)));

        let picture = Picture {
            primitives: ctx.tessellate(output.shapes, output.pixels_per_point),
            textures: output.textures_delta,
            pixels_per_point: output.pixels_per_point,
        };
        if std::mem::take(&mut self.is_painter_new) {
            self.painter.take_fonts(&ctx);
        }
        let painted = self.painter.paint(&self.app, picture);
        self.unless_device_failed(painted)?;
        self.dress.follow(&self.app, &self.window);
        Ok(())
    }

    fn has_input_due(&self) -> bool {
        !self.queue.is_empty() && !self.app.files().is_dialog_in_doubt()
    }

    /// Lays the interface out once, with the input whose turn has come.
    fn run_pass(&mut self) -> egui::FullOutput {
        let ctx = self.input.egui_ctx().clone();
        // If the desktop turns out to have no file dialog, what is typed now is for ours.
        if self.app.files().is_dialog_in_doubt() {
            self.queue.hold();
        }
        for event in self.queue.next_pass(ctx.text_edit_focused()) {
            _ = self.input.on_window_event(&self.window, &event);
        }
        let mut input = self.input.take_egui_input(&self.window);
        // A window manager need not honour the least size, and the panels cannot be laid out in less.
        let least = egui::pos2(LEAST_SIZE.width as f32, LEAST_SIZE.height as f32);
        input.screen_rect.iter_mut().for_each(|screen| screen.extend_with(least));
        let mut output = ctx.run_ui(input, |ui| self.interface.show(ui, &mut self.app));
        self.input
            .handle_platform_output(&self.window, std::mem::take(&mut output.platform_output));
        self.serve_clipboard();
        output
    }

    fn serve_clipboard(&mut self) {
        match self.app.take_clipboard_request() {
            Some(ClipboardRequest::Read(answer)) => {
                self.app.apply(answer(self.input.clipboard_text().unwrap_or_default()));
                self.window.request_redraw();
            }
            #[cfg(target_os = "linux")]
            Some(ClipboardRequest::Write(text))
                if is_on_x11(&self.window) && super::x11_clipboard::offer(text.clone()).is_ok() => {
            }
            Some(ClipboardRequest::Write(text)) => self.input.set_clipboard_text(text),
            None => {}
        }
    }

    fn note_shape(&mut self) {
        let LogicalSize { width, height } =
            self.window.inner_size().to_logical(self.window.scale_factor());
        let shape = match self.window.is_maximized() {
            _ if self.dress.is_full_screen || width == 0 => return,
            true => WindowShape { maximised: true, ..self.app.settings().window },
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
