//! Combining, cutting and turning sets of cells, a tile at a time.

use std::collections::BTreeMap;

use super::{BitPlane, Block, Cells, TILE_SIDE, TilePlace};
use crate::grid::{Point, Rect, Run};
use crate::progress::{Cancelled, Progress};

impl Cells {
    /// Every cell of the rectangle, alive.
    pub fn filling(rect: Rect) -> Self {
        let mut cells = Self::default();
        for y in rect.top_left.y..=rect.bottom_right().y {
            let start = Point::new(rect.top_left.x, y);
            cells.set_run(Run { start, length: rect.size.width, state: 1 });
        }
        cells
    }

    /// Hands the set over in parts that are quick to deal with, reporting the cells that are done.
    pub fn for_each_part<E: From<Cancelled>>(
        &self,
        progress: &Progress,
        mut take: impl FnMut(&Self) -> Result<(), E>,
    ) -> Result<(), E> {
        const TILES_PER_PART: usize = 4096;
        if self.tiles.len() <= TILES_PER_PART {
            return take(self);
        }
        let mut tiles = self.tiles.iter().map(|(&place, tile)| (place, tile.clone()));
        for done in (0..self.tiles.len()).step_by(TILES_PER_PART) {
            let [done, total] =
                [done, self.tiles.len()].map(|it| it as u64 * TILE_SIDE.pow(2) as u64);
            progress.report(done, total)?;
            take(&Self::of_tiles(tiles.by_ref().take(TILES_PER_PART)))?;
        }
        Ok(())
    }

    pub fn state_at(&self, point: Point) -> u8 {
        let (place, row, bit) = TilePlace::of(point);
        self.tiles.get(&place).map_or(0, |tile| tile.state(row, bit))
    }

    /// The same places, all in one state.
    pub fn in_state(&self, state: u8) -> Self {
        Self::of_tiles(self.tiles.iter().map(|(&place, tile)| {
            let plane = |plane| if state >> plane & 1 == 1 { tile.occupied_rows() } else { [0; _] };
            (place, Block((0..u8::BITS - state.leading_zeros()).map(plane).collect()))
        }))
    }

    /// Those in the rectangle.
    pub fn inside(&self, rect: Rect) -> Self {
        let (first, last) = (rect.top_left, rect.bottom_right());
        self.masked(|place| {
            let corner = place.top_left();
            let before = |x: i64| x.saturating_sub(corner.x).clamp(0, TILE_SIDE) as u32;
            let columns = u64::MAX.unbounded_shl(before(first.x))
                & !u64::MAX.unbounded_shl(before(last.x + 1));
            std::array::from_fn(|row| {
                if (first.y..=last.y).contains(&(corner.y + row as i64)) { columns } else { 0 }
            })
        })
    }

    /// Those in whose places `other` has a cell.
    pub fn under(&self, other: &Self) -> Self {
        self.masked(|place| other.occupied_in(place))
    }

    /// Those in whose places `other` has none.
    pub fn without(&self, other: &Self) -> Self {
        self.masked(|place| other.occupied_in(place).map(|row| !row))
    }

    /// Both sets, with the states of `top` where they meet.
    pub fn overlaid(&self, top: &Self) -> Self {
        let mut tiles = self.without(top).tiles;
        for (&place, Block(planes)) in &top.tiles {
            let Block(joined) = tiles.entry(place).or_default();
            joined.resize(joined.len().max(planes.len()), [0; _]);
            for (row, bits) in joined.as_flattened_mut().iter_mut().zip(planes.as_flattened()) {
                *row |= bits;
            }
        }
        Self::of_tiles(tiles)
    }

    /// With x and y swapped.
    pub fn transposed(&self) -> Self {
        self.rearranged(|at| TilePlace { row: at.column, column: at.row }, transpose)
    }

    /// With each x turned into −1 − x.
    pub fn mirrored(&self) -> Self {
        self.rearranged(
            |at| TilePlace { column: -1 - at.column, ..at },
            |plane| plane.map(u64::reverse_bits),
        )
    }

