//! A copy of a recent generation on the host, which outlasts the device, and moving to another device.

use std::sync::Arc;
use std::time::Duration;

use super::seeking::Goal;
use super::timeline::is_on;
use super::{Change, Checkpoints, Place, Timeline};
use crate::engine::GpuEngine;
use crate::world::{Scene, World, WorldError};

/// So much work may have to be done again after a device is lost.
const EFFORT_BETWEEN_COPIES: Duration = Duration::from_secs(3);

#[derive(Default)]
pub(super) struct Refuge {
    pub copy: Option<(Place, Arc<Scene>)>,
    effort: Duration,
}

impl Timeline {
    /// Call after stepping or replaying, with the time that it took.
    pub(super) fn keep_refuge(&mut self, took: Duration) {
        self.refuge.effort += took;
        if self.refuge.effort >= EFFORT_BETWEEN_COPIES {
            self.refuge.effort = Duration::ZERO;
            if let Some(Ok(scene)) = self.world.is_quick_to_fetch().then(|| self.world.scene()) {
                self.refuge.copy = Some((self.newest(), Arc::new(scene)));
            }
        }
    }

    /// Gives up the old engine without asking anything of it, and sets out for the moment that it had.
    pub fn move_to(&mut self, engine: GpuEngine) -> Result<(), WorldError> {
        let goal = self.goal.map_or(self.newest(), |goal| goal.place);
        let loads = self.line.iter().filter_map(|record| match &record.change {
            Change::Load(scene) => Some((record.place(record.generation), scene)),
            _ => None,
        });
        let copy = self.refuge.copy.iter().map(|(place, scene)| (*place, &**scene));
        let footholds =
            loads.chain(copy).filter(|&(place, _)| is_on(&self.line, place) && place <= goal);
        let (place, scene) = footholds.max_by_key(|it| it.0).expect("a line starts with a load");
        self.world = World::new(engine, scene)?;
        (self.applied, self.checkpoints) = (place.depth, Checkpoints::default());
        self.unpin();
        self.gauges.start_again();
        self.goal = Some(Goal { place: goal, from: place.generation });
        Ok(())
    }
}
