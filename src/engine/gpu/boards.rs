//! The textures that hold the cells, and which of them plays which part.

use std::sync::{Arc, Mutex, PoisonError};

use super::board::Board;
use super::layout::{Atlas, ROWS_PER_LAYER};
use super::pyramid::Pyramid;
use super::reader::List;
use super::totals::TileLists;
use crate::engine::EngineError;
use crate::engine::tiles::{Storage, TILE_SIDE, TILE_WORDS, TileMap, Tiling};
use crate::gpu::{Gpu, GpuError};
use crate::grid::Cells;

/// 256 layers.
const MAX_SIDE: u32 = 256 * ROWS_PER_LAYER;
/// No third board is made beside two larger than this, so that 65536² stays within 1.5 GiB.
const LARGEST_PINNED_BYTES: u64 = 256 << 20;

/// The most cells along a side of a board. The pyramid is one flat texture.
pub fn longest_side(gpu: &Gpu) -> u32 {
    MAX_SIDE.min(gpu.summary.max_texture_side * Pyramid::SMALLEST_BLOCK)
}

impl From<GpuError> for EngineError {
    fn from(error: GpuError) -> Self {
        match error {
            GpuError::OutOfMemory(adapter) => Self::OutOfMemory(adapter),
            error => Self::Device(error.into()),
        }
    }
}

pub fn out_of_memory(gpu: &Gpu) -> GpuError {
    GpuError::OutOfMemory(gpu.summary.name.clone())
}

/// The bind group of the board on show. The engine swaps it as it steps, and the window's thread
/// reads it as it draws.
#[derive(Clone)]
pub struct FrontBoard(Arc<Mutex<wgpu::BindGroup>>);

impl FrontBoard {
    pub fn new(board: &Board) -> Self {
        Self(Arc::new(Mutex::new(board.as_source.clone())))
    }

    pub fn get(&self) -> wgpu::BindGroup {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub fn set(&self, board: &Board) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = board.as_source.clone();
    }
}

/// The two boards that a step reads and writes in turn, and what goes with them.
pub struct Boards {
    gpu: Gpu,
    tiling: Tiling,
    pub atlas: Atlas,
    /// They take turns. The first is the newest complete generation.
    pair: [Board; 2],
    /// A copy of an earlier generation, made when one is first asked for.
    pub saved: Option<Board>,
    pub pyramid: Option<Pyramid>,
    pub front: FrontBoard,
    /// Lists of every tile of a bounded grid, which would take a while to make for each frame.
    pub all_for_pyramid: Option<Vec<List>>,
    pub all_for_totals: Option<TileLists>,
}

impl Boards {
    /// Empty.
    pub fn new(
        gpu: &Gpu,
        tiling: Tiling,
        slots: usize,
        planes: usize,
        drawable: bool,
    ) -> Result<Self, GpuError> {
        let atlas = Atlas::holding(slots, tiling, longest_side(gpu));
        let atlas = atlas.ok_or_else(|| out_of_memory(gpu))?;
        let pair = [Board::new(gpu, atlas, planes)?, Board::new(gpu, atlas, planes)?];
        Ok(Self {
            front: FrontBoard::new(&pair[0]),
            gpu: gpu.clone(),
            tiling,
            atlas,
            pair,
            saved: None,
            all_for_pyramid: None,
            all_for_totals: None,
            pyramid: if drawable { Some(Pyramid::new(gpu, atlas)?) } else { None },
        })
    }

    pub fn current(&self) -> &Board {
        &self.pair[0]
    }

    /// Where the next generation goes.
    pub fn spare(&self) -> &Board {
        &self.pair[1]
    }

    pub fn swap(&mut self) {
        self.pair.swap(0, 1);
    }

    pub fn bytes_used(&self) -> u64 {
        self.textures().chain(self.pyramid_texture()).map(Gpu::bytes_in).sum()
    }

    fn textures(&self) -> impl Iterator<Item = &wgpu::Texture> {
        self.pair.iter().chain(&self.saved).map(|board| &board.texture)
    }

    /// Copies the current generation. False if there is no memory for that.
    pub fn save(&mut self) -> Result<bool, GpuError> {
        if self.saved.is_none() && Gpu::bytes_in(&self.current().texture) <= LARGEST_PINNED_BYTES {
            self.saved = Board::new(&self.gpu, self.atlas, self.current().planes).ok();
        }
        let Some(saved) = &self.saved else { return Ok(false) };
        self.gpu.copy_textures([(&self.current().texture, &saved.texture)])?.submit();
        Ok(true)
    }

