//! Gates, wires, and circuits of them.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use crate::rule::Table;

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

/// A logic gate with two inputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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

/// A gate's input, or a circuit's output.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Wire {
    Constant(bool),
    /// Numbered as the circuit says, which for a [`Circuit`] is by [`Inputs::names`].
    Input(usize),
    /// The output of an earlier gate.
    Gate(usize),
}

/// What a circuit is fed with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Inputs {
    /// A cell, and the count of its eight neighbours as two full adders leave it:
    /// ones + 2 × (carry + twos) + 4 × fours. Three cells share the sum of each row.
    Sums,
    /// The 3×3 cells themselves.
    Cells,
}

impl Inputs {
    /// A rule's stored tables all take the same.
    pub fn for_table(table: &Table) -> Self {
        if table.moore_counts().is_some() { Self::Sums } else { Self::Cells }
    }

    pub const fn names(self) -> &'static [&'static str] {
        match self {
            Self::Sums => &["alive", "ones", "carry", "twos", "fours"],
            Self::Cells => &["nw", "n", "ne", "w", "alive", "e", "sw", "s", "se"],
        }
    }
}

/// A Boolean circuit that gives a cell's next state.
#[derive(Clone, Debug)]
pub struct Circuit {
    pub inputs: Inputs,
    pub gates: Vec<(Gate, Wire, Wire)>,
    pub output: Wire,
}

impl Circuit {
    pub(super) fn blank(inputs: Inputs) -> Self {
        Self { inputs, gates: Vec::new(), output: Wire::Constant(false) }
    }

    /// Adds a gate, unless its output is already on some wire.
    pub(super) fn add_gate(&mut self, gate: Gate, left: Wire, right: Wire) -> Wire {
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
