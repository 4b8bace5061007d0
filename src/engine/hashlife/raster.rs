//! Drawing a tree. It goes down only as far as a pixel, and only where the view is.

use num_bigint::BigInt;
use rustc_hash::FxHashMap;

use super::Forest;
use crate::engine::raster::pack_block;
use crate::engine::tiles::{TILE_SIDE, TILE_WORDS, Tiling};
use crate::engine::{Detail, HostRaster, ViewArea};
use crate::grid::quadtree::{EMPTY, Id, LEAF_LEVEL, LEAF_SIDE, Node};
use crate::grid::{BigPoint, BigRect, Edge, Grid, Point, States, commonest_state};

const TILE_LEVEL: u32 = TILE_SIDE.ilog2();
/// A block whose count is scaled down still counts so many of its cells, so that a lone glider shows.
const CELLS_ALWAYS_COUNTED: u64 = 8;

impl Forest {
    pub(super) fn raster(
        &mut self,
        root: Node,
        (grid, states): (Grid, States),
        area: &ViewArea,
    ) -> HostRaster {
        let is_plane = grid.edge() == Edge::Open;
        let scale = if is_plane { area.shift.saturating_sub(Detail::MIN_BLOCK_SHIFT) } else { 0 };
        let detail = Detail::for_shift(area.shift - scale);
        let (origin, level, nodes) = if is_plane {
            let (origin, nodes) = self.nodes_in(root, TILE_LEVEL + scale, &area.cells);
            let placed =
                |(at, id): ([i64; 2], Id)| (Point::from(at.map(|it| it << TILE_LEVEL)), id);
            (origin, TILE_LEVEL + scale, Vec::from_iter(nodes.into_iter().map(placed)))
        } else {
            let level = area.shift.clamp(TILE_LEVEL, 60);
            (BigPoint::default(), level, self.tiles_of_grid(root, level, grid, area))
        };
        let length = detail.words_per_tile(states);
        let (mut words, mut tiles) = (vec![0; nodes.len() * length], Vec::new());
        let mut firsts = FxHashMap::default();
        for (number, (top_left, id)) in nodes.into_iter().enumerate() {
            let (node, start) = (Node { id, level }, number * length);
            match (*firsts.entry(id).or_insert(start), detail) {
                (first, _) if first != start => words.copy_within(first..first + length, start),
                (_, Detail::Cells) => self.copy_cells(node, &mut words[start..][..length]),
                (_, Detail::Blocks(shift)) => {
                    let across = (TILE_SIDE >> shift) as usize;
                    self.count_blocks(node, [shift + scale, scale], &mut words[start..], across)
                }
                (_, Detail::Population) => {}
            }
            tiles.push((top_left, self.count_of(node, scale)));
        }
        HostRaster { grid, states, detail, origin, scale, tiles, words }
    }

    /// With the tree moved so that its nodes start where the grid's tiles do.
    fn tiles_of_grid(
        &mut self,
        root: Node,
        level: u32,
        grid: Grid,
        area: &ViewArea,
    ) -> Vec<(Point, Id)> {
        let shift = Point::new(0, 1) - Point::from(Tiling::of(grid).axes.map(|axis| axis.origin));
        let moved = self.store.translated(root, &shift.into());
        let mut tiles: Vec<(Point, Id)> = Vec::new();
        for piece in area.pieces(grid) {
            let (origin, nodes) = self.nodes_in(moved, level, &piece.translated(shift).into());
            let top_left =
                |at: [i64; 2]| origin.clamped() - shift + at.map(|it| it << level).into();
            tiles.extend(nodes.into_iter().map(|(at, id)| (top_left(at), id)));
        }
        tiles.sort_unstable_by_key(|(top_left, _)| top_left.coordinates());
        tiles.dedup();
        tiles
    }

