//! One generation of a scratch buffer, a column of vectors at a time, where there is no compiler for the
//! processor. Twin: `shaders/step/stages.wgsl`.
//!
//! Everything here is inlined into the caller's `dispatch!`, which is what picks the instructions.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::scratch::{PADDING, ScratchBuffer};
use crate::engine::bitslice::{Block, CellWalk, Program, StateCircuit, SumWalk, Walk, compiled};
use crate::rule::{Circuit, Gate, Inputs, Wire};

/// The vector at `at`, and the same moved so that each cell has its left and its right neighbour.
#[inline(always)]
fn with_sides<S: Simd>(simd: S, words: &[u32], at: usize) -> [S::u32s; 3] {
    let words = &words[at - 1..][..S::u32s::LEN + 2];
    let before = S::u32s::from_slice(simd, &words[..S::u32s::LEN]);
    let cells = S::u32s::from_slice(simd, &words[1..=S::u32s::LEN]);
    let after = S::u32s::from_slice(simd, &words[2..]);
    [(cells << 1) | (before >> 31), cells, (cells >> 1) | (after << 31)]
}

/// `wires` is room for the interpreter to work in.
#[inline(always)]
pub fn step<S: Simd>(
    simd: S,
    scratch: &mut ScratchBuffer,
    rows: Range<usize>,
    program: &Program,
    wires: &mut Vec<u32>,
) {
    match program {
        Program::Life => step_compiled::<S, compiled::Life>(simd, scratch, rows),
        Program::HighLife => step_compiled::<S, compiled::HighLife>(simd, scratch, rows),
        Program::DayAndNight => step_compiled::<S, compiled::DayAndNight>(simd, scratch, rows),
        Program::Seeds => step_compiled::<S, compiled::Seeds>(simd, scratch, rows),
        Program::Interpreted(circuit) => match circuit.inputs {
            Inputs::Sums => {
                step_interpreted::<S, 5, SumWalk<_>>(simd, scratch, rows, circuit, wires)
            }
            Inputs::Cells => {
                step_interpreted::<S, 9, CellWalk<_>>(simd, scratch, rows, circuit, wires)
            }
        },
    }
}

/// The same for many states. A block serves as a vector that holds one plane of a whole row.
pub fn step_states(scratch: &mut ScratchBuffer, rows: Range<usize>, circuit: &StateCircuit) {
    let (width, stride, (current, next)) = (scratch.width, scratch.stride, scratch.generations());
    let with_sides = |at: usize| {
        let mut sides = [Block::EMPTY; 3];
        let [left, middle, right] =
            sides.each_mut().map(|it| bytemuck::cast_slice_mut::<_, u32>(&mut it.0));
        for (word, near) in current[at - 1..].windows(3).take(width).enumerate() {
            let (before, cells, after) = (near[0], near[1], near[2]);
            (left[word], middle[word], right[word]) =
                (cells << 1 | before >> 31, cells, cells >> 1 | after << 31);
        }
        sides
    };
    let planes_of = |row| (PADDING + row * stride..).step_by(width).take(circuit.planes);
    let old = (rows.start - 1..rows.end + 1).map(|row| planes_of(row).map(with_sides).collect());
    circuit.walk_down(old, |made, planes| {
        for (at, plane) in planes_of(rows.start + made).zip(planes) {
            next[at..][..width].copy_from_slice(&bytemuck::cast_slice(&plane.0)[..width]);
        }
    });
}

#[inline(always)]
fn step_compiled<S: Simd, C: compiled::CompiledCircuit>(
    simd: S,
    scratch: &mut ScratchBuffer,
    rows: Range<usize>,
) {
    let stride = scratch.stride;
    let (current, next) = scratch.generations();
    for column in (0..stride).step_by(S::u32s::LEN) {
        let at = PADDING + rows.start * stride + column;
        let mut walk =
            SumWalk::new(with_sides(simd, current, at - stride), with_sides(simd, current, at));
        // Slices that shrink spare the loop most of its bounds checks.
        let mut below = &current[at - 1..];
        for output in next[at..][..rows.len() * stride].chunks_exact_mut(stride) {
            below = &below[stride..];
            C::output(walk.inputs(with_sides(simd, below, 1)))
                .store_slice(&mut output[..S::u32s::LEN]);
        }
    }
}

/// Runs each gate over a whole stretch of a column, so that choosing it costs next to nothing.
#[inline(always)]
fn step_interpreted<S: Simd, const INPUTS: usize, W: Walk<S::u32s, INPUTS>>(
    simd: S,
    scratch: &mut ScratchBuffer,
    rows: Range<usize>,
    circuit: &Circuit,
    wires: &mut Vec<u32>,
) {
    const ROWS_AT_ONCE: usize = 32;

    let (lanes, stride) = (S::u32s::LEN, scratch.stride);
    let wire_length = ROWS_AT_ONCE * lanes;
    let start_of = |wire| match wire {
        Wire::Input(index) => index * wire_length,
        Wire::Constant(level) => (INPUTS + usize::from(level)) * wire_length,
        Wire::Gate(index) => (INPUTS + 2 + index) * wire_length,
    };
    wires.resize(start_of(Wire::Gate(circuit.gates.len())) + PADDING, 0);
    let aligned = wires.as_ptr().align_offset(PADDING * size_of::<u32>()).min(PADDING);
    let wires = &mut wires[aligned..];
    wires[start_of(Wire::Constant(false))..][..wire_length].fill(0);
    wires[start_of(Wire::Constant(true))..][..wire_length].fill(u32::MAX);

    let (current, next) = scratch.generations();
    for column in (0..stride).step_by(lanes) {
        let at = |row| PADDING + row * stride + column;
        let mut walk = W::new(
            with_sides(simd, current, at(rows.start - 1)),
            with_sides(simd, current, at(rows.start)),
        );
        for top in rows.clone().step_by(ROWS_AT_ONCE) {
            let count = (rows.end - top).min(ROWS_AT_ONCE);
            let inputs = &mut wires[..INPUTS * wire_length];
            for row in 0..count {
                let below = with_sides(simd, current, at(top + row + 1));
                for (index, input) in walk.inputs(below).into_iter().enumerate() {
                    input.store_slice(&mut inputs[index * wire_length + row * lanes..][..lanes]);
                }
            }
            for (index, &(gate, left, right)) in circuit.gates.iter().enumerate() {
                let (earlier, output) = wires.split_at_mut(start_of(Wire::Gate(index)));
                let [left, right] =
                    [left, right].map(|wire| &earlier[start_of(wire)..][..wire_length]);
                apply(gate, left, right, &mut output[..wire_length]);
            }
            let output = wires[start_of(circuit.output)..].chunks_exact(lanes);
            for (row, cells) in output.take(count).enumerate() {
                next[at(top + row)..][..lanes].copy_from_slice(cells);
            }
        }
    }
}

#[inline(always)]
fn apply(gate: Gate, left: &[u32], right: &[u32], output: &mut [u32]) {
    #[inline(always)]
    fn over_all(gate: Gate, left: &[u32], right: &[u32], output: &mut [u32]) {
        for (output, (&left, &right)) in output.iter_mut().zip(left.iter().zip(right)) {
            *output = gate.apply(left, right);
        }
    }
    // A loop for each gate, which the compiler then vectorises.
    match gate {
        Gate::And => over_all(Gate::And, left, right, output),
        Gate::Or => over_all(Gate::Or, left, right, output),
        Gate::Xor => over_all(Gate::Xor, left, right, output),
        Gate::AndNot => over_all(Gate::AndNot, left, right, output),
    }
}
