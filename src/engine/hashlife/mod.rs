//! The HashLife engine, which remembers what becomes of every square that it meets, and so leaps
//! through whatever repeats (Gosper, "Exploiting regularities in large cellular spaces", 1984).

mod base_case;
mod budget;
mod edges;
mod leap;
mod memory;
mod populations;
mod raster;
mod scheduler;
mod small_leaves;
mod stride;

use std::cell::RefCell;
use std::time::{Duration, Instant};

use fearless_simd::Level;

pub use populations::PopulationStepper;

use super::limits::{SizeLimit, holder};
use super::{
    Advance, Checkpoint, Engine, EngineError, EngineInfo, LongAdvance, Measure, MemoryLimit,
    Raster, Relocation, Stats, ViewArea,
};
use crate::grid::quadtree::{
    Combination, EMPTY, LEAF_SIDE, MemoRetention, Node, NodeStore, NodeSummaries,
};
use crate::grid::{Cells, Edge, Grid, Point, Rect, Soup, States};
use crate::number::BigCount;
use crate::progress::Progress;
use crate::rule::Rule;
use base_case::BaseCase;
use budget::MemoryBudget;
use edges::CycleFinder;
use leap::Leap;
use scheduler::{Interruption, Trail};
use small_leaves::SmallForest;
use stride::Stride;

/// A bounded side is as long as the drawing shaders can place a cell on.
const LIMIT: SizeLimit = SizeLimit { side: 1 << 20, cells: 1 << 40 };
/// New cells start with leaps this short, so that a run shows how it is getting on.
const FIRST_STRIDE: Stride = Stride::power_of_two(6);
/// A leap that has taken this long is shared out among the cores.
const TIME_WORTH_SHARING: Duration = Duration::from_millis(4);

/// The nodes, with what has been counted of them. Reading cells adds to both.
struct Forest {
    store: NodeStore,
    summaries: NodeSummaries,
}

/// The HashLife engine.
pub struct HashLifeEngine {
    forest: RefCell<Forest>,
    root: Node,
    /// The generation on show, while that is not the newest.
    pinned: Option<Node>,
    grid: Grid,
    states: States,
    vectors: Level,
    /// That of the rule that the memos are for.
    base_case: Option<BaseCase>,
    /// Where the leaps run, if the base case has small leaves. The trail is then of its nodes.
    small: Option<SmallForest>,
    /// The longest leap to try. It grows as leaps end, and shrinks if memory is too short for one.
    pace: Stride,
    trail: Trail,
    /// The time that the last leap took, and that this one has had.
    leap_times: [Duration; 2],
    cycle: CycleFinder,
    budget: MemoryBudget,
    progress: Progress,
}

impl HashLifeEngine {
    pub const NAME: &str = "hashlife";

    /// An empty open plane, stepped with the widest vectors that the processor has.
    pub fn new(limit: MemoryLimit) -> Self {
        Self::with_vectors(Level::new(), limit)
    }

    pub fn with_vectors(vectors: Level, limit: MemoryLimit) -> Self {
        Self {
            forest: RefCell::new(Forest::new(NodeStore::new(1))),
            root: Node::EMPTY_ROOT,
            pinned: None,
            grid: Grid::OPEN,
            states: States::TWO,
            vectors,
            base_case: None,
            small: None,
            pace: FIRST_STRIDE,
            trail: Trail::default(),
            leap_times: Default::default(),
            cycle: CycleFinder::default(),
            budget: MemoryBudget::new(limit),
            progress: Progress::default(),
        }
    }

    fn shown(&self) -> Node {
        self.pinned.unwrap_or(self.root)
    }

    /// Replaces the cells with those that `make` adds to a store, unless they do not fit.
    fn replace(
        &mut self,
        states: States,
        make: impl FnOnce(&mut NodeStore) -> Result<Node, EngineError>,
    ) -> Result<(), EngineError> {
        if states.planes() == self.states.planes() {
            let mut root = make(&mut self.forest.get_mut().store);
            self.make_room(root.as_mut().ok())?;
            self.root = root?;
        } else {
            let mut store = NodeStore::new(states.planes());
            let root = make(&mut store)?;
            self.budget.check(store.bytes())?;
            (*self.forest.get_mut(), self.root, self.pinned) = (Forest::new(store), root, None);
            self.small.iter_mut().for_each(SmallForest::forget_pairs);
        }
        self.states = states;
        self.start_afresh();
        Ok(())
    }

