//! Windows' console. Zivot is a console program, so that a shell waits for it and gets its exit code.

#![expect(unsafe_code)]

use std::io::{IsTerminal, stderr, stdin, stdout};
use std::os::windows::io::AsRawHandle;
use std::sync::OnceLock;

use windows_sys::Win32::System::Console::{
    CTRL_BREAK_EVENT, CTRL_C_EVENT, FreeConsole, GetConsoleProcessList, STD_ERROR_HANDLE,
    STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, SetConsoleCtrlHandler, SetStdHandle,
};

static STOP: OnceLock<Box<dyn Fn() + Send + Sync>> = OnceLock::new();

/// Closes a console that was opened for this process alone, as by a double-click.
pub fn leave_own_console() {
    let streams = [
        (STD_INPUT_HANDLE, stdin().is_terminal()),
        (STD_OUTPUT_HANDLE, stdout().is_terminal()),
        (STD_ERROR_HANDLE, stderr().is_terminal()),
    ];
    // SAFETY: the list has room for the two processes that it is said to, and the other calls take no memory.
    unsafe {
        if GetConsoleProcessList([0; 2].as_mut_ptr(), 2) == 1 {
            FreeConsole();
            // A file that is opened later could get the number of one of the closed handles.
            for (stream, _) in streams.into_iter().filter(|&(_, was_console)| was_console) {
                SetStdHandle(stream, std::ptr::null_mut());
            }
        }
    }
}

/// Shows an error in a box, if standard error leads nowhere.
pub fn show_if_unseen(error: &anyhow::Error) {
    if stderr().as_raw_handle().is_null() {
        let dialog = rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error);
        dialog.set_title("Zivot").set_description(format!("{error:#}")).show();
    }
}

pub fn on_termination(stop: Box<dyn Fn() + Send + Sync>) {
    if STOP.set(stop).is_ok() {
        // SAFETY: the handler is a function of the kind that Windows calls, and it lasts.
        unsafe { SetConsoleCtrlHandler(Some(handle), true.into()) };
    }
}

extern "system" fn handle(event: u32) -> i32 {
    STOP.get().into_iter().for_each(|stop| stop());
    // When a console closes, Windows ends the process as soon as this returns. So it leaves the main thread
    // the few seconds that there are to save and exit.
    if !matches!(event, CTRL_C_EVENT | CTRL_BREAK_EVENT) {
        std::thread::sleep(std::time::Duration::from_secs(30));
    }
    true.into()
}
