//! Circuits that give every plane of a cell's next state.

mod builder;
mod from_tree;
mod history;

use builder::{Builder, Signal};

use super::{CellWalk, Program, SumWalk, Walk, age, alive};
use crate::grid::States;
use crate::rule::{Bits, Extension, Gate, Inputs, RuleTable, Wire};

/// Gates, of which some wires are wanted.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Stage {
    pub gates: Vec<(Gate, Wire, Wire)>,
    pub outputs: Vec<Wire>,
}

/// A circuit in two stages, so that what depends on one row alone serves all three rows that it is near.
#[derive(Debug, PartialEq, Eq)]
pub struct StateCircuit {
    pub planes: usize,
    /// Input 3p + x is plane p of the cell's left neighbour, itself or its right neighbour.
    pub row: Stage,
    /// Input 3n + y is the first stage's output n for the row above, the cell's own or the one below.
    pub column: Stage,
}

impl Stage {
    /// `wires` is room to work in.
    #[inline(always)]
    pub fn run<V: Bits>(
        &self,
        input: impl Fn(usize) -> V,
        wires: &mut Vec<V>,
        outputs: &mut Vec<V>,
    ) {
        let value = |wire, wires: &[V]| match wire {
            Wire::Constant(false) => input(0) & !input(0),
            Wire::Constant(true) => input(0) | !input(0),
            Wire::Input(number) => input(number),
            Wire::Gate(gate) => wires[gate],
        };
        wires.clear();
        for &(gate, left, right) in &self.gates {
            wires.push(match (gate, right) {
                (Gate::Xor, Wire::Constant(true)) => !value(left, wires),
                _ => gate.apply(value(left, wires), value(right, wires)),
            });
        }
        outputs.clear();
        outputs.extend(self.outputs.iter().map(|&wire| value(wire, wires)));
    }
}

impl StateCircuit {
    /// For a transition that says whether a cell is to be alive.
    pub fn of_program(program: &Program, states: States) -> Self {
        let builder = Builder::new(states.planes());
        let cells = builder.nearest();
        let lives = lives(program, std::array::from_fn(|place| alive(&cells[place])));
        let mut planes = cells[4].clone();
        if let [plane] = &mut planes[..] {
            *plane = lives
        } else {
            age(&mut planes, lives, states)
        }
        builder.finish(&planes)
    }

    /// None if it would have more than so many gates.
    pub fn of_rule_table(table: &RuleTable, most_gates: usize) -> Option<Self> {
        match table.extends() {
            Some((base, Extension::History)) => Some(history::circuit(base)),
            _ => from_tree::circuit(table.tree(), most_gates),
        }
    }

    pub fn gates(&self) -> usize {
        self.row.gates.len() + self.column.gates.len()
    }

    /// Gives `take` the planes of the next generation of every row but the first and the last, numbered
    /// from 0. A row comes as the first stage's inputs.
    #[inline(always)]
    pub fn walk_down<V: Bits>(
        &self,
        rows: impl Iterator<Item = Vec<[V; 3]>>,
        mut take: impl FnMut(usize, &[V]),
    ) {
        let (mut recent, mut wires, mut next) = (<[Vec<V>; 3]>::default(), Vec::new(), Vec::new());
        for (number, row) in rows.enumerate() {
            recent.rotate_left(1);
            self.row.run(|input| row.as_flattened()[input], &mut wires, &mut recent[2]);
            if let Some(made) = number.checked_sub(2) {
                self.column.run(|input| recent[input % 3][input / 3], &mut wires, &mut next);
                take(made, &next);
            }
        }
    }
}

/// What a program says of the middle of nine cells, given which of them are alive.
fn lives<'a>(
    program: &Program,
    [nw, n, ne, w, alive, e, sw, s, se]: [Signal<'a>; 9],
) -> Signal<'a> {
    let (above, middle, below, wires) = ([nw, n, ne], [w, alive, e], [sw, s, se], &mut Vec::new());
    match program.inputs() {
        Inputs::Sums => program.output(&SumWalk::new(above, middle).inputs(below), wires),
        Inputs::Cells => program.output(&CellWalk::new(above, middle).inputs(below), wires),
    }
}
