//! What the workbench tells the user.

use super::{App, Outcome};
use crate::app::Command;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    /// Goes away by itself.
    Passing,
    News,
    Error,
}

#[derive(Debug)]
pub struct Notice {
    pub text: String,
    pub tone: Tone,
    /// A button, with its label.
    pub offer: Option<(String, Command)>,
}

impl App {
    pub fn notice(&self) -> Option<&Notice> {
        self.notice.as_ref()
    }

    pub(super) fn report(&mut self, outcome: Outcome) {
        if let Err(error) = outcome {
            self.complain(format!("{error:#}"));
        }
    }

    pub(super) fn mention(&mut self, text: &str) {
        self.tell(Tone::Passing, text.to_owned());
    }

    pub(super) fn inform(&mut self, text: String) {
        self.tell(Tone::News, text);
    }

    pub(super) fn complain(&mut self, text: String) {
        self.tell(Tone::Error, text);
    }

    pub(super) fn offer(&mut self, text: String, label: String, command: Command) {
        self.notice = Some(Notice { text, tone: Tone::News, offer: Some((label, command)) });
    }

    fn tell(&mut self, tone: Tone, text: String) {
        self.notice = Some(Notice { text, tone, offer: None });
    }
}
