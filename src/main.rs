//! The `zivot` program.

fn main() -> std::process::ExitCode {
    #[cfg(target_os = "linux")]
    quieten_wayland_probe();
    zivot::main()
}

/// Mesa looks for Wayland whenever Vulkan starts. Where this variable is unset, as in a container,
/// libwayland then prints a line beginning "error:" although nothing is wrong.
#[cfg(target_os = "linux")]
#[expect(unsafe_code)]
fn quieten_wayland_probe() {
    if std::env::var_os("XDG_RUNTIME_DIR").is_none() {
        // SAFETY: this is the first thing that `main` does, so no other thread exists.
        unsafe { std::env::set_var("XDG_RUNTIME_DIR", "/nonexistent") };
    }
}
