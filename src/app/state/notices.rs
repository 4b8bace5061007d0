//! What the workbench tells the user.

use std::collections::HashSet;

use crate::app::Command;
use crate::session::Tone;

/// A message over the cells.
#[derive(Debug)]
pub struct Notice {
    pub text: String,
    pub tone: Tone,
    /// A button, with its label.
    pub offer: Option<(String, Command)>,
}

/// The one notice that is on show, if any is.
#[derive(Default)]
pub struct Notices {
    pub current: Option<Notice>,
    /// The errors that are said only once.
    said: HashSet<String>,
}

impl Notices {
    pub fn clear(&mut self) {
        self.current = None;
    }

    pub fn tell(&mut self, tone: Tone, text: String) {
        self.current = Some(Notice { text, tone, offer: None });
    }

    pub fn mention(&mut self, text: &str) {
        self.tell(Tone::Passing, text.to_owned());
    }

    pub fn inform(&mut self, text: String) {
        self.tell(Tone::News, text);
    }

    pub fn report(&mut self, outcome: anyhow::Result<()>) {
        if let Err(error) = outcome {
            log::info!("told the user: {error:#}");
            self.tell(Tone::Error, format!("{error:#}"));
        }
    }

    /// For an error that comes again and again. A full disk would otherwise interrupt every stroke.
    pub fn report_once(&mut self, outcome: anyhow::Result<()>) {
        if outcome.as_ref().is_err_and(|error| self.said.insert(error.to_string())) {
            self.report(outcome);
        }
    }

    /// It gives way to any notice that is there.
    pub fn offer(&mut self, text: &str, label: &str, command: Command) {
        let offer = Some((label.to_owned(), command));
        self.current.get_or_insert(Notice { text: text.to_owned(), tone: Tone::News, offer });
    }
}
