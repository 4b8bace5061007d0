//! Stepping cells that are in no layer, which scripts do in their inner loops.

use std::time::Instant;

use super::arrays::CellArray;
use super::interruption::Interruption;
use crate::engine::{AutoEngine, BitmapStepper, MemoryLimit};
use crate::grid::{Bitmap, Cells, Grid, Point, Rect, States};
use crate::rule::{Rule, Table};
use crate::session::LiveWorld;
use crate::world::{Scene, Start, World};

/// Up to so many words of cells in all generations together, loading an engine would cost more.
const MAX_BITMAP_WORDS: u64 = 1024;

/// The steppers that were last used, which are slow to make.
pub struct Evolution {
    limit: MemoryLimit,
    stepper: Option<(Table, BitmapStepper)>,
    world: Option<World>,
}

impl Evolution {
    pub fn new(limit: MemoryLimit) -> Self {
        Self { limit, stepper: None, world: None }
    }

    /// The cells lie inside the grid, in the rule's states, and count as generation 0.
    pub fn evolve(
        &mut self,
        array: &CellArray,
        (rule, grid): (&Rule, Grid),
        generations: u64,
        interruption: &Interruption,
    ) -> anyhow::Result<CellArray> {
        let bounds =
            array.cells.iter().map(|it| Rect::from_corners(it.0, it.0)).reduce(Rect::union);
        let words = |bounds: Rect| {
            let [width, height] =
                bounds.size.sides().map(|side| side.saturating_add(generations / 2));
            (width / 64 + 1).saturating_mul(height).saturating_mul(generations.max(1))
        };
        let is_small = bounds.is_none_or(|bounds| words(bounds) <= MAX_BITMAP_WORDS);
        let is_plain = rule.states == States::TWO && grid.edges == Grid::OPEN.edges;
        let cells = match rule.table().filter(|_| is_small && is_plain) {
            Some(table) => self.as_bitmap(array, table, generations),
            None => {
                let start = Start::of_cells(array.to_cells()?, 0);
                self.in_world(Scene { grid, rule: rule.clone(), start }, generations, interruption)?
            }
        };
        CellArray::of(&cells, Point::ORIGIN, rule.states)
    }

    fn as_bitmap(&mut self, array: &CellArray, table: Table, generations: u64) -> Cells {
        self.stepper.take_if(|it| it.0 != table);
        let (_, stepper) = self.stepper.get_or_insert_with(|| (table, BitmapStepper::new(table)));
        let mut bitmap = Bitmap::of_words(array.cells.iter().map(|&(cell, it)| (cell, it.into())));
        for generation in (0..generations).take_while(|_| !array.cells.is_empty()) {
            bitmap = stepper.step(&bitmap, generation);
        }
        bitmap.cells()
    }

    fn in_world(
        &mut self,
        scene: Scene,
        generations: u64,
        interruption: &Interruption,
    ) -> anyhow::Result<Cells> {
        let mut world = match self.world.take() {
            Some(mut world) => world.load(&scene).map(|()| world)?,
            None => World::new(Box::new(AutoEngine::new(self.limit, None)), &scene)?,
        };
        while *world.generation() < generations {
            interruption.check()?;
            let left = generations - world.generation().saturating_u64();
            world.advance(left, Some(Instant::now() + LiveWorld::SLICE))?;
        }
        Ok(self.world.insert(world).cells()?)
    }
}
