//! The window's files: asking for paths, reading and writing in the background, and what Zivot keeps.

mod desktop;
mod dialog;
mod encoder;
mod last_tabs;
mod paths;
mod previews;
mod purpose;
mod reads;
mod recent;
mod recovery;
mod script_list;
mod search_file;
pub mod store;
mod writes;

pub use desktop::Desktop;
pub use encoder::Encoder;
pub use last_tabs::{LastTabs, StoredTab, StoredView, TabSource};
pub use paths::{Paths, unused_path};
pub use previews::{FilePreview, Previews};
pub use purpose::{Export, Prompt, Purpose};
pub use reads::Reads;
pub use recovery::{Offer, Offers, Recoverable, Recovery, StoredDocument};
pub use script_list::{ListedScript, ScriptFolders, ScriptShelf};
pub use search_file::SearchFile;
pub use writes::{Save, Writes, Written};
