//! The files that were opened or saved last, kept from run to run.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use crate::format::PendingFile;

const MOST_FILES: usize = 10;
const VERSION: u32 = 1;

#[derive(serde::Serialize, serde::Deserialize)]
struct Stored {
    version: u32,
    files: Vec<PathBuf>,
}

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
        self.paths.truncate(MOST_FILES);
        // The list is a convenience, and no reason to spoil an open or a save.
        self.write().ok();
    }

    fn refresh(&mut self) {
        let bytes = self.store.as_ref().and_then(|store| fs::read(store).ok());
        match bytes.and_then(|bytes| serde_json::from_slice(&bytes).ok()) {
            Some(Stored { version: VERSION, files }) => {
                self.paths = files.into_iter().take(MOST_FILES).collect()
            }
            // A later release's list is left alone.
            Some(_) => self.store = None,
            None => {}
        }
    }

    fn write(&self) -> io::Result<()> {
        let Some(store) = &self.store else { return Ok(()) };
        store.parent().map_or(Ok(()), fs::create_dir_all)?;
        let files = self.paths.iter().filter(|path| path.to_str().is_some()).cloned().collect();
        let mut file = PendingFile::create(store)?;
        serde_json::to_writer_pretty(&mut file, &Stored { version: VERSION, files })?;
        file.commit()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
