//! Making a circuit by doing Boolean algebra on its inputs.

use std::cell::RefCell;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use rustc_hash::FxHashMap;

use super::{Stage, StateCircuit};
use crate::rule::{Gate, Wire};

const ZERO: Wire = Wire::Constant(false);
const ONE: Wire = Wire::Constant(true);

/// A stage that is being made, in which no gate stands twice.
#[derive(Default)]
struct OpenStage {
    gates: Vec<(Gate, Wire, Wire)>,
    numbers: FxHashMap<(Gate, Wire, Wire), usize>,
    outputs: Vec<Wire>,
}

/// A circuit that is being made.
pub struct Builder {
    planes: usize,
    row: RefCell<OpenStage>,
    column: RefCell<OpenStage>,
}

/// A wire of a circuit that is being made. Using it adds a gate.
#[derive(Clone, Copy)]
pub struct Signal<'a> {
    builder: &'a Builder,
    /// The one row that it depends on, if it is a wire of the first stage.
    row: Option<usize>,
    wire: Wire,
}

impl OpenStage {
    /// What a wire is the complement of, if it was made so.
    fn complemented(&self, wire: Wire) -> Option<Wire> {
        let Wire::Gate(gate) = wire else { return None };
        if let (Gate::Xor, plain, ONE) = self.gates[gate] { Some(plain) } else { None }
    }

    fn add(&mut self, gate: Gate, left: Wire, right: Wire) -> Wire {
        let new = match (gate, self.complemented(left), self.complemented(right)) {
            (Gate::Xor, Some(plain), _) if right == ONE => return plain,
            (Gate::And, _, Some(plain)) => (Gate::AndNot, left, plain),
            (Gate::And, Some(plain), _) => (Gate::AndNot, right, plain),
            _ if right != ONE && right < left => (gate, right, left),
            _ => (gate, left, right),
        };
        Wire::Gate(*self.numbers.entry(new).or_insert_with(|| {
            self.gates.push(new);
            self.gates.len() - 1
        }))
    }

    /// Without the gates that lead to no output.
    fn finish(&self) -> Stage {
        let mut is_needed = vec![false; self.gates.len()];
        let mut wanted = self.outputs.clone();
        while let Some(wire) = wanted.pop() {
            if let Wire::Gate(gate) = wire
                && !std::mem::replace(&mut is_needed[gate], true)
            {
                wanted.extend([self.gates[gate].1, self.gates[gate].2]);
            }
        }
        let kept = Vec::from_iter((0..self.gates.len()).filter(|&gate| is_needed[gate]));
        let renumbered = |wire| match wire {
            Wire::Gate(gate) => Wire::Gate(kept.partition_point(|&other| other < gate)),
            other => other,
        };
        let gates = kept.iter().map(|&number| self.gates[number]);
        Stage {
            gates: gates
                .map(|(gate, left, right)| (gate, renumbered(left), renumbered(right)))
                .collect(),
            outputs: self.outputs.iter().copied().map(renumbered).collect(),
        }
    }
}

impl Builder {
    pub fn new(planes: usize) -> Self {
        // The second stage always has an input to make its constants from.
        let row = OpenStage { outputs: vec![Wire::Input(1)], ..OpenStage::default() };
        Self { planes, row: row.into(), column: RefCell::default() }
    }

    /// The planes of the 3×3 cells, in reading order.
    pub fn nearest(&self) -> [Vec<Signal<'_>>; 9] {
        std::array::from_fn(|place| {
            let input = |plane| Wire::Input(3 * plane + place % 3);
            (0..self.planes)
                .map(|plane| Signal { builder: self, row: Some(place / 3), wire: input(plane) })
                .collect()
        })
    }

    pub fn constant(&self, level: bool) -> Signal<'_> {
        Signal { builder: self, row: None, wire: Wire::Constant(level) }
    }

    pub fn gates(&self) -> usize {
        self.row.borrow().gates.len() + self.column.borrow().gates.len()
    }

    pub fn finish(&self, planes: &[Signal<'_>]) -> StateCircuit {
        let outputs = planes.iter().map(|plane| plane.in_column()).collect();
        self.column.borrow_mut().outputs = outputs;
        let [row, column] = [&self.row, &self.column].map(|stage| stage.borrow().finish());
        StateCircuit { planes: self.planes, row, column }
    }
}

impl Signal<'_> {
    /// The same as a wire of the second stage.
    fn in_column(self) -> Wire {
        let Some(row) = self.row else { return self.wire };
        let plain = self.builder.row.borrow().complemented(self.wire);
        if let Some(wire) = plain {
            let plain = Self { wire, ..self }.in_column();
            return self.builder.column.borrow_mut().add(Gate::Xor, plain, ONE);
        }
        let outputs = &mut self.builder.row.borrow_mut().outputs;
        let number = outputs.iter().position(|&known| known == self.wire).unwrap_or_else(|| {
            outputs.push(self.wire);
            outputs.len() - 1
        });
        Wire::Input(3 * number + row)
    }

    fn gate(self, gate: Gate, other: Self) -> Self {
        match (gate, self.wire, other.wire) {
            (_, Wire::Constant(left), Wire::Constant(right)) => {
                self.builder.constant(gate.apply(left, right))
            }
            (_, Wire::Constant(_), _) => other.gate(gate, self),
            (Gate::And, _, ZERO) | (Gate::Or, _, ONE) => other,
            (Gate::And, _, ONE) | (Gate::Or | Gate::Xor, _, ZERO) => self,
            (Gate::Xor, ..) if self == other => self.builder.constant(false),
            _ if self == other => self,
            _ if self.row.is_some() && (self.row == other.row || other.wire == ONE) => Self {
                wire: self.builder.row.borrow_mut().add(gate, self.wire, other.wire),
                ..self
            },
            _ => {
                let (left, right) = (self.in_column(), other.in_column());
                Self {
                    wire: self.builder.column.borrow_mut().add(gate, left, right),
                    row: None,
                    ..self
                }
            }
        }
    }
}

impl PartialEq for Signal<'_> {
    fn eq(&self, other: &Self) -> bool {
        (self.row, self.wire) == (other.row, other.wire)
    }
}

macro_rules! by_a_gate {
    ($($trait:ident $method:ident $gate:ident),*) => {$(
        impl $trait for Signal<'_> {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                self.gate(Gate::$gate, other)
            }
        }
    )*};
}
by_a_gate!(BitAnd bitand And, BitOr bitor Or, BitXor bitxor Xor);

impl Not for Signal<'_> {
    type Output = Self;

    fn not(self) -> Self {
        self ^ self.builder.constant(true)
    }
}
