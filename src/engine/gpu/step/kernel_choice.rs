//! Picks the fastest kernel at hand for a job, and has better ones compiled.

use std::time::{Duration, Instant};

use super::kernel_cache::KernelCache;
use super::kernel_source::{Border, Coverage, KernelRule, KernelSpec};
use super::tuner::Tuner;
use super::tuning::{Shape, Tuning};
use crate::engine::Advance;
use crate::engine::bitslice::StateCircuit;
use crate::engine::tiles::Tiling;
use crate::gpu::{AdapterSummary, Gpu};
use crate::grid::{Grid, States};
use crate::rule::{Inputs, LocalRule, StoredRule, Table};

/// How long a rule must stand before it is worth a kernel of its own.
const SETTLING_TIME: Duration = Duration::from_millis(400);

/// For large stages, more would take long to compile and gain little.
const HEAVY_DEPTH: u32 = 6;
/// For all the stages of a rule table's circuit together, for the same reason.
const MAX_GATES_IN_DEPTH: usize = 600;
/// One stage of so few compiles about as quickly as the general kernel does.
const QUICK_GATES: usize = 150;
/// A larger circuit takes seconds to compile, so its tree is looked up instead.
const MAX_GATES: usize = 800;
/// A tree takes a loop's turn for each cell, and lavapipe ends a thread's loops after 65,535 turns.
const TREE_STRIP_ROWS: u32 = 128;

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
    pub tuner: Tuner,
    pub tuning: Tuning,
    /// Whether some kernels have been given up, because one gave wrong cells.
    pub has_fallen_back: bool,
    adapter: AdapterSummary,
    specialise: Specialise,
    tiling: Tiling,
    states: States,
    /// The rule, from an even generation, and since when it has stood.
    rule_since: (StoredRule, Instant),
    /// None for a rule table whose circuit would be too large.
    own_rule: Option<KernelRule>,
    is_totalistic: bool,
}

impl KernelChoice {
    pub fn new(gpu: &Gpu, cache: KernelCache, tuning: Tuning, specialise: Specialise) -> Self {
        Self {
            cache,
            tuner: Tuner::new(tuning.busy, tuning.patience, &gpu.summary),
            tuning,
            has_fallen_back: false,
            adapter: gpu.summary.clone(),
            specialise,
            tiling: Tiling::of(Grid::OPEN),
            states: States::TWO,
            rule_since: (StoredRule::Binary([Table::LIFE; 2]), Instant::now()),
            own_rule: Some(KernelRule::Tables([Table::LIFE; 2])),
            is_totalistic: true,
        }
    }

    pub fn set_layout(&mut self, tiling: Tiling, states: States) {
        (self.tiling, self.states) = (tiling, states);
        self.tuner = Tuner::new(self.first_guess(), self.tuning.patience, &self.adapter);
    }

    /// Returns the last rule, if this one is new.
    pub fn set_rule(&mut self, rule: LocalRule<'_>) -> Option<StoredRule> {
        let stored = Some(rule.stored(0)).filter(|stored| *stored != self.rule_since.0)?;
        (self.own_rule, self.is_totalistic) = match rule {
            LocalRule::Binary(table) => {
                (Some(KernelRule::Tables(table.stored(0))), table.counts().is_some())
            }
            LocalRule::Multistate(table) => {
                let circuit = StateCircuit::of_rule_table(table, MAX_GATES);
                (circuit.map(|circuit| KernelRule::Circuit(circuit.into())), false)
            }
        };
        // Speeds measured under different rules cannot be compared.
        if !self.tuner.is_done() {
            self.tuner = Tuner::new(self.tuner.best(), self.tuning.patience, &self.adapter);
        }
        Some(std::mem::replace(&mut self.rule_since, (stored, Instant::now())).0)
    }

    /// Compiles the rule's own kernel here and now, unless none is ever wanted.
    pub fn compile_own(&mut self, coverage: Coverage) {
        if let Some(rule) = self.own_rule.clone().filter(|_| self.specialise != Specialise::Never) {
            self.cache.get(&self.spec(rule, self.own_shape(coverage), coverage));
        }
    }

