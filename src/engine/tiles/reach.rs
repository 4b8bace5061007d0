//! Which tiles a rule of long range steps, and in what pieces.
//!
//! Its cells can jump several tiles at once, so a pass steps every tile within reach of an occupied
//! cell, as the last count has them. Only empty space sleeps.

use fixedbitset::FixedBitSet;

use super::{PagePlace, Patch, Storage, TILE_SIDE, TileAt, TileMap};
use crate::engine::EngineError;
use crate::grid::{Point, Rect};
use crate::rule::Larger;

/// Awake tiles that lie close together, and the rectangle around them.
pub struct Region {
    pub rect: Rect,
    pub tiles: Vec<usize>,
}

impl TileMap {
    /// Wakes the tiles that can be occupied within some generations, and returns them. Others may
    /// be awake too, until a pass has emptied their spare storage. Every tile must be counted.
    pub fn wake_in_reach(
        &mut self,
        larger: &Larger,
        generations: u32,
        storage: &mut impl Storage,
    ) -> Result<FixedBitSet, EngineError> {
        let reach = larger.stencil.reach() * generations;
        if !self.grid.is_bounded() {
            self.keep_margins(storage)?;
            let pages = self.in_reach(reach).map(|(page, _)| page);
            let absent = self.absent_among(pages)?;
            self.add_pages(absent, storage)?;
        }
        let mut reached = FixedBitSet::with_capacity(self.len());
        if larger.has_b0() {
            reached.insert_range(..);
        } else {
            reached.extend(self.in_reach(reach).filter_map(|(page, index)| {
                Some(self.tiling.number(TileAt { slot: self.pages.slot_of(page)?, index }))
            }));
        }
        self.wake_all_in_doubt();
        self.awake.union_with(&reached);
        self.last_pass = None;
        Ok(reached)
    }

    /// With repeats.
    fn in_reach(&self, reach: u32) -> impl Iterator<Item = (PagePlace, [u32; 2])> {
        let occupied = self.perhaps_occupied();
        let patches = occupied
            .filter_map(|tile| Some((tile, Patch::around(self.tallies[tile].projections())?)));
        patches.flat_map(move |(tile, patch)| {
            let TileAt { slot, index } = self.tiling.tile_at(tile);
            let [columns, rows] = [0, 1].map(|axis| {
                let (along, page) = (self.tiling.axes[axis], self.pages.place_of(slot)[axis]);
                let start = (index[axis] * TILE_SIDE + patch.first[axis]) as i32 - reach as i32;
                let length = patch.last[axis] + 1 - patch.first[axis] + 2 * reach;
                // One lap of a torus is all of it.
                let length = if along.wraps() { length.min(along.length) } else { length };
                along
                    .stretches(start..start + length as i32)
                    .filter_map(move |it| Some((along.page_beside(page, it.lap)?, it.tile)))
            });
            rows.flat_map(move |(y, row)| {
                columns.clone().map(move |(x, column)| ([x, y], [column, row]))
            })
        })
    }

    /// The awake tiles, in regions of at most `side` tiles each way.
    pub fn regions(&self, side: u32, range: u32) -> Vec<Region> {
        let with_rect = |tile| (tile, self.rect_of(tile));
        let (mut regions, mut groups) =
            (Vec::new(), vec![Vec::from_iter(self.awake.ones().map(with_rect))]);
        while let Some(group) = groups.pop() {
            let Some(rect) = group.iter().map(|&(_, rect)| rect).reduce(Rect::union) else {
                continue;
            };
            let sides = rect.size.sides().map(|side| side.div_ceil(TILE_SIDE.into()));
            let axis = usize::from(sides[1] > sides[0]);
            // Empty space is worth leaving out, unless the halves would read it all the same.
            let is_dense = || sides[0] * sides[1] <= 2 * group.len() as u64;
            let is_small = || sides[axis] <= (2 * range / TILE_SIDE).into();
            if sides[axis] <= side.into() && (is_dense() || is_small()) {
                regions.push(Region {
                    rect,
                    tiles: group.into_iter().map(|(tile, _)| tile).collect(),
                });
                continue;
            }
            let middle = rect.top_left
                + Point::from(sides.map(|side| (side / 2) as i64 * i64::from(TILE_SIDE)));
            let is_before = |&(_, rect): &(usize, Rect)| {
                rect.top_left.coordinates()[axis] < middle.coordinates()[axis]
            };
            groups.extend(<[Vec<_>; 2]>::from(group.into_iter().partition(is_before)));
        }
        regions
    }

    /// Ends passes over the awake tiles, with what [`Self::wake_in_reach`] returned.
    pub fn note_ltl_passes(&mut self, reached: FixedBitSet) {
        self.note_passes(&reached.clone(), reached);
    }
}
