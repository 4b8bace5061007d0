//! A rule as a small Boolean circuit, which steps 32 cells at once when its wires are words.
//!
//! Its five inputs are a cell and its neighbour count as two full adders leave it:
//! count = ones + 2 × (carry + twos) + 4 × fours. We split the rule's function on one input, look
//! up the shortest formulas for the two parts, and keep the best of all such splits.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use super::formulas::{FORMULAS, Formula, Table};
use super::{MAX_NEIGHBOURS, Rule};

/// What a wire can carry: a word, or a vector of them.
pub trait Bits:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
}

impl<W> Bits for W where
    W: Copy + BitAnd<Output = W> + BitOr<Output = W> + BitXor<Output = W> + Not<Output = W>
{
}

/// What one instruction of a processor can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Logic {
    /// One gate.
    TwoInput,
    /// Any function of three inputs, as on NVIDIA's cards. Their compilers fuse gates to suit.
    ThreeInput,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gate {
    And,
    Or,
    Xor,
    /// The left input and not the right one.
    AndNot,
}

impl Gate {
    pub const ALL: [Self; 4] = [Self::And, Self::Or, Self::Xor, Self::AndNot];

    #[inline(always)]
    pub fn apply<W: Bits>(self, left: W, right: W) -> W {
        match self {
            Self::And => left & right,
            Self::Or => left | right,
            Self::Xor => left ^ right,
            Self::AndNot => left & !right,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wire {
    Constant(bool),
    /// An index into [`Circuit::INPUT_NAMES`].
    Input(usize),
    /// The output of an earlier gate.
    Gate(usize),
}

#[derive(Clone, Debug)]
pub struct Circuit {
    pub gates: Vec<(Gate, Wire, Wire)>,
    pub output: Wire,
}

/// Ways to write a function f as `outer(base, inner(patch, x))`, where neither part uses input x.
const SPLITS: [(Gate, Gate); 8] = [
    (Gate::Xor, Gate::And),
    (Gate::Xor, Gate::AndNot),
    (Gate::Or, Gate::And),
    (Gate::Or, Gate::AndNot),
    (Gate::AndNot, Gate::And),
    (Gate::AndNot, Gate::AndNot),
    (Gate::And, Gate::Or),
    (Gate::Xor, Gate::Or),
];

impl Circuit {
    pub const INPUT_NAMES: [&str; 5] = ["alive", "ones", "carry", "twos", "fours"];

    pub fn for_rule(rule: Rule, logic: Logic) -> Self {
        let splits = (0..Self::INPUT_NAMES.len())
            .flat_map(|input| SPLITS.map(|gates| Self::split(rule, input, gates)));
        splits
            .flatten()
            .min_by_key(|circuit| (circuit.instructions(logic), circuit.gates.len()))
            .expect("every function is one half XOR the halves' difference")
    }

    fn instructions(&self, logic: Logic) -> usize {
        match logic {
            Logic::TwoInput => self.gates.len(),
            Logic::ThreeInput => self.fused_instructions(self.output),
        }
    }

    /// The fewest three-input instructions that make this wire, sharing nothing.
    fn fused_instructions(&self, wire: Wire) -> usize {
        let cost = |cut: Vec<Wire>| cut.into_iter().map(|wire| self.fused_instructions(wire)).sum();
        let deeper_cuts = self.cuts(wire).into_iter().skip(1);
        deeper_cuts.map(cost).min().map_or(0, |inputs: usize| inputs + 1)
    }

    /// The sets of at most three wires that settle this one, starting with itself.
    fn cuts(&self, wire: Wire) -> Vec<Vec<Wire>> {
        let mut cuts = vec![vec![wire]];
        match wire {
            Wire::Constant(_) => cuts[0].clear(),
            Wire::Input(_) => {}
            Wire::Gate(index) => {
                let (_, left, right) = self.gates[index];
                let rights = self.cuts(right);
                for left in self.cuts(left) {
                    for right in &rights {
                        let mut both = left.clone();
                        both.extend(right.iter().filter(|wire| !left.contains(wire)));
                        cuts.extend((both.len() <= 3).then_some(both));
                    }
                }
            }
        }
        cuts
    }

    /// None if the rule cannot be written in this form.
    fn split(rule: Rule, input: usize, (outer, inner): (Gate, Gate)) -> Option<Self> {
        let halves = [false, true].map(|value| half_table(rule, input, value));
        // The rows in which these two parts give the wrong result for either value of the input.
        let wrong = |base: Table, patch: Table| {
            let errors = |(wanted, care): (Table, Table), x: Table| {
                (outer.apply(base, inner.apply(patch, x)) ^ wanted) & care
            };
            errors(halves[0], 0) | errors(halves[1], Table::MAX)
        };
        let hopeless = |base| wrong(base, 0) & wrong(base, Table::MAX);
        let base = cheapest_avoiding(hopeless)?;
        let patch = cheapest_avoiding(|patch| wrong(base, patch))?;

        let mut circuit = Self { gates: Vec::new(), output: Wire::Constant(false) };
        let base = circuit.add_formula(base, input);
        let patch = circuit.add_formula(patch, input);
        let patch = circuit.add_gate(inner, patch, Wire::Input(input));
        circuit.output = circuit.add_gate(outer, base, patch);
        Some(circuit)
    }

    /// Adds a function of every input but `skipped`.
    fn add_formula(&mut self, table: Table, skipped: usize) -> Wire {
        match FORMULAS.formula(table) {
            Some(Formula::Zero) => Wire::Constant(false),
            Some(Formula::Input(index)) => Wire::Input(index + usize::from(index >= skipped)),
            Some(Formula::Gate(gate, left, right)) => {
                let left = self.add_formula(left, skipped);
                let right = self.add_formula(right, skipped);
                self.add_gate(gate, left, right)
            }
            None => {
                let complement = self.add_formula(!table, skipped);
                self.add_gate(Gate::Xor, Wire::Constant(true), complement)
            }
        }
    }

    /// Adds a gate, unless its output is already on some wire.
    fn add_gate(&mut self, gate: Gate, left: Wire, right: Wire) -> Wire {
        const ZERO: Wire = Wire::Constant(false);
        match (gate, left, right) {
            (Gate::And | Gate::AndNot, ZERO, _) => ZERO,
            (Gate::Or | Gate::Xor | Gate::AndNot, wire, ZERO)
            | (Gate::Or | Gate::Xor, ZERO, wire)
            | (Gate::And, Wire::Constant(true), wire) => wire,
            new => Wire::Gate(self.gates.iter().position(|&old| old == new).unwrap_or_else(|| {
                self.gates.push(new);
                self.gates.len() - 1
            })),
        }
    }
}

/// The rule's truth table with one input held at `value`, and which of its rows can occur.
fn half_table(rule: Rule, input: usize, value: bool) -> (Table, Table) {
    let (mut wanted, mut care) = (0, 0);
    for row in 0..Table::BITS {
        let below = row & ((1 << input) - 1);
        let inputs = (row - below) << 1 | u32::from(value) << input | below;
        let [alive, ones, carry, twos, fours] = [0, 1, 2, 3, 4].map(|bit| inputs >> bit & 1);
        let count = ones + 2 * (carry + twos) + 4 * fours;
        if count <= MAX_NEIGHBOURS {
            care |= 1 << row;
            wanted |= Table::from(rule.next_state(alive == 1, count)) << row;
        }
    }
    (wanted, care)
}

/// The cheapest table for which `bad_rows` is empty. Each row must depend on that row alone.
fn cheapest_avoiding(bad_rows: impl Fn(Table) -> Table) -> Option<Table> {
    let (needs_one, needs_zero) = (bad_rows(0), bad_rows(Table::MAX));
    (needs_one & needs_zero == 0).then(|| FORMULAS.cheapest(needs_one, needs_one | needs_zero))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rule::{NAMED_RULES, all_rules};

    /// The output for all 32 combinations of inputs at once.
    fn truth_table(circuit: &Circuit) -> u32 {
        let inputs = [0xaaaa_aaaa, 0xcccc_cccc, 0xf0f0_f0f0, 0xff00_ff00, 0xffff_0000];
        let value = |wire, outputs: &[u32]| match wire {
            Wire::Constant(level) => u32::MAX * u32::from(level),
            Wire::Input(index) => inputs[index],
            Wire::Gate(index) => outputs[index],
        };
        let mut outputs = Vec::new();
        for &(gate, left, right) in &circuit.gates {
            outputs.push(gate.apply(value(left, &outputs), value(right, &outputs)));
        }
        value(circuit.output, &outputs)
    }

    #[test]
    fn rules_get_small_and_exact_circuits() {
        // All 2^18 take half a minute.
        let rules = all_rules().step_by(23).chain(NAMED_RULES.map(|named| named.rule));
        for (rule, logic) in rules.zip([Logic::TwoInput, Logic::ThreeInput].into_iter().cycle()) {
            let rule = rule.stored_rule(0);
            let circuit = Circuit::for_rule(rule, logic);
            assert!(circuit.gates.len() <= 18, "{rule}");
            let table = truth_table(&circuit);
            for row in 0..32 {
                let count =
                    (row >> 1 & 1) + 2 * (row >> 2 & 1) + 2 * (row >> 3 & 1) + 4 * (row >> 4);
                if count <= 8 {
                    assert_eq!(
                        table >> row & 1 == 1,
                        rule.next_state(row & 1 == 1, count),
                        "{rule}"
                    );
                }
            }
        }
    }

    #[test]
    fn life_needs_four_gates_or_two_fused_ones() {
        for (logic, instructions) in [(Logic::TwoInput, 4), (Logic::ThreeInput, 2)] {
            assert_eq!(Circuit::for_rule(Rule::LIFE, logic).instructions(logic), instructions);
        }
    }
}
