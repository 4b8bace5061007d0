//! The engine that keeps its cells in textures and steps them with compute shaders.

mod board;
mod board_kernel;
mod boards;
mod counter;
mod editor;
mod layout;
mod ltl;
mod margins;
mod measurer;
mod pace;
mod pyramid;
mod reader;
mod self_test;
mod soups;
mod step;
#[cfg(test)]
mod tests;
mod textures;
mod tile_window;
mod totals;

use std::sync::Arc;
use std::time::{Duration, Instant};

pub use board::source_layout;
pub use boards::FrontBoard;
pub use layout::{AtlasSlot, board_wgsl};
pub use ltl::ltl_kernels;
pub use pyramid::Pyramid;
pub use self_test::test_every_kernel;
pub use soups::SoupKernel;
pub use step::{AMD, Defaults, NVIDIA, Search, Shape, Specialise, Tuning, keep_shapes_in};
pub use textures::{CellTextures, PlacedTile};

use super::limits::{SizeLimit, holder};
use super::tiles::{GENERATIONS_PER_MARGIN, Patch, Tally, TileMap, Tiling};
use super::{
    Advance, Checkpoint, Engine, EngineError, EngineInfo, Measure, MemoryLimit, Pending, Raster,
    Relocation, Stats, ViewArea,
};
use crate::gpu::{Gpu, GpuError};
use crate::grid::{Cells, Grid, Rect, Size, Soup, States};
use crate::number::BigCount;
use crate::progress::Progress;
use crate::rule::{Larger, LocalRule, Rule, Transition};
use boards::{BoardView, Boards};
use counter::Counter;
use editor::{BoardEditor, TileMove};
use ltl::{LtlStepper, Method};
use margins::Margins;
use measurer::Measurer;
use self_test::test_kernels_once;
use step::{GpuStepper, Work};
use totals::Totals;

/// A board of 1 GiB, the most that lavapipe gives one texture.
const MAX_CELLS: u64 = 1 << 33;
/// Painting this much may be loading a soup, which is best stepped in dense passes from the start.
const WORDS_WORTH_JUDGING: usize = 4096;
/// On a graphics card, a drawable engine submits no more at once, so that a frame never waits long. No
/// engine that keeps the queue fed submits less, or it would run dry between two slices.
const SHORT_SUBMISSION: Duration = Duration::from_millis(4);

/// How a [`GpuEngine`] is set up.
#[derive(Clone, Copy, Debug, Default)]
pub struct GpuOptions {
    /// Whether to keep the pyramid that drawing needs. Default: no.
    pub drawable: bool,
    /// Default: when it is worth it.
    pub specialise: Specialise,
    /// Default: the tuning for the adapter.
    pub tuning: Option<Tuning>,
    pub limit: MemoryLimit,
}

/// The GPU engine.
pub struct GpuEngine {
    gpu: Gpu,
    options: GpuOptions,
    tuning: Tuning,
    tiles: TileMap,
    boards: Boards,
    /// The tiles of the boards' saved generation, while that is the one on show.
    pinned: Option<TileMap>,
    margins: Margins,
    stepper: GpuStepper,
    ltl_stepper: LtlStepper,
    editor: BoardEditor,
    counter: Counter,
    measurer: Measurer,
    totals: Totals,
    progress: Progress,
}

/// What a [`Checkpoint`] of this engine holds. It stays on the device.
struct DeviceCopy {
    texture: wgpu::Texture,
    tiles: TileMap,
    slots: usize,
}

impl GpuEngine {
    /// An empty open plane.
    pub fn new(gpu: &Gpu, options: GpuOptions) -> Result<Self, EngineError> {
        let mut tuning = options.tuning.unwrap_or(Tuning::for_adapter(&gpu.summary));
        // Each trial would freeze the window while a software adapter compiles it.
        tuning.patience.take_if(|_| options.drawable && gpu.summary.is_software());
        let gpu = &mut gpu.clone();
        gpu.uses_timestamps = tuning.keeps_queue_fed;
        let options = GpuOptions { tuning: Some(tuning), ..options };
        let (tiles, boards) = allocate(gpu, Grid::OPEN, States::TWO, options)?;
        let engine = Self {
            gpu: gpu.clone(),
            options,
            tuning,
            tiles,
            boards,
            pinned: None,
            margins: Margins::default(),
            stepper: GpuStepper::new(gpu, tuning, options.specialise)?,
            ltl_stepper: LtlStepper::new(gpu, tuning),
            editor: BoardEditor::new(gpu),
            counter: Counter::new(gpu, options.drawable),
            measurer: Measurer::new(gpu),
            totals: Totals::new(gpu),
            progress: Progress::default(),
        };
        gpu.check()?;
        Ok(engine)
    }

