//! Running a small pattern until it is ash, quickly. `docs/search.md` gives the method.

use std::hash::BuildHasher;
use std::sync::Arc;

use rustc_hash::FxBuildHasher;

use super::escapees::Escapees;
use super::outcome::{Fate, Outcome};
use crate::analysis::AnalysisError;
use crate::analysis::identify::{Ending, ending_of, identify};
use crate::analysis::objects::{Namer, Track, clusters};
use crate::engine::{HashLifeEngine, HeadStart, MemoryLimit, Universe};
use crate::grid::{Cells, Grid, Point, Rect};
use crate::progress::Progress;
use crate::rule::{Rule, Table};
use crate::world::{Scene, Start, World};

/// The cells are looked at every so many generations.
const SCAN: u64 = 48;
/// They are compared with earlier ones every so many, which most periods divide.
const COMPARISON: u64 = 5 * SCAN;
/// What lies this far ahead of the rest may be a ship that has got away.
const GAP: i64 = 40;
/// A side that moves out unevenly is tried for ships only this often.
const SLOW_SHIPS: u64 = 64 * SCAN;
/// Past either, the run goes on in HashLife.
const MAX_GENERATIONS: u64 = 32_768;
const MAX_WORK: u64 = 4_000_000;
/// The tail of a run that is first searched for its lifespan.
const TAIL: u64 = 8 * SCAN;

/// Why a run has stopped.
enum Stop {
    Settled(Outcome),
    /// At the generation that was asked for, or for lack of room or time.
    Short,
}

/// How far out one side of the box was at the last scan, and how far it had moved at the last three.
#[derive(Clone, Copy, Default)]
struct Side {
    reach: i64,
    moves: [i64; 3],
}

/// One thread's means to run patterns under a rule, from generation 0.
pub struct Evolver {
    table: Table,
    universe: Universe,
    namer: Namer,
    escapees: Escapees,
    generation: u64,
}

impl Evolver {
    pub fn new(table: Table) -> Self {
        let (universe, namer) = (Universe::new(table, 0), Namer::new(table, 0));
        Self { table, universe, namer, escapees: Escapees::default(), generation: 0 }
    }

    /// The cells must lie near the origin, here and in every other method.
    pub fn outcome(
        &mut self,
        start: impl IntoIterator<Item = (Point, u32)>,
        progress: &Progress,
    ) -> Result<Outcome, AnalysisError> {
        self.load(start);
        if let Stop::Settled(outcome) = self.run(MAX_GENERATIONS) {
            return Ok(outcome);
        }
        let (fate, generations) = match ending_of(&self.scene(), progress)? {
            Ending::Ash(apgcodes, generations) => {
                (Fate::Ash(apgcodes.into_iter().map(Arc::from).collect()), generations)
            }
            Ending::Growth { period, gain } => (Fate::Growth { period, gain }, 0),
            Ending::Explosion => (Fate::Explosion, 0),
            Ending::Unknown => (Fate::Unknown, 0),
        };
        Ok(Outcome { fate, settled_by: self.generation + generations })
    }

    /// None if the device cut out what it should not have, or if the rest does not settle soon. Then
    /// only a run from the start will tell.
    pub fn finish(&mut self, head_start: &HeadStart) -> Option<Outcome> {
        const STEP: u64 = HeadStart::GENERATIONS_PER_SCAN;
        let HeadStart { room, bounds, words, is_settled } = head_start;
        self.load(words.iter().filter(|word| word.0 == bounds.len()).map(|word| word.1));
        self.generation = STEP * bounds.len() as u64;
        for cut in words.chunk_by(|one, next| one.0 == next.0).filter(|cut| cut[0].0 < bounds.len())
        {
            let (scan, words) = (cut[0].0, Vec::from_iter(cut.iter().map(|word| word.1)));
            for ship in self.escapees.newcomers(&words, STEP * scan as u64, &mut self.namer)? {
                let scans = (STEP * scan as u64..).step_by(STEP as usize).zip(&bounds[scan..]);
                let mut in_room = scans
                    .take_while(|&(now, _)| ship.track(now).meets(&Track::still(*room)).is_some());
                in_room.all(|(now, &bounds)| ship.is_safe_from(bounds, now, STEP)).then_some(())?;
                self.escapees.0.push(ship);
            }
        }
        let at_once = is_settled.then(|| self.ash(STEP)).flatten();
        match at_once.map_or_else(|| self.run(MAX_GENERATIONS), Stop::Settled) {
            Stop::Settled(outcome) => Some(outcome),
            Stop::Short => None,
        }
    }

    /// As `identify` gives it, for cells that are known to have settled by a generation.
    pub fn lifespan(
        &mut self,
        start: &Cells,
        settled_by: u64,
        progress: &Progress,
    ) -> Result<u64, AnalysisError> {
        let mut tail = TAIL;
        loop {
            self.load(start.words());
            self.run(settled_by.saturating_sub(tail));
            match identify(&self.scene(), None, progress)?.lifespan {
                Some(rest @ 1..) => return Ok(self.generation + rest),
                _ if self.generation == 0 => return Ok(0),
                _ => tail *= 2,
            }
        }
    }

    /// The cells at a generation.
    pub fn cells_at(&mut self, start: &Cells, generation: u64) -> Result<Cells, AnalysisError> {
        self.load(start.words());
        self.run(generation);
        let mut world =
            World::new(Box::new(HashLifeEngine::new(MemoryLimit::default())), &self.scene())?;
        world.advance(generation - self.generation, None)?;
        Ok(world.cells()?)
    }

    fn load(&mut self, words: impl IntoIterator<Item = (Point, u32)>) {
        self.universe.load(words);
        self.escapees.0.clear();
        self.generation = 0;
    }

