//! Assembles the WGSL of a stepping kernel from the files in `shaders/step`.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};

use super::circuit_source;
use super::tuning::Shape;
use crate::engine::bitslice::StateCircuit;
use crate::engine::gpu::board_wgsl;
use crate::engine::tiles::Tiling;
use crate::grid::{CELLS_PER_WORD, Edge, Grid, Size, States};
use crate::rule::{Inputs, Logic, Table};

macro_rules! wgsl {
    ($name:literal) => {
        include_str!(concat!("../../../../shaders/step/", $name, ".wgsl"))
    };
}

pub const SCHEDULE_WGSL: &str = wgsl!("schedule");

/// How to read across a page's edges. Each way has its own kernel, so none pays for another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Border {
    /// Along x and y.
    is_dead: [bool; 2],
    /// Whether rows wrap, and end inside a word.
    is_ragged: bool,
}

impl Border {
    pub fn of(Tiling { axes }: Tiling) -> Self {
        Self {
            is_dead: axes.map(|axis| axis.edge == Edge::Dead),
            is_ragged: axes[0].edge == Edge::Torus
                && !axes[0].length.is_multiple_of(CELLS_PER_WORD),
        }
    }

    /// One with this border. In strips of one row, it has several workgroups of any size.
    pub fn small_grid(self) -> Grid {
        let width = if self.is_ragged || self.is_dead[0] { 405 } else { 416 };
        // A dead edge never goes with a seam.
        let other = if self.is_dead.contains(&true) { Edge::Open } else { Edge::Torus };
        let edges = self.is_dead.map(|is_dead| if is_dead { Edge::Dead } else { other });
        Grid { size: Size::new(width, 135), edges }
    }
}

/// Which tiles a pass steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coverage {
    /// All of a bounded grid, without looking for changes.
    EveryTile,
    /// Never with shuffles.
    AwakeTiles,
}

/// The rule that a kernel steps.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum KernelRule {
    /// The general kernel, which reads [`RuleMasks`].
    AnyLifeLike,
    /// The general kernel for trees that ask about these cells.
    AnyTree(&'static [usize]),
    /// For the first generation and every second one after it, and for the rest.
    Tables([Table; 2]),
    Circuit(Arc<StateCircuit>),
}

impl KernelRule {
    /// Whether the kernel has one rule built in.
    pub fn is_specialised(&self) -> bool {
        matches!(self, Self::Tables(_) | Self::Circuit(_))
    }
}

/// All that determines a kernel's source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KernelSpec {
    pub rule: KernelRule,
    pub states: States,
    pub shape: Shape,
    pub coverage: Coverage,
    pub border: Border,
    pub logic: Logic,
    pub prefetches: bool,
}

impl KernelSpec {
    /// Equal for specs that have the same source.
    pub fn compiled_part(&self) -> Self {
        Self { shape: Shape { strip_rows: 0, ..self.shape }, ..self.clone() }
    }

    pub fn source(&self) -> String {
        let rule = match &self.rule {
            KernelRule::AnyLifeLike => {
                [circuit_source::of_inputs(Inputs::Sums), wgsl!("ageing_stage"), wgsl!("any_rule")]
                    .join("\n")
            }
            KernelRule::Tables(tables) => {
                [wgsl!("ageing_stage"), &circuit_source::of_tables(*tables, self.logic)].join("\n")
            }
            KernelRule::AnyTree(order) => {
                let (turns, places) =
                    (order.len(), String::from_iter(order.iter().map(|it| format!("{it}u, "))));
                let order = format!("const TURNS = {turns}u;\nconst ORDER = array({places});\n");
                [wgsl!("state_stage"), wgsl!("any_tree"), &order].join("\n")
            }
            KernelRule::Circuit(circuit) => {
                [wgsl!("state_stage"), &circuit_source::of_states(circuit)].join("\n")
            }
        };
        let lanes =
            if self.shape.shuffles { wgsl!("shuffling_lanes") } else { wgsl!("lone_lanes") };
        let coverage = match self.coverage {
            Coverage::EveryTile => wgsl!("every_tile"),
            Coverage::AwakeTiles => concat!(wgsl!("schedule"), wgsl!("awake_tiles")),
        };
        let threads = match self.shape.is_tiled() {
            true => wgsl!("tile"),
            false => &[wgsl!("strip"), lanes, coverage].join("\n"),
        };
        let board = board_wgsl(self.states.planes());
        [&board, wgsl!("stages"), threads, &self.constants(), &rule].join("\n")
    }

