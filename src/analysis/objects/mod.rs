//! Separating cells that repeat into objects, and naming those. Every analysis does it with this.

mod apgcode;
mod clusters;
mod motion;
mod namer;
mod names;
mod phases;
mod separation;
mod track;

pub use apgcode::{apgcode, canonical_strips, symmetries, turned};
pub use clusters::clusters;
pub use motion::Motion;
pub use namer::{Cycle, Named, Namer};
pub use names::{census_in_words, name_in, name_of};
pub use phases::{Component, LEAD_IN, Phases, PhasesBuilder, cells_of};
pub use separation::{Object, objects};
pub use track::Track;
