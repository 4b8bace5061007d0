//! Which tiles a pass can leave out.
//!
//! A pass steps some generations at once. If it left a tile and the cells near it as they were, the
//! next pass of the same kind would do so too, and the tile sleeps until a change comes near.

use fixedbitset::FixedBitSet;

use super::{PassKind, Patch, TILE_SIDE, TileAt, TileMap};

/// The most generations in a pass, and so the furthest that a change can reach in one.
pub const MAX_DEPTH: u32 = 16;

impl TileMap {
    /// The tiles that a pass of this kind must step, beside any that passes in flight leave awake.
    pub fn awake_for(&mut self, kind: &PassKind) -> &FixedBitSet {
        if self.last_pass.replace(kind.clone()).as_ref() != Some(kind) && !self.awake.is_full() {
            let mut awake = std::mem::take(&mut self.awake);
            for tile in self.perhaps_occupied() {
                let counted = Patch::around(self.tallies[tile].projections());
                let cells = counted.filter(|_| !self.uncounted[tile]).unwrap_or(Patch::WHOLE);
                awake.extend(self.tiles_near(tile, cells, MAX_DEPTH));
            }
            self.awake = awake;
        }
        &self.awake
    }

    /// None if anything but passes of one kind and edits has happened since.
    pub fn last_pass(&self) -> Option<&PassKind> {
        self.last_pass.as_ref()
    }

    pub fn awake(&self) -> &FixedBitSet {
        &self.awake
    }

    /// Ends some passes. `changed` may hold tiles that did not change.
    pub fn note_passes(&mut self, changed: &FixedBitSet, awake: FixedBitSet) {
        self.uncounted.union_with(changed);
        self.undrawn.union_with(changed);
        self.awake = awake;
    }

    pub fn perhaps_awake(&self) -> &FixedBitSet {
        &self.perhaps_awake
    }

    /// Takes every tile that passes in flight may leave awake to be so.
    pub fn wake_all_in_doubt(&mut self) {
        self.awake.union_with(&self.perhaps_awake);
        self.perhaps_awake.clear();
    }

    /// Ends passes of which nothing is known yet, but that no change in them spreads further than a tile.
    /// `left_awake` is what the passes in flight before them did, if that has come in.
    pub fn note_passes_in_flight(&mut self, left_awake: Option<&FixedBitSet>) {
        let mut from = self.awake.clone();
        from.union_with(left_awake.unwrap_or(&self.perhaps_awake));
        self.perhaps_awake.clear();
        if self.grid.is_bounded() && 9 * from.count_ones(..) >= self.len() {
            self.perhaps_awake.insert_range(..);
        } else {
            let near = from.ones().flat_map(|tile| self.tiles_near(tile, Patch::WHOLE, TILE_SIDE));
            self.perhaps_awake.extend(Vec::from_iter(near));
        }
        self.awake.clear();
        for set in [&mut self.uncounted, &mut self.undrawn, &mut self.changed_since_count] {
            set.union_with(&self.perhaps_awake);
        }
    }

    /// Lets an empty tile sleep if no cell is near it, for an engine that keeps only one generation of a
    /// sleeping tile. The grid must be the open plane, and every tile counted.
    pub fn let_sleep_if_alone(&mut self, tile: usize) {
        let is_near = |side: i32| {
            let way = [side % 3 - 1, side / 3 - 1];
            let beside =
                self.pages.beside(tile as u32, way).map(|slot| self.tallies[slot as usize]);
            beside.and_then(|tally| Patch::around(tally.projections())).is_some_and(|cells| {
                (0..2).all(|axis| match way[axis] {
                    -1 => cells.last[axis] >= TILE_SIDE - MAX_DEPTH,
                    1 => cells.first[axis] < MAX_DEPTH,
                    _ => true,
                })
            })
        };
        let is_alone = !(0..9).any(is_near);
        self.awake.set(tile, self.awake[tile] && !is_alone);
    }

    /// For a bounded grid.
    pub fn wake_all(&mut self) {
        self.awake.insert_range(..);
    }

    /// Ends passes over every tile, all awake, that did not look for changes.
    pub fn note_dense_passes(&mut self) {
        for set in [&mut self.uncounted, &mut self.undrawn] {
            set.insert_range(..);
        }
    }

    pub fn note_edits(&mut self, tiles: impl IntoIterator<Item = usize>) {
        let mut edited = FixedBitSet::with_capacity(self.len());
        edited.extend(tiles);
        let mut awake = self.awake.clone();
        for tile in edited.ones() {
            awake.extend(self.tiles_near(tile, Patch::WHOLE, MAX_DEPTH));
        }
        self.note_passes(&edited, awake);
    }

    /// The tiles within `reach` cells of part of one. Twin: `shaders/step/awake_tiles.wgsl`.
    pub fn tiles_near(&self, tile: usize, patch: Patch, reach: u32) -> impl Iterator<Item = usize> {
        let TileAt { slot, index } = self.tiling.tile_at(tile);
        let [columns, rows] = [0, 1].map(|axis| {
            let (along, start) = (self.tiling.axes[axis], index[axis] * TILE_SIDE);
            let last = (start + patch.last[axis]).min(along.length - 1);
            along.tiles_over(
                (start + patch.first[axis]) as i32 - reach as i32,
                (last + reach) as i32,
            )
        });
        rows.flat_map(move |(y, row)| {
            columns.clone().filter_map(move |(x, column)| {
                let slot = self.pages.beside(slot, [x, y])?;
                Some(self.tiling.number(TileAt { slot, index: [column, row] }))
            })
        })
    }
}
