//! Steps the open plane a generation at a time, and never works out one square twice.
//!
//! This is HashLife without its leaps. Identifying needs the population of every generation, and
//! here ash and streams of ships cost almost nothing.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::grid::{Cells, Point};
use crate::rule::Table;

/// A square of side 2^level. Equal squares have one number, and 0 is empty at any level.
type Id = u32;
/// North-west, north-east, south-west and south-east. A leaf has its cells in the first two.
type Quarters = [Id; 4];

const LEAF_LEVEL: u32 = 3;
const UNKNOWN: Id = Id::MAX;
/// Until there are this many squares, none is thrown away.
const LEAST_ROOM: usize = 1 << 20;

#[derive(Clone, Copy)]
struct Square {
    quarters: Quarters,
    population: u64,
    /// Its middle a generation later, under each of the two tables.
    next: [Id; 2],
}

struct Squares {
    all: Vec<Square>,
    ids: FxHashMap<Quarters, Id>,
}

impl Squares {
    fn new() -> Self {
        let empty = Square { quarters: [0; 4], population: 0, next: [0; 2] };
        Self { all: vec![empty], ids: FxHashMap::from_iter([([0; 4], 0)]) }
    }

    fn id_of(&mut self, quarters: Quarters, population: impl FnOnce(&[Square]) -> u64) -> Id {
        *self.ids.entry(quarters).or_insert_with(|| {
            self.all.push(Square {
                quarters,
                population: population(&self.all),
                next: [UNKNOWN; 2],
            });
            self.all.len() as Id - 1
        })
    }

    fn join(&mut self, quarters: Quarters) -> Id {
        self.id_of(quarters, |all| quarters.iter().map(|&id| all[id as usize].population).sum())
    }

    /// From 8×8 cells, a byte a row.
    fn leaf(&mut self, cells: u64) -> Id {
        let quarters = [cells as Id, (cells >> 32) as Id, UNKNOWN, UNKNOWN];
        if cells == 0 { 0 } else { self.id_of(quarters, |_| cells.count_ones().into()) }
    }

    fn quarters(&self, id: Id) -> Quarters {
        self.all[id as usize].quarters
    }

    fn cells_of(&self, leaf: Id) -> u64 {
        let [low, high, ..] = self.quarters(leaf).map(u64::from);
        high << 32 | low
    }

    /// The 16 rows of four leaves.
    fn rows_of(&self, leaves: Quarters) -> [u16; 16] {
        let bytes = leaves.map(|leaf| self.cells_of(leaf).to_le_bytes());
        std::array::from_fn(|row| {
            u16::from_le_bytes([0, 1].map(|side| bytes[row / 8 * 2 + side][row % 8]))
        })
    }

    /// The square, as large as each of the four, at the point where they meet.
    fn middle(&mut self, four: Quarters, level: u32) -> Id {
        if level == LEAF_LEVEL {
            let rows = self.rows_of(four);
            return self
                .leaf(u64::from_le_bytes(std::array::from_fn(|row| (rows[row + 4] >> 4) as u8)));
        }
        self.join(std::array::from_fn(|corner| self.quarters(four[corner])[3 - corner]))
    }

    fn copy_from(&mut self, old: &Self, id: Id, level: u32, copied: &mut FxHashMap<Id, Id>) -> Id {
        if let Some(&new) = copied.get(&id) {
            return new;
        }
        let new = if level == LEAF_LEVEL {
            self.leaf(old.cells_of(id))
        } else {
            let quarters = old.quarters(id).map(|it| self.copy_from(old, it, level - 1, copied));
            self.join(quarters)
        };
        copied.insert(id, new);
        new
    }
}

pub struct Quadtree {
    squares: Squares,
    room: usize,
    /// It lies around `centre`.
    root: Id,
    level: u32,
    centre: Point,
    /// For each table: from 4×4 cells to their middle 2×2 a generation later.
    blocks: [Vec<u8>; 2],
    /// Which table is next, and 1 if they differ.
    phase: usize,
    alternates: usize,
    /// How many squares have been worked out.
    pub work: u64,
}

