//! Changes cells other than by stepping: soup, clearing, painting, and moving to another grid.

use bytemuck::{Pod, Zeroable};

use super::layout::{PLANE_WGSL, Spot};
use super::planes::{self, Plane, Planes};
use crate::engine::tiles::{Patch, TileMap, TileWord};
use crate::gpu::{Gpu, GpuError, Slot};
use crate::grid::{Point, Rect, Soup};

const PATCH_WGSL: &str = include_str!("../../../shaders/shared/patch.wgsl");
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
    at: [u32; 2],
    mask: u32,
    cells: u32,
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

/// A shader that writes a plane, given a list.
struct Writer {
    gpu: Gpu,
    pipeline: wgpu::ComputePipeline,
    list_layout: wgpu::BindGroupLayout,
    entries_per_workgroup: usize,
}

impl Writer {
    fn new(gpu: &Gpu, label: &str, source: &str, entries_per_workgroup: usize) -> Self {
        let list_layout =
            gpu.bind_layout(wgpu::ShaderStages::COMPUTE, &[Slot::Buffer { read_only: true }]);
        let layout = gpu.pipeline_layout(&[
            Some(&planes::source_layout(gpu)),
            Some(&planes::destination_layout(gpu)),
            Some(&list_layout),
        ]);
        let pipeline = gpu.compute_pipeline(&gpu.shader(label, &assemble(source)), "main", &layout);
        Self { gpu: gpu.clone(), pipeline, list_layout, entries_per_workgroup }
    }

    fn run<T: Pod>(&self, list: &[T], source: &Plane, destination: &Plane) -> Result<(), GpuError> {
        for batch in list.chunks(WORKGROUPS_PER_SUBMISSION * self.entries_per_workgroup) {
            let buffer = self.gpu.storage_buffer(batch);
            let mut encoder = self.gpu.encoder();
            let mut pass = encoder.begin_compute_pass(&Default::default());
            pass.set_pipeline(&self.pipeline);
            pass.set_bind_group(0, &source.as_source, &[]);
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

    /// The source is not read, but one plane may not be bound both ways.
    fn run_in_place<T: Pod>(&self, list: &[T], planes: &Planes) -> Result<(), GpuError> {
        self.run(list, planes.spare(), planes.current())
    }
}

fn assemble(source: &str) -> String {
    [PLANE_WGSL, PATCH_WGSL, source].concat()
}

pub struct Editor {
    soup: Writer,
    edit: Writer,
    mover: Writer,
}

impl Editor {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            soup: Writer::new(gpu, "soup", SOUP_WGSL, 1),
            edit: Writer::new(gpu, "edit", EDIT_WGSL, 64),
            mover: Writer::new(gpu, "move", MOVE_WGSL, 1),
        }
    }

    /// Overwrites the tiles under the grid's soup, or with no soup clears those that are occupied.
    pub fn sow(
        &self,
        tiles: &mut TileMap,
        planes: &Planes,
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
            spot: planes.atlas.spot_of(tile),
        };
        self.soup.run_in_place(&patches.iter().map(sowing).collect::<Vec<_>>(), planes)?;
        tiles.note_edits(patches.into_iter().map(|(tile, _)| tile));
        Ok(())
    }

    pub fn paint(&self, words: &[TileWord], alive: bool, planes: &Planes) -> Result<(), GpuError> {
        let edit = |&TileWord { tile, word, row, cells }| {
            let [x, y] = planes.atlas.spot_of(tile).corner();
            WordEdit { at: [x + word, y + row], mask: cells, cells: if alive { cells } else { 0 } }
        };
        self.edit.run_in_place(&words.iter().map(edit).collect::<Vec<_>>(), planes)
    }

    /// Adds the moving cells to the new planes, whose pages must be present.
    pub fn carry(
        &self,
        moves: &[Move],
        (old_tiles, old_planes): (&TileMap, &Planes),
        (tiles, planes): (&mut TileMap, &Planes),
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
                    old_spot: old_planes.atlas.spot_of(old_tile),
                    spot: planes.atlas.spot_of(tile),
                });
                pieces_in[tile] += 1;
            }
        }
        tiles.note_edits((0..pieces_in.len()).filter(|&tile| pieces_in[tile] > 0));
        rounds
            .iter()
            .try_for_each(|round| self.mover.run(round, old_planes.current(), planes.current()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gpu::checks::assert_twin;

    #[test]
    fn structs_match_their_twins() {
        assert_twin!(&assemble(SOUP_WGSL), Patch { first, last });
        assert_twin!(&assemble(SOUP_WGSL), Sowing { area, corner, keys, threshold, spot });
        assert_twin!(&assemble(EDIT_WGSL), WordEdit { at, mask, cells });
        assert_twin!(&assemble(MOVE_WGSL), Piece { area, old_first, old_spot, spot });
    }
}
