//! A scene with what is known about it: its name, its notes and its file.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::{Overrides, Scene, WorldError};
use crate::format::viewer::view_origin;
use crate::format::{Format, Notes, Pattern, printable};
use crate::grid::{Point, Rect, Soup};
use crate::number::BigCount;

/// A document's file, as it was when it was last read or written.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Origin {
    pub path: PathBuf,
    #[serde(skip)]
    pub overrides: Overrides,
    modified: Option<SystemTime>,
    /// Whether a part of it was left out when it was read.
    pub is_partial: bool,
    /// The generation that it holds, unless this document has written it.
    pub generation_read: Option<BigCount>,
}

impl Origin {
    pub fn new(path: &Path, overrides: Overrides) -> Self {
        let path = std::path::absolute(path).unwrap_or(path.to_owned());
        Self {
            modified: time_of_change(&path),
            path,
            overrides,
            is_partial: false,
            generation_read: None,
        }
    }

    /// Whether something else has written to it since.
    pub fn has_changed(&self) -> bool {
        time_of_change(&self.path).is_some_and(|time| Some(time) != self.modified)
    }

    pub fn file_name(&self) -> String {
        printable(&self.path.file_name().unwrap_or(self.path.as_os_str()).to_string_lossy())
    }
}

fn time_of_change(path: &Path) -> Option<SystemTime> {
    path.metadata().ok()?.modified().ok().filter(|&time| time >= SystemTime::UNIX_EPOCH)
}

/// A scene with its notes and its file.
#[derive(Clone)]
pub struct Document {
    pub scene: Scene,
    /// Whether the user or the file asked for the scene's grid.
    pub is_grid_chosen: bool,
    pub notes: Notes,
    pub origin: Option<Origin>,
    pub warnings: Vec<String>,
    /// See [`view_origin`].
    pub view_origin: Point,
}

impl Document {
    pub fn untitled(scene: Scene) -> Self {
        Self {
            view_origin: scene.view_origin(),
            scene,
            is_grid_chosen: false,
            notes: Notes::default(),
            origin: None,
            warnings: Vec::new(),
        }
    }

    pub fn of_soup(soup: Soup, overrides: &Overrides) -> Self {
        let untitled = Self::untitled(Scene::of_soup(soup, overrides));
        Self { is_grid_chosen: overrides.choose_a_grid(), ..untitled }
    }

    pub fn of_pattern(
        pattern: Pattern,
        path: Option<&Path>,
        overrides: &Overrides,
    ) -> Result<Self, WorldError> {
        let (scene, moved) = Scene::of_pattern(&pattern, overrides)?;
        // Saving must never put a pattern in the place of a rule file.
        let path = path.filter(|_| pattern.format != Format::Rule);
        // The blank margins above and to the left of an RLE pattern count towards its size.
        let encoded = pattern.cells.bounds().filter(|_| pattern.format == Format::Rle);
        let encoded = encoded.map(|it| Rect::spanning(Point::ORIGIN, it.bottom_right()).size);
        Ok(Self {
            view_origin: encoded.map_or(scene.view_origin(), |it| view_origin(scene.grid, it)),
            scene,
            is_grid_chosen: overrides.choose_a_grid() || pattern.grid.is_some(),
            notes: pattern.notes,
            origin: path.map(|path| Origin {
                is_partial: pattern.is_partial,
                generation_read: Some(pattern.generation),
                ..Origin::new(path, overrides.clone())
            }),
            warnings: pattern.warnings.into_iter().chain(moved).collect(),
        })
    }
}
