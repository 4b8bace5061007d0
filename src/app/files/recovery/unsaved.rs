//! Unsaved work that is out of sight, and reading it back.

use std::path::PathBuf;

use anyhow::anyhow;

use super::file::{LockedFile, StoredDocument};
use crate::app::files::store;
use crate::session::{Stored, WorkReport};

/// The name of some unsaved work that is not on show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Recoverable {
    /// This window put it aside.
    Own(u64),
    /// Another window left this file.
    Leftover(PathBuf),
}

/// Where some work can be read from.
pub enum Location {
    Memory(Box<WorkReport>),
    File(PathBuf),
}

/// Work that this window is about to restore. Its file stays until the work is released.
pub struct Reserved {
    pub(super) source: Recoverable,
    pub(super) location: Location,
    pub(super) claim: Option<LockedFile>,
}

impl Reserved {
    /// A damaged file is set aside.
    pub fn read(&self) -> anyhow::Result<Stored> {
        match &self.location {
            Location::Memory(work) => StoredDocument::new(work)?.decode(true),
            Location::File(path) => {
                let decoded = StoredDocument::load(path)?.decode(true);
                decoded.map_err(|fault| anyhow!(store::set_aside(path, &fault)))
            }
        }
    }
}
