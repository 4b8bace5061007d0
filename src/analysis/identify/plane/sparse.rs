//! A stepper that works only on the leaves whose surroundings differ from two generations ago. Ash
//! costs it nothing, and everything else the same for each leaf.

use rustc_hash::FxHashMap;

use super::PlaneStepper;
use super::leaf::{LeafTransition, add_leaf, leaves_of};
use crate::grid::Cells;

/// Until there are this many pieces, the empty ones that ships leave behind are kept.
const MIN_ROOM: usize = if cfg!(test) { 20 } else { 1 << 15 };
/// The cells that the three columns, and the three rows, of leaves around a leaf can see of it.
const COLUMNS_SEEN: [u64; 3] = [0x0101_0101_0101_0101, u64::MAX, 0x8080_8080_8080_8080];
const ROWS_SEEN: [u64; 3] = [0xff, u64::MAX, 0xff << 56];

#[derive(Clone, Copy, Default)]
struct Piece {
    /// At even ages and at odd ones.
    leaves: [u64; 2],
    /// The 3×3 pieces around it, in reading order. Piece 0 stands for all those that are absent.
    around: [u32; 9],
    place: [i64; 2],
    is_listed: bool,
}

/// A stepper over a hash map of leaves.
pub struct SparseStepper {
    pieces: Vec<Piece>,
    by_place: FxHashMap<[i64; 2], u32>,
    awake: Vec<u32>,
    populations: [u64; 2],
    age: usize,
    room: usize,
}

impl SparseStepper {
    pub fn new(cells: &Cells) -> Self {
        let mut sparse = Self {
            pieces: vec![Piece::default()],
            by_place: FxHashMap::default(),
            awake: Vec::new(),
            populations: [cells.population(), 0],
            age: 0,
            room: 0,
        };
        for (place, leaf) in leaves_of(cells) {
            let index = sparse.by_place.get(&place).copied().unwrap_or_else(|| sparse.add(place));
            sparse.pieces[index as usize].leaves[0] = leaf;
            sparse.wake_around(index, leaf);
        }
        sparse.room = MIN_ROOM.max(3 * sparse.pieces.len());
        sparse
    }

    fn add(&mut self, place: [i64; 2]) -> u32 {
        let index = self.pieces.len() as u32;
        self.pieces.push(Piece { place, ..Piece::default() });
        self.by_place.insert(place, index);
        for side in 0..9 {
            if let Some(&other) = self.by_place.get(&beside(place, side)) {
                self.pieces[index as usize].around[side] = other;
                self.pieces[other as usize].around[8 - side] = index;
            }
        }
        index
    }

    /// Wakes the pieces that can see any of these cells of one.
    fn wake_around(&mut self, index: u32, cells: u64) {
        for side in 0..9 {
            if cells & COLUMNS_SEEN[side % 3] & ROWS_SEEN[side / 3] == 0 {
                continue;
            }
            let piece = &self.pieces[index as usize];
            let other = match piece.around[side] {
                0 => self.add(beside(piece.place, side)),
                other => other,
            };
            if !std::mem::replace(&mut self.pieces[other as usize].is_listed, true) {
                self.awake.push(other);
            }
        }
    }

    /// 16×16 cells with the piece in the middle, as far as that can see them.
    fn surroundings(&self, index: u32, now: usize) -> [u16; 16] {
        let around = &self.pieces[index as usize].around;
        let row = |band: usize, y: usize| {
            let byte = |side: usize| {
                u16::from(
                    (self.pieces[around[3 * band + side] as usize].leaves[now] >> (8 * y)) as u8,
                )
            };
            byte(0) >> 4 | byte(1) << 4 | byte(2) << 12
        };
        let mut rows = [0; 16];
        (rows[3], rows[12]) = (row(0, 7), row(2, 0));
        (0..8).for_each(|y| rows[4 + y] = row(1, y));
        rows
    }
}

fn beside([x, y]: [i64; 2], side: usize) -> [i64; 2] {
    [x + side as i64 % 3 - 1, y + side as i64 / 3 - 1]
}

impl PlaneStepper for SparseStepper {
    fn step(&mut self, transition: &LeafTransition) -> u64 {
        let (now, next, awake) = (self.age % 2, 1 - self.age % 2, std::mem::take(&mut self.awake));
        awake.iter().for_each(|&index| self.pieces[index as usize].is_listed = false);
        self.awake.reserve(awake.len());
        for &index in &awake {
            let new = transition.next(self.surroundings(index, now));
            let leaves = &mut self.pieces[index as usize].leaves;
            let old = std::mem::replace(&mut leaves[next], new);
            // At first there is no generation to compare with.
            let changes = if self.age == 0 { new | leaves[now] } else { new ^ old };
            self.populations[next] += u64::from(new.count_ones());
            self.populations[next] -= u64::from(old.count_ones());
            self.wake_around(index, changes);
        }
        self.age += 1;
        if self.pieces.len() > self.room {
            *self = Self::new(&self.cells());
        }
        awake.len() as u64
    }

    fn population(&self) -> u64 {
        self.populations[self.age % 2]
    }

    fn cells(&self) -> Cells {
        let mut cells = Cells::default();
        for piece in self.pieces.iter().filter(|piece| piece.leaves[self.age % 2] != 0) {
            add_leaf(&mut cells, piece.place.map(|at| 8 * at).into(), piece.leaves[self.age % 2]);
        }
        cells
    }
}
