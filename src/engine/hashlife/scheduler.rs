//! HashLife's recursion, run as tasks.
//!
//! A branch's result takes three rounds of lookups: the nine overlapping squares in it, the four that
//! their results make, and the one that theirs do. Nearly all the time goes in waiting for memory. So
//! there is no call stack: each branch is a *task*, and a batch of tasks makes its lookups together.
//!
//! A task marks its branch's memo, and whoever else needs that branch waits for it. Several threads all
//! start from the top and share the memos. Each leaves what another has marked until it has nothing else
//! to do (Weill, "The ABDADA distributed minimax search algorithm", 1996).

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;

use super::base_case::{BaseCase, Workspace};
use super::stride::Stride;
use crate::engine::is_past;
use crate::grid::quadtree::{Allotment, EMPTY, Full, Id, Lookup, Node, NodeStore, Quarters};
use crate::progress::Progress;

/// Enough lookups to keep memory busy. More would only spread the work over more of the cache.
const TASKS_PER_BATCH: usize = 16;
/// The clock is read after so many nodes.
const NODES_PER_CHECK: u64 = 512;
/// A mark is a memo's tag with this bit, a thread's number, and a task's in the bits below.
const MARKED: u32 = 1 << 31;
const TASK_BITS: u32 = 23;
pub const MAX_THREADS: usize = 1 << (31 - TASK_BITS);
const NOBODY: u32 = u32::MAX;

/// Why a leap has not ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Interruption {
    /// The deadline has passed, or the work is no longer wanted.
    Paused,
    Full,
}

impl From<Full> for Interruption {
    fn from(_: Full) -> Self {
        Self::Full
    }
}

/// What leaps have to show beside their results.
#[derive(Default)]
pub struct Trail {
    /// The nodes that the last one was in the middle of when it stopped. With their memos, they are all
    /// that it needs to go on.
    pub held: Vec<Id>,
    pub nodes_worked_out: u64,
}

/// What every thread of a leap goes by.
#[derive(Clone, Copy)]
pub struct LeapPlan<'a> {
    pub store: &'a NodeStore,
    pub base_case: &'a BaseCase,
    pub stride: Stride,
    pub parity: usize,
    pub deadline: Option<Instant>,
    pub progress: &'a Progress,
    pub has_stopped: &'a AtomicBool,
}

/// The places in a task of its nine squares, and of its four.
const NINE: usize = 0;
const FOUR: usize = 9;

/// A task's next lookups.
#[derive(Clone, Copy, PartialEq)]
enum Round {
    Nine,
    Four,
    One,
}

/// A place in a task that a result is to go to.
#[derive(Clone, Copy)]
struct Waiter {
    task: u32,
    place: u32,
}

/// A branch whose result is wanted.
#[derive(Clone, Copy)]
struct NodeRequest {
    node: Node,
    waiter: Waiter,
}

/// A branch that is being worked out.
#[derive(Clone, Copy)]
struct NodeTask {
    /// It is empty once the task is over.
    node: Node,
    round: Round,
    /// The squares that it has asked for, and their results.
    squares: [Id; 13],
    results: [Id; 13],
    missing: u32,
    /// Who gets its own result. For each of its places, the next who waits for the same as that.
    first_waiter: Waiter,
    next_waiters: [Waiter; 13],
}

/// One thread's tasks. Task 0 stands for the caller.
pub struct Scheduler<'a, const SHARED: bool> {
    plan: LeapPlan<'a>,
    base_level: u32,
    /// This thread's marks, less a task's number.
    mark: u32,
    tasks: Vec<NodeTask>,
    unused: Vec<u32>,
    /// The newest go first, so that the work goes deep before it goes wide, and few tasks are open.
    ready: Vec<u32>,
    requests: Vec<NodeRequest>,
    /// Those that another thread has marked.
    put_off: VecDeque<NodeRequest>,
    branches: Allotment,
    workspace: Workspace,
    nodes_worked_out: u64,
}

impl NodeTask {
    const END: Waiter = Waiter { task: NOBODY, place: 0 };

    #[inline(always)]
    fn new(node: Node, first_waiter: Waiter) -> Self {
        let (squares, results, next_waiters) = ([EMPTY; _], [EMPTY; _], [Self::END; _]);
        Self { node, round: Round::Nine, squares, results, missing: 0, first_waiter, next_waiters }
    }
}

impl<'a, const SHARED: bool> Scheduler<'a, SHARED> {
    pub fn run(plan: LeapPlan<'a>, thread: usize, node: Node) -> (Result<Id, Interruption>, Trail) {
        let (unused, ready, requests, put_off, branches, workspace) = Default::default();
        let (mark, tasks) = (
            MARKED | (thread as u32) << TASK_BITS,
            vec![NodeTask::new(Node::EMPTY_ROOT, NodeTask::END)],
        );
        let mut scheduler = Self {
            plan,
            base_level: plan.base_case.level(),
            mark,
            tasks,
            unused,
            ready,
            requests,
            put_off,
            branches,
            workspace,
            nodes_worked_out: 0,
        };
        scheduler.ask(0, node.level, NINE, [node.id]);
        let outcome = scheduler.work().map(|()| scheduler.tasks[0].results[NINE]);
        plan.has_stopped.store(true, Relaxed);
        let open = scheduler.tasks.iter().filter(|task| task.node.id != EMPTY);
        let held =
            open.flat_map(|task| task.squares).chain([node.id]).filter(|&id| id != EMPTY).collect();
        (outcome, Trail { held, nodes_worked_out: scheduler.nodes_worked_out })
    }

