//! Cells shrunk to a small picture.

use std::collections::BTreeMap;

use crate::grid::quadtree::{EMPTY, Node, NodeStore, NodeSummaries};
use crate::grid::{Cells, Run};
use crate::rule::Rule;

/// The side of the library's thumbnails.
pub const THUMBNAIL_DOTS: u16 = 40;

/// One cell of a thumbnail, or one square of cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dot {
    pub place: [u16; 2],
    /// That of one of its cells.
    pub state: u8,
    /// How many cells it has, as a share of those of the fullest dot.
    pub fullness: f32,
}

/// A picture of the box around some cells.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Thumbnail {
    /// In dots.
    pub size: [u16; 2],
    pub dots: Vec<Dot>,
    /// The rule that gives its states their colours.
    pub rule: Option<Rule>,
}

impl Thumbnail {
    /// With at most `side` dots a side. A tree is not expanded.
    pub fn of(cells: &Cells, side: u16) -> Self {
        let Some(bounds) = cells.exact_bounds() else { return Self::default() };
        let lengths = bounds.lengths();
        let cells_per_dot = (lengths[0].max(lengths[1]) / f64::from(side)).max(1.0);
        let size = lengths.map(|it| ((it / cells_per_dot).ceil() as u16).clamp(1, side));
        let mut tally = Tally { size, cells_per_dot, dots: BTreeMap::new() };
        if cells.is_tree() {
            let (store, root) = cells.to_store(cells.planes());
            let corner = (&root.top_left() - &bounds.first).to_f64();
            tally.add_node(&store, &mut NodeSummaries::default(), root, corner);
        } else {
            let corner = bounds.first.clamped();
            cells.runs().for_each(|run| tally.add_run(Run { start: run.start - corner, ..run }));
        }
        let most = tally.dots.values().fold(0.0, |most, dot| dot.1.max(most));
        let dot = |(place, (state, cells))| Dot { place, state, fullness: (cells / most) as f32 };
        Self { size, dots: tally.dots.into_iter().map(dot).collect(), rule: None }
    }
}

/// The state and the number of cells in each dot so far.
struct Tally {
    size: [u16; 2],
    cells_per_dot: f64,
    dots: BTreeMap<[u16; 2], (u8, f64)>,
}

impl Tally {
    fn add(&mut self, cell: [f64; 2], state: u8, count: f64) {
        let dot = |axis: usize| ((cell[axis] / self.cells_per_dot) as u16).min(self.size[axis] - 1);
        self.dots.entry([dot(0), dot(1)]).or_insert((state, 0.0)).1 += count;
    }

    fn add_run(&mut self, Run { start, length, state }: Run) {
        let stride = (self.cells_per_dot as u64 / 4).max(1);
        for done in (0..length).step_by(stride as usize) {
            let count = stride.min(length - done) as f64;
            self.add([start.x as f64 + done as f64, start.y as f64], state, count);
        }
    }

    /// `corner` is the node's top-left cell.
    fn add_node(
        &mut self,
        store: &NodeStore,
        summaries: &mut NodeSummaries,
        node: Node,
        corner: [f64; 2],
    ) {
        let half = f64::from(node.level - 1).exp2();
        if node.id == EMPTY {
        } else if node.level < Node::EMPTY_ROOT.level || 8.0 * half <= self.cells_per_dot {
            let summary = summaries.of(store, node);
            self.add(
                corner.map(|at| at + half),
                summary.commonest_state,
                summary.population as f64,
            );
        } else {
            for (at, id) in store.quarters(node.id).into_iter().enumerate() {
                let corner = [0, 1].map(|axis| corner[axis] + half * (at >> axis & 1) as f64);
                self.add_node(store, summaries, Node { id, level: node.level - 1 }, corner);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::read;

    fn thumbnail(text: &str, side: u16) -> ([u16; 2], Vec<([u16; 2], f32)>) {
        let Thumbnail { size, dots, .. } =
            Thumbnail::of(&read(text.as_bytes()).unwrap().cells, side);
        (size, dots.iter().map(|dot| (dot.place, dot.fullness)).collect())
    }

    #[test]
    fn a_dot_is_a_cell_or_says_how_full_its_square_is() {
        assert_eq!(thumbnail("$bo$2bo!", 4), ([2, 2], vec![([0, 0], 1.0), ([1, 1], 1.0)]));
        assert_eq!(thumbnail("2o5bo$2o!", 4), ([4, 1], vec![([0, 0], 1.0), ([3, 0], 0.25)]));
    }

    /// Each node has the last in three of its quarters, so the whole is Sierpiński's triangle.
    #[test]
    fn a_tree_of_any_size_keeps_its_shape() {
        let nodes = (4..200).map(|level| format!("{level} {0} {0} {0} 0\n", level - 3));
        let (size, dots) = thumbnail(&format!("[M2]\n*$\n{}", String::from_iter(nodes)), 2);
        assert_eq!((size, dots), ([2, 2], vec![([0, 0], 1.0), ([0, 1], 1.0), ([1, 0], 1.0)]));
    }
}
