//! Where cells are, and sets of them.
//!
//! Conventions, used everywhere:
//! - x grows rightward and y downward. A [`Point`] is in Golly's coordinates, where a W×H grid's
//!   top-left cell is (−⌊W/2⌋, −⌊H/2⌋).
//! - A *column* and a *row* count from the grid's top-left cell, starting at 0.
//! - A *word* is 32 cells of one row. Its lowest bit is the leftmost cell.

mod big;
mod bitmap;
mod cells;
mod clip;
mod figure;
mod geometry;
mod hash_soup;
mod join;
mod lattice;
pub mod quadtree;
mod shape;
mod soup;
mod states;
mod symmetry;
mod velocity;

pub use big::{BigPoint, BigRect, MAX_COORDINATE};
pub use bitmap::{BitRows, Bitmap};
pub use cells::Cells;
pub use clip::{Clip, Turn};
pub use figure::Figure;
pub use geometry::{Point, Rect, Run, Size};
pub use hash_soup::{HashSoup, SoupError, SoupSymmetry};
pub use join::Join;
pub use lattice::Lattice;
pub use shape::{Edge, Grid};
pub use soup::Soup;
pub use states::{States, commonest_state};
pub use symmetry::Symmetry;
pub use velocity::{Ratio, Velocity};

pub const CELLS_PER_WORD: u32 = u32::BITS;
