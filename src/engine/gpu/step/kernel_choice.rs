//! Picks the fastest kernel at hand for a job, and has better ones compiled.

use std::time::{Duration, Instant};

use super::kernel_cache::KernelCache;
use super::kernel_source::{Border, Coverage, KernelSpec};
use super::tuner::Tuner;
use super::tuning::{Shape, Tuning};
use crate::engine::Advance;
use crate::engine::tiles::Tiling;
use crate::gpu::{AdapterSummary, Gpu};
use crate::grid::{Grid, States};
use crate::rule::{Inputs, Table};

/// How long a rule must stand before it is worth a kernel of its own.
const SETTLING_TIME: Duration = Duration::from_millis(400);

/// For large stages, more would take long to compile and gain little.
const HEAVY_DEPTH: u32 = 6;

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
    table_since: (Table, Instant),
    inputs: Inputs,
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
            table_since: (Table::LIFE, Instant::now()),
            inputs: Inputs::Sums,
            is_totalistic: true,
        }
    }

    pub fn set_layout(&mut self, tiling: Tiling, states: States) {
        (self.tiling, self.states) = (tiling, states);
        self.tuner = Tuner::new(self.first_guess(), self.tuning.patience, &self.adapter);
    }

    /// Returns the last table, if this one is new.
    pub fn set_table(&mut self, table: Table) -> Option<Table> {
        let old = Some(self.table_since.0).filter(|&old| old != table)?;
        self.table_since = (table, Instant::now());
        (self.inputs, self.is_totalistic) = (Inputs::for_table(&table), table.counts().is_some());
        // Speeds measured under different rules cannot be compared.
        if !self.tuner.is_done() {
            self.tuner = Tuner::new(self.tuner.best(), self.tuning.patience, &self.adapter);
        }
        Some(old)
    }

    /// Compiles the rule's own kernel here and now, unless none is ever wanted.
    pub fn compile_own(&mut self, job: Advance<Table>, coverage: Coverage) {
        if self.specialise != Specialise::Never {
            self.cache.get(self.spec(Some(job.rule.stored(0)), self.own_shape(coverage), coverage));
        }
    }

    /// It does not overshoot the job.
    pub fn choose(&mut self, job: Advance<Table>, coverage: Coverage) -> KernelSpec {
        let tables = job.rule.stored(job.from);
        // A deep kernel for a rule that alternates starts at even generations.
        let fits = |depth: u32| tables == job.rule.stored(0) && job.generations >= depth.into();
        let may_try = coverage == Coverage::EveryTile && self.is_light();
        let trial = self.tuner.shape_to_try(job).filter(|_| may_try);
        for shape in trial.into_iter().chain([self.own_shape(coverage)]) {
            let own = self.spec(Some(tables), shape, coverage);
            if fits(shape.depth) && self.is_ready(own) {
                return own;
            }
        }
        let shape = match coverage {
            Coverage::EveryTile => Shape { shuffles: false, ..self.first_guess() },
            Coverage::AwakeTiles => self.tuning.sparse,
        };
        match self.inputs {
            Inputs::Sums => {
                let depth = Some(self.tuning.general_depth).filter(|&depth| fits(depth));
                self.spec(None, Shape { depth: depth.unwrap_or(1), ..shape }, coverage)
            }
            // Looking 32 cells up in a table is slow, and one stage is quick to compile.
            Inputs::Cells => self.spec(Some([tables[0]; 2]), Shape { depth: 1, ..shape }, coverage),
        }
    }

    /// Gives up the most daring thing about a kernel that is wrong. False if there is no plainer one.
    pub fn fall_back_from(&mut self, KernelSpec { tables, shape, .. }: KernelSpec) -> bool {
        let tuning = &mut self.tuning;
        match shape {
            _ if self.specialise != Specialise::WhenWorthIt && !self.has_fallen_back => {
                return false;
            }
            Shape { shuffles: true, .. } => tuning.busy.shuffles = false,
            Shape { depth: 2.., .. } if tables.is_some() => self.specialise = Specialise::Never,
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
        if self.is_light() { shape } else { Shape { depth: shape.depth.min(HEAVY_DEPTH), ..shape } }
    }

    fn is_ready(&mut self, own: KernelSpec) -> bool {
        if self.specialise != Specialise::WhenWorthIt {
            return self.specialise == Specialise::Always;
        }
        let is_ready = self.cache.has(own);
        if !is_ready && self.table_since.1.elapsed() >= SETTLING_TIME {
            self.cache.request(own);
        }
        is_ready
    }

    fn spec(&self, tables: Option<[Table; 2]>, shape: Shape, coverage: Coverage) -> KernelSpec {
        KernelSpec {
            tables,
            states: self.states,
            shape,
            coverage,
            border: Border::of(self.tiling),
            logic: self.tuning.logic,
        }
    }
}
