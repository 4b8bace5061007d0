//! Ships that have left a pattern behind. They are not stepped, since it is known where they will be.

use std::sync::Arc;

use crate::analysis::objects::{Named, Namer, Track, clusters};
use crate::engine::TracedWord;
use crate::grid::{Bitmap, Point, Rect};

/// A ship with a longer one stays with the pattern.
const LONGEST_PERIOD: u64 = 64;
/// Nearer ships are a flotilla. Their tracks would overlap.
const FLOTILLA_REACH: i64 = 8;

/// A cluster that repeats, and had its corner at this cell in this generation.
#[derive(Clone)]
pub struct Placed {
    pub named: Arc<Named>,
    pub corner: Point,
    pub since: u64,
}

impl Placed {
    pub fn track(&self, generation: u64) -> Track {
        self.named.track.moved(self.corner, generation - self.since)
    }

    /// For an earlier generation, as if it had always been there.
    pub fn cells(&self, generation: u64) -> Bitmap {
        self.named.cycle.at(generation as i64 - self.since as i64).translated(self.corner)
    }

    /// The box of its first object with this apgcode. That of a ship takes in its whole flotilla.
    pub fn place_of(&self, code: &str, generation: u64) -> Option<Rect> {
        let (_, bounds) = self.named.objects.iter().find(|object| *object.0 == *code)?;
        let moves = self.named.cycle.motion.moves();
        Some(if moves { self.cells(generation).bounds() } else { bounds.translated(self.corner) })
    }

    pub fn population(&self, generation: u64) -> u64 {
        self.named.cycle.phase(generation as i64 - self.since as i64).population()
    }

    /// Whether nothing in the box can reach it within so many generations, even at the speed of light.
    pub fn is_safe_from(&self, bounds: Option<Rect>, now: u64, generations: u64) -> bool {
        let reach = |bounds: Rect| Track::still(bounds.grown(generations as i64));
        bounds.is_none_or(|bounds| !self.track(now + generations).overlaps(&reach(bounds)))
    }
}

/// Ships of which no two will ever meet.
#[derive(Default)]
pub struct Escapees(pub Vec<Placed>);

impl Escapees {
    /// The ships that these words are, if they are nothing else and will meet no other.
    pub fn newcomers(
        &self,
        words: &[(Point, u32)],
        now: u64,
        namer: &mut Namer,
    ) -> Option<Vec<Placed>> {
        let traced = |&(start, cells): &(Point, u32)| TracedWord { start, cells, envelope: cells };
        let mut words = Vec::from_iter(words.iter().map(traced));
        words.sort_unstable_by_key(|word| (word.start.y, word.start.x));
        let mut ships = Vec::<Placed>::new();
        for cluster in clusters(&words, FLOTILLA_REACH) {
            let named =
                namer.name(&cluster.cells, LONGEST_PERIOD).filter(|it| it.cycle.motion.moves())?;
            let ship = Placed { named, corner: cluster.cells.corner, since: now };
            let track = ship.track(now);
            if self.0.iter().chain(&ships).any(|other| track.meets(&other.track(now)).is_some()) {
                return None;
            }
            ships.push(ship);
        }
        Some(ships)
    }
}
