//! Cells of more than two states, a plane at a time. Twin: `shaders/shared/states.wgsl`.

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
