//! The workbench: its state, the commands that change it, the panels, and the window.

mod action;
mod command;
mod files;
mod icon;
mod numbers;
mod state;
mod ui;
mod window;

pub use action::Action;
pub use command::{Command, FileCommand, Tool};
pub use files::Desktop;
pub use state::{App, Launch};
pub use ui::Interface;
pub use window::run_window;
