//! One pass over the awake tiles, shared out among the cores.

use std::cell::RefCell;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use fixedbitset::FixedBitSet;
use rayon::prelude::*;

use super::board::HostBoard;
use super::circuits::Program;
use super::scratch::ScratchBuffer;
use super::tile::{self, EMPTY, Store, Tile};
use super::{ageing, kernel};
use crate::engine::tiles::{PassKind, TileAt, TileMap};
use crate::grid::States;
use crate::rule::Table;

/// Longer runs spend less on their margins, and shorter ones stay in a nearer cache.
const TILES_PER_RUN: i64 = 16;
/// Fewer tiles are done before another core would have woken.
const TILES_WORTH_SHARING: usize = 64;

/// Boxed, so that one moves into the store without a copy.
type Blanks = Vec<Box<Tile>>;

/// A thread's own room to work in.
#[derive(Default)]
struct Bench {
    /// The live cells, which with two states are all that there is.
    scratch: ScratchBuffer,
    /// With more, the planes.
    planes: [ScratchBuffer; States::MAX_PLANES],
    wires: Vec<u32>,
}

thread_local! {
    static BENCH: RefCell<Bench> = RefCell::default();
}

/// A run's awake tiles, with room to put their next generation in.
struct TileRun {
    tiles: Vec<usize>,
    blanks: Blanks,
}

/// What became of a run.
struct RunResult {
    /// A tile, a plane, and its cells; none if it has emptied.
    changed: Vec<(usize, usize, Option<Box<Tile>>)>,
    woken: Vec<usize>,
    blanks: Blanks,
}

/// The CPU engine's stepper for rules of range 1.
pub struct CpuStepper {
    pub level: Level,
    programs: Vec<(Table, Program)>,
    /// Kept from pass to pass, because fresh memory from the system costs more than stepping it.
    blanks: Blanks,
}

impl CpuStepper {
    pub fn new(level: Level) -> Self {
        Self { level, programs: Vec::new(), blanks: Vec::new() }
    }

    pub fn prepare(&mut self, kind: PassKind) {
        self.programs.retain(|(table, _)| kind.tables.contains(table));
        for table in kind.tables {
            if self.program(table).is_none() {
                self.programs.push((table, Program::new(table)));
            }
        }
    }

    fn program(&self, table: Table) -> Option<&Program> {
        self.programs.iter().find(|(known, _)| *known == table).map(|(_, program)| program)
    }

    /// False, with the cells as they were, if it gave up.
    pub fn pass(
        &mut self,
        HostBoard { tiles, store }: &mut HostBoard,
        kind: PassKind,
        gives_up: impl Fn() -> bool + Sync,
    ) -> bool {
        self.prepare(kind);
        let planes = tiles.states().planes();
        let with_blanks = |tiles: Vec<usize>| {
            let blanks =
                self.blanks.split_off(self.blanks.len().saturating_sub(tiles.len() * planes));
            TileRun { tiles, blanks }
        };
        let runs: Vec<TileRun> = runs(tiles).map(with_blanks).collect();
        let programs = kind.tables.map(|table| self.program(table).expect("just prepared"));
        let job = Job { tiles, store, programs, depth: kind.depth };
        let step = |run| {
            let step = |bench: &mut _| dispatch!(self.level, simd => job.step(simd, run, bench));
            (!gives_up()).then(|| BENCH.with_borrow_mut(step))
        };
        let outcomes: Option<Vec<RunResult>> = if tiles.awake().count_ones(..) < TILES_WORTH_SHARING
        {
            runs.into_iter().map(step).collect()
        } else {
            runs.into_par_iter().map(step).collect()
        };
        let Some(outcomes) = outcomes else { return false };

        let [mut changed, mut awake] = [(); 2].map(|()| FixedBitSet::with_capacity(tiles.len()));
        for outcome in outcomes {
            for (tile, plane, cells) in outcome.changed {
                changed.insert(tile);
                self.blanks.extend(store.replace(tile, plane, cells));
            }
            awake.extend(outcome.woken);
            self.blanks.extend(outcome.blanks);
        }
        tiles.note_passes(&changed, awake);
        true
    }
}

