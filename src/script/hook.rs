//! The hook that looks for a stop between Lua's instructions, so that a loop which calls nothing can be ended.

use std::rc::Rc;

use mlua::{HookTriggers, Lua, VmState};

use super::interruption::Interruption;

/// About a tenth of a millisecond.
const INSTRUCTIONS_PER_CHECK: u32 = 10_000;

/// For the running coroutine, and those that it makes from now on.
pub fn install(lua: &Lua, interruption: Rc<Interruption>) -> mlua::Result<()> {
    // Failing at every instruction gets past any number of `pcall`s.
    let instructions = if interruption.is_out_of_time() { 1 } else { INSTRUCTIONS_PER_CHECK };
    lua.set_global_hook(HookTriggers::new().every_nth_instruction(instructions), move |lua, _| {
        let outcome = interruption.check_stop();
        if interruption.is_out_of_time() {
            install(lua, Rc::clone(&interruption))?;
        }
        outcome.map(|()| VmState::Continue).map_err(mlua::Error::runtime)
    })
}

#[cfg(unix)]
pub use unix::Suspension;

/// Any hook slows Lua down. The one safe way to set it while Lua runs is from a signal's handler.
#[cfg(unix)]
#[expect(unsafe_code)]
mod unix {
    use std::cell::Cell;
    use std::sync::mpsc::{self, RecvTimeoutError, Sender};
    use std::time::Duration;

    use mlua::{Lua, ffi};

    use crate::progress::Progress;
    use crate::task::Task;

    /// Nothing else in Zivot uses it, and it is ignored unless it has a handler.
    const SIGNAL: libc::c_int = libc::SIGURG;
    const POLL_TIME: Duration = Duration::from_millis(20);

    thread_local! {
        static SUSPENDED: Cell<Option<(*mut ffi::lua_State, ffi::lua_Hook)>> = const { Cell::new(None) };
    }

    extern "C" fn restore_hook(_: libc::c_int) {
        if let Some((state, hook)) = SUSPENDED.get() {
            // SAFETY: Lua allows this call in a handler on its own thread, and a `Suspension` borrows the state.
            unsafe {
                ffi::lua_sethook(
                    state,
                    Some(hook),
                    ffi::LUA_MASKCOUNT,
                    super::INSTRUCTIONS_PER_CHECK as _,
                )
            }
        }
    }

    /// The hook is off until the work is cancelled.
    pub struct Suspension<'a> {
        _lua: &'a Lua,
        /// Dropping the sender ends the task.
        watcher: Option<(Sender<()>, Task<()>)>,
    }

    impl<'a> Suspension<'a> {
        pub fn new(lua: &'a Lua, progress: Progress) -> mlua::Result<Self> {
            // SAFETY: the calls get a live state and leave its stack alone, and the handler is fit for any thread.
            let thread = unsafe {
                lua.exec_raw::<()>((), |state| {
                    SUSPENDED.set(ffi::lua_gethook(state).map(|hook| (state, hook)));
                    ffi::lua_sethook(state, None, 0, 0);
                })?;
                libc::signal(SIGNAL, restore_hook as *const () as libc::sighandler_t);
                libc::pthread_self() as usize
            };
            let (sender, ended) = mpsc::channel();
            let task = Task::spawn("watch script", move |_| {
                while ended.recv_timeout(POLL_TIME) == Err(RecvTimeoutError::Timeout) {
                    if progress.check().is_err() {
                        // SAFETY: that thread waits for this one before it ends.
                        unsafe { libc::pthread_kill(thread as libc::pthread_t, SIGNAL) };
                        return;
                    }
                }
            });
            Ok(Self { _lua: lua, watcher: Some((sender, task)) })
        }
    }

    impl Drop for Suspension<'_> {
        fn drop(&mut self) {
            if let Some((sender, task)) = self.watcher.take() {
                drop(sender);
                task.wait().ok();
            }
            SUSPENDED.set(None);
        }
    }
}
