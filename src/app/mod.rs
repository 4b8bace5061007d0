//! The workbench: its state, the commands that change it, the worker, the panels, and the window.

mod action;
mod command;
mod files;
mod icon;
mod script_events;
mod settings;
mod state;
mod ui;
mod window;
mod worker;

pub use action::{Action, Chord, Dialog, Keymap, MENUS, Query, Switch, Tool};
pub use command::{Command, FileCommand, Pointer, ScriptCommand, SearchCommand, Shelf};
pub use files::{Desktop, Export, Offer, Paths, Recoverable};
pub use settings::Settings;
pub use state::{
    AnalysisJob, Answer, App, ClipboardRequest, Confirmation, Explorer, LabelDraft, Launch, Notice,
    SearchTab, Tab, ViewId, WorkerThread,
};
pub use ui::Interface;
pub use window::{UserEvent, WindowHandler, run_window};
pub use worker::{TabId, Worker};
