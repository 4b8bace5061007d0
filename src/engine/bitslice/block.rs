//! Stepping 64×64 cells alone, for as long as their middle stays right.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use fearless_simd::Level;

use super::jit::BlockKernel;
use super::{CellWalk, Program, SpillArea, SumWalk, Walk, age, alive};
use crate::grid::States;
use crate::rule::{Inputs, Table};

/// The cells on each side of a block's middle 32×32, and so the most generations that it can take.
pub const BLOCK_HALO: u32 = 16;

/// One plane of 64×64 cells, a word a row. The rows lie in bands of eight, and are kept with the first
/// row of every band first, so that a vector's rows have their neighbours in the vectors beside it.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Block(pub [u64; 64]);

impl Block {
    pub const EMPTY: Self = Self([0; 64]);
    pub const BAND: usize = 8;

    /// The cells that are at least so far from every side.
    pub const fn inside_margin(margin: usize) -> Self {
        let (mut block, mut row) = (Self::EMPTY, margin);
        while row < 64 - margin {
            block.0[Self::place_of(row)] = u64::MAX >> (2 * margin) << margin;
            row += 1;
        }
        block
    }

    /// Where a row is kept, and just as well which row is kept somewhere.
    #[inline(always)]
    pub const fn place_of(row: usize) -> usize {
        row % Self::BAND * Self::BAND + row / Self::BAND
    }

    /// A bit for each place whose row has cells.
    #[inline(always)]
    pub fn occupied_places(&self) -> u64 {
        let mut places = 0;
        for place in 0..64 {
            places |= u64::from(self.0[place] != 0) << place;
        }
        places
    }

    /// With each row replaced by the one so many below it, going round.
    #[inline(always)]
    fn rolled(&self, rows: usize) -> Self {
        Self(std::array::from_fn(|at| self.0[Self::place_of((Self::place_of(at) + rows) % 64)]))
    }

    #[inline(always)]
    fn with_sides(self) -> [Self; 3] {
        [Self(self.0.map(|row| row << 1)), self, Self(self.0.map(|row| row >> 1))]
    }
}

macro_rules! row_by_row {
    ($($trait:ident $method:ident),*) => {$(
        impl $trait for Block {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                for row in 0..64 {
                    self.0[row] = self.0[row].$method(other.0[row]);
                }
                self
            }
        }
    )*};
}
row_by_row!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl Not for Block {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self([u64::MAX; 64])
    }
}

/// A rule, readied for stepping blocks.
pub struct BlockStepper {
    /// For even generations, and for odd ones if those differ.
    programs: Vec<Program>,
    /// For starting with each of those: the kernel of one generation, and that of as many as suit the rule.
    kernels: Option<Vec<[BlockKernel; 2]>>,
}

impl BlockStepper {
    pub fn new(level: Level, tables: [Table; 2]) -> Self {
        let tables = if tables[0] == tables[1] { &tables[..1] } else { &tables };
        let programs = Vec::from_iter(tables.iter().copied().map(Program::new));
        let starting_with = |(first, second)| {
            let kernel = |most| BlockKernel::new(level, [first, second], most);
            Some([kernel(1)?, kernel(4)?])
        };
        let kernels = programs.iter().zip(programs.iter().rev()).map(starting_with).collect();
        Self { programs, kernels }
    }

    /// One, or one for each parity of generation.
    pub fn programs(&self) -> &[Program] {
        &self.programs
    }

    /// Steps the planes of some cells, from a generation of this parity.
    #[inline(always)]
    pub fn step(
        &self,
        planes: &mut [Block],
        states: States,
        (parity, generations): (usize, u32),
        spill: &mut SpillArea,
    ) {
        let (mut spare, mut done) = (Block::EMPTY, 0);
        if let [cells] = planes {
            let (mut current, mut next, mut is_in_spare) = (cells, &mut spare, false);
            while done < generations {
                let parity = (parity + done as usize) & (self.programs.len() - 1);
                done += self.some_generations(current, next, (parity, generations - done), spill);
                (current, next, is_in_spare) = (next, current, !is_in_spare);
            }
            if is_in_spare {
                *next = *current;
            }
            return;
        }
        for _ in 0..generations {
            self.some_generations(&alive(planes), &mut spare, (parity, 1), spill);
            age(planes, spare, states);
        }
    }

    /// Returns how many it took, which is at least one.
    #[inline(always)]
    fn some_generations(
        &self,
        current: &Block,
        next: &mut Block,
        (parity, most): (usize, u32),
        spill: &mut SpillArea,
    ) -> u32 {
        let Some(kernels) = &self.kernels else {
            *next = interpret(&self.programs[parity], current);
            return 1;
        };
        let kernel = &kernels[parity][usize::from(kernels[parity][1].generations <= most)];
        kernel.step(current, next, spill);
        kernel.generations
    }
}

fn interpret(program: &Program, cells: &Block) -> Block {
    let [above, middle, below] = [cells.rolled(63), *cells, cells.rolled(1)].map(Block::with_sides);
    let wires = &mut Vec::new();
    match program.inputs() {
        Inputs::Sums => program.output(&SumWalk::new(above, middle).inputs(below), wires),
        Inputs::Cells => program.output(&CellWalk::new(above, middle).inputs(below), wires),
    }
}
