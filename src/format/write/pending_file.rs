//! A file that appears whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::TempPath;

const PREFIX: &str = ".zivot-";
const SUFFIX: &str = ".part";
/// A younger one may belong to a writer that has yet to lock it.
const AGE_WHEN_ABANDONED: Duration = Duration::from_secs(60);

/// A file that appears whole or not at all: writes go to a temporary file, which takes the real
/// one's place at [`Self::commit`].
pub struct PendingFile {
    writer: BufWriter<File>,
    /// None for a device or a pipe, which must be written in place.
    replacement: Option<(TempPath, PathBuf)>,
}

impl PendingFile {
    pub fn create(path: &Path) -> io::Result<Self> {
        // Replace what a link points to, not the link.
        let target = resolved(path);
        let existing = fs::metadata(&target).ok();
        if let Some(existing) = &existing {
            // Also refuses a folder, or a file that the user may not write.
            let file = File::options().write(true).open(&target)?;
            if !existing.is_file() {
                return Ok(Self { writer: BufWriter::new(file), replacement: None });
            }
        }
        sweep(folder_of(&target));
        // tempfile's own way of opening would make the file private to its owner.
        let (file, temporary) = tempfile::Builder::new()
            .prefix(PREFIX)
            .suffix(SUFFIX)
            .make_in(folder_of(&target), |path| File::create_new(path))?
            .into_parts();
        // Where there are no locks, nothing is swept either.
        file.try_lock().ok();
        if let Some(existing) = existing {
            file.set_permissions(existing.permissions())?;
        }
        Ok(Self { writer: BufWriter::new(file), replacement: Some((temporary, target)) })
    }

    pub fn commit(mut self) -> io::Result<()> {
        self.writer.flush()?;
        if let Some((temporary, target)) = self.replacement {
            self.writer.get_ref().sync_all()?;
            drop(self.writer);
            temporary.persist(&target)?;
            // This makes the new name outlast a power cut, on the systems that allow it.
            File::open(folder_of(&target)).and_then(|folder| folder.sync_all()).ok();
        }
        Ok(())
    }
}

/// The file that a write to the path would reach, through any links and `..`. It need not exist.
pub fn resolved(path: &Path) -> PathBuf {
    /// As many as Linux follows.
    const MAX_LINKS: usize = 40;
    if path.exists() {
        return fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    }
    let follow = |link: &PathBuf| Some(folder_of(link).join(fs::read_link(link).ok()?));
    let links = std::iter::successors(Some(path.to_owned()), follow);
    let target = links.take(MAX_LINKS).last().unwrap_or_default();
    let in_folder = fs::canonicalize(folder_of(&target)).ok().zip(target.file_name());
    let names_folder = target.as_os_str().to_string_lossy().ends_with(std::path::is_separator);
    in_folder.filter(|_| !names_folder).map_or(target.clone(), |(folder, name)| folder.join(name))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
}

/// Removes the temporary files of writers that were killed.
fn sweep(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let is_ours = entry
            .file_name()
            .to_str()
            .is_some_and(|it| it.starts_with(PREFIX) && it.ends_with(SUFFIX));
        let age =
            || entry.metadata().ok().filter(|it| it.is_file())?.modified().ok()?.elapsed().ok();
        let is_free = || File::open(entry.path()).is_ok_and(|file| file.try_lock().is_ok());
        if is_ours && age().is_some_and(|age| age > AGE_WHEN_ABANDONED) && is_free() {
            fs::remove_file(entry.path()).ok();
        }
    }
}

impl Write for PendingFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_old_file_stands_until_the_commit() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("glider.rle");
        fs::write(&path, "old").unwrap();
        let write = || {
            let mut file = PendingFile::create(&path).unwrap();
            file.write_all(b"new").unwrap();
            file.flush().unwrap();
            file
        };
        drop(write());
        assert_eq!(fs::read(&path).unwrap(), b"old");
        write().commit().unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"new");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn only_what_a_dead_writer_left_is_swept() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name| folder.path().join(name);
        let long_ago = std::time::SystemTime::now() - 2 * AGE_WHEN_ABANDONED;
        let slow = PendingFile::create(&path("slow.gif")).unwrap();
        slow.writer.get_ref().set_modified(long_ago).unwrap();
        File::create(path(".zivot-young.part")).unwrap();
        for name in [".zivot-dead.part", ".zivot-notes", "film.part"] {
            File::create(path(name)).unwrap().set_modified(long_ago).unwrap();
        }
        PendingFile::create(&path("next.rle")).unwrap().commit().unwrap();
        slow.commit().unwrap();
        assert!(!path(".zivot-dead.part").exists());
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 5);
    }
}
