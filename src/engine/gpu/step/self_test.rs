//! Tries each kernel against the reference engine before its first real work, since drivers do
//! miscompile shaders. That is also its first dispatch, which is when lavapipe compiles it.

use super::GpuStepper;
use super::awake_list::Start;
use super::dispatch::Dispatches;
use super::kernel_source::{Coverage, KernelRule, KernelSpec};
use super::strips::Strips;
use super::tuning::Shape;
use crate::engine::gpu::editor::BoardEditor;
use crate::engine::gpu::self_test::TestSoup;
use crate::engine::{Advance, EngineError};
use crate::rule::{Counts, LocalRule, Neighbourhood, Rule, Table, Transition};

/// For the general kernel: B1358/S02467, under which a soup keeps meeting every count.
const BUSY_TRANSITION: Table = Table::from_counts(
    Neighbourhood::Moore,
    Counts { birth: 0b1_0010_1010, survival: 0b1101_0101 },
);

impl GpuStepper {
    /// The fastest kernel at hand that gives the right cells.
    pub(super) fn proven_kernel(
        &mut self,
        job: Advance<LocalRule<'_>>,
        coverage: Coverage,
        may_try: bool,
        editor: &BoardEditor,
    ) -> Result<KernelSpec, EngineError> {
        loop {
            let kernel = self.kernels.choose(job, coverage, may_try);
            if self.kernels.cache.get(&kernel).is_proven {
                return Ok(kernel);
            }
            if self.is_right(&kernel, job, editor)? {
                self.kernels.cache.get(&kernel).is_proven = true;
                log::debug!("a kernel of shape {} passed its self-test", kernel.shape);
                continue;
            }
            log::warn!("a kernel of shape {} failed its self-test", kernel.shape);
            if !self.kernels.fall_back_from(&kernel) {
                return Err(EngineError::Miscompiled(self.gpu.summary.name.clone()));
            }
        }
    }

    /// Tries one of a rule's kernels, whether or not it would be used.
    pub fn test(
        &mut self,
        rule: LocalRule<'_>,
        kernel: &KernelSpec,
        editor: &BoardEditor,
    ) -> Result<(), EngineError> {
        self.set_rule(rule)?;
        let is_right = self.is_right(kernel, Advance { rule, from: 0, generations: 1 }, editor)?;
        if is_right { Ok(()) } else { Err(EngineError::Miscompiled(self.gpu.summary.name.clone())) }
    }

    /// Steps a soup in one dispatch: in tall strips, and in so many low ones that they fill several
    /// workgroups. How subgroups hand over to each other is what varies most from driver to driver.
    fn is_right(
        &mut self,
        kernel: &KernelSpec,
        job: Advance<LocalRule<'_>>,
        editor: &BoardEditor,
    ) -> Result<bool, EngineError> {
        let rule = match kernel.rule {
            KernelRule::AnyLifeLike => LocalRule::Binary(BUSY_TRANSITION),
            _ => job.rule,
        };
        let job = Advance { rule, from: job.from % 2, generations: kernel.shape.depth.into() };
        let transition = match job.rule {
            LocalRule::Binary(table) => Transition::RangeOne(table),
            LocalRule::Multistate(table) => Transition::Multistate(table.clone()),
        };
        let rule = Rule { transition, states: kernel.states };
        let soup = TestSoup::new(kernel.border.small_grid(), job.under(rule))?;
        for strip_rows in [32, 1] {
            let (tiles, mut boards) = soup.lay_out(&self.gpu, editor)?;
            let (tiling, shape) = (tiles.tiling(), Shape { strip_rows, ..kernel.shape });
            let over = |strips| Dispatches { kernel, job, strips, passes: Some(1) };
            let commands = if kernel.coverage == Coverage::EveryTile {
                let strips = Strips::in_band(tiling, shape, 0, u64::MAX);
                self.record_every_tile(&over(strips), &mut boards)?
            } else {
                let list = Vec::from_iter(0..tiles.len() as u32);
                let strips = Strips::in_tiles(tiling, shape, list.len(), 1);
                self.awake_list.reset();
                let recorded = self.record_awake_tiles(
                    &over(strips),
                    (&tiles, &mut boards),
                    (Start::Afresh, &list),
                );
                self.awake_list.reset();
                recorded?.0
            };
            commands.run()?;
            if !soup.has_ended_right(&self.gpu, &tiles, &boards)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
