//! The system's file dialog.

use std::path::PathBuf;
use std::pin::Pin;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use rfd::{AsyncFileDialog, FileHandle};

use super::{Prompt, Purpose};

/// A desktop with no dialog gives the same answer as Cancel, only sooner than anyone could click.
const QUICKEST_CANCEL: Duration = Duration::from_millis(600);
const READABLE: [&str; 9] = ["rle", "cells", "lif", "life", "mc", "mcl", "gz", "png", "txt"];

pub enum Answer {
    Chosen(PathBuf),
    Cancelled,
    NeverShown,
}

pub struct SystemDialog {
    prompt: Prompt,
    shown_at: Instant,
    thread: JoinHandle<Answer>,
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
                    .add_filter("Patterns", &READABLE)
                    .add_filter("All files", &["*"])
                    .pick_file(),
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
        let wait = move || match pollster::block_on(choice) {
            Some(file) => Answer::Chosen(file.path().to_owned()),
            None if shown_at.elapsed() < QUICKEST_CANCEL => Answer::NeverShown,
            None => Answer::Cancelled,
        };
        Self { prompt, shown_at, thread: thread::spawn(wait) }
    }

    pub fn is_closed(&self) -> bool {
        self.thread.is_finished()
    }

    /// Whether it may yet turn out that there is no dialog.
    pub fn is_in_doubt(&self) -> bool {
        self.shown_at.elapsed() < QUICKEST_CANCEL || self.is_closed()
    }

    pub fn answer(self) -> (Prompt, Answer) {
        (self.prompt, self.thread.join().unwrap_or(Answer::NeverShown))
    }
}
