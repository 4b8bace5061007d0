//! Connecting to the desktop, or saying what is missing.

use anyhow::anyhow;
use winit::event_loop::EventLoop;

pub fn connect<T>() -> anyhow::Result<EventLoop<T>> {
    #[cfg(target_os = "linux")]
    check_linux_desktop()?;
    EventLoop::with_user_event().build().map_err(|error| {
        // winit puts a path into its own source first.
        let text = error.to_string();
        let cause = text
            .split_once(": ")
            .filter(|_| text.starts_with("os error at"))
            .map_or(&*text, |(_, cause)| cause);
        anyhow!(
            "the display cannot be opened ({cause}). Check DISPLAY or WAYLAND_DISPLAY and that the \
             window libraries are installed, or use `zivot run`, which needs no window"
        )
    })
}

#[cfg(target_os = "linux")]
fn check_linux_desktop() -> anyhow::Result<()> {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let is_wayland = is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET");
    anyhow::ensure!(
        is_wayland || is_set("DISPLAY"),
        "there is no display: neither DISPLAY nor WAYLAND_DISPLAY is set. Start Zivot from a \
         desktop, or use `zivot run`, which needs no window"
    );
    // winit panics if it cannot load these.
    anyhow::ensure!(
        xkbcommon_dl::xkbcommon_option().is_some()
            && (is_wayland || xkbcommon_dl::x11::xkbcommon_x11_option().is_some()),
        "the keyboard library libxkbcommon is missing (on Debian or Ubuntu: sudo apt install \
         libxkbcommon0 libxkbcommon-x11-0)"
    );
    Ok(())
}
