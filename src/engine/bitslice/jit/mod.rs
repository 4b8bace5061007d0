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

use super::{Block, CellWalk, Program, SumWalk, Walk};
use crate::machine::MachineCode;
use crate::rule::Inputs;
use trace::{Trace, Value};
use x86::Extension;

/// A kernel has about this many gates at most, so that it stays in the processor's cache of decoded
/// instructions.
const MAX_GATES: usize = 1600;
/// Shifts and adders, for a row of a totalistic rule.
const GATES_AROUND_A_CIRCUIT: usize = 20;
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
}

impl ColumnKernel {
    /// None where there is no compiler for the processor.
    pub fn new(level: Level, program: &Program) -> Option<Self> {
        let extension = Extension::of(level)?;
        let tallest = (MAX_GATES / (program.gates() + GATES_AROUND_A_CIRCUIT)).clamp(1, 16);
        let heights = std::iter::successors(Some(tallest), |&it| (it > 1).then(|| it.div_ceil(4)));
        let piece = |height: usize| {
            let trace = Trace::new(extension);
            let with_sides = |row| {
                let [before, cells, after] = [0, 1, 2].map(|word| trace.load(row, word));
                [cells.funnel(before, 1), cells, after.funnel(cells, 31)]
            };
            walk_down(program, (0..height + 2).map(with_sides), |row, next| next.store(row, 0));
            Some((height, compile(trace)?))
        };
        Some(Self { pieces: heights.map(piece).collect::<Option<_>>()?, lanes: extension.lanes() })
    }

    /// Makes so many rows of `next`. `current` starts a row and a word before them.
    #[inline(always)]
    pub fn step(
        &self,
        current: &[u32],
        next: &mut [u32],
        [rows, stride]: [usize; 2],
        spill: &mut SpillArea,
    ) {
        let mut top = 0;
        for (height, code) in &self.pieces {
            let spill = spill.for_code(code);
            while top + height <= rows {
                for at in (top * stride..(top + 1) * stride).step_by(self.lanes) {
                    code.run(&current[at..], &mut next[at..], spill, stride);
                }
                top += height;
            }
        }
    }
}

/// Machine code that steps a [`Block`] by some generations.
pub struct BlockKernel {
    code: MachineCode,
    pub generations: u32,
}

impl BlockKernel {
    /// It takes the programs in turn, for as many generations as suit their size, up to `most`. That
    /// is 1 or even.
    pub fn new(level: Level, programs: [&Program; 2], most: u32) -> Option<Self> {
        let extension = Extension::of(level)?;
        let (trace, lanes) = (Trace::new(extension), extension.lanes());
        let parts = MAX_LANES / lanes;
        let gates = Block::BAND * parts * (programs[0].gates() + GATES_AROUND_A_CIRCUIT);
        let generations = (1 << (MAX_GATES / gates).max(1).ilog2()).min(most);
        let mut rows: Vec<Vec<Value<'_>>> = Vec::new();
        for generation in 0..generations as usize {
            let row_of = |row: usize, part: usize| match generation {
                0 => trace.load(row, part % parts * lanes),
                _ => rows[part % parts][row],
            };
            let (last, mut next) = (Block::BAND - 1, vec![Vec::new(); parts]);
            for (part, next) in next.iter_mut().enumerate() {
                // The row above a band's first is the last of the band before, a lane away.
                let column = (0..Block::BAND + 2).map(|row| match row {
                    0 => row_of(last, part + parts - 1).slide(row_of(last, part), lanes / 2 - 1),
                    1..=Block::BAND => row_of(row - 1, part),
                    _ => row_of(0, part).slide(row_of(0, part + 1), 1),
                });
                walk_down(programs[generation % 2], column.map(Value::with_sides), |row, cells| {
                    if generation + 1 == generations as usize {
                        cells.store(row, part * lanes);
                    }
                    next.push(cells);
                });
            }
            rows = next;
        }
        Some(Self { code: compile(trace)?, generations })
    }

    #[inline(always)]
    pub fn step(&self, current: &Block, next: &mut Block, spill: &mut SpillArea) {
        let (current, next) = (bytemuck::cast_slice(&current.0), &mut next.0);
        self.code.run(
            current,
            bytemuck::cast_slice_mut(next),
            spill.for_code(&self.code),
            MAX_LANES,
        )
    }
}

/// Gives `take` the next generation of every row but the first and the last, numbered from 0.
fn walk_down<'a>(
    program: &Program,
    rows: impl Iterator<Item = [Value<'a>; 3]>,
    take: impl FnMut(usize, Value<'a>),
) {
    fn with<'a, const INPUTS: usize, W: Walk<Value<'a>, INPUTS>>(
        program: &Program,
        mut rows: impl Iterator<Item = [Value<'a>; 3]>,
        mut take: impl FnMut(usize, Value<'a>),
    ) {
        let (Some(above), Some(middle)) = (rows.next(), rows.next()) else { return };
        let mut walk = W::new(above, middle);
        for (row, below) in rows.enumerate() {
            take(row, program.output(&walk.inputs(below), &mut Vec::new()));
        }
    }
    match program.inputs() {
        Inputs::Sums => with::<5, SumWalk<_>>(program, rows, take),
        Inputs::Cells => with::<9, CellWalk<_>>(program, rows, take),
    }
}

fn compile(Trace { extension, ops }: Trace) -> Option<MachineCode> {
    match extension {
        Extension::Avx2 => x86::assemble(extension, &ops.into_inner()),
        Extension::Avx512 => x86::assemble(extension, &mapping::to_ternary(&ops.into_inner())),
    }
}
