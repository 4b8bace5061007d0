//! Where a generation lies along the timeline and the graph.

use crate::app::{App, Switch};
use crate::number::BigCount;

/// A generation that is picked on an axis has no more significant bits than the axis can tell apart.
/// That leaves HashLife few leaps to make on the way there.
const LINEAR_BITS: u64 = 20;
const LOGARITHMIC_BITS: u64 = 8;

/// The generations of the history so far, on a linear or a logarithmic scale.
pub struct TimeAxis<'a> {
    first: &'a BigCount,
    pub is_logarithmic: bool,
}

impl<'a> TimeAxis<'a> {
    pub fn of(app: &'a App) -> Self {
        Self { first: &app.status().span[0], is_logarithmic: app.shows(Switch::LogarithmicTime) }
    }

    /// On a linear axis, the generations since the first. On the other, about the logarithm of those.
    pub fn place_of(&self, generation: &BigCount) -> f64 {
        let age = generation.saturating_sub(self.first);
        if self.is_logarithmic { (age + 1).log10() } else { age.to_f64() }
    }

    pub fn generation_at(&self, place: f64) -> BigCount {
        let (age, bits) = match self.is_logarithmic {
            true => (10f64.powf(place) - 1.0, LOGARITHMIC_BITS),
            false => (place, LINEAR_BITS),
        };
        let age = BigCount::from_f64(age.round()).0;
        let dropped = age.bits().saturating_sub(bits);
        self.first + &BigCount(age >> dropped << dropped)
    }
}
