//! Zivot: Conway's Game of Life and its relatives, on the GPU.
//!
//! Zivot is first a program, which `main` runs. As a library it parses a [`Rule`], reads a
//! [`Pattern`], steps it in a [`World`] and gives back each [`Cell`]. With
//! `default-features = false` it is only that, and needs no graphics or window crates.
//!
//! ```
//! use zivot::{Pattern, World};
//!
//! let blinker = Pattern::read("x = 3, y = 1\n3o!".as_bytes())?;
//! let mut world = World::new(&blinker, &"B3/S23".parse()?)?;
//! world.step(1)?;
//! let places: Vec<_> = world.cells()?.iter().map(|cell| (cell.x, cell.y)).collect();
//! assert_eq!(places, [(1, -1), (1, 0), (1, 1)]);
//! # Ok::<(), zivot::Error>(())
//! ```

#![deny(missing_docs)]

// Each module uses only those above it. The hidden ones are open to Zivot's own tests and fuzz
// targets, and may change in any release.
#[doc(hidden)]
pub mod words;

mod machine;

mod meter;

#[doc(hidden)]
pub mod number;

#[doc(hidden)]
pub mod progress;

#[doc(hidden)]
pub mod task;

#[cfg(all(feature = "app", windows))]
mod console;

#[cfg(feature = "app")]
mod signals;

mod text;

#[doc(hidden)]
pub mod golly;

#[doc(hidden)]
pub mod grid;

#[doc(hidden)]
pub mod rule;

#[doc(hidden)]
pub mod format;

#[doc(hidden)]
pub mod library;

#[cfg(feature = "app")]
#[doc(hidden)]
pub mod gpu;

#[doc(hidden)]
pub mod engine;

#[doc(hidden)]
pub mod world;

#[doc(hidden)]
pub mod analysis;

#[doc(hidden)]
pub mod history;

#[doc(hidden)]
pub mod session;

#[cfg(feature = "app")]
#[doc(hidden)]
pub mod view;

#[cfg(feature = "app")]
#[doc(hidden)]
pub mod export;

#[cfg(feature = "app")]
#[doc(hidden)]
pub mod script;

#[cfg(feature = "app")]
#[doc(hidden)]
pub mod app;

#[cfg(feature = "app")]
mod cli;

mod api;

pub use api::{Alive, Cell, Error, Pattern, Rule, World};
#[cfg(feature = "app")]
pub use cli::main;

/// The same cases on every run, so that a failure can be run again.
#[cfg(test)]
fn seeded_cases() -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1970),
        failure_persistence: None,
        ..Default::default()
    }
}
