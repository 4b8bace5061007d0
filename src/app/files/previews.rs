//! What the rows of a collection show of their files, read in the background as they come into view.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};

use crate::format::viewer::split_off_blocks;
use crate::format::{FormatError, ReadOptions};
use crate::library::{THUMBNAIL_DOTS, Thumbnail};
use crate::rule::Rule;
use crate::task::{self, Task};
use crate::words::sentence;

/// Beyond this, those out of view are forgotten.
const MAX_KEPT: usize = 1000;
const MAX_COMMENTS: usize = 6;

/// What a user can know a file by.
#[derive(Default)]
pub struct FilePreview {
    /// Its population and its rule.
    pub facts: String,
    /// Its first comments, or why it cannot be opened.
    pub description: String,
    pub thumbnail: Thumbnail,
}

impl FilePreview {
    fn of(path: &Path, options: &ReadOptions) -> Result<Self, FormatError> {
        let pattern = options.clone().read_file(path)?;
        let population = pattern.cells.exact_population();
        let unit = if population == 1 { "cell" } else { "cells" };
        let rule = pattern.rule.as_ref().unwrap_or(&Rule::LIFE).title();
        let notes = pattern.notes;
        let [prose, _] = split_off_blocks(&notes.comments);
        let lines = notes.name.into_iter().chain(notes.author).chain(prose);
        let lines = lines.map(|line| line.chars().take(200).collect::<String>());
        Ok(Self {
            facts: format!("{} {unit}, {rule}", population.in_brief()),
            description: Vec::from_iter(lines.take(MAX_COMMENTS)).join("\n"),
            thumbnail: Thumbnail {
                rule: pattern.rule,
                ..Thumbnail::of(&pattern.cells, THUMBNAIL_DOTS)
            },
        })
    }

    fn refused(error: FormatError) -> Self {
        let description = sentence(&error.to_string());
        Self { facts: "Cannot be opened".to_owned(), description, ..Self::default() }
    }
}

/// Files that are being read, in order.
struct Batch {
    waiting: Vec<PathBuf>,
    previews: Receiver<(PathBuf, FilePreview)>,
    task: Task<bool>,
}

impl Batch {
    fn start(waiting: Vec<PathBuf>) -> Self {
        let ((sender, previews), paths) = (mpsc::channel(), waiting.clone());
        let task = Task::spawn("previews", move |progress| {
            task::yield_to_window();
            let options = ReadOptions { progress: progress.clone(), ..ReadOptions::default() };
            paths.into_iter().all(|path| {
                let preview = FilePreview::of(&path, &options).unwrap_or_else(FilePreview::refused);
                sender.send((path, preview)).is_ok()
            })
        });
        Self { waiting, previews, task }
    }
}

/// The previews that are known, and those under way.
#[derive(Default)]
pub struct Previews {
    known: HashMap<PathBuf, FilePreview>,
    batch: Option<Batch>,
}

impl Previews {
    pub fn get(&self, path: &Path) -> Option<&FilePreview> {
        self.known.get(path)
    }

    /// Takes in what has been read, and goes on with the files in view. Returns whether there may be
    /// more to show soon.
    pub fn follow(&mut self, in_view: &[PathBuf]) -> bool {
        let was_busy = self.batch.is_some();
        if let Some(batch) = &mut self.batch {
            let has_ended = batch.task.is_finished();
            self.known.extend(batch.previews.try_iter());
            batch.waiting.retain(|path| !self.known.contains_key(path));
            // One that ended the task with a fault is not tried again.
            let faulty = batch.waiting.first().filter(|_| has_ended);
            self.known.extend(faulty.map(|path| (path.clone(), FilePreview::default())));
            let is_wanted = batch.waiting.first().is_some_and(|path| in_view.contains(path));
            self.batch.take_if(|_| has_ended || !is_wanted);
        }
        if self.known.len() > MAX_KEPT {
            self.known.retain(|path, _| in_view.contains(path));
        }
        let missing = Vec::from_iter(in_view.iter().filter(|it| self.get(it).is_none()).cloned());
        if self.batch.is_none() && !missing.is_empty() {
            self.batch = Some(Batch::start(missing));
        }
        was_busy || self.batch.is_some()
    }
}