    /// It does not overshoot the job, whose rule must have been set.
    pub fn choose(&mut self, job: Advance<LocalRule<'_>>, coverage: Coverage) -> KernelSpec {
        // A deep kernel for a rule that alternates starts at even generations.
        let is_in_step = job.rule.stored(job.from) == self.rule_since.0;
        let fits = |depth: u32| is_in_step && job.generations >= depth.into();
        let may_try = coverage == Coverage::EveryTile && self.is_light();
        let trial = self.tuner.shape_to_try(job).filter(|_| may_try);
        for shape in trial.into_iter().chain([self.own_shape(coverage)]) {
            let own = self.own_rule.clone().map(|rule| self.spec(rule, shape, coverage));
            if let Some(own) = own.filter(|own| fits(shape.depth) && self.is_ready(own)) {
                return own;
            }
        }
        let shape = match coverage {
            Coverage::EveryTile => Shape { shuffles: false, ..self.first_guess() },
            Coverage::AwakeTiles => self.tuning.sparse,
        };
        let (rule, shape) = match job.rule {
            LocalRule::Binary(table) if Inputs::for_table(&table) == Inputs::Sums => {
                let depth = Some(self.tuning.general_depth).filter(|&depth| fits(depth));
                (KernelRule::AnyLifeLike, Shape { depth: depth.unwrap_or(1), ..shape })
            }
            // Looking 32 cells up in a table is slow, and one stage is quick to compile.
            LocalRule::Binary(table) => {
                (KernelRule::Tables([table.stored(job.from)[0]; 2]), Shape { depth: 1, ..shape })
            }
            LocalRule::Multistate(_) if let Some(own) = self.quick_circuit() => {
                (own, Shape { depth: 1, ..shape })
            }
            LocalRule::Multistate(table) => {
                let strip_rows = shape.strip_rows.min(TREE_STRIP_ROWS);
                (KernelRule::AnyTree(table.tree().order), Shape { depth: 1, strip_rows, ..shape })
            }
        };
        self.spec(rule, shape, coverage)
    }

    /// Gives up the most daring thing about a kernel that is wrong. False if there is no plainer one.
    pub fn fall_back_from(&mut self, KernelSpec { rule, shape, .. }: &KernelSpec) -> bool {
        let tuning = &mut self.tuning;
        match shape {
            _ if self.specialise != Specialise::WhenWorthIt && !self.has_fallen_back => {
                return false;
            }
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
        (tuning.patience, self.has_fallen_back) = (None, true);
        self.set_layout(self.tiling, self.states);
        true
    }

    /// The rule's circuit, if one stage of it compiles in a moment.
    fn quick_circuit(&self) -> Option<KernelRule> {
        let is_quick = |rule: &KernelRule| matches!(rule, KernelRule::Circuit(it) if it.gates() <= QUICK_GATES);
        self.own_rule.clone().filter(is_quick)
    }

    /// Whether a stage is small enough for the deepest kernels.
    fn is_light(&self) -> bool {
        self.is_totalistic && self.states.planes() <= 2
    }

    fn first_guess(&self) -> Shape {
        self.tuning.busy.fitted(self.tiling, self.tuning.threads_wanted)
    }

    pub fn own_shape(&self, coverage: Coverage) -> Shape {
        let shape = match coverage {
            Coverage::EveryTile => self.tuner.best(),
            Coverage::AwakeTiles => self.tuning.sparse,
        };
        let deepest = match &self.own_rule {
            _ if self.is_light() => shape.depth,
            Some(KernelRule::Circuit(circuit)) => {
                let fitting = (MAX_GATES_IN_DEPTH / circuit.gates().max(1)) as u32;
                (fitting & !1).clamp(1, HEAVY_DEPTH)
            }
            _ => HEAVY_DEPTH,
        };
        Shape { depth: shape.depth.min(deepest), ..shape }
    }

    fn is_ready(&mut self, own: &KernelSpec) -> bool {
        if self.specialise != Specialise::WhenWorthIt {
            return self.specialise == Specialise::Always;
        }
        let is_ready = self.cache.has(own);
        if !is_ready && self.rule_since.1.elapsed() >= SETTLING_TIME {
            self.cache.request(own);
        }
        is_ready
    }

    fn spec(&self, rule: KernelRule, shape: Shape, coverage: Coverage) -> KernelSpec {
        KernelSpec {
            rule,
            states: self.states,
            shape,
            coverage,
            border: Border::of(self.tiling),
            logic: self.tuning.logic,
        }
    }
}
