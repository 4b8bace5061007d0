//! Looks for a pattern that steps to a given one, by asking a SAT solver. `docs/analysis.md` gives
//! the method.

mod formula;
mod question;
#[cfg(test)]
mod tests;

use std::time::Instant;

use super::AnalysisError;
use crate::engine::{MemoryLimit, ReferenceEngine, Stats, is_past};
use crate::grid::{Cells, Edge, Grid, Point, Rect, States};
use crate::progress::Progress;
use crate::rule::Table;
use crate::words::grouped;
use crate::world::{Scene, Start, World};
use formula::{SatFormula, SatProblem, Satisfiability};
pub use question::Question;

/// In cells times generations, before any margin. Each takes up to 190 clauses in Life.
const MAX_UNKNOWNS: u64 = 1 << 15;
const MAX_UNKNOWNS_WITH_MARGIN: u64 = 2 * MAX_UNKNOWNS;
const TOO_LARGE: AnalysisError =
    AnalysisError::TooLarge("32,768 cells in the ancestor's box, divided by the depth");
/// What each problem gets at first. It doubles whenever a round decides nothing.
const FIRST_CONFLICTS: u64 = 20_000;

/// The answer to a [`Question`].
#[derive(Debug, PartialEq, Eq)]
pub enum Ancestry {
    /// In place.
    Found(Cells),
    /// There is no ancestor, even among infinite patterns.
    None,
    /// Every finite pattern is ruled out.
    NoneFinite,
    Timeout,
    /// There is no ancestor within this margin, and a wider one is past the size limit.
    NoneWithin(u64),
}

impl Ancestry {
    /// As programs and scripts get it.
    pub fn id(&self) -> &'static str {
        match self {
            Self::Found(_) => "found",
            Self::None | Self::NoneFinite => "none",
            Self::Timeout | Self::NoneWithin(_) => "timeout",
        }
    }
}

impl Question {
    /// About the scene's cells, in the smallest area that encloses them.
    pub fn new(scene: Scene, depth: u64) -> Result<Self, AnalysisError> {
        let Scene { grid, rule, start } = super::marks::without_marks(&scene).unwrap_or(scene);
        let target = start.drawn.brought_near().unwrap_or(start.drawn);
        if target.population() > MAX_UNKNOWNS || !target.is_near() {
            return Err(TOO_LARGE);
        }
        let area = Stats::of(&target, grid).near_extent().ok_or(AnalysisError::Empty)?;
        let generation = match start.generation >= depth {
            true => start.generation - depth,
            // A background that flashes has to stay in step.
            false => {
                ((depth - start.generation.saturating_u64()) % rule.background_period()).into()
            }
        };
        Ok(Self { grid, rule, target, area, is_within_box: false, depth, generation })
    }

    /// The answer in words. If there is no such ancestor, this also finds out whether there is a parent.
    pub fn explain(
        &self,
        answer: &Ancestry,
        deadline: Option<Instant>,
        progress: &Progress,
    ) -> Result<String, AnalysisError> {
        let ancestor = match self.depth {
            1 => "parent".to_owned(),
            2 => "grandparent".to_owned(),
            depth => format!("ancestor {depth} generations back"),
        };
        Ok(match answer {
            Ancestry::Found(cells) => {
                let caveat =
                    if self.is_within_box { " It may leave cells outside the box." } else { "" };
                format!(
                    "Found one {ancestor}, of population {}.{caveat}",
                    grouped(cells.population())
                )
            }
            Ancestry::Timeout => {
                format!("The time ran out before any {ancestor} was found or ruled out.")
            }
            Ancestry::NoneWithin(margin) => format!(
                "It has no {ancestor} within {margin} cells of its box. A wider search is past the size limit."
            ),
            Ancestry::NoneFinite => format!(
                "It has no finite {ancestor}: in this rule every pattern grows on all sides, and none that would fit steps to it."
            ),
            Ancestry::None if self.depth == 1 => {
                "It has no parent: it is a Garden of Eden.".to_owned()
            }
            Ancestry::None => {
                let generation = &self.generation + (self.depth - 1);
                let nearer = Self { depth: 1, generation, ..self.clone() };
                let parent = find_ancestor(&nearer, deadline, progress)?;
                format!("It has no {ancestor}. {}", nearer.explain(&parent, deadline, progress)?)
            }
        })
    }

