//! The engine that chooses among the others by timing them, and hands the cells over as they change.

mod race;
mod speedometer;
mod trials;

use std::time::Instant;

use super::tiles::cells_in_tiles;
use super::{
    Advance, Checkpoint, CpuEngine, Engine, EngineError, EngineInfo, HashLifeEngine, LongAdvance,
    Measure, MemoryLimit, Pending, Raster, Relocation, Stats, ViewArea, copy_cells,
};
use crate::grid::{Cells, Grid, Rect, Soup, States};
use crate::number::BigCount;
use crate::progress::Progress;
use race::{EngineKind, Race};

/// Cells that fill one part in so many of this many tiles are taken for soup.
const CELLS_PER_LIVE_CELL_OF_SOUP: u64 = 12;
const MIN_TILES_OF_SOUP: usize = 16;
/// Less than a square of this side is done on the CPU before a card has been told of it.
const MIN_SIDE_FOR_A_CARD: u64 = 512;
/// A HashLife that has lost keeps its memos if they take no more than this, nor one part in so many of
/// the limit.
const MAX_IDLE_BYTES: u64 = 128 << 20;
const LIMIT_PER_IDLE_MEMOS: u64 = 8;

/// The way to a graphics card.
pub struct Card {
    /// Makes a GPU engine, or finds that there is no card. It is called only when one is wanted.
    pub open: Box<dyn FnMut() -> Option<Box<dyn Engine>> + Send>,
    /// Whether dense cells go straight to it. Otherwise it has to win a trial.
    pub is_first_choice: bool,
}

/// The `auto` engine.
pub struct AutoEngine {
    engine: Box<dyn Engine>,
    kind: EngineKind,
    /// An engine that has handed over, while it still has the pinned generation.
    pinned_on: Option<(EngineKind, Box<dyn Engine>)>,
    is_pinned: bool,
    idle_hashlife: Option<Box<dyn Engine>>,
    device: Option<Card>,
    race: Race,
    /// Whether the last hand-over was for lack of memory, and nothing has been stepped since.
    is_cornered: bool,
    used: Vec<&'static str>,
    limit: MemoryLimit,
    progress: Progress,
}

impl AutoEngine {
    /// An empty open plane.
    pub fn new(limit: MemoryLimit, device: Option<Card>) -> Self {
        Self {
            engine: Box::new(CpuEngine::new(limit)),
            kind: EngineKind::Cpu,
            pinned_on: None,
            is_pinned: false,
            idle_hashlife: None,
            device,
            race: Race::default(),
            is_cornered: false,
            used: Vec::new(),
            limit,
            progress: Progress::default(),
        }
    }

    fn shown(&self) -> &dyn Engine {
        self.pinned_on.as_ref().map_or(&*self.engine, |(_, engine)| &**engine)
    }

    /// None if it is the GPU engine and there is no card.
    fn make(&mut self, kind: EngineKind) -> Option<Box<dyn Engine>> {
        let mut engine: Box<dyn Engine> = match kind {
            EngineKind::Cpu => Box::new(CpuEngine::new(self.limit)),
            EngineKind::HashLife => self
                .idle_hashlife
                .take()
                .unwrap_or_else(|| Box::new(HashLifeEngine::new(self.limit))),
            EngineKind::Gpu => {
                let engine = (self.device.as_mut()?.open)();
                self.device.take_if(|_| engine.is_none());
                engine?
            }
        };
        engine.set_progress(self.progress.clone());
        Some(engine)
    }

    fn tiled_kind_for(&self, cells: u64) -> EngineKind {
        let has_card = self.device.as_ref().is_some_and(|card| card.is_first_choice);
        if has_card && cells >= MIN_SIDE_FOR_A_CARD.pow(2) {
            EngineKind::Gpu
        } else {
            EngineKind::Cpu
        }
    }

    /// Starts afresh on an engine of this kind, or on the CPU engine if there is none.
    fn start_on(
        &mut self,
        kind: EngineKind,
        start: impl Fn(&mut dyn Engine) -> Result<(), EngineError>,
    ) -> Result<(), EngineError> {
        if kind == self.kind {
            start(&mut *self.engine)?;
        } else {
            let Some(mut engine) = self.make(kind) else {
                return self.start_on(EngineKind::Cpu, start);
            };
            start(&mut *engine)?;
            self.take_over(kind, engine);
        }
        (self.race, self.is_cornered) = (Race::default(), false);
        Ok(())
    }

    /// An engine with a copy of the cells; none if it cannot hold them.
    fn copy_to(&mut self, kind: EngineKind) -> Result<Option<Box<dyn Engine>>, EngineError> {
        let Some(mut engine) = self.make(kind) else { return Ok(None) };
        match copy_cells(&*self.engine, &mut *engine) {
            Ok(()) => Ok(Some(engine)),
            Err(error) if error.is_lack_of_room() => Ok(None),
            Err(error) => Err(error),
        }
    }

