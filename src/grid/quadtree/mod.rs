//! A *hash-consed* quadtree, in which equal squares are one node (Gosper, "Exploiting regularities in
//! large cellular spaces", 1984). HashLife steps it, macrocell files hold it, and a large set of
//! [`super::Cells`] is one.
//!
//! A node of *level* n is 2^n cells wide. A *leaf* is 32×32 cells in bit planes, so it holds any number
//! of states, and every larger node is a *branch*. A root's four quarters meet at the top-left corner
//! of the cell (0, 1), as those of Golly's do.

mod algebra;
mod arena;
mod collection;
mod leaf;
mod measures;
mod placing;
mod store;

pub use algebra::Combination;
pub use arena::{Allotment, Full};
pub use collection::MemoRetention;
pub use leaf::{LEAF_LEVEL, LEAF_SIDE, LEAF_WORDS, LeafRows};
pub use measures::{NodeSummaries, NodeSummary};
pub use store::{EMPTY, Id, Lookup, Node, NodeStore, Quarters};
