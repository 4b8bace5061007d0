//! The system's file dialog.

use std::path::{Path, PathBuf};
use std::pin::Pin;
use std::time::{Duration, Instant};

use rfd::{AsyncFileDialog, FileHandle};
use winit::window::Window;

use super::{Prompt, Purpose};
use crate::format::{PATTERN_EXTENSIONS, has_extension};
use crate::script::PathKind;
use crate::task::Task;

/// A desktop with no dialog gives the same answer as Cancel, only sooner than anyone could click.
const QUICKEST_CANCEL: Duration = Duration::from_millis(600);
const OTHER_EXTENSIONS: [&str; 5] = ["gz", "zip", "png", "txt", "json"];
const SAVED_FORMATS: [(&str, &str); 5] = [
    ("RLE", "rle"),
    ("Macrocell", "mc"),
    ("Plaintext", "cells"),
    ("Life 1.06", "lif"),
    ("Any of these, gzipped", "gz"),
];

/// How the system's dialog ended.
pub enum DialogAnswer {
    Chosen(PathBuf),
    Cancelled,
    NeverShown,
}

/// The system's file dialog, while it is open.
pub struct SystemDialog {
    pub prompt: Prompt,
    shown_at: Instant,
    task: Task<DialogAnswer>,
}

impl SystemDialog {
    /// macOS needs this on the main thread. The waiting happens on another.
    pub fn show(prompt: Prompt, parent: Option<&Window>) -> Self {
        let (Prompt { purpose, suggestion: path }, shown_at) = (&prompt, Instant::now());
        let mut dialog = AsyncFileDialog::new().set_title(purpose.title());
        if let Some(parent) = parent {
            dialog = dialog.set_parent(parent);
        }
        for (name, extensions) in filters(*purpose, path, cfg!(target_os = "macos")) {
            dialog = dialog.add_filter(name, &extensions);
        }
        let choice: Pin<Box<dyn Future<Output = Option<FileHandle>> + Send>> = match purpose {
            Purpose::Open | Purpose::RunScript | Purpose::ForScript(PathKind::Open) => {
                let folder = path.ancestors().find(|it| it.is_dir()).unwrap_or(path);
                Box::pin(dialog.set_directory(folder).pick_file())
            }
            Purpose::AddFolder | Purpose::ForScript(PathKind::Folder) => {
                Box::pin(dialog.set_directory(path).pick_folder())
            }
            Purpose::Save | Purpose::Export(_) | Purpose::ForScript(PathKind::Save) => Box::pin(
                dialog
                    .set_directory(path.parent().unwrap_or(path))
                    .set_file_name(path.file_name().unwrap_or_default().to_string_lossy())
                    .save_file(),
            ),
        };
        let wait = move |_: &_| match pollster::block_on(choice) {
            Some(file) => DialogAnswer::Chosen(file.path().to_owned()),
            None if shown_at.elapsed() < QUICKEST_CANCEL => DialogAnswer::NeverShown,
            None => DialogAnswer::Cancelled,
        };
        Self { prompt, shown_at, task: Task::spawn("file dialog", wait) }
    }

    pub fn is_closed(&self) -> bool {
        self.task.is_finished()
    }

    /// Whether it may yet turn out that there is no dialog.
    pub fn is_in_doubt(&self) -> bool {
        self.shown_at.elapsed() < QUICKEST_CANCEL || self.is_closed()
    }

    pub fn answer(self) -> (Prompt, DialogAnswer) {
        (self.prompt, self.task.wait().unwrap_or(DialogAnswer::NeverShown))
    }
}

/// Names, each with its extensions. Windows gives a name that is typed without one the first.
fn filters(purpose: Purpose, suggestion: &Path, is_mac: bool) -> Vec<(String, Vec<&'static str>)> {
    match purpose {
        // There the filters are merged into one, in which `*` is an extension like any other.
        Purpose::Open if is_mac => Vec::new(),
        Purpose::Open => vec![
            ("Patterns".to_owned(), [&PATTERN_EXTENSIONS[..], &OTHER_EXTENSIONS].concat()),
            ("All files".to_owned(), vec!["*"]),
        ],
        Purpose::AddFolder | Purpose::ForScript(_) => Vec::new(),
        Purpose::RunScript => vec![("Lua scripts".to_owned(), vec!["lua", "zip"])],
        Purpose::Save => {
            let mut formats = SAVED_FORMATS;
            formats.sort_by_key(|&(_, it)| it == "gz" || !has_extension(suggestion, &[it]));
            formats.map(|(name, extension)| (name.to_owned(), vec![extension])).into()
        }
        Purpose::Export(export) => {
            export.extensions().into_iter().map(|it| (it.to_uppercase(), vec![it])).collect()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::Export;
    use super::*;

    #[test]
    fn a_save_has_its_own_extension_first_and_a_mac_opens_any_file() {
        let first = |purpose, name: &str, is_mac| {
            filters(purpose, Path::new(name), is_mac).first().map(|(_, extensions)| extensions[0])
        };
        assert_eq!(
            ["a.MC", "a.rle.gz", "a"].map(|it| first(Purpose::Save, it, false)),
            ["mc", "rle", "rle"].map(Some)
        );
        assert_eq!(first(Purpose::Export(Export::Animation), "a.gif", true), Some("gif"));
        assert_eq!(
            [false, true].map(|is_mac| first(Purpose::Open, "", is_mac)),
            [Some("rle"), None]
        );
    }
}
