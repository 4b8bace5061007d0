//! Signals to the programs that tests start.

use std::process::{Child, Command};

pub fn send(signal: &str, child: &Child) {
    let kill = format!("kill -{signal} {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

/// If the tests run under `nohup`, what they start would otherwise ignore SIGHUP too.
#[cfg_attr(unix, expect(unsafe_code))]
pub fn undo_nohup() {
    // SAFETY: the default action runs none of our code.
    #[cfg(unix)]
    unsafe {
        libc::signal(libc::SIGHUP, libc::SIG_DFL);
    }
}
