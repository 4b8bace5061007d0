//! Zivot: Conway's Game of Life and its relatives, on the GPU.
//!
//! The public API is [`main`], the whole `zivot` program. `docs/architecture.md` explains the rest.

// Each module uses only those above it.
mod words;

mod watch;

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

pub use cli::main;

/// For Zivot's own tests. Nothing here is public API.
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals {
    pub use crate::analysis::{Ancestry, Question, find_ancestor, identify};
    pub use crate::app::{
        Action, Answer, App, ClipboardRequest, Command, Desktop, Dialog, Direction, Export,
        FileCommand, Interface, Launch, MENUS, OnSelection, PasteMode, Pointer, Query, Shelf,
        Sight, Switch, Tool,
    };
    pub use crate::engine::gpu::{GpuOptions, Pane, Shape, Specialise, Tuning, Wall, WallKernel};
    pub use crate::engine::{
        Advance, CpuEngine, Engine, EngineError, GpuEngine, MemoryLimit, ReferenceEngine,
        Relocation,
    };
    pub use crate::format::{Notes, read};
    pub use crate::gpu::Gpu;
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
