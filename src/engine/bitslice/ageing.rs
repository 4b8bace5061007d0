//! Cells of more than two states, a plane at a time. Twin: `shaders/shared/states.wgsl`.

use crate::grid::States;
use crate::rule::Bits;

// These have plain loops, because a closure may not be inlined, and would then lose its vectors.

/// The cells in state 1.
#[inline(always)]
pub fn alive<V: Bits>(planes: &[V]) -> V {
    let mut alive = planes[0];
    for &plane in &planes[1..] {
        alive = alive & !plane;
    }
    alive
}

/// Moves cells on to their next states. `lives` is what the transition says of each.
#[inline(always)]
pub fn age<V: Bits>(planes: &mut [V], lives: V, states: States) {
    let mut carry = planes[0] ^ lives;
    for &plane in &planes[1..] {
        carry = carry | plane;
    }
    // No state is higher than the last, so having its bits is being it.
    let mut ends = carry;
    for (number, &plane) in planes.iter().enumerate() {
        if states.last() >> number & 1 == 1 {
            ends = ends & plane;
        }
    }
    for plane in planes {
        (*plane, carry) = ((*plane ^ carry) & !ends, *plane & carry);
    }
}
