//! How pages are laid out in a texture. Twin: `shaders/shared/board.wgsl`.

use bytemuck::{Pod, Zeroable};

use crate::engine::tiles::{TILE_SIDE, TILE_WORDS, TileAt, Tiling};
use crate::grid::CELLS_PER_WORD;

/// What every shader that reads or writes cells starts with.
pub fn board_wgsl(planes: usize) -> String {
    let files = concat!(
        include_str!("../../../shaders/shared/board.wgsl"),
        include_str!("../../../shaders/shared/states.wgsl"),
        include_str!("../../../shaders/shared/patch.wgsl"),
        include_str!("../../../shaders/shared/block.wgsl"),
    );
    format!("const PLANES = {planes}u;\n{files}")
}

/// Little is wasted in the last layer, and the 256 layers that every adapter has are enough for
/// two states.
pub const ROWS_PER_LAYER: u32 = 1024;
/// Pages are laid side by side up to this width.
const WIDEST_IN_TILES: u32 = 512;

/// A tile's column and row on the board, in one word.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(transparent)]
pub struct AtlasSlot(u32);

impl AtlasSlot {
    /// The word and the row of the tile's first texel.
    pub fn corner(self) -> [u32; 2] {
        [(self.0 & 0xffff) * TILE_WORDS, (self.0 >> 16) * TILE_SIDE]
    }
}

/// A board's shape, as the shaders are told it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct BoardLayout {
    width: u32,
    height: u32,
    width_in_words: u32,
    pages_across_shift: u32,
    tiles: [u32; 2],
}

/// The layout of pages on a board. Slots fill one row of pages until it is as wide as it gets, and
/// only then the rows below. So a slot has the same place in every atlas that holds it.
#[derive(Clone, Copy, Debug)]
pub struct Atlas {
    tiling: Tiling,
    pages: [u32; 2],
}

impl Atlas {
    /// None if it would be more than `longest_side` cells either way.
    pub fn holding(slots: usize, tiling: Tiling, longest_side: u32) -> Option<Self> {
        let ([across, down], most) =
            (tiling.axes.map(|axis| axis.tiles()), longest_side / TILE_SIDE);
        let widest = 1 << (most.min(WIDEST_IN_TILES) / across).max(1).ilog2();
        let slots = u32::try_from(slots.max(1)).ok()?;
        let pages_across = slots.min(widest).next_power_of_two();
        let pages = [pages_across, slots.div_ceil(pages_across)];
        (across <= most && pages[1] <= most / down).then_some(Self { tiling, pages })
    }

    pub fn slots(self) -> usize {
        self.pages[0] as usize * self.pages[1] as usize
    }

    pub fn size_in_cells(self) -> [u32; 2] {
        [0, 1].map(|axis| self.pages[axis] * self.tiling.axes[axis].tiles() * TILE_SIDE)
    }

    /// How many layers each plane takes.
    pub fn layers(self) -> u32 {
        self.size_in_cells()[1].div_ceil(ROWS_PER_LAYER)
    }

    pub fn extent(self, planes: usize) -> wgpu::Extent3d {
        let [width, height] = self.size_in_cells();
        let width = width / CELLS_PER_WORD;
        // OpenGL takes one layer for a plain texture, and a square with 6n layers for a cube map.
        let layers = (self.layers() * planes as u32).max(2);
        let looks_like_cube = width == ROWS_PER_LAYER && layers.is_multiple_of(6);
        wgpu::Extent3d {
            width,
            height: height.min(ROWS_PER_LAYER),
            depth_or_array_layers: layers + u32::from(looks_like_cube),
        }
    }

    pub fn atlas_slot_of(self, tile: usize) -> AtlasSlot {
        let TileAt { slot, index } = self.tiling.tile_at(tile);
        let page = [slot % self.pages[0], slot / self.pages[0]];
        let [x, y] = [0, 1].map(|axis| page[axis] * self.tiling.axes[axis].tiles() + index[axis]);
        AtlasSlot(x | y << 16)
    }

    pub fn layout(self) -> BoardLayout {
        let [width, height] = self.tiling.axes.map(|axis| axis.length);
        BoardLayout {
            width,
            height,
            width_in_words: width.div_ceil(CELLS_PER_WORD),
            pages_across_shift: self.pages[0].ilog2(),
            tiles: self.tiling.axes.map(|axis| axis.tiles()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gpu::checks::assert_twin;
    use crate::grid::{Edge, Grid};

    #[test]
    fn the_layout_matches_its_twin() {
        assert_twin!(
            &board_wgsl(1),
            BoardLayout { width, height, width_in_words, pages_across_shift, tiles }
        );
    }

    #[test]
    fn a_tile_keeps_its_atlas_slot_as_the_atlas_grows() {
        for (width, height) in [(0, 0), (300, 0), (0, 300)] {
            let tiling = Tiling::of(Grid::with_open_zeros(width, height, Edge::Torus));
            let atlas = |slots| Atlas::holding(slots, tiling, 1 << 16).unwrap();
            for slots in [1, 3, 100, 513, 3000] {
                for tile in 0..slots * tiling.tiles_per_page() {
                    assert_eq!(
                        atlas(slots).atlas_slot_of(tile).0,
                        atlas(9000).atlas_slot_of(tile).0
                    );
                }
            }
            assert!(Atlas::holding(1 << 20, tiling, 1 << 16).is_none());
        }
    }
}
