//! The population of every generation, without a walk of the tree for each.
//!
//! Beside a node's result, it remembers the node's *series*: the populations of its middle after each
//! generation of the leap. A series is the sum of those of smaller nodes, as a result is made of theirs.

use fearless_simd::Level;
use rustc_hash::FxHashMap;

use super::base_case::{BASE_LEVEL, BaseCase, Workspace};
use super::edges::framed_for;
use super::leap::Leap;
use super::scheduler::Trail;
use super::stride::Stride;
use crate::grid::quadtree::{EMPTY, Id, MemoRetention, Node, NodeStore};
use crate::grid::{Cells, Grid, States};
use crate::progress::Progress;
use crate::rule::{LocalRule, Table};

/// A leap is one part in so many of the run so far, so a short run looks little further than it goes.
const RUN_PER_LEAP: u64 = 8;
const STRIDES: [Stride; 2] = [Stride::power_of_two(4), Stride::power_of_two(10)];
/// Garbage is collected once the nodes and the series take this much.
const MIN_BYTES_TO_COLLECT: u64 = if cfg!(test) { 1 << 14 } else { 256 << 20 };
/// Adding up this many populations takes about a microsecond, as do so many branches of a leap.
const POPULATIONS_PER_MICROSECOND: u64 = 4096;
const BRANCHES_PER_MICROSECOND: u64 = 2;

/// A run on the open plane under a rule of two states, which knows its population at every generation.
pub struct PopulationStepper {
    store: NodeStore,
    base_case: BaseCase,
    /// That of the first generation, and so of every leap.
    parity: usize,
    /// The roots at both ends of the leap that the present lies in, and the last one that was asked for.
    /// Each has its generation.
    roots: [(Node, u64); 3],
    generation: u64,
    /// Where each node's series starts in `series`, by the node and the length.
    starts: FxHashMap<(Id, usize), usize>,
    series: Vec<u32>,
    /// Where that of the present leap starts.
    present: usize,
    bytes_to_collect: u64,
    workspace: Workspace,
    trail: Trail,
    populations_added: u64,
}

impl PopulationStepper {
    pub fn new(cells: &Cells, table: Table, generation: u64) -> Self {
        let (store, root) = cells.to_store(1);
        let base_case = BaseCase::new(Level::new(), LocalRule::Binary(table), States::TWO);
        Self {
            store,
            parity: base_case.parity_of(generation),
            base_case,
            roots: [(root, 0); 3],
            generation: 0,
            starts: FxHashMap::default(),
            series: Vec::new(),
            present: 0,
            bytes_to_collect: MIN_BYTES_TO_COLLECT,
            workspace: Workspace::default(),
            trail: Trail::default(),
            populations_added: 0,
        }
    }

    /// Roughly in microseconds, but the same on every machine.
    pub fn work(&self) -> u64 {
        self.trail.nodes_worked_out / BRANCHES_PER_MICROSECOND
            + self.populations_added / POPULATIONS_PER_MICROSECOND
    }

    /// Goes on a generation, and returns its population. That stops at the most that 32 bits hold.
    pub fn step(&mut self) -> u64 {
        if self.generation == self.roots[1].1 {
            self.next_leap();
        }
        self.generation += 1;
        self.series[self.present + (self.generation - self.roots[0].1) as usize - 1].into()
    }

    pub fn cells(&mut self) -> Cells {
        let reached = self.roots.iter().filter(|root| root.1 <= self.generation);
        let (mut root, mut at) =
            reached.copied().max_by_key(|root| root.1).unwrap_or(self.roots[0]);
        while at < self.generation {
            let stride = Stride::at_most(self.generation - at);
            let framed = framed_for(&mut self.store, root, Grid::OPEN, stride);
            root = self.result(framed, stride, self.base_case.parity_of(self.parity as u64 + at));
            (root, at) = (self.store.trimmed(root), at + stride.generations().saturating_u64());
        }
        self.roots[2] = (root, at);
        Cells::of_tree(&self.store, root)
    }

    fn next_leap(&mut self) {
        let mut root = self.roots[1].0;
        if self.store.bytes() + 4 * self.series.len() as u64 > self.bytes_to_collect {
            self.store.collect(std::slice::from_mut(&mut root.id), MemoRetention::MemosOfRoots);
            self.starts.clear();
            self.series.clear();
            self.bytes_to_collect = MIN_BYTES_TO_COLLECT.max(8 * self.store.bytes());
        }
        let stride = Stride::at_most(self.generation / RUN_PER_LEAP).clamp(STRIDES[0], STRIDES[1]);
        let framed = framed_for(&mut self.store, root, Grid::OPEN, stride);
        let (end, length) = (self.result(framed, stride, self.parity), 1 << stride.exponent());
        let start = (root, self.generation);
        self.roots = [start, (self.store.trimmed(end), self.generation + length as u64), start];
        self.present = self.series_of(framed, length);
    }

