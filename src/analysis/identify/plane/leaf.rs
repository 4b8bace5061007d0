//! A *leaf* is 8×8 cells in a word: a byte a row, with the leftmost cell in the lowest bit.

use std::collections::BTreeMap;

use crate::grid::{Cells, Point};
use crate::rule::Table;

/// By column and row, in leaves.
pub fn leaves_of(cells: &Cells) -> BTreeMap<[i64; 2], u64> {
    let mut leaves = BTreeMap::new();
    for (start, word) in cells.words() {
        for (column, byte) in (start.x >> 3..).zip(word.to_le_bytes()).filter(|it| it.1 != 0) {
            *leaves.entry([column, start.y >> 3]).or_default() |=
                u64::from(byte) << (8 * (start.y & 7));
        }
    }
    leaves
}

pub fn add_leaf(cells: &mut Cells, corner: Point, leaf: u64) {
    for (y, row) in (0..).zip(leaf.to_le_bytes()).filter(|it| it.1 != 0) {
        cells.set_bits(corner + Point::new(0, y), row.into(), 1);
    }
}

/// A rule as a function from a leaf and its surroundings to the next leaf.
pub struct LeafTransition {
    /// 0, or 1 for the second of two transitions that take turns.
    pub number: usize,
    /// From 4×4 cells to their middle 2×2 a generation later.
    middles: Box<[u8; 1 << 16]>,
}

impl LeafTransition {
    pub fn new(number: usize, table: Table) -> Self {
        // A table's index has the north-west cell in its highest bit.
        let lives: Vec<bool> =
            (0..512u16).map(|cells| table.lives((cells.reverse_bits() >> 7).into())).collect();
        let mut middles = Box::new([0; _]);
        for (cells, middle) in middles.iter_mut().enumerate() {
            let around = |corner: usize| {
                (0..3).map(|row| (cells >> (corner + 4 * row) & 7) << (3 * row)).sum::<usize>()
            };
            *middle = [0, 1, 4, 5]
                .into_iter()
                .rfold(0, |bits, it| bits << 1 | u8::from(lives[around(it)]));
        }
        Self { number, middles }
    }

    /// The leaf in the middle of 16×16 cells, a generation later.
    pub fn next(&self, rows: [u16; 16]) -> u64 {
        let mut leaf = 0;
        for y in [0, 2, 4, 6] {
            let band = rows[y + 3..y + 7].iter().rfold(0, |band, &row| band << 16 | u64::from(row));
            for x in [0, 2, 4, 6] {
                // The product gathers a nibble of each row into its top 16 bits.
                let nibbles = band >> (x + 3) & 0x000f_000f_000f_000f;
                let middle = u64::from(
                    self.middles[(nibbles.wrapping_mul(0x0001_0010_0100_1000) >> 48) as usize],
                );
                leaf |= (middle & 3 | (middle >> 2) << 8) << (8 * y + x);
            }
        }
        leaf
    }
}
