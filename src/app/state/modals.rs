//! What stops the user until it is answered or closed.

use super::{Explorer, Slide};
use crate::app::files::Offers;
use crate::app::{Command, Dialog};
use crate::format::Notes;
use crate::grid::Velocity;
use crate::library::Collection;
use crate::world::Origin;

/// A question, and what each answer does. Cancel is always a further answer.
#[derive(Clone, Debug)]
pub struct Confirmation {
    pub title: String,
    pub text: String,
    /// Each with its label. Enter gives the first.
    pub answers: Vec<(&'static str, Command)>,
}

/// The label whose text is being typed.
#[derive(Clone, Copy)]
pub enum LabelDraft {
    /// See [`LabelEdit::Add`](crate::format::viewer::LabelEdit::Add).
    New { cell: [f64; 2], zoom: f64, velocity: Velocity },
    /// By its number.
    Old(usize),
}

/// The open dialog with its contents, and any question over it.
#[derive(Default)]
pub struct Modals {
    dialog: Option<Dialog>,
    pub confirmation: Option<Confirmation>,
    /// What stands in the dialog for notes. It is kept if the window ends before the dialog does.
    pub draft_notes: Option<Notes>,
    pub label: Option<LabelDraft>,
    pub offers: Offers,
    /// A zip file, and the patterns to choose from.
    pub bundle: Option<(Origin, Collection)>,
    pub slide: Option<Slide>,
    pub explorer: Option<Explorer>,
}

impl Modals {
    pub fn dialog(&self) -> Option<Dialog> {
        self.dialog
    }

    /// The last dialog's contents go with it.
    pub(super) fn show(&mut self, dialog: Option<Dialog>) {
        if dialog != self.dialog {
            *self = Self { dialog, confirmation: self.confirmation.take(), ..Self::default() };
        }
    }

    pub(super) fn close(&mut self, dialog: Dialog) {
        self.show(self.dialog.filter(|&open| open != dialog));
    }

    pub(super) fn close_topmost(&mut self) {
        if self.confirmation.take().is_none() {
            self.show(None);
        }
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
