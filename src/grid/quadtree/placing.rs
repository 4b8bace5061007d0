//! Between a tree and the places of its nodes.

use num_bigint::BigInt;

use super::{EMPTY, Id, LEAF_LEVEL, Node, NodeStore};
use crate::grid::{BigPoint, Point};

impl Node {
    /// Of a root.
    pub fn top_left(self) -> BigPoint {
        let half = BigInt::from(1) << (self.level - 1);
        BigPoint([-&half, 1 - half])
    }
}

impl NodeStore {
    /// The root that has these leaves, each by its column and row in leaves from the root's middle.
    pub fn root_of(&mut self, mut placed: Vec<([i64; 2], Id)>) -> Node {
        let mut level = LEAF_LEVEL;
        loop {
            let is_root = placed.iter().all(|(at, _)| at.iter().all(|at| (-1..=0).contains(at)));
            let parent_of = |at: &[i64; 2]| at.map(|at| (at + i64::from(is_root)) >> 1);
            placed.sort_unstable_by_key(|(at, _)| parent_of(at));
            let join = |siblings: &[([i64; 2], Id)]| {
                let mut quarters = [EMPTY; 4];
                for &(at, id) in siblings {
                    let [x, y] = at.map(|at| (at + i64::from(is_root)) as usize & 1);
                    quarters[2 * y + x] = id;
                }
                (parent_of(&siblings[0].0), self.join(quarters))
            };
            placed = placed.chunk_by(|a, b| parent_of(&a.0) == parent_of(&b.0)).map(join).collect();
            level += 1;
            if is_root {
                return Node { id: placed.first().map_or(EMPTY, |root| root.1), level };
            }
        }
    }

    /// A root's occupied nodes of one level, each with its top-left cell, which must have a [`Point`].
    pub fn nodes_of(&self, root: Node, level: u32) -> impl Iterator<Item = (Point, Id)> {
        // Sums that wrap on the way still come out right.
        let half = |level: u32| 1i64.unbounded_shl(level - 1);
        let corner = [0, 1].map(|middle: i64| middle.wrapping_sub(half(root.level)));
        let mut pending = Vec::from_iter((root.id != EMPTY).then_some((corner, root)));
        std::iter::from_fn(move || {
            loop {
                let (corner, node) = pending.pop()?;
                if node.level == level {
                    return Some((corner.into(), node.id));
                }
                for (at, id) in (0..).zip(self.quarters(node.id)).filter(|&(_, id)| id != EMPTY) {
                    let step = |axis: usize| (at >> axis & 1i64).wrapping_mul(half(node.level));
                    let corner = [0, 1].map(|axis| corner[axis].wrapping_add(step(axis)));
                    pending.push((corner, Node { id, level: node.level - 1 }));
                }
            }
        })
    }

    pub fn state_at(&self, root: Node, cell: Point) -> u8 {
        let place = (&BigPoint::from(cell) - &root.top_left()).0;
        if place.iter().any(|at| *at < BigInt::ZERO || at.bits() > root.level.into()) {
            return 0;
        }
        let bit = |axis: usize, level: u32| usize::from(place[axis].bit(level.into()));
        let quarter = |id, level| self.quarters(id)[2 * bit(1, level) + bit(0, level)];
        let leaf = (LEAF_LEVEL..root.level).rfold(root.id, quarter);
        let [x, y] =
            [0, 1].map(|axis| (0..LEAF_LEVEL).map(|it| bit(axis, it) << it).sum::<usize>());
        (0..self.planes()).map(|plane| ((self.rows(leaf, plane)[y] >> x & 1) as u8) << plane).sum()
    }
}
