//! The built-in patterns, embedded from `assets/patterns`, and collections of the user's files.

mod category;
mod claim;
mod collection;
mod entry;
mod kind;
mod search;
mod table;
mod thumbnail;

pub use category::Category;
pub use claim::Claim;
pub use collection::{Collection, ListedFile, MAX_LISTED_FILES};
pub use entry::{Entry, LIBRARY};
pub use kind::{KINDS, Kind};
pub use search::{find, search};
pub use thumbnail::{Dot, THUMBNAIL_DOTS, Thumbnail};
