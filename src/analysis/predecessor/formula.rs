//! The steps from an ancestor to its target, as clauses for the SAT solver.

use std::time::Instant;

use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface, SolverOpts, lbool};
use rustc_hash::FxHashMap;

use super::Question;
use crate::engine::is_past;
use crate::grid::{Cells, Point, Rect};
use crate::progress::{Cancelled, Progress};
use crate::rule::Table;

/// What shrinking an ancestor may cost: conflicts, and cells times live cells for their counter.
const CONFLICTS_FOR_SHRINKING: u64 = 10_000;
const MAX_COUNTER_SIZE: u64 = 1 << 20;

/// A finite part of the question. Each number is a margin round the target's box, in cells.
#[derive(Clone, Copy, Debug)]
pub enum SatProblem {
    /// The ancestor lies within the margin, and steps to the target and nothing else. So a solution
    /// is an answer.
    Exact(u64),
    /// Only the cells within the margin must match. So if this has no solution, there is no answer.
    Relaxed(u64),
}

impl SatProblem {
    /// The cells that count, so many generations before the target. The rest are dead.
    fn area(self, question: &Question, back: u64) -> Rect {
        question.area_with_margin(match self {
            Self::Exact(margin) => margin + question.depth - back,
            Self::Relaxed(margin) => margin + back,
        })
    }

    /// How many cells the solver has to decide.
    pub fn unknowns(self, question: &Question) -> u64 {
        let areas = (1..=question.depth).map(|back| self.area(question, back).size.area());
        areas.fold(0, u64::saturating_add)
    }
}

/// What became of an attempt at a [`SatProblem`].
pub enum Satisfiability {
    Solved(Cells),
    Impossible,
    /// The conflicts or the time ran out.
    Undecided,
}

/// When the solver has to stop. Effort is counted in conflicts, which makes answers repeatable.
struct Budget {
    conflicts_left: u64,
    deadline: Option<Instant>,
    progress: Progress,
}

impl Callbacks for Budget {
    fn on_new_clause(&mut self, _: &[Lit], kind: ClauseKind) {
        let is_conflict = matches!(kind, ClauseKind::Learnt);
        self.conflicts_left = self.conflicts_left.saturating_sub(is_conflict.into());
    }

    fn stop(&self) -> bool {
        self.conflicts_left == 0 || self.progress.check().is_err() || is_past(self.deadline)
    }
}

/// A [`SatProblem`] that has been given to the solver.
pub struct SatFormula {
    solver: Solver<Budget>,
    /// The ancestor's cells.
    unknowns: Vec<(Point, Lit)>,
}

impl SatFormula {
    /// Goes back from the target a generation at a time.
    pub fn new(
        question: &Question,
        table: Table,
        problem: SatProblem,
        deadline: Option<Instant>,
        progress: &Progress,
    ) -> Result<Self, Cancelled> {
        let Question { grid, depth, .. } = *question;
        let budget = Budget { conflicts_left: 0, deadline, progress: progress.clone() };
        let mut solver = Solver::new(SolverOpts::default(), budget);
        let never = Lit::new(solver.new_var_default(), true);
        solver.add_clause_reuse(&mut vec![!never]);
        // In reading order, so that the same question always gets the same answer.
        let cells = |back| problem.area(question, back).cells().map(|cell| grid.wrapped(cell));
        let known = |cell| if question.target.state_at(cell) == 0 { never } else { !never };
        let mut later: Vec<_> = cells(0).map(|cell| (cell, known(cell))).collect();
        for back in 1..=depth {
            let earlier: Vec<_> =
                cells(back).map(|cell| (cell, Lit::new(solver.new_var_default(), true))).collect();
            let by_place: FxHashMap<Point, Lit> = earlier.iter().copied().collect();
            let cubes = prime_cubes(&table.stored(question.generation.parity() + depth - back)[0]);
            for (cell, outcome) in later {
                progress.check()?;
                // A table's index has the south-east cell in its lowest bit.
                let around: [Lit; 9] = std::array::from_fn(|bit| {
                    let step = Point::new(1 - bit as i64 % 3, 1 - bit as i64 / 3);
                    by_place.get(&grid.seen_at(cell + step)).copied().unwrap_or(never)
                });
                for &Cube { fixed, alive, lives } in &cubes {
                    let differs = (0..9)
                        .filter(|bit| fixed >> bit & 1 == 1)
                        .map(|bit| around[bit] ^ (alive >> bit & 1 == 1));
                    solver.add_clause_reuse(&mut differs.chain([outcome ^ !lives]).collect());
                }
            }
            later = earlier;
        }
        Ok(Self { solver, unknowns: later })
    }

