//! The engine for machines with no graphics card: the same circuits and tiles, on SIMD and all cores.
//!
//! Like the GPU engine it uses [bit-slicing](super::bitslice) and *temporal blocking*, in which some cells
//! and their halo go through several generations while they are in the cache (Meng and Skadron,
//! "Performance modeling and automatic ghost zone optimization", 2009).

mod board;
mod kernel;
mod ltl;
mod scratch;
mod sides;
mod stepper;
mod tile;
mod totals;
mod windows;

use std::sync::Arc;
use std::time::Instant;

use fearless_simd::Level;
use rayon::prelude::*;

use super::limits::{SizeLimit, holder};
use super::tiles::{GENERATIONS_PER_MARGIN, PassKind, TILES_PER_BATCH, TileMap, cells_in_tiles};
use super::{
    Advance, Checkpoint, Engine, EngineError, EngineInfo, Measure, MemoryLimit, Raster, Stats,
    ViewArea, is_past,
};
use crate::grid::{Cells, Grid, Rect, Soup, States};
use crate::number::BigCount;
use crate::progress::Progress;
use crate::rule::{Larger, LocalRule, Stencil, Transition};
use board::HostBoard;
use stepper::CpuStepper;

const LIMIT: SizeLimit = SizeLimit { side: 1 << 20, cells: 1 << 33 };
/// A larger generation takes too long to copy before every step.
const MAX_PINNED_BYTES: u64 = 256 << 20;

/// The CPU engine.
pub struct CpuEngine {
    board: HostBoard,
    /// The generation on show, while that is not the newest.
    pinned: Option<HostBoard>,
    stepper: CpuStepper,
    /// Those of the last stencil.
    sides: Option<(Arc<Stencil>, Vec<Vec<sides::StencilSide>>)>,
    limit: MemoryLimit,
    progress: Progress,
}

impl CpuEngine {
    /// An empty open plane, stepped with the widest vectors that the processor has.
    pub fn new(limit: MemoryLimit) -> Self {
        Self::with_vectors(Level::new(), limit)
    }

    pub fn with_vectors(level: Level, limit: MemoryLimit) -> Self {
        let board = HostBoard::new(TileMap::new(Grid::OPEN, States::TWO, limit));
        let (stepper, progress) = (CpuStepper::new(level), Progress::default());
        Self { board, pinned: None, stepper, sides: None, limit, progress }
    }

    fn shown(&self) -> &HostBoard {
        self.pinned.as_ref().unwrap_or(&self.board)
    }

    fn empty_board(&self, grid: Grid, states: States) -> Result<HostBoard, EngineError> {
        check_size(grid, states)?;
        Ok(HostBoard::new(TileMap::new(grid, states, self.limit)))
    }

    fn advance_range_one(
        &mut self,
        job: Advance<LocalRule<'_>>,
        deadline: Option<Instant>,
    ) -> Result<u64, EngineError> {
        let Self { board, stepper, progress, .. } = self;
        if !board.tiles.grid().is_bounded() {
            board.count(stepper.level);
            board.keep_margins()?;
        }
        let depth = job.generations.min(windows::DEPTH as u64);
        let kind = PassKind::new(job, depth as u32);
        let wanted = kind.passes_in(job);
        if board.tiles.last_pass() != Some(&kind) {
            board.awake_squares.clear();
        }
        if board.tiles.awake_for(&kind).is_clear() {
            return Ok(wanted * depth);
        }
        let mut passes = 0;
        while (passes == 0
            || (passes < wanted.min(GENERATIONS_PER_MARGIN / depth) && !is_past(deadline)))
            && stepper.pass(board, &kind, || gives_up(progress, deadline))
        {
            passes += 1;
        }
        Ok(passes * depth)
    }

    fn advance_ltl(
        &mut self,
        job: Advance<&Larger>,
        deadline: Option<Instant>,
    ) -> Result<u64, EngineError> {
        self.board.count(self.stepper.level);
        let Self { board: HostBoard { tiles, store, .. }, stepper, sides, progress, .. } = self;
        let larger = job.rule.stored(job.from);
        sides.take_if(|(of, _)| !Arc::ptr_eq(of, &larger.stencil));
        let (_, sides) =
            sides.get_or_insert_with(|| (larger.stencil.clone(), sides::sides(&larger.stencil)));
        let reached = tiles.wake_in_reach(&larger, 1, store)?;
        let done = if reached.is_clear() { job.generations } else { 1 };
        if !ltl::pass(stepper.level, tiles, store, &larger, sides, || gives_up(progress, deadline))
        {
            return Ok(0);
        }
        tiles.note_ltl_passes(reached);
        Ok(done)
    }
}

/// A pass over a huge grid outlasts any deadline, so it is dropped once it is no longer wanted.
fn gives_up(progress: &Progress, deadline: Option<Instant>) -> bool {
    progress.check().is_err() && is_past(deadline)
}

fn check_size(grid: Grid, states: States) -> Result<(), EngineError> {
    LIMIT.with_states(states).check(grid, &holder("the CPU engine", states))
}

fn paint(board: &mut HostBoard, cells: &Cells, fills: bool) -> Result<(), EngineError> {
    board.awake_squares.clear();
    for word in board.tiles.plan_painting(cells, fills, &mut board.store)? {
        board.store.paint(word);
    }
    Ok(())
}

impl Engine for CpuEngine {
    fn info(&self) -> EngineInfo {
        EngineInfo { name: "cpu", adapter: None }
    }

    fn set_progress(&mut self, progress: Progress) {
        self.progress = progress;
    }

    fn grid(&self) -> Grid {
        self.board.tiles.grid()
    }

    fn states(&self) -> States {
        self.board.tiles.states()
    }

