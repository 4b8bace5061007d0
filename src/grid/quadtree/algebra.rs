//! Framing, combining, cutting and moving trees. Each different square is dealt with once.

use num_bigint::BigInt;
use rustc_hash::FxHashMap;

use super::{EMPTY, Id, LEAF_LEVEL, LEAF_SIDE, LeafRows, Node, NodeStore, Quarters};
use crate::grid::{BigPoint, Rect};

/// A root of this level has every cell that a [`Rect`] can.
const LEVEL_OF_ANY_RECT: u32 = 65;

/// The cells of a first tree that stay, by whether a second has a cell in their place, and whether the
/// second's are added.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Combination {
    Under,
    Without,
    Overlaid,
}

impl NodeStore {
    /// The same cells in a root of twice the width.
    pub fn framed(&mut self, root: Node) -> Node {
        let quarters = self.quarters(root.id);
        let framed = std::array::from_fn(|corner| {
            self.join(std::array::from_fn(
                |at| if at == 3 - corner { quarters[corner] } else { EMPTY },
            ))
        });
        Node { id: self.join(framed), level: root.level + 1 }
    }

    /// The same, until the root has at least this level.
    pub fn framed_to(&mut self, root: Node, level: u32) -> Node {
        (root.level..level).fold(root, |root, _| self.framed(root))
    }

    /// The same cells in the smallest root that holds them.
    pub fn trimmed(&mut self, mut root: Node) -> Node {
        while root.level > Node::EMPTY_ROOT.level {
            let parts = self.quarters(root.id).map(|quarter| self.quarters(quarter));
            if (0..16).any(|at| at / 4 + at % 4 != 3 && parts[at / 4][at % 4] != EMPTY) {
                break;
            }
            root = self.middle(root);
        }
        root
    }

    /// The node of half the width at the middle of a branch.
    pub fn middle(&mut self, root: Node) -> Node {
        let quarters = self.quarters(root.id);
        if root.level == LEAF_LEVEL + 1 {
            return Node {
                id: self.window_on_leaves(quarters, [LEAF_SIDE / 2; 2]),
                level: LEAF_LEVEL,
            };
        }
        let inner = std::array::from_fn(|corner| self.quarters(quarters[corner])[3 - corner]);
        Node { id: self.join(inner), level: root.level - 1 }
    }

    /// The sixteen nodes of four branches, as a function from a column and a row.
    #[inline(always)]
    pub fn grid_of(&self, [a, b, c, d]: Quarters) -> impl Fn(usize, usize) -> Id + use<> {
        let parts = [self.quarters(a), self.quarters(b), self.quarters(c), self.quarters(d)];
        move |x, y| parts[y / 2 * 2 + x / 2][y % 2 * 2 + x % 2]
    }

    pub fn combined(&mut self, first: Node, second: Node, how: Combination) -> Node {
        let level = first.level.max(second.level);
        let ids = [first, second].map(|root| self.framed_to(root, level).id);
        let id = self.combine(ids, level, how, &mut FxHashMap::default());
        self.trimmed(Node { id, level })
    }

    fn combine(
        &mut self,
        pair: [Id; 2],
        level: u32,
        how: Combination,
        known: &mut FxHashMap<[Id; 2], Id>,
    ) -> Id {
        match (pair, how) {
            ([EMPTY, second], Combination::Overlaid) => return second,
            ([EMPTY, _], _) | ([_, EMPTY], Combination::Under) => return EMPTY,
            ([first, EMPTY], _) => return first,
            _ if known.contains_key(&pair) => return known[&pair],
            _ => {}
        }
        let id = if level == LEAF_LEVEL {
            let covered = self.occupied(pair[1]);
            self.leaf(|store, plane| {
                let [first, second] = pair.map(|leaf| store.rows(leaf, plane));
                std::array::from_fn(|row| match how {
                    Combination::Under => first[row] & covered[row],
                    Combination::Without => first[row] & !covered[row],
                    Combination::Overlaid => first[row] & !covered[row] | second[row],
                })
            })
        } else {
            let [first, second] = pair.map(|id| self.quarters(id));
            let quarters = std::array::from_fn(|at| {
                self.combine([first[at], second[at]], level - 1, how, known)
            });
            self.join(quarters)
        };
        known.insert(pair, id);
        id
    }

