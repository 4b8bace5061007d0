//! Looks for a pattern that steps to a given one, by asking a SAT solver.

use std::collections::HashMap;
use std::time::Instant;

use batsat::{BasicCallbacks, BasicSolver, Lit, SolverInterface, SolverOpts, lbool};

use super::AnalysisError;
use crate::engine::{MemoryLimit, ReferenceEngine, is_past};
use crate::grid::{Cells, Grid, Point, Rect, Size, States};
use crate::rule::{Rule, Table};
use crate::watch::{Cancelled, Watch};
use crate::words::grouped;
use crate::world::{Scene, Start, World};

/// In cells times generations. Each takes up to 190 clauses in Life.
const MOST_UNKNOWNS: u64 = 1 << 15;

#[derive(Clone)]
pub struct Question {
    pub grid: Grid,
    pub rule: Rule,
    /// Only the cells in `area` have to match. It may reach across a seam.
    pub target: Cells,
    pub area: Rect,
    /// 1 for a parent, 2 for a grandparent.
    pub depth: u64,
    /// The ancestor's, which matters under B0.
    pub generation: u64,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Ancestry {
    /// In place, and within [`Question::ancestor_area`].
    Found(Cells),
    None,
    Timeout,
}

impl Question {
    /// About the scene's cells, within an area that encloses them.
    pub fn new(Scene { grid, rule, start }: Scene, area: Rect, depth: u64) -> Self {
        let generation = match start.generation.checked_sub(depth) {
            Some(generation) => generation,
            // A background that flashes has to stay in step.
            None => (depth - start.generation) % rule.beat(),
        };
        Self { grid, rule, target: start.drawn, area, depth, generation }
    }

    /// The answer in words. If there is no such ancestor, this also finds out whether there is a parent.
    pub fn explain(
        &self,
        answer: &Ancestry,
        deadline: Option<Instant>,
        watch: &Watch,
    ) -> Result<String, AnalysisError> {
        let ancestor = match self.depth {
            1 => "parent".to_owned(),
            2 => "grandparent".to_owned(),
            depth => format!("ancestor {depth} generations back"),
        };
        Ok(match answer {
            Ancestry::Found(cells) => {
                format!("Found one {ancestor}, of population {}.", grouped(cells.population()))
            }
            Ancestry::Timeout => {
                format!("The time ran out before any {ancestor} was found or ruled out.")
            }
            Ancestry::None if self.depth == 1 => {
                "It has no parent: it is a Garden of Eden.".to_owned()
            }
            Ancestry::None => {
                let generation = self.generation.wrapping_add(self.depth - 1);
                let nearer = Self { depth: 1, generation, ..self.clone() };
                let parent = find_ancestor(&nearer, deadline, watch)?;
                format!("It has no {ancestor}. {}", nearer.explain(&parent, deadline, watch)?)
            }
        })
    }

    pub fn ancestor_area(&self) -> Rect {
        self.area_before(self.depth)
    }

