//! One pass over the awake tiles, shared out among the cores.

use std::cell::RefCell;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use fixedbitset::FixedBitSet;
use rayon::prelude::*;

use super::board::HostBoard;
use super::kernel;
use super::scratch::{PADDING, ScratchBuffer};
use super::tile::{self, EMPTY, Store, TileRows};
use super::windows::{ChangedRows, Squares, Surroundings, WINDOW, Windows, WokenSquares};
use crate::engine::bitslice::{Block, BlockStepper, ColumnKernel, Method, Workroom};
use crate::engine::tiles::{PassKind, TileAt, TileMap};
use crate::grid::States;
use crate::rule::StoredRule;

/// Longer runs spend less on their margins, and shorter ones stay in a nearer cache.
const TILES_PER_RUN: i64 = 16;
/// Fewer tiles are done before another core would have woken.
const TILES_WORTH_SHARING: usize = 64;

/// Boxed, so that one moves into the store without a copy.
type Blanks = Vec<Box<TileRows>>;

/// A thread's own room to work in.
#[derive(Default)]
struct Bench {
    scratch: ScratchBuffer,
    /// The planes of a window, before and after.
    blocks: [Vec<Block>; 2],
    wires: Vec<u32>,
    room: Workroom,
}

thread_local! {
    static BENCH: RefCell<Bench> = RefCell::default();
}

/// Awake tiles that one core steps.
enum Share {
    /// Tiles side by side, with room to put their next generation in.
    Run(Vec<usize>, Blanks),
    /// Tiles anywhere, each with the windows that cover its awake cells.
    Windows(Vec<(usize, Windows, Surroundings)>),
}

/// What became of a share.
#[derive(Default)]
struct ShareOutcome {
    /// A tile, a plane, and its cells; none if it has emptied.
    tiles: Vec<(usize, usize, Option<Box<TileRows>>)>,
    rows: ChangedRows,
    woken: Vec<(usize, Squares)>,
    blanks: Blanks,
}

/// A rule, readied for stepping.
struct Kernels {
    rule: StoredRule,
    states: States,
    blocks: BlockStepper,
    columns: Option<Vec<ColumnKernel>>,
}

/// The CPU engine's stepper for rules of range 1.
pub struct CpuStepper {
    pub level: Level,
    kernels: Option<Kernels>,
    /// Kept from pass to pass, because fresh memory from the system costs more than stepping it.
    blanks: Blanks,
}

impl CpuStepper {
    pub fn new(level: Level) -> Self {
        Self { level, kernels: None, blanks: Vec::new() }
    }

    pub fn prepare(&mut self, rule: &StoredRule, states: States) {
        let suits = |known: &Kernels| {
            known.states == states && [rule, &rule.a_generation_later()].contains(&&known.rule)
        };
        if !self.kernels.as_ref().is_some_and(suits) {
            let blocks = BlockStepper::new(self.level, rule, states);
            let columns =
                blocks.method.compiled(|[circuit, _]| ColumnKernel::new(self.level, circuit));
            self.kernels = Some(Kernels { rule: rule.clone(), states, blocks, columns });
        }
    }

    /// False, with the cells as they were, if it gave up.
    pub fn pass(
        &mut self,
        board: &mut HostBoard,
        kind: &PassKind,
        gives_up: impl Fn() -> bool + Sync,
    ) -> bool {
        self.prepare(&kind.rule, board.tiles.states());
        let shares = self.share_out(board);
        let HostBoard { tiles, store, awake_squares } = board;
        let kernels = self.kernels.as_ref().expect("just prepared");
        let parity = usize::from(kernels.rule != kind.rule);
        let job = Job { tiles, store, kernels, parity, depth: kind.depth };
        let step = |share| {
            let step = |bench: &mut _| {
                dispatch!(self.level, simd => match share {
                    Share::Run(run, blanks) => job.step_run(simd, &run, blanks, bench),
                    Share::Windows(tiles) => job.step_windows(&tiles, bench),
                })
            };
            (!gives_up()).then(|| BENCH.with_borrow_mut(step))
        };
        let outcomes: Option<Vec<ShareOutcome>> = if tiles.awake().count_ones(..)
            < TILES_WORTH_SHARING
            || rayon::current_num_threads() == 1
        {
            shares.into_iter().map(step).collect()
        } else {
            shares.into_par_iter().map(step).collect()
        };
        let Some(outcomes) = outcomes else { return false };

        let [mut changed, mut awake] = [(); 2].map(|()| FixedBitSet::with_capacity(tiles.len()));
        awake_squares.resize(tiles.len(), Squares::default());
        tiles.awake().ones().for_each(|tile| awake_squares[tile] = Squares::default());
        for outcome in outcomes {
            for (tile, plane, cells) in outcome.tiles {
                changed.insert(tile);
                self.blanks.extend(store.replace(tile, plane, cells));
            }
            changed.extend(outcome.rows.tiles());
            outcome.rows.write_to(store);
            for (tile, squares) in &outcome.woken {
                awake.insert(*tile);
                awake_squares[*tile].add(squares);
            }
            self.blanks.extend(outcome.blanks);
        }
        tiles.note_passes(&changed, awake);
        true
    }

    fn share_out(&mut self, HostBoard { tiles, awake_squares, .. }: &HostBoard) -> Vec<Share> {
        let (mut whole, mut apart) =
            (tiles.awake().clone(), Vec::with_capacity(TILES_WORTH_SHARING));
        for tile in tiles.awake().ones() {
            if let Some(windows) = awake_squares.get(tile).and_then(|squares| squares.cover())
                && let Some(around) = Surroundings::of(tiles, tile)
            {
                whole.remove(tile);
                apart.push((tile, windows, around));
            }
        }
        let with_blanks = |run: Vec<usize>| {
            let wanted = run.len() * tiles.states().planes();
            Share::Run(run, self.blanks.split_off(self.blanks.len().saturating_sub(wanted)))
        };
        let apart =
            apart.chunks(TILES_WORTH_SHARING / 2).map(|tiles| Share::Windows(tiles.to_vec()));
        runs(tiles, &whole).map(with_blanks).chain(apart).collect()
    }
}

