//! The files that were opened or saved last, kept from run to run.

use std::path::{Path, PathBuf};

use super::store::{self, Loaded};

const MAX_FILES: usize = 10;
const VERSION: u32 = 1;

#[derive(serde::Serialize, serde::Deserialize)]
struct RecentFile {
    files: Vec<PathBuf>,
}

/// The list of recent files.
pub struct Recent {
    /// None if the list is not kept.
    store: Option<PathBuf>,
    paths: Vec<PathBuf>,
}

impl Recent {
    pub fn load(folder: Option<PathBuf>) -> Self {
        let mut recent =
            Self { store: folder.map(|folder| folder.join("recent.json")), paths: Vec::new() };
        recent.refresh();
        recent
    }

    pub fn paths(&self) -> &[PathBuf] {
        &self.paths
    }

    pub fn add(&mut self, path: &Path) {
        // Another window may have added to it.
        self.refresh();
        self.paths.retain(|known| known != path);
        self.paths.insert(0, path.to_owned());
        self.paths.truncate(MAX_FILES);
        if let Some(path) = &self.store {
            let files = self.paths.iter().filter(|path| path.to_str().is_some()).cloned().collect();
            // The list is a convenience, and no reason to spoil an open or a save.
            store::save(path, VERSION, &RecentFile { files }).ok();
        }
    }

    fn refresh(&mut self) {
        match self.store.as_ref().map(|path| store::load(path, VERSION)) {
            Some(Loaded::Whole(RecentFile { files })) => {
                self.paths = files.into_iter().take(MAX_FILES).collect()
            }
            // A later release's list is left alone.
            Some(Loaded::Unusable(_)) => _ = self.store.take_if(|path| path.exists()),
            Some(Loaded::Absent) | None => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::fs;

    #[test]
    fn version_1_opens_and_keeps_the_ten_newest_once_each() {
        let folder = tempfile::tempdir().unwrap();
        let load = || Recent::load(Some(folder.path().to_owned()));
        fs::write(folder.path().join("recent.json"), r#"{"version": 1, "files": ["/a", "/b"]}"#)
            .unwrap();
        load().add(Path::new("/b"));
        assert_eq!(load().paths(), ["/b", "/a"].map(PathBuf::from));
        (0..12).for_each(|number| load().add(Path::new(&format!("/{number}"))));
        assert_eq!((load().paths().len(), load().paths()[0].to_str()), (10, Some("/11")));
    }
}