    /// The box and so many cells around it, as far as the grid has them, and each only once. A margin
    /// that goes through a joined edge may come out anywhere, so it takes in the whole grid.
    fn area_with_margin(&self, margin: u64) -> Rect {
        let is_inside = self.grid.bounds().encloses(Grid::OPEN.widened(self.area, margin));
        match self.grid.edge().join() {
            Some(_) if !is_inside => self.grid.rect(),
            _ => self.grid.widened(self.area, margin),
        }
    }

    /// Whether a wider margin would add no cell.
    fn is_whole_grid(&self, margin: u64) -> bool {
        self.area_with_margin(margin).size == self.grid.bounds().size
    }

    /// Whether every generation on the way has a larger box than the one before, on all four sides.
    fn always_grows(&self, table: Table) -> bool {
        let tables = table.stored(self.generation.parity());
        self.grid.edge() == Edge::Open
            && tables.iter().take(self.depth as usize).all(grows_on_all_sides)
    }
}

/// Whether any outermost row or column of live cells gives a birth in the next one out.
fn grows_on_all_sides(table: &Table) -> bool {
    // For each side, the bits of a table's index that see such a row.
    [[0, 1, 2], [6, 7, 8], [0, 3, 6], [2, 5, 8]].into_iter().all(|bits: [usize; 3]| {
        let is_quiet =
            |three: usize| !table.lives((0..3).map(|at| (three >> at & 1) << bits[at]).sum());
        // Slides along a row from its first live cell, through the last two cells that it can have.
        let mut reached = [false, is_quiet(0b001), false, false];
        for three in (0..3).flat_map(|_| 0..8).filter(|&three| is_quiet(three)) {
            reached[three & 0b11] |= reached[three >> 1];
        }
        !reached[0]
    })
}

pub fn find_ancestor(
    question: &Question,
    deadline: Option<Instant>,
    progress: &Progress,
) -> Result<Ancestry, AnalysisError> {
    let Question { ref rule, depth, .. } = *question;
    if rule.states > States::TWO {
        return Err(AnalysisError::TooManyStates(rule.title()));
    }
    let table = rule.table().ok_or_else(|| AnalysisError::TooFarSighted(rule.title()))?;
    if depth > MAX_UNKNOWNS
        || question.area_with_margin(depth).size.area().saturating_mul(depth) > MAX_UNKNOWNS
    {
        return Err(TOO_LARGE);
    }
    let search = ParentSearch { question, table, deadline, progress };
    let ancestry = if question.is_within_box {
        search.decide(SatProblem::Relaxed(0), Ancestry::None)?
    } else if question.always_grows(table) {
        search.decide(SatProblem::Exact(0), Ancestry::NoneFinite)?
    } else {
        search.widen()?
    };
    progress.check()?;
    if let Ancestry::Found(ancestor) = &ancestry {
        check(question, ancestor)?;
    }
    Ok(ancestry)
}

/// The attempts at one question.
struct ParentSearch<'a> {
    question: &'a Question,
    table: Table,
    deadline: Option<Instant>,
    progress: &'a Progress,
}

