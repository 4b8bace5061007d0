//! Combining, cutting and turning sets of tiles, a tile at a time.

use std::collections::BTreeMap;

use super::tiles::{BitPlane, TILE_SIDE, Tile, TilePlace, TileSet};
use crate::grid::states::replace_states;
use crate::grid::{Point, Rect, States};

impl TileSet {
    pub fn state_at(&self, point: Point) -> u8 {
        let (place, row, bit) = TilePlace::of(point);
        self.tiles.get(&place).map_or(0, |tile| tile.state(row, bit))
    }

    pub fn in_state(&self, state: u8) -> Self {
        Self::of_tiles(self.tiles.iter().map(|(&place, tile)| {
            let plane = |plane| if state >> plane & 1 == 1 { tile.occupied_rows() } else { [0; _] };
            (place, Tile((0..u8::BITS - state.leading_zeros()).map(plane).collect()))
        }))
    }

    pub fn map_states(&self, new: impl Fn(u8) -> u8) -> Self {
        Self::of_tiles(self.tiles.iter().map(|(&place, Tile(planes))| {
            let rows: [_; TILE_SIDE as usize] =
                std::array::from_fn(|row| replace_states(planes.iter().map(|it| it[row]), &new));
            (place, Tile((0..States::MAX_PLANES).map(|plane| rows.map(|row| row[plane])).collect()))
        }))
    }

    pub fn in_states(&self, state_at: impl Fn(Point) -> u8) -> Self {
        Self::of_tiles(self.tiles.iter().map(|(&place, tile)| {
            let mut planes: Vec<BitPlane> = vec![[0; _]; States::MAX_PLANES];
            for (y, mut left) in tile.occupied_rows().into_iter().enumerate() {
                while left != 0 {
                    let x = left.trailing_zeros();
                    let state = state_at(place.top_left() + Point::new(x.into(), y as i64));
                    for (plane, rows) in planes.iter_mut().enumerate() {
                        rows[y] |= u64::from(state >> plane & 1) << x;
                    }
                    left &= left - 1;
                }
            }
            (place, Tile(planes))
        }))
    }

    pub fn inside(&self, rect: Rect) -> Self {
        let (first, last) = (rect.top_left, rect.bottom_right());
        let [from, to] = [first, last].map(|cell| TilePlace::of(cell).0);
        let near = self.tiles.range(from..=to.max(from));
        let near = near.filter(|(place, _)| (from.column..=to.column).contains(&place.column));
        Self::masked(near, |place| {
            let corner = place.top_left();
            let before = |x: i64| x.saturating_sub(corner.x).clamp(0, TILE_SIDE) as u32;
            let columns = u64::MAX.unbounded_shl(before(first.x))
                & !u64::MAX.unbounded_shl(before(last.x + 1));
            std::array::from_fn(|row| {
                if (first.y..=last.y).contains(&(corner.y + row as i64)) { columns } else { 0 }
            })
        })
    }

    pub fn under(&self, other: &Self) -> Self {
        Self::masked(&self.tiles, |place| other.occupied_in(place))
    }

    pub fn without(&self, other: &Self) -> Self {
        Self::masked(&self.tiles, |place| other.occupied_in(place).map(|row| !row))
    }

    pub fn overlaid(&self, top: &Self) -> Self {
        let mut tiles = self.without(top).tiles;
        for (&place, Tile(planes)) in &top.tiles {
            let Tile(joined) = tiles.entry(place).or_default();
            joined.resize(joined.len().max(planes.len()), [0; _]);
            for (row, bits) in joined.as_flattened_mut().iter_mut().zip(planes.as_flattened()) {
                *row |= bits;
            }
        }
        Self::of_tiles(tiles)
    }

    pub fn transposed(&self) -> Self {
        self.rearranged(|at| TilePlace { row: at.column, column: at.row }, transpose)
    }

    pub fn mirrored(&self) -> Self {
        self.rearranged(
            |at| TilePlace { column: -1 - at.column, ..at },
            |plane| plane.map(u64::reverse_bits),
        )
    }

    fn occupied_in(&self, place: TilePlace) -> BitPlane {
        self.tiles.get(&place).map_or([0; _], Tile::occupied_rows)
    }

    fn masked<'a>(
        tiles: impl IntoIterator<Item = (&'a TilePlace, &'a Tile)>,
        mask_of: impl Fn(TilePlace) -> BitPlane,
    ) -> Self {
        Self::of_tiles(tiles.into_iter().map(|(&place, Tile(planes))| {
            let mask = mask_of(place);
            let keep = |plane: &BitPlane| std::array::from_fn(|row| plane[row] & mask[row]);
            (place, Tile(planes.iter().map(keep).collect()))
        }))
    }

    fn rearranged(
        &self,
        moved: fn(TilePlace) -> TilePlace,
        turned: fn(BitPlane) -> BitPlane,
    ) -> Self {
        Self::of_tiles(self.tiles.iter().map(|(&place, Tile(planes))| {
            (moved(place), Tile(planes.iter().copied().map(turned).collect()))
        }))
    }

    pub fn of_tiles(tiles: impl IntoIterator<Item = (TilePlace, Tile)>) -> Self {
        let trimmed = |(place, Tile(mut planes)): (TilePlace, Tile)| {
            while planes.pop_if(|plane| *plane == [0; _]).is_some() {}
            (!planes.is_empty()).then_some((place, Tile(planes)))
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
