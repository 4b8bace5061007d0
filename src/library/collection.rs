//! The pattern files in a folder or a zip bundle, which the library lists after its own.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::search::words_in;
use crate::format::{Bundle, FormatError, has_extension, is_pattern_name, printable, without_gz};
use crate::progress::Progress;
use crate::text::decode;
use crate::words::essence;

/// Further files are not listed.
pub const MAX_LISTED_FILES: usize = 100_000;
/// A search takes in the comments in so much of a file.
const HEAD_BYTES: u64 = 1024;

/// A pattern file that has been found, and not yet read.
#[derive(Clone, Debug)]
pub struct ListedFile {
    pub path: PathBuf,
    /// Without its extension.
    pub name: String,
    /// Its folder, from that of the collection.
    pub folder: String,
    /// What a search looks in: the essence of its name and folder, and the words of its comments.
    label: String,
    comments: String,
}

impl ListedFile {
    fn new(root: &Path, path: PathBuf) -> Self {
        let text = |path: &std::ffi::OsStr| printable(&path.to_string_lossy());
        let folder = path.strip_prefix(root).ok().and_then(Path::parent).unwrap_or(Path::new(""));
        let (name, folder) =
            (text(without_gz(&path).file_stem().unwrap_or_default()), text(folder.as_os_str()));
        let (label, comments) = (essence(&format!("{folder}/{name}")), opening_comments(&path));
        Self { path, name, folder, label, comments }
    }
}

/// Each word has a blank before it.
fn opening_comments(path: &Path) -> String {
    let mut head = Vec::new();
    File::open(path).and_then(|file| file.take(HEAD_BYTES).read_to_end(&mut head)).ok();
    let head = decode(&head);
    let comments = head.lines().filter(|line| line.starts_with(['#', '!']));
    comments.flat_map(words_in).flat_map(|word| [" ".to_owned(), word]).collect()
}

/// Pattern files, in the order of their paths.
#[derive(Clone, Debug, Default)]
pub struct Collection {
    pub files: Vec<ListedFile>,
}

impl Collection {
    /// Takes in the folders and the bundles inside it. Those that cannot be read are passed over.
    pub fn of_folder(folder: &Path, progress: &Progress) -> Result<Self, FormatError> {
        folder.read_dir()?;
        let is_on_show = |entry: &DirEntry| {
            entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
        };
        let mut files = Vec::new();
        for entry in WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_on_show) {
            progress.check()?;
            // Reading a pipe would never end.
            let Some(path) = entry.ok().map(DirEntry::into_path).filter(|path| path.is_file())
            else {
                continue;
            };
            if is_pattern_name(&path) {
                files.push(ListedFile::new(folder, path));
            } else if has_extension(&path, &["zip"]) {
                let members = Bundle::open(&path).map(|it| it.patterns()).unwrap_or_default();
                files.extend(members.iter().map(|it| ListedFile::new(folder, path.join(it))));
            }
            if files.len() >= MAX_LISTED_FILES {
                files.truncate(MAX_LISTED_FILES);
                break;
            }
        }
        Ok(Self { files })
    }

    pub fn of_bundle(bundle: &Path, members: &[PathBuf]) -> Self {
        let listed = |member| ListedFile::new(bundle, bundle.join(member));
        Self { files: members.iter().take(MAX_LISTED_FILES).map(listed).collect() }
    }

    /// The indices of the files that have each word in their path, or at the start of a word of their
    /// comments. Those that have them all in their path come first.
    pub fn search(&self, text: &str) -> Vec<usize> {
        let words = Vec::from_iter(words_in(text).into_iter().map(|word| format!(" {word}")));
        let is_in_label = |file: &ListedFile, word: &str| file.label.contains(word.trim_start());
        let matches = |file: &ListedFile| {
            words.iter().all(|word| is_in_label(file, word) || file.comments.contains(word))
        };
        let mut found =
            Vec::from_iter((0..self.files.len()).filter(|&at| matches(&self.files[at])));
        found.sort_by_cached_key(|&at| !words.iter().all(|it| is_in_label(&self.files[at], it)));
        found
    }
}