impl Quadtree {
    /// The tables are for the first generation and every second one after it, and for the rest.
    pub fn new(cells: &Cells, tables: [Table; 2]) -> Self {
        let (centre, mut squares) =
            (cells.bounds().map(|it| it.top_left).unwrap_or_default(), Squares::new());
        let mut leaves = BTreeMap::<[i64; 2], u64>::new();
        for (start, word) in cells.translated(Point::ORIGIN - centre).words() {
            for (column, byte) in (start.x >> 3..).zip(word.to_le_bytes()) {
                *leaves.entry([column, start.y >> 3]).or_default() |=
                    u64::from(byte) << (8 * (start.y & 7));
            }
        }
        let mut placed: BTreeMap<_, _> =
            leaves.into_iter().map(|(at, it)| (at, squares.leaf(it))).collect();
        let mut level = LEAF_LEVEL;
        while placed.keys().any(|&at| at != [0, 0]) {
            let mut parents = BTreeMap::<_, Quarters>::new();
            for ([x, y], id) in placed {
                parents.entry([x >> 1, y >> 1]).or_default()[(2 * (y & 1) + (x & 1)) as usize] = id;
            }
            placed = parents.into_iter().map(|(at, it)| (at, squares.join(it))).collect();
            level += 1;
        }
        let root = squares.join([0, 0, 0, placed.into_values().next().unwrap_or(0)]);
        let (blocks, alternates) = (tables.map(blocks_for), usize::from(tables[0] != tables[1]));
        Self {
            squares,
            room: LEAST_ROOM,
            root,
            level: level + 1,
            centre,
            blocks,
            phase: 0,
            alternates,
            work: 0,
        }
    }

    pub fn population(&self) -> u64 {
        self.squares.all[self.root as usize].population
    }

    pub fn step(&mut self) {
        while self.level < LEAF_LEVEL + 3 || self.inner_population() != self.population() {
            let quarters = self.squares.quarters(self.root);
            let framed = std::array::from_fn(|corner| {
                self.squares.join(std::array::from_fn(|at| {
                    if at == 3 - corner { quarters[corner] } else { 0 }
                }))
            });
            (self.root, self.level) = (self.squares.join(framed), self.level + 1);
        }
        (self.root, self.level) = (self.next(self.root, self.level), self.level - 1);
        self.phase ^= self.alternates;
        if self.squares.all.len() > self.room {
            let old = std::mem::replace(&mut self.squares, Squares::new());
            self.root =
                self.squares.copy_from(&old, self.root, self.level, &mut FxHashMap::default());
            self.room = LEAST_ROOM.max(8 * self.squares.all.len());
        }
    }

    /// Of the square in the middle that is a quarter as wide, which a step cannot outgrow.
    fn inner_population(&self) -> u64 {
        let inner = |corner: usize| {
            let first = self.squares.quarters(self.root)[corner];
            let id = (0..2).fold(first, |id, _| self.squares.quarters(id)[3 - corner]);
            self.squares.all[id as usize].population
        };
        (0..4).map(inner).sum()
    }

    fn next(&mut self, id: Id, level: u32) -> Id {
        let Square { quarters, next, .. } = self.squares.all[id as usize];
        if next[self.phase] != UNKNOWN {
            return next[self.phase];
        }
        self.work += 1;
        let result = if level == LEAF_LEVEL + 1 {
            self.squares.leaf(next_leaf(self.squares.rows_of(quarters), &self.blocks[self.phase]))
        } else {
            let parts = quarters.map(|id| self.squares.quarters(id));
            let part = |x: usize, y: usize| parts[y / 2 * 2 + x / 2][y % 2 * 2 + x % 2];
            let nine: [Id; 9] = std::array::from_fn(|at| {
                let four = std::array::from_fn(|it| part(at % 3 + it % 2, at / 3 + it / 2));
                self.squares.middle(four, level - 2)
            });
            let stepped = [0, 1, 3, 4].map(|at| {
                let shifted = self.squares.join([0, 1, 3, 4].map(|it| nine[at + it]));
                self.next(shifted, level - 1)
            });
            self.squares.join(stepped)
        };
        self.squares.all[id as usize].next[self.phase] = result;
        result
    }

