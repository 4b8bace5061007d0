//! What a path is asked for.

use std::path::{Path, PathBuf};

use crate::export::Format;
use crate::format::has_extension;
use crate::script::PathKind;

/// A file that the window writes other than a pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Export {
    Picture,
    Animation,
    /// What the dialog for slides shows.
    Slide(Format),
    Graph,
    Search,
}

impl Export {
    /// The usual one is first.
    pub fn extensions(self) -> Vec<&'static str> {
        match self {
            Self::Picture => vec!["png"],
            Self::Animation => Format::ANIMATIONS.map(Format::extension).into(),
            Self::Slide(format) => vec![format.extension()],
            Self::Graph => vec!["csv"],
            Self::Search => vec!["json"],
        }
    }

    pub fn suits(self, path: &Path) -> bool {
        has_extension(path, &self.extensions())
    }
}

/// What is to be done with a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Open,
    AddFolder,
    Save,
    Export(Export),
    RunScript,
    /// The running script has asked.
    ForScript(PathKind),
}

impl Purpose {
    pub fn title(self) -> &'static str {
        match self {
            Self::Open => "Open a pattern",
            Self::AddFolder => "Add a folder to the library",
            Self::Save => "Save this generation",
            Self::Export(Export::Picture) => "Save the view as a picture",
            Self::Export(Export::Animation) => "Record the view as an animation",
            Self::Export(Export::Slide(_)) => "Save the picture",
            Self::Export(Export::Graph) => "Save the population graph",
            Self::Export(Export::Search) => "Save the search",
            Self::RunScript => "Run a script",
            Self::ForScript(PathKind::Open) => "Choose a file for the script to read",
            Self::ForScript(PathKind::Save) => "Choose a file for the script to write",
            Self::ForScript(PathKind::Folder) => {
                "Choose a folder for the script to read and change"
            }
        }
    }

    pub fn writes(self) -> bool {
        matches!(self, Self::Save | Self::Export(_) | Self::ForScript(PathKind::Save))
    }

    /// The usual one.
    pub fn extension(self) -> &'static str {
        if let Self::Export(export) = self { export.extensions()[0] } else { "rle" }
    }
}

/// Our own request for a path, for a desktop that has no dialog.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Prompt {
    pub purpose: Purpose,
    pub suggestion: PathBuf,
}
