//! The workbench: its state, the commands that change it, the panels, and the window.

mod action;
mod command;
mod files;
mod icon;
mod settings;
mod state;
mod ui;
mod window;

pub use action::{Action, OnSelection};
pub use command::{Command, Dialog, FileCommand, PasteMode, Pointer, Query, Shelf, Switch, Tool};
pub use files::Desktop;
pub use state::{App, ClipboardRequest, Launch, Sight};
pub use ui::Interface;
pub use window::run_window;

#[cfg(feature = "internals")]
pub use {
    action::{Direction, MENUS},
    files::{Export, Recoverable},
    state::Answer,
};
