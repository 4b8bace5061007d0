//! The workbench: its state, the commands that change it, the panels, and the window.

mod action;
mod command;
mod icon;
mod state;
mod ui;
mod window;

pub use action::Action;
pub use command::{Command, Tool};
pub use state::{App, Launch};
pub use ui::Interface;
pub use window::run_window;
