//! The tabs that the last window had when it closed.

use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::StoredDocument;
use super::store::{self, Loaded, Versioned};
use crate::grid::BigPoint;
use crate::number::BigCount;

/// The same as that of an autosave, whose contents a tab may have.
const VERSION: u32 = 2;

/// Where a tab's document can be had again.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum TabSource {
    /// The user's file, which had all of it.
    File {
        path: PathBuf,
        generation: BigCount,
    },
    Autosave(PathBuf),
    /// A soup or a library pattern, which has no file.
    History(Box<StoredDocument>),
}

/// The middle and the scale of a view.
#[derive(Clone, Serialize, Deserialize)]
pub struct StoredView {
    pub centre: BigPoint,
    pub fractions: [f64; 2],
    pub points_per_cell: f64,
}

/// One tab as it is stored.
#[derive(Serialize, Deserialize)]
pub struct StoredTab {
    pub source: TabSource,
    pub view: StoredView,
    pub is_active: bool,
}

#[derive(Serialize, Deserialize)]
struct TabsFile {
    tabs: Vec<StoredTab>,
}

/// The stored list, until it has been reopened.
#[derive(Default)]
pub struct LastTabs {
    /// None if the list is not kept.
    path: Option<PathBuf>,
    pub tabs: Vec<StoredTab>,
}

impl LastTabs {
    pub fn load(folder: Option<&Path>) -> Self {
        let Some(path) = folder.map(|folder| folder.join("tabs.json")) else {
            return Self::default();
        };
        match store::load(&path, VERSION) {
            Loaded::Whole(Versioned { version, contents: TabsFile { mut tabs } }) => {
                for tab in &mut tabs {
                    if let TabSource::History(stored) = &mut tab.source {
                        stored.migrate(version);
                    }
                }
                Self { path: Some(path), tabs }
            }
            // A later release's list is left alone.
            Loaded::Unusable(_) if path.exists() => Self::default(),
            Loaded::Absent | Loaded::Unusable(_) => Self { path: Some(path), tabs: Vec::new() },
        }
    }

    pub fn save(&self, tabs: Vec<StoredTab>) -> io::Result<()> {
        let path = self.path.as_ref().filter(|path| !tabs.is_empty() || path.exists());
        path.map_or(Ok(()), |path| store::save(path, VERSION, &TabsFile { tabs }))
    }
}
