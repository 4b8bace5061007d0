//! Running soups to see what comes out, as apgsearch does. `docs/search.md` gives the method.

#[cfg(feature = "app")]
mod device;
mod escapees;
mod evolver;
mod haul;
mod state_file;
mod worker;

use std::hash::{BuildHasher, RandomState};
use std::ops::Range;
use std::sync::{Arc, Mutex};

#[cfg(feature = "app")]
pub use device::SearchDevice;
pub use evolver::Evolver;
pub use haul::{Haul, MergeError, Methuselah};
pub use state_file::StateError;

use super::{AnalysisError, Fate};
use crate::progress::Progress;
use crate::task::Task;
use worker::{Ledger, Worker, lock};

/// A rule is explosive if most of so many soups explode.
const PROBES: usize = 9;

/// Which soups a search is to run, and with how many threads.
#[derive(Clone)]
pub struct SearchPlan {
    pub root: String,
    pub numbers: Range<u64>,
    pub threads: usize,
}

impl SearchPlan {
    /// One that nobody has used before.
    pub fn random_root() -> String {
        format!("z_{:012x}_", RandomState::new().hash_one(0) >> 16)
    }
}

/// A search under way. Dropping it stops it.
pub struct Search {
    ledger: Arc<Mutex<Ledger>>,
    task: Task<Result<(), AnalysisError>>,
}

impl Search {
    /// Adds to the haul those of the plan's soups that it lacks.
    pub fn start(haul: Haul, plan: SearchPlan) -> Self {
        Self::of_workers(haul, plan, |worker| {
            while worker.work_alone()? {}
            Ok(())
        })
    }

    /// The same with the help of a graphics device.
    #[cfg(feature = "app")]
    pub fn start_on(device: SearchDevice, haul: Haul, plan: SearchPlan) -> Self {
        Self::of_workers(haul, plan, move |worker| device.work(worker))
    }

    fn of_workers(
        haul: Haul,
        SearchPlan { root, numbers, threads }: SearchPlan,
        work: impl Fn(&mut Worker) -> Result<(), AnalysisError> + Send + Sync + 'static,
    ) -> Self {
        let (queue, empty) =
            (haul.missing(&root, numbers).into(), Haul::new(haul.table, haul.symmetry));
        let (ledger, work) = (Arc::new(Mutex::new(Ledger { haul, queue })), Arc::new(work));
        let shared = Arc::clone(&ledger);
        let task = Task::spawn("search", move |progress| {
            #[cfg(feature = "app")]
            crate::task::yield_to_window();
            refuse_if_explosive(&empty, progress)?;
            let spawn = |_| {
                let (work, mut worker) = (
                    Arc::clone(&work),
                    Worker::new(Arc::clone(&shared), root.clone(), progress.clone()),
                );
                Task::spawn("soups", move |_| {
                    work(&mut worker).inspect_err(|_| worker.progress.cancel())
                })
            };
            let outcomes = Vec::from_iter(
                Vec::from_iter((0..threads).map(spawn)).into_iter().map(Task::outcome),
            );
            // One worker's failure cancels the others.
            outcomes
                .into_iter()
                .filter(|it| !matches!(it, Err(AnalysisError::Cancelled(_))))
                .collect()
        });
        Self { ledger, task }
    }

    /// So far.
    pub fn haul(&self) -> Haul {
        lock(&self.ledger).haul.clone()
    }

    pub fn soups(&self) -> u64 {
        lock(&self.ledger).haul.soups()
    }

    pub fn is_finished(&self) -> bool {
        self.task.is_finished()
    }

    /// Ends it within moments. The haul is whole even if there is an error.
    pub fn stop(self) -> (Haul, Result<(), AnalysisError>) {
        self.task.progress().cancel();
        let outcome = match self.task.outcome() {
            Err(AnalysisError::Cancelled(_)) => Ok(()),
            outcome => outcome,
        };
        (lock(&self.ledger).haul.clone(), outcome)
    }
}

/// The probes are always the same, so that the verdict is the rule's and not a seed's.
fn refuse_if_explosive(haul: &Haul, progress: &Progress) -> Result<(), AnalysisError> {
    let (mut evolver, mut counts) = (Evolver::new(haul.table), [0, 0]);
    while counts[0].max(counts[1]) <= PROBES / 2 {
        progress.check()?;
        let soup = haul.soup((counts[0] + counts[1]).to_string());
        counts[usize::from(evolver.outcome(soup.words(), progress)?.fate == Fate::Explosion)] += 1;
    }
    if counts[1] > counts[0] { Err(AnalysisError::Explosive(haul.rule().title())) } else { Ok(()) }
}
