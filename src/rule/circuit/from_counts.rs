//! Circuits for Life-like rules, on [`Inputs::Sums`].
//!
//! We split the rule's function on one input, look up the shortest formulas for the two parts, and
//! keep the best of all such splits.

use super::formulas::{FORMULAS, Formula, Truth};
use super::{Circuit, Gate, Inputs, Logic, Wire};
use crate::rule::Counts;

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
    pub(super) fn from_counts(rule: Counts, logic: Logic) -> Self {
        let splits = (0..Inputs::Sums.names().len())
            .flat_map(|input| SPLITS.map(|gates| Self::split(rule, input, gates)));
        splits
            .flatten()
            .min_by_key(|circuit| (circuit.instructions(logic), circuit.gates.len()))
            .expect("every function is one half XOR the halves' difference")
    }

    pub(super) fn instructions(&self, logic: Logic) -> usize {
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
    fn split(rule: Counts, input: usize, (outer, inner): (Gate, Gate)) -> Option<Self> {
        let halves = [false, true].map(|value| half_table(rule, input, value));
        // The rows in which these two parts give the wrong result for either value of the input.
        let wrong = |base: Truth, patch: Truth| {
            let errors = |(wanted, care): (Truth, Truth), x: Truth| {
                (outer.apply(base, inner.apply(patch, x)) ^ wanted) & care
            };
            errors(halves[0], 0) | errors(halves[1], Truth::MAX)
        };
        let hopeless = |base| wrong(base, 0) & wrong(base, Truth::MAX);
        let base = cheapest_avoiding(hopeless)?;
        let patch = cheapest_avoiding(|patch| wrong(base, patch))?;

        let mut circuit = Self::blank(Inputs::Sums);
        let base = circuit.add_formula(base, input);
        let patch = circuit.add_formula(patch, input);
        let patch = circuit.add_gate(inner, patch, Wire::Input(input));
        circuit.output = circuit.add_gate(outer, base, patch);
        Some(circuit)
    }

    /// Adds a function of every input but `skipped`.
    fn add_formula(&mut self, table: Truth, skipped: usize) -> Wire {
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
}

/// The rule's truth table with one input held at `value`, and which of its rows can occur.
fn half_table(rule: Counts, input: usize, value: bool) -> (Truth, Truth) {
    let (mut wanted, mut care) = (0, 0);
    for row in 0..Truth::BITS {
        let below = row & ((1 << input) - 1);
        let inputs = (row - below) << 1 | u32::from(value) << input | below;
        let [alive, ones, carry, twos, fours] = [0, 1, 2, 3, 4].map(|bit| inputs >> bit & 1);
        let count = ones + 2 * (carry + twos) + 4 * fours;
        if count <= 8 {
            care |= 1 << row;
            wanted |= Truth::from(rule.lives(alive == 1, count)) << row;
        }
    }
    (wanted, care)
}

/// The cheapest table for which `bad_rows` is empty. Each row must depend on that row alone.
fn cheapest_avoiding(bad_rows: impl Fn(Truth) -> Truth) -> Option<Truth> {
    let (needs_one, needs_zero) = (bad_rows(0), bad_rows(Truth::MAX));
    (needs_one & needs_zero == 0).then(|| FORMULAS.cheapest(needs_one, needs_one | needs_zero))
}