    fn randomise(
        &mut self,
        grid: Grid,
        states: States,
        soup: Option<Soup>,
    ) -> Result<(), EngineError> {
        let HostBoard { mut tiles, mut store, awake_squares } = self.empty_board(grid, states)?;
        if let Some(soup) = soup {
            tiles.add_pages_in(grid.rect(), &mut store)?;
            let patches = Vec::from_iter(tiles.parts_of(grid.rect()));
            let fill =
                |&(tile, patch)| (tile, tile::with_soup(soup, tiles.rect_of(tile).top_left, patch));
            for (index, batch) in patches.chunks(TILES_PER_BATCH).enumerate() {
                let [done, total] = [index * TILES_PER_BATCH, patches.len()].map(cells_in_tiles);
                self.progress.report(done, total)?;
                for (tile, cells) in batch.par_iter().map(fill).collect::<Vec<_>>() {
                    store.replace(tile, 0, Some(cells));
                }
            }
            tiles.note_edits(patches.iter().map(|&(tile, _)| tile));
        }
        self.board = HostBoard { tiles, store, awake_squares };
        Ok(())
    }

    fn load(&mut self, grid: Grid, states: States, cells: &Cells) -> Result<(), EngineError> {
        let mut board = self.empty_board(grid, states)?;
        self.limit.check_tiles(cells, grid)?;
        cells.for_each_part(&self.progress, |part| paint(&mut board, part, true))?;
        self.board = board;
        Ok(())
    }

    fn set_states(&mut self, states: States) -> Result<(), EngineError> {
        if states != self.states() {
            check_size(self.grid(), states)?;
            let HostBoard { tiles, store, .. } = &mut self.board;
            *tiles = tiles.with_states(states)?;
            tiles.perhaps_occupied().for_each(|tile| store.keep_within(tile, states));
        }
        Ok(())
    }

    fn paint(&mut self, cells: &Cells, fills: bool) -> Result<(), EngineError> {
        paint(&mut self.board, cells, fills)
    }

    fn cells(&self) -> Result<Cells, EngineError> {
        let mut cells = Cells::default();
        self.board.tiles.for_each_batch(&self.progress, |batch| {
            self.board.read(batch.iter().copied(), &mut cells);
            Ok(())
        })?;
        Ok(cells)
    }

    fn for_each_part(
        &self,
        take: &mut dyn FnMut(Cells) -> Result<(), EngineError>,
    ) -> Result<(), EngineError> {
        self.board.tiles.for_each_batch(&self.progress, |batch| {
            let mut cells = Cells::default();
            self.board.read(batch.iter().copied(), &mut cells);
            take(cells)
        })
    }

    fn cells_in(&self, rect: Rect) -> Result<Cells, EngineError> {
        let (shown, mut cells) = (self.shown(), Cells::default());
        shown.read(shown.tiles.occupied_parts_of(rect).into_iter().map(|it| it.0), &mut cells);
        Ok(cells.inside(rect))
    }

    fn cells_under(&self, mask: &Cells) -> Result<Cells, EngineError> {
        let (shown, mut cells) = (self.shown(), Cells::default());
        shown.read(shown.tiles.tiles_under(mask), &mut cells);
        Ok(cells.under(mask))
    }

    fn population_in(&self, rect: Rect) -> Result<BigCount, EngineError> {
        Ok(self.shown().population_in(rect).into())
    }

    fn occupied_tiles_in(&self, rect: Rect) -> usize {
        self.shown().tiles.occupied_parts_of(rect).len()
    }

    fn measure(&self) -> Result<Measure, EngineError> {
        Ok(self.board.measure())
    }

    fn raster(&self, area: &ViewArea) -> Result<Raster, EngineError> {
        Ok(Raster::Host(self.shown().raster(area)))
    }

    fn checkpoint(&self) -> Result<Checkpoint, EngineError> {
        Ok(Checkpoint::new(self.board.clone(), self.checkpoint_bytes()))
    }

    fn restore(&mut self, checkpoint: &Checkpoint) -> Result<(), EngineError> {
        (self.board, self.pinned) = (checkpoint.contents::<HostBoard>().clone(), None);
        Ok(())
    }

    fn pin(&mut self) -> Result<bool, EngineError> {
        self.pinned = (self.checkpoint_bytes() <= MAX_PINNED_BYTES).then(|| self.board.clone());
        Ok(self.pinned.is_some())
    }

    fn unpin(&mut self) {
        self.pinned = None;
    }

    fn return_to_pin(&mut self) -> Result<(), EngineError> {
        self.pinned.take().into_iter().for_each(|pinned| self.board = pinned);
        Ok(())
    }

    fn prepare(&mut self, job: Advance) -> Result<(), EngineError> {
        if let Some(rule) = job.rule.local() {
            self.stepper.prepare(&rule.stored(job.from), job.rule.states);
        }
        Ok(())
    }

    fn advance(&mut self, job: Advance, deadline: Option<Instant>) -> Result<u64, EngineError> {
        self.set_states(job.rule.states)?;
        match &job.rule.transition {
            Transition::RangeOne(table) => {
                self.advance_range_one(job.under(LocalRule::Binary(*table)), deadline)
            }
            Transition::Multistate(table) => {
                self.advance_range_one(job.under(LocalRule::Multistate(table)), deadline)
            }
            Transition::LargerThanLife(larger) => self.advance_ltl(job.under(&**larger), deadline),
        }
    }

    fn stats(&mut self) -> Result<Stats, EngineError> {
        self.board.count(self.stepper.level);
        Ok(self.board.tiles.stats())
    }

    fn bytes_used(&self) -> u64 {
        self.board.tiles.bytes()
    }
}
