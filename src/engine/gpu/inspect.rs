//! Looking at some of the cells, at a cost that goes by their number and not by the grid.

use std::collections::BTreeSet;

use super::GpuEngine;
use super::boards::Sheaf;
use super::measurer::Measure;
use crate::engine::EngineError;
use crate::engine::tiles::Patch;
use crate::grid::{Cells, Rect};

/// Rectangles must lie inside the grid. All but [`Self::measure`] go by the generation on show.
impl GpuEngine {
    /// How many tiles [`Self::cells_in`] would fetch.
    pub fn occupied_tiles_in(&self, rect: Rect) -> usize {
        self.shown_tiles().occupied_parts_of(rect).len()
    }

    pub fn cells_in(&self, rect: Rect) -> Result<Cells, EngineError> {
        let parts = self.shown_tiles().occupied_parts_of(rect);
        Ok(self.shown().read(&self.gpu, parts.into_iter().map(|(tile, _)| tile))?.inside(rect))
    }

    /// The cells in whose places `mask` has one.
    pub fn cells_under(&self, mask: &Cells) -> Result<Cells, EngineError> {
        let parts = mask.runs().flat_map(|run| self.shown_tiles().parts_of(run.rect()));
        let tiles: BTreeSet<_> = parts.map(|(tile, _)| tile).collect();
        Ok(self.shown().read(&self.gpu, tiles.into_iter())?.under(mask))
    }

    /// Tiles that lie wholly inside and have been counted cost nothing.
    pub fn population_in(&self, rect: Rect) -> Result<u64, EngineError> {
        let tiles = self.shown_tiles();
        let (known, rest): (Vec<_>, Vec<_>) = tiles
            .occupied_parts_of(rect)
            .into_iter()
            .partition(|&(tile, _)| !tiles.uncounted()[tile] && rect.encloses(tiles.rect_of(tile)));
        let known: u64 = known.iter().map(|&(tile, _)| u64::from(tiles.population_of(tile))).sum();
        Ok(known + self.measurer.measure(self.shown(), &rest)?.population)
    }

    /// Of the whole of the newest generation.
    pub fn measure(&self) -> Result<Measure, EngineError> {
        let parts: Vec<_> = self.tiles.perhaps_occupied().map(|it| (it, Patch::WHOLE)).collect();
        Ok(self.measurer.measure(self.newest(), &parts)?)
    }

    pub fn is_pinned(&self) -> bool {
        self.pinned.is_some()
    }

    pub(super) fn newest(&self) -> Sheaf<'_> {
        Sheaf { board: self.boards.current(), atlas: self.boards.atlas, tiles: &self.tiles }
    }

    pub(super) fn shown(&self) -> Sheaf<'_> {
        match self.boards.saved.as_ref().zip(self.pinned.as_ref()) {
            Some((board, tiles)) => Sheaf { board, tiles, ..self.newest() },
            None => self.newest(),
        }
    }
}
