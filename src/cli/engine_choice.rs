//! Which engine a command steps with.

use anyhow::Context;

use super::output::tell;
use crate::engine::gpu::{GpuOptions, Tuning};
use crate::engine::{
    AutoEngine, Card, CpuEngine, Engine, EngineChoice, EngineError, GpuEngine, HashLifeEngine,
    MemoryLimit, ReferenceEngine,
};
use crate::gpu::{Gpu, GpuError};
use crate::number::BigCount;
use crate::world::Scene;

/// A few cores have done this many cell updates by the time that a card has opened and compiled.
const UPDATES_WORTH_A_CARD: u64 = 1 << 37;

/// The engine that `zivot run` is asked for.
#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum RunEngine {
    /// Whichever is fastest, as the pattern changes
    Auto,
    /// Compute shaders, on a card or a software adapter
    Gpu,
    /// Vector instructions on every core
    Cpu,
    /// Leaps through whatever repeats, under rules on the eight nearest cells
    #[value(name = "hashlife")]
    HashLife,
    /// A cell at a time on the CPU: slow, and plainly right
    Reference,
}

/// The engine that a command has settled on.
pub enum Chosen {
    /// With whether the job is long enough to start on a graphics card, if there is one.
    Auto(bool),
    Gpu(Box<Gpu>),
    Cpu,
    HashLife,
    Reference,
}

impl RunEngine {
    /// Naming an adapter asks for the GPU engine.
    pub fn choose(
        self,
        adapter: Option<&str>,
        scene: &Scene,
        generations: &BigCount,
    ) -> anyhow::Result<Chosen> {
        let open = || open_gpu(adapter).map(Box::new);
        let is_long = cells_to_step(scene).saturating_mul(generations.saturating_u64())
            >= UPDATES_WORTH_A_CARD;
        Ok(match self {
            Self::Auto if adapter.is_none() => Chosen::Auto(is_long),
            Self::Auto | Self::Gpu => Chosen::Gpu(open().context("the GPU engine cannot start")?),
            Self::Cpu => Chosen::Cpu,
            Self::HashLife => Chosen::HashLife,
            Self::Reference => Chosen::Reference,
        })
    }
}

/// Opens the best adapter that will do, and tells of any better one that would not.
pub fn open_gpu(adapter: Option<&str>) -> Result<Gpu, GpuError> {
    Gpu::headless(adapter).inspect(|gpu| gpu.fallback.iter().for_each(|why| tell("warning", why)))
}

/// Those that are sure to be. A pattern may turn out to be regular, so a card has to win it in a trial.
fn cells_to_step(scene: &Scene) -> u64 {
    scene.start.soup.map_or(0, |_| scene.grid.size.area())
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
            Self::Auto(is_first_choice) => {
                let mut device = None;
                let open = Box::new(move || {
                    let gpu = device.get_or_insert_with(|| {
                        open_gpu(None).ok().filter(|it| !it.summary.is_software())
                    });
                    Self::Gpu(Box::new(gpu.clone()?)).make(limit, tuning).ok()
                });
                Box::new(AutoEngine::new(
                    limit,
                    Some(Card { open, is_first_choice: *is_first_choice }),
                ))
            }
            Self::HashLife => Box::new(HashLifeEngine::new(limit)),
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
            Self::Auto(_) => "auto",
            Self::HashLife => HashLifeEngine::NAME,
            Self::Gpu(_) => "gpu",
            Self::Cpu => "cpu",
            Self::Reference => "reference",
        }
    }

    pub fn adapter(&self) -> Option<String> {
        match self {
            Self::Gpu(gpu) => Some(gpu.summary.name.clone()),
            _ => None,
        }
    }
}
