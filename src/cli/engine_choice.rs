//! Which engine a command steps with.

use anyhow::Context;

use super::output::tell;
use crate::engine::gpu::{GpuOptions, Tuning};
use crate::engine::{
    CpuEngine, Engine, EngineChoice, EngineError, GpuEngine, MemoryLimit, ReferenceEngine,
};
use crate::gpu::{Gpu, GpuError};
use crate::world::Scene;

/// The CPU has done this many cell updates by the time that a card has opened and compiled.
const UPDATES_WORTH_A_CARD: u64 = 1 << 34;

/// The engine that `zivot run` is asked for.
#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum RunEngine {
    /// The fastest: the GPU engine for a long job on a graphics card, and else the CPU engine
    Auto,
    /// Compute shaders, on a card or a software adapter
    Gpu,
    /// Vector instructions on every core
    Cpu,
    /// A cell at a time on the CPU: slow, and plainly right
    Reference,
}

/// The engine that a command has settled on.
pub enum Chosen {
    Gpu(Box<Gpu>),
    Cpu,
    Reference,
}

impl RunEngine {
    /// Naming an adapter asks for the GPU engine.
    pub fn choose(
        self,
        adapter: Option<&str>,
        scene: &Scene,
        generations: u64,
    ) -> anyhow::Result<Chosen> {
        let open = || open_gpu(adapter).map(Box::new);
        let is_long = cells_to_step(scene).saturating_mul(generations) >= UPDATES_WORTH_A_CARD;
        Ok(match self {
            Self::Auto if adapter.is_none() => {
                let card = is_long.then(open).and_then(Result::ok);
                card.filter(|gpu| !gpu.summary.is_software()).map_or(Chosen::Cpu, Chosen::Gpu)
            }
            Self::Auto | Self::Gpu => Chosen::Gpu(open().context("the GPU engine cannot start")?),
            Self::Cpu => Chosen::Cpu,
            Self::Reference => Chosen::Reference,
        })
    }
}

/// Opens the best adapter that will do, and tells of any better one that would not.
pub fn open_gpu(adapter: Option<&str>) -> Result<Gpu, GpuError> {
    Gpu::headless(adapter).inspect(|gpu| gpu.fallback.iter().for_each(|why| tell("warning", why)))
}

/// Roughly. A pattern is taken to keep a few times its own tiles awake.
fn cells_to_step(scene: &Scene) -> u64 {
    match scene.start.soup {
        Some(_) => scene.grid.size.area(),
        None => 4 * u64::from(u8::BITS) * scene.start.drawn.bytes_used(),
    }
}

/// For the commands that draw. Naming an adapter asks for the GPU engine.
pub fn with_adapter(choice: EngineChoice, adapter: Option<&str>) -> EngineChoice {
    if choice == EngineChoice::Auto && adapter.is_some() { EngineChoice::Gpu } else { choice }
}

impl Chosen {
    /// The tuning is for the GPU engine.
    pub fn make(
        &self,
        limit: MemoryLimit,
        tuning: Option<Tuning>,
    ) -> Result<Box<dyn Engine>, EngineError> {
        Ok(match self {
            Self::Gpu(gpu) => Box::new(GpuEngine::new(
                gpu,
                GpuOptions { limit, tuning, ..GpuOptions::default() },
            )?),
            Self::Cpu => Box::new(CpuEngine::new(limit)),
            Self::Reference => Box::new(ReferenceEngine::new(limit)),
        })
    }

    pub fn name(&self) -> &'static str {
        match self {
            Self::Gpu(_) => "gpu",
            Self::Cpu => "cpu",
            Self::Reference => "reference",
        }
    }

    pub fn adapter(&self) -> Option<String> {
        match self {
            Self::Gpu(gpu) => Some(gpu.summary.name.clone()),
            Self::Cpu | Self::Reference => None,
        }
    }
}
