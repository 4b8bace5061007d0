//! Assembles the WGSL of a stepping kernel around `shaders/step.wgsl`.

use std::fmt::Write;

use bytemuck::{Pod, Zeroable};

use super::layout::PLANE_WGSL;
use crate::grid::{CELLS_PER_WORD, Edge, Grid};
use crate::rule::{Circuit, Gate, MAX_NEIGHBOURS, Rule, Wire};

const ADDER_WGSL: &str = include_str!("../../../shaders/shared/adder.wgsl");
const ANY_RULE_WGSL: &str = include_str!("../../../shaders/any_rule.wgsl");
const STEP_WGSL: &str = include_str!("../../../shaders/step.wgsl");

/// The ways to read across the grid's edges. Each has its own kernel, so none pays for another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Border {
    Torus,
    /// A torus whose rows end inside a word.
    RaggedTorus,
    Dead,
}

impl Border {
    pub fn of(grid: Grid) -> Self {
        match grid.edge {
            Edge::Dead => Self::Dead,
            Edge::Torus if grid.size.width.is_multiple_of(CELLS_PER_WORD.into()) => Self::Torus,
            Edge::Torus => Self::RaggedTorus,
        }
    }
}

/// Everything that is compiled into a kernel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KernelSpec {
    /// None for the general kernel, which reads [`RuleMasks`]. If a compiled-in rule alternates,
    /// its kernel must start at an even generation.
    pub rule: Option<Rule>,
    /// Generations a dispatch, at most 16: a strip has that many spare cells.
    pub depth: u32,
    pub border: Border,
    pub workgroup_size: u32,
}

impl KernelSpec {
    pub fn source(self) -> String {
        let rule = self.rule.map_or_else(|| ANY_RULE_WGSL.to_owned(), rule_functions);
        [PLANE_WGSL, ADDER_WGSL, STEP_WGSL, &self.constants(), &rule, &self.stage_calls()]
            .join("\n")
    }

    fn constants(self) -> String {
        format!(
            "const DEPTH = {}u;\nconst WORKGROUP_SIZE = {}u;\nconst DEAD_EDGES = {};\nconst RAGGED_TORUS = {};\n",
            self.depth,
            self.workgroup_size,
            self.border == Border::Dead,
            self.border == Border::RaggedTorus,
        )
    }

    /// Written out, because drivers do not unroll a loop that wgpu has put its guard in, and then
    /// the stages live in memory and not in registers.
    fn stage_calls(self) -> String {
        let calls: String = (0..self.depth)
            .map(|stage| format!("    row = advance({stage}u, row, y);\n"))
            .collect();
        format!(
            "fn through_stages(first: Row, y: i32) -> Row {{\n    var row = first;\n{calls}    return row;\n}}\n"
        )
    }
}

fn rule_functions(rule: Rule) -> String {
    let even = circuit_function("even_circuit", rule.stored_rule(0));
    let odd = circuit_function("odd_circuit", rule.stored_rule(1));
    format!(
        "{even}{odd}fn load_rule() {{}}\n\
         fn next_cells(n: Neighbourhood, phase: u32) -> u32 {{\n    \
         return select(even_circuit(n), odd_circuit(n), phase == 1u);\n}}\n"
    )
}

fn circuit_function(name: &str, rule: Rule) -> String {
    let circuit = Circuit::for_rule(rule);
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

/// A rule as the general kernel reads it. Twin: `shaders/any_rule.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct RuleMasks {
    birth: [u32; 2],
    survival: [u32; 2],
}

impl RuleMasks {
    pub fn starting_at(rule: Rule, generation: u64) -> Self {
        let phases = [generation, generation ^ 1].map(|generation| rule.stored_rule(generation));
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
    use super::super::stepper::Strips;
    use super::*;
    use crate::gpu::checks::{assert_twin, validate};
    use crate::rule::NAMED_RULES;

    const GENERAL: KernelSpec =
        KernelSpec { rule: None, depth: 1, border: Border::Torus, workgroup_size: 64 };

    #[test]
    fn every_kind_of_kernel_is_valid_wgsl() {
        let odd_ones = ["B/S", "B/S012345678", "B03/S23"].map(|text| text.parse().unwrap());
        let rules = NAMED_RULES.iter().map(|named| named.rule).chain(odd_ones);
        for rule in rules.map(Some).chain([None]) {
            for (border, depth) in
                [(Border::Torus, 1), (Border::RaggedTorus, 6), (Border::Dead, 16)]
            {
                validate(&KernelSpec { rule, depth, border, ..GENERAL }.source());
            }
        }
    }

    #[test]
    fn structs_match_their_twins() {
        assert_twin!(&GENERAL.source(), RuleMasks { birth, survival });
        assert_twin!(&GENERAL.source(), Strips { across, height });
    }
}
