//! The textures that the render pass reads, from any engine.

use std::sync::Arc;

use super::board::Board;
use super::boards::{BoardView, Boards, FrontBoard, longest_side, out_of_memory};
use super::layout::{Atlas, AtlasSlot, ROWS_PER_LAYER};
use super::tile_window::TileWindow;
use crate::engine::tiles::{TILE_SIDE, TILE_WORDS, TileAt, Tiling};
use crate::engine::{Detail, EngineError, HostRaster, Raster};
use crate::gpu::{Gpu, GpuError};
use crate::grid::{BigPoint, Edge, Grid, Point, States};

/// One occupied tile of [`CellTextures`].
pub struct PlacedTile {
    pub top_left: Point,
    pub population: u32,
    pub slot: AtlasSlot,
}

/// Cells on the graphics device, ready to draw: the GPU engine's own boards, or an uploaded raster.
pub struct CellTextures {
    pub gpu: Gpu,
    pub grid: Grid,
    pub states: States,
    /// The one that was uploaded. The GPU engine's own have every detail.
    pub detail: Option<Detail>,
    /// As in a [`HostRaster`].
    pub origin: BigPoint,
    pub scale: u32,
    /// Where the uploaded tiles lie, if they are in order.
    pub window: Option<TileWindow>,
    pub board: FrontBoard,
    pub blocks: wgpu::TextureView,
    /// Empty for the GPU engine's own on a bounded grid, which lie in order.
    pub tiles: Vec<PlacedTile>,
}

impl CellTextures {
    /// A raster that is already on a device must be on this one.
    pub fn of(raster: Raster, gpu: &Gpu) -> Result<Arc<Self>, EngineError> {
        match raster {
            Raster::Device(own) => Ok(own.downcast().expect("only the GPU engine has a device")),
            Raster::Host(host) => Ok(Arc::new(Self::upload(&host, gpu)?)),
        }
    }

    pub(super) fn of_boards(gpu: &Gpu, boards: &Boards, shown: BoardView<'_>) -> Self {
        let BoardView { tiles, atlas, .. } = shown;
        let place = |tile| PlacedTile {
            top_left: tiles.rect_of(tile).top_left,
            population: tiles.population_of(tile),
            slot: atlas.atlas_slot_of(tile),
        };
        boards.front.set(shown.board);
        Self {
            gpu: gpu.clone(),
            grid: tiles.grid(),
            states: tiles.states(),
            detail: None,
            origin: BigPoint::default(),
            scale: 0,
            window: None,
            board: boards.front.clone(),
            blocks: boards.pyramid.as_ref().expect("only a drawable engine is drawn").view.clone(),
            tiles: match tiles.grid().is_bounded() {
                true => Vec::new(),
                false => tiles.perhaps_occupied().map(place).collect(),
            },
        }
    }

    fn upload(raster: &HostRaster, gpu: &Gpu) -> Result<Self, GpuError> {
        let HostRaster { grid, states, detail, .. } = *raster;
        let texels_per_tile =
            if let Detail::Blocks(shift) = detail { TILE_SIDE >> shift } else { TILE_WORDS };
        let window = (detail != Detail::Population).then(|| TileWindow::around(raster)).flatten();
        let window = window.filter(|window| {
            window.size.iter().all(|&tiles| tiles * texels_per_tile <= gpu.summary.max_texture_side)
        });
        let (tiling, pages) = match window {
            Some(TileWindow { size, .. }) => {
                let [width, height] = size.map(|tiles| u64::from(tiles * TILE_SIDE));
                (Tiling::of(Grid::new(width, height, Edge::Dead)), 1)
            }
            None => (Tiling::of(Grid::OPEN), raster.tiles.len()),
        };
        let atlas = Atlas::holding(pages, tiling, u32::MAX);
        let unused = Atlas::holding(1, Tiling::of(Grid::OPEN), longest_side(gpu));
        let (atlas, unused) = atlas.zip(unused).ok_or_else(|| out_of_memory(gpu))?;
        let place = |(number, &(top_left, population))| {
            let in_window =
                window.map(|it| tiling.number(TileAt { slot: 0, index: it.place_of(top_left) }));
            PlacedTile {
                top_left,
                population,
                slot: atlas.atlas_slot_of(in_window.unwrap_or(number)),
            }
        };
        let tiles: Vec<_> = raster.tiles.iter().enumerate().map(place).collect();
        let board =
            Board::new(gpu, if detail == Detail::Cells { atlas } else { unused }, states.planes())?;
        let [width, height] = match detail {
            Detail::Blocks(shift) => atlas.size_in_cells().map(|side| side >> shift),
            Detail::Cells | Detail::Population => [1; 2],
        };
        let size = wgpu::Extent3d { width, height, depth_or_array_layers: 1 };
        let blocks = gpu.words("blocks", size, 1)?;
        match detail {
            Detail::Cells => {
                let planes = states.planes() as u32;
                write_tiles(gpu, &board.texture, raster, texels_per_tile, |tile, row| {
                    let ([x, y], plane) = (tiles[tile].slot.corner(), row / TILE_SIDE);
                    [x, y % ROWS_PER_LAYER + row % TILE_SIDE, y / ROWS_PER_LAYER * planes + plane]
                });
            }
            Detail::Blocks(shift) => {
                write_tiles(gpu, &blocks, raster, texels_per_tile, |tile, row| {
                    let [word, y] = tiles[tile].slot.corner();
                    [(word * u32::BITS) >> shift, (y >> shift) + row, 0]
                });
            }
            Detail::Population => {}
        }
        Ok(Self {
            gpu: gpu.clone(),
            grid,
            states,
            detail: Some(detail),
            origin: raster.origin.clone(),
            scale: raster.scale,
            window,
            board: FrontBoard::new(&board),
            blocks: blocks.create_view(&Default::default()),
            tiles,
        })
    }
}

/// Fills a texture with a raster's words. `place_of` gives the column, row and layer at which each
/// row of each tile starts.
fn write_tiles(
    gpu: &Gpu,
    texture: &wgpu::Texture,
    raster: &HostRaster,
    row_length: u32,
    place_of: impl Fn(usize, u32) -> [u32; 3],
) {
    let size @ wgpu::Extent3d { width, height, depth_or_array_layers: layers } = texture.size();
    let mut texels = vec![0u32; width as usize * height as usize * layers as usize];
    let tiles = raster.words.chunks(raster.detail.words_per_tile(raster.states));
    for (tile, words) in tiles.enumerate() {
        for (row, words) in (0..).zip(words.chunks(row_length as usize)) {
            let [x, y, layer] = place_of(tile, row);
            let first = (layer * height + y) as usize * width as usize + x as usize;
            texels[first..][..words.len()].copy_from_slice(words);
        }
    }
    let layout = wgpu::TexelCopyBufferLayout {
        offset: 0,
        bytes_per_row: Some(4 * width),
        rows_per_image: Some(height),
    };
    gpu.queue.write_texture(texture.as_image_copy(), bytemuck::cast_slice(&texels), layout, size);
    // With no frame to carry it, as in a hidden window, the upload would stay in memory.
    let _lock = gpu.lock_queue();
    gpu.queue.submit([]);
}