    fn newest(&self) -> BoardView<'_> {
        BoardView { board: self.boards.current(), atlas: self.boards.atlas, tiles: &self.tiles }
    }

    fn shown(&self) -> BoardView<'_> {
        match self.boards.saved.as_ref().zip(self.pinned.as_ref()) {
            Some((board, tiles)) => BoardView { board, tiles, ..self.newest() },
            None => self.newest(),
        }
    }

    /// Call whenever another board is on show, before any more is submitted.
    fn update_front(&self) {
        self.boards.front.set(self.shown().board);
    }

    /// The deadline for one submission.
    fn slice_of(&self, deadline: Option<Instant>) -> Option<Instant> {
        let short = Instant::now() + SHORT_SUBMISSION;
        let is_shared = self.options.drawable && !self.gpu.summary.is_software();
        let deadline = deadline.map(|it| if is_shared { it.min(short) } else { it });
        deadline.map(|it| if self.tuning.keeps_queue_fed { it.max(short) } else { it })
    }

    /// Counts every tile that has changed. False if the deadline came first.
    fn count(&mut self, deadline: Option<Instant>) -> Result<bool, GpuError> {
        self.margins.call_off_count();
        self.counter.count(&mut self.tiles, &self.boards, deadline)
    }

    fn replace(&mut self, tiles: TileMap, boards: Boards, is_busy: bool) {
        self.stepper.set_layout(&tiles);
        self.restart(is_busy && tiles.grid().is_bounded());
        (self.tiles, self.boards) = (tiles, boards);
    }

    fn restart(&mut self, is_busy: bool) {
        self.margins = Margins::default();
        self.stepper.restart(is_busy);
        self.ltl_stepper.interrupt();
    }

    /// Whether the boards that there are can hold this grid.
    fn fits_in_place(&self, grid: Grid, states: States) -> bool {
        grid.is_bounded() && (grid.sides(), states) == (self.grid().sides(), self.states())
    }

    fn set_edges(&mut self, grid: Grid) {
        if grid != self.grid() {
            self.tiles.set_edges(grid);
            self.stepper.set_layout(&self.tiles);
        }
    }

    fn advance_range_one(
        &mut self,
        job: Advance<LocalRule<'_>>,
        deadline: Option<Instant>,
    ) -> Result<u64, EngineError> {
        self.ltl_stepper.rest();
        let Self { tiles, boards, margins, counter, .. } = self;
        let margin = if tiles.grid().is_bounded() {
            Some(GENERATIONS_PER_MARGIN)
        } else if self.stepper.is_in_mid_pass() {
            // A new page would change the list of tiles that the pass is going through.
            Some(margins.generations())
        } else {
            margins.keep(counter, (tiles, boards), self.tuning.keeps_queue_fed, deadline)?
        };
        let Some(margin) = margin else { return Ok(0) };
        let done =
            self.stepper.advance(Work { tiles, boards, job, deadline }, margin, &self.editor)?;
        margins.use_up(done);
        Ok(done)
    }

    fn advance_ltl(
        &mut self,
        job: Advance<&Larger>,
        deadline: Option<Instant>,
    ) -> Result<u64, EngineError> {
        self.stepper.interrupt();
        self.margins = Margins::default();
        if !self.count(deadline)? {
            return Ok(0);
        }
        let (stored, mut job) = (job.rule.stored(job.from), job);
        if job.rule.background(0) != job.rule.background(1) {
            job.generations = job.generations.min(1);
        }
        let (tiles, boards) = (&mut self.tiles, &mut self.boards);
        self.ltl_stepper
            .advance(Work { tiles, boards, job: job.under(&stored), deadline }, &self.editor)
    }
}

