//! Zivot's own files: a JSON object with a `version` beside its fields.

use std::fs;
use std::io;
use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::format::PendingFile;

/// A file's contents with its version, for a reader that has to migrate them.
#[derive(Serialize, Deserialize)]
pub struct Versioned<T> {
    pub version: u32,
    #[serde(flatten)]
    pub contents: T,
}

#[derive(Deserialize)]
struct Version {
    version: u32,
}

/// The outcome of reading one of Zivot's own files.
pub enum Loaded<T> {
    Whole(T),
    Absent,
    /// With the reason. A damaged file has been set aside, and any other is still there.
    Unusable(String),
}

pub fn load<T: DeserializeOwned>(path: &Path, version: u32) -> Loaded<T> {
    let bytes = match fs::read(path) {
        Ok(bytes) => bytes,
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Loaded::Absent,
        Err(error) => {
            return Loaded::Unusable(format!("{} cannot be read: {error}", path.display()));
        }
    };
    match parse(&bytes, version) {
        Ok(Some(contents)) => Loaded::Whole(contents),
        Ok(None) => Loaded::Unusable(format!("{} is from a later release", path.display())),
        Err(error) => Loaded::Unusable(set_aside(path, &error)),
    }
}

/// The contents, if they can be used. The file is left as it is.
pub fn peek<T: DeserializeOwned>(path: &Path, version: u32) -> Option<T> {
    parse(&fs::read(path).ok()?, version).ok()?
}

/// None if the version is a later one.
fn parse<T: DeserializeOwned>(bytes: &[u8], version: u32) -> serde_json::Result<Option<T>> {
    // Editors on Windows may add a byte-order mark.
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let found = serde_json::from_slice::<Version>(bytes)?;
    (found.version <= version).then(|| serde_json::from_slice(bytes)).transpose()
}

/// Returns what to tell the user.
pub fn set_aside(path: &Path, fault: &dyn std::fmt::Display) -> String {
    let endings = ["damaged".to_owned()].into_iter().chain((2..).map(|it| format!("damaged-{it}")));
    let mut names = endings.map(|ending| path.with_added_extension(ending));
    match names.find(|name| !name.exists()).filter(|name| fs::rename(path, name).is_ok()) {
        Some(name) => format!("a damaged file ({fault}) was set aside as {}", name.display()),
        None => format!("{} is damaged ({fault})", path.display()),
    }
}

pub fn save(path: &Path, version: u32, contents: &impl Serialize) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let mut file = PendingFile::create(path)?;
    serde_json::to_writer_pretty(&mut file, &Versioned { version, contents })?;
    file.commit()
}
