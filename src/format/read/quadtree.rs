//! A macrocell's nodes. A few can stand for more cells than there are atoms, so they are measured a
//! node at a time before anything is expanded.

use std::ops::{Add, Shl};

use num_bigint::{BigInt, BigUint};

use super::draft::Draft;
use crate::format::limits::{MAX_CELL_BYTES, MAX_COORDINATE};
use crate::format::{Cause, Pattern, Summary};
use crate::grid::Point;

/// Nodes up to 8×8 hold their cells.
const LEAF_LEVEL: u32 = 3;
/// A node this large takes a tile of [`crate::grid::Cells`].
const TILE_LEVEL: u32 = 6;
const TILE_BYTES: u64 = 512;

/// A square of side 2^`level`.
#[derive(Clone, Copy)]
struct MacrocellNode {
    level: u32,
    /// NW, NE, SW and SE: nodes numbered from 1, or at level 1 states. 0 is empty.
    parts: [u32; 4],
    /// In a leaf: the occupied cells, a byte a row.
    cells: u64,
    /// How many tiles its live cells take, roughly; 0 if it has none.
    tiles: u64,
    /// The bits of all its states together.
    states: u8,
    is_used: bool,
}

/// The last node is the root.
#[derive(Default)]
pub struct MacrocellTree {
    nodes: Vec<MacrocellNode>,
}

/// Places count from the node's top-left.
#[derive(Clone)]
struct Measures<N> {
    population: N,
    first: [N; 2],
    last: [N; 2],
}

impl MacrocellTree {
    pub fn add_picture(&mut self, cells: u64) {
        self.add_leaf(LEAF_LEVEL, [0; 4], cells, 1);
    }

    pub fn add_states(&mut self, states: [u8; 4]) {
        let parts = states.map(u32::from);
        let cells = quarters(parts).map(|(_, [x, y])| 1 << (8 * y + x)).sum();
        self.add_leaf(1, parts, cells, states.iter().fold(0, |all, state| all | state));
    }

    fn add_leaf(&mut self, level: u32, parts: [u32; 4], cells: u64, states: u8) {
        let tiles = (cells != 0).into();
        self.nodes.push(MacrocellNode { level, parts, cells, tiles, states, is_used: false });
    }

    pub fn add_branch(&mut self, level: u32, parts: [u32; 4]) -> Result<(), Cause> {
        let (mut cells, mut tiles, mut states) = (0, 0u64, 0);
        for (index, [x, y]) in quarters(parts) {
            let part = self
                .nodes
                .get_mut(index)
                .filter(|part| part.level + 1 == level)
                .ok_or(Cause::BadNode)?;
            part.is_used = true;
            states |= part.states;
            tiles = tiles.saturating_add(part.tiles);
            if level <= LEAF_LEVEL {
                cells |= part.cells << ((8 * y + x) << part.level);
            }
        }
        let tiles = if level <= TILE_LEVEL { tiles.min(1) } else { tiles };
        self.nodes.push(MacrocellNode { level, parts, cells, tiles, states, is_used: false });
        Ok(())
    }

    pub fn has_loose_nodes(&self) -> bool {
        self.nodes.iter().rev().skip(1).any(|node| !node.is_used)
    }

    pub fn summarise(&self, pattern: Pattern) -> Summary {
        let Some(Measures { population, first, last }) = self.measure() else {
            return pattern.into_summary();
        };
        Summary { pattern, sides: [0, 1].map(|axis| &last[axis] + 1u8 - &first[axis]), population }
    }

    pub fn expand(&self, draft: &mut Draft) -> Result<(), Cause> {
        let (Some(root), Some(Measures { first, last, .. })) = (self.nodes.last(), self.measure())
        else {
            return Ok(());
        };
        if root.tiles > MAX_CELL_BYTES / TILE_BYTES {
            return Err(Cause::TooManyCells);
        }
        // Golly's y axis points up inside, which leaves the root a row lower.
        let half = BigInt::from(1) << (root.level - 1);
        let mut corner = [-&half, 1 - &half];
        let [first, last] = [first, last].map(|cell| cell.map(BigInt::from));
        let is_in_reach = |corner: &[BigInt; 2]| {
            let mut ends = first.iter().zip(corner).chain(last.iter().zip(corner));
            ends.all(|(place, start)| {
                (place + start).magnitude() <= &BigUint::from(MAX_COORDINATE as u64)
            })
        };
        if !is_in_reach(&corner) {
            corner = first.each_ref().map(|place| -place);
            if !is_in_reach(&corner) {
                return Err(Cause::TooFar);
            }
            draft.warn("the pattern lay more than 2^60 cells out, so it was moved to the origin");
        }
        draft.pattern.position = Some(Point::ORIGIN);
        // Every live cell fits 64 bits, so sums that wrap on the way still come out right.
        let wrapped = |start: BigInt| {
            (start & BigInt::from(u64::MAX)).iter_u64_digits().next().unwrap_or(0) as i64
        };
        self.place(root, corner.map(wrapped), draft)
    }