/// An empty grid.
fn allocate(
    gpu: &Gpu,
    grid: Grid,
    states: States,
    options: GpuOptions,
) -> Result<(TileMap, Boards), EngineError> {
    test_kernels_once(gpu, states, options)?;
    let limit =
        SizeLimit { side: boards::longest_side(gpu).into(), cells: MAX_CELLS }.with_states(states);
    // No adapter says how much memory it has, so a size is only offered once it has been had.
    let mut fits = limit.nearest_size(grid);
    loop {
        let tiling = Tiling::of(Grid { size: fits, ..grid });
        match Boards::new(gpu, tiling, 1, states.planes(), options.drawable) {
            Ok(boards) if fits == grid.size => {
                return Ok((TileMap::new(grid, states, options.limit), boards));
            }
            Err(error @ GpuError::Fault(_)) => return Err(error.into()),
            Err(_) if fits != Size::new(1, 1) => {
                fits = fits.sides().map(|side| (side * 7 / 8).max(1)).into();
            }
            _ => {
                let (asked, holder) = (grid.size, holder(&gpu.summary.name, states));
                let lacks_memory = limit.nearest_size(grid) == asked;
                return Err(EngineError::TooLarge { asked, fits, holder, lacks_memory });
            }
        }
    }
}

impl Engine for GpuEngine {
    fn info(&self) -> EngineInfo {
        EngineInfo { name: "gpu", adapter: Some(self.gpu.summary.name.clone()) }
    }

    fn set_progress(&mut self, progress: Progress) {
        self.progress = progress;
    }

    fn grid(&self) -> Grid {
        self.tiles.grid()
    }

    fn states(&self) -> States {
        self.tiles.states()
    }

    fn randomise(
        &mut self,
        grid: Grid,
        states: States,
        soup: Option<Soup>,
    ) -> Result<(), EngineError> {
        if self.fits_in_place(grid, states) {
            self.restart(soup.is_some());
            self.editor.randomise(&mut self.tiles, &mut self.boards, soup, &self.progress)?;
            self.set_edges(grid);
        } else {
            let (mut tiles, mut boards) = allocate(&self.gpu, grid, states, self.options)?;
            if soup.is_some() {
                tiles.add_pages_in(grid.rect(), &mut boards)?;
            }
            self.editor.randomise(&mut tiles, &mut boards, soup, &self.progress)?;
            self.replace(tiles, boards, soup.is_some());
        }
        self.update_front();
        Ok(())
    }

    fn load(&mut self, grid: Grid, states: States, cells: &Cells) -> Result<(), EngineError> {
        self.options.limit.check_tiles(cells, grid)?;
        // A second set of boards may be more than the device has, and few cells need no cancelling.
        if self.fits_in_place(grid, states) && cells.bytes_as_tiles() < self.checkpoint_bytes() / 8
        {
            self.randomise(grid, states, None)?;
            return self.paint(cells, true);
        }
        let (mut tiles, mut boards) = allocate(&self.gpu, grid, states, self.options)?;
        cells.for_each_part(&self.progress, |part| {
            let words = tiles.plan_painting(part, true, &mut boards)?;
            Ok::<_, EngineError>(self.editor.paint(&words, &boards)?)
        })?;
        self.replace(tiles, boards, false);
        if cells.bytes_as_tiles() >= 4 * WORDS_WORTH_JUDGING as u64 {
            self.stepper.judge_activity(&self.tiles, self.tiles.awake().count_ones(..));
        }
        Ok(())
    }

    fn resize(&mut self, grid: Grid, relocation: Relocation) -> Result<(), EngineError> {
        let states = self.states();
        if self.fits_in_place(grid, states) {
            self.set_edges(grid);
            self.restart(self.stepper.is_busy());
            return Ok(());
        }
        let (mut tiles, mut boards) = allocate(&self.gpu, grid, states, self.options)?;
        let moves_from = |tile| {
            let parts = relocation.parts_of(self.tiles.rect_of(tile));
            parts.map(move |(part, shift)| TileMove { tile, part, shift })
        };
        let moves: Vec<_> = self.tiles.perhaps_occupied().flat_map(moves_from).collect();
        let tiling = tiles.tiling();
        let landings = moves.iter().flat_map(|it| tiling.tiles_in(it.part.translated(it.shift)));
        tiles.add_pages(landings.map(|(page, _)| page), &mut boards)?;
        self.editor.carry(&moves, (&self.tiles, &self.boards), (&mut tiles, &boards))?;
        self.replace(tiles, boards, false);
        Ok(())
    }

