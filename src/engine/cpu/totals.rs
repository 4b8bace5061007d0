//! Running totals of live cells, whose differences are the counts of a rule of long range.

use fearless_simd::prelude::*;
use fearless_simd::{u16x32, u32x16};
use num_traits::{WrappingAdd, WrappingMul, WrappingSub};

use crate::engine::tiles::TILE_SIDE;

pub type RowCounts<N> = [N; TILE_SIDE as usize];

/// A count, or a total that wraps round.
pub trait Count: Copy + WrappingAdd + WrappingSub + WrappingMul + 'static {
    /// For each byte of cells, the live ones before each.
    const BEFORE_IN_BYTE: &[[Self; 8]; 256];

    fn of(number: i32) -> Self;

    /// The first count of each span, with `itself` added, and how many more it has.
    fn spans(ends: &[[i32; 2]], itself: i32) -> Vec<[Self; 2]>;

    /// A bit for each count that is in one of the spans.
    fn among<S: Simd>(simd: S, counts: &RowCounts<Self>, spans: &[[Self; 2]]) -> u128;
}

macro_rules! impl_count {
    ($number:ty, $signed:ty, $vector:ident, $lanes:literal) => {
        impl Count for $number {
            const BEFORE_IN_BYTE: &[[Self; 8]; 256] = &{
                let (mut table, mut entry) = ([[0; 8]; 256], 0usize);
                while entry < 256 * 8 {
                    let (byte, cell) = (entry / 8, entry % 8);
                    table[byte][cell] = (byte & ((1 << cell) - 1)).count_ones() as Self;
                    entry += 1;
                }
                table
            };

            #[inline(always)]
            fn of(number: i32) -> Self {
                number as Self
            }

            fn spans(ends: &[[i32; 2]], itself: i32) -> Vec<[Self; 2]> {
                let within = |&[first, last]: &[i32; 2]| {
                    let first = (first + itself).max(<$signed>::MIN.into());
                    let last = (last + itself).min(<$signed>::MAX.into());
                    (first <= last).then(|| [first as Self, (last - first) as Self])
                };
                ends.iter().filter_map(within).collect()
            }

            #[inline(always)]
            fn among<S: Simd>(simd: S, counts: &RowCounts<Self>, spans: &[[Self; 2]]) -> u128 {
                let mut cells = 0;
                for &[first, more] in spans {
                    for (part, counts) in counts.as_chunks::<$lanes>().0.iter().enumerate() {
                        let is_in = ($vector::from_slice(simd, counts) - first).simd_le(more);
                        cells |= u128::from(is_in.to_bitmask()) << (part * $lanes);
                    }
                }
                cells
            }
        }
    };
}

impl_count!(u16, i16, u16x32, 32);
impl_count!(u32, i32, u32x16, 16);

/// The live cells before each one in its row, added to all those above it on a slope. Only differences
/// along the slope have a meaning.
pub struct Totals<N> {
    slope: i32,
    /// Cells on each side of the region.
    margin: i32,
    width: usize,
    rows_done: usize,
    /// A ring buffer of the rows that one row of the region needs.
    numbers: Vec<N>,
    ring_rows: usize,
}

impl<N: Count> Totals<N> {
    /// Beside each row, for a slope to start in and for a ragged tile to read past its last cell.
    const PADDING: [usize; 2] = [8, TILE_SIDE as usize];

    /// `width` includes the margins, and is a whole number of words.
    pub fn new(width: usize, margin: i32, slope: i32) -> Self {
        let ring_rows = 2 * margin as usize;
        let numbers = vec![N::of(0); ring_rows * (width + Self::PADDING[0] + Self::PADDING[1])];
        Self { slope, margin, width, rows_done: 0, numbers, ring_rows }
    }

    #[inline(always)]
    fn stride(&self) -> usize {
        self.width + Self::PADDING[0] + Self::PADDING[1]
    }

    /// Goes on down as far as a row of the region needs. `cells` has a bit for each in and around the region.
    #[inline(always)]
    pub fn extend_to(&mut self, y: i32, cells: &[u32]) {
        let (stride, first) = (self.stride(), Self::PADDING[0]);
        while self.rows_done < (y + 2 * self.margin - 1) as usize {
            let [above, own] = [self.ring_rows - 1, 0].map(|ahead| {
                let start = (self.rows_done + ahead) % self.ring_rows * stride;
                start..start + stride
            });
            let [above, own] =
                self.numbers.get_disjoint_mut([above, own]).expect("they are two rows");
            let above = above[first.wrapping_add_signed(-self.slope as isize)..].as_chunks::<8>().0;
            let words = &cells[self.rows_done * self.width / 32..][..self.width / 32];
            let bytes: &[u8] = bytemuck::cast_slice(words);
            let mut before = N::of(0);
            for ((own, above), &byte) in
                own[first..].as_chunks_mut::<8>().0.iter_mut().zip(above).zip(bytes)
            {
                let in_byte = &N::BEFORE_IN_BYTE[usize::from(byte)];
                let mut totals = *above;
                for cell in 0..8 {
                    totals[cell] = totals[cell].wrapping_add(&in_byte[cell]).wrapping_add(&before);
                }
                (*own, before) = (totals, before.wrapping_add(&N::of(byte.count_ones() as i32)));
            }
            self.rows_done += 1;
        }
    }

    /// The numbers from a place in the region on.
    #[inline(always)]
    pub fn from(&self, [x, y]: [i32; 2]) -> &[N] {
        let row = (y + self.margin) as usize % self.ring_rows;
        &self.numbers[row * self.stride() + Self::PADDING[0] + (x + self.margin) as usize..]
    }
}