    pub fn fill_both(&self, from: &wgpu::Texture) -> Result<(), GpuError> {
        self.gpu
            .copy_textures(self.pair.iter().map(|board| (from, &board.texture)))?
            .run()
            .map(drop)
    }

    /// Fills boards of the same size, as far as they have the planes.
    pub fn copy_to(&self, other: &Self) -> Result<(), GpuError> {
        let [from, to] = [self, other].map(|boards| boards.current().planes as u32);
        for (old, new) in self.pair.iter().zip(&other.pair) {
            let layers = (0..self.atlas.layers()).flat_map(|layer| {
                (0..from.min(to)).map(move |plane| [from, to].map(|planes| layer * planes + plane))
            });
            self.gpu.copy_layers([&old.texture, &new.texture], layers)?.run()?;
        }
        self.gpu.copy_textures(self.pyramid_texture().zip(other.pyramid_texture()))?.run().map(drop)
    }

    fn pyramid_texture(&self) -> Option<&wgpu::Texture> {
        self.pyramid.as_ref().map(|pyramid| &pyramid.texture)
    }
}

/// One generation, with all that it takes to find its cells.
#[derive(Clone, Copy)]
pub struct BoardView<'a> {
    pub board: &'a Board,
    pub atlas: Atlas,
    pub tiles: &'a TileMap,
}

impl BoardView<'_> {
    pub fn read(
        self,
        gpu: &Gpu,
        tiles: impl IntoIterator<Item = usize>,
    ) -> Result<Cells, GpuError> {
        let mut cells = Cells::default();
        self.read_into(gpu, tiles.into_iter(), &mut cells).map(|()| cells)
    }

    /// Fetches some tiles, a row of them at a time.
    pub fn read_into(
        self,
        gpu: &Gpu,
        tiles: impl Iterator<Item = usize>,
        cells: &mut Cells,
    ) -> Result<(), GpuError> {
        let Board { texture, planes, .. } = self.board;
        let mut wanted: Vec<_> =
            tiles.map(|tile| (self.atlas.atlas_slot_of(tile).corner(), tile)).collect();
        wanted.sort_unstable_by_key(|&([word, row], _)| [row, word]);
        let shelves = wanted.chunk_by(|one, next| one.0[1] == next.0[1]);
        for (shelf, plane) in
            shelves.flat_map(|shelf| (0..*planes).map(move |plane| (shelf, plane)))
        {
            let ([left, top], right) = (shelf[0].0, shelf[shelf.len() - 1].0[0] + TILE_WORDS);
            let rows = top % ROWS_PER_LAYER..top % ROWS_PER_LAYER + TILE_SIDE;
            let layer = top / ROWS_PER_LAYER * *planes as u32 + plane as u32;
            let words = gpu.read_texels(texture, [layer, 0], [left..right, rows])?;
            for &([first_word, _], tile) in shelf {
                let rows = words.chunks((right - left) as usize).map(|row| {
                    let own = &row[(first_word - left) as usize..][..TILE_WORDS as usize];
                    bytemuck::pod_read_unaligned(bytemuck::cast_slice(own))
                });
                self.tiles.add_cells_of(tile, plane, rows, cells);
            }
        }
        Ok(())
    }
}

impl Storage for Boards {
    fn reserve(&mut self, slots: usize, most: usize) -> Result<(), EngineError> {
        if slots <= self.atlas.slots() {
            return Ok(());
        }
        let attempt = |slots: usize| {
            let (planes, drawable) = (self.current().planes, self.pyramid.is_some());
            let mut grown = Self::new(&self.gpu, self.tiling, slots.min(most), planes, drawable)?;
            if self.saved.is_some() {
                grown.saved = Some(Board::new(&self.gpu, grown.atlas, planes)?);
            }
            Ok::<_, GpuError>(grown)
        };
        let doubled = slots.max(2 * self.atlas.slots());
        let grown = attempt(doubled)
            .or_else(|_| attempt(slots + slots / 16))
            .or_else(|_| attempt(slots))?;
        let pyramids = self.pyramid_texture().zip(grown.pyramid_texture());
        self.gpu.copy_textures(self.textures().zip(grown.textures()).chain(pyramids))?.run()?;
        *self = grown;
        Ok(())
    }
}
