//! The cells that are not empty, with their states.

mod algebra;
mod tiles;
mod tree;

use std::sync::Arc;

use super::quadtree::{Combination, Node, NodeStore};
use super::{BigPoint, BigRect, MAX_COORDINATE, Point, Rect, Run, States};
use crate::number::BigCount;
use crate::progress::{Cancelled, Progress};
use tiles::{TILE_SIDE, TileSet};
use tree::Quadtree;

/// So many tiles are quick to deal with.
const FEW_TILES: usize = 4096;

/// A set of cells. It is bit-packed tiles, so that two cells a million apart cost two tiles; or, if it
/// is large and came from a macrocell file or from HashLife, a quadtree, which costs by its different
/// squares. Whatever has no word on states takes in every cell that is not in state 0.
///
/// Setting cells and going through them take the set as tiles. Call those only on one that
/// [`Self::fits_tiles`].
#[derive(Clone, Debug)]
pub struct Cells(Form);

#[derive(Clone, Debug)]
enum Form {
    Tiles(TileSet),
    Tree(Arc<Quadtree>),
}

impl Cells {
    /// From words of 32 live cells, in any order.
    pub fn of_words(words: impl IntoIterator<Item = (Point, u32)>) -> Self {
        let mut cells = Self::default();
        words.into_iter().for_each(|(start, bits)| cells.set_bits(start, bits.into(), 1));
        cells
    }

    /// Every cell of the rectangle, alive.
    pub fn filling(rect: Rect) -> Self {
        let mut cells = Self::default();
        for y in rect.top_left.y..=rect.bottom_right().y {
            let start = Point::new(rect.top_left.x, y);
            cells.set_run(Run { start, length: rect.size.width, state: 1 });
        }
        cells
    }

    /// A copy of a root's cells.
    pub fn of_tree(from: &NodeStore, root: Node) -> Self {
        let is_near = root.level <= MAX_COORDINATE.ilog2();
        if is_near && from.nodes_of(root, Node::EMPTY_ROOT.level).nth(FEW_TILES).is_none() {
            return tree::parts_of(from, root, usize::MAX).next().unwrap_or_default().into();
        }
        let mut store = NodeStore::new(from.planes());
        let root = store.import(from, root);
        Self::of_store(store, root)
    }

    /// The same from a store that has little else.
    pub fn of_store(store: NodeStore, root: Node) -> Self {
        let tree = Quadtree::new(store, root);
        match tree.tile_count <= FEW_TILES as u64 && tree.is_near() {
            true => tree.expanded().into(),
            false => Self(Form::Tree(Arc::new(tree))),
        }
    }

    /// Adds the set to a store, whose planes must hold its states. Returns its root.
    pub fn add_to(&self, store: &mut NodeStore) -> Node {
        match &self.0 {
            Form::Tiles(tiles) => tree::add_tiles(tiles, store),
            Form::Tree(tree) => store.import(&tree.store, tree.root),
        }
    }

    /// The same with a new store of so many planes.
    pub fn to_store(&self, planes: usize) -> (NodeStore, Node) {
        let mut store = NodeStore::new(planes);
        let root = self.add_to(&mut store);
        (store, root)
    }

    pub fn is_tree(&self) -> bool {
        matches!(self.0, Form::Tree(_))
    }

