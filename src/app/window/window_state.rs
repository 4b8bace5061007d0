//! What the desktop shows of the window: its title, icon, size and frame.

use winit::dpi::LogicalSize;
use winit::event_loop::ActiveEventLoop;
use winit::window::{Fullscreen, Icon, Theme, Window, WindowAttributes};

use crate::app::icon::icon_pixels;
use crate::app::settings::WindowShape;
use crate::app::{App, Switch};

pub const MIN_SIZE: LogicalSize<u32> = LogicalSize::new(680, 360);
const ICON_SIDE: u32 = 128;

/// What the window was last told.
#[derive(Default)]
pub struct WindowState {
    title: String,
    is_light: bool,
    pub is_full_screen: bool,
}

impl WindowState {
    pub fn follow(&mut self, app: &App, window: &Window) {
        let new = Self {
            title: app.title(),
            is_light: app.settings.look.theme.is_light(),
            is_full_screen: app.shows(Switch::FullScreen),
        };
        if new.title != self.title {
            window.set_title(&new.title);
        }
        if new.is_light != self.is_light {
            window.set_theme(Some(if new.is_light { Theme::Light } else { Theme::Dark }));
        }
        if new.is_full_screen != self.is_full_screen {
            window.set_fullscreen(new.is_full_screen.then_some(Fullscreen::Borderless(None)));
        }
        *self = new;
    }
}

/// As far as the screen allows.
pub fn take_shape(window: &Window, event_loop: &ActiveEventLoop, shape: WindowShape) {
    let mut size = LogicalSize::new(
        shape.width.clamp(MIN_SIZE.width, 1 << 13),
        shape.height.clamp(MIN_SIZE.height, 1 << 13),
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

pub fn attributes() -> WindowAttributes {
    let attributes = Window::default_attributes()
        .with_title("Zivot")
        .with_min_inner_size(MIN_SIZE)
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