    /// All the cells as they are now.
    fn scene(&self) -> Scene {
        let ships = Vec::from_iter(self.escapees.0.iter().map(|ship| ship.cells(self.generation)));
        let words = ships.iter().flat_map(|ship| ship.words()).chain(self.universe.words());
        let start = Start::of_cells(Cells::of_words(words), 0);
        Scene { grid: Grid::OPEN, rule: Rule::of_table(self.table), start }
    }

    fn run(&mut self, last_generation: u64) -> Stop {
        let (mut sides, mut seen, first) = ([Side::default(); 4], Vec::new(), self.generation);
        while self.generation + SCAN <= last_generation && self.universe.work < MAX_WORK {
            let (mut bounds, age) = (self.universe.bounds(), self.generation - first);
            let period = match self.universe.is_asleep() {
                true => Some(2),
                false if age > 0 && age.is_multiple_of(COMPARISON) => self.period_by(&mut seen),
                false => None,
            };
            if let Some(outcome) = period.and_then(|period| self.ash(period)) {
                return Stop::Settled(outcome);
            }
            for (index, side) in sides.iter_mut().enumerate() {
                let Some(reach) = bounds.map(|bounds| reach_of(bounds, index)) else { break };
                *side = Side { reach, moves: [side.moves[1], side.moves[2], reach - side.reach] };
                let is_steady =
                    side.moves == [side.moves[0]; 3] || (age + SCAN).is_multiple_of(SLOW_SHIPS);
                if is_steady
                    && side.moves.iter().any(|&it| it > 0)
                    && self.let_ships_go(index, reach)
                {
                    bounds = self.universe.bounds();
                }
            }
            if !self.make_safe(bounds) {
                break;
            }
            self.universe.step(SCAN);
            self.generation += SCAN;
        }
        Stop::Short
    }

    /// A multiple of the period, if the cells are among those seen. They are added to them.
    fn period_by(&self, seen: &mut Vec<u64>) -> Option<u64> {
        let fingerprint = FxBuildHasher.hash_one(self.universe.words());
        let since = seen.iter().rev().position(|&it| it == fingerprint);
        seen.push(fingerprint);
        since.map(|comparisons| COMPARISON * (comparisons as u64 + 1))
    }

    /// For cells that come back after this period. None if a ship will yet meet them.
    fn ash(&mut self, period: u64) -> Option<Outcome> {
        let clusters = clusters(&self.universe.trace(period), 2);
        let rest = clusters.iter().map(|it| it.bounds).reduce(Rect::union).map(Track::still);
        let mut apgcodes = Vec::with_capacity(clusters.len() + 8);
        for ship in &self.escapees.0 {
            rest.iter().all(|it| ship.track(self.generation).meets(it).is_none()).then_some(())?;
            apgcodes.extend(ship.named.objects.iter().map(|object| Arc::clone(&object.0)));
        }
        for cluster in clusters {
            let named = self.namer.name(&cluster.cells, period)?;
            apgcodes.extend(named.objects.iter().map(|object| Arc::clone(&object.0)));
        }
        Some(Outcome { fate: Fate::Ash(apgcodes), settled_by: self.generation })
    }

    /// Takes out what lies before the first wide gap from a side, if that is all ships and safely away.
    fn let_ships_go(&mut self, side: usize, mut inner_edge: i64) -> bool {
        let words = self.universe.words();
        let is_outside = |word, edge: i64| reach_of(bounds_of(word), side) > edge - GAP;
        loop {
            let band = words.iter().filter(|&&word| is_outside(word, inner_edge));
            match band.map(|&word| -reach_of(bounds_of(word), side ^ 2)).min() {
                Some(edge) if edge < inner_edge => inner_edge = edge,
                _ => break,
            }
        }
        let (band, rest): (Vec<_>, Vec<_>) =
            words.iter().partition(|&&word| is_outside(word, inner_edge));
        // The whole is mostly far too much to be ships, and costly to try.
        if rest.is_empty() && band.len() > GAP as usize {
            return false;
        }
        let (rest, now) = (rest.into_iter().map(bounds_of).reduce(Rect::union), self.generation);
        let ships = self.escapees.newcomers(&band, now, &mut self.namer);
        let Some(ships) =
            ships.filter(|it| it.iter().all(|ship| ship.is_safe_from(rest, now, SCAN)))
        else {
            return false;
        };
        self.universe.flip(band);
        self.escapees.0.extend(ships);
        true
    }

    /// Puts back every ship that the next step could reach. False if there is no room for that step.
    fn make_safe(&mut self, mut bounds: Option<Rect>) -> bool {
        let (now, room) = (self.generation, Universe::ROOM.grown(-(SCAN as i64)));
        while let Some(index) =
            self.escapees.0.iter().position(|it| !it.is_safe_from(bounds, now, SCAN))
        {
            let cells = self.escapees.0[index].cells(now);
            if !room.encloses(cells.bounds()) {
                return false;
            }
            self.escapees.0.swap_remove(index);
            self.universe.flip(cells.words());
            bounds = bounds.map(|bounds| bounds.union(cells.bounds()));
        }
        bounds.is_none_or(|bounds| room.encloses(bounds))
    }
}

/// How far a box reaches to the left, up, to the right or down.
fn reach_of(bounds: Rect, side: usize) -> i64 {
    let (first, last) = (bounds.top_left, bounds.bottom_right());
    [-first.x, -first.y, last.x, last.y][side]
}

fn bounds_of((start, bits): (Point, u32)) -> Rect {
    let [first, last] =
        [bits.trailing_zeros(), bits.ilog2()].map(|x| start + Point::new(x.into(), 0));
    Rect::from_corners(first, last)
}