/// The awake tiles, joined into runs from left to right.
fn runs(tiles: &TileMap) -> impl Iterator<Item = Vec<usize>> {
    let (tiling, pages) = (tiles.tiling(), tiles.pages());
    let across = tiling.axes[0].tiles();
    // The awake tile that goes with this one on the left (−1) or the right (1).
    let joined = move |tile: usize, side: i32| {
        let TileAt { slot, index: [column, row] } = tiling.tile_at(tile);
        let boundary = pages.place_of(slot)[0] + i64::from(column) + i64::from(side > 0);
        let beside = match column.checked_add_signed(side).filter(|&column| column < across) {
            Some(column) => TileAt { slot, index: [column, row] },
            None => {
                let slot = pages.beside(slot, [side, 0]).filter(|&other| other != slot)?;
                TileAt { slot, index: [0, row] }
            }
        };
        Some(tiling.number(beside))
            .filter(|&tile| boundary % TILES_PER_RUN != 0 && tiles.awake()[tile])
    };
    let firsts = tiles.awake().ones().filter(move |&tile| joined(tile, -1).is_none());
    firsts.map(move |first| std::iter::successors(Some(first), |&tile| joined(tile, 1)).collect())
}

struct Job<'a> {
    tiles: &'a TileMap,
    store: &'a Store,
    programs: [&'a Program; 2],
    depth: u32,
}

impl Job<'_> {
    #[inline(always)]
    fn step<S: Simd>(
        &self,
        simd: S,
        run: TileRun,
        Bench { scratch, planes, wires }: &mut Bench,
    ) -> RunResult {
        let states = self.tiles.states();
        let planes = &mut planes[..if states == States::TWO { 0 } else { states.planes() }];
        for (plane, scratch) in
            [(0, &mut *scratch)].into_iter().chain(planes.iter_mut().enumerate())
        {
            scratch.load(self.tiles, self.store, plane, &run.tiles, self.depth, S::u32s::LEN);
        }
        ageing::over_scratches(simd, scratch, planes, 0, None);
        for generation in 0..self.depth as usize {
            let rows = scratch.rows_to_step(generation + 1);
            if !rows.is_empty() {
                kernel::step(simd, scratch, rows, self.programs[generation % 2], wires);
            }
            scratch.turn();
            ageing::over_scratches(simd, scratch, planes, generation + 1, Some(states));
        }
        let mut outcome = RunResult { changed: Vec::new(), woken: Vec::new(), blanks: run.blanks };
        let results = if planes.is_empty() { std::slice::from_mut(scratch) } else { planes };
        for (plane, scratch) in results.iter_mut().enumerate() {
            self.unload(scratch, plane, &run.tiles, &mut outcome);
        }
        outcome
    }

    #[inline(always)]
    fn unload(
        &self,
        scratch: &mut ScratchBuffer,
        plane: usize,
        run: &[usize],
        outcome: &mut RunResult,
    ) {
        let tiling = self.tiles.tiling();
        for (place, &tile) in run.iter().enumerate() {
            let mut cells = outcome.blanks.pop().unwrap_or_else(|| Box::new(EMPTY));
            scratch.unload(
                place,
                tiling.axes[0].cells_in(tiling.tile_at(tile).index[0]),
                &mut cells,
            );
            let change = tile::difference(self.store.get(tile, plane).unwrap_or(&EMPTY), &cells);
            let Some(change) = change else {
                outcome.blanks.push(cells);
                continue;
            };
            outcome.woken.extend(self.tiles.tiles_near(tile, change, self.depth));
            outcome.changed.push((tile, plane, (*cells != EMPTY).then_some(cells)));
        }
    }
}
