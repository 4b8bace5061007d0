//! A stepper that never works out one node twice: HashLife without its leaps. Streams of ships
//! cost it almost nothing, and chaos a great deal.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::PlaneStepper;
use super::leaf::{LeafTransition, add_leaf, leaves_of};
use crate::grid::{Cells, Point};

/// A node of side 2^level. Equal nodes have one number, and 0 is empty at any level.
type Id = u32;
/// North-west, north-east, south-west and south-east. A leaf has its cells in the first two.
type Quarters = [Id; 4];

const LEAF_LEVEL: u32 = 3;
const UNKNOWN: Id = Id::MAX;
/// Until there are this many nodes, none is thrown away.
const MIN_ROOM: usize = if cfg!(test) { 100 } else { 1 << 20 };
/// A node takes about as long as this many leaves, for its lookups miss the cache.
const COST_OF_A_NODE: u64 = 6;

#[derive(Clone, Copy)]
struct Node {
    quarters: Quarters,
    population: u64,
    /// Its middle a generation later, under each of the two tables.
    next: [Id; 2],
}

struct Nodes {
    all: Vec<Node>,
    ids: FxHashMap<Quarters, Id>,
}

impl Nodes {
    fn new() -> Self {
        let empty = Node { quarters: [0; 4], population: 0, next: [0; 2] };
        Self { all: vec![empty], ids: FxHashMap::default() }
    }

    fn id_of(&mut self, quarters: Quarters, population: impl FnOnce(&[Node]) -> u64) -> Id {
        *self.ids.entry(quarters).or_insert_with(|| {
            self.all.push(Node { quarters, population: population(&self.all), next: [UNKNOWN; 2] });
            self.all.len() as Id - 1
        })
    }

    fn join(&mut self, quarters: Quarters) -> Id {
        if quarters == [0; 4] {
            return 0;
        }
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

    /// The node, as large as each of the four, at the point where they meet.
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

/// A hash-consed quadtree with memoised steps, after Gosper, "Exploiting regularities in large
/// cellular spaces", 1984.
pub struct Quadtree {
    nodes: Nodes,
    room: usize,
    /// It lies around `centre`.
    root: Id,
    level: u32,
    centre: Point,
    nodes_worked_out: u64,
}

impl Quadtree {
    pub fn new(cells: &Cells) -> Self {
        let (centre, mut nodes) =
            (cells.bounds().map(|it| it.top_left).unwrap_or_default(), Nodes::new());
        let leaves = leaves_of(&cells.translated(Point::ORIGIN - centre));
        let mut placed: BTreeMap<_, _> =
            leaves.into_iter().map(|(at, it)| (at, nodes.leaf(it))).collect();
        let mut level = LEAF_LEVEL;
        while placed.keys().any(|&at| at != [0, 0]) {
            let mut parents = BTreeMap::<_, Quarters>::new();
            for ([x, y], id) in placed {
                parents.entry([x >> 1, y >> 1]).or_default()[(2 * (y & 1) + (x & 1)) as usize] = id;
            }
            placed = parents.into_iter().map(|(at, it)| (at, nodes.join(it))).collect();
            level += 1;
        }
        let root = nodes.join([0, 0, 0, placed.into_values().next().unwrap_or(0)]);
        Self { nodes, room: MIN_ROOM, root, level: level + 1, centre, nodes_worked_out: 0 }
    }

    /// Of the node in the middle that is a quarter as wide, which a step cannot outgrow.
    fn inner_population(&self) -> u64 {
        let inner = |corner: usize| {
            let first = self.nodes.quarters(self.root)[corner];
            let id = (0..2).fold(first, |id, _| self.nodes.quarters(id)[3 - corner]);
            self.nodes.all[id as usize].population
        };
        (0..4).map(inner).sum()
    }

    fn next(&mut self, id: Id, level: u32, transition: &LeafTransition) -> Id {
        let Node { quarters, next, .. } = self.nodes.all[id as usize];
        if next[transition.number] != UNKNOWN {
            return next[transition.number];
        }
        self.nodes_worked_out += 1;
        let result = if level == LEAF_LEVEL + 1 {
            self.nodes.leaf(transition.next(self.nodes.rows_of(quarters)))
        } else {
            let parts = quarters.map(|id| self.nodes.quarters(id));
            let part = |x: usize, y: usize| parts[y / 2 * 2 + x / 2][y % 2 * 2 + x % 2];
            let nine: [Id; 9] = std::array::from_fn(|at| {
                let four = std::array::from_fn(|it| part(at % 3 + it % 2, at / 3 + it / 2));
                self.nodes.middle(four, level - 2)
            });
            let stepped = [0, 1, 3, 4].map(|at| {
                let shifted = self.nodes.join([0, 1, 3, 4].map(|it| nine[at + it]));
                self.next(shifted, level - 1, transition)
            });
            self.nodes.join(stepped)
        };
        self.nodes.all[id as usize].next[transition.number] = result;
        result
    }
}

impl PlaneStepper for Quadtree {
    fn population(&self) -> u64 {
        self.nodes.all[self.root as usize].population
    }

    fn step(&mut self, transition: &LeafTransition) -> u64 {
        while self.level < LEAF_LEVEL + 3 || self.inner_population() != self.population() {
            let quarters = self.nodes.quarters(self.root);
            let framed = std::array::from_fn(|corner| {
                self.nodes.join(std::array::from_fn(|at| {
                    if at == 3 - corner { quarters[corner] } else { 0 }
                }))
            });
            (self.root, self.level) = (self.nodes.join(framed), self.level + 1);
        }
        (self.root, self.level) = (self.next(self.root, self.level, transition), self.level - 1);
        if self.nodes.all.len() > self.room {
            let old = std::mem::replace(&mut self.nodes, Nodes::new());
            self.root =
                self.nodes.copy_from(&old, self.root, self.level, &mut FxHashMap::default());
            self.room = MIN_ROOM.max(8 * self.nodes.all.len());
        }
        COST_OF_A_NODE * std::mem::take(&mut self.nodes_worked_out)
    }

    fn cells(&self) -> Cells {
        let (mut cells, half) = (Cells::default(), 1 << (self.level - 1));
        let mut pending = vec![(self.root, self.level, self.centre - Point::new(half, half))];
        while let Some((id, level, corner)) = pending.pop() {
            if level == LEAF_LEVEL {
                add_leaf(&mut cells, corner, self.nodes.cells_of(id));
                continue;
            }
            let occupied = (0..).zip(self.nodes.quarters(id)).filter(|&(_, id)| id != 0);
            let corner_of =
                |at: i64| corner + Point::new((at % 2) << (level - 1), (at / 2) << (level - 1));
            pending.extend(occupied.map(|(at, id)| (id, level - 1, corner_of(at))));
        }
        cells
    }
}
