//! Ageing the cells of scratch buffers, under a rule of more than two states.

use fearless_simd::prelude::*;

use super::scratch::ScratchBuffer;
use crate::engine::bitslice::{age, alive};
use crate::grid::States;

/// Puts the planes' live cells on `scratch`, less `margin` rows at each end. Given the states, it first
/// ages them by the transition's word, which is on `scratch`.
#[inline(always)]
pub fn over_scratches<S: Simd>(
    simd: S,
    scratch: &mut ScratchBuffer,
    planes: &mut [ScratchBuffer],
    margin: usize,
    states: Option<States>,
) {
    let rows = margin..scratch.rows() - margin;
    let scratch = scratch.rows_mut(rows.clone());
    // A loop for each number of planes keeps them in registers.
    macro_rules! with_planes {
        ($($count:literal)*) => {
            match planes.len() {
                $($count => {
                    let mut planes = planes.iter_mut().map(|plane| plane.rows_mut(rows.clone()));
                    let planes = std::array::from_fn(|_| planes.next().unwrap_or_default());
                    over_rows::<S, $count>(simd, scratch, planes, states)
                })*
                _ => {}
            }
        };
    }
    with_planes!(2 3 4 5 6 7 8);
}

#[inline(always)]
fn over_rows<S: Simd, const PLANES: usize>(
    simd: S,
    live: &mut [u32],
    mut planes: [&mut [u32]; PLANES],
    states: Option<States>,
) {
    let lanes = S::u32s::LEN;
    for (at, live) in (0..).step_by(lanes).zip(live.chunks_exact_mut(lanes)) {
        let lives = S::u32s::from_slice(simd, live);
        let mut cells = [lives; PLANES];
        for (cells, plane) in cells.iter_mut().zip(&planes) {
            *cells = S::u32s::from_slice(simd, &plane[at..][..lanes]);
        }
        if let Some(states) = states {
            age(&mut cells, lives, states);
            for (cells, plane) in cells.iter().zip(&mut planes) {
                cells.store_slice(&mut plane[at..][..lanes]);
            }
        }
        alive(&cells).store_slice(live);
    }
}
