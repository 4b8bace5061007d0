//! A view that moves at a ship's speed.

use crate::grid::{BigPoint, Velocity};
use crate::number::BigCount;

/// The velocity of a view, and the generation that the view is in place for.
#[derive(Clone, Debug, PartialEq)]
pub struct Tracking {
    pub velocity: Velocity,
    pub generation: BigCount,
}

impl Tracking {
    /// How far the view has to go for another generation: whole columns and rows, and what is left over.
    pub fn distance_to(&self, generation: &BigCount) -> (BigPoint, [f64; 2]) {
        self.velocity.distance_in(&(generation.signed() - self.generation.signed()))
    }
}
