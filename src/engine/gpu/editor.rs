//! Changes cells other than by stepping: soup, clearing, painting, trimming states, and moving to
//! another grid.

use bytemuck::{Pod, Zeroable};

use super::board_kernel::BoardKernel;
use super::boards::{self, Board, Boards};
use super::layout::Spot;
use crate::engine::tiles::{Patch, TileMap, TileWord};
use crate::gpu::{Gpu, GpuError, Slot};
use crate::grid::{Point, Rect, Soup, States};

const TRIM_WGSL: &str = include_str!("../../../shaders/trim.wgsl");
const SOUP_WGSL: &str = include_str!("../../../shaders/soup.wgsl");
const EDIT_WGSL: &str = include_str!("../../../shaders/edit.wgsl");
const MOVE_WGSL: &str = include_str!("../../../shaders/move.wgsl");

/// Keeps one submission short, and within every adapter's limits.
const WORKGROUPS_PER_SUBMISSION: usize = 4096;

/// Twin: `shaders/soup.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Sowing {
    area: Patch,
    corner: [u32; 2],
    keys: [u32; 2],
    threshold: u32,
    spot: Spot,
}

/// Twin: `shaders/edit.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct WordEdit {
    word: u32,
    row: u32,
    plane: u32,
    cells: u32,
    bits: u32,
}

/// Twin: `shaders/trim.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Trimming {
    spot: Spot,
    last_state: u32,
}

/// Twin: `shaders/move.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Piece {
    area: Patch,
    old_first: [u32; 2],
    old_spot: Spot,
    spot: Spot,
}

/// Part of a tile of the old grid, and how far it moves.
pub struct Move {
    pub tile: usize,
    pub part: Rect,
    pub shift: Point,
}

/// A shader that writes a board, given a list.
struct Writer {
    gpu: Gpu,
    kernel: BoardKernel,
    list_layout: wgpu::BindGroupLayout,
    entries_per_workgroup: usize,
}

impl Writer {
    fn new(gpu: &Gpu, source: &str, entries_per_workgroup: usize) -> Self {
        let list_layout =
            gpu.bind_layout(wgpu::ShaderStages::COMPUTE, &[Slot::Buffer { read_only: true }]);
        let layout = gpu.pipeline_layout(&[
            Some(&boards::source_layout(gpu)),
            Some(&boards::destination_layout(gpu)),
            Some(&list_layout),
        ]);
        let kernel = BoardKernel::new(gpu, source, "main", &layout);
        Self { gpu: gpu.clone(), kernel, list_layout, entries_per_workgroup }
    }

    fn run<T: Pod>(&self, list: &[T], source: &Board, destination: &Board) -> Result<(), GpuError> {
        for batch in list.chunks(WORKGROUPS_PER_SUBMISSION * self.entries_per_workgroup) {
            let buffer = self.gpu.storage_buffer(batch);
            let mut encoder = self.gpu.encoder();
            let mut pass = encoder.begin_compute_pass(&Default::default());
            self.kernel.bind(&mut pass, source);
            pass.set_bind_group(1, &destination.as_destination, &[]);
            pass.set_bind_group(
                2,
                &self.gpu.bind(&self.list_layout, [buffer.as_entire_binding()]),
                &[],
            );
            pass.dispatch_workgroups(batch.len().div_ceil(self.entries_per_workgroup) as u32, 1, 1);
            drop(pass);
            self.gpu.run(encoder)?;
        }
        Ok(())
    }

    /// The source is not read, but one board may not be bound both ways.
    fn run_in_place<T: Pod>(&self, list: &[T], boards: &Boards) -> Result<(), GpuError> {
        self.run(list, boards.spare(), boards.current())
    }
}

pub struct Editor {
    soup: Writer,
    edit: Writer,
    mover: Writer,
    trim: Writer,
}