    /// All that can affect the target from so many generations before it.
    fn area_before(&self, generations: u64) -> Rect {
        self.area
            .resized(self.area.size.sides().map(|side| side.saturating_add(2 * generations)).into())
    }
}

pub fn find_ancestor(
    question: &Question,
    deadline: Option<Instant>,
    watch: &Watch,
) -> Result<Ancestry, AnalysisError> {
    let Question { rule, depth, .. } = *question;
    let table = rule.table().ok_or_else(|| AnalysisError::TooFarSighted(rule.title()))?;
    if rule.states > States::TWO {
        return Err(AnalysisError::TooManyStates(rule.title()));
    } else if depth > MOST_UNKNOWNS
        || question.ancestor_area().size.area().saturating_mul(depth) > MOST_UNKNOWNS
    {
        return Err(AnalysisError::TooLarge(
            "32,768 cells in the ancestor's box, divided by the depth",
        ));
    }
    let (mut callbacks, watched) = (BasicCallbacks::new(), watch.clone());
    callbacks.set_stop(move || watched.check().is_err() || is_past(deadline));
    let mut solver = BasicSolver::new(SolverOpts::default(), callbacks);
    let unknowns = pose(&mut solver, question, table, watch)?;
    match solver.solve_limited(&[]) {
        answer if answer == lbool::TRUE => {
            let alive = unknowns.into_iter().filter(|&(_, it)| solver.value_lit(it) == lbool::TRUE);
            let ancestor = alive.map(|(cell, _)| cell).collect();
            check(question, &ancestor).map(|()| Ancestry::Found(ancestor))
        }
        answer if answer == lbool::FALSE => Ok(Ancestry::None),
        _ => Ok(watch.check().map(|()| Ancestry::Timeout)?),
    }
}

/// Goes back from the target a generation at a time. Returns the ancestor's cells.
fn pose(
    solver: &mut BasicSolver,
    question: &Question,
    table: Table,
    watch: &Watch,
) -> Result<HashMap<Point, Lit>, Cancelled> {
    let Question { grid, depth, generation, .. } = *question;
    let never = Lit::new(solver.new_var_default(), true);
    solver.add_clause_reuse(&mut vec![!never]);
    let inside = |area: Rect| area.cells().filter_map(move |cell| grid.cell_at(cell));
    let known = |cell| if question.target.state_at(cell) == 0 { never } else { !never };
    let mut later: HashMap<Point, Lit> =
        inside(question.area).map(|cell| (cell, known(cell))).collect();
    for back in 1..=depth {
        let mut earlier = HashMap::new();
        for cell in inside(question.area_before(back)) {
            earlier.entry(cell).or_insert_with(|| Lit::new(solver.new_var_default(), true));
        }
        let cubes = prime_cubes(&table.stored(generation.wrapping_add(depth - back))[0]);
        // In reading order, so that the same question always gets the same answer.
        for cell in inside(question.area_before(back - 1)) {
            watch.check()?;
            // A table's index has the south-east cell in its lowest bit.
            let around: [Lit; 9] = std::array::from_fn(|bit| {
                let step = Point::new(1 - bit as i64 % 3, 1 - bit as i64 / 3);
                grid.cell_at(cell + step).map_or(never, |it| earlier[&it])
            });
            for &Cube { fixed, alive, lives } in &cubes {
                let differs = (0..9)
                    .filter(|bit| fixed >> bit & 1 == 1)
                    .map(|bit| around[bit] ^ (alive >> bit & 1 == 1));
                solver.add_clause_reuse(&mut differs.chain([later[&cell] ^ !lives]).collect());
            }
        }
        later = earlier;
    }
    Ok(later)
}

/// Whenever the `fixed` cells of a neighbourhood are as in `alive`, the law says `lives`.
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

/// Steps the ancestor with the reference engine, which shares nothing with the clauses.
fn check(question: &Question, ancestor: &Cells) -> Result<(), AnalysisError> {
    let Question { rule, depth, generation, area, .. } = *question;
    // The reference engine is slow on a large grid, so away from the edges the plane stands in.
    let (whole, room) = (question.ancestor_area(), question.grid.room());
    let is_clear =
        room.encloses(whole.resized(Size::new(whole.size.width + 2, whole.size.height + 2)));
    let grid = if is_clear { Grid::OPEN } else { question.grid };
    let scene = Scene { grid, rule, start: Start::of_cells(ancestor.clone(), generation % 2) };
    let mut world = World::new(ReferenceEngine::new(MemoryLimit::default()), &scene)?;
    world.advance(depth, None)?;
    let (stepped, mut cells) = (world.cells()?, area.cells().filter_map(|cell| grid.cell_at(cell)));
    let matches = cells.all(|cell| stepped.state_at(cell) == question.target.state_at(cell));
    if matches { Ok(()) } else { Err(AnalysisError::WrongAnswer) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::{Edge, Soup};
    use crate::rule::Neighbourhood;
    use proptest::prelude::*;

    fn stepped(grid: Grid, rule: Rule, cells: Cells, generations: u64) -> Cells {
        let scene = Scene { grid, rule, start: Start::of_cells(cells, 0) };
        let mut world = World::new(ReferenceEngine::new(MemoryLimit::default()), &scene).unwrap();
        world.advance(generations, None).unwrap();
        world.cells().unwrap()
    }

    proptest! {
        #![proptest_config(proptest::test_runner::Config { cases: 40, ..crate::seeded_cases() })]
        #[test]
        fn it_agrees_with_trying_every_pattern_on_a_tiny_grid(seed: u64, depth in 1u64..3, is_torus: bool) {
            let coin = Soup { density: 0.5, seed };
            let rule = Rule::of_table(Table::from_fn(Neighbourhood::Moore, |it| coin.is_alive(Point::new(it as i64, 9))));
            let grid = Grid::new(4, 2, if is_torus { Edge::Torus } else { Edge::Dead });
            let pattern = |bits: u64| (0..).zip(grid.rect().cells()).filter(|it| bits >> it.0 & 1 == 1).map(|it| it.1).collect();
            let target: Cells = pattern(seed);
            let exists = (0..256).any(|bits| stepped(grid, rule, pattern(bits), depth) == target);
            let question = Question { grid, rule, target: target.clone(), area: grid.rect(), depth, generation: 0 };
            match find_ancestor(&question, None, &Watch::default()).unwrap() {
                Ancestry::Found(ancestor) => prop_assert_eq!(stepped(grid, rule, ancestor, depth), target),
                other => prop_assert_eq!((other, exists), (Ancestry::None, false)),
            }
        }
    }
}