    fn constants(&self) -> String {
        let Shape { depth: generations, strip_words, workgroup_size, is_lean, .. } = self.shape;
        let depth = if self.shape.is_tiled() { 2 } else { generations };
        let (rows_per_turn, prefetches) = (self.shape.rows_per_turn(), self.prefetches);
        let Border { is_dead: [dead_columns, dead_rows], is_ragged } = self.border;
        let last_state = self.states.last();
        format!(
            "const LAST_STATE = {last_state}u;\n\
             const DEPTH = {depth}u;\n\
             const GENERATIONS = {generations}u;\n\
             const ROWS_PER_TURN = {rows_per_turn}u;\n\
             const PREFETCHES = {prefetches};\n\
             const STRIP_WORDS = {strip_words}u;\n\
             const WORKGROUP_SIZE = {workgroup_size}u;\n\
             const LEAN_STAGES = {is_lean};\n\
             const DEAD_COLUMNS = {dead_columns};\n\
             const DEAD_ROWS = {dead_rows};\n\
             const RAGGED_TORUS = {is_ragged};\n"
        )
    }
}

/// A rule as the general kernel reads it. Twin: `shaders/step/any_rule.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct RuleMasks {
    birth: [u32; 2],
    survival: [u32; 2],
}

impl RuleMasks {
    /// The tables must be Life-like.
    pub fn new(tables: [Table; 2]) -> Self {
        let counts = tables.map(|table| table.sure_and_possible_counts()[0]);
        Self {
            birth: counts.map(|it| it.birth.into()),
            survival: counts.map(|it| it.survival.into()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::Tuning;
    use super::super::strips::Strips;
    use super::*;
    use crate::gpu::checks::{assert_twin, validate};
    use crate::rule::{LocalRule, NAMED_RULES, Rule};

    fn spec(rule: Option<Rule>, shape: Shape, coverage: Coverage, grid: Grid) -> KernelSpec {
        let border = Border::of(Tiling::of(grid));
        let states = rule.as_ref().map_or(States::TWO, |rule| rule.states);
        let rule = match rule.as_ref().and_then(Rule::local) {
            Some(LocalRule::Binary(table)) => KernelRule::Tables(table.stored(0)),
            Some(LocalRule::Multistate(table)) => match StateCircuit::of_rule_table(table, 200) {
                Some(circuit) => KernelRule::Circuit(circuit.into()),
                None => KernelRule::AnyTree(table.tree().order),
            },
            None => KernelRule::AnyLifeLike,
        };
        let shape = if matches!(rule, KernelRule::AnyTree(_)) {
            Shape { depth: 1, ..shape }
        } else {
            shape
        };
        KernelSpec {
            rule,
            states,
            shape,
            coverage,
            border,
            logic: Logic::ThreeInput,
            prefetches: true,
        }
    }

    #[test]
    fn every_kind_of_kernel_is_valid_in_every_language() {
        let odd_ones = ["B/S", "B/S012345678", "B03/S23", "WireWorld", "JvN29"]
            .map(|text| text.parse().unwrap());
        let mut named = Vec::from_iter(NAMED_RULES.iter().map(|named| named.rule.clone()));
        named.dedup_by_key(|rule| (rule.family(), rule.states.planes()));
        let rules = named.into_iter().chain(odd_ones);
        let narrow = Shape { depth: 16, strip_words: 1, is_lean: true, ..Tuning::HARDWARE.busy };
        for rule in rules.map(Some).chain([None]) {
            for (shape, coverage, grid) in [
                (Tuning::SOFTWARE.busy, Coverage::EveryTile, Grid::new(64, 9, Edge::Torus)),
                (narrow, Coverage::EveryTile, Grid::new(9, 9, Edge::Torus)),
                (Shape::TILED, Coverage::EveryTile, Grid::new(9, 9, Edge::Dead)),
                (Tuning::HARDWARE.sparse, Coverage::AwakeTiles, Grid::new(9, 9, Edge::Dead)),
            ] {
                validate(&spec(rule.clone(), shape, coverage, grid).source());
            }
        }
    }

    #[test]
    fn structs_match_their_twins() {
        let source = spec(None, Tuning::SOFTWARE.busy, Coverage::EveryTile, Grid::OPEN).source();
        assert_twin!(&source, RuleMasks { birth, survival });
        assert_twin!(&source, Strips { across, height, first_row, end_row });
    }
}
