//! From a list of transitions to a tree, by the subset construction that makes an automaton
//! deterministic (Rabin and Scott, "Finite automata and their decision problems", 1959).

use rustc_hash::FxHashMap;

use super::symmetry::Symmetry;
use super::transitions::{SetId, StateSet, TransitionList};
use super::tree::{RuleTree, Summariser, TreeTooLarge};

/// How many candidates may be looked at in all. That takes a few seconds.
const MAX_WORK: usize = 1 << 29;
/// How many the summaries may hold between them.
const MAX_KEPT: usize = 1 << 27;

/// What is left to match of a transition that has matched so far.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Remainder {
    /// For the cells still to come. Under `permute`, the neighbours' are sorted.
    sets: Vec<SetId>,
    output: u8,
}

/// A remainder, with what is known of it.
struct Candidate {
    remainder: Remainder,
    /// Whether it matches whatever comes.
    is_certain: bool,
    /// Each set that the next cell may be in, and the candidate that is left if it is. Empty until needed.
    successors: Vec<(SetId, u32)>,
    /// The last summary that it was put in.
    stamp: usize,
}

/// Its summary is the candidates in the order in which they apply.
struct Compiler<'a> {
    list: &'a TransitionList,
    /// The list's own, and then any more that are needed.
    sets: Vec<StateSet>,
    every_state: SetId,
    candidates: Vec<Candidate>,
    numbers: FxHashMap<Remainder, u32>,
    /// For each state, the first that is in just the same sets among the neighbours.
    alike: Vec<u8>,
    summaries: usize,
    work: usize,
    kept: usize,
}

impl TransitionList {
    pub fn compile(&self) -> Result<RuleTree, TreeTooLarge> {
        let mut compiler = Compiler::new(self);
        let mut start = Vec::new();
        for case in &self.cases {
            for mut ring in self.symmetry.arrangements(&case.inputs[1..]) {
                if self.symmetry == Symmetry::Permute {
                    ring.sort_unstable();
                }
                ring.insert(0, case.inputs[0]);
                start.push(compiler.number_of(Remainder { sets: ring, output: case.output }));
            }
            if compiler.is_exhausted() {
                return Err(TreeTooLarge);
            }
        }
        // A cell that no transition matches stays as it is.
        for output in 0..=self.states.last() {
            let mut sets = vec![compiler.every_state; self.shape.order().len()];
            sets[0] = compiler.id_of(StateSet::from_iter([output]));
            start.push(compiler.number_of(Remainder { sets, output }));
        }
        RuleTree::new(self.states, self.shape.order(), &mut compiler, start)
    }
}

impl<'a> Compiler<'a> {
    fn new(list: &'a TransitionList) -> Self {
        let mut used =
            Vec::from_iter(list.cases.iter().flat_map(|case| &case.inputs[1..]).copied());
        used.sort_unstable();
        used.dedup();
        let mut firsts = FxHashMap::default();
        let first_like = |state| {
            *firsts
                .entry(Vec::from_iter(used.iter().map(|&set| list.matches(set, state))))
                .or_insert(state)
        };
        let alike = (0..=list.states.last()).map(first_like).collect();
        let (candidates, numbers) = Default::default();
        let sets = list.sets.clone();
        let mut compiler = Self {
            list,
            sets,
            every_state: 0,
            candidates,
            numbers,
            alike,
            summaries: 0,
            work: 0,
            kept: 0,
        };
        compiler.every_state = compiler.id_of((0..=list.states.last()).collect());
        compiler
    }

    fn id_of(&mut self, set: StateSet) -> SetId {
        self.sets.iter().position(|&known| known == set).unwrap_or_else(|| {
            self.sets.push(set);
            self.sets.len() - 1
        }) as SetId
    }

    fn number_of(&mut self, remainder: Remainder) -> u32 {
        *self.numbers.entry(remainder).or_insert_with_key(|remainder| {
            let is_certain = remainder.sets.iter().all(|&set| set == self.every_state);
            let remainder = remainder.clone();
            // A candidate takes about as much memory as this many entries.
            self.kept += 32;
            self.candidates.push(Candidate {
                remainder,
                is_certain,
                successors: Vec::new(),
                stamp: 0,
            });
            self.candidates.len() as u32 - 1
        })
    }

    fn find_successors(&mut self, number: usize, turn: usize) {
        let Remainder { sets, output } = self.candidates[number].remainder.clone();
        let choices =
            if turn > 0 && self.list.symmetry == Symmetry::Permute { sets.len() } else { 1 };
        for at in (0..choices).filter(|&at| at == 0 || sets[at] != sets[at - 1]) {
            let rest = [&sets[..at], &sets[at + 1..]].concat();
            let successor = (sets[at], self.number_of(Remainder { sets: rest, output }));
            self.candidates[number].successors.push(successor);
        }
    }

    fn output(&self, number: u32) -> u8 {
        self.candidates[number as usize].remainder.output
    }
}

impl Summariser for Compiler<'_> {
    type Summary = Vec<u32>;

    fn add(&mut self, summary: &Vec<u32>, turn: usize, state: u8) -> Vec<u32> {
        let mut next = Vec::new();
        self.summaries += 1;
        'all: for &number in summary {
            let number = number as usize;
            if self.candidates[number].successors.is_empty() {
                self.find_successors(number, turn);
            }
            for at in 0..self.candidates[number].successors.len() {
                let (set, successor) = self.candidates[number].successors[at];
                self.work += 1;
                if !self.sets[set as usize].contains(state) {
                    continue;
                }
                let candidate = &mut self.candidates[successor as usize];
                if std::mem::replace(&mut candidate.stamp, self.summaries) == self.summaries {
                    continue;
                } else if !candidate.is_certain {
                    next.push(successor);
                    continue;
                }
                // Nothing after it can apply, and just before it, the same result adds nothing.
                while next.pop_if(|&mut last| self.output(last) == self.output(successor)).is_some()
                {
                }
                next.push(successor);
                break 'all;
            }
        }
        // Order means nothing among candidates in a row that give the same result.
        next.chunk_by_mut(|&one, &other| self.output(one) == self.output(other))
            .for_each(<[_]>::sort_unstable);
        self.work += 8 + 4 * next.len();
        next
    }

    fn result(&mut self, summary: &Vec<u32>) -> u8 {
        self.output(summary[0])
    }

    fn first_alike(&self, turn: usize, state: u8) -> u8 {
        if turn == 0 { state } else { self.alike[usize::from(state)] }
    }

    fn note_node(&mut self, summary: &Vec<u32>) {
        self.kept += 12 + summary.len();
    }

    fn is_exhausted(&self) -> bool {
        self.work > MAX_WORK || self.kept > MAX_KEPT
    }
}