    /// Call when the cells or their rule have changed other than by stepping.
    fn start_afresh(&mut self) {
        (self.pace, self.cycle, self.leap_times) =
            (FIRST_STRIDE, Default::default(), Default::default());
        self.trail.held.clear();
    }

    fn start(
        &mut self,
        (grid, states): (Grid, States),
        make: impl FnOnce(&mut NodeStore) -> Result<Node, EngineError>,
    ) -> Result<(), EngineError> {
        LIMIT.check(grid, &holder("HashLife", States::TWO))?;
        self.replace(states, make)?;
        self.grid = grid;
        Ok(())
    }

    fn set_rule(&mut self, rule: &Rule) -> Result<(), EngineError> {
        let local = rule.local().ok_or(EngineError::RangeTooLong)?;
        self.set_states(rule.states)?;
        if !self.base_case.as_ref().is_some_and(|it| it.is_for(local, rule.states)) {
            let base_case = self.base_case.insert(BaseCase::new(self.vectors, local, rule.states));
            self.small = base_case.has_small_leaves().then(SmallForest::new);
            self.forest.get_mut().store.forget_memos();
            self.start_afresh();
        }
        Ok(())
    }

    /// One try at the next leap of a job. Returns the generations done.
    fn leap(
        &mut self,
        job: &LongAdvance,
        deadline: Option<Instant>,
    ) -> Result<BigCount, Interruption> {
        let (started, store) = (Instant::now(), &mut self.forest.get_mut().store);
        let longest = edges::longest_stride(store, self.root, self.grid).unwrap_or(self.pace);
        let stride = Stride::first_of(&job.generations).min(self.pace).min(longest);
        let stride = if self.small.is_some() { stride.power_within() } else { stride };
        let framed = edges::framed_for(store, self.root, self.grid, stride);
        let base_case = self.base_case.as_ref().expect("the rule was set");
        let is_long = self.leap_times.iter().any(|&time| time >= TIME_WORTH_SHARING);
        let leap = Leap {
            base_case,
            stride,
            parity: base_case.parity_of(job.from),
            // Until it is shared out, it stops to see whether it should be.
            deadline: [deadline, (!is_long).then(|| started + TIME_WORTH_SHARING)]
                .into_iter()
                .flatten()
                .min(),
            progress: &self.progress,
            threads: if is_long { rayon::current_num_threads() } else { 1 },
            most_bytes: self.budget.bytes_for_nodes(),
        };
        let outcome = match &mut self.small {
            Some(small) => leap.run_in_small_leaves(small, store, framed, &mut self.trail),
            None => leap.run(store, framed, &mut self.trail),
        };
        self.leap_times[1] += started.elapsed();
        self.budget.stride = stride;
        let middle = Node { id: outcome?, level: framed.level - 1 };
        self.root = edges::cut_to_grid(store, middle, self.grid);
        self.pace = self.pace.max(stride.doubled());
        self.leap_times = [self.leap_times[1], Duration::ZERO];
        if self.grid.edge() != Edge::Open {
            self.cycle.note(self.root, stride, job.rule.background_period());
        }
        Ok(stride.generations())
    }

    /// The cells of the generation on show that an edit of its root leaves.
    fn read(&self, edit: impl FnOnce(&mut NodeStore, Node) -> Node) -> Cells {
        let store = &mut self.forest.borrow_mut().store;
        let root = edit(store, self.shown());
        Cells::of_tree(store, root)
    }
}

impl Forest {
    fn new(store: NodeStore) -> Self {
        Self { store, summaries: NodeSummaries::default() }
    }
}

