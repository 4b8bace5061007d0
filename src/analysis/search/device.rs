//! A graphics device's part in a search: it starts the soups, and the workers finish them.

use std::time::Instant;

use super::worker::{BatchSize, Worker};
use super::{Evolver, Haul};
use crate::analysis::AnalysisError;
use crate::engine::EngineError;
use crate::engine::gpu::SoupKernel;
use crate::gpu::Gpu;
use crate::grid::{HashSoup, SoupSymmetry};
use crate::progress::Progress;
use crate::rule::Table;

/// So many are run both ways before a driver is trusted.
const TEST_SOUPS: usize = 24;

/// A device, with its kernel for a search's rule.
pub struct SearchDevice {
    kernel: SoupKernel,
    /// Whether the workers run soups of their own while they wait for it.
    is_shared: bool,
}

impl SearchDevice {
    pub fn new(gpu: &Gpu, haul: &Haul, is_shared: bool) -> Result<Self, EngineError> {
        Self::test(gpu)?;
        Ok(Self { kernel: SoupKernel::new(gpu, haul.table)?, is_shared })
    }

    /// Checks the driver's work on soups of Life against the CPU's.
    pub fn test(gpu: &Gpu) -> Result<(), EngineError> {
        let soups =
            (0..TEST_SOUPS).map(|it| HashSoup { symmetry: SoupSymmetry::C1, seed: it.to_string() });
        let head_starts = SoupKernel::new(gpu, Table::LIFE)?.submit(soups.clone())?.wait()?;
        let (mut evolver, mut verdicts) = (Evolver::new(Table::LIFE), Vec::new());
        for (soup, head_start) in soups.zip(head_starts) {
            let Some(theirs) = head_start.and_then(|it| evolver.finish(&it)) else { continue };
            let ours = evolver.outcome(soup.words(), &Progress::default());
            verdicts.push(ours.is_ok_and(|it| it.fate.into_census() == theirs.fate.into_census()));
        }
        let is_sound = verdicts.len() > TEST_SOUPS / 2 && !verdicts.contains(&false);
        is_sound.then_some(()).ok_or_else(|| EngineError::Miscompiled(gpu.summary.name.clone()))
    }

    /// One worker's whole job. It has the device run its next batch while it finishes the last.
    pub(super) fn work(&self, worker: &mut Worker) -> Result<(), AnalysisError> {
        let (mut size, mut finished) = (BatchSize::FIRST, None);
        loop {
            let (numbers, started) =
                (worker.take(size.0.min(SoupKernel::MAX_SOUPS)), Instant::now());
            let batch = numbers
                .clone()
                .map(|numbers| self.kernel.submit(numbers.map(|it| worker.soup(it))));
            if let Some((numbers, head_starts)) = finished.take() {
                worker.count(numbers, head_starts)?;
            }
            let Some((numbers, batch)) = numbers.zip(batch.transpose()?) else { return Ok(()) };
            while self.is_shared && !batch.is_done() && worker.work_alone()? {}
            finished = Some((numbers, batch.wait()?));
            size.adjust(started);
        }
    }
}
