//! Finding out what a pattern is, whether it has a parent, and how a rule behaves. All of it comes
//! from running cells; nothing is looked up but the names of common objects.

mod behaviour;
mod error;
mod identify;
mod marks;
mod predecessor;

pub use behaviour::{Behaviour, Specimen};
pub use error::AnalysisError;
pub use identify::{Identity, MAX_GENERATIONS, identify};
pub use predecessor::{Ancestry, Question, find_ancestor};