/// Some tiles, joined into runs from left to right.
fn runs(tiles: &TileMap, awake: &FixedBitSet) -> impl Iterator<Item = Vec<usize>> {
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
        Some(tiling.number(beside)).filter(|&tile| boundary % TILES_PER_RUN != 0 && awake[tile])
    };
    let firsts = awake.ones().filter(move |&tile| joined(tile, -1).is_none());
    firsts.map(move |first| std::iter::successors(Some(first), |&tile| joined(tile, 1)).collect())
}

struct Job<'a> {
    tiles: &'a TileMap,
    store: &'a Store,
    kernels: &'a Kernels,
    /// That of the first generation, counted from the kernels' own first.
    parity: usize,
    depth: u32,
}

impl Job<'_> {
    #[inline(always)]
    fn step_windows(
        &self,
        tiles: &[(usize, Windows, Surroundings)],
        bench: &mut Bench,
    ) -> ShareOutcome {
        let (states, Bench { blocks: [old, new], room, .. }) = (self.tiles.states(), bench);
        let mut outcome = ShareOutcome::default();
        outcome.woken.reserve(3 * tiles.len());
        old.resize(states.planes(), Block::EMPTY);
        for (tile, windows, around) in tiles {
            let mut woken = None::<WokenSquares>;
            for &corner in windows.corners() {
                let mut has_cells = false;
                for (plane, block) in old.iter_mut().enumerate() {
                    has_cells |= around.gather(self.store, plane, corner, block);
                }
                if !has_cells {
                    continue;
                }
                new.clone_from(old);
                self.kernels.blocks.step(new, (self.parity, self.depth), room);
                for (plane, (old, new)) in old.iter().zip(&*new).enumerate() {
                    let changes = (*old ^ *new) & WINDOW;
                    if let places @ 1.. = changes.occupied_places() {
                        woken.get_or_insert_default().add_window(corner, &changes);
                        outcome.rows.add((*tile, plane, corner), new, places);
                    }
                }
            }
            if let Some(woken) = &woken {
                around.share_out(woken, &mut outcome.woken);
            }
        }
        outcome
    }

    #[inline(always)]
    fn step_run<S: Simd>(
        &self,
        simd: S,
        run: &[usize],
        blanks: Blanks,
        bench: &mut Bench,
    ) -> ShareOutcome {
        let Bench { scratch, wires, room, .. } = bench;
        scratch.load(self.tiles, self.store, run, self.depth, S::u32s::LEN);
        if let Method::Lookup(table) = &self.kernels.blocks.method {
            room.bytes.step(table.tree(), scratch.plane_rows(wires), self.depth as usize);
        } else {
            for generation in 0..self.depth as usize {
                self.step_generation(simd, scratch, generation, wires, room);
                scratch.turn();
            }
        }
        let mut outcome = ShareOutcome { blanks, ..ShareOutcome::default() };
        for plane in 0..self.tiles.states().planes() {
            self.unload(scratch, plane, run, &mut outcome);
        }
        outcome
    }

    #[inline(always)]
    fn step_generation<S: Simd>(
        &self,
        simd: S,
        scratch: &mut ScratchBuffer,
        generation: usize,
        wires: &mut Vec<u32>,
        room: &mut Workroom,
    ) {
        let (rows, parity) = (scratch.rows_to_step(generation + 1), self.parity + generation);
        match (&self.kernels.columns, &self.kernels.blocks.method) {
            _ if rows.is_empty() => {}
            (Some(kernels), _) => {
                let (width, stride, (current, next)) =
                    (scratch.width, scratch.stride, scratch.generations());
                let at = PADDING + rows.start * stride;
                kernels[parity % kernels.len()].step(
                    &current[at - stride - 1..],
                    &mut next[at..],
                    [rows.len(), width],
                    &mut room.spill,
                );
            }
            (None, Method::Programs(programs)) => {
                kernel::step(simd, scratch, rows, &programs[parity % programs.len()], wires)
            }
            (None, Method::Circuit(circuit)) => kernel::step_states(scratch, rows, circuit),
            (None, Method::Lookup(_)) => unreachable!("it takes all its generations at once"),
        }
    }

    #[inline(always)]
    fn unload(
        &self,
        scratch: &mut ScratchBuffer,
        plane: usize,
        run: &[usize],
        outcome: &mut ShareOutcome,
    ) {
        let tiling = self.tiles.tiling();
        for (place, &tile) in run.iter().enumerate() {
            let mut cells = outcome.blanks.pop().unwrap_or_else(|| Box::new(EMPTY));
            scratch.unload(
                place,
                plane,
                tiling.axes[0].cells_in(tiling.tile_at(tile).index[0]),
                &mut cells,
            );
            let old = self.store.get(tile, plane).unwrap_or(&EMPTY);
            let Some(change) = tile::difference(old, &cells) else {
                outcome.blanks.push(cells);
                continue;
            };
            if let Some(woken) = WokenSquares::of_tile(old, &cells)
                && let Some(around) = Surroundings::of(self.tiles, tile)
            {
                around.share_out(&woken, &mut outcome.woken);
            } else {
                let near = self.tiles.tiles_near(tile, change, self.depth);
                outcome.woken.extend(near.map(|tile| (tile, Squares::ALL)));
            }
            outcome.tiles.push((tile, plane, (*cells != EMPTY).then_some(cells)));
        }
    }
}
