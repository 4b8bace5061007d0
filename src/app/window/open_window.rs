//! A window on screen: its input, and when it steps and redraws.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Context;
use egui::ViewportId;
use egui_winit::accesskit_winit;
use winit::dpi::LogicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoopProxy};
use winit::window::{Icon, Theme, Window, WindowAttributes};

use super::painter::{Painter, Picture};
use crate::app::icon::icon_pixels;
use crate::app::{App, FileCommand, Interface, Launch};
use crate::world::LiveWorld;

const ICON_SIDE: u32 = 128;
const FRAME_TIME: Duration = Duration::from_micros(16_667);

pub struct OpenWindow {
    app: App,
    interface: Interface,
    input: egui_winit::State,
    painter: Painter,
    window: Arc<Window>,
    title: String,
    last_work: Instant,
    /// When egui wants its next frame, for a tooltip or an animation.
    repaint_at: Option<Instant>,
    close_requested: bool,
}

impl OpenWindow {
    pub fn new(
        event_loop: &ActiveEventLoop,
        proxy: EventLoopProxy<accesskit_winit::Event>,
        launch: Launch,
        adapter: Option<&str>,
    ) -> anyhow::Result<Self> {
        let window = event_loop
            .create_window(attributes(event_loop))
            .context("the window could not be created")?;
        let window = Arc::new(window);
        let painter = Painter::new(event_loop, Arc::clone(&window), adapter)?;
        let app = App::new(&painter.gpu, launch)?;

        let ctx = egui::Context::default();
        Interface::install_theme(&ctx);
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
            painter,
            window,
            title: String::new(),
            last_work: Instant::now(),
            repaint_at: None,
            close_requested: false,
        })
    }

    pub fn is_closing(&self) -> bool {
        self.close_requested || self.app.wants_to_quit()
    }

    pub fn handle(&mut self, event: &WindowEvent) -> anyhow::Result<()> {
        let response = self.input.on_window_event(&self.window, event);
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.close_requested = true,
            // egui asks for a repaint after this event too; obeying would spin a core.
            WindowEvent::RedrawRequested if !self.is_closing() => self.redraw()?,
            _ if response.repaint => self.window.request_redraw(),
            _ => {}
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
    pub fn tick(&mut self) -> Option<Instant> {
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
        self.work_at().into_iter().chain(self.repaint_at).min()
    }

    fn work_at(&self) -> Option<Instant> {
        self.app.live().wait().map(|wait| self.last_work + wait.max(FRAME_TIME))
    }

    fn redraw(&mut self) -> anyhow::Result<()> {
        if self.window.is_minimized() == Some(true) {
            return Ok(self.painter.gpu.check()?);
        }
        let started = Instant::now();
        let ctx = self.input.egui_ctx().clone();
        let mut canvas = egui::Rect::ZERO;
        let output = ctx.run_ui(self.input.take_egui_input(&self.window), |ui| {
            canvas = self.interface.show(ui, &mut self.app);
        });
        self.input.handle_platform_output(&self.window, output.platform_output);
        if self.app.take_clipboard_request() {
            self.app.apply(
                FileCommand::OpenText(self.input.clipboard_text().unwrap_or_default()).into(),
            );
        }
        let delay =
            output.viewport_output.get(&ViewportId::ROOT).map(|viewport| viewport.repaint_delay);
        self.repaint_at = delay.and_then(|delay| started.checked_add(delay.max(FRAME_TIME)));

        let title = self.app.title();
        if title != self.title {
            self.window.set_title(&title);
            self.title = title;
        }
        let picture = Picture {
            primitives: ctx.tessellate(output.shapes, output.pixels_per_point),
            textures: output.textures_delta,
            pixels_per_point: output.pixels_per_point,
            canvas,
        };
        self.painter.paint(&self.app, picture)
    }
}

fn attributes(event_loop: &ActiveEventLoop) -> WindowAttributes {
    let mut size = LogicalSize::new(1280.0, 800.0);
    if let Some(monitor) = event_loop.primary_monitor().filter(|monitor| monitor.size().width > 0) {
        let screen: LogicalSize<f64> = monitor.size().to_logical(monitor.scale_factor());
        size =
            LogicalSize::new(screen.width.min(size.width), (0.92 * screen.height).min(size.height));
    }
    let attributes = Window::default_attributes()
        .with_title("Zivot")
        .with_inner_size(size)
        .with_min_inner_size(LogicalSize::new(640.0, 360.0))
        .with_theme(Some(Theme::Dark))
        .with_window_icon(Icon::from_rgba(icon_pixels(ICON_SIDE), ICON_SIDE, ICON_SIDE).ok())
        .with_visible(false);
    // This is X11's window class too. Desktops group windows by it.
    #[cfg(target_os = "linux")]
    let attributes = winit::platform::wayland::WindowAttributesExtWayland::with_name(
        attributes, "zivot", "zivot",
    );
    attributes
}
