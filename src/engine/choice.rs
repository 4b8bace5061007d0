//! Choosing an engine, and making it.

use super::gpu::GpuOptions;
use super::{CpuEngine, Engine, EngineError, GpuEngine, MemoryLimit};
use crate::gpu::Gpu;

/// The engine that a user asks for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum EngineChoice {
    /// The GPU engine on a graphics card, and else the CPU engine
    #[default]
    Auto,
    /// Compute shaders, on a card or a software adapter
    Gpu,
    /// Vector instructions on every core
    Cpu,
}

/// A maker of engines whose cells can be drawn on one device.
#[derive(Clone)]
pub struct EngineFactory {
    pub gpu: Gpu,
    pub limit: MemoryLimit,
}

impl EngineFactory {
    /// Whether a choice comes to the GPU engine.
    pub fn uses_device(&self, choice: EngineChoice) -> bool {
        match choice {
            EngineChoice::Auto => !self.gpu.summary.is_software(),
            EngineChoice::Gpu => true,
            EngineChoice::Cpu => false,
        }
    }

    pub fn make(&self, choice: EngineChoice) -> Result<Box<dyn Engine>, EngineError> {
        let options = GpuOptions { drawable: true, limit: self.limit, ..GpuOptions::default() };
        Ok(match self.uses_device(choice) {
            true => Box::new(GpuEngine::new(&self.gpu, options)?),
            false => Box::new(CpuEngine::new(self.limit)),
        })
    }
}
