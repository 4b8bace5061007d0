//! Choosing an engine, and making it.

use super::gpu::GpuOptions;
use super::{
    AutoEngine, Card, CpuEngine, Engine, EngineError, GpuEngine, HashLifeEngine, MemoryLimit,
};
use crate::gpu::Gpu;

/// The engine that a user asks for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum EngineChoice {
    /// Whichever is fastest, as the pattern changes
    #[default]
    Auto,
    /// Compute shaders, on a card or a software adapter
    Gpu,
    /// Vector instructions on every core
    Cpu,
    /// Leaps through whatever repeats, under rules on the eight nearest cells
    #[value(name = "hashlife")]
    HashLife,
}

/// A maker of engines whose cells can be drawn on one device.
#[derive(Clone)]
pub struct EngineFactory {
    pub gpu: Gpu,
    pub limit: MemoryLimit,
}

impl EngineFactory {
    /// Whether the engine of a choice may put cells on the device. A software adapter is slower than the
    /// CPU engine, so `auto` leaves it out.
    pub fn may_use_device(&self, choice: EngineChoice) -> bool {
        choice == EngineChoice::Gpu
            || (choice == EngineChoice::Auto && !self.gpu.summary.is_software())
    }

    pub fn make(&self, choice: EngineChoice) -> Result<Box<dyn Engine>, EngineError> {
        let options = GpuOptions { drawable: true, limit: self.limit, ..GpuOptions::default() };
        Ok(match choice {
            EngineChoice::Auto => {
                let factory = self.clone();
                let open = Box::new(move || factory.make(EngineChoice::Gpu).ok());
                let card =
                    self.may_use_device(choice).then_some(Card { open, is_first_choice: true });
                Box::new(AutoEngine::new(self.limit, card))
            }
            EngineChoice::Gpu => Box::new(GpuEngine::new(&self.gpu, options)?),
            EngineChoice::Cpu => Box::new(CpuEngine::new(self.limit)),
            EngineChoice::HashLife => Box::new(HashLifeEngine::new(self.limit)),
        })
    }
}
