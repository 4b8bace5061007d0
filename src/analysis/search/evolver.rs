//! Running a small pattern until it is ash, quickly. `docs/search.md` gives the method.

use std::hash::BuildHasher;
use std::sync::Arc;

use rustc_hash::FxBuildHasher;

use super::escapees::{Escapees, Placed};
use crate::analysis::AnalysisError;
use crate::analysis::identify::{EXPLODED, ending_of, identify};
use crate::analysis::objects::{Namer, Track, clusters};
use crate::analysis::outcome::{Fate, Outcome};
use crate::engine::{HashLifeEngine, HeadStart, MemoryLimit, Universe};
use crate::grid::{Bitmap, Cells, Grid, Point, Rect};
use crate::progress::Progress;
use crate::rule::{Rule, Table};
use crate::world::{Scene, Start, World};

/// The cells are looked at every so many generations.
const SCAN: u64 = 48;
/// They are compared with earlier ones every 240 generations, which most periods divide.
const SCANS_PER_COMPARISON: u64 = 5;
/// What lies this far ahead of the rest may be a ship that has got away.
const GAP: i64 = 40;
/// A band of more is seldom ships, and costly to try.
const MAX_WORDS_OF_SHIPS: usize = 64;
/// A side that moves out unevenly is tried for ships only this often.
const SCANS_FOR_SLOW_SHIPS: u64 = 64;
/// Past either, the run goes on in HashLife.
const MAX_GENERATIONS: u64 = 32_768;
const MAX_WORK: u64 = 4_000_000;

/// Why a run has stopped.
enum Stop {
    /// With all that there is, the ships too.
    Settled(Vec<Placed>),
    /// At the generation that was asked for, or for lack of room or time.
    Short,
}

/// How far out one side of the box was at the last scan, and how far it had moved at the last four.
#[derive(Clone, Copy, Default)]
struct Side {
    reach: i64,
    moves: [i64; 4],
}

/// One thread's means to run patterns under a rule, from generation 0.
pub struct Evolver {
    table: Table,
    universe: Universe,
    namer: Namer,
    escapees: Escapees,
    generation: u64,
    /// The scans since the cells were loaded, and the fingerprints of those that compare.
    scans: u64,
    seen: Vec<u64>,
    sides: [Side; 4],
}

impl Evolver {
    pub fn new(table: Table) -> Self {
        let (universe, namer) = (Universe::new(table, 0), Namer::new(table, 0));
        let (escapees, seen, sides) = Default::default();
        Self { table, universe, namer, escapees, generation: 0, scans: 0, seen, sides }
    }

