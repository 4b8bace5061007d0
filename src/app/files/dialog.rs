//! The system's file dialog.

use std::path::PathBuf;
use std::pin::Pin;
use std::time::{Duration, Instant};

use rfd::{AsyncFileDialog, FileHandle};

use super::{Prompt, Purpose};
use crate::format::PATTERN_EXTENSIONS;
use crate::task::Task;

/// A desktop with no dialog gives the same answer as Cancel, only sooner than anyone could click.
const QUICKEST_CANCEL: Duration = Duration::from_millis(600);
const OTHER_EXTENSIONS: [&str; 4] = ["gz", "zip", "png", "txt"];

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
    pub fn show(prompt: Prompt) -> Self {
        let (path, shown_at) = (&prompt.suggestion, Instant::now());
        let choice: Pin<Box<dyn Future<Output = Option<FileHandle>> + Send>> = match prompt.purpose
        {
            Purpose::Open => Box::pin(
                AsyncFileDialog::new()
                    .set_title(prompt.purpose.title())
                    .set_directory(path)
                    .add_filter("Patterns", &[&PATTERN_EXTENSIONS[..], &OTHER_EXTENSIONS].concat())
                    .add_filter("All files", &["*"])
                    .pick_file(),
            ),
            Purpose::AddFolder => Box::pin(
                AsyncFileDialog::new()
                    .set_title(prompt.purpose.title())
                    .set_directory(path)
                    .pick_folder(),
            ),
            purpose => Box::pin(
                AsyncFileDialog::new()
                    .set_title(match purpose {
                        Purpose::Save => "Save as .rle, .cells, .lif or .mc",
                        _ => purpose.title(),
                    })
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
