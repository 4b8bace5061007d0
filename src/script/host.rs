//! What a script asks of the window, or of the command line.

use std::path::PathBuf;

use crate::gpu::Gpu;
use crate::progress::Progress;
use crate::session::{Brief, Reply, Request, TabId};
use crate::world::Document;

/// What a path is wanted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PathKind {
    Open,
    Save,
    Folder,
}

/// Something that a script waits for the user to answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Question {
    Text {
        title: String,
        prompt: String,
        initial: String,
    },
    /// Any answer goes on.
    Note {
        text: String,
        is_warning: bool,
    },
    /// The answer is `yes` or `no`.
    SaveChanges {
        query: String,
        text: String,
    },
    Path {
        kind: PathKind,
        title: String,
        suggestion: PathBuf,
    },
    /// Whether to trust a script that wants to do this, such as `read /etc/hosts`. Any answer does.
    Trust(String),
}

/// The surroundings of a script. Every call comes from the script's thread, and may wait.
pub trait Host {
    fn request(
        &mut self,
        tab: TabId,
        request: Request,
        progress: &Progress,
    ) -> anyhow::Result<(Reply, Brief)>;

    fn add_tab(&mut self, document: Document) -> anyhow::Result<TabId>;

    fn close_tab(&mut self, tab: TabId) -> anyhow::Result<()>;

    /// For drawing pictures.
    fn gpu(&mut self) -> anyhow::Result<Gpu>;

    /// Text that the script prints, with its own line ends.
    fn write(&mut self, text: &str) -> anyhow::Result<()>;

    /// A message that takes the place of the last.
    fn show(&mut self, text: &str) -> anyhow::Result<()>;

    /// None if the user cancels.
    fn ask(&mut self, question: Question) -> anyhow::Result<Option<String>>;

    fn clipboard(&mut self) -> anyhow::Result<String>;

    fn set_clipboard(&mut self, text: String);

    /// Waits until the user can see the [`Screen`](super::Screen) as it is now.
    fn update(&mut self) {}

    /// Does what an event would have done to the view, had the script not taken it.
    fn do_event(&mut self, _event: String) {}
}
