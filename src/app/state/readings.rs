//! What the panels show of the cells in view, fetched again only when those change.

use super::{App, Outcome, Sight};
use crate::grid::{Point, Rect};
use crate::world::Fate;

/// A smaller cell has no room for a number.
const LEAST_POINTS_FOR_WHY: f64 = 14.0;

/// A value, with what it was worked out from.
struct Memo<K, V>(Option<(K, V)>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(None)
    }
}

impl<K: Copy + PartialEq, V> Memo<K, V> {
    /// With no key there is no value.
    fn update<E>(
        &mut self,
        key: Option<K>,
        work_out: impl FnOnce(K) -> Result<V, E>,
    ) -> Result<(), E> {
        if self.0.as_ref().map(|known| known.0) != key {
            self.0 = None;
            self.0 = key.map(|key| work_out(key).map(|value| (key, value))).transpose()?;
        }
        Ok(())
    }

    fn value(&self) -> Option<&V> {
        self.0.as_ref().map(|known| &known.1)
    }
}

/// The second part of each key is a revision.
#[derive(Default)]
pub struct Readings {
    selected: Memo<(Rect, u64), u64>,
    pointed: Memo<(Point, u64), u8>,
    fates: [Memo<(Rect, u64), Vec<Fate>>; 2],
}

impl App {
    pub fn selected_population(&self) -> Option<u64> {
        self.readings.selected.value().copied()
    }

    pub fn pointed_state(&self) -> Option<u8> {
        self.readings.pointed.value().copied()
    }

    pub fn can_show_why(&self) -> bool {
        self.camera.points_per_cell() >= LEAST_POINTS_FOR_WHY
    }

    pub fn fates(&self, sight: Sight) -> &[Fate] {
        let memo = &self.readings.fates[usize::from(sight == Sight::Rival)];
        memo.value().map_or(&[], Vec::as_slice)
    }

    /// Call once the frame's commands are applied, before it is drawn.
    pub fn prepare_frame(&mut self) {
        let outcome = self.take_readings().and_then(|()| self.update_traces());
        self.report(outcome);
    }

    fn take_readings(&mut self) -> Outcome {
        let (world, revision) = (self.live.world(), self.live.revision());
        // Going by the census keeps a huge selection from being counted cell by cell in every frame.
        if let Some(count) = self.live.count() {
            let key = self.desk.selection.map(|area| (area, count.revision));
            if count.revision == revision || key.is_none() {
                self.readings.selected.update(key, |(area, _)| world.population_in(area))?;
            }
        }
        let key = self.pointed_cell().map(|cell| (cell, revision));
        self.readings.pointed.update(key, |(cell, _)| world.state_at(cell))?;

        let shows_why = self.showing.why && self.can_show_why();
        let rival =
            self.rival.as_ref().map(|it| (it.world(), it.revision(), it.world().generation()));
        let worlds = [Some((world, revision, self.live.generation())), rival];
        for (memo, world) in self.readings.fates.iter_mut().zip(worlds) {
            let Some((world, revision, generation)) = world.filter(|_| shows_why) else {
                *memo = Memo::default();
                continue;
            };
            let area = self.camera.with_lattice(world.rule().lattice()).cells_in_view();
            memo.update(Some((area, revision)), |_| world.forecast(area, generation))?;
        }
        Ok(())
    }
}
