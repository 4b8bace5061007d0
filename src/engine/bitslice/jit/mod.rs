//! A just-in-time compiler, which turns a rule's circuit into machine code for x86-64 with AVX2 or
//! AVX-512.
//!
//! A kernel is straight-line code. It is traced by running the same generic Rust that the interpreter
//! runs, mapped to three-input gates if the processor has them, and assembled.

mod mapping;
mod op;
mod trace;
mod x86;

use fearless_simd::Level;

use super::{Block, StateCircuit};
use crate::machine::MachineCode;
use trace::{Trace, Value};
use x86::Extension;

/// A kernel has about this many gates at most, so that it stays in the processor's cache of decoded
/// instructions.
const MAX_GATES: usize = 1600;
/// Loads, shifts and a store.
const GATES_AROUND_A_PLANE: usize = 5;
/// Words in the widest vector.
const MAX_LANES: usize = 16;

/// Memory for the values that a kernel has no registers for.
#[derive(Default)]
pub struct SpillArea(Vec<u32>);

impl SpillArea {
    #[inline(always)]
    fn for_code(&mut self, code: &MachineCode) -> &mut [u32] {
        if self.0.len() < code.spill_words() + MAX_LANES {
            self.0.resize(code.spill_words() + MAX_LANES, 0);
        }
        let aligned = self.0.as_ptr().align_offset(4 * MAX_LANES).min(MAX_LANES);
        &mut self.0[aligned..]
    }
}

/// Machine code that steps a column of vectors by a generation.
pub struct ColumnKernel {
    /// Each with its number of rows, the tallest first. The last has one row.
    pieces: Vec<(usize, MachineCode)>,
    lanes: usize,
    planes: usize,
}

impl ColumnKernel {
    /// None where there is no compiler for the processor.
    pub fn new(level: Level, circuit: &StateCircuit) -> Option<Self> {
        let (extension, planes) = (Extension::of(level)?, circuit.planes);
        let tallest = (MAX_GATES / gates_in_a_row(circuit)).clamp(1, 16);
        let heights = std::iter::successors(Some(tallest), |&it| (it > 1).then(|| it.div_ceil(4)));
        let piece = |height: usize| {
            let trace = Trace::new(extension);
            let with_sides = |row| {
                let [before, cells, after] = [0, 1, 2].map(|word| trace.load(row, word));
                [cells.funnel(before, 1), cells, after.funnel(cells, 31)]
            };
            let rows =
                (0..height + 2).map(|row| (row * planes..).take(planes).map(with_sides).collect());
            circuit.walk_down(rows, |row, next| {
                (row * planes..).zip(next).for_each(|(row, plane)| plane.store(row, 0))
            });
            Some((height, compile(trace)?))
        };
        Some(Self {
            pieces: heights.map(piece).collect::<Option<_>>()?,
            lanes: extension.lanes(),
            planes,
        })
    }

    /// Makes so many rows of `next`, each of which has so many words for one plane after another.
    /// `current` starts a row and a word before them.
    #[inline(always)]
    pub fn step(
        &self,
        current: &[u32],
        next: &mut [u32],
        [rows, width]: [usize; 2],
        spill: &mut SpillArea,
    ) {
        let mut top = 0;
        for (height, code) in &self.pieces {
            let spill = spill.for_code(code);
            while top + height <= rows {
                let start = top * self.planes * width;
                for at in (start..start + width).step_by(self.lanes) {
                    code.run(&current[at..], &mut next[at..], spill, width);
                }
                top += height;
            }
        }
    }
}

/// Machine code that steps a [`Block`] for each plane by some generations.
pub struct BlockKernel {
    code: MachineCode,
    pub generations: u32,
}

impl BlockKernel {
    /// It takes the circuits in turn, for as many generations as suit their size, up to `most`. That
    /// is 1 or even.
    pub fn new(level: Level, circuits: [&StateCircuit; 2], most: u32) -> Option<Self> {
        let extension = Extension::of(level)?;
        let (trace, lanes) = (Trace::new(extension), extension.lanes());
        let parts = MAX_LANES / lanes;
        let gates = Block::BAND * parts * gates_in_a_row(circuits[0]);
        let generations = (1 << (MAX_GATES / gates).max(1).ilog2()).min(most);
        let word = |plane, row, part| (plane * Block::BAND + row) * MAX_LANES + part * lanes;
        // By part, row and plane.
        let mut rows: Vec<Vec<Vec<Value<'_>>>> = Vec::new();
        for generation in 0..generations as usize {
            let (last, mut next) = (Block::BAND - 1, vec![Vec::new(); parts]);
            for (part, next) in next.iter_mut().enumerate() {
                let with_sides = |row, plane: usize| {
                    let row_of = |row: usize, part: usize| match generation {
                        0 => trace.load(0, word(plane, row, part % parts)),
                        _ => rows[part % parts][row][plane],
                    };
                    // The row above a band's first is the last of the band before, a lane away.
                    Value::with_sides(match row {
                        0 => {
                            row_of(last, part + parts - 1).slide(row_of(last, part), lanes / 2 - 1)
                        }
                        1..=Block::BAND => row_of(row - 1, part),
                        _ => row_of(0, part).slide(row_of(0, part + 1), 1),
                    })
                };
                let planes =
                    |row| (0..circuits[0].planes).map(|plane| with_sides(row, plane)).collect();
                circuits[generation % 2].walk_down(
                    (0..Block::BAND + 2).map(planes),
                    |row, planes| {
                        if generation + 1 == generations as usize {
                            (0..)
                                .zip(planes)
                                .for_each(|(plane, it)| it.store(0, word(plane, row, part)));
                        }
                        next.push(planes.to_vec());
                    },
                );
            }
            rows = next;
        }
        Some(Self { code: compile(trace)?, generations })
    }

    #[inline(always)]
    pub fn step(&self, current: &[Block], next: &mut [Block], spill: &mut SpillArea) {
        let (current, next) = (bytemuck::cast_slice(current), bytemuck::cast_slice_mut(next));
        self.code.run(current, next, spill.for_code(&self.code), 0)
    }
}

fn gates_in_a_row(circuit: &StateCircuit) -> usize {
    circuit.gates() + circuit.planes * GATES_AROUND_A_PLANE
}

fn compile(Trace { extension, ops }: Trace) -> Option<MachineCode> {
    match extension {
        Extension::Avx2 => x86::assemble(extension, &ops.into_inner()),
        Extension::Avx512 => x86::assemble(extension, &mapping::to_ternary(&ops.into_inner())),
    }
}
