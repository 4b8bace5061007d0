//! What most tests use of Zivot.

// A build of the core alone uses fewer of them.
#![cfg_attr(not(feature = "app"), allow(unused_imports))]

pub use zivot::analysis::{Ancestry, Question, Specimen, find_ancestor, identify};
pub use zivot::engine::{
    Advance, AutoEngine, Card, CpuEngine, Engine, EngineError, HashLifeEngine, MemoryLimit,
    ReferenceEngine, Relocation,
};
pub use zivot::format::{Notes, read};
pub use zivot::grid::{
    Cells, Clip, Edge, Grid, Lattice, Point, Rect, Size, Soup, States, Symmetry, Turn,
};
pub use zivot::history::{HistoryLimit, Timeline};
pub use zivot::library::{Category, Claim, Entry, LIBRARY, find};
pub use zivot::number::BigCount;
pub use zivot::progress::Progress;
pub use zivot::rule::{
    Counts, Family, Logic, NAMED_RULES, Neighbourhood, Outline, Rule, RuleAndGrid, Stencil, Table,
};
pub use zivot::session::{Direction, LiveWorld, OnSelection, Opening, PasteMode, Session, Speed};
pub use zivot::world::{Document, Overrides, Scene, Start, World};
#[cfg(feature = "app")]
pub use {
    crate::harness::Workbench,
    wgpu::{Features, Instance, InstanceDescriptor, Limits},
    zivot::app::*,
    zivot::engine::gpu::{CellTextures, GpuOptions, Shape, Specialise, Tuning},
    zivot::engine::{EngineChoice, EngineFactory, GpuEngine},
    zivot::gpu::{Gpu, open_best_adapter},
    zivot::view::{
        Camera, Look, Offscreen, Offset, Palette, Renderer, Stamp, Theme, Traces, Viewport,
    },
};
