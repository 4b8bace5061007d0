//! The file in which a search of the window keeps itself.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use crate::analysis::{Haul, SearchPlan};

/// A state file that no other window writes to while this lives.
pub struct SearchFile {
    pub path: PathBuf,
    _lock: File,
}

impl SearchFile {
    pub fn create(folder: &Path) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        Self::reserve(folder.join(SearchPlan::random_root() + "search.json"))
    }

    /// The newest that has this haul's rule and symmetry, and is not in use.
    pub fn resume(folder: &Path, like: &Haul) -> Option<(Self, Haul)> {
        let paths = fs::read_dir(folder).ok()?.flatten().map(|entry| entry.path());
        let mut paths =
            Vec::from_iter(paths.filter(|path| path.extension().is_some_and(|it| it == "json")));
        paths.sort_by_cached_key(|path| path.metadata().and_then(|it| it.modified()).ok());
        paths.into_iter().rev().find_map(|path| {
            let file = Self::reserve(path).ok()?;
            let haul = Haul::load(&file.path).ok()?;
            ((haul.table, haul.symmetry) == (like.table, like.symmetry)).then_some((file, haul))
        })
    }

    /// The lock is on a file beside it, since a save replaces the file itself.
    fn reserve(path: PathBuf) -> io::Result<Self> {
        let lock = File::create(path.with_extension("lock"))?;
        lock.try_lock()?;
        Ok(Self { path, _lock: lock })
    }
}
