//! A macrocell's nodes as the file lists them, and the quadtree that they make.

use crate::format::Cause;
use crate::grid::Cells;
use crate::grid::quadtree::{EMPTY, Id, LEAF_LEVEL, LEAF_SIDE, LeafRows, Node, NodeStore};

/// A picture is 8×8 cells.
const PICTURE_LEVEL: u32 = 3;

#[derive(Clone, Copy)]
enum NodeContents {
    /// A byte a row.
    Picture(u64),
    States([u8; 4]),
    /// Nodes numbered from 1, and 0 for an empty one.
    Parts([u32; 4]),
}

#[derive(Clone, Copy)]
struct ListedNode {
    level: u32,
    contents: NodeContents,
    is_used: bool,
}

/// The nodes so far. The last is the root.
#[derive(Default)]
pub struct MacrocellNodes {
    nodes: Vec<ListedNode>,
    /// The bits of all their states together.
    states: u8,
}

impl MacrocellNodes {
    pub fn add_picture(&mut self, cells: u64) {
        self.nodes.push(ListedNode {
            level: PICTURE_LEVEL,
            contents: NodeContents::Picture(cells),
            is_used: false,
        });
    }

    pub fn add_states(&mut self, states: [u8; 4]) {
        self.states = states.iter().fold(self.states, |all, state| all | state);
        self.nodes.push(ListedNode {
            level: 1,
            contents: NodeContents::States(states),
            is_used: false,
        });
    }

    pub fn add_branch(&mut self, level: u32, parts: [u32; 4]) -> Result<(), Cause> {
        for index in parts.into_iter().filter_map(index_of) {
            let part = self.nodes.get_mut(index).filter(|part| part.level + 1 == level);
            part.ok_or(Cause::BadNode)?.is_used = true;
        }
        self.nodes.push(ListedNode { level, contents: NodeContents::Parts(parts), is_used: false });
        Ok(())
    }

    pub fn has_loose_nodes(&self) -> bool {
        self.nodes.iter().rev().skip(1).any(|node| !node.is_used)
    }

    pub fn into_cells(self) -> Cells {
        let Some(&root) = self.nodes.last() else { return Cells::default() };
        let mut store = NodeStore::new((u8::BITS - self.states.leading_zeros()) as usize);
        if root.level <= LEAF_LEVEL {
            // It is drawn in a leaf just past a root's middle, and then moved back to lie around that.
            let (leaf, back) = (self.leaf_of(root, &mut store), -1 << (root.level - 1));
            let id = store.join([EMPTY, EMPTY, EMPTY, leaf]);
            return Cells::of_store(store, Node { id, ..Node::EMPTY_ROOT })
                .translated([back; 2].into());
        }
        let mut ids: Vec<Id> = Vec::with_capacity(self.nodes.len());
        for &node in &self.nodes {
            ids.push(match node.contents {
                _ if node.level == LEAF_LEVEL => self.leaf_of(node, &mut store),
                NodeContents::Parts(parts) if node.level > LEAF_LEVEL => {
                    store.join(parts.map(|part| index_of(part).map_or(EMPTY, |index| ids[index])))
                }
                _ => EMPTY,
            });
        }
        let root = Node { id: ids[ids.len() - 1], level: root.level };
        if self.has_loose_nodes() {
            Cells::of_tree(&store, root)
        } else {
            Cells::of_store(store, root)
        }
    }

    fn leaf_of(&self, node: ListedNode, store: &mut NodeStore) -> Id {
        store.leaf(|_, plane| {
            let mut rows = [0; LEAF_SIDE];
            self.draw(node, (plane, [0, 0]), &mut rows);
            rows
        })
    }

    /// Adds one plane of a small node to a leaf, at a column and a row.
    fn draw(&self, node: ListedNode, (plane, [x, y]): (usize, [usize; 2]), rows: &mut LeafRows) {
        match node.contents {
            NodeContents::Picture(_) if plane > 0 => {}
            NodeContents::Picture(cells) => rows[y..]
                .iter_mut()
                .zip(cells.to_le_bytes())
                .for_each(|(row, byte)| *row |= u32::from(byte) << x),
            NodeContents::States(states) => {
                for (at, state) in states.into_iter().enumerate() {
                    rows[y + at / 2] |= u32::from(state >> plane & 1) << (x + at % 2);
                }
            }
            NodeContents::Parts(parts) => {
                let half = 1 << (node.level - 1);
                for (at, index) in
                    parts.into_iter().enumerate().filter_map(|(at, it)| Some((at, index_of(it)?)))
                {
                    self.draw(
                        self.nodes[index],
                        (plane, [x + at % 2 * half, y + at / 2 * half]),
                        rows,
                    );
                }
            }
        }
    }
}

fn index_of(part: u32) -> Option<usize> {
    part.checked_sub(1).map(|index| index as usize)
}
