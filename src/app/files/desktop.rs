//! The folders and dialogs of the user's desktop.

use std::path::PathBuf;
use std::sync::Arc;

use etcetera::BaseStrategy;

use crate::golly;

/// What the window may use of its surroundings. The default is nothing.
#[derive(Clone, Debug, Default)]
pub struct Desktop {
    /// Where the settings are kept.
    pub config_folder: Option<PathBuf>,
    /// Where the list of recent files and unsaved work are kept.
    pub data_folder: Option<PathBuf>,
    /// An installed Golly's collection.
    pub golly_patterns: Option<PathBuf>,
    pub has_dialogs: bool,
    /// The one that dialogs belong to.
    pub window: Option<Arc<winit::window::Window>>,
}

impl Desktop {
    pub fn of_user() -> Self {
        let base = etcetera::choose_base_strategy().ok();
        Self {
            config_folder: base.as_ref().map(|base| base.config_dir().join("zivot")),
            data_folder: base.as_ref().map(|base| base.data_dir().join("zivot")),
            golly_patterns: golly::folders()
                .into_iter()
                .map(|it| it.join("Patterns"))
                .rfind(|it| it.is_dir()),
            has_dialogs: true,
            window: None,
        }
    }

    /// Where the kernel shapes that tuning has found are kept.
    pub fn shapes_file() -> Option<PathBuf> {
        Some(etcetera::choose_base_strategy().ok()?.cache_dir().join("zivot").join("shapes.json"))
    }

    /// Where the user keeps scripts for the menu.
    pub fn scripts_folder(&self) -> Option<PathBuf> {
        self.data_folder.as_ref().map(|folder| folder.join("scripts"))
    }

    /// Where any script may keep files.
    pub fn scratch_folder(&self) -> Option<PathBuf> {
        self.data_folder.as_ref().map(|folder| folder.join("scratch"))
    }

    /// Where the user keeps rule files of their own.
    pub fn rules_folder(&self) -> Option<PathBuf> {
        self.data_folder.as_ref().map(|folder| folder.join("rules"))
    }
}
