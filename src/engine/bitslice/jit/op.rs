//! The operations that a kernel is made of, each of them one instruction.

use crate::rule::Gate;

/// What an operation does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OpKind {
    /// From the input buffer.
    Load {
        row: usize,
        word: usize,
    },
    /// To the output buffer.
    Store {
        row: usize,
        word: usize,
    },
    Ones,
    Gate(Gate),
    /// A function of up to three inputs, as its truth table over [`INPUT_TABLES`].
    Ternary(u8),
    /// Down, if `up` is negative.
    Shift {
        lane_bits: u8,
        up: i8,
    },
    /// Moves the first input's words up by so many bits, and fills them from the second's.
    Funnel(u8),
    /// The second input's lanes of 64 bits from this one on, and then the first's.
    AlignLanes(u8),
    /// The same from the second lane on, in each half by itself.
    AlignInHalves,
    /// The first input's upper half and the second's lower.
    InnerHalves,
}

/// The truth tables of three inputs themselves, in the order of `vpternlog`.
pub const INPUT_TABLES: [u8; 3] = [0xf0, 0xcc, 0xaa];

/// An operation, with the numbers of the earlier ones whose values it takes.
#[derive(Clone, Debug)]
pub struct Op {
    pub kind: OpKind,
    pub inputs: Vec<usize>,
}

/// For each operation, those that take its value on the way to a store, from the last to the first.
pub fn users(ops: &[Op]) -> Vec<Vec<usize>> {
    let mut users = vec![Vec::new(); ops.len()];
    for (number, op) in ops.iter().enumerate().rev() {
        if op.is_store() || !users[number].is_empty() {
            op.inputs.iter().for_each(|&input| users[input].push(number));
        }
    }
    users
}

impl Op {
    pub fn is_store(&self) -> bool {
        matches!(self.kind, OpKind::Store { .. })
    }
}
