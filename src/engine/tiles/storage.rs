//! What the tile map needs of an engine.

use crate::engine::EngineError;

/// Where an engine keeps its cells.
pub trait Storage {
    /// Grows to at least `slots`, and not far past `most`. New slots are empty. On an error,
    /// nothing has changed.
    fn reserve(&mut self, slots: usize, most: usize) -> Result<(), EngineError>;
}
