//! Assembles the WGSL of a stepping kernel from the files in `shaders/step`.

use std::fmt::Write;

use bytemuck::{Pod, Zeroable};

use super::tuning::Shape;
use crate::engine::gpu::PLANE_WGSL;
use crate::engine::tiles::Tiling;
use crate::grid::{CELLS_PER_WORD, Edge};
use crate::rule::{Circuit, Gate, Logic, MAX_NEIGHBOURS, Rule, Wire};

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
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coverage {
    /// All of a bounded grid, blind to what changes.
    EveryTile,
    /// Never with shuffles.
    AwakeTiles,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KernelSpec {
    /// None for the general kernel, which reads [`RuleMasks`]. If a compiled-in rule alternates,
    /// its kernel must start at an even generation.
    pub rule: Option<Rule>,
    pub shape: Shape,
    pub coverage: Coverage,
    pub border: Border,
    pub logic: Logic,
}

impl KernelSpec {
    /// Equal for specs that have the same source.
    pub fn compiled_part(self) -> Self {
        Self { shape: Shape { strip_rows: 0, ..self.shape }, ..self }
    }

    /// From 0 to 5. Kernels of one class are about equally fast.
    pub fn speed_class(self) -> usize {
        3 * self.coverage as usize
            + usize::from(self.shape.depth > 1)
            + usize::from(self.rule.is_some())
    }

    pub fn source(self) -> String {
        let rule =
            self.rule.map_or(wgsl!("any_rule").to_owned(), |rule| rule_functions(rule, self.logic));
        let lanes =
            if self.shape.shuffles { wgsl!("shuffling_lanes") } else { wgsl!("lone_lanes") };
        let coverage = match self.coverage {
            Coverage::EveryTile => wgsl!("every_tile"),
            Coverage::AwakeTiles => concat!(wgsl!("schedule"), wgsl!("awake_tiles")),
        };
        let core = concat!(wgsl!("adder"), wgsl!("stages"), wgsl!("strip"));
        [PLANE_WGSL, core, lanes, coverage, &self.constants(), &rule, &self.stage_calls()]
            .join("\n")
    }

    fn constants(self) -> String {
        let Shape { depth, strip_words, workgroup_size, is_lean, .. } = self.shape;
        let Border { is_dead: [dead_columns, dead_rows], is_ragged } = self.border;
        format!(
            "const DEPTH = {depth}u;\n\
             const STRIP_WORDS = {strip_words}u;\n\
             const WORKGROUP_SIZE = {workgroup_size}u;\n\
             const LEAN_STAGES = {is_lean};\n\
             const DEAD_COLUMNS = {dead_columns};\n\
             const DEAD_ROWS = {dead_rows};\n\
             const RAGGED_TORUS = {is_ragged};\n"
        )
    }

    /// Written out, because drivers do not unroll a loop that wgpu has put its guard in, and then
    /// the stages live in memory and not in registers.
    fn stage_calls(self) -> String {
        let calls: String = (0..self.shape.depth)
            .map(|stage| format!("    row = advance({stage}u, row, y);\n"))
            .collect();
        format!(
            "fn through_stages(first: Row, y: i32) -> Row {{\n    var row = first;\n{calls}    return row;\n}}\n"
        )
    }
}

fn rule_functions(rule: Rule, logic: Logic) -> String {
    let even = circuit_function("even_circuit", rule.stored_rule(0), logic);
    let odd = circuit_function("odd_circuit", rule.stored_rule(1), logic);
    format!(
        "{even}{odd}fn load_rule() {{}}\n\
         fn next_cells(n: Neighbourhood, phase: u32) -> u32 {{\n    \
         return select(even_circuit(n), odd_circuit(n), phase == 1u);\n}}\n"
    )
}

fn circuit_function(name: &str, rule: Rule, logic: Logic) -> String {
    let circuit = Circuit::for_rule(rule, logic);
    let spell = |wire| match wire {
        Wire::Constant(false) => "0u".to_owned(),
        Wire::Constant(true) => "ALL_CELLS".to_owned(),
        Wire::Input(index) => format!("n.{}", Circuit::INPUT_NAMES[index]),
        Wire::Gate(index) => format!("gate{index}"),
    };
    let mut text = format!("// {rule}\nfn {name}(n: Neighbourhood) -> u32 {{\n");
    for (index, &(gate, left, right)) in circuit.gates.iter().enumerate() {
        let operator = match gate {
            Gate::And => "& ",
            Gate::Or => "| ",
            Gate::Xor => "^ ",
            Gate::AndNot => "& ~",
        };
        writeln!(text, "    let gate{index} = {} {operator}{};", spell(left), spell(right)).ok();
    }
    text + &format!("    return {};\n}}\n", spell(circuit.output))
}

/// A rule as the general kernel reads it. Twin: `shaders/step/any_rule.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct RuleMasks {
    birth: [u32; 2],
    survival: [u32; 2],
}

impl RuleMasks {
    pub fn starting_at(rule: Rule, generation: u64) -> Self {
        let phases = rule.stored_rules(generation);
        let masks = |alive| {
            phases.map(|rule| {
                let bit = |count| u32::from(rule.next_state(alive, count)) << count;
                (0..=MAX_NEIGHBOURS).map(bit).sum()
            })
        };
        Self { birth: masks(false), survival: masks(true) }
    }
}

#[cfg(test)]
mod tests {
    use super::super::Tuning;
    use super::super::strips::Strips;
    use super::*;
    use crate::gpu::checks::{assert_twin, validate};
    use crate::grid::Grid;
    use crate::rule::NAMED_RULES;

    fn spec(rule: Option<Rule>, shape: Shape, coverage: Coverage, grid: Grid) -> KernelSpec {
        let border = Border::of(Tiling::of(grid));
        KernelSpec { rule, shape, coverage, border, logic: Logic::ThreeInput }
    }

    #[test]
    fn every_kind_of_kernel_is_valid_wgsl() {
        let odd_ones = ["B/S", "B/S012345678", "B03/S23"].map(|text| text.parse().unwrap());
        let rules = NAMED_RULES.iter().map(|named| named.rule).chain(odd_ones);
        let narrow = Shape { depth: 16, strip_words: 1, ..Tuning::HARDWARE.busy };
        for rule in rules.map(Some).chain([None]) {
            for (shape, coverage, grid) in [
                (Tuning::SOFTWARE.busy, Coverage::EveryTile, Grid::new(64, 9, Edge::Torus)),
                (narrow, Coverage::EveryTile, Grid::new(9, 9, Edge::Torus)),
                (Tuning::HARDWARE.sparse, Coverage::AwakeTiles, Grid::new(9, 9, Edge::Dead)),
            ] {
                validate(&spec(rule, shape, coverage, grid).source());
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
