//! Zivot: Conway's Game of Life and its relatives, on the GPU.
//!
//! Zivot is first a program, which [`main`] runs. As a library it parses a [`Rule`], reads a
//! [`Pattern`], steps it in a [`World`] and gives back each [`Cell`]:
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

#![cfg_attr(not(feature = "internals"), deny(missing_docs))]

// Each module uses only those above it.
mod words;

mod watch;

mod signals;

mod grid;

mod rule;

mod format;

mod library;

mod gpu;

mod engine;

mod world;

mod analysis;

mod view;

mod app;

mod cli;

mod api;

pub use api::{Alive, Cell, Error, Pattern, Rule, World};
pub use cli::main;

/// For Zivot's own tests. Nothing here is public API.
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals {
    pub use crate::analysis::{Ancestry, Question, Specimen, find_ancestor, identify};
    pub use crate::app::{
        Action, Answer, App, ClipboardRequest, Command, Desktop, Dialog, Direction, Export,
        FileCommand, Interface, Launch, MENUS, OnSelection, PasteMode, Pointer, Query, Recoverable,
        Shelf, Sight, Switch, Tool,
    };
    pub use crate::engine::gpu::{GpuOptions, Shape, Specialise, Tuning};
    pub use crate::engine::{
        Advance, CpuEngine, Engine, EngineError, GpuEngine, MemoryLimit, ReferenceEngine,
        Relocation,
    };
    pub use crate::format::{Notes, read};
    pub use crate::gpu::{Gpu, open_best_adapter};
    pub use crate::grid::{
        Cells, Edge, Grid, Lattice, Point, Rect, Size, Soup, States, Symmetry, Turn,
    };
    pub use crate::library::{Category, Claim, Entry, LIBRARY, find};
    pub use crate::rule::{
        Counts, Family, Logic, NAMED_RULES, Neighbourhood, Outline, Rule, RuleAndGrid, Table,
    };
    pub use crate::view::{
        Camera, Look, Offscreen, Offset, Palette, Renderer, Stamp, Theme, Traces, Viewport,
    };
    pub use crate::watch::Watch;
    pub use crate::world::{
        Document, HistoryLimit, LiveWorld, Overrides, Scene, Speed, Start, Timeline, World,
    };
    pub use wgpu::{Features, Instance, InstanceDescriptor, Limits};
}

/// The same cases on every run, so that a failure can be run again.
#[cfg(test)]
fn seeded_cases() -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1970),
        failure_persistence: None,
        ..Default::default()
    }
}