    /// The occupied nodes of a level that a rectangle touches, each by its column and row from a first
    /// one, and that one's top-left cell.
    fn nodes_in(
        &mut self,
        root: Node,
        level: u32,
        rect: &BigRect,
    ) -> (BigPoint, Vec<([i64; 2], Id)>) {
        let root = self.store.framed_to(root, level + 1);
        let (corner, end) = (root.top_left(), (BigInt::ONE << root.level) - 1u8);
        let [first, last] = [&rect.first, &rect.last].map(|cell| (cell - &corner).0);
        let (first, last) =
            (first.map(|at| at.max(BigInt::ZERO)), last.map(|at| at.min(end.clone())));
        let is_in_view = root.id != EMPTY && (0..2).all(|axis| first[axis] <= last[axis]);
        let mut nodes = Vec::from_iter(is_in_view.then_some(([0; 2], root.id)));
        let mut furthest = [0i64; 2];
        for level in (level..root.level).rev() {
            let [skipped, more] =
                [&first, &last].map(|it| it.each_ref().map(|at| i64::from(at.bit(level.into()))));
            furthest = [0, 1]
                .map(|axis| furthest[axis].saturating_mul(2) - skipped[axis] + more[axis].min(1));
            let quarters = |&(at, id): &([i64; 2], Id)| {
                let place = move |quarter: i64| {
                    [0, 1].map(|axis| 2 * at[axis] + (quarter >> axis & 1) - skipped[axis])
                };
                (0..4).map(place).zip(self.store.quarters(id))
            };
            let is_wanted = |(at, id): &([i64; 2], Id)| {
                *id != EMPTY && (0..2).all(|axis| (0..=furthest[axis]).contains(&at[axis]))
            };
            nodes = nodes.iter().flat_map(quarters).filter(is_wanted).collect();
        }
        (&corner + &BigPoint(first.map(|at| at >> level << level)), nodes)
    }

    fn copy_cells(&self, tile: Node, words: &mut [u32]) {
        let (across, leaf_at) =
            (TILE_WORDS as usize, self.store.grid_of(self.store.quarters(tile.id)));
        for (plane, words) in words.chunks_mut(across * TILE_SIDE as usize).enumerate() {
            for (x, y) in (0..across * across).map(|at| (at % across, at / across)) {
                let column = words[y * LEAF_SIDE * across + x..].iter_mut().step_by(across);
                column
                    .zip(self.store.rows(leaf_at(x, y), plane))
                    .for_each(|(word, row)| *word = row);
            }
        }
    }

    /// Fills in the blocks of a level from the first of `blocks` on, which has so many to a row.
    fn count_blocks(
        &mut self,
        node: Node,
        [level, scale]: [u32; 2],
        blocks: &mut [u32],
        across: usize,
    ) {
        if node.id == EMPTY {
        } else if node.level == level {
            let (count, summary) =
                (self.count_of(node, scale), self.summaries.of(&self.store, node));
            blocks[0] =
                pack_block(count, summary.mean_age, summary.commonest_state, self.store.planes());
        } else if node.level == LEAF_LEVEL {
            self.count_blocks_of_leaf(node.id, level, blocks, across);
        } else {
            let half = 1 << (node.level - 1 - level);
            for (at, id) in self.store.quarters(node.id).into_iter().enumerate() {
                let blocks = &mut blocks[(at / 2 * across + at % 2) * half..];
                self.count_blocks(
                    Node { id, level: node.level - 1 },
                    [level, scale],
                    blocks,
                    across,
                );
            }
        }
    }

    fn count_blocks_of_leaf(&self, leaf: Id, level: u32, blocks: &mut [u32], across: usize) {
        let (side, count) = (1 << level, LEAF_SIDE >> level);
        let columns = |at: usize| (u32::MAX >> (LEAF_SIDE - side)) << (at % count * side);
        let in_block = |rows: &[u32], at: usize| {
            let rows = rows[at / count * side..][..side].iter();
            rows.map(|row| (row & columns(at)).count_ones()).sum::<u32>()
        };
        let occupied = self.store.occupied(leaf);
        let planes = (0..self.store.planes()).filter(|_| self.store.planes() > 1);
        let planes = Vec::from_iter(planes.map(|plane| self.store.rows(leaf, plane)));
        for at in 0..count * count {
            let cells = in_block(&occupied, at);
            if planes.is_empty() || cells == 0 {
                blocks[at / count * across + at % count] = cells;
                continue;
            }
            let states: u32 =
                (0..).zip(&planes).map(|(plane, rows)| in_block(rows, at) << plane).sum();
            let mean_age = (states - cells) as f32 / cells as f32;
            let (top, mut marked) = (at / count * side, [0; LEAF_SIDE]);
            (0..side).for_each(|row| marked[row] = (occupied[top + row] & columns(at)).into());
            let commonest = commonest_state(&mut marked[..side], planes.len(), |plane, row| {
                planes[plane][top + row].into()
            });
            blocks[at / count * across + at % count] =
                pack_block(cells, mean_age, commonest, planes.len());
        }
    }

    /// A node's population, in the units of a raster of this scale.
    fn count_of(&mut self, node: Node, scale: u32) -> u32 {
        let summary = self.summaries.of(&self.store, node);
        if scale <= HostRaster::MAX_EXACT_SCALE {
            return summary.population.try_into().unwrap_or(u32::MAX);
        }
        let units = (1u64 << (2 * (node.level - scale + HostRaster::MAX_EXACT_SCALE))) as f32;
        ((summary.density * units) as u32).max(summary.population.min(CELLS_ALWAYS_COUNTED) as u32)
    }
}