    /// Returns whether the other engine could take the cells.
    fn try_hand_over(&mut self, kind: EngineKind) -> Result<bool, EngineError> {
        Ok(self.copy_to(kind)?.map(|engine| self.take_over(kind, engine)).is_some())
    }

    fn take_over(&mut self, kind: EngineKind, engine: Box<dyn Engine>) {
        log::debug!("{kind:?} takes over from {:?}", self.kind);
        let old =
            (std::mem::replace(&mut self.kind, kind), std::mem::replace(&mut self.engine, engine));
        if self.is_pinned && self.pinned_on.is_none() {
            self.pinned_on = Some(old);
        } else {
            self.set_aside(old.0, old.1);
        }
        self.race.time_afresh();
    }

    fn set_aside(&mut self, kind: EngineKind, engine: Box<dyn Engine>) {
        if kind == EngineKind::HashLife
            && engine.bytes_used() <= MAX_IDLE_BYTES.min(self.limit.bytes() / LIMIT_PER_IDLE_MEMOS)
        {
            self.idle_hashlife = Some(engine);
        }
    }

    /// Does some work. If the engine has no room for it, one that keeps cells the other way gets a try.
    fn with_room<T>(
        &mut self,
        may_hash: bool,
        mut work: impl FnMut(&mut Self) -> Result<T, EngineError>,
    ) -> Result<T, EngineError> {
        let other =
            if self.kind == EngineKind::HashLife { EngineKind::Cpu } else { EngineKind::HashLife };
        match work(self) {
            Err(error @ (EngineError::OverMemoryLimit(_) | EngineError::TooVast))
                if may_hash && !self.is_cornered =>
            {
                self.idle_hashlife = None;
                self.is_cornered = self.try_hand_over(other)?;
                self.idle_hashlife = None;
                if self.is_cornered { work(self) } else { Err(error) }
            }
            outcome => outcome,
        }
    }

    fn is_dense(&mut self) -> Result<bool, EngineError> {
        let population = self.engine.stats()?.population;
        let tiles = self.engine.occupied_tiles_in(self.grid().bounds());
        Ok(tiles >= MIN_TILES_OF_SOUP
            && population >= cells_in_tiles(tiles) / CELLS_PER_LIVE_CELL_OF_SOUP)
    }

    /// Leaves an engine that cannot run the job's rule.
    fn suit(&mut self, job: Advance) -> Result<(), EngineError> {
        let is_unsuited = self.engine.check_rule(&job.rule).is_err();
        if is_unsuited && !self.try_hand_over(EngineKind::Cpu)? {
            return Err(self.limit.exceeded());
        }
        Ok(())
    }
}

impl Engine for AutoEngine {
    fn info(&self) -> EngineInfo {
        self.engine.info()
    }