impl Editor {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            soup: Writer::new(gpu, SOUP_WGSL, 1),
            edit: Writer::new(gpu, EDIT_WGSL, 64),
            mover: Writer::new(gpu, MOVE_WGSL, 1),
            trim: Writer::new(gpu, TRIM_WGSL, 1),
        }
    }

    /// Overwrites the tiles under the grid's soup, or with no soup clears those that are occupied.
    pub fn sow(
        &self,
        tiles: &mut TileMap,
        boards: &Boards,
        soup: Option<Soup>,
    ) -> Result<(), GpuError> {
        let patches: Vec<_> = match soup {
            Some(_) => tiles.parts_of(tiles.grid().rect()).collect(),
            None => tiles.perhaps_occupied().map(|tile| (tile, Patch::WHOLE)).collect(),
        };
        let (keys, threshold) = soup.map_or(([0; 2], 0), |soup| (soup.keys(), soup.threshold()));
        let sowing = |&(tile, area)| Sowing {
            area,
            corner: tiles.rect_of(tile).top_left.coordinates().map(|at| at as u32),
            keys,
            threshold,
            spot: boards.atlas.spot_of(tile),
        };
        self.soup.run_in_place(&patches.iter().map(sowing).collect::<Vec<_>>(), boards)?;
        tiles.note_edits(patches.into_iter().map(|(tile, _)| tile));
        Ok(())
    }

    pub fn paint(&self, words: &[TileWord], boards: &Boards) -> Result<(), GpuError> {
        let edit = |&TileWord { tile, word, row, plane, cells, bits }| {
            let [x, y] = boards.atlas.spot_of(tile).corner();
            WordEdit { word: x + word, row: y + row, plane, cells, bits }
        };
        self.edit.run_in_place(&words.iter().map(edit).collect::<Vec<_>>(), boards)
    }

    /// Empties the cells whose states are not among these, which must be fewer than the boards hold.
    pub fn trim(&self, states: States, tiles: &TileMap, boards: &Boards) -> Result<(), GpuError> {
        let trimming =
            |tile| Trimming { spot: boards.atlas.spot_of(tile), last_state: states.last().into() };
        self.trim.run_in_place(&tiles.perhaps_occupied().map(trimming).collect::<Vec<_>>(), boards)
    }

    /// Adds the moving cells to the new boards, whose pages must be present.
    pub fn carry(
        &self,
        moves: &[Move],
        (old_tiles, old_boards): (&TileMap, &Boards),
        (tiles, boards): (&mut TileMap, &Boards),
    ) -> Result<(), GpuError> {
        // A tile's nth piece goes in the nth round, so that no two threads write one word.
        let mut rounds: Vec<Vec<Piece>> = Vec::new();
        let mut pieces_in = vec![0; tiles.len()];
        for &Move { tile: old_tile, part, shift } in moves {
            for (tile, area) in tiles.parts_of(part.translated(shift)) {
                let first = tiles.rect_of(tile).top_left + area.first.map(i64::from).into();
                let old_first = first - shift - old_tiles.rect_of(old_tile).top_left;
                rounds.resize(rounds.len().max(pieces_in[tile] + 1), Vec::new());
                rounds[pieces_in[tile]].push(Piece {
                    area,
                    old_first: old_first.coordinates().map(|at| at as u32),
                    old_spot: old_boards.atlas.spot_of(old_tile),
                    spot: boards.atlas.spot_of(tile),
                });
                pieces_in[tile] += 1;
            }
        }
        tiles.note_edits((0..pieces_in.len()).filter(|&tile| pieces_in[tile] > 0));
        rounds
            .iter()
            .try_for_each(|round| self.mover.run(round, old_boards.current(), boards.current()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gpu::checks::assert_twin;

    #[test]
    fn structs_match_their_twins() {
        let assemble = |source| super::super::board_wgsl(2) + source;
        assert_twin!(&assemble(TRIM_WGSL), Trimming { spot, last_state });
        assert_twin!(&assemble(SOUP_WGSL), Patch { first, last });
        assert_twin!(&assemble(SOUP_WGSL), Sowing { area, corner, keys, threshold, spot });
        assert_twin!(&assemble(EDIT_WGSL), WordEdit { word, row, plane, cells, bits });
        assert_twin!(&assemble(MOVE_WGSL), Piece { area, old_first, old_spot, spot });
    }
}