    fn work(&mut self) -> Result<(), Interruption> {
        let (mut batch, mut lookups) = (Vec::new(), Vec::new());
        let mut next_check = NODES_PER_CHECK;
        while self.tasks[0].missing > 0 {
            if self.nodes_worked_out >= next_check {
                next_check = self.nodes_worked_out + NODES_PER_CHECK;
                let LeapPlan { deadline, progress, has_stopped, .. } = self.plan;
                if has_stopped.load(Relaxed) || is_past(deadline) || progress.check().is_err() {
                    return Err(Interruption::Paused);
                }
            }
            self.fill(&mut batch)?;
            lookups.clear();
            for &task in &batch {
                self.begin_round(task, &mut lookups)?;
            }
            lookups.iter().for_each(|lookup| self.plan.store.continue_join(lookup));
            let mut rest = &lookups[..];
            for task in batch.drain(..) {
                self.finish_round(task, &mut rest)?;
            }
        }
        Ok(())
    }

    fn fill(&mut self, batch: &mut Vec<u32>) -> Result<(), Full> {
        if SHARED {
            for _ in 0..self.put_off.len().min(TASKS_PER_BATCH) {
                self.put_off.pop_front().map_or(Ok(()), |request| self.start(request, false))?;
            }
        }
        // Base cases are done at once, so a limit on the requests keeps the clock in sight.
        for _ in 0..8 * TASKS_PER_BATCH {
            if let Some(task) = self.ready.pop() {
                // The caller has no rounds.
                batch.extend(Some(task).filter(|&task| task != 0));
                if batch.len() == TASKS_PER_BATCH {
                    break;
                }
            } else if let Some(request) = self.requests.pop() {
                self.start(request, false)?;
            } else if SHARED && batch.is_empty() && !self.put_off.is_empty() {
                // The largest has the most work to share.
                let largest = (0..self.put_off.len()).max_by_key(|&at| self.put_off[at].node.level);
                largest
                    .and_then(|at| self.put_off.swap_remove_back(at))
                    .map_or(Ok(()), |it| self.start(it, true))?;
            } else {
                break;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn tag_at(&self, level: u32) -> u32 {
        self.plan.stride.min(Stride::full_at(level)).tag(self.plan.parity)
    }

    /// Finds the result, the task that is already on its way to it, or else a new one.
    #[inline(always)]
    fn start(
        &mut self,
        request @ NodeRequest { node, waiter }: NodeRequest,
        is_forced: bool,
    ) -> Result<(), Full> {
        let (store, (result, tag)) = (self.plan.store, self.plan.store.memo(node.id));
        // Marks outlast their tasks, so this one may be of an earlier try.
        let marker =
            self.tasks.get_mut((tag ^ self.mark) as usize).filter(|task| task.node == node);
        if let Some(task) = marker {
            let earlier = std::mem::replace(&mut task.first_waiter, waiter);
            self.tasks[waiter.task as usize].next_waiters[waiter.place as usize] = earlier;
        } else if tag == self.tag_at(node.level) {
            self.deliver(waiter, result);
        } else if node.level == self.base_level {
            let result = self.of_leaves(store.quarters(node.id), self.plan.stride)?;
            store.set_memo(node.id, result, self.tag_at(self.base_level));
            self.deliver(waiter, result);
        } else if SHARED && tag & MARKED != 0 && !is_forced {
            self.put_off.push_back(request);
        } else {
            let task = self.unused.pop().unwrap_or(self.tasks.len() as u32);
            match self.tasks.get_mut(task as usize) {
                Some(unused) => *unused = NodeTask::new(node, waiter),
                None => self.tasks.push(NodeTask::new(node, waiter)),
            }
            store.set_memo(node.id, EMPTY, self.mark | task);
            self.ready.push(task);
        }
        Ok(())
    }

    fn of_leaves(&mut self, leaves: Quarters, stride: Stride) -> Result<Id, Full> {
        let span = (self.plan.parity, stride.min(Stride::full_at(self.base_level)).in_a_block());
        self.plan.base_case.result::<SHARED>(self.plan.store, leaves, span, &mut self.workspace)
    }

    #[inline(always)]
    fn deliver(&mut self, Waiter { task, place }: Waiter, result: Id) {
        let waiting = &mut self.tasks[task as usize];
        waiting.results[place as usize] = result;
        waiting.missing -= 1;
        if waiting.missing == 0 {
            self.ready.push(task);
        }
    }

    /// Whether a branch's squares are stepped in the first round too. If not, that only takes their middles.
    #[inline(always)]
    fn is_at_full_speed(&self, level: u32) -> bool {
        self.plan.stride >= Stride::full_at(level)
    }

    #[inline(always)]
    fn begin_round(&mut self, task: u32, lookups: &mut Vec<Lookup>) -> Result<(), Full> {
        let (store, NodeTask { node, round, .. }) = (self.plan.store, self.tasks[task as usize]);
        let mut look_up = |quarters| lookups.push(store.begin_join(quarters));
        if round == Round::Nine {
            let part = store.grid_of(store.quarters(node.id));
            let square = |x, y| [part(x, y), part(x + 1, y), part(x, y + 1), part(x + 1, y + 1)];
            if self.is_at_full_speed(node.level) {
                look_up(square(1, 0));
                look_up(square(0, 1));
                look_up(square(1, 1));
                look_up(square(2, 1));
                look_up(square(1, 2));
                return Ok(());
            }
            for at in 0..9 {
                let four = square(at % 3, at / 3);
                if node.level > self.base_level + 1 {
                    look_up(std::array::from_fn(|corner| store.quarters(four[corner])[3 - corner]));
                } else if four != [EMPTY; 4] {
                    self.tasks[task as usize].results[NINE + at] =
                        self.of_leaves(four, Stride::NONE)?;
                }
            }
            return Ok(());
        }
        let results = &self.tasks[task as usize].results;
        if round == Round::Four {
            for at in [0, 1, 3, 4] {
                look_up([results[at], results[at + 1], results[at + 3], results[at + 4]]);
            }
        } else {
            look_up([results[FOUR], results[FOUR + 1], results[FOUR + 2], results[FOUR + 3]]);
        }
        Ok(())
    }

    #[inline(always)]
    fn finish_round(&mut self, task: u32, lookups: &mut &[Lookup]) -> Result<(), Full> {
        let (store, NodeTask { node, round, .. }) = (self.plan.store, self.tasks[task as usize]);
        match round {
            Round::Nine if self.is_at_full_speed(node.level) => {
                let ([n, w, middle, e, s], [nw, ne, sw, se]) =
                    (self.found(lookups)?, store.quarters(node.id));
                self.tasks[task as usize].round = Round::Four;
                self.ask(task, node.level - 1, NINE, [nw, n, ne, w, middle, e, sw, s, se]);
            }
            Round::Nine => {
                if node.level > self.base_level + 1 {
                    let middles = self.found::<9>(lookups)?;
                    self.tasks[task as usize].results[..FOUR].copy_from_slice(&middles);
                }
                self.tasks[task as usize].round = Round::Four;
                self.ready.push(task);
            }
            Round::Four => {
                let four = self.found::<4>(lookups)?;
                self.tasks[task as usize].round = Round::One;
                self.ask(task, node.level - 1, FOUR, four);
            }
            Round::One => {
                let [result] = self.found(lookups)?;
                store.set_memo(node.id, result, self.tag_at(node.level));
                let ended = &mut self.tasks[task as usize];
                let mut waiter = ended.first_waiter;
                ended.node.id = EMPTY;
                while waiter.task != NOBODY {
                    self.deliver(waiter, result);
                    waiter = self.tasks[waiter.task as usize].next_waiters[waiter.place as usize];
                }
                self.unused.push(task);
                self.nodes_worked_out += 1;
            }
        }
        Ok(())
    }

    /// Ends the first so many lookups.
    #[inline(always)]
    fn found<const COUNT: usize>(&mut self, lookups: &mut &[Lookup]) -> Result<[Id; COUNT], Full> {
        let (own, rest) = lookups.split_at(COUNT);
        let mut ids = [EMPTY; COUNT];
        for (id, lookup) in ids.iter_mut().zip(own) {
            *id = self.plan.store.finish_join::<SHARED>(lookup, &mut self.branches)?;
        }
        *lookups = rest;
        Ok(ids)
    }

    /// Has a task wait for the results of some squares of this level, from one of its places on.
    #[inline(always)]
    fn ask<const COUNT: usize>(
        &mut self,
        task: u32,
        level: u32,
        first: usize,
        squares: [Id; COUNT],
    ) {
        let (store, wanted) = (self.plan.store, self.tag_at(level));
        let (asking, mut unknown) = (&mut self.tasks[task as usize], 0u32);
        for (at, id) in squares.into_iter().enumerate() {
            let (result, tag) = store.memo(id);
            (asking.squares[first + at], asking.results[first + at]) = (id, result);
            unknown |= u32::from((tag != wanted) & (id != EMPTY)) << at;
        }
        if unknown == 0 {
            self.ready.push(task);
        }
        while unknown != 0 {
            let at = unknown.ilog2() as usize;
            unknown ^= 1 << at;
            asking.missing += 1;
            store.prefetch_quarters(squares[at], level == self.base_level);
            let waiter = Waiter { task, place: (first + at) as u32 };
            self.requests.push(NodeRequest { node: Node { id: squares[at], level }, waiter });
        }
    }
}