    fn engines_used(&self) -> Vec<&'static str> {
        if self.used.is_empty() { self.engine.engines_used() } else { self.used.clone() }
    }

    fn holds_trees(&self) -> bool {
        self.engine.holds_trees()
    }

    fn set_progress(&mut self, progress: Progress) {
        self.engine.set_progress(progress.clone());
        self.race.set_progress(&progress);
        self.progress = progress;
    }

    fn grid(&self) -> Grid {
        self.engine.grid()
    }

    fn states(&self) -> States {
        self.engine.states()
    }

    fn randomise(
        &mut self,
        grid: Grid,
        states: States,
        soup: Option<Soup>,
    ) -> Result<(), EngineError> {
        let cells = if soup.is_some() || grid.is_bounded() { grid.size.area() } else { 0 };
        self.start_on(self.tiled_kind_for(cells), |engine| engine.randomise(grid, states, soup))
    }

    fn load(&mut self, grid: Grid, states: States, cells: &Cells) -> Result<(), EngineError> {
        let area = if grid.is_bounded() { grid.size.area() } else { 8 * cells.bytes_used() };
        let load = |engine: &mut dyn Engine| engine.load(grid, states, cells);
        if cells.is_tree() {
            return self.start_on(EngineKind::HashLife, load);
        }
        match self.start_on(self.tiled_kind_for(area), load) {
            Err(EngineError::OverMemoryLimit(_)) => self.start_on(EngineKind::HashLife, load),
            outcome => outcome,
        }
    }

    fn resize(&mut self, grid: Grid, relocation: Relocation) -> Result<(), EngineError> {
        self.race = Race::default();
        self.engine.resize(grid, relocation)
    }

    fn set_states(&mut self, states: States) -> Result<(), EngineError> {
        self.race.call_off_trial();
        self.engine.set_states(states)
    }

    fn paint(&mut self, cells: &Cells, fills: bool) -> Result<(), EngineError> {
        self.race = Race::default();
        if cells.is_tree() && !self.holds_trees() {
            self.try_hand_over(EngineKind::HashLife)?;
        }
        self.is_cornered = false;
        self.with_room(true, |auto| auto.engine.paint(cells, fills))
    }

    fn cells(&self) -> Result<Cells, EngineError> {
        self.engine.cells()
    }

    fn for_each_part(
        &self,
        take: &mut dyn FnMut(Cells) -> Result<(), EngineError>,
    ) -> Result<(), EngineError> {
        self.engine.for_each_part(take)
    }

    fn cells_in(&self, rect: Rect) -> Result<Cells, EngineError> {
        self.shown().cells_in(rect)
    }

    fn cells_under(&self, mask: &Cells) -> Result<Cells, EngineError> {
        self.shown().cells_under(mask)
    }

    fn population_in(&self, rect: Rect) -> Result<BigCount, EngineError> {
        self.shown().population_in(rect)
    }

    fn occupied_tiles_in(&self, rect: Rect) -> usize {
        self.shown().occupied_tiles_in(rect)
    }

    fn measure(&self) -> Result<Measure, EngineError> {
        self.engine.measure()
    }

    fn begin_measure(&self) -> Result<Box<dyn Pending<Measure>>, EngineError> {
        self.engine.begin_measure()
    }

    fn raster(&self, area: &ViewArea) -> Result<Raster, EngineError> {
        self.shown().raster(area)
    }

    fn checkpoint_bytes(&self) -> u64 {
        self.engine.checkpoint_bytes()
    }

    fn checkpoint(&self) -> Result<Checkpoint, EngineError> {
        let own = self.engine.checkpoint()?;
        let bytes = own.bytes;
        Ok(Checkpoint::new((self.kind, own), bytes))
    }

    fn restore(&mut self, checkpoint: &Checkpoint) -> Result<(), EngineError> {
        let (kind, own) = checkpoint.contents::<(EngineKind, Checkpoint)>();
        self.unpin();
        if *kind == self.kind {
            self.engine.restore(own)?;
        } else {
            let lacking = || EngineError::OutOfMemory("the graphics card".to_owned());
            let mut engine = self.make(*kind).ok_or_else(lacking)?;
            engine.restore(own)?;
            self.take_over(*kind, engine);
        }
        (self.race, self.is_cornered) = (Race::default(), false);
        Ok(())
    }

    fn pin(&mut self) -> Result<bool, EngineError> {
        self.unpin();
        self.is_pinned = self.engine.pin()?;
        Ok(self.is_pinned)
    }

    fn unpin(&mut self) {
        self.is_pinned = false;
        self.engine.unpin();
        if let Some((kind, mut engine)) = self.pinned_on.take() {
            engine.unpin();
            self.set_aside(kind, engine);
        }
    }

    fn return_to_pin(&mut self) -> Result<(), EngineError> {
        self.is_pinned = false;
        if let Some((kind, engine)) = self.pinned_on.take() {
            self.take_over(kind, engine);
            self.race = Race::default();
        }
        self.race.call_off_trial();
        self.engine.return_to_pin()
    }

    fn prepare(&mut self, job: Advance) -> Result<(), EngineError> {
        self.suit(job.clone())?;
        self.engine.prepare(job)
    }

    fn advance(&mut self, job: Advance, deadline: Option<Instant>) -> Result<u64, EngineError> {
        Ok(self.advance_far(&job.into(), deadline)?.saturating_u64())
    }

    fn advance_far(
        &mut self,
        job: &LongAdvance,
        deadline: Option<Instant>,
    ) -> Result<BigCount, EngineError> {
        self.suit(job.capped())?;
        let done = self.with_room(job.rule.local().is_some(), |auto| auto.race(job, deadline))?;
        if !done.is_zero() {
            let name = self.engine.info().name;
            self.is_cornered = false;
            self.used.extend(Some(name).filter(|name| !self.used.contains(name)));
        }
        Ok(done)
    }

    fn stats(&mut self) -> Result<Stats, EngineError> {
        self.engine.stats()
    }

    fn finish(&self) -> Result<(), EngineError> {
        self.engine.finish()
    }

    fn begin_stats(&mut self) -> Result<Option<Box<dyn Pending<Stats>>>, EngineError> {
        self.engine.begin_stats()
    }

    fn continue_stats(&mut self, deadline: Option<Instant>) -> Result<Option<Stats>, EngineError> {
        self.engine.continue_stats(deadline)
    }

    fn bytes_used(&self) -> u64 {
        self.engine.bytes_used()
    }

    fn warning(&self) -> Option<String> {
        self.engine.warning()
    }
}
