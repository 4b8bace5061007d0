//! Stepping a few cells on the open plane, a generation at a time.

use super::{CellWalk, Program, SumWalk, Walk};
use crate::grid::{Bitmap, Point};
use crate::rule::{Inputs, Table};

/// A two-state rule, readied for stepping bitmaps.
pub struct BitmapStepper {
    /// For even and for odd generations.
    programs: [Program; 2],
    words: Vec<(Point, u64)>,
    wires: Vec<u64>,
}

impl BitmapStepper {
    pub fn new(table: Table) -> Self {
        Self { programs: Program::for_parities(table, 0), words: Vec::new(), wires: Vec::new() }
    }

    /// The cells that follow those of this generation.
    pub fn step(&mut self, cells: &Bitmap, generation: u64) -> Bitmap {
        let parity = generation as usize % 2;
        match self.programs[parity].inputs() {
            Inputs::Sums => self.walk::<5, SumWalk<_>>(cells, parity),
            Inputs::Cells => self.walk::<9, CellWalk<_>>(cells, parity),
        }
        Bitmap::of_words(self.words.iter().copied())
    }

    fn walk<const N: usize, W: Walk<u64, N>>(&mut self, cells: &Bitmap, parity: usize) {
        self.words.clear();
        for column in 0..(cells.rows.width + 2).div_ceil(64) {
            // The result starts one cell further left.
            let with_sides = |row: &[u64]| {
                let [before, own] =
                    [column.wrapping_sub(1), column].map(|at| row.get(at).copied().unwrap_or(0));
                [own << 2 | before >> 62, own << 1 | before >> 63, own]
            };
            let rows = cells.rows.words.chunks(cells.across()).map(with_sides).chain([[0; 3]; 2]);
            let mut walk = W::new([0; 3], [0; 3]);
            for (y, below) in (-1..).zip(rows) {
                let next = self.programs[parity].output(&walk.inputs(below), &mut self.wires);
                self.words.push((cells.corner + Point::new(64 * column as i64 - 1, y), next));
            }
        }
    }
}
