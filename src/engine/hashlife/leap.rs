//! One leap of a node: its middle, some generations later.
//!
//! A leap can stop at any node. What it has finished is in the memos, so starting again from the top
//! soon gets back to where it was. That one mechanism serves deadlines, growing the store and
//! collecting garbage.

use std::sync::atomic::AtomicBool;
use std::time::Instant;

use rayon::prelude::*;

use super::base_case::BaseCase;
use super::scheduler::{Interruption, LeapPlan, MAX_THREADS, Scheduler, Trail};
use super::small_leaves::SmallForest;
use super::stride::Stride;
use crate::engine::is_past;
use crate::grid::quadtree::{Id, Node, NodeStore};
use crate::progress::Progress;

/// One leap of one node.
#[derive(Clone, Copy)]
pub struct Leap<'a> {
    pub base_case: &'a BaseCase,
    pub stride: Stride,
    pub parity: usize,
    pub deadline: Option<Instant>,
    pub progress: &'a Progress,
    pub threads: usize,
    /// What the store may grow to.
    pub most_bytes: u64,
}

impl Leap<'_> {
    /// [`Self::run`] by way of a copy.
    pub fn run_in_small_leaves(
        &self,
        small: &mut SmallForest,
        store: &mut NodeStore,
        node: Node,
        trail: &mut Trail,
    ) -> Result<Id, Interruption> {
        let copy = Node { id: small.copy_in(store, node), ..node };
        let beside = store.bytes() + small.bytes() - small.store.bytes();
        let leap = Self { most_bytes: self.most_bytes.saturating_sub(beside), ..*self };
        small.last = leap.run(&mut small.store, copy, trail)?;
        Ok(small.copy_out(store, Node { id: small.last, level: node.level - 1 }))
    }

    /// The node's middle, a stride later. The stride must not be more than the node can take.
    pub fn run(
        &self,
        store: &mut NodeStore,
        node: Node,
        trail: &mut Trail,
    ) -> Result<Id, Interruption> {
        let Self { base_case, stride, parity, deadline, progress, .. } = *self;
        loop {
            let has_stopped = &AtomicBool::new(false);
            let plan =
                LeapPlan { store, base_case, stride, parity, deadline, progress, has_stopped };
            let tries: Vec<_> = match self.threads.min(MAX_THREADS) {
                1 => vec![Scheduler::<false>::run(plan, 0, node)],
                threads => (0..threads)
                    .into_par_iter()
                    .map(|thread| Scheduler::<true>::run(plan, thread, node))
                    .collect(),
            };
            trail.held.clear();
            let mut outcome = Err(Interruption::Paused);
            for (own, Trail { held, nodes_worked_out }) in tries {
                trail.held.extend(held);
                trail.nodes_worked_out += nodes_worked_out;
                outcome = outcome.or_else(|stop| own.map_err(|own| own.max(stop)));
            }
            if outcome != Err(Interruption::Full) {
                return outcome.inspect(|_| trail.held.clear());
            }
            store.grow_within(self.most_bytes)?;
            if is_past(deadline) || progress.check().is_err() {
                return Err(Interruption::Paused);
            }
        }
    }
}