    fn set_states(&mut self, states: States) -> Result<(), EngineError> {
        if states == self.states() {
            return Ok(());
        }
        let (tiles, planes) = (self.tiles.with_states(states)?, states.planes());
        let resized = if planes == self.states().planes() {
            None
        } else if self.grid().is_bounded() {
            Some(allocate(&self.gpu, self.grid(), states, self.options)?.1)
        } else {
            let slots = self.boards.atlas.slots();
            test_kernels_once(&self.gpu, states, self.options)?;
            Some(Boards::new(&self.gpu, tiles.tiling(), slots, planes, self.options.drawable)?)
        };
        if states < self.states() {
            self.editor.trim(states, &self.tiles, &self.boards)?;
        }
        if let Some(boards) = resized {
            self.boards.copy_to(&boards)?;
            self.boards = boards;
        }
        self.stepper.set_layout(&tiles);
        self.restart(self.stepper.is_busy());
        self.tiles = tiles;
        Ok(())
    }

    fn paint(&mut self, cells: &Cells, fills: bool) -> Result<(), EngineError> {
        let words = self.tiles.plan_painting(cells, fills, &mut self.boards)?;
        self.stepper.interrupt();
        self.ltl_stepper.interrupt();
        if words.len() >= WORDS_WORTH_JUDGING && !self.stepper.is_busy() {
            self.stepper.judge_activity(&self.tiles, self.tiles.awake().count_ones(..));
        }
        self.margins = Margins::default();
        Ok(self.editor.paint(&words, &self.boards)?)
    }

    fn cells(&self) -> Result<Cells, EngineError> {
        let mut cells = Cells::default();
        self.tiles.for_each_batch(&self.progress, |batch| {
            Ok(self.newest().read_into(&self.gpu, batch.iter().copied(), &mut cells)?)
        })?;
        Ok(cells)
    }

    fn for_each_part(
        &self,
        take: &mut dyn FnMut(Cells) -> Result<(), EngineError>,
    ) -> Result<(), EngineError> {
        self.tiles.for_each_batch(&self.progress, |batch| {
            take(self.newest().read(&self.gpu, batch.iter().copied())?)
        })
    }

    fn cells_in(&self, rect: Rect) -> Result<Cells, EngineError> {
        let parts = self.shown().tiles.occupied_parts_of(rect);
        Ok(self.shown().read(&self.gpu, parts.into_iter().map(|(tile, _)| tile))?.inside(rect))
    }

    fn cells_under(&self, mask: &Cells) -> Result<Cells, EngineError> {
        Ok(self.shown().read(&self.gpu, self.shown().tiles.tiles_under(mask))?.under(mask))
    }

    fn population_in(&self, rect: Rect) -> Result<BigCount, EngineError> {
        let (known, rest) = self.shown().tiles.known_population_in(rect);
        Ok(self.measurer.begin(self.shown(), &rest)?.wait()?.0.population + known)
    }

    fn occupied_tiles_in(&self, rect: Rect) -> usize {
        self.shown().tiles.occupied_parts_of(rect).len()
    }

    fn measure(&self) -> Result<Measure, EngineError> {
        Ok(self.begin_measure()?.wait()?.0)
    }

    fn begin_measure(&self) -> Result<Box<dyn Pending<Measure>>, EngineError> {
        let parts: Vec<_> = self.tiles.perhaps_occupied().map(|it| (it, Patch::WHOLE)).collect();
        let pending = self.measurer.begin(self.newest(), &parts)?;
        // Or it would be timed as a part of the next step.
        if !self.tuning.keeps_queue_fed {
            self.gpu.wait()?;
        }
        Ok(pending)
    }

    fn raster(&self, _: &ViewArea) -> Result<Raster, EngineError> {
        Ok(Raster::Device(Arc::new(CellTextures::of_boards(&self.gpu, &self.boards, self.shown()))))
    }

    fn checkpoint_bytes(&self) -> u64 {
        Gpu::bytes_in(&self.boards.current().texture)
            + (self.tiles.len() * size_of::<Tally>()) as u64
    }

    fn checkpoint(&self) -> Result<Checkpoint, EngineError> {
        let board = &self.boards.current().texture;
        let texture = self.gpu.words("checkpoint", board.size(), 1)?;
        self.gpu.copy_textures([(board, &texture)])?.run()?;
        let copy =
            DeviceCopy { texture, tiles: self.tiles.clone(), slots: self.boards.atlas.slots() };
        Ok(Checkpoint::new(copy, self.checkpoint_bytes()))
    }

