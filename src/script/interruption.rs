//! Ending a script early, because the user has stopped it or it has called `exit`.
//!
//! As in Golly, that is an error which the script may catch, and clear with `continue` to tidy up.

use std::cell::{Cell, RefCell};
use std::time::{Duration, Instant};

use crate::progress::Progress;

/// A script that was stopped has this long to tidy up.
const GRACE: Duration = Duration::from_secs(1);
/// After this long, its host waits for it no more.
pub const STOP_TIMEOUT: Duration = GRACE.saturating_mul(3);

/// The error that ends a script early. Scripts look for these words.
#[derive(Debug, thiserror::Error)]
#[error("GOLLY: ABORT SCRIPT")]
pub struct Abort;

/// How far a script is from being ended.
#[derive(Default)]
pub struct Interruption {
    /// Cancelling it stops the script.
    progress: RefCell<Progress>,
    /// When that was first seen.
    stopped_at: Cell<Option<Instant>>,
    has_told_script: Cell<bool>,
    /// While it is set, every function fails.
    pub is_aborting: Cell<bool>,
    /// Whether the script has asked not to be stopped just now.
    pub is_put_off: Cell<bool>,
}

impl Interruption {
    pub fn begin(&self, progress: &Progress) {
        self.progress.replace(progress.clone());
        self.stopped_at.set(None);
        [&self.has_told_script, &self.is_aborting, &self.is_put_off]
            .iter()
            .for_each(|it| it.set(false));
    }

    pub fn is_stopped(&self) -> bool {
        self.progress.borrow().check().is_err()
    }

    pub fn is_out_of_time(&self) -> bool {
        self.stopped_at.get().is_some_and(|at| at.elapsed() > GRACE)
    }

    /// For slow work. What a script does to tidy up is not cancelled.
    pub fn progress(&self) -> Progress {
        if self.has_told_script.get() {
            Progress::default()
        } else {
            self.progress.borrow().clone()
        }
    }

    /// Fails once when the user has stopped the script, and always when its time is up.
    pub fn check_stop(&self) -> Result<(), Abort> {
        if !self.is_stopped() {
            return Ok(());
        }
        self.stopped_at.update(|at| at.or_else(|| Some(Instant::now())));
        if self.is_out_of_time() || (!self.is_put_off.get() && !self.has_told_script.replace(true))
        {
            return Err(self.abort());
        }
        Ok(())
    }

    /// The same for a function that the script has called.
    pub fn check(&self) -> Result<(), Abort> {
        self.check_stop()?;
        if self.is_aborting.get() { Err(Abort) } else { Ok(()) }
    }

    pub fn abort(&self) -> Abort {
        self.is_aborting.set(true);
        Abort
    }
}
