//! The cells that a script is reading and writing one by one, so that it need not ask for each.

use rustc_hash::FxHashMap;

use crate::grid::{Cells, Point, Rect, Size, States};

const SIDE: usize = 128;
/// About 37 MiB.
const MAX_TILES: usize = 2048;

struct Tile {
    corner: Point,
    states: Vec<u8>,
    /// For each row, the cells that have been set.
    written: Box<[u128; SIDE]>,
    /// Whether the others have been fetched.
    is_read: bool,
}

/// A write-back cache of square tiles, a byte a cell.
#[derive(Default)]
pub struct CellCache {
    tiles: Vec<Tile>,
    indices: FxHashMap<Point, usize>,
    /// The index of the tile that was last used.
    last: usize,
    has_changes: bool,
}

impl CellCache {
    pub fn tile_around(cell: Point) -> Rect {
        let top_left = cell.coordinates().map(|it| it & !(SIDE as i64 - 1)).into();
        Rect { top_left, size: Size::new(SIDE as u64, SIDE as u64) }
    }

    /// With the cell's column and row in it.
    fn tile_of(&mut self, cell: Point) -> (&mut Tile, usize, usize) {
        let corner = Self::tile_around(cell).top_left;
        if self.tiles.get(self.last).is_none_or(|tile| tile.corner != corner) {
            self.last = *self.indices.entry(corner).or_insert_with(|| {
                let (states, written) = (vec![0; SIDE * SIDE], Box::new([0; SIDE]));
                self.tiles.push(Tile { corner, states, written, is_read: false });
                self.tiles.len() - 1
            });
        }
        let Point { x, y } = cell - corner;
        (&mut self.tiles[self.last], x as usize, y as usize)
    }

    pub fn is_full(&self) -> bool {
        self.tiles.len() >= MAX_TILES
    }

    /// None until the cell has been set, or its tile [filled](Self::fill).
    pub fn get(&mut self, cell: Point) -> Option<u8> {
        let (tile, x, y) = self.tile_of(cell);
        (tile.is_read || tile.written[y] >> x & 1 == 1).then(|| tile.states[y * SIDE + x])
    }

    /// Takes in a tile's cells, counted from `origin`, which is in it.
    pub fn fill(&mut self, origin: Point, cells: &Cells) {
        let (tile, left, top) = self.tile_of(origin);
        for (cell, state) in cells.with_states() {
            let (x, y) = (left + cell.x as usize, top + cell.y as usize);
            if tile.written[y] >> x & 1 == 0 {
                tile.states[y * SIDE + x] = state;
            }
        }
        tile.is_read = true;
    }

    pub fn set(&mut self, cell: Point, state: u8) {
        let (tile, x, y) = self.tile_of(cell);
        tile.states[y * SIDE + x] = state;
        tile.written[y] |= 1 << x;
        self.has_changes = true;
    }

    /// The places that have been set, and their cells. If there are any, it is empty afterwards.
    pub fn take_changes(&mut self) -> Option<(Cells, Cells)> {
        if !self.has_changes {
            return None;
        }
        let (mut mask, mut cells) = (Cells::default(), Cells::default());
        for tile in std::mem::take(self).tiles {
            for (index, states) in tile.states.chunks(64).enumerate() {
                let (x, y) = (index * 64 % SIDE, index * 64 / SIDE);
                let written = (tile.written[y] >> x) as u64;
                if written == 0 {
                    continue;
                }
                let start = tile.corner + Point::new(x as i64, y as i64);
                mask.set_bits(start, written, 1);
                let planes_used = states.iter().fold(0, |any, state| any | state);
                for plane in (0..States::MAX_PLANES).filter(|plane| planes_used >> plane & 1 == 1) {
                    let bits =
                        states.iter().rfold(0, |bits, it| bits << 1 | u64::from(it >> plane & 1));
                    cells.add_to_plane(plane, start, bits & written);
                }
            }
        }
        Some((mask, cells))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded_cases())]
        #[test]
        fn the_changes_are_the_last_state_of_each_cell_that_was_set(
            writes in prop::collection::vec((-140i64..140, -3i64..3, any::<u8>()), 1..200),
        ) {
            let (mut cache, mut expected) = (CellCache::default(), HashMap::new());
            for &(x, y, state) in &writes {
                cache.set(Point::new(x, y), state);
                expected.insert(Point::new(x, y), state);
            }
            cache.fill(Point::ORIGIN, &Cells::filling(CellCache::tile_around(Point::ORIGIN)));
            prop_assert_eq!(cache.get(Point::new(5, 5)), Some(1));
            let (mask, cells) = cache.take_changes().unwrap();
            prop_assert_eq!(mask, expected.keys().copied().collect::<Cells>());
            prop_assert_eq!(cells, expected.into_iter().collect::<Cells>());
        }
    }
}
