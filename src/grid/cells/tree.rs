//! A set of cells as a quadtree, and the way between that and tiles.

use std::fmt;
use std::sync::OnceLock;

use super::tiles::{BitPlane, TileSet};
use crate::grid::quadtree::{EMPTY, Id, LEAF_LEVEL, LEAF_SIDE, Node, NodeStore, NodeSummaries};
use crate::grid::states::replace_states;
use crate::grid::{BigRect, Point, States};
use crate::number::BigCount;

/// The level of a node that is as large as a tile.
const TILE_LEVEL: u32 = LEAF_LEVEL + 1;

/// A tree that does not change, with its measures.
pub struct Quadtree {
    pub store: NodeStore,
    /// The smallest that holds the cells.
    pub root: Node,
    pub population: BigCount,
    pub bounds: Option<BigRect>,
    pub tile_count: u64,
    planes: usize,
    tiles: OnceLock<TileSet>,
}

impl Quadtree {
    pub fn new(mut store: NodeStore, root: Node) -> Self {
        let (root, mut summaries) = (store.trimmed(root), NodeSummaries::default());
        Self {
            population: summaries.population(&store, root),
            bounds: store.bounds(root),
            tile_count: summaries.of(&store, root).tiles,
            planes: store.planes_in_use(),
            tiles: OnceLock::new(),
            store,
            root,
        }
    }

    pub fn planes(&self) -> usize {
        self.planes
    }

    pub fn is_near(&self) -> bool {
        self.bounds.as_ref().is_none_or(BigRect::is_near)
    }

    pub fn bytes_as_tiles(&self) -> u64 {
        self.tile_count.saturating_mul((self.planes * size_of::<BitPlane>()) as u64)
    }

    pub fn state_at(&self, cell: Point) -> u8 {
        self.store.state_at(self.root, cell)
    }

    pub fn tiles(&self) -> &TileSet {
        self.tiles.get_or_init(|| self.expanded())
    }

    pub fn expanded(&self) -> TileSet {
        parts_of(&self.store, self.root, usize::MAX).next().unwrap_or_default()
    }

    pub fn within(&self, states: States) -> (NodeStore, Node) {
        self.store.within(self.root, states)
    }

    pub fn in_state(&self, state: u8) -> (NodeStore, Node) {
        let planes = (u8::BITS - state.leading_zeros()) as usize;
        self.rebuilt(planes, [0, 1, 2, 3], |leaf, plane| {
            self.store.occupied(if state >> plane & 1 == 1 { leaf } else { EMPTY })
        })
    }

    pub fn map_states(&self, new: impl Fn(u8) -> u8) -> (NodeStore, Node) {
        let highest =
            (1..=u8::MAX >> (States::MAX_PLANES - self.planes.max(1))).map(&new).max().unwrap_or(0);
        self.rebuilt((u8::BITS - highest.leading_zeros()) as usize, [0, 1, 2, 3], |leaf, plane| {
            let planes = Vec::from_iter((0..self.planes).map(|plane| self.store.rows(leaf, plane)));
            std::array::from_fn(|row| {
                replace_states(planes.iter().map(|it| it[row].into()), &new)[plane] as u32
            })
        })
    }

    pub fn mirrored(&self) -> (NodeStore, Node) {
        self.rebuilt(self.planes, [1, 0, 3, 2], |leaf, plane| {
            self.store.rows(leaf, plane).map(u32::reverse_bits)
        })
    }

    pub fn transposed(&self) -> (NodeStore, Node) {
        let (mut store, root) = self.rebuilt(self.planes, [0, 2, 1, 3], |leaf, plane| {
            let rows = self.store.rows(leaf, plane);
            std::array::from_fn(|x| (0..).zip(rows).map(|(y, row)| (row >> x & 1) << y).sum())
        });
        // The tree has turned about its own middle, which is a row below the origin.
        let root = store.translated(root, &Point::new(1, -1).into());
        (store, root)
    }

    fn rebuilt(
        &self,
        planes: usize,
        order: [usize; 4],
        rows_of: impl Fn(Id, usize) -> [u32; LEAF_SIDE],
    ) -> (NodeStore, Node) {
        let mut store = NodeStore::new(planes);
        let root = store.import_with((&self.store, self.root), order, &rows_of);
        (store, root)
    }
}

impl fmt::Debug for Quadtree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a tree of {} cells in {:?}", self.population, self.bounds)
    }
}

/// Adds tiles to a store, and returns their root.
pub fn add_tiles(set: &TileSet, store: &mut NodeStore) -> Node {
    let mut leaves = Vec::new();
    for (&place, tile) in &set.tiles {
        let beside = |rows: i64| set.tiles.get(&place.below(rows));
        // A leaf starts a row below a tile's half, so a tile's first row belongs to the leaves above.
        let above = beside(-1).is_none().then_some((-1, None, Some(tile)));
        let halves = [(0, Some(tile), None), (1, Some(tile), beside(1))];
        for (half, own, next) in above.into_iter().chain(halves) {
            for x in 0..2 {
                let leaf = store.leaf(|_, plane| {
                    let [own, next] = [own, next].map(|tile| tile.and_then(|it| it.0.get(plane)));
                    std::array::from_fn(|row| {
                        let y = row + 1 + LEAF_SIDE * usize::from(half != 0);
                        let rows = if y < 64 { own } else { next };
                        rows.map_or(0, |rows| (rows[y % 64] >> (LEAF_SIDE as i64 * x)) as u32)
                    })
                });
                let at = [2 * place.column + x, 2 * place.row + half];
                leaves.extend((leaf != EMPTY).then_some((at, leaf)));
            }
        }
    }
    store.root_of(leaves)
}

/// Sets of about so many tiles, which together have a root's cells.
pub fn parts_of(store: &NodeStore, root: Node, tiles_each: usize) -> impl Iterator<Item = TileSet> {
    let mut nodes = store.nodes_of(root, TILE_LEVEL).peekable();
    std::iter::from_fn(move || {
        let mut part = nodes.peek().map(|_| TileSet::default())?;
        nodes.by_ref().take(tiles_each).for_each(|node| add_node(store, node, &mut part));
        Some(part)
    })
}

fn add_node(store: &NodeStore, (top_left, id): (Point, Id), tiles: &mut TileSet) {
    for plane in 0..store.planes() {
        // A node starts a row below a tile.
        let mut rows = [0; 65];
        for (at, leaf) in store.quarters(id).into_iter().enumerate().filter(|it| it.1 != EMPTY) {
            let half = rows[1 + at / 2 * LEAF_SIDE..].iter_mut().zip(store.rows(leaf, plane));
            half.for_each(|(row, cells)| *row |= u64::from(cells) << (at % 2 * LEAF_SIDE));
        }
        let [own @ .., last] = rows;
        tiles.add_rows_to_plane(plane, top_left - Point::new(0, 1), own);
        tiles.add_to_plane(plane, top_left + Point::new(0, 63), last);
    }
}
