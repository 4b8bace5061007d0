//! Taking pages as a pattern spreads, and giving them back as it leaves.

use std::collections::BTreeSet;
use std::ops::Range;

use bytemuck::Zeroable;

use super::{PagePlace, Storage, TILE_SIDE, Tally, TileMap};
use crate::engine::EngineError;
use crate::grid::Rect;

/// How many generations may pass between two calls of [`TileMap::keep_margins`]. No cell gets
/// further than this from the occupied pages, and every one of those has a page on each side.
pub const GENERATIONS_PER_MARGIN: u64 = TILE_SIDE as u64;

impl TileMap {
    /// Surrounds each occupied page with pages, and frees the rest. Every tile must be counted, and the
    /// margins hold from the generation of that count.
    pub fn keep_margins(&mut self, storage: &mut impl Storage) -> Result<(), EngineError> {
        let mut absent = BTreeSet::new();
        for &slot in &self.filled_or_emptied {
            if self.is_occupied(slot) {
                absent.extend(self.pages.absent_around(slot));
            } else {
                self.perhaps_spare.extend(self.pages.around(slot));
            }
        }
        for slot in std::mem::take(&mut self.perhaps_spare) {
            if self.pages.around(slot).any(|slot| self.is_occupied(slot)) {
                continue;
            }
            // An awake tile may still have cells in the other generation's storage.
            let tiles = self.tiles_of(slot);
            if [&self.awake, &self.perhaps_awake]
                .iter()
                .any(|it| it.contains_any_in_range(tiles.clone()))
            {
                self.perhaps_spare.insert(slot);
            } else {
                self.pages.remove(slot);
                self.uncounted.remove_range(tiles);
                self.filled_or_emptied.remove(&slot);
            }
        }
        self.add_pages(absent, storage)?;
        self.filled_or_emptied.clear();
        Ok(())
    }

    /// Adds whichever of these pages are absent, or none if that is too many.
    pub fn add_pages(
        &mut self,
        places: impl IntoIterator<Item = PagePlace>,
        storage: &mut impl Storage,
    ) -> Result<(), EngineError> {
        let absent = self.absent_among(places)?;
        let slots = self.pages.slots_after_adding(absent.len());
        storage.reserve(slots, self.most_slots())?;
        self.grow_to(slots);
        for place in absent {
            let slot = self.pages.add(place);
            self.perhaps_spare.insert(slot);
            // A change next door could not wake these tiles while they were absent.
            self.awake.insert_range(self.tiles_of(slot));
        }
        Ok(())
    }

    /// Stops as soon as they are too many.
    pub(super) fn absent_among(
        &self,
        places: impl IntoIterator<Item = PagePlace>,
    ) -> Result<BTreeSet<PagePlace>, EngineError> {
        let mut absent = BTreeSet::new();
        for place in places.into_iter().filter(|&place| self.pages.slot_of(place).is_none()) {
            absent.insert(place);
            self.check_slots(self.pages.slots_after_adding(absent.len()))?;
        }
        Ok(absent)
    }

    /// Adds the pages under a rectangle inside the grid.
    pub fn add_pages_in(
        &mut self,
        rect: Rect,
        storage: &mut impl Storage,
    ) -> Result<(), EngineError> {
        let [first, last] =
            [rect.top_left, rect.bottom_right()].map(|cell| self.tiling.locate(cell).0);
        let pages_along = |axis: usize| last[axis].abs_diff(first[axis]) as usize + 1;
        self.check_slots(pages_along(0).saturating_mul(pages_along(1)))?;
        let rows = first[1]..=last[1];
        self.add_pages(rows.flat_map(|y| (first[0]..=last[0]).map(move |x| [x, y])), storage)
    }

    /// The most slots that the memory limit allows.
    fn most_slots(&self) -> usize {
        if self.grid.is_bounded() {
            return 1;
        }
        // Tiles are numbered in 32 bits.
        let tiles =
            (self.limit.mebibytes.saturating_mul(1 << 20) / self.bytes_per_tile()).min(1 << 31);
        tiles as usize / self.tiling.tiles_per_page()
    }

    pub(super) fn check_slots(&self, slots: usize) -> Result<(), EngineError> {
        if slots > self.most_slots() {
            return Err(EngineError::OverMemoryLimit(self.limit.mebibytes));
        }
        Ok(())
    }

    pub(super) fn grow_to(&mut self, slots: usize) {
        let tiles = slots * self.tiling.tiles_per_page();
        self.tallies.resize(tiles, Tally::zeroed());
        for set in
            [&mut self.awake, &mut self.perhaps_awake, &mut self.uncounted, &mut self.undrawn]
        {
            set.grow(tiles);
        }
    }

    fn tiles_of(&self, slot: u32) -> Range<usize> {
        let per_page = self.tiling.tiles_per_page();
        slot as usize * per_page..(slot as usize + 1) * per_page
    }

    fn is_occupied(&self, slot: u32) -> bool {
        self.tallies[self.tiles_of(slot)].iter().any(|tally| tally.population > 0)
    }
}
