//! Recording vector operations, in static single-assignment form.

use std::cell::RefCell;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use super::op::{Op, OpKind};
use super::x86::Extension;
use crate::rule::Gate;

/// The operations of a kernel so far.
pub struct Trace {
    pub extension: Extension,
    pub ops: RefCell<Vec<Op>>,
}

/// A vector that a kernel will compute. Using it records an operation.
#[derive(Clone, Copy)]
pub struct Value<'a> {
    trace: &'a Trace,
    op: usize,
}

impl Trace {
    pub fn new(extension: Extension) -> Self {
        Self { extension, ops: RefCell::default() }
    }

    pub fn load(&self, row: usize, word: usize) -> Value<'_> {
        self.record(OpKind::Load { row, word }, &[])
    }

    fn record(&self, kind: OpKind, inputs: &[Value<'_>]) -> Value<'_> {
        let mut ops = self.ops.borrow_mut();
        ops.push(Op { kind, inputs: inputs.iter().map(|input| input.op).collect() });
        Value { trace: self, op: ops.len() - 1 }
    }
}

impl Value<'_> {
    pub fn store(self, row: usize, word: usize) {
        self.trace.record(OpKind::Store { row, word }, &[self]);
    }

    /// Each word moved up by some bits, with the top bits of `low`'s coming in.
    pub fn funnel(self, low: Self, bits: u8) -> Self {
        match self.trace.extension {
            Extension::Avx512 => self.trace.record(OpKind::Funnel(bits), &[self, low]),
            Extension::Avx2 => self.shifted(32, bits as i8) | low.shifted(32, bits as i8 - 32),
        }
    }

    /// For rows of 64 cells: each cell's left neighbour, itself, and its right neighbour.
    pub fn with_sides(self) -> [Self; 3] {
        [self.shifted(64, 1), self, self.shifted(64, -1)]
    }

    fn shifted(self, lane_bits: u8, up: i8) -> Self {
        self.trace.record(OpKind::Shift { lane_bits, up }, &[self])
    }

    /// The lanes of 64 bits from this one on, going on into `high`'s. It is the second or the last.
    pub fn slide(self, high: Self, first: usize) -> Self {
        if self.trace.extension == Extension::Avx512 {
            return self.trace.record(OpKind::AlignLanes(first as u8), &[high, self]);
        }
        let middle = self.trace.record(OpKind::InnerHalves, &[self, high]);
        let pair = if first == 1 { [middle, self] } else { [high, middle] };
        self.trace.record(OpKind::AlignInHalves, &pair)
    }

    /// What this is the complement of, if it was made so.
    fn complemented(self) -> Option<Self> {
        let ops = self.trace.ops.borrow();
        let Op { kind: OpKind::Gate(Gate::Xor), inputs } = &ops[self.op] else { return None };
        (ops[inputs[1]].kind == OpKind::Ones).then(|| Self { op: inputs[0], ..self })
    }

    fn gate(self, gate: Gate, other: Self) -> Self {
        self.trace.record(OpKind::Gate(gate), &[self, other])
    }
}

impl BitAnd for Value<'_> {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        match other.complemented() {
            Some(plain) => self.gate(Gate::AndNot, plain),
            None => self.gate(Gate::And, other),
        }
    }
}

impl BitOr for Value<'_> {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.gate(Gate::Or, other)
    }
}

impl BitXor for Value<'_> {
    type Output = Self;

    fn bitxor(self, other: Self) -> Self {
        self.gate(Gate::Xor, other)
    }
}

impl Not for Value<'_> {
    type Output = Self;

    fn not(self) -> Self {
        self.gate(Gate::Xor, self.trace.record(OpKind::Ones, &[]))
    }
}
