//! The kernels that a rule starts with, before any is timed.

use super::footprint::Footprint;
use super::kernel_source::{Border, Coverage, KernelRule, KernelSpec};
use super::tuning::{Shape, Tuning};
use crate::engine::bitslice::StateCircuit;
use crate::engine::tiles::Tiling;
use crate::gpu::AdapterSummary;
use crate::grid::{Edge, Grid, States};
use crate::rule::{Inputs, LocalRule};

/// One stage of so few compiles about as quickly as the general kernel does.
const QUICK_GATES: usize = 150;
/// A larger circuit takes seconds to compile, so its tree is looked up instead.
const MAX_GATES: usize = 800;
/// A tree takes a loop's turn for each cell, and lavapipe ends a thread's loops after 65,535 turns.
const TREE_STRIP_ROWS: u32 = 128;
/// They hold the masks of the cells that are inside.
const REGISTERS_FOR_DEAD_EDGES: u32 = 12;
/// A tiled kernel is tried on grids up to this many times as large as start with it.
const TILED_TRIAL_FACTOR: usize = 16;

/// What a kernel depends on, besides its rule.
#[derive(Clone)]
pub struct Defaults {
    pub adapter: AdapterSummary,
    pub tuning: Tuning,
    pub tiling: Tiling,
    pub states: States,
}

impl Defaults {
    /// For an empty open plane.
    pub fn new(adapter: &AdapterSummary, tuning: Tuning) -> Self {
        Self {
            adapter: adapter.clone(),
            tuning,
            tiling: Tiling::of(Grid::OPEN),
            states: States::TWO,
        }
    }

    /// The rule as its own kernel has it, from an even generation. None for a rule table whose circuit would
    /// be too large.
    pub fn own_rule(&self, rule: LocalRule<'_>) -> Option<KernelRule> {
        let table = match rule {
            LocalRule::Binary(table) => return Some(KernelRule::Tables(table.stored(0))),
            LocalRule::Multistate(table) => table,
        };
        let own = KernelRule::Circuit(StateCircuit::of_rule_table(table, MAX_GATES)?.into());
        let footprint = Footprint::of(&own, table.states, Coverage::AwakeTiles);
        let registers =
            footprint.registers(footprint.fit(self.tuning.sparse, self.tuning.registers));
        self.tuning.registers.is_none_or(|most| registers <= most).then_some(own)
    }

    pub fn spec(&self, rule: KernelRule, shape: Shape, coverage: Coverage) -> KernelSpec {
        let (states, border) = (self.states, Border::of(self.tiling));
        let Tuning { logic, prefetches, .. } = self.tuning;
        // With more planes, the row would take more registers than the wait is worth.
        let prefetches = prefetches && states.planes() <= 2;
        KernelSpec { rule, states, shape, coverage, border, logic, prefetches }
    }

    /// The strips for a rule's own kernel.
    pub fn shape(&self, rule: &KernelRule, coverage: Coverage) -> Shape {
        self.nearest(self.wanted(coverage), rule, coverage)
    }

    /// The kernel that is at hand at once. With `is_deep`, it may take several generations.
    pub fn general(
        &self,
        (rule, own): (LocalRule<'_>, Option<&KernelRule>),
        from: u64,
        coverage: Coverage,
        is_deep: bool,
    ) -> KernelSpec {
        let mut shape = Shape { depth: 1, shuffles: false, ..self.wanted(coverage) };
        let rule = match (rule, own) {
            (LocalRule::Binary(table), _) if Inputs::for_table(&table) == Inputs::Sums => {
                shape.depth = if is_deep { self.tuning.general_depth } else { 1 };
                KernelRule::AnyLifeLike
            }
            // Looking 32 cells up in a table is slow, and one stage is quick to compile.
            (LocalRule::Binary(table), _) => KernelRule::Tables([table.stored(from)[0]; 2]),
            (_, Some(own @ KernelRule::Circuit(it))) if it.gates() <= QUICK_GATES => own.clone(),
            (LocalRule::Multistate(table), _) => {
                shape.strip_rows = shape.strip_rows.min(TREE_STRIP_ROWS);
                KernelRule::AnyTree(table.tree().order)
            }
        };
        let shape = self.nearest(shape, &rule, coverage);
        self.spec(rule, shape, coverage)
    }

    fn wanted(&self, coverage: Coverage) -> Shape {
        if coverage == Coverage::EveryTile { self.tuning.busy } else { self.tuning.sparse }
    }

    fn nearest(&self, wanted: Shape, rule: &KernelRule, coverage: Coverage) -> Shape {
        let wanted = match coverage {
            Coverage::EveryTile => wanted.fitted(self.tiling, self.tuning.threads_wanted),
            Coverage::AwakeTiles => wanted,
        };
        let has_dead_edge = self.tiling.axes.iter().any(|axis| axis.edge == Edge::Dead);
        let for_masks = if has_dead_edge { REGISTERS_FOR_DEAD_EDGES } else { 0 };
        let registers = self.tuning.registers.map(|most| most.saturating_sub(for_masks));
        Footprint::of(rule, self.states, coverage).fit(wanted, registers)
    }

    /// Whether a busy grid starts out tiled, and whether that is worth a trial.
    pub fn tiled(&self, rule: &KernelRule) -> [bool; 2] {
        // The kernel has sixteen copies of the stage's logic, so a large one would take long to compile.
        let is_small = Footprint::of(rule, self.states, Coverage::EveryTile).deepest > 2;
        let fits =
            self.states.planes() as u32 * Shape::TILED_BYTES <= self.adapter.max_workgroup_bytes;
        [1, TILED_TRIAL_FACTOR].map(|factor| {
            let most = self.tuning.most_tiled.saturating_mul(factor);
            is_small && fits && self.states.planes() <= 2 && self.tiling.tiles_per_page() <= most
        })
    }

    /// Every kernel that a long run of this rule would use, each with what it is for.
    pub fn all(&self, rule: LocalRule<'_>) -> Vec<(&'static str, KernelSpec)> {
        let (own, mut all) = (self.own_rule(rule), Vec::new());
        for (coverage, names) in [
            (Coverage::EveryTile, ["dense", "dense, general"]),
            (Coverage::AwakeTiles, ["sparse", "sparse, general"]),
        ] {
            let spec =
                |own: KernelRule| self.spec(own.clone(), self.shape(&own, coverage), coverage);
            all.extend(own.clone().map(|own| (names[0], spec(own))));
            all.push((names[1], self.general((rule, own.as_ref()), 0, coverage, true)));
        }
        let tiled = own.filter(|own| self.tiled(own)[1]);
        all.extend(tiled.map(|own| ("tiled", self.spec(own, Shape::TILED, Coverage::EveryTile))));
        all
    }
}
