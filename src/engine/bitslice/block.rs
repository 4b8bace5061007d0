//! 64×64 cells, laid out for vector instructions.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use bytemuck::{Pod, Zeroable};

/// The cells on each side of a block's middle 32×32, and so the most generations that it can take.
pub const BLOCK_HALO: u32 = 16;

/// One plane of 64×64 cells, a word a row. The rows lie in bands of eight, and are kept with the first
/// row of every band first, so that a vector's rows have their neighbours in the vectors beside it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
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
    pub(super) fn rolled(&self, rows: usize) -> Self {
        Self(std::array::from_fn(|at| self.0[Self::place_of((Self::place_of(at) + rows) % 64)]))
    }

    #[inline(always)]
    pub(super) fn with_sides(self) -> [Self; 3] {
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