/// The root that has a soup all over a rectangle.
fn soup_in(
    store: &mut NodeStore,
    soup: Soup,
    rect: Rect,
    progress: &Progress,
) -> Result<Node, EngineError> {
    const SIDE: i64 = LEAF_SIDE as i64;
    let [first, last] = [rect.top_left, rect.bottom_right()].map(|it| [it.x >> 5, (it.y - 1) >> 5]);
    let mut leaves = Vec::new();
    for left in (first[0]..=last[0]).step_by(4) {
        let cells_in_columns = |columns: i64| (columns * SIDE) as u64 * rect.size.height;
        progress
            .report(cells_in_columns(left - first[0]), cells_in_columns(last[0] + 1 - first[0]))?;
        let mut rows = soup.rows(Point::new(left * SIDE, first[1] * SIDE + 1));
        for y in first[1]..=last[1] {
            let band: [u128; LEAF_SIDE] = std::array::from_fn(|_| rows.next().unwrap_or(0));
            for x in 0..4 {
                let on_plane =
                    |plane| band.map(|row| if plane == 0 { (row >> (x * SIDE)) as u32 } else { 0 });
                leaves.push(([left + x, y], store.leaf(|_, plane| on_plane(plane))));
            }
        }
    }
    let root = store.root_of(leaves);
    Ok(store.inside(root, rect))
}

impl Engine for HashLifeEngine {
    fn info(&self) -> EngineInfo {
        EngineInfo { name: Self::NAME, adapter: None }
    }

    fn holds_trees(&self) -> bool {
        true
    }

    fn check_rule(&self, rule: &Rule) -> Result<(), EngineError> {
        rule.local().map(drop).ok_or(EngineError::RangeTooLong)
    }

    fn set_progress(&mut self, progress: Progress) {
        self.progress = progress;
    }

    fn grid(&self) -> Grid {
        self.grid
    }

    fn states(&self) -> States {
        self.states
    }

    fn randomise(
        &mut self,
        grid: Grid,
        states: States,
        soup: Option<Soup>,
    ) -> Result<(), EngineError> {
        LIMIT.check(grid, &holder("HashLife", States::TWO))?;
        self.budget.check(soup.map_or(0, |_| grid.size.area() / 8 * states.planes() as u64))?;
        let progress = self.progress.clone();
        self.start((grid, states), |store| match soup {
            Some(soup) => soup_in(store, soup, grid.rect(), &progress),
            None => Ok(Node::EMPTY_ROOT),
        })
    }

    fn load(&mut self, grid: Grid, states: States, cells: &Cells) -> Result<(), EngineError> {
        let progress = self.progress.clone();
        self.start((grid, states), |store| {
            if cells.is_tree() {
                return Ok(cells.add_to(store));
            }
            let mut root = Node::EMPTY_ROOT;
            cells.for_each_part(&progress, |part| {
                let part = part.add_to(store);
                root = store.combined(root, part, Combination::Overlaid);
                Ok::<_, EngineError>(())
            })?;
            Ok(root)
        })
    }

    fn resize(&mut self, grid: Grid, relocation: Relocation) -> Result<(), EngineError> {
        let (old, from) = (self.root, self.grid);
        self.start((grid, self.states), |store| {
            // Cells too far out for a rectangle stay as they are.
            if from.bounds() == grid.bounds() {
                return Ok(old);
            }
            Ok(relocation.parts_of(from.bounds()).fold(Node::EMPTY_ROOT, |root, (part, shift)| {
                let part = store.inside(old, part);
                let moved = store.translated(part, &shift.into());
                store.combined(root, moved, Combination::Overlaid)
            }))
        })
    }

    fn set_states(&mut self, states: States) -> Result<(), EngineError> {
        if states != self.states {
            let (kept, root) = self.forest.get_mut().store.within(self.root, states);
            self.replace(states, |store| Ok(store.import(&kept, root)))?;
        }
        Ok(())
    }

    fn paint(&mut self, cells: &Cells, fills: bool) -> Result<(), EngineError> {
        let (old, how) =
            (self.root, if fills { Combination::Overlaid } else { Combination::Without });
        self.replace(self.states, |store| {
            let painted = cells.add_to(store);
            Ok(store.combined(old, painted, how))
        })
    }

