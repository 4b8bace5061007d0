//! Stepping under a rule whose circuit would be too large, by walking its tree for one cell at a time.
//! Only the cells near a change are looked at.

use std::ops::Range;

use crate::rule::multistate::tree::{RuleTree, place};

const CELLS_PER_WORD: usize = 32;

/// Rows of cells that are to be stepped. A row has the words of one plane after another. Errors creep in
/// from every side by one cell a generation.
pub struct PlaneRows<'a> {
    pub words: &'a mut [u32],
    /// For each word of a plane's row, the cells that may change.
    pub columns: &'a [u32],
    /// The rows that may change.
    pub rows: Range<usize>,
}

/// Room to work in.
#[derive(Default)]
pub struct ByteGrid {
    /// A byte a cell, row after row, with a spare word's worth at each end.
    states: Vec<u8>,
    /// A bit a cell, with a spare word at each end.
    changed: Vec<u32>,
    updates: Vec<(u32, u8)>,
}

/// Eight bits, each at the bottom of a byte of its own.
#[inline(always)]
fn spread(bits: u8) -> u64 {
    let chosen = (u64::from(bits) * 0x0101_0101_0101_0101) & 0x8040_2010_0804_0201;
    (chosen + 0x7f7f_7f7f_7f7f_7f7f) >> 7 & 0x0101_0101_0101_0101
}

impl ByteGrid {
    pub fn step(&mut self, tree: &RuleTree, cells: PlaneRows<'_>, generations: usize) {
        // A loop for each size of neighbourhood keeps its offsets in registers.
        match tree.order.len() {
            3 => self.step_with::<3>(tree, cells, generations),
            5 => self.step_with::<5>(tree, cells, generations),
            7 => self.step_with::<7>(tree, cells, generations),
            _ => self.step_with::<9>(tree, cells, generations),
        }
    }

    fn load(&mut self, words: &[u32], width: usize, planes: usize) {
        let length = words.len() / planes + 2;
        self.changed.clear();
        self.changed.resize(length, 0);
        self.states.clear();
        self.states.resize(length * CELLS_PER_WORD, 0);
        for (y, row) in words.chunks_exact(width * planes).enumerate() {
            for x in 0..width {
                let (at, of_planes) = (1 + y * width + x, || row[x..].iter().step_by(width));
                // To begin with, it is as if empty space had just turned into these cells.
                self.changed[at] = of_planes().fold(0, |any, word| any | word);
                if self.changed[at] != 0 {
                    let mut eights = [0u64; 4];
                    for (plane, word) in of_planes().enumerate() {
                        for (eight, byte) in eights.iter_mut().zip(word.to_le_bytes()) {
                            *eight |= spread(byte) << plane;
                        }
                    }
                    let states = &mut self.states[at * CELLS_PER_WORD..][..CELLS_PER_WORD];
                    states.copy_from_slice(eights.map(u64::to_le_bytes).as_flattened());
                }
            }
        }
    }

    fn step_with<const CELLS: usize>(
        &mut self,
        tree: &RuleTree,
        cells: PlaneRows<'_>,
        generations: usize,
    ) {
        let PlaneRows { words, columns, rows } = cells;
        let (width, planes) = (columns.len(), tree.states.planes());
        let (height, across) = (words.len() / (width * planes), width * CELLS_PER_WORD);
        self.load(words, width, planes);
        let Self { states, changed, updates } = self;
        let offsets: [usize; CELLS] =
            std::array::from_fn(|turn| tree.order[turn] / 3 * across + tree.order[turn] % 3);
        let has_corners = tree.order.contains(&place::NW);
        for generation in 1..=generations {
            updates.clear();
            for y in rows.start.max(generation)..rows.end.min(height - generation) {
                for (at, &inside) in (1 + y * width..).zip(columns) {
                    let in_column =
                        |at: usize| changed[at - width] | changed[at] | changed[at + width];
                    let [before, own, after] = [at - 1, at, at + 1]
                        .map(|at| if has_corners { in_column(at) } else { changed[at] });
                    let beside = own << 1 | before >> 31 | own >> 1 | after << 31;
                    let mut awake = (in_column(at) | beside) & inside;
                    while awake != 0 {
                        let cell = at * CELLS_PER_WORD + awake.trailing_zeros() as usize;
                        let nearest = &states[cell - across - 1..=cell + across + 1];
                        let next = offsets
                            .iter()
                            .fold(tree.root, |node, &at| tree.child(node, nearest[at]))
                            as u8;
                        if next != states[cell] {
                            updates.push((cell as u32, next));
                        }
                        awake &= awake - 1;
                    }
                }
            }
            if updates.is_empty() {
                return;
            }
            changed.fill(0);
            // The updates are in order, so their row is found by counting.
            let mut y = 0;
            for &(cell, next) in &*updates {
                let (at, bit) = (cell as usize / CELLS_PER_WORD, cell as usize % CELLS_PER_WORD);
                let flips = u32::from(std::mem::replace(&mut states[cell as usize], next) ^ next);
                changed[at] |= 1 << bit;
                while at > (y + 1) * width {
                    y += 1;
                }
                let first = at - 1 + y * width * (planes - 1);
                for plane in 0..planes {
                    words[first + plane * width] ^= (flips >> plane & 1) << bit;
                }
            }
        }
    }
}
