//! Stats that are added up on the device, while stepping goes on.

use std::collections::HashMap;

use bytemuck::{Pod, Zeroable};

use super::boards::Boards;
use super::counter::TALLY_WGSL;
use super::layout::AtlasSlot;
use super::reader::{List, Reader};
use crate::engine::stats::Projection;
use crate::engine::tiles::TileMap;
use crate::engine::{Answer, Pending, Stats};
use crate::gpu::{Gpu, GpuError, Submission};
use crate::grid::Grid;

const STATS_WGSL: &str = include_str!("../../../shaders/stats.wgsl");

/// Twin: `shaders/stats.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Entry {
    atlas_slot: AtlasSlot,
    columns: u32,
    rows: u32,
}

/// Tiles to add up.
#[derive(Clone)]
pub struct TileLists {
    lists: Vec<List>,
    /// For each projection, its axis and the coordinate at which it starts.
    projections: Vec<(usize, i64)>,
}

impl TileLists {
    fn new(gpu: &Gpu, tiles: &TileMap, boards: &Boards) -> Result<Self, GpuError> {
        let (mut numbers, mut projections) = (HashMap::new(), Vec::new());
        let entry = |tile| {
            let corner = tiles.rect_of(tile).top_left.coordinates();
            let [columns, rows] = [0, 1].map(|axis| {
                *numbers.entry((axis, corner[axis])).or_insert_with_key(|&start| {
                    projections.push(start);
                    projections.len() as u32 - 1
                })
            });
            Entry { atlas_slot: boards.atlas.atlas_slot_of(tile), columns, rows }
        };
        let lists = List::all(gpu, &Vec::from_iter(tiles.perhaps_occupied().map(entry)))?;
        Ok(Self { lists, projections })
    }
}

/// The shader that adds tallies up.
pub struct Totals {
    gpu: Gpu,
    reader: Reader,
}

/// Stats that are in flight, behind the work on the pyramid.
pub struct PendingStats {
    grid: Grid,
    projections: Vec<(usize, i64)>,
    pyramid: Vec<Submission>,
    totals: Submission,
}

impl Totals {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            gpu: gpu.clone(),
            reader: Reader::new(gpu, "stats", &[TALLY_WGSL, STATS_WGSL].concat()),
        }
    }

    pub fn begin(
        &self,
        tiles: &TileMap,
        boards: &mut Boards,
        pyramid: Vec<Submission>,
    ) -> Result<PendingStats, GpuError> {
        let is_all = tiles.grid().is_bounded() && tiles.uncounted().is_full();
        let kept = boards.all_for_totals.clone().filter(|_| is_all);
        let all = kept.map_or_else(|| TileLists::new(&self.gpu, tiles, boards), Ok)?;
        if is_all {
            boards.all_for_totals.get_or_insert_with(|| all.clone());
        }
        let bytes = size_of::<u64>() + all.projections.len().max(1) * size_of::<u128>();
        let totals = self.reader.submit(boards.current(), &all.lists, bytes)?;
        Ok(PendingStats { grid: tiles.grid(), projections: all.projections, pyramid, totals })
    }
}

impl Pending<Stats> for PendingStats {
    fn is_ready(&self) -> bool {
        self.totals.is_done()
    }

    fn wait(self: Box<Self>) -> Answer<Stats> {
        let completion = self.totals.wait()?;
        let (words, mut took) = (completion.results::<u64>(), completion.took);
        for submission in self.pyramid {
            took += submission.wait()?.took;
        }
        let mut axes = Projection::along_axes(self.grid);
        for ((axis, start), &halves) in
            self.projections.into_iter().zip(words[1..].as_chunks::<2>().0)
        {
            if let places @ 1.. = bytemuck::cast::<_, u128>(halves) {
                axes[axis].add(start, places);
            }
        }
        Ok((Stats::new(words[0], axes), took))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gpu::checks::assert_twin;

    #[test]
    fn the_entry_matches_its_twin() {
        let source = super::super::board_wgsl(2) + TALLY_WGSL + STATS_WGSL;
        assert_twin!(&source, Entry { atlas_slot, columns, rows });
    }
}