    fn cells(&self) -> Result<Cells, EngineError> {
        Ok(Cells::of_tree(&self.forest.borrow().store, self.root))
    }

    fn cells_in(&self, rect: Rect) -> Result<Cells, EngineError> {
        Ok(self.read(|store, root| store.inside(root, rect)))
    }

    fn cells_under(&self, mask: &Cells) -> Result<Cells, EngineError> {
        Ok(self.read(|store, root| {
            let mask = mask.in_state(1).add_to(store);
            store.combined(root, mask, Combination::Under)
        }))
    }

    fn population_in(&self, rect: Rect) -> Result<BigCount, EngineError> {
        let Forest { store, summaries } = &mut *self.forest.borrow_mut();
        let inside = store.inside(self.shown(), rect);
        Ok(summaries.population(store, inside))
    }

    fn occupied_tiles_in(&self, rect: Rect) -> usize {
        let Forest { store, summaries } = &mut *self.forest.borrow_mut();
        let inside =
            if rect == self.grid.bounds() { self.root } else { store.inside(self.shown(), rect) };
        summaries.of(store, inside).tiles.div_ceil(2) as usize
    }

    fn measure(&self) -> Result<Measure, EngineError> {
        let Forest { store, summaries } = &mut *self.forest.borrow_mut();
        let fingerprint = summaries.of(store, self.root).hash;
        Ok(Measure { population: summaries.population(store, self.root), fingerprint })
    }

    fn raster(&self, area: &ViewArea) -> Result<Raster, EngineError> {
        let forest = &mut *self.forest.borrow_mut();
        Ok(Raster::Host(forest.raster(self.shown(), (self.grid, self.states), area)))
    }

    fn checkpoint_bytes(&self) -> u64 {
        self.forest.borrow().store.bytes_reached(&[self.root.id], MemoRetention::NoMemos)
    }

    fn checkpoint(&self) -> Result<Checkpoint, EngineError> {
        let cells = self.cells()?;
        let bytes = cells.bytes_used();
        Ok(Checkpoint::new((self.grid, self.states, cells), bytes))
    }

    fn pin(&mut self) -> Result<bool, EngineError> {
        self.pinned = Some(self.root);
        Ok(true)
    }

    fn unpin(&mut self) {
        self.pinned = None;
    }

    fn return_to_pin(&mut self) -> Result<(), EngineError> {
        if let Some(pinned) = self.pinned.take() {
            self.root = pinned;
            self.start_afresh();
        }
        Ok(())
    }

    fn prepare(&mut self, job: Advance) -> Result<(), EngineError> {
        self.set_rule(&job.rule)
    }

    fn advance(&mut self, job: Advance, deadline: Option<Instant>) -> Result<u64, EngineError> {
        Ok(self.advance_far(&job.into(), deadline)?.saturating_u64())
    }

    fn advance_far(
        &mut self,
        job: &LongAdvance,
        deadline: Option<Instant>,
    ) -> Result<BigCount, EngineError> {
        self.set_rule(&job.rule)?;
        let period = if self.root.id == EMPTY { Some(1) } else { self.cycle.period() };
        if let Some(period) = period.filter(|&period| job.generations >= period) {
            return Ok(&job.generations - &(&job.generations % period));
        }
        loop {
            self.tidy();
            match self.leap(job, deadline) {
                Ok(done) => return Ok(done),
                Err(Interruption::Full) => self.make_room_to_leap()?,
                Err(Interruption::Paused) => {}
            }
            if super::is_past(deadline) {
                return Ok(BigCount::ZERO);
            }
            self.progress.check()?;
        }
    }

    fn stats(&mut self) -> Result<Stats, EngineError> {
        let Forest { store, summaries } = self.forest.get_mut();
        let population = summaries.population(store, self.root);
        Ok(Stats { population, extent: edges::extent(store, self.root, self.grid) })
    }

    fn bytes_used(&self) -> u64 {
        let Forest { store, summaries } = &*self.forest.borrow();
        store.bytes() + summaries.bytes() + self.small.as_ref().map_or(0, SmallForest::bytes)
    }
}
