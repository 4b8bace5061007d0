//! The phases of a pattern that is in no world, such as a paste.

use super::{Scene, Start, World, WorldError};
use crate::engine::{AutoEngine, EngineError, MemoryLimit};
use crate::grid::{Cells, Clip, Grid, Point};

/// Going back from the first phase looks this far ahead for the period.
const LONGEST_PERIOD: u64 = 4096;

/// A pattern some generations on.
pub struct Phase {
    pub clip: Clip,
    /// Counted from 0, and below the period.
    pub number: u64,
    /// From the top-left of the first phase's clip to that of this one.
    pub offset: Point,
}

impl World {
    /// What a clip becomes alone under this world's rule. Once it repeats, moved or not, its phases go
    /// round, and so a negative generation is one of the last.
    pub fn phase_of(&self, first: &Clip, generation: i64) -> Result<Phase, WorldError> {
        let start = Start::of_cells(first.cells.within(self.rule.states), self.generation.clone());
        let scene = Scene { grid: Grid::OPEN, rule: self.rule.clone(), start };
        let mut alone =
            World::new(Box::new(AutoEngine::new(MemoryLimit::default(), None)), &scene)?;
        let (shape, mut cells) = (shape_of(&first.cells), first.cells.clone());
        let steps = u64::try_from(generation).unwrap_or(LONGEST_PERIOD);
        for number in 1..=steps {
            self.progress.report(number, steps).map_err(EngineError::from)?;
            alone.step_in_place()?;
            cells = alone.cells()?;
            let is_in_step = self.rule.background(number) == self.rule.background(0);
            if is_in_step && shape_of(&cells) == shape {
                return self.phase_of(first, generation.rem_euclid(number as i64));
            }
        }
        let number =
            u64::try_from(generation).map_err(|_| WorldError::NoEarlierPhase(LONGEST_PERIOD))?;
        Ok(match cells.bounds().filter(|_| number > 0) {
            Some(bounds) => {
                Phase { clip: Clip::of(&cells, bounds), number, offset: bounds.top_left }
            }
            None => Phase { clip: Clip { cells, ..*first }, number, offset: Point::ORIGIN },
        })
    }
}

fn shape_of(cells: &Cells) -> Option<Clip> {
    cells.bounds().map(|bounds| Clip::of(cells, bounds))
}