    /// The cells in a rectangle.
    pub fn inside(&mut self, root: Node, rect: Rect) -> Node {
        let root = (LEVEL_OF_ANY_RECT..root.level).fold(root, |root, _| self.middle(root));
        let (half, corner) = (1i128 << (root.level - 1), [rect.top_left.x, rect.top_left.y - 1]);
        let spans = [0, 1].map(|axis| {
            let start = i128::from(corner[axis]) + half;
            [start, start + i128::from(rect.size.sides()[axis])]
        });
        let id = self.cut(root, spans, &mut FxHashMap::default());
        self.trimmed(Node { id, ..root })
    }

    /// The spans are the first column or row to keep and the first not to, from the node's top-left.
    fn cut(
        &mut self,
        node: Node,
        spans: [[i128; 2]; 2],
        known: &mut FxHashMap<(Id, [[i128; 2]; 2]), Id>,
    ) -> Id {
        let side = 1 << node.level;
        let spans @ [[left, right], [top, bottom]] = spans.map(|it| it.map(|at| at.clamp(0, side)));
        if node.id == EMPTY || left == right || top == bottom {
            return EMPTY;
        } else if spans == [[0, side]; 2] {
            return node.id;
        } else if let Some(&id) = known.get(&(node.id, spans)) {
            return id;
        }
        let id = if node.level == LEAF_LEVEL {
            let columns = ((1u64 << right) - (1 << left)) as u32;
            self.leaf(|store, plane| {
                let (rows, mut kept) = (store.rows(node.id, plane), LeafRows::default());
                (top as usize..bottom as usize).for_each(|row| kept[row] = rows[row] & columns);
                kept
            })
        } else {
            let old = self.quarters(node.id);
            let quarters = std::array::from_fn(|at| {
                let spans = [0, 1]
                    .map(|axis| spans[axis].map(|it| it - (at >> axis & 1) as i128 * side / 2));
                self.cut(Node { id: old[at], level: node.level - 1 }, spans, known)
            });
            self.join(quarters)
        };
        known.insert((node.id, spans), id);
        id
    }

    pub fn translated(&mut self, root: Node, by: &BigPoint) -> Node {
        let reach = by.0.iter().map(BigInt::bits).max().unwrap_or(0) as u32;
        let root = self.framed_to(root, root.level.max(reach + 1) + 1);
        // The new root is a window on the old one and the empty squares beside it.
        let offsets = by.0.each_ref().map(|by| -by);
        let [right, down] = offsets.each_ref().map(|offset| usize::from(*offset < BigInt::ZERO));
        let mut around = [EMPTY; 4];
        around[2 * down + right] = root.id;
        let aligned = offsets.iter().filter_map(BigInt::trailing_zeros).min().unwrap_or(u64::MAX);
        let id = self.window(around, root.level, (&offsets, aligned), &mut FxHashMap::default());
        self.trimmed(Node { id, ..root })
    }

    /// The square, as large as each of four, that starts so far into the first. Only the offsets' bits
    /// below the level count, and so many of their lowest are zero.
    fn window(
        &mut self,
        four: Quarters,
        level: u32,
        (offsets, aligned): (&[BigInt; 2], u64),
        known: &mut FxHashMap<Quarters, Id>,
    ) -> Id {
        if four == [EMPTY; 4] || aligned >= level.into() {
            return four[0];
        } else if let Some(&id) = known.get(&four) {
            return id;
        }
        let id = if level == LEAF_LEVEL {
            let within = |offset: &BigInt| {
                (0..LEAF_LEVEL).map(|it| usize::from(offset.bit(it.into())) << it).sum()
            };
            self.window_on_leaves(four, offsets.each_ref().map(within))
        } else {
            let [x, y] =
                offsets.each_ref().map(|offset| usize::from(offset.bit((level - 1).into())));
            let part = self.grid_of(four);
            let quarters = std::array::from_fn(|at| {
                let four = std::array::from_fn(|it| part(x + at % 2 + it % 2, y + at / 2 + it / 2));
                self.window(four, level - 1, (offsets, aligned), known)
            });
            self.join(quarters)
        };
        known.insert(four, id);
        id
    }

    fn window_on_leaves(&mut self, four: Quarters, [x, y]: [usize; 2]) -> Id {
        self.leaf(|store, plane| {
            let leaves = four.map(|leaf| store.rows(leaf, plane));
            std::array::from_fn(|row| {
                let (west, row) = ((y + row) / LEAF_SIDE * 2, (y + row) % LEAF_SIDE);
                ((u64::from(leaves[west][row]) | u64::from(leaves[west + 1][row]) << 32) >> x)
                    as u32
            })
        })
    }
}