    /// The cells must lie near the origin, here and in every other method.
    pub fn outcome(
        &mut self,
        start: impl IntoIterator<Item = (Point, u32)>,
        progress: &Progress,
    ) -> Result<Outcome, AnalysisError> {
        self.load(start);
        if let Stop::Settled(ash) = self.run(MAX_GENERATIONS) {
            return Ok(self.outcome_of(&ash));
        }
        let Outcome { fate, settled_by } = ending_of(&self.scene(), progress)?;
        Ok(Outcome { fate, settled_by: self.generation + settled_by })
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
            Stop::Settled(ash) => Some(self.outcome_of(&ash)),
            Stop::Short => None,
        }
    }

    /// None if the run stops short.
    pub fn placed_ash(&mut self, start: &Cells) -> Option<Vec<Placed>> {
        self.load(start.words());
        if let Stop::Settled(ash) = self.run(MAX_GENERATIONS) { Some(ash) } else { None }
    }

    /// As `identify` gives it, for cells that settle: the first generation that is just the ash, wound back.
    pub fn lifespan(&mut self, start: &Cells, progress: &Progress) -> Result<u64, AnalysisError> {
        let Some(ash) = self.placed_ash(start) else {
            let rest = identify(&self.scene(), None, progress)?.lifespan;
            return Ok(self.generation + rest.unwrap_or(0));
        };
        self.load(start.words());
        while !self.is_just(&ash, self.universe.words(), self.generation) && self.scan().is_none() {
        }
        let Some(from) = self.generation.checked_sub(SCAN) else { return Ok(0) };
        self.load(start.words());
        self.run(from);
        let bounds = self.universe.bounds();
        self.make_safe(bounds);
        let mut cells = Bitmap::of_cells(&Cells::of_words(self.universe.words()));
        let is_last = |&generation: &u64| {
            cells = self.namer.stepper().step(&cells, generation - 1);
            self.is_just(&ash, cells.words().collect(), generation)
        };
        Ok((from + 1..from + SCAN).find(is_last).unwrap_or(from + SCAN))
    }

    /// Whether these words and the escapees are the ash as it would have been at a generation.
    fn is_just(&self, ash: &[Placed], words: Vec<(Point, u32)>, generation: u64) -> bool {
        let population =
            |all: &[Placed]| all.iter().map(|it| it.population(generation)).sum::<u64>();
        population_of(&words) + population(&self.escapees.0) == population(ash)
            && cells_with(&self.escapees.0, generation, words)
                == cells_with(ash, generation, Vec::new())
    }

    fn outcome_of(&self, ash: &[Placed]) -> Outcome {
        let objects = ash.iter().flat_map(|placed| &placed.named.objects);
        let mut apgcodes = Vec::with_capacity(ash.len() + 8);
        apgcodes.extend(objects.map(|(apgcode, _)| Arc::clone(apgcode)));
        Outcome { fate: Fate::Ash(apgcodes), settled_by: self.generation }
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
        self.seen.clear();
        (self.generation, self.scans, self.sides) = Default::default();
    }

    /// All the cells as they are now.
    fn scene(&self) -> Scene {
        let start = Start::of_cells(
            cells_with(&self.escapees.0, self.generation, self.universe.words()),
            0,
        );
        Scene { grid: Grid::OPEN, rule: Rule::of_table(self.table), start }
    }

    fn run(&mut self, last_generation: u64) -> Stop {
        while self.generation + SCAN <= last_generation && self.universe.work < MAX_WORK {
            if let Some(stop) = self.scan() {
                return stop;
            }
        }
        Stop::Short
    }

    /// Looks at the cells, and unless they stop the run, steps them to the next scan.
    fn scan(&mut self) -> Option<Stop> {
        let mut bounds = self.universe.bounds();
        self.scans += 1;
        let mut period = self.universe.is_asleep().then_some(2);
        if period.is_none() && self.scans.is_multiple_of(SCANS_PER_COMPARISON) {
            let words = self.universe.words();
            if population_of(&words) >= EXPLODED {
                return Some(Stop::Short);
            }
            period = self.period_of(&words);
        }
        if let Some(ash) = period.and_then(|period| self.ash(period)) {
            return Some(Stop::Settled(ash));
        }
        for (index, side) in self.sides.iter_mut().enumerate() {
            let (reach, [_, older @ ..]) = (bounds.map_or(0, |it| reach_of(it, index)), side.moves);
            *side = Side { reach, moves: [older[0], older[1], older[2], reach - side.reach] };
        }
        for side in 0..4 {
            let moves = self.sides[side].moves;
            let is_steady =
                moves == [moves[0]; 4] || self.scans.is_multiple_of(SCANS_FOR_SLOW_SHIPS);
            let is_as_scanned =
                bounds.is_some_and(|it| reach_of(it, side) == self.sides[side].reach);
            if is_steady
                && is_as_scanned
                && moves.iter().any(|&it| it > 0)
                && self.let_ships_go(side)
            {
                bounds = self.universe.bounds();
            }
        }
        if !self.make_safe(bounds) {
            return Some(Stop::Short);
        }
        self.universe.step(SCAN);
        self.generation += SCAN;
        None
    }

    /// A multiple of the period, if the cells have been seen before.
    fn period_of(&mut self, words: &[(Point, u32)]) -> Option<u64> {
        let fingerprint = FxBuildHasher.hash_one(words);
        let since = self.seen.iter().rev().position(|&it| it == fingerprint);
        self.seen.push(fingerprint);
        since.map(|comparisons| SCAN * SCANS_PER_COMPARISON * (comparisons as u64 + 1))
    }

    /// For cells that come back after this period. None if a ship will yet meet them.
    fn ash(&mut self, period: u64) -> Option<Vec<Placed>> {
        let (clusters, now) = (clusters(&self.universe.trace(period), 2), self.generation);
        let rest = clusters.iter().map(|it| it.bounds).reduce(Rect::union).map(Track::still);
        if rest.is_some_and(|rest| {
            self.escapees.0.iter().any(|it| it.track(now).meets(&rest).is_some())
        }) {
            return None;
        }
        let mut ash = Vec::with_capacity(clusters.len() + self.escapees.0.len());
        for cluster in clusters {
            let named = self.namer.name(&cluster.cells, period)?;
            ash.push(Placed { named, corner: cluster.cells.corner, since: now });
        }
        ash.extend_from_slice(&self.escapees.0);
        Some(ash)
    }

    /// Takes out what lies before the first wide gap from a side, if that is all ships.
    fn let_ships_go(&mut self, side: usize) -> bool {
        let (mut words, mut inner_edge, mut count) =
            (self.universe.words(), self.sides[side].reach, 0);
        loop {
            let (known, limit) = (count, inner_edge - GAP);
            for index in known..words.len() {
                if reach_of_word(words[index], side) > limit {
                    inner_edge = inner_edge.min(-reach_of_word(words[index], side ^ 2));
                    words.swap(count, index);
                    count += 1;
                }
            }
            // If there were nothing but ships, the far side would have moved too.
            if count > MAX_WORDS_OF_SHIPS
                || (count == words.len() && self.sides[side ^ 2].moves.contains(&0))
            {
                return false;
            } else if count == known {
                break;
            }
        }
        words.truncate(count);
        let Some(ships) = self.escapees.newcomers(&words, self.generation, &mut self.namer) else {
            return false;
        };
        self.universe.flip(words);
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

fn population_of(words: &[(Point, u32)]) -> u64 {
    words.iter().map(|word| u64::from(word.1.count_ones())).sum()
}

fn cells_with(clusters: &[Placed], generation: u64, mut words: Vec<(Point, u32)>) -> Cells {
    clusters.iter().for_each(|it| words.extend(it.cells(generation).words()));
    Cells::of_words(words)
}

/// How far a box reaches to the left, up, to the right or down.
fn reach_of(bounds: Rect, side: usize) -> i64 {
    let (first, last) = (bounds.top_left, bounds.bottom_right());
    [-first.x, -first.y, last.x, last.y][side]
}

fn reach_of_word((start, bits): (Point, u32), side: usize) -> i64 {
    match side {
        0 => -start.x - i64::from(bits.trailing_zeros()),
        1 => -start.y,
        2 => start.x + 31 - i64::from(bits.leading_zeros()),
        _ => start.y,
    }
}