    fn result(&mut self, node: Node, stride: Stride, parity: usize) -> Node {
        let (base_case, progress) = (&self.base_case, &Progress::default());
        let leap = Leap {
            base_case,
            stride,
            parity,
            deadline: None,
            progress,
            threads: 1,
            most_bytes: u64::MAX,
        };
        let id = leap.run(&mut self.store, node, &mut self.trail);
        Node { id: id.expect("it has no deadline and no limit"), level: node.level - 1 }
    }

    /// Where the series of so many generations starts. The node must be able to take them.
    fn series_of(&mut self, node: Node, length: usize) -> usize {
        if let Some(&start) = self.starts.get(&(node.id, length)) {
            return start;
        }
        let halves = if node.id == EMPTY || node.level == BASE_LEVEL {
            Vec::new()
        } else {
            self.parts_of(node, length)
        };
        let (start, part_length) = (self.series.len(), length / halves.len().max(1));
        self.series.resize(start + length, 0);
        let (earlier, sums) = self.series.split_at_mut(start);
        if node.id != EMPTY && node.level == BASE_LEVEL {
            let leaves = (self.store.quarters(node.id), self.parity);
            self.base_case.populations(&self.store, leaves, sums, &mut self.workspace);
        }
        for (sums, parts) in sums.chunks_mut(part_length).zip(halves) {
            for part in parts.into_iter().flatten() {
                sums.iter_mut()
                    .zip(&earlier[part..])
                    .for_each(|(sum, &it)| *sum = sum.saturating_add(it));
            }
        }
        self.populations_added += 4 * length as u64;
        self.trail.nodes_worked_out += 1;
        self.starts.insert((node.id, length), start);
        start
    }

    /// For each half of the time, or for all of it: the series of the four nodes whose middles make up
    /// this one's.
    fn parts_of(&mut self, node: Node, length: usize) -> Vec<[Option<usize>; 4]> {
        let (level, part) = (node.level - 1, self.store.grid_of(self.store.quarters(node.id)));
        let nine: [Node; 9] = std::array::from_fn(|at| {
            let quarters = std::array::from_fn(|it| part(at % 3 + it % 2, at / 3 + it / 2));
            Node { id: self.store.join(quarters), level }
        });
        let is_full = length.ilog2() == node.level - 2;
        let strides =
            [Stride::NONE, Stride::full_at(level)].into_iter().take(1 + usize::from(is_full));
        let half = |stride| {
            let middles = nine.map(|node| self.middle(node, stride));
            [0, 1, 3, 4].map(|at| {
                let id = self.store.join([0, 1, 3, 4].map(|it| middles[at + it]));
                (id != EMPTY)
                    .then(|| self.series_of(Node { id, level }, length >> u32::from(is_full)))
            })
        };
        strides.map(half).collect()
    }

    fn middle(&mut self, node: Node, stride: Stride) -> Id {
        match self.store.memo(node.id) {
            _ if node.id == EMPTY => EMPTY,
            _ if stride == Stride::NONE && node.level == BASE_LEVEL => {
                let (leaves, span) = (self.store.quarters(node.id), (0, 0));
                let quick =
                    self.base_case.result::<false>(&self.store, leaves, span, &mut self.workspace);
                quick.unwrap_or_else(|_| self.store.middle(node).id)
            }
            _ if stride == Stride::NONE => self.store.middle(node).id,
            (result, tag) if tag == stride.tag(self.parity) => result,
            _ => self.result(node, stride, self.parity).id,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{Advance, Engine, MemoryLimit, ReferenceEngine};
    use crate::grid::{Point, Size, Soup, Symmetry};
    use crate::rule::{Neighbourhood, Rule};
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(proptest::test_runner::Config { cases: 12, ..crate::seeded_cases() })]
        #[test]
        fn every_population_and_the_cells_match_the_reference(seed: u64, from in 0u64..2, x in -99i64..99) {
            let soup = Soup { density: 0.3, seed };
            let random = Table::from_fn(Neighbourhood::Moore, |index| soup.is_alive(Point::new(index as i64, 99)));
            let (table, generations) = if seed % 2 == 0 { (random, 21) } else { (Table::LIFE, 700) };
            let cells = Symmetry::None.fill(Size::new(seed % 40 + 1, 9), soup).translated(Point::new(x, -x));
            let mut stepper = PopulationStepper::new(&cells, table, from);
            let mut reference = ReferenceEngine::new(MemoryLimit::default());
            reference.load(Grid::OPEN, States::TWO, &cells).unwrap();
            for from in from..from + generations {
                reference.advance(Advance { rule: Rule::of_table(table), from, generations: 1 }, None).unwrap();
                let expected = reference.cells().unwrap();
                prop_assert_eq!(stepper.step(), expected.population());
                prop_assert!(from % 19 > 2 || stepper.cells() == expected);
            }
        }
    }
}
