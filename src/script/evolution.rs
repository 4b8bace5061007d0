//! Stepping cells that are in no layer, which scripts do in their inner loops.

use std::collections::VecDeque;
use std::time::Instant;

use rustc_hash::FxHashMap;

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
        let most_words = MAX_BITMAP_WORDS / u64::from(rule.states.last());
        let is_small = bounds.is_none_or(|bounds| words(bounds) <= most_words);
        let is_plain = |table: &Table| rule.states == States::TWO || !table.has_b0();
        if let Some(table) =
            rule.table().filter(|it| is_small && is_plain(it) && grid.edges == Grid::OPEN.edges)
        {
            return Ok(self.as_bitmaps(array, (table, rule.states), generations));
        }
        let scene =
            Scene { grid, rule: rule.clone(), start: Start::of_cells(array.to_cells()?, 0) };
        CellArray::of(&self.in_world(scene, generations, interruption)?, Point::ORIGIN, rule.states)
    }

    fn as_bitmaps(
        &mut self,
        array: &CellArray,
        (table, states): (Table, States),
        generations: u64,
    ) -> CellArray {
        self.stepper.take_if(|it| it.0 != table);
        let (_, stepper) = self.stepper.get_or_insert_with(|| (table, BitmapStepper::new(table)));
        // Of a cell that is listed twice, the last state counts.
        let listed = FxHashMap::from_iter(array.cells.iter().copied());
        let in_state = |state| {
            Bitmap::of_words(listed.iter().map(move |(&cell, &it)| (cell, u64::from(it == state))))
        };
        // One for each state from 1 up.
        let mut bitmaps = VecDeque::from_iter((1..=states.last()).map(in_state));
        for generation in (0..generations).take_while(|_| !array.cells.is_empty()) {
            let next = stepper.step(&bitmaps[0], generation);
            let next = bitmaps.range(1..).fold(next, |next, dying| next.without(dying));
            if states > States::TWO {
                bitmaps[0] = bitmaps[0].without(&next);
            }
            bitmaps.pop_back();
            bitmaps.push_front(next);
        }
        let mut cells = Vec::new();
        for (bitmap, state) in bitmaps.iter().zip(1..=states.last()) {
            cells.extend(
                bitmap.runs().iter().flat_map(|run| run.rect().cells()).map(|cell| (cell, state)),
            );
        }
        cells.sort_unstable_by_key(|(cell, _)| (cell.y, cell.x));
        CellArray { cells, is_multistate: states > States::TWO }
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

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::engine::ReferenceEngine;

    proptest! {
        #![proptest_config(crate::seeded_cases())]
        #[test]
        fn bitmaps_step_as_the_reference_engine_does(
            rule in prop::sample::select(vec!["B3/S23", "B03/S23", "345/2/4", "/2/3", "23/3/9", "34/2/3H"]),
            cells in prop::collection::vec((-70i64..70, -3i64..3, any::<u8>()), 0..400),
            generations in 0u64..6,
        ) {
            let (rule, limit): (Rule, _) = (rule.parse().unwrap(), MemoryLimit::default());
            let cells = cells.into_iter().map(|(x, y, state)| (Point::new(x, y), state % (rule.states.last() + 1)));
            let array = CellArray { cells: cells.collect(), is_multistate: true };
            let scene = Scene { grid: Grid::OPEN, rule: rule.clone(), start: Start::of_cells(array.to_cells().unwrap(), 0) };
            let mut world = World::new(Box::new(ReferenceEngine::new(limit)), &scene).unwrap();
            world.advance(generations, None).unwrap();
            let found = Evolution::new(limit).as_bitmaps(&array, (rule.table().unwrap(), rule.states), generations);
            prop_assert_eq!(found.cells, Vec::from_iter(world.cells().unwrap().with_states()));
        }
    }
}