impl ParentSearch<'_> {
    fn pose(&self, problem: SatProblem) -> Result<SatFormula, AnalysisError> {
        Ok(SatFormula::new(self.question, self.table, problem, self.deadline, self.progress)?)
    }

    /// For a question that one problem settles.
    fn decide(
        &self,
        problem: SatProblem,
        if_impossible: Ancestry,
    ) -> Result<Ancestry, AnalysisError> {
        let mut formula = self.pose(problem)?;
        Ok(match formula.solve(u64::MAX) {
            Satisfiability::Solved(cells) => Ancestry::Found(formula.shrink(cells)),
            Satisfiability::Impossible => if_impossible,
            Satisfiability::Undecided => Ancestry::Timeout,
        })
    }

    /// Takes turns at finding an ancestor and at ruling one out, each with ever wider margins.
    fn widen(&self) -> Result<Ancestry, AnalysisError> {
        let fits =
            |problem: &SatProblem| problem.unknowns(self.question) <= MAX_UNKNOWNS_WITH_MARGIN;
        let wider = |margin: u64| margin + 1 + margin / 2;
        let (mut relaxed, mut ruled_out, mut conflicts) = (0, None, FIRST_CONFLICTS);
        while !is_past(self.deadline) {
            let mut has_progressed = false;
            let proof = Some(SatProblem::Relaxed(relaxed))
                .filter(|it| fits(it) && !self.question.is_whole_grid(relaxed));
            match proof
                .map(|problem| self.pose(problem))
                .transpose()?
                .map(|mut it| it.solve(conflicts))
            {
                Some(Satisfiability::Impossible) => return Ok(Ancestry::None),
                Some(Satisfiability::Solved(_)) => {
                    (relaxed, has_progressed) = (wider(relaxed), true)
                }
                Some(Satisfiability::Undecided) | None => {}
            }
            // A margin that is just too tight takes long to rule out, so the next is tried as well.
            let next = match ruled_out {
                None if !fits(&SatProblem::Exact(1)) => 0,
                None => 1,
                Some(margin) => wider(margin),
            };
            if proof.is_none() && !fits(&SatProblem::Exact(next)) {
                return Ok(ruled_out.map_or(Ancestry::Timeout, Ancestry::NoneWithin));
            }
            for margin in [next, wider(next)].into_iter().filter(|&it| fits(&SatProblem::Exact(it)))
            {
                let mut formula = self.pose(SatProblem::Exact(margin))?;
                let is_widest = self.question.is_whole_grid(margin);
                match formula.solve(conflicts) {
                    Satisfiability::Solved(cells) => {
                        return Ok(Ancestry::Found(formula.shrink(cells)));
                    }
                    Satisfiability::Impossible if is_widest => return Ok(Ancestry::None),
                    Satisfiability::Impossible => {
                        (ruled_out, has_progressed) = (Some(margin), true)
                    }
                    Satisfiability::Undecided if is_widest => break,
                    Satisfiability::Undecided => {}
                }
            }
            self.progress.check()?;
            if !has_progressed {
                conflicts = conflicts.saturating_mul(2);
            }
        }
        Ok(Ancestry::Timeout)
    }
}

/// Steps the ancestor with the reference engine, which shares nothing with the clauses.
fn check(question: &Question, ancestor: &Cells) -> Result<(), AnalysisError> {
    let Question { grid, ref rule, depth, area, .. } = *question;
    // The reference engine is slow on a large grid, so away from the edges the plane stands in.
    let reach = ancestor.bounds().map(|bounds| Grid::OPEN.widened(bounds, depth + 1));
    let is_clear = reach.is_none_or(|reach| grid.bounds().encloses(reach));
    let start = Start::of_cells(ancestor.clone(), question.generation.parity());
    let scene = Scene { grid: if is_clear { Grid::OPEN } else { grid }, rule: rule.clone(), start };
    let mut world = World::new(Box::new(ReferenceEngine::new(MemoryLimit::default())), &scene)?;
    world.advance(depth, None)?;
    let stepped = world.cells()?;
    let agrees = |cell: Point| stepped.state_at(cell) == question.target.state_at(cell);
    let matches = match question.is_within_box {
        true => area.cells().map(|cell| grid.wrapped(cell)).all(agrees),
        false => stepped == question.target,
    };
    if matches { Ok(()) } else { Err(AnalysisError::WrongAnswer) }
}
