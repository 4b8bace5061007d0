//! Stepping 64×64 cells alone, for as long as their middle stays right.

use fearless_simd::Level;

use super::jit::BlockKernel;
use super::{Block, CellWalk, Program, SpillArea, SumWalk, Walk, age, alive};
use crate::grid::States;
use crate::rule::{Inputs, Table};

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
