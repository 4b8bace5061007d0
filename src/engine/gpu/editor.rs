//! Changes cells other than by stepping: soup, clearing, painting, trimming states, and moving to
//! another grid.

use std::cell::Cell;
use std::time::{Duration, Instant};

use bytemuck::{Pod, Zeroable};

use super::board::{self, Board};
use super::board_kernel::BoardKernel;
use super::boards::Boards;
use super::layout::AtlasSlot;
use super::pace::Pace;
use crate::engine::EngineError;
use crate::engine::tiles::{Patch, TILES_PER_BATCH, TileMap, TileWord, cells_in_tiles};
use crate::gpu::{Gpu, GpuError, Slot};
use crate::grid::{Point, Rect, Soup, States};
use crate::progress::Progress;

const TRIM_WGSL: &str = include_str!("../../../shaders/trim.wgsl");
const SOUP_WGSL: &str = include_str!("../../../shaders/soup.wgsl");
const EDIT_WGSL: &str = include_str!("../../../shaders/edit.wgsl");
const MOVE_WGSL: &str = include_str!("../../../shaders/move.wgsl");

/// Fewer are not worth a submission; more might pass an adapter's limits.
const WORKGROUPS_PER_SUBMISSION: [u64; 2] = [128, 4096];
/// The window's frames wait in the same queue.
const SUBMISSION_TIME: Duration = Duration::from_millis(8);

/// Twin: `shaders/soup.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct SoupTile {
    area: Patch,
    corner: [u32; 2],
    keys: [u32; 2],
    threshold: u32,
    atlas_slot: AtlasSlot,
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
    atlas_slot: AtlasSlot,
    last_state: u32,
}

/// Twin: `shaders/move.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct MovedPatch {
    area: Patch,
    old_first: [u32; 2],
    old_atlas_slot: AtlasSlot,
    atlas_slot: AtlasSlot,
}

/// Part of a tile of the old grid, and how far it moves.
pub struct TileMove {
    pub tile: usize,
    pub part: Rect,
    pub shift: Point,
}

/// A shader that writes a board, given a list.
struct Writer {
    gpu: Gpu,
    label: &'static str,
    kernel: BoardKernel,
    list_layout: wgpu::BindGroupLayout,
    entries_per_workgroup: usize,
    /// In workgroups.
    pace: Cell<Pace>,
}

impl Writer {
    fn new(gpu: &Gpu, label: &'static str, source: &str, entries_per_workgroup: usize) -> Self {
        let list_layout =
            gpu.bind_layout(wgpu::ShaderStages::COMPUTE, &[Slot::Buffer { read_only: true }]);
        let layout = gpu.pipeline_layout(&[
            Some(&board::source_layout(gpu)),
            Some(&board::destination_layout(gpu)),
            Some(&list_layout),
        ]);
        let kernel = BoardKernel::new(gpu, source, "main", &layout);
        Self {
            gpu: gpu.clone(),
            label,
            kernel,
            list_layout,
            entries_per_workgroup,
            pace: Cell::default(),
        }
    }

    fn run<T: Pod>(&self, list: &[T], source: &Board, destination: &Board) -> Result<(), GpuError> {
        let (mut pace, mut rest) = (self.pace.get(), list);
        while !rest.is_empty() {
            let started = Instant::now();
            let [fewest, most] = WORKGROUPS_PER_SUBMISSION;
            let workgroups = pace.units_before(Some(started + SUBMISSION_TIME)).clamp(fewest, most);
            let length = rest.len().min(workgroups as usize * self.entries_per_workgroup);
            let batch = rest.split_off(..length).expect("it is no longer than the rest");
            let buffer = self.gpu.storage_buffer(batch)?;
            let list = self.gpu.bind(&self.list_layout, [buffer.as_entire_binding()]);
            let mut commands = self.gpu.commands(0)?;
            commands.compute(self.label, |pass| {
                self.kernel.bind(pass, source);
                pass.set_bind_group(1, &destination.as_destination, &[]);
                pass.set_bind_group(2, &list, &[]);
                pass.dispatch_workgroups(
                    batch.len().div_ceil(self.entries_per_workgroup) as u32,
                    1,
                    1,
                );
            });
            commands.run()?;
            if !rest.is_empty() {
                pace.record(workgroups, started.elapsed());
                self.pace.set(pace);
            }
        }
        Ok(())
    }

    /// The source is not read, but one board may not be bound both ways.
    fn run_in_place<T: Pod>(&self, list: &[T], boards: &Boards) -> Result<(), GpuError> {
        self.run(list, boards.spare(), boards.current())
    }
}

/// The shaders that change cells other than by stepping.
pub struct BoardEditor {
    soup: Writer,
    edit: Writer,
    mover: Writer,
    trim: Writer,
}