    /// Gives up after so many conflicts.
    pub fn solve(&mut self, conflicts: u64) -> Satisfiability {
        self.solver.cb_mut().conflicts_left = conflicts;
        self.resume()
    }

    fn resume(&mut self) -> Satisfiability {
        match self.solver.solve_limited(&[]) {
            answer if answer == lbool::TRUE => {
                let is_alive = |it: &&(Point, Lit)| self.solver.value_lit(it.1) == lbool::TRUE;
                Satisfiability::Solved(
                    self.unknowns.iter().filter(is_alive).map(|it| it.0).collect(),
                )
            }
            answer if answer == lbool::FALSE => Satisfiability::Impossible,
            _ => Satisfiability::Undecided,
        }
    }

    /// Asks for fewer cells than a solution has, again and again, for as long as that is cheap.
    pub fn shrink(mut self, mut smallest: Cells) -> Cells {
        let cells: Vec<Lit> = self.unknowns.iter().map(|it| it.1).collect();
        if smallest.population() == 0
            || cells.len() as u64 * smallest.population() > MAX_COUNTER_SIZE
        {
            return smallest;
        }
        let more_than = self.count(&cells, smallest.population() as usize);
        self.solver.cb_mut().conflicts_left = CONFLICTS_FOR_SHRINKING;
        while let Some(fewer) = smallest.population().checked_sub(1) {
            self.solver.add_clause_reuse(&mut vec![!more_than[fewer as usize]]);
            let Satisfiability::Solved(cells) = self.resume() else { break };
            smallest = cells;
        }
        smallest
    }

    /// A totalizer (Bailleux and Boufkhad, 2003): literal n holds if more than n of the cells are
    /// alive. It has at most `limit` literals.
    fn count(&mut self, cells: &[Lit], limit: usize) -> Vec<Lit> {
        if cells.len() == 1 {
            return cells.to_vec();
        }
        let (left, right) = cells.split_at(cells.len() / 2);
        let halves = [left, right].map(|half| self.count(half, limit));
        let more_than: Vec<Lit> = (0..cells.len().min(limit))
            .map(|_| Lit::new(self.solver.new_var_default(), true))
            .collect();
        for in_left in 0..=halves[0].len() {
            for in_right in usize::from(in_left == 0)..=halves[1].len().min(limit - in_left) {
                let fewer = [in_left, in_right].into_iter().zip(&halves);
                let fewer = fewer.filter_map(|(count, half)| Some(!half[count.checked_sub(1)?]));
                let sum = more_than[in_left + in_right - 1];
                self.solver.add_clause_reuse(&mut fewer.chain([sum]).collect());
            }
        }
        more_than
    }
}

/// Whenever the `fixed` cells of a neighbourhood are as in `alive`, the transition says `lives`.
#[derive(Clone, Copy)]
struct Cube {
    fixed: usize,
    alive: usize,
    lives: bool,
}

/// All those in which no cell could be left free. Each is a clause.
fn prime_cubes(table: &Table) -> Vec<Cube> {
    let mut outcomes = vec![None; 1 << 18];
    let key = |fixed: usize, alive: usize| fixed << 9 | alive & fixed;
    let cubes = || {
        (0..512).rev().flat_map(|fixed| {
            (0..512).filter(move |it| it & !fixed == 0).map(move |it| (fixed, it))
        })
    };
    for (fixed, alive) in cubes() {
        let free = !fixed & (fixed + 1) & 511;
        let halves = [alive, alive | free].map(|it| outcomes[key(fixed | free, it)]);
        outcomes[key(fixed, alive)] = if free == 0 {
            Some(table.lives(alive))
        } else {
            halves[0].filter(|_| halves[0] == halves[1])
        };
    }
    let prime = |(fixed, alive): (usize, usize)| {
        let mut wider = (0..9).map(|bit| fixed & !(1 << bit)).filter(|&it| it != fixed);
        let lives = outcomes[key(fixed, alive)]
            .filter(|_| wider.all(|it| outcomes[key(it, alive)].is_none()))?;
        Some(Cube { fixed, alive, lives })
    };
    cubes().filter_map(prime).collect()
}
