//! A scene with what is known about it: its name, its notes and its file.

use std::path::{Path, PathBuf};

use super::{Overrides, Scene, WorldError};
use crate::format::{Notes, Pattern, printable};
use crate::grid::Soup;

/// A file, and how it was opened.
#[derive(Clone, Debug, PartialEq)]
pub struct Origin {
    pub path: PathBuf,
    pub overrides: Overrides,
}

impl Origin {
    pub fn new(path: &Path, overrides: Overrides) -> Self {
        Self { path: std::path::absolute(path).unwrap_or(path.to_owned()), overrides }
    }

    pub fn file_name(&self) -> String {
        printable(&self.path.file_name().unwrap_or(self.path.as_os_str()).to_string_lossy())
    }
}

pub struct Document {
    pub scene: Scene,
    /// Whether the user or the file asked for the scene's grid.
    pub is_grid_chosen: bool,
    pub notes: Notes,
    pub origin: Option<Origin>,
    pub warnings: Vec<String>,
}

impl Document {
    pub fn of_soup(soup: Soup, overrides: Overrides) -> Self {
        Self {
            scene: Scene::of_soup(soup, overrides),
            is_grid_chosen: overrides.choose_a_grid(),
            notes: Notes::default(),
            origin: None,
            warnings: Vec::new(),
        }
    }

    pub fn of_pattern(
        pattern: Pattern,
        path: Option<&Path>,
        overrides: Overrides,
    ) -> Result<Self, WorldError> {
        let (scene, moved) = Scene::of_pattern(&pattern, overrides)?;
        Ok(Self {
            scene,
            is_grid_chosen: overrides.choose_a_grid() || pattern.grid.is_some(),
            notes: pattern.notes,
            origin: path.map(|path| Origin::new(path, overrides)),
            warnings: pattern.warnings.into_iter().chain(moved).collect(),
        })
    }
}
