//! A copy of a recent generation on the host, which outlasts the device and shortens a restore.

use std::sync::Arc;
use std::time::Duration;

use super::{Branch, Place};
use crate::world::{Scene, World};

/// So much work may have to be done again after a device is lost.
const EFFORT_BETWEEN_COPIES: Duration = Duration::from_secs(3);
/// About 4096² cells, which can be fetched between two frames.
const MAX_TILES: usize = 34 * 34;

/// The last copy, and the work that has been done since.
#[derive(Default)]
pub struct HostCheckpoint {
    copy: Option<(Place, Arc<Scene>)>,
    effort: Duration,
}

impl HostCheckpoint {
    /// Call after stepping or replaying to a place, with the time that it took.
    pub fn keep_if_due(&mut self, world: &World, place: Place, took: Duration) {
        self.effort += took;
        if self.effort >= EFFORT_BETWEEN_COPIES {
            self.effort = Duration::ZERO;
            if let Some(Ok(scene)) = (world.occupied_tiles() <= MAX_TILES).then(|| world.scene()) {
                self.copy = Some((place, Arc::new(scene)));
            }
        }
    }

    /// The copy, if it is of a moment on this line.
    pub fn on(&self, line: &Branch) -> Option<(Place, Arc<Scene>)> {
        self.copy.clone().filter(|(place, _)| line.contains(place))
    }
}
