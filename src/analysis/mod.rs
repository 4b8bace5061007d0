//! Finding out what a pattern is, what it leaves, whether it has a parent, and how a rule behaves. All of
//! it comes from running cells; nothing is looked up but the names of common objects.

mod behaviour;
mod census;
mod collision;
mod error;
mod finds;
mod identify;
mod marks;
mod objects;
mod outcome;
mod predecessor;
mod search;

pub use behaviour::{Behaviour, Specimen};
pub use census::{Census, Sightings};
pub use collision::{Reaction, collide};
pub use error::AnalysisError;
pub use finds::{cycle_of, envelope, period_of, place_in_ash};
pub use identify::{Identity, MAX_GENERATIONS, identify};
pub use marks::searchable;
pub use objects::{Cycle, Motion, census_in_words, name_in, name_of};
pub use outcome::Fate;
pub use predecessor::{Ancestry, Question, find_ancestor};
#[cfg(feature = "app")]
pub use search::SearchDevice;
pub use search::{Evolver, Haul, MergeError, Methuselah, Search, SearchPlan, StateError};
