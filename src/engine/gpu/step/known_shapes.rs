//! The best shapes that tuning has found, in this run of Zivot and in earlier ones.
//!
//! The file is a cache. If it cannot be read or written, the shapes are only looked for again.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::{fs, io};

use super::tuning::Shape;
use crate::format::PendingFile;

type Shapes = BTreeMap<String, Shape>;

static FILE: OnceLock<PathBuf> = OnceLock::new();
static KNOWN: Mutex<Option<Shapes>> = Mutex::new(None);

/// Names the file. With none, shapes are known until the program ends.
pub fn keep_shapes_in(file: PathBuf) {
    FILE.get_or_init(|| file);
}

fn with_known<T>(work: impl FnOnce(&mut Shapes) -> T) -> T {
    let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    work(
        known
            .get_or_insert_with(|| FILE.get().and_then(|file| read(file).ok()).unwrap_or_default()),
    )
}

pub fn get(work: &str) -> Option<Shape> {
    with_known(|known| known.get(work).copied())
}

pub fn remember(work: &str, shape: Shape) {
    log::info!("the best shape for {work} is {shape}");
    with_known(|known| known.insert(work.to_owned(), shape));
    FILE.get().and_then(|file| add(file, work, shape).ok());
}

fn read(file: &Path) -> io::Result<Shapes> {
    Ok(serde_json::from_slice(&fs::read(file)?)?)
}

/// Another process may have added some since this one read the file.
fn add(file: &Path, work: &str, shape: Shape) -> io::Result<()> {
    let mut shapes = read(file).unwrap_or_default();
    shapes.insert(work.to_owned(), shape);
    file.parent().map_or(Ok(()), fs::create_dir_all)?;
    let mut out = PendingFile::create(file)?;
    serde_json::to_writer_pretty(&mut out, &shapes)?;
    out.commit()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_damaged_file_is_replaced_and_a_sound_one_added_to() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("shapes.json");
        fs::write(&file, "{").unwrap();
        ["one", "two"].into_iter().for_each(|work| add(&file, work, Shape::TILED).unwrap());
        assert_eq!(Vec::from_iter(read(&file).unwrap().into_values()), [Shape::TILED; 2]);
    }
}