    fn place(
        &self,
        node: &MacrocellNode,
        corner: [i64; 2],
        draft: &mut Draft,
    ) -> Result<(), Cause> {
        if node.level == 1 {
            return quarters(node.parts).try_for_each(|(age, side)| {
                draft.add_bits(Point::from(corner) + side.map(i64::from).into(), 1, age as u8 + 1)
            });
        }
        if node.level <= LEAF_LEVEL && node.states <= 1 {
            let mut rows = (0..).zip(node.cells.to_le_bytes()).filter(|&(_, row)| row != 0);
            return rows.try_for_each(|(y, row)| {
                draft.add_bits(Point::from(corner) + Point::new(0, y), row.into(), 1)
            });
        }
        for (index, side) in quarters(node.parts).filter(|&(index, _)| self.nodes[index].tiles > 0)
        {
            let shift = |axis: usize| {
                corner[axis].wrapping_add(i64::from(side[axis]).unbounded_shl(node.level - 1))
            };
            self.place(&self.nodes[index], [0, 1].map(shift), draft)?;
        }
        Ok(())
    }

    /// None if there is no live cell.
    fn measure(&self) -> Option<Measures<BigUint>> {
        if self.nodes.iter().any(|node| node.level >= u64::BITS) {
            return self.measure_in();
        }
        let Measures { population, first, last } = self.measure_in::<u128>()?;
        Some(Measures {
            population: population.into(),
            first: first.map(Into::into),
            last: last.map(Into::into),
        })
    }

    fn measure_in<N>(&self) -> Option<Measures<N>>
    where
        N: Clone + Ord + From<u32> + Add<Output = N> + Shl<u32, Output = N>,
    {
        let mut all: Vec<Option<Measures<N>>> = Vec::with_capacity(self.nodes.len());
        for node in &self.nodes {
            let shifted = |(index, side): (usize, [u32; 2])| {
                let Measures { population, first, last } = all[index].clone()?;
                let shift = |[x, y]: [N; 2]| {
                    [(x, side[0]), (y, side[1])]
                        .map(|(at, side)| at + (N::from(side) << (node.level - 1)))
                };
                Some(Measures { population, first: shift(first), last: shift(last) })
            };
            all.push(match node.level {
                ..=LEAF_LEVEL => Measures::of_leaf(node.cells),
                _ => quarters(node.parts).filter_map(shifted).reduce(Measures::joined),
            });
        }
        all.pop()?
    }
}

/// The index of each part that is there, and its column and row among the four.
fn quarters(parts: [u32; 4]) -> impl Iterator<Item = (usize, [u32; 2])> {
    (0..).zip(parts).filter_map(|(quarter, part)| {
        Some((part.checked_sub(1)? as usize, [quarter % 2, quarter / 2]))
    })
}

impl<N: Ord + From<u32> + Add<Output = N>> Measures<N> {
    fn of_leaf(cells: u64) -> Option<Self> {
        let columns = cells.to_le_bytes().into_iter().fold(0, |columns, row| columns | row);
        (cells != 0).then(|| Self {
            population: cells.count_ones().into(),
            first: [columns.trailing_zeros(), cells.trailing_zeros() / 8].map(N::from),
            last: [columns.ilog2(), cells.ilog2() / 8].map(N::from),
        })
    }

    fn joined(self, other: Self) -> Self {
        let pick =
            |[a, b]: [N; 2], [c, d]: [N; 2], choose: fn(N, N) -> N| [choose(a, c), choose(b, d)];
        Self {
            population: self.population + other.population,
            first: pick(self.first, other.first, N::min),
            last: pick(self.last, other.last, N::max),
        }
    }
}
