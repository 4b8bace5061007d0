//! Keeping track of unsaved work, and offering it back.

use anyhow::Context;

use super::{App, Desk, Outcome};
use crate::app::Dialog;
use crate::app::files::{Offer, Recoverable, SaveState, Unsaved};

impl App {
    /// What can be restored, while the dialog for that is open.
    pub fn offers(&self) -> &[Offer] {
        &self.offers.list
    }

    /// Call after anything that may have changed the document or replaced it.
    pub(super) fn follow_document(&mut self) {
        if self.follow_work(false) && self.notice.is_none() {
            self.mention("your unsaved work was put aside; File › Restore unsaved work has it");
        }
    }

    /// `may_let_go` says that the edits that have just left the line were undone, or are part of its
    /// new start. Returns whether work was put aside.
    pub(super) fn follow_work(&mut self, may_let_go: bool) -> bool {
        let (document, timeline) = (&self.desk.document, self.live.timeline());
        let unsaved = self.is_modified().then(|| Unsaved {
            contents: self.contents(),
            history: timeline.history(),
            origin: document.origin(),
        });
        self.persistence.recovery.follow(document, unsaved, timeline, may_let_go)
    }

    /// Opens the dialog if there is anything to restore, and returns whether there is.
    pub(super) fn offer_to_restore(&mut self) -> bool {
        self.offers = self.persistence.recovery.offers();
        let has_offers = !self.offers.list.is_empty();
        if has_offers {
            self.dialog = Some(Dialog::Restore);
        }
        has_offers
    }

    pub(super) fn restore_work(&mut self, source: &Recoverable) -> Outcome {
        self.dialog = None;
        let others = self.offers.list.iter().filter(|offer| offer.source != *source).count();
        let recovered = self.persistence.recovery.read(source, self.live.timeline())?;
        self.live.seek(&recovered.bookmark)?;
        self.desk = Desk {
            notes: recovered.notes.clone().into(),
            soup: self.live.timeline().start().start.soup.unwrap_or(self.desk.soup),
            is_grid_chosen: self.world().grid().is_bounded(),
            ..Desk::of(SaveState::new(recovered.origin.clone()))
        };
        self.end_lent_speed();
        self.welcome_cells();
        self.persistence.recovery.release(recovered);
        self.fit();
        if others > 0 {
            self.mention(&format!("File › Restore unsaved work has {others} more"));
        }
        Ok(())
    }

    pub(super) fn discard_work(&mut self, source: &Recoverable) -> Outcome {
        let outcome = self.persistence.recovery.discard(source);
        self.offers.list.retain(|offer| offer.source != *source);
        self.dialog.take_if(|dialog| *dialog == Dialog::Restore && self.offers.list.is_empty());
        outcome.context("could not discard the unsaved work")
    }
}