    fn by_form<'a, T>(
        &'a self,
        of_tiles: impl FnOnce(&'a TileSet) -> T,
        of_tree: impl FnOnce(&'a Quadtree) -> T,
    ) -> T {
        match &self.0 {
            Form::Tiles(tiles) => of_tiles(tiles),
            Form::Tree(tree) => of_tree(tree),
        }
    }

    pub fn bytes_used(&self) -> u64 {
        self.by_form(TileSet::bytes_used, |tree| tree.store.bytes())
    }

    /// What it would take as tiles, roughly.
    pub fn bytes_as_tiles(&self) -> u64 {
        self.by_form(TileSet::bytes_used, Quadtree::bytes_as_tiles)
    }

    /// Whether it is tiles already, or is near and would take no more than this as tiles.
    pub fn fits_tiles(&self, most_bytes: u64) -> bool {
        self.by_form(|_| true, |tree| tree.is_near() && tree.bytes_as_tiles() <= most_bytes)
    }

    /// How many planes the highest state needs.
    pub fn planes(&self) -> usize {
        self.by_form(TileSet::planes, Quadtree::planes)
    }

    /// It stops at the most that it can hold.
    pub fn population(&self) -> u64 {
        self.by_form(TileSet::population, |tree| tree.population.saturating_u64())
    }

    pub fn exact_population(&self) -> BigCount {
        self.by_form(|tiles| tiles.population().into(), |tree| tree.population.clone())
    }

    /// The smallest rectangle around the cells, [clamped](BigPoint::clamped).
    pub fn bounds(&self) -> Option<Rect> {
        self.by_form(TileSet::bounds, |tree| tree.bounds.as_ref().map(BigRect::clamped))
    }

    pub fn exact_bounds(&self) -> Option<BigRect> {
        self.by_form(|tiles| tiles.bounds().map(BigRect::from), |tree| tree.bounds.clone())
    }

    /// Whether every cell is within [`MAX_COORDINATE`] of the origin.
    pub fn is_near(&self) -> bool {
        self.exact_bounds().is_none_or(|bounds| bounds.is_near())
    }

    pub fn state_at(&self, point: Point) -> u8 {
        self.by_form(|tiles| tiles.state_at(point), |tree| tree.state_at(point))
    }

    pub fn translated(&self, offset: Point) -> Self {
        match &self.0 {
            _ if offset == Point::ORIGIN => self.clone(),
            Form::Tiles(tiles) => tiles.translated(offset).into(),
            Form::Tree(_) => self.translated_far(&offset.into()),
        }
    }

    pub fn translated_far(&self, offset: &BigPoint) -> Self {
        self.edited_as_tree(0, |store, root| store.translated(root, offset))
    }

    /// The same shape with its top-left at the origin, if some of it is not near and that makes it so.
    pub fn brought_near(&self) -> Option<Self> {
        let BigRect { first, last } = self.exact_bounds().filter(|bounds| !bounds.is_near())?;
        (&last - &first).is_near().then(|| self.translated_far(&(&BigPoint::default() - &first)))
    }

    /// Those in the rectangle.
    pub fn inside(&self, rect: Rect) -> Self {
        let of_tree = |_| self.edited_as_tree(0, |store, root| store.inside(root, rect));
        self.by_form(|tiles| tiles.inside(rect).into(), of_tree)
    }

    /// Without the cells whose states are not among these.
    pub fn within(&self, states: States) -> Self {
        self.by_form(|tiles| tiles.within(states).into(), |tree| Self::of(tree.within(states)))
    }

    /// The same places, all in one state.
    pub fn in_state(&self, state: u8) -> Self {
        self.by_form(|tiles| tiles.in_state(state).into(), |tree| Self::of(tree.in_state(state)))
    }

    /// With each cell in the state that `new` gives for its own. A cell that gets 0 is left out.
    pub fn map_states(&self, new: impl Fn(u8) -> u8) -> Self {
        self.by_form(|tiles| tiles.map_states(&new).into(), |tree| Self::of(tree.map_states(&new)))
    }

    /// The same places, each in the state that it is given. It takes the set as tiles.
    pub fn in_states(&self, state_at: impl Fn(Point) -> u8) -> Self {
        self.tiles().in_states(state_at).into()
    }

    /// With x and y swapped.
    pub fn transposed(&self) -> Self {
        self.by_form(|tiles| tiles.transposed().into(), |tree| Self::of(tree.transposed()))
    }

    /// With each x turned into −1 − x.
    pub fn mirrored(&self) -> Self {
        self.by_form(|tiles| tiles.mirrored().into(), |tree| Self::of(tree.mirrored()))
    }

    /// Those in whose places `other` has a cell.
    pub fn under(&self, other: &Self) -> Self {
        self.combined(other, Combination::Under)
    }

    /// Those in whose places `other` has none.
    pub fn without(&self, other: &Self) -> Self {
        self.combined(other, Combination::Without)
    }

    /// Both sets, with the states of `top` where they meet.
    pub fn overlaid(&self, top: &Self) -> Self {
        self.combined(top, Combination::Overlaid)
    }

    fn combined(&self, other: &Self, how: Combination) -> Self {
        match (&self.0, &other.0, how) {
            (Form::Tiles(ours), Form::Tiles(theirs), _) => Self::from(match how {
                Combination::Under => ours.under(theirs),
                Combination::Without => ours.without(theirs),
                Combination::Overlaid => ours.overlaid(theirs),
            }),
            (Form::Tiles(ours), _, Combination::Overlaid) if ours.planes == 0 => other.clone(),
            (Form::Tiles(ours), _, _) if ours.planes == 0 => Self::default(),
            _ => self.edited_as_tree(other.planes(), |store, ours| {
                let theirs = other.add_to(store);
                store.combined(ours, theirs, how)
            }),
        }
    }

    fn of((store, root): (NodeStore, Node)) -> Self {
        Self::of_store(store, root)
    }

    fn edited_as_tree(
        &self,
        planes: usize,
        edit: impl FnOnce(&mut NodeStore, Node) -> Node,
    ) -> Self {
        let (mut store, root) = self.to_store(planes.max(self.planes()));
        let root = edit(&mut store, root);
        Self::of_tree(&store, root)
    }

    fn tiles(&self) -> &TileSet {
        self.by_form(|tiles| tiles, Quadtree::tiles)
    }

    fn tiles_mut(&mut self) -> &mut TileSet {
        if let Form::Tree(tree) = &self.0 {
            *self = tree.expanded().into();
        }
        let Form::Tiles(tiles) = &mut self.0 else { unreachable!("it was just expanded") };
        tiles
    }

    pub fn set(&mut self, point: Point, state: u8) {
        self.set_bits(point, 1, state);
    }

    pub fn set_run(&mut self, Run { start, length, state }: Run) {
        for done in (0..length).step_by(64) {
            let bits = u64::MAX >> (64 - (length - done).min(64));
            self.set_bits(start + Point::new(done as i64, 0), bits, state);
        }
    }

    /// Sets the marked ones of 64 cells, of which the lowest bit's is at `start`.
    pub fn set_bits(&mut self, start: Point, bits: u64, state: u8) {
        self.tiles_mut().set_bits(start, bits, state);
    }

    /// Sets one bit of the states of the marked cells.
    pub fn add_to_plane(&mut self, plane: usize, start: Point, bits: u64) {
        self.tiles_mut().add_to_plane(plane, start, bits);
    }

    /// [`Self::add_to_plane`] for 64 rows from `start` down, which is far quicker on a tile's corner.
    pub fn add_rows_to_plane(&mut self, plane: usize, start: Point, rows: [u64; 64]) {
        self.tiles_mut().add_rows_to_plane(plane, start, rows);
    }

    /// Hands the set over as tiles, in parts that are quick to deal with, reporting the cells that are
    /// done. A tree is never all expanded at once.
    pub fn for_each_part<E: From<Cancelled>>(
        &self,
        progress: &Progress,
        mut take: impl FnMut(&Self) -> Result<(), E>,
    ) -> Result<(), E> {
        let (mut done, total) = (0, self.by_form(|it| it.tiles.len() as u64, |it| it.tile_count));
        let mut take_part = |part: TileSet| {
            let [done_cells, cells] = [done, total].map(|tiles| tiles * TILE_SIDE.pow(2) as u64);
            progress.report(done_cells.min(cells), cells)?;
            done += FEW_TILES as u64;
            take(&part.into())
        };
        match &self.0 {
            Form::Tiles(_) if total <= FEW_TILES as u64 => take(self),
            Form::Tiles(set) => {
                let mut tiles = set.tiles.iter().map(|(&place, tile)| (place, tile.clone()));
                let mut parts = (0..set.tiles.len()).step_by(FEW_TILES);
                parts.try_for_each(|_| take_part(TileSet::of_tiles(tiles.by_ref().take(FEW_TILES))))
            }
            Form::Tree(tree) => {
                tree::parts_of(&tree.store, tree.root, FEW_TILES).try_for_each(take_part)
            }
        }
    }

    /// The words that hold cells, in reading order. Each starts at a multiple of 32.
    pub fn words(&self) -> impl Iterator<Item = (Point, u32)> {
        self.words_on_plane(0).map(|(start, cells, _)| (start, cells))
    }

    /// The same, each with its cells' bits on one plane.
    pub fn words_on_plane(&self, plane: usize) -> impl Iterator<Item = (Point, u32, u32)> {
        self.tiles().words_on_plane(plane)
    }

    /// The longest possible runs, in reading order.
    pub fn runs(&self) -> impl Iterator<Item = Run> {
        self.tiles().runs()
    }

    /// In reading order.
    pub fn iter(&self) -> impl Iterator<Item = Point> {
        self.with_states().map(|(cell, _)| cell)
    }

    /// The same, each with its state.
    pub fn with_states(&self) -> impl Iterator<Item = (Point, u8)> {
        self.runs().flat_map(|Run { start, length, state }| {
            (0..length as i64).map(move |x| (start + Point::new(x, 0), state))
        })
    }
}

impl Default for Cells {
    fn default() -> Self {
        TileSet::default().into()
    }
}

impl From<TileSet> for Cells {
    fn from(tiles: TileSet) -> Self {
        Self(Form::Tiles(tiles))
    }
}

impl PartialEq for Cells {
    fn eq(&self, other: &Self) -> bool {
        if let (Form::Tiles(ours), Form::Tiles(theirs)) = (&self.0, &other.0) {
            return ours == theirs;
        }
        self.exact_population() == other.exact_population() && {
            let (mut store, ours) = self.to_store(self.planes().max(other.planes()));
            ours == other.add_to(&mut store)
        }
    }
}

impl Eq for Cells {}

/// Live cells.
impl FromIterator<Point> for Cells {
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> Self {
        points.into_iter().map(|point| (point, 1)).collect()
    }
}

impl FromIterator<(Point, u8)> for Cells {
    fn from_iter<I: IntoIterator<Item = (Point, u8)>>(points: I) -> Self {
        let mut cells = Self::default();
        points.into_iter().for_each(|(point, state)| cells.set(point, state));
        cells
    }
}

#[cfg(test)]
mod tests;
