//! Picks the fastest kernel at hand for a job, and has better ones compiled.

use std::time::{Duration, Instant};

use super::defaults::Defaults;
use super::kernel_cache::KernelCache;
use super::kernel_source::{Coverage, KernelRule, KernelSpec};
use super::tuner::Tuner;
use super::tuning::Shape;
use crate::engine::Advance;
use crate::engine::tiles::Tiling;
use crate::grid::States;
use crate::rule::{LocalRule, StoredRule, Table};

/// How long a rule must stand before it is worth a kernel of its own.
const SETTLING_TIME: Duration = Duration::from_millis(400);

/// The choice of when a rule gets a kernel with its own circuit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Specialise {
    /// Once it pays, and without making anyone wait.
    #[default]
    WhenWorthIt,
    /// Before the first step. With this or the next, no kernel stands in for one that is wrong.
    Always,
    Never,
}

/// The policy that picks a kernel for each job.
pub struct KernelChoice {
    pub cache: KernelCache,
    pub defaults: Defaults,
    /// Whether some kernels have been given up, because one gave wrong cells.
    pub has_fallen_back: bool,
    specialise: Specialise,
    /// The rule, from an even generation, and since when it has stood.
    rule_since: (StoredRule, Instant),
    own_rule: Option<KernelRule>,
    /// For each coverage of the rule's own kernels, made when it is first needed.
    tuners: [Option<Tuner>; 2],
}

impl KernelChoice {
    pub fn new(cache: KernelCache, defaults: Defaults, specialise: Specialise) -> Self {
        Self {
            cache,
            defaults,
            has_fallen_back: false,
            specialise,
            rule_since: (StoredRule::Binary([Table::LIFE; 2]), Instant::now()),
            own_rule: Some(KernelRule::Tables([Table::LIFE; 2])),
            tuners: [None, None],
        }
    }

    pub fn set_layout(&mut self, tiling: Tiling, states: States) {
        (self.defaults.tiling, self.defaults.states, self.tuners) = (tiling, states, [None, None]);
        self.cache.forget_paces();
    }

    pub fn is_new(&self, rule: LocalRule<'_>) -> bool {
        rule.stored(0) != self.rule_since.0
    }

    pub fn set_rule(&mut self, rule: LocalRule<'_>) {
        // Speeds measured under different rules cannot be compared.
        (self.own_rule, self.tuners) = (self.defaults.own_rule(rule), [None, None]);
        self.rule_since = (rule.stored(0), Instant::now());
    }

    /// None if the rule has no kernel of its own.
    pub fn tuner(&mut self, coverage: Coverage) -> Option<&mut Tuner> {
        let rule = self.own_rule.as_ref()?;
        let new = || Tuner::new(&self.defaults, rule, coverage);
        Some(self.tuners[coverage as usize].get_or_insert_with(new))
    }

    /// The same, if this is one of those kernels.
    pub fn tuner_of(&mut self, kernel: &KernelSpec) -> Option<&mut Tuner> {
        let is_own = self.own_rule.as_ref() == Some(&kernel.rule);
        self.tuner(kernel.coverage).filter(|_| is_own)
    }

    /// Compiles the rule's own kernels here and now, unless none is ever wanted.
    pub fn compile_own(&mut self, coverage: Coverage) {
        for own in self.own_kernels(coverage, false) {
            self.cache.get(&own);
        }
    }

    /// Best first.
    fn own_kernels(&mut self, coverage: Coverage, may_try: bool) -> Vec<KernelSpec> {
        let rule = self.own_rule.clone().filter(|_| self.specialise != Specialise::Never);
        let Some((rule, tuner)) = rule.zip(self.tuner(coverage)) else { return Vec::new() };
        let shapes = tuner.shape_to_try().filter(|_| may_try).into_iter().chain(tuner.best());
        shapes.map(|shape| self.defaults.spec(rule.clone(), shape, coverage)).collect()
    }

    /// It does not overshoot the job, whose rule must have been set. With `may_try`, it may be a trial.
    pub fn choose(
        &mut self,
        job: Advance<LocalRule<'_>>,
        coverage: Coverage,
        may_try: bool,
    ) -> KernelSpec {
        // A deep kernel for a rule that alternates starts at even generations.
        let is_in_step = job.rule.stored(job.from) == self.rule_since.0;
        let fits = |depth: u32| is_in_step && job.generations >= depth.into();
        let mut own = self.own_kernels(coverage, may_try).into_iter();
        own.find(|own| fits(own.shape.depth) && self.is_ready(own)).unwrap_or_else(|| {
            let is_deep = fits(self.defaults.tuning.general_depth);
            self.defaults.general((job.rule, self.own_rule.as_ref()), job.from, coverage, is_deep)
        })
    }

    /// Gives up the most daring thing about a kernel that is wrong. False if there is no plainer one.
    pub fn fall_back_from(&mut self, KernelSpec { rule, shape, .. }: &KernelSpec) -> bool {
        let tuning = &mut self.defaults.tuning;
        match shape {
            _ if self.specialise != Specialise::WhenWorthIt && !self.has_fallen_back => {
                return false;
            }
            _ if shape.is_tiled() => tuning.most_tiled = 0,
            Shape { shuffles: true, .. } => tuning.busy.shuffles = false,
            Shape { depth: 2.., .. } if rule.is_specialised() => {
                self.specialise = Specialise::Never
            }
            Shape { depth: 2.., .. } => tuning.general_depth = 1,
            Shape { strip_words: 2.., .. } => {
                (tuning.busy.strip_words, tuning.sparse.strip_words) = (1, 1)
            }
            _ => return false,
        }
        (tuning.patience, self.has_fallen_back, self.tuners) = (None, true, [None, None]);
        true
    }

    fn is_ready(&mut self, own: &KernelSpec) -> bool {
        let is_ready = self.specialise == Specialise::Always || self.cache.has(own);
        if !is_ready && self.rule_since.1.elapsed() >= SETTLING_TIME {
            self.cache.request(own);
        }
        is_ready
    }
}
