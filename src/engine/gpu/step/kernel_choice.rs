//! Picks the fastest kernel at hand for a job, and has better ones compiled.

use std::time::{Duration, Instant};

use super::kernel_cache::KernelCache;
use super::kernel_source::{Border, Coverage, KernelSpec};
use super::tuner::Tuner;
use super::tuning::{Shape, Tuning};
use crate::engine::Advance;
use crate::engine::tiles::Tiling;
use crate::gpu::{AdapterSummary, Gpu};
use crate::grid::Grid;
use crate::rule::Rule;

/// How long a rule must stand before it is worth a kernel of its own.
const SETTLING_TIME: Duration = Duration::from_millis(400);

/// When a rule gets a kernel with its own circuit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Specialise {
    /// Once it pays, and without making anyone wait.
    #[default]
    WhenWorthIt,
    /// Before the first step.
    Always,
    Never,
}

pub struct KernelChoice {
    pub cache: KernelCache,
    pub tuner: Tuner,
    pub tuning: Tuning,
    adapter: AdapterSummary,
    specialise: Specialise,
    tiling: Tiling,
    rule_since: (Rule, Instant),
}

impl KernelChoice {
    pub fn new(gpu: &Gpu, cache: KernelCache, tuning: Tuning, specialise: Specialise) -> Self {
        Self {
            cache,
            tuner: Tuner::new(tuning.busy, tuning.patience, &gpu.summary),
            tuning,
            adapter: gpu.summary.clone(),
            specialise,
            tiling: Tiling::of(Grid::OPEN),
            rule_since: (Rule::LIFE, Instant::now()),
        }
    }

    pub fn set_tiling(&mut self, tiling: Tiling) {
        self.tiling = tiling;
        self.tuner = Tuner::new(self.first_guess(), self.tuning.patience, &self.adapter);
    }

    /// Returns whether the rule is a new one.
    pub fn set_rule(&mut self, rule: Rule) -> bool {
        let is_new = rule != self.rule_since.0;
        if is_new {
            self.rule_since = (rule, Instant::now());
            // Speeds measured under different rules cannot be compared.
            if !self.tuner.is_done() {
                self.tuner = Tuner::new(self.tuner.best(), self.tuning.patience, &self.adapter);
            }
        }
        is_new
    }

    /// Compiles the rule's own kernel here and now, unless none is ever wanted.
    pub fn compile_own(&mut self, rule: Rule, coverage: Coverage) {
        if self.specialise != Specialise::Never {
            self.cache.get(self.spec(Some(rule), self.own_shape(coverage), coverage));
        }
    }

    /// It does not overshoot the job.
    pub fn choose(&mut self, job: Advance, coverage: Coverage) -> KernelSpec {
        let is_in_phase = !job.rule.alternates() || job.from.is_multiple_of(2);
        let fits = |depth: u32| is_in_phase && job.generations >= depth.into();
        let trial = self.tuner.shape_to_try(job).filter(|_| coverage == Coverage::EveryTile);
        for shape in trial.into_iter().chain([self.own_shape(coverage)]) {
            let own = self.spec(Some(job.rule), shape, coverage);
            if fits(shape.depth) && self.is_ready(own) {
                return own;
            }
        }
        let depth = Some(self.tuning.general_depth).filter(|&depth| fits(depth)).unwrap_or(1);
        let shape = match coverage {
            Coverage::EveryTile => self.first_guess(),
            Coverage::AwakeTiles => self.tuning.sparse,
        };
        self.spec(None, Shape { depth, shuffles: false, ..shape }, coverage)
    }

    fn first_guess(&self) -> Shape {
        self.tuning.busy.fitted(self.tiling, self.tuning.threads_wanted)
    }

    fn own_shape(&self, coverage: Coverage) -> Shape {
        match coverage {
            Coverage::EveryTile => self.tuner.best(),
            Coverage::AwakeTiles => self.tuning.sparse,
        }
    }

    fn is_ready(&mut self, own: KernelSpec) -> bool {
        if self.specialise != Specialise::WhenWorthIt {
            return self.specialise == Specialise::Always;
        }
        let is_ready = self.cache.has(own);
        if !is_ready && self.rule_since.1.elapsed() >= SETTLING_TIME {
            self.cache.request(own);
        }
        is_ready
    }

    fn spec(&self, rule: Option<Rule>, shape: Shape, coverage: Coverage) -> KernelSpec {
        KernelSpec {
            rule,
            shape,
            coverage,
            border: Border::of(self.tiling),
            logic: self.tuning.logic,
        }
    }
}
