//! A script's source, and the examples that come with Zivot.

use std::path::{Path, PathBuf};

use crate::format::{Bundle, has_extension, printable};

macro_rules! example {
    ($name:literal) => {
        ($name, include_str!(concat!("../../assets/scripts/", $name)))
    };
}

const EXAMPLES: [(&str, &str); 4] = [
    example!("glider-collisions.lua"),
    example!("longest-row.lua"),
    example!("phases.lua"),
    example!("run-backwards.lua"),
];

/// Something that an interpreter can run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Program {
    /// The path may lead into a zip bundle.
    File(PathBuf),
    /// It has no folder of its own.
    Text { name: String, text: String },
    /// For a console, where `g` is ready and an expression's values are printed.
    Line(String),
}

impl Program {
    pub fn examples() -> impl Iterator<Item = Self> {
        EXAMPLES
            .into_iter()
            .map(|(name, text)| Self::Text { name: name.to_owned(), text: text.to_owned() })
    }

    /// For a zip bundle that has a Lua script.
    pub fn in_bundle(path: &Path) -> Option<Self> {
        let is_zip = has_extension(path, &["zip"]) && path.is_file();
        Some(Self::File(path.join(is_zip.then(|| Bundle::open(path).ok()?.script())??)))
    }

    /// The file, or the script in it if it is a bundle.
    pub fn of_path(path: PathBuf) -> Self {
        Self::in_bundle(&path).unwrap_or(Self::File(path))
    }

    pub fn name(&self) -> String {
        match self {
            Self::File(path) => printable(&path.file_name().unwrap_or_default().to_string_lossy()),
            Self::Text { name, .. } => name.clone(),
            Self::Line(_) => "console".to_owned(),
        }
    }
}

pub fn is_script(path: &Path) -> bool {
    has_extension(path, &["lua"])
}
