//! Which files a script may touch.

use std::fs;
use std::io;
use std::path::{Component, Path, PathBuf};

use tempfile::TempDir;

use crate::format::{resolved, split_at_bundle};
use crate::golly;

/// A file, or a folder with all that is in it.
struct Grant {
    path: PathBuf,
    is_folder: bool,
    may_write: bool,
}

/// The files that a script may read and write, and the folders that it is given.
pub struct Access {
    /// A trusted script may touch any file, and start programs.
    pub is_trusted: bool,
    /// Relative paths start here. As in Golly, it is the script's own.
    pub(super) folder: PathBuf,
    /// The folder that holds an installed Golly's `Scripts` and `Patterns`.
    pub(super) golly: Option<PathBuf>,
    scratch: PathBuf,
    temporary: TempDir,
    grants: Vec<Grant>,
}

impl Access {
    /// The scratch folder outlasts the script. With none, a temporary one stands in for it.
    pub fn new(scratch: Option<PathBuf>) -> io::Result<Self> {
        let temporary = tempfile::Builder::new().prefix("zivot-").tempdir()?;
        let usable = |folder: &PathBuf| fs::create_dir_all(folder.join("rules")).is_ok();
        let scratch = scratch.filter(usable).unwrap_or_else(|| temporary.path().join("data"));
        fs::create_dir_all(scratch.join("rules"))?;
        let golly = golly::lua_folder().and_then(|it| Some(it.parent()?.parent()?.to_owned()));
        let folders =
            [(Some(temporary.path()), true), (Some(&scratch), true), (golly.as_deref(), false)];
        let grants = folders.into_iter().filter_map(|(folder, may_write)| {
            Some(Grant { path: resolved(folder?), is_folder: true, may_write })
        });
        let (grants, folder) = (grants.collect(), scratch.clone());
        Ok(Self { is_trusted: false, folder, golly, scratch, temporary, grants })
    }

    /// For a file that the user has named or picked.
    pub fn allow_file(&mut self, path: &Path, may_write: bool) {
        self.grants.push(Grant { path: resolved(path), is_folder: false, may_write });
    }

    pub(super) fn allow_folder(&mut self, path: &Path, may_write: bool) {
        self.grants.push(Grant { path: resolved(path), is_folder: true, may_write });
    }

    pub(super) fn scratch(&self) -> &Path {
        &self.scratch
    }

    pub(super) fn rules(&self) -> PathBuf {
        self.scratch.join("rules")
    }

    pub(super) fn temporary(&self) -> &Path {
        self.temporary.path()
    }

    /// Where a path that a script gives starts from the root.
    pub(super) fn absolute(&self, path: &str) -> PathBuf {
        self.folder.join(path)
    }

    /// It goes by where the path really leads, through any links and `..`.
    pub(super) fn allows(&self, path: &Path, writes: bool) -> bool {
        let file = split_at_bundle(path).map_or(path, |(bundle, _)| bundle);
        // A folder that is not there cannot be resolved, so it must not hide a way out.
        let found = file.ancestors().position(|it| it.symlink_metadata().is_ok()).unwrap_or(0);
        let parts = Vec::from_iter(file.components());
        let (there, missing) = parts.split_at(parts.len().saturating_sub(found));
        let real = resolved(&PathBuf::from_iter(there)).join(PathBuf::from_iter(missing));
        let covers = |grant: &Grant| match grant.is_folder {
            // The folder itself may be listed, but not moved or removed.
            true => real.starts_with(&grant.path) && !(writes && real == grant.path),
            false => real == grant.path,
        };
        self.is_trusted
            || (!real.components().any(|it| it == Component::ParentDir)
                && self.grants.iter().any(|grant| covers(grant) && (grant.may_write || !writes)))
    }
}
