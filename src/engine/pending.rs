//! Answers that come later, so that stepping need not wait for them.

use std::time::Duration;

use super::EngineError;

/// An engine's answer, with the time that its device spent on it.
pub type Answer<T> = Result<(T, Duration), EngineError>;

/// An answer that is on its way. It stays true of the cells as they were when it was asked for.
pub trait Pending<T>: Send {
    /// Whether [`Self::wait`] would return at once.
    fn is_ready(&self) -> bool;

    fn wait(self: Box<Self>) -> Answer<T>;
}

/// One that has come already.
pub(super) struct Ready<T>(pub T);

impl<T: Send> Pending<T> for Ready<T> {
    fn is_ready(&self) -> bool {
        true
    }

    fn wait(self: Box<Self>) -> Answer<T> {
        Ok((self.0, Duration::ZERO))
    }
}
