//! Questions that the user must answer before something goes ahead.

use super::App;
use crate::app::Command;

/// A question, and what each answer does. Cancel is always a further answer.
#[derive(Clone, Debug)]
pub struct Confirmation {
    pub title: String,
    pub text: String,
    /// Each with its label. Enter gives the first.
    pub answers: Vec<(&'static str, Command)>,
}

impl App {
    pub fn confirmation(&self) -> Option<&Confirmation> {
        self.confirmation.as_ref()
    }

    pub(super) fn confirm(
        &mut self,
        title: &str,
        text: String,
        answers: Vec<(&'static str, Command)>,
    ) {
        self.confirmation = Some(Confirmation { title: title.to_owned(), text, answers });
    }
}
