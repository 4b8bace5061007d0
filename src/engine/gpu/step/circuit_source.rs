//! Circuits as WGSL.

use std::fmt::Write;

use crate::engine::bitslice::{Stage, StateCircuit};
use crate::rule::{Circuit, Gate, Inputs, Logic, Rule, Table, Wire};

/// A two-state rule's `inputs_for` and `next_cells`.
pub fn of_tables([even, odd]: [Table; 2], logic: Logic) -> String {
    let function = |name, table| {
        let Circuit { inputs, gates, output } = Circuit::new(&table, logic);
        let (gates, outputs) =
            body(&Stage { gates, outputs: vec![output] }, |it| format!("n.{}", inputs.names()[it]));
        let rule = Rule::of_table(table);
        format!(
            "// {rule}\nfn {name}(n: Inputs) -> u32 {{\n{gates}    return {};\n}}\n",
            outputs[0]
        )
    };
    let (mut text, mut choice) = (function("even_circuit", even), "even_circuit(n)");
    if odd != even {
        text += &function("odd_circuit", odd);
        choice = "select(even_circuit(n), odd_circuit(n), phase == 1u)";
    }
    let inputs = of_inputs(Inputs::for_table(&even));
    format!(
        "{inputs}\n{text}fn load_rule() {{}}\nfn next_cells(n: Inputs, phase: u32) -> u32 {{\n    return {choice};\n}}\n"
    )
}

pub fn of_inputs(inputs: Inputs) -> &'static str {
    match inputs {
        Inputs::Sums => include_str!("../../../../shaders/step/sum_inputs.wgsl"),
        Inputs::Cells => include_str!("../../../../shaders/step/cell_inputs.wgsl"),
    }
}

/// The rule's part of `shaders/step/state_stage.wgsl`.
pub fn of_states(StateCircuit { row, column, .. }: &StateCircuit) -> String {
    let among = |names: [&'static str; 3]| {
        move |input: usize| format!("{}[{}]", names[input % 3], input / 3)
    };
    let (row_gates, wires) = body(row, among(["left", "middle", "right"]));
    let (column_gates, planes) = body(column, among(["above", "middle", "below"]));
    let (count, wires, planes) = (wires.len(), wires.join(", "), planes.join(" & kept, "));
    format!(
        "alias RowWires = array<u32, {count}>;\n\
         fn load_rule() {{}}\n\
         fn row_wires(left: States, middle: States, right: States) -> RowWires {{\n\
         {row_gates}    return RowWires({wires});\n}}\n\
         fn next_states(above: RowWires, middle: RowWires, below: RowWires, kept: u32) -> States {{\n\
         {column_gates}    return States({planes} & kept);\n}}\n"
    )
}

/// A line for each gate, and an expression for each output.
fn body(stage: &Stage, input: impl Fn(usize) -> String) -> (String, Vec<String>) {
    let spell = |wire| match wire {
        Wire::Constant(false) => "0u".to_owned(),
        Wire::Constant(true) => "ALL_CELLS".to_owned(),
        Wire::Input(index) => input(index),
        Wire::Gate(index) => format!("gate{index}"),
    };
    let mut text = String::new();
    for (index, &(gate, left, right)) in stage.gates.iter().enumerate() {
        let operator = match gate {
            Gate::And => "& ",
            Gate::Or => "| ",
            Gate::Xor => "^ ",
            Gate::AndNot => "& ~",
        };
        writeln!(text, "    let gate{index} = {} {operator}{};", spell(left), spell(right)).ok();
    }
    (text, stage.outputs.iter().copied().map(spell).collect())
}
