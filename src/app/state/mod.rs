//! The state of the workbench on the window's thread, and what each command does to it.
//!
//! [`App`] only joins its parts up. Each part owns its own state, and the cells are the worker's.

mod actions;
mod analysis_job;
mod commands;
mod documents;
mod explorer;
mod exports;
mod forum;
mod lifecycle;
mod modals;
mod notices;
mod pasting;
mod pictures;
mod questions;
mod recording;
mod saving;
mod scripts;
mod search_commands;
mod search_tab;
mod slide;
mod slow_work;
mod tab;
mod tab_commands;
mod tabs;
mod tools;
mod tour;
mod workbench;
mod worker_thread;

pub use analysis_job::{AnalysisJob, Answer};
pub use explorer::{Explorer, RuleSample};
pub use lifecycle::Launch;
pub use modals::{Confirmation, LabelDraft};
pub use notices::Notice;
pub use pictures::ViewId;
pub use scripts::{LineKind, Run};
pub use search_tab::SearchTab;
pub use slide::Slide;
pub use slow_work::SlowWork;
pub use tab::Tab;
pub use tabs::Tabs;
pub use tools::ToolState;
pub use tour::Stop;
pub use workbench::{App, ClipboardRequest};
pub use worker_thread::WorkerThread;