    pub fn cells(&self) -> Cells {
        let (mut cells, half) = (Cells::default(), 1 << (self.level - 1));
        let mut pending = vec![(self.root, self.level, self.centre - Point::new(half, half))];
        while let Some((id, level, corner)) = pending.pop() {
            if level == LEAF_LEVEL {
                for (y, row) in (0..).zip(self.squares.cells_of(id).to_le_bytes()) {
                    cells.set_bits(corner + Point::new(0, y), row.into(), 1);
                }
                continue;
            }
            let occupied = (0..).zip(self.squares.quarters(id)).filter(|&(_, id)| id != 0);
            let corner_of =
                |at: i64| corner + Point::new((at % 2) << (level - 1), (at / 2) << (level - 1));
            pending.extend(occupied.map(|(at, id)| (id, level - 1, corner_of(at))));
        }
        cells
    }
}

fn blocks_for(table: Table) -> Vec<u8> {
    // A table's index has the north-west cell in its highest bit.
    let lives: Vec<bool> =
        (0..512u16).map(|cells| table.lives((cells.reverse_bits() >> 7).into())).collect();
    let next = |block: usize| {
        let around = |corner: usize| {
            (0..3).map(|row| (block >> (corner + 4 * row) & 7) << (3 * row)).sum::<usize>()
        };
        [0, 1, 4, 5]
            .into_iter()
            .rfold(0, |bits, corner| bits << 1 | u8::from(lives[around(corner)]))
    };
    (0..1 << 16).map(next).collect()
}

fn next_leaf(rows: [u16; 16], blocks: &[u8]) -> u64 {
    let mut cells = 0;
    for (y, x) in (0..8).step_by(2).flat_map(|y| (0..8).step_by(2).map(move |x| (y, x))) {
        let block =
            (0..4).fold(0, |block, row| block | (rows[y + 3 + row] >> (x + 3) & 15) << (4 * row));
        let next = u64::from(blocks[usize::from(block)]);
        cells |= (next & 3 | (next >> 2) << 8) << (8 * y + x);
    }
    cells
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{MemoryLimit, ReferenceEngine};
    use crate::grid::{Grid, Size, Soup, Symmetry};
    use crate::rule::{Neighbourhood, Rule};
    use crate::world::{Scene, Start, World};
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(proptest::test_runner::Config { cases: 24, ..crate::seeded_cases() })]
        #[test]
        fn steps_as_the_reference_does_and_through_a_clear_out(seed: u64, from in 0u64..2, x in -99i64..99) {
            let soup = Soup { density: 0.3, seed };
            let table = Table::from_fn(Neighbourhood::Moore, |index| soup.is_alive(Point::new(index as i64, 99)));
            let cells = Symmetry::None.fill(Size::new(seed % 40 + 1, 9), soup).translated(Point::new(x, -x));
            let mut tree = Quadtree::new(&cells, table.stored(from));
            tree.room = 100;
            (0..21).for_each(|_| tree.step());

            let scene = Scene { grid: Grid::OPEN, rule: Rule::of_table(table), start: Start::of_cells(cells, from) };
            let mut world = World::new(ReferenceEngine::new(MemoryLimit::default()), &scene).unwrap();
            world.advance(21, None).unwrap();
            prop_assert_eq!(tree.population(), world.population().unwrap());
            prop_assert_eq!(tree.cells(), world.cells().unwrap());
        }
    }
}