    fn occupied_in(&self, place: TilePlace) -> BitPlane {
        self.tiles.get(&place).map_or([0; _], Block::occupied_rows)
    }

    fn masked(&self, mask_of: impl Fn(TilePlace) -> BitPlane) -> Self {
        Self::of_tiles(self.tiles.iter().map(|(&place, Block(planes))| {
            let mask = mask_of(place);
            let keep = |plane: &BitPlane| std::array::from_fn(|row| plane[row] & mask[row]);
            (place, Block(planes.iter().map(keep).collect()))
        }))
    }

    fn rearranged(
        &self,
        moved: fn(TilePlace) -> TilePlace,
        turned: fn(BitPlane) -> BitPlane,
    ) -> Self {
        Self::of_tiles(self.tiles.iter().map(|(&place, Block(planes))| {
            (moved(place), Block(planes.iter().copied().map(turned).collect()))
        }))
    }

    fn of_tiles(tiles: impl IntoIterator<Item = (TilePlace, Block)>) -> Self {
        let trimmed = |(place, Block(mut planes)): (TilePlace, Block)| {
            while planes.pop_if(|plane| *plane == [0; _]).is_some() {}
            (!planes.is_empty()).then_some((place, Block(planes)))
        };
        let tiles: BTreeMap<_, _> = tiles.into_iter().filter_map(trimmed).collect();
        Self { planes: tiles.values().map(|tile| tile.0.len()).sum(), tiles }
    }
}

/// Swaps the two blocks off the diagonal, then does the same within every block, and so on down.
fn transpose(mut rows: BitPlane) -> BitPlane {
    for side in [32, 16, 8, 4, 2, 1] {
        let left_halves = u64::MAX / ((1 << side) + 1);
        for upper in (0..rows.len()).filter(|row| row & side == 0) {
            let difference = (rows[upper] >> side ^ rows[upper + side]) & left_halves;
            rows[upper] ^= difference << side;
            rows[upper + side] ^= difference;
        }
    }
    rows
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Size;
    use proptest::prelude::*;

    fn some_cells() -> impl Strategy<Value = Cells> {
        let runs = prop::collection::vec((-90i64..90, -70i64..-58, 1u64..80, 1u8..6), 0..20);
        runs.prop_map(|runs| {
            let mut cells = Cells::default();
            for (x, y, length, state) in runs {
                cells.set_run(Run { start: Point::new(x, y), length, state });
            }
            cells
        })
    }

    proptest! {
        #![proptest_config(crate::seeded_cases())]
        #[test]
        fn tiles_give_what_single_cells_do(
            ours in some_cells(),
            theirs in some_cells(),
            (x, y, width, height) in (-90i64..90, -70i64..-60, 1u64..150, 1u64..9),
        ) {
            let rect = Rect { top_left: Point::new(x, y), size: Size::new(width, height) };
            let kept = |keeps: &dyn Fn(Point) -> bool| -> Cells {
                ours.with_states().filter(|&(cell, _)| keeps(cell)).collect()
            };
            prop_assert_eq!(ours.inside(rect), kept(&|cell| rect.contains(cell)));
            prop_assert_eq!(ours.under(&Cells::filling(rect)), ours.inside(rect));
            prop_assert_eq!(ours.without(&theirs), kept(&|cell| theirs.state_at(cell) == 0));
            let both = || ours.with_states().chain(theirs.with_states());
            prop_assert_eq!(ours.overlaid(&theirs), both().collect());
            prop_assert_eq!(ours.in_state(6), ours.iter().map(|cell| (cell, 6)).collect());
            let moved = |to: fn(Point) -> Point| -> Cells {
                ours.with_states().map(|(cell, state)| (to(cell), state)).collect()
            };
            prop_assert_eq!(ours.transposed(), moved(|cell| Point::new(cell.y, cell.x)));
            prop_assert_eq!(ours.mirrored(), moved(|cell| Point::new(-1 - cell.x, cell.y)));
        }
    }
}
