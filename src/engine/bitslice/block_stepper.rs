//! Stepping 64×64 cells alone, for as long as their middle stays right.

use fearless_simd::Level;

use super::jit::{BlockKernel, SpillArea};
use super::lookup::ByteGrid;
use super::{Block, CellWalk, Method, PlaneRows, Program, SumWalk, Walk};
use crate::grid::States;
use crate::rule::multistate::tree::RuleTree;
use crate::rule::{Inputs, StoredRule};

/// A rule, readied for stepping blocks.
pub struct BlockStepper {
    pub method: Method,
    /// For starting at each parity: the kernel of one generation, and that of as many as suit the rule.
    kernels: Option<Vec<[BlockKernel; 2]>>,
}

/// One thread's room to step cells in.
#[derive(Default)]
pub struct Workroom {
    pub spill: SpillArea,
    pub bytes: ByteGrid,
    spare: Vec<Block>,
    rows: Vec<u64>,
}

impl BlockStepper {
    pub fn new(level: Level, rule: &StoredRule, states: States) -> Self {
        let method = Method::new(rule, states);
        let kernels = method.compiled(|circuits| {
            let kernel = |most| BlockKernel::new(level, circuits, most);
            Some([kernel(1)?, kernel(4)?])
        });
        Self { method, kernels }
    }

    /// Steps the planes of some cells, from a generation of this parity.
    #[inline(always)]
    pub fn step(
        &self,
        planes: &mut [Block],
        (parity, generations): (usize, u32),
        room: &mut Workroom,
    ) {
        if let Method::Lookup(table) = &self.method {
            return look_up(table.tree(), planes, generations, room);
        }
        room.spare.resize(planes.len(), Block::EMPTY);
        let (mut current, mut next, mut is_in_spare) = (planes, &mut room.spare[..], false);
        let mut done = 0;
        while done < generations {
            let span = (parity + done as usize, generations - done);
            done += self.some_generations(current, next, span, &mut room.spill);
            (current, next, is_in_spare) = (next, current, !is_in_spare);
        }
        if is_in_spare {
            next.copy_from_slice(current);
        }
    }

    /// Returns how many it took, which is at least one.
    #[inline(always)]
    fn some_generations(
        &self,
        current: &[Block],
        next: &mut [Block],
        (generation, most): (usize, u32),
        spill: &mut SpillArea,
    ) -> u32 {
        if let Some(kernels) = &self.kernels {
            let kernels = &kernels[generation & (kernels.len() - 1)];
            let kernel = &kernels[usize::from(kernels[1].generations <= most)];
            kernel.step(current, next, spill);
            return kernel.generations;
        }
        match &self.method {
            Method::Programs(programs) => {
                next[0] = interpret(&programs[generation % programs.len()], &current[0])
            }
            Method::Circuit(circuit) => {
                let row =
                    |down| current.iter().map(|plane| plane.rolled(down).with_sides()).collect();
                circuit.walk_down([63, 0, 1].into_iter().map(row), |_, planes| {
                    next.copy_from_slice(planes)
                });
            }
            Method::Lookup(_) => unreachable!("it takes all its generations at once"),
        }
        1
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

fn look_up(
    tree: &RuleTree,
    planes: &mut [Block],
    generations: u32,
    Workroom { bytes, rows, .. }: &mut Workroom,
) {
    if generations == 0 {
        return;
    }
    rows.clear();
    for place in (0..64).map(Block::place_of) {
        rows.extend(planes.iter().map(|plane| plane.0[place]));
    }
    let cells =
        PlaneRows { words: bytemuck::cast_slice_mut(rows), columns: &[u32::MAX; 2], rows: 0..64 };
    bytes.step(tree, cells, generations as usize);
    for (place, row) in (0..64).map(Block::place_of).zip(rows.chunks_exact(planes.len())) {
        planes.iter_mut().zip(row).for_each(|(plane, &cells)| plane.0[place] = cells);
    }
}
