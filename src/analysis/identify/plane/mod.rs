//! Steps the open plane a generation at a time, since identifying needs the population of each. Of two
//! steppers it uses the one that suits the pattern.

mod leaf;
mod quadtree;
mod sparse;
mod stepper;

use crate::grid::Cells;
use crate::rule::Table;
use leaf::LeafTransition;
use quadtree::Quadtree;
use sparse::SparseStepper;
use stepper::PlaneStepper;

/// The steppers race at this generation, and at each doubling of it.
const FIRST_RACE: u64 = 512;
const SHORTEST_RACE: u64 = FIRST_RACE / 2;
/// A race is this many times shorter than the run so far. Only its second half counts, since the
/// quadtree has first to learn the pattern.
const RUN_PER_RACE: u64 = 16;

type NewStepper = fn(&Cells) -> Box<dyn PlaneStepper>;

const STEPPERS: [NewStepper; 2] =
    [|cells| Box::new(SparseStepper::new(cells)), |cells| Box::new(Quadtree::new(cells))];

/// The open plane, with the stepper that has won the last race.
pub struct Plane {
    transitions: Vec<LeafTransition>,
    /// With its place among the [`STEPPERS`].
    stepper: (usize, Box<dyn PlaneStepper>),
    /// The other, during a race, with how much less it has cost in the half that counts.
    challenger: Option<(Box<dyn PlaneStepper>, i64)>,
    generation: u64,
    /// In leaves.
    pub cost: u64,
}

impl Plane {
    /// The tables are for the first generation and every second one after it, and for the rest.
    pub fn new(cells: &Cells, tables: [Table; 2]) -> Self {
        let tables = if tables[0] == tables[1] { &tables[..1] } else { &tables };
        let transitions = tables
            .iter()
            .enumerate()
            .map(|(number, &it)| LeafTransition::new(number, it))
            .collect();
        Self {
            transitions,
            stepper: (0, STEPPERS[0](cells)),
            challenger: None,
            generation: 0,
            cost: 0,
        }
    }

    pub fn population(&self) -> u64 {
        self.stepper.1.population()
    }

    pub fn cells(&self) -> Cells {
        self.stepper.1.cells()
    }

    pub fn step(&mut self) {
        if self.generation >= FIRST_RACE && self.generation.is_power_of_two() {
            self.challenger = Some((STEPPERS[1 - self.stepper.0](&self.cells()), 0));
        }
        let transition = &self.transitions[self.generation as usize % self.transitions.len()];
        let cost = self.stepper.1.step(transition);
        (self.generation, self.cost) = (self.generation + 1, self.cost + cost);

        let Some((challenger, saving)) = &mut self.challenger else { return };
        let (start, challengers_cost) = (1 << self.generation.ilog2(), challenger.step(transition));
        let (raced, length) = (self.generation - start, SHORTEST_RACE.max(start / RUN_PER_RACE));
        self.cost += challengers_cost;
        if raced > length / 2 {
            *saving += cost as i64 - challengers_cost as i64;
        }
        if let Some((winner, 1..)) = self.challenger.take_if(|_| raced == length) {
            self.stepper = (1 - self.stepper.0, winner);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{MemoryLimit, ReferenceEngine};
    use crate::grid::{Grid, Point, Size, Soup, Symmetry};
    use crate::rule::{Neighbourhood, Rule};
    use crate::world::{Scene, Start, World};
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(proptest::test_runner::Config { cases: 24, ..crate::seeded_cases() })]
        #[test]
        fn both_steppers_match_the_reference_through_their_clear_outs(seed: u64, from in 0u64..2, x in -99i64..99) {
            let soup = Soup { density: 0.3, seed };
            let table = Table::from_fn(Neighbourhood::Moore, |index| soup.is_alive(Point::new(index as i64, 99)));
            let cells = Symmetry::None.fill(Size::new(seed % 40 + 1, 9), soup).translated(Point::new(x, -x));
            let planes = [0, 1].map(|kind| {
                let mut plane = Plane::new(&cells, table.stored(from));
                plane.stepper = (kind, STEPPERS[kind](&cells));
                (0..21).for_each(|_| plane.step());
                (plane.population(), plane.cells())
            });

            let scene = Scene { grid: Grid::OPEN, rule: Rule::of_table(table), start: Start::of_cells(cells, from) };
            let mut world = World::new(Box::new(ReferenceEngine::new(MemoryLimit::default())), &scene).unwrap();
            world.advance(21, None).unwrap();
            let expected = (world.population().unwrap(), world.cells().unwrap());
            prop_assert_eq!(planes, [expected.clone(), expected]);
        }
    }
}
