//! Two generations of 32×32 cells, in four vectors. Lane n of vector k has row 4n + k.
//!
//! Everything here is inlined into the caller's `dispatch!`, which is what picks the instructions.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use fearless_simd::prelude::*;
use fearless_simd::u32x8;

use crate::engine::bitslice::compiled::{self, CompiledCircuit};
use crate::engine::bitslice::{CellWalk, Program, SumWalk, Walk};
use crate::rule::Inputs;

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
        let [a, b, c, d] = inputs::<S, 5, SumWalk<_>>(rows);
        let output = compiled::Life::output;
        Rows([output(a), output(b), output(c), output(d)])
    }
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
