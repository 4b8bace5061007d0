//! Cells of more than two states, a plane at a time. Twin: `shaders/shared/states.wgsl`.

use fearless_simd::prelude::*;

use super::scratch::ScratchBuffer;
use crate::grid::States;
use crate::rule::Bits;

/// The cells in state 1.
#[inline(always)]
pub fn alive<V: Bits>(planes: &[V]) -> V {
    planes[1..].iter().fold(planes[0], |alive, &plane| alive & !plane)
}

/// Moves cells on to their next states. `lives` is what the transition says of each.
#[inline(always)]
pub fn age<V: Bits>(planes: &mut [V], lives: V, states: States) {
    let (top, lower) = (planes[planes.len() - 1], &planes[..planes.len() - 1]);
    let mut carry = planes[1..].iter().fold(planes[0] ^ lives, |moves, &plane| moves | plane);
    // No state is higher than the last, so having its bits is being it.
    let bits_of_last = (0..).zip(lower).filter(|(number, _)| states.last() >> number & 1 == 1);
    let ends = bits_of_last.fold(carry & top, |ends, (_, &plane)| ends & plane);
    for plane in planes {
        (*plane, carry) = ((*plane ^ carry) & !ends, *plane & carry);
    }
}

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
