//! A window on screen: its input, and when it steps and redraws.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Context;
use egui::ViewportId;
use egui_winit::accesskit_winit;
use winit::dpi::LogicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoopProxy};
use winit::window::{Fullscreen, Icon, Theme, Window, WindowAttributes};

use super::painter::{Painter, Picture};
use crate::app::icon::icon_pixels;
use crate::app::settings::WindowShape;
use crate::app::{App, ClipboardRequest, Command, Interface, Launch, Switch};
use crate::world::LiveWorld;

const LEAST_SIZE: LogicalSize<u32> = LogicalSize::new(680, 360);
const ICON_SIDE: u32 = 128;
const FRAME_TIME: Duration = Duration::from_micros(16_667);

#[derive(Default)]
struct Dress {
    title: String,
    is_light: bool,
    is_full_screen: bool,
}

pub struct OpenWindow {
    app: App,
    interface: Interface,
    input: egui_winit::State,
    painter: Painter,
    window: Arc<Window>,
    /// What the window was last told.
    dress: Dress,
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
            painter,
            window,
            dress: Dress::default(),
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
            WindowEvent::Resized(_) => {
                self.note_shape();
                self.window.request_redraw();
            }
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
        self.app.wait().map(|wait| self.last_work + wait.max(FRAME_TIME))
    }

    fn redraw(&mut self) -> anyhow::Result<()> {
        if self.window.is_minimized() == Some(true) {
            return Ok(self.painter.gpu.check()?);
        }
        let started = Instant::now();
        let ctx = self.input.egui_ctx().clone();
        let input = self.input.take_egui_input(&self.window);
        let output = ctx.run_ui(input, |ui| self.interface.show(ui, &mut self.app));
        self.input.handle_platform_output(&self.window, output.platform_output);
        let delay =
            output.viewport_output.get(&ViewportId::ROOT).map(|viewport| viewport.repaint_delay);
        self.repaint_at = delay.and_then(|delay| started.checked_add(delay.max(FRAME_TIME)));

        let picture = Picture {
            primitives: ctx.tessellate(output.shapes, output.pixels_per_point),
            textures: output.textures_delta,
            pixels_per_point: output.pixels_per_point,
        };
        self.painter.paint(&self.app, picture)?;
        self.serve_clipboard();
        self.redress();
        Ok(())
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

    fn redress(&mut self) {
        let dress = Dress {
            title: self.app.title(),
            is_light: self.app.settings().look.theme.is_light(),
            is_full_screen: self.app.shows(Switch::FullScreen),
        };
        if dress.title != self.dress.title {
            self.window.set_title(&dress.title);
        }
        if dress.is_light != self.dress.is_light {
            self.window.set_theme(Some(if dress.is_light { Theme::Light } else { Theme::Dark }));
        }
        if dress.is_full_screen != self.dress.is_full_screen {
            self.window
                .set_fullscreen(dress.is_full_screen.then_some(Fullscreen::Borderless(None)));
        }
        self.dress = dress;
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

/// As far as the screen allows.
fn take_shape(window: &Window, event_loop: &ActiveEventLoop, shape: WindowShape) {
    let mut size = LogicalSize::new(
        shape.width.clamp(LEAST_SIZE.width, 1 << 13),
        shape.height.clamp(LEAST_SIZE.height, 1 << 13),
    );
    if let Some(monitor) = event_loop.primary_monitor().filter(|monitor| monitor.size().width > 0) {
        let screen: LogicalSize<u32> = monitor.size().to_logical(monitor.scale_factor());
        size = LogicalSize::new(
            size.width.min(screen.width),
            size.height.min(screen.height * 92 / 100),
        );
    }
    _ = window.request_inner_size(size);
    if shape.maximised {
        window.set_maximized(true);
    }
}

fn attributes() -> WindowAttributes {
    let attributes = Window::default_attributes()
        .with_title("Zivot")
        .with_min_inner_size(LEAST_SIZE)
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
