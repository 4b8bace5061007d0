//! Requests to stop that come from outside: signals, and a pipe that has lost its reader.

/// Why work was called off.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Interrupted {
    #[error("interrupted")]
    BySignal,
    #[error("standard output was closed")]
    ByClosedPipe,
}

/// Has Ctrl+C, SIGTERM, SIGHUP and the closing of a console call `stop`, on another thread, and not end the
/// program. Only the first call counts.
pub fn on_termination(stop: impl Fn() + Send + Sync + 'static) {
    // Without a handler a signal ends the program, which is no reason not to run.
    #[cfg(unix)]
    unix::keeping_nohup(|| _ = ctrlc::set_handler(stop));
    #[cfg(windows)]
    crate::console::on_termination(Box::new(stop));
}

/// Whether standard output is a pipe that nobody reads any more. Outside Unix only a write tells.
pub fn is_stdout_closed() -> bool {
    #[cfg(unix)]
    return unix::is_stdout_closed();
    #[cfg(not(unix))]
    false
}

#[cfg(unix)]
#[expect(unsafe_code)]
mod unix {
    /// Under `nohup`, SIGHUP is ignored and must stay so, whatever `install` does.
    pub fn keeping_nohup(install: impl FnOnce()) {
        // SAFETY: ignoring a signal runs none of our code.
        let ignore = || unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) };
        let was_ignored = ignore() == libc::SIG_IGN;
        install();
        if was_ignored {
            ignore();
        }
    }

    pub fn is_stdout_closed() -> bool {
        let mut stdout = libc::pollfd { fd: libc::STDOUT_FILENO, events: 0, revents: 0 };
        // SAFETY: the pointer is to one `pollfd`, which outlives the call.
        unsafe { libc::poll(&mut stdout, 1, 0) };
        stdout.revents & (libc::POLLERR | libc::POLLHUP) != 0
    }
}
