//! A copy of one generation that stays on the device, to come back to.

use super::boards::Boards;
use super::{GpuEngine, out_of_memory};
use crate::engine::tiles::{Tally, TileMap};
use crate::engine::{Engine, EngineError};
use crate::gpu::Gpu;

pub struct Checkpoint {
    texture: wgpu::Texture,
    tiles: TileMap,
    slots: usize,
}

impl Checkpoint {
    pub fn bytes_used(&self) -> u64 {
        bytes_for(&self.texture, &self.tiles)
    }
}

fn bytes_for(texture: &wgpu::Texture, tiles: &TileMap) -> u64 {
    Gpu::bytes_in(texture) + (tiles.len() * size_of::<Tally>()) as u64
}

impl GpuEngine {
    pub fn checkpoint_bytes(&self) -> u64 {
        bytes_for(&self.boards.current().texture, &self.tiles)
    }

    /// Of the newest generation.
    pub fn checkpoint(&self) -> Result<Checkpoint, EngineError> {
        let board = &self.boards.current().texture;
        let texture = self.gpu.try_words("checkpoint", board.size(), 1);
        let texture = texture.ok_or_else(|| out_of_memory(&self.gpu))?;
        self.gpu.copy_textures([(board, &texture)])?;
        Ok(Checkpoint { texture, tiles: self.tiles.clone(), slots: self.boards.atlas.slots() })
    }

    /// The checkpoint may be of another engine on the same device.
    pub fn restore(&mut self, checkpoint: &Checkpoint) -> Result<(), EngineError> {
        let Checkpoint { texture, tiles, slots } = checkpoint;
        let shape = (tiles.grid().sides(), tiles.states().planes(), *slots);
        if shape != (self.grid().sides(), self.states().planes(), self.boards.atlas.slots()) {
            let (planes, drawable) = (shape.1, self.options.drawable);
            let boards = Boards::new(&self.gpu, tiles.tiling(), *slots, planes, drawable);
            self.boards = boards.ok_or_else(|| out_of_memory(&self.gpu))?;
        }
        self.boards.fill_both(texture)?;
        (self.tiles, self.pinned, self.margin) = (tiles.clone(), None, 0);
        self.tiles.note_restoring();
        self.stepper.set_layout(&self.tiles);
        self.restart(self.stepper.is_busy() && self.grid().is_bounded());
        Ok(())
    }
}
