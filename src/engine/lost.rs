//! What stands in for an engine whose device has been given up.

use std::time::Instant;

use super::{Advance, Engine, EngineError, EngineInfo, Raster, Stats, ViewArea};
use crate::grid::{Cells, Grid, Soup, States};

/// An engine with no cells, which refuses all work.
pub struct LostEngine {
    info: EngineInfo,
    grid: Grid,
    states: States,
}

impl LostEngine {
    pub fn in_place_of(engine: &dyn Engine) -> Self {
        Self { info: engine.info(), grid: engine.grid(), states: engine.states() }
    }
}

impl Engine for LostEngine {
    fn info(&self) -> EngineInfo {
        self.info.clone()
    }

    fn grid(&self) -> Grid {
        self.grid
    }

    fn states(&self) -> States {
        self.states
    }

    fn randomise(&mut self, _: Grid, _: States, _: Option<Soup>) -> Result<(), EngineError> {
        Err(EngineError::NoDevice)
    }

    fn set_states(&mut self, _: States) -> Result<(), EngineError> {
        Err(EngineError::NoDevice)
    }

    fn paint(&mut self, _: &Cells, _: bool) -> Result<(), EngineError> {
        Err(EngineError::NoDevice)
    }

    fn cells(&self) -> Result<Cells, EngineError> {
        Err(EngineError::NoDevice)
    }

    fn raster(&self, _: &ViewArea) -> Result<Raster, EngineError> {
        Err(EngineError::NoDevice)
    }

    fn advance(&mut self, _: Advance, _: Option<Instant>) -> Result<u64, EngineError> {
        Err(EngineError::NoDevice)
    }

    fn stats(&mut self) -> Result<Stats, EngineError> {
        Err(EngineError::NoDevice)
    }

    fn bytes_used(&self) -> u64 {
        0
    }
}
