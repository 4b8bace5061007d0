//! The built-in patterns, embedded from `assets/patterns`.

mod category;
mod claim;
mod entry;
mod kind;
mod search;
mod table;

pub use category::Category;
pub use claim::Claim;
pub use entry::{Entry, LIBRARY};
pub use kind::{KINDS, Kind};
pub use search::{find, search};
