//! Two generations of 32×32 cells, in four vectors. Lane n of vector k has row 4n + k.
//!
//! Everything here is inlined into the caller's `dispatch!`, which is what picks the instructions.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use fearless_simd::prelude::*;
use fearless_simd::u32x8;

use crate::engine::bitslice::{CellWalk, Program, SumWalk, Walk};
use crate::rule::{Bits, Inputs};

/// Four vectors that go through a gate together, so that the interpreter looks at each gate once.
#[derive(Clone, Copy)]
pub struct Rows<S: Simd>(pub [u32x8<S>; 4]);

macro_rules! vector_by_vector {
    ($($trait:ident $method:ident),*) => {$(
        impl<S: Simd> $trait for Rows<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, Self([e, f, g, h]): Self) -> Self {
                let Self([a, b, c, d]) = self;
                Self([a.$method(e), b.$method(f), c.$method(g), d.$method(h)])
            }
        }
    )*};
}
vector_by_vector!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<S: Simd> Not for Rows<S> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        let Self([a, b, c, d]) = self;
        Self([!a, !b, !c, !d])
    }
}

/// A rule, for windows. The result of a step starts one row lower, and has one wrong cell more at each side.
pub trait WindowRule<S: Simd> {
    fn step(&mut self, rows: Rows<S>, turn: usize) -> Rows<S>;
}

/// B3/S23, built in.
pub struct Life;

impl<S: Simd> WindowRule<S> for Life {
    #[inline(always)]
    fn step(&mut self, rows: Rows<S>, _: usize) -> Rows<S> {
        let Rows([a, b, c, d]) = rows;
        let [across_a, across_b, across_c, across_d] = [across(a), across(b), across(c), across(d)];
        let (next_a, next_b) = (from_next_lane(across_a), from_next_lane(across_b));
        let [first, second] = two_rows_of_life([across_a, across_b, across_c, across_d], [b, c]);
        let own = [d, a.rotate_elements_left::<1>()];
        let [third, fourth] = two_rows_of_life([across_c, across_d, next_a, next_b], own);
        Rows([first, second, third, fourth])
    }
}

/// The low and the high bit of the sum of each cell and the two beside it.
#[inline(always)]
fn across<S: Simd>(row: u32x8<S>) -> [u32x8<S>; 2] {
    let [left, own, right] = with_sides(row);
    [left ^ right ^ own, (left & right) | ((left ^ right) & own)]
}

#[inline(always)]
fn from_next_lane<S: Simd>([low, high]: [u32x8<S>; 2]) -> [u32x8<S>; 2] {
    [low.rotate_elements_left::<1>(), high.rotate_elements_left::<1>()]
}

/// The middle two of four rows, from the sums across all four. Both need the sum of those two.
#[inline(always)]
fn two_rows_of_life<V: Bits>([above, upper, lower, below]: [[V; 2]; 4], own: [V; 2]) -> [V; 2] {
    let (ones, carry, highs) = (upper[0] ^ lower[0], upper[0] & lower[0], upper[1] ^ lower[1]);
    let pair = [ones, highs ^ carry, (upper[1] & lower[1]) | (highs & carry)];
    [lives(pair, above, own[0]), lives(pair, below, own[1])]
}

/// Whether the two sums make 3, or make 4 with the cell alive. The first includes the cell, and is at most 6.
#[inline(always)]
fn lives<V: Bits>([ones, twos, fours]: [V; 3], [low, high]: [V; 2], alive: V) -> V {
    let is_odd = ones ^ low;
    let has_wrong_twos = (twos ^ high) ^ (ones | low);
    (is_odd | alive) & !has_wrong_twos & !(fours & (high | is_odd))
}

/// Any rule, with its programs for the first and the second generation, and room for them to work in.
pub struct AnyRule<'a, S: Simd>(pub &'a [Program; 2], pub Vec<Rows<S>>);

impl<S: Simd> WindowRule<S> for AnyRule<'_, S> {
    #[inline(always)]
    fn step(&mut self, rows: Rows<S>, turn: usize) -> Rows<S> {
        let Self(programs, wires) = self;
        match programs[turn].inputs() {
            Inputs::Sums => programs[turn].output(&joined(inputs::<S, 5, SumWalk<_>>(rows)), wires),
            Inputs::Cells => {
                programs[turn].output(&joined(inputs::<S, 9, CellWalk<_>>(rows)), wires)
            }
        }
    }
}

#[inline(always)]
fn with_sides<S: Simd>(row: u32x8<S>) -> [u32x8<S>; 3] {
    [row << 1, row, row >> 1]
}

#[inline(always)]
fn inputs<S: Simd, const N: usize, W: Walk<u32x8<S>, N>>(
    Rows([a, b, c, d]): Rows<S>,
) -> [[u32x8<S>; N]; 4] {
    let mut walk = W::new(with_sides(a), with_sides(b));
    [
        walk.inputs(with_sides(c)),
        walk.inputs(with_sides(d)),
        walk.inputs(with_sides(a.rotate_elements_left::<1>())),
        walk.inputs(with_sides(b.rotate_elements_left::<1>())),
    ]
}

#[inline(always)]
fn joined<S: Simd, const N: usize>([a, b, c, d]: [[u32x8<S>; N]; 4]) -> [Rows<S>; N] {
    let mut rows = [Rows([a[0]; 4]); N];
    for (input, rows) in rows.iter_mut().enumerate() {
        *rows = Rows([a[input], b[input], c[input], d[input]]);
    }
    rows
}
