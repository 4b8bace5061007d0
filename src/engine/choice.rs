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
    /// None while it is being replaced.
    pub gpu: Option<Gpu>,
    pub limit: MemoryLimit,
}

impl EngineFactory {
    /// The device, unless it has failed.
    pub fn device(&self) -> Result<&Gpu, EngineError> {
        let gpu = self.gpu.as_ref().ok_or(EngineError::NoDevice)?;
        Ok(gpu.check().map(|()| gpu)?)
    }

    /// Whether the engine of a choice may put cells on the device. A software adapter is slower than the
    /// CPU engine, so `auto` leaves it out.
    pub fn may_use_device(&self, choice: EngineChoice) -> bool {
        let is_card = self.gpu.as_ref().is_some_and(|gpu| !gpu.summary.is_software());
        choice == EngineChoice::Gpu || (choice == EngineChoice::Auto && is_card)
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
            EngineChoice::Gpu => Box::new(GpuEngine::new(self.device()?, options)?),
            EngineChoice::Cpu => Box::new(CpuEngine::new(self.limit)),
            EngineChoice::HashLife => Box::new(HashLifeEngine::new(self.limit)),
        })
    }
}