impl BoardEditor {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            soup: Writer::new(gpu, "soup", SOUP_WGSL, 1),
            edit: Writer::new(gpu, "paint", EDIT_WGSL, 64),
            mover: Writer::new(gpu, "move", MOVE_WGSL, 1),
            trim: Writer::new(gpu, "trim", TRIM_WGSL, 1),
        }
    }

    /// Overwrites the tiles under the grid's soup, or with no soup clears those that are occupied.
    /// A soup is made on the spare board, so that cancelling it leaves the cells as they were.
    pub fn randomise(
        &self,
        tiles: &mut TileMap,
        boards: &mut Boards,
        soup: Option<Soup>,
        progress: &Progress,
    ) -> Result<(), EngineError> {
        let patches: Vec<_> = match soup {
            Some(_) => tiles.parts_of(tiles.grid().rect()).collect(),
            None => tiles.perhaps_occupied().map(|tile| (tile, Patch::WHOLE)).collect(),
        };
        let (keys, threshold) = soup.map_or(([0; 2], 0), |soup| (soup.keys(), soup.threshold()));
        let soup_tile = |&(tile, area)| SoupTile {
            area,
            corner: tiles.rect_of(tile).top_left.coordinates().map(|at| at as u32),
            keys,
            threshold,
            atlas_slot: boards.atlas.atlas_slot_of(tile),
        };
        let list = Vec::from_iter(patches.iter().map(soup_tile));
        // This also wakes them, so that a step writes the spare board afresh.
        tiles.note_edits(patches.into_iter().map(|(tile, _)| tile));
        if soup.is_none() {
            return Ok(self.soup.run_in_place(&list, boards)?);
        }
        for (index, batch) in list.chunks(TILES_PER_BATCH).enumerate() {
            progress.report(cells_in_tiles(index * TILES_PER_BATCH), cells_in_tiles(list.len()))?;
            self.soup.run(batch, boards.current(), boards.spare())?;
        }
        boards.swap();
        Ok(())
    }

    pub fn paint(&self, words: &[TileWord], boards: &Boards) -> Result<(), GpuError> {
        let edit = |&TileWord { tile, word, row, plane, cells, bits }| {
            let [x, y] = boards.atlas.atlas_slot_of(tile).corner();
            WordEdit { word: x + word, row: y + row, plane, cells, bits }
        };
        self.edit.run_in_place(&words.iter().map(edit).collect::<Vec<_>>(), boards)
    }

    /// Empties the cells whose states are not among these, which must be fewer than the boards hold.
    pub fn trim(&self, states: States, tiles: &TileMap, boards: &Boards) -> Result<(), GpuError> {
        let trimming = |tile| Trimming {
            atlas_slot: boards.atlas.atlas_slot_of(tile),
            last_state: states.last().into(),
        };
        self.trim.run_in_place(&tiles.perhaps_occupied().map(trimming).collect::<Vec<_>>(), boards)
    }

    /// Adds the moving cells to the new boards, whose pages must be present.
    pub fn carry(
        &self,
        moves: &[TileMove],
        (old_tiles, old_boards): (&TileMap, &Boards),
        (tiles, boards): (&mut TileMap, &Boards),
    ) -> Result<(), GpuError> {
        // A tile's nth piece goes in the nth round, so that no two threads write one word.
        let mut rounds: Vec<Vec<MovedPatch>> = Vec::new();
        let mut pieces_in = vec![0; tiles.len()];
        for &TileMove { tile: old_tile, part, shift } in moves {
            for (tile, area) in tiles.parts_of(part.translated(shift)) {
                let first = tiles.rect_of(tile).top_left + area.first.map(i64::from).into();
                let old_first = first - shift - old_tiles.rect_of(old_tile).top_left;
                rounds.resize(rounds.len().max(pieces_in[tile] + 1), Vec::new());
                rounds[pieces_in[tile]].push(MovedPatch {
                    area,
                    old_first: old_first.coordinates().map(|at| at as u32),
                    old_atlas_slot: old_boards.atlas.atlas_slot_of(old_tile),
                    atlas_slot: boards.atlas.atlas_slot_of(tile),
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
        assert_twin!(&assemble(TRIM_WGSL), Trimming { atlas_slot, last_state });
        assert_twin!(&assemble(SOUP_WGSL), Patch { first, last });
        assert_twin!(&assemble(SOUP_WGSL), SoupTile { area, corner, keys, threshold, atlas_slot });
        assert_twin!(&assemble(EDIT_WGSL), WordEdit { word, row, plane, cells, bits });
        assert_twin!(
            &assemble(MOVE_WGSL),
            MovedPatch { area, old_first, old_atlas_slot, atlas_slot }
        );
    }
}
