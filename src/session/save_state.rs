//! What a document's file holds, and so whether the document has been modified.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::format::Notes;
use crate::history::Place;
use crate::number::BigCount;
use crate::rule::RuleAndGrid;
use crate::world::Origin;

/// What the user has made of a document. Generations that have passed are no part of it.
#[derive(Clone, PartialEq)]
pub struct Contents {
    pub last_edit: Option<Place>,
    pub notes: Arc<Notes>,
    pub rule: RuleAndGrid,
}

/// A document's path and its last save. Undo does not take a save back, so every step of undo in one
/// document shares this.
#[derive(Clone)]
pub struct SaveState(Arc<Mutex<Shared>>);

struct Shared {
    origin: Option<Origin>,
    /// What can be had again without saving, and from which generation on.
    kept: Option<(Contents, BigCount)>,
}

impl SaveState {
    /// For a new document, which counts as modified until [`Self::mark_kept`].
    pub fn new(origin: Option<Origin>) -> Self {
        Self(Arc::new(Mutex::new(Shared { origin, kept: None })))
    }

    fn shared(&self) -> MutexGuard<'_, Shared> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn origin(&self) -> Option<Origin> {
        self.shared().origin.clone()
    }

    pub fn set_origin(&self, origin: Origin) {
        self.shared().origin = Some(origin);
    }

    /// Notes what the file, the library or a soup's seed would give back.
    pub fn mark_kept(&self, contents: Contents, generation: BigCount) {
        self.shared().kept = Some((contents, generation));
    }

    pub fn mark_modified(&self) {
        self.shared().kept = None;
    }

    /// Whether letting go of these contents, on show at this generation, would lose work.
    pub fn is_modified(&self, now: &Contents, generation: &BigCount) -> bool {
        let Shared { origin, kept: Some((kept, kept_from)) } = &*self.shared() else { return true };
        (&now.last_edit, &now.notes) != (&kept.last_edit, &kept.notes)
            // Trying rules on a soup or on a library pattern is no work to keep.
            || (origin.is_some() && now.rule != kept.rule)
            // A file gives a drawing's later generations, but not its earlier ones.
            || (now.last_edit.is_some() && generation < kept_from)
    }
}

impl PartialEq for SaveState {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}
