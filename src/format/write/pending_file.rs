//! A file that appears whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

/// Writes go to a temporary file, which takes the real one's place at [`Self::commit`].
pub struct PendingFile {
    writer: BufWriter<File>,
    /// None for a device or a pipe, which must be written in place.
    replacement: Option<(TempPath, PathBuf)>,
}

impl PendingFile {
    pub fn create(path: &Path) -> io::Result<Self> {
        // Replace what a link points to, not the link.
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let existing = fs::metadata(&target).ok();
        if let Some(existing) = &existing {
            // Also refuses a folder, or a file that the user may not write.
            let file = File::options().write(true).open(&target)?;
            if !existing.is_file() {
                return Ok(Self { writer: BufWriter::new(file), replacement: None });
            }
        }
        let folder = target.parent().filter(|folder| *folder != Path::new(""));
        // tempfile's own way of opening would make the file private to its owner.
        let (file, temporary) = tempfile::Builder::new()
            .prefix(".zivot-")
            .make_in(folder.unwrap_or(Path::new(".")), |path| File::create_new(path))?
            .into_parts();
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
            temporary.persist(target)?;
        }
        Ok(())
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
}