    fn restore(&mut self, checkpoint: &Checkpoint) -> Result<(), EngineError> {
        let DeviceCopy { texture, tiles, slots } = checkpoint.contents();
        let shape = (tiles.grid().sides(), tiles.states().planes(), *slots);
        if shape != (self.grid().sides(), self.states().planes(), self.boards.atlas.slots()) {
            let (planes, drawable) = (shape.1, self.options.drawable);
            self.boards = Boards::new(&self.gpu, tiles.tiling(), *slots, planes, drawable)?;
        }
        self.boards.fill_both(texture)?;
        (self.tiles, self.pinned) = (tiles.clone(), None);
        self.tiles.note_restoring();
        self.stepper.set_layout(&self.tiles);
        self.restart(self.stepper.is_busy() && self.grid().is_bounded());
        Ok(())
    }

    fn pin(&mut self) -> Result<bool, EngineError> {
        self.pinned = self.boards.save()?.then(|| self.tiles.clone());
        self.update_front();
        Ok(self.pinned.is_some())
    }

    fn unpin(&mut self) {
        self.pinned = None;
        self.update_front();
    }

    fn return_to_pin(&mut self) -> Result<(), EngineError> {
        if let Some((tiles, saved)) = self.pinned.take().zip(self.boards.saved.as_ref()) {
            self.boards.fill_both(&saved.texture)?;
            self.tiles = tiles;
            self.restart(self.stepper.is_busy());
        }
        Ok(())
    }

    fn prepare(&mut self, job: Advance) -> Result<(), EngineError> {
        self.set_states(job.rule.states)?;
        match &job.rule.transition {
            Transition::RangeOne(table) => self.stepper.prepare(
                &self.tiles,
                job.under(LocalRule::Binary(*table)),
                &self.editor,
            )?,
            Transition::Multistate(table) => self.stepper.prepare(
                &self.tiles,
                job.under(LocalRule::Multistate(table)),
                &self.editor,
            )?,
            Transition::LargerThanLife(larger) => {
                let method = Method::of(&larger.stored(job.from));
                self.ltl_stepper.prepare(method, job.rule.states, &self.editor)?;
            }
        }
        if !self.grid().is_bounded() || job.rule.local().is_none() {
            self.count(None)?;
        }
        Ok(())
    }

    fn check_rule(&self, rule: &Rule) -> Result<(), EngineError> {
        if rule.suits_a_shader() { Ok(()) } else { Err(EngineError::OnlyForTheCpu) }
    }

    fn advance(&mut self, job: Advance, deadline: Option<Instant>) -> Result<u64, EngineError> {
        self.check_rule(&job.rule)?;
        self.set_states(job.rule.states)?;
        if self.options.drawable && !self.tuning.keeps_queue_fed {
            // A frame may still be drawing, and that must not be measured as stepping.
            self.gpu.wait()?;
        }
        let deadline = self.slice_of(deadline);
        let done = match &job.rule.transition {
            Transition::RangeOne(table) => {
                self.advance_range_one(job.under(LocalRule::Binary(*table)), deadline)
            }
            Transition::Multistate(table) => {
                self.advance_range_one(job.under(LocalRule::Multistate(table)), deadline)
            }
            Transition::LargerThanLife(larger) => self.advance_ltl(job.under(&**larger), deadline),
        };
        self.update_front();
        done
    }

    fn stats(&mut self) -> Result<Stats, EngineError> {
        Ok(self.continue_stats(None)?.expect("there is no deadline to stop it"))
    }

    fn finish(&self) -> Result<(), EngineError> {
        Ok(self.gpu.commands(0)?.run().map(drop)?)
    }

    fn begin_stats(&mut self) -> Result<Option<Box<dyn Pending<Stats>>>, EngineError> {
        if !self.tuning.keeps_queue_fed {
            return Ok(None);
        }
        let pyramid = self.counter.begin_pyramid(&mut self.tiles, &mut self.boards)?;
        Ok(Some(Box::new(self.totals.begin(&self.tiles, &mut self.boards, pyramid)?)))
    }

    fn continue_stats(&mut self, deadline: Option<Instant>) -> Result<Option<Stats>, EngineError> {
        let is_done = self.counter.build_pyramid(&mut self.tiles, &self.boards, deadline)?
            && self.count(deadline)?;
        Ok(is_done.then(|| self.tiles.stats()))
    }

    fn bytes_used(&self) -> u64 {
        self.boards.bytes_used()
    }

    fn warning(&self) -> Option<String> {
        let name = &self.gpu.summary.name;
        self.stepper.has_fallen_back().then(|| {
            format!("the driver of {name} got a fast kernel wrong, so a slower one is in use; no cell was affected")
        })
    }
}
