//! The engine that keeps its cells in textures and steps them with compute shaders.

mod board;
mod board_kernel;
mod boards;
mod counter;
mod editor;
mod layout;
mod ltl;
mod measurer;
mod pace;
mod pyramid;
mod reader;
mod step;
#[cfg(test)]
mod tests;
mod textures;
mod tile_window;

use std::sync::Arc;
use std::time::{Duration, Instant};

pub use board::source_layout;
pub use boards::FrontBoard;
pub use layout::{AtlasSlot, board_wgsl};
pub use pyramid::Pyramid;
pub use step::{Search, Shape, Specialise, Tuning};
pub use textures::{CellTextures, PlacedTile};

use super::limits::{SizeLimit, holder};
use super::tiles::{GENERATIONS_PER_MARGIN, MAX_DEPTH, Patch, Tally, TileMap, Tiling};
use super::{
    Advance, Checkpoint, Engine, EngineError, EngineInfo, Measure, MemoryLimit, Raster, Relocation,
    Stats, ViewArea,
};
use crate::gpu::Gpu;
use crate::grid::{Cells, Grid, Rect, Size, Soup, States};
use crate::number::BigCount;
use crate::progress::Progress;
use crate::rule::{Larger, LocalRule, Rule, Transition};
use boards::{BoardView, Boards, out_of_memory};
use counter::Counter;
use editor::{BoardEditor, TileMove};
use ltl::LtlStepper;
use measurer::Measurer;
use step::{GpuStepper, Work};

/// A board of 1 GiB, the most that lavapipe gives one texture.
const MAX_CELLS: u64 = 1 << 33;
/// Painting this much may be loading a soup, which is best stepped in dense passes from the start.
const WORDS_WORTH_JUDGING: usize = 4096;
/// On a graphics card, a drawable engine submits no more at once, so that a frame never waits long.
const DRAWABLE_SUBMISSION: Duration = Duration::from_millis(4);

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
    tiles: TileMap,
    boards: Boards,
    /// The tiles of the boards' saved generation, while that is the one on show.
    pinned: Option<TileMap>,
    /// How many more generations an unbounded grid's margins are good for.
    margin: u64,
    stepper: GpuStepper,
    ltl_stepper: LtlStepper,
    editor: BoardEditor,
    counter: Counter,
    measurer: Measurer,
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
        let (tiles, boards) = allocate(gpu, Grid::OPEN, States::TWO, options)?;
        let engine = Self {
            gpu: gpu.clone(),
            options,
            tiles,
            boards,
            pinned: None,
            margin: 0,
            stepper: GpuStepper::new(gpu, tuning, options.specialise),
            ltl_stepper: LtlStepper::new(gpu, tuning),
            editor: BoardEditor::new(gpu),
            counter: Counter::new(gpu, options.drawable),
            measurer: Measurer::new(gpu),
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
        let is_shared = self.options.drawable && !self.gpu.summary.is_software();
        deadline.map(|it| if is_shared { it.min(Instant::now() + DRAWABLE_SUBMISSION) } else { it })
    }

    fn replace(&mut self, tiles: TileMap, boards: Boards, is_busy: bool) {
        self.stepper.set_layout(&tiles);
        self.restart(is_busy && tiles.grid().is_bounded());
        (self.tiles, self.boards, self.margin) = (tiles, boards, 0);
    }

    fn restart(&mut self, is_busy: bool) {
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
        if self.grid().is_bounded() {
            self.margin = GENERATIONS_PER_MARGIN;
        } else if self.margin < MAX_DEPTH.into() {
            if !self.counter.count(&mut self.tiles, &self.boards, deadline)? {
                return Ok(0);
            }
            self.tiles.keep_margins(&mut self.boards)?;
            self.margin = GENERATIONS_PER_MARGIN;
        }
        let work = Work { tiles: &mut self.tiles, boards: &mut self.boards, job, deadline };
        let done = self.stepper.advance(work, self.margin, &self.editor)?;
        self.margin = self.margin.saturating_sub(done);
        Ok(done)
    }

    fn advance_ltl(
        &mut self,
        job: Advance<&Larger>,
        deadline: Option<Instant>,
    ) -> Result<u64, EngineError> {
        self.stepper.interrupt();
        self.margin = 0;
        if !self.counter.count(&mut self.tiles, &self.boards, deadline)? {
            return Ok(0);
        }
        let (stored, mut job) = (job.rule.stored(job.from), job);
        if job.rule.background(0) != job.rule.background(1) {
            job.generations = job.generations.min(1);
        }
        self.ltl_stepper.advance(Work {
            tiles: &mut self.tiles,
            boards: &mut self.boards,
            job: job.under(&stored),
            deadline,
        })
    }
}

/// An empty grid.
fn allocate(
    gpu: &Gpu,
    grid: Grid,
    states: States,
    options: GpuOptions,
) -> Result<(TileMap, Boards), EngineError> {
    let limit =
        SizeLimit { side: boards::longest_side(gpu).into(), cells: MAX_CELLS }.with_states(states);
    // No adapter says how much memory it has, so a size is only offered once it has been had.
    let mut fits = limit.nearest_size(grid);
    loop {
        let tiling = Tiling::of(Grid { size: fits, ..grid });
        match Boards::new(gpu, tiling, 1, states.planes(), options.drawable) {
            Some(boards) if fits == grid.size => {
                return Ok((TileMap::new(grid, states, options.limit), boards));
            }
            None if fits != Size::new(1, 1) => {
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
            self.stepper.judge_activity(&self.tiles);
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
            let boards =
                Boards::new(&self.gpu, tiles.tiling(), slots, planes, self.options.drawable);
            Some(boards.ok_or_else(|| out_of_memory(&self.gpu))?)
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
        (self.tiles, self.margin) = (tiles, 0);
        Ok(())
    }

    fn paint(&mut self, cells: &Cells, fills: bool) -> Result<(), EngineError> {
        let words = self.tiles.plan_painting(cells, fills, &mut self.boards)?;
        self.stepper.interrupt();
        self.ltl_stepper.interrupt();
        if words.len() >= WORDS_WORTH_JUDGING && !self.stepper.is_busy() {
            self.stepper.judge_activity(&self.tiles);
        }
        self.margin = 0;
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
        Ok(self.measurer.measure(self.shown(), &rest)?.population + known)
    }

    fn occupied_tiles_in(&self, rect: Rect) -> usize {
        self.shown().tiles.occupied_parts_of(rect).len()
    }

    fn measure(&self) -> Result<Measure, EngineError> {
        let parts: Vec<_> = self.tiles.perhaps_occupied().map(|it| (it, Patch::WHOLE)).collect();
        Ok(self.measurer.measure(self.newest(), &parts)?)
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
        let texture = self.gpu.try_words("checkpoint", board.size(), 1);
        let texture = texture.ok_or_else(|| out_of_memory(&self.gpu))?;
        self.gpu.copy_textures([(board, &texture)])?;
        let copy =
            DeviceCopy { texture, tiles: self.tiles.clone(), slots: self.boards.atlas.slots() };
        Ok(Checkpoint::new(copy, self.checkpoint_bytes()))
    }

    fn restore(&mut self, checkpoint: &Checkpoint) -> Result<(), EngineError> {
        let DeviceCopy { texture, tiles, slots } = checkpoint.contents();
        let shape = (tiles.grid().sides(), tiles.states().planes(), *slots);
        if shape != (self.grid().sides(), self.states().planes(), self.boards.atlas.slots()) {
            let (planes, drawable) = (shape.1, self.options.drawable);
            let boards = Boards::new(&self.gpu, tiles.tiling(), *slots, planes, drawable);
            self.boards = boards.ok_or_else(|| out_of_memory(&self.gpu))?;
        }
        self.boards.fill_both(texture)?;
        (self.tiles, self.pinned, self.margin) = (tiles.clone(), None, 0);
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
            (self.tiles, self.margin) = (tiles, 0);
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
                self.ltl_stepper.prepare(&mut self.boards, larger)?
            }
        }
        if !self.grid().is_bounded() || job.rule.local().is_none() {
            self.counter.count(&mut self.tiles, &self.boards, None)?;
        }
        Ok(())
    }

    fn check_rule(&self, rule: &Rule) -> Result<(), EngineError> {
        if rule.suits_a_shader() { Ok(()) } else { Err(EngineError::OnlyForTheCpu) }
    }

    fn advance(&mut self, job: Advance, deadline: Option<Instant>) -> Result<u64, EngineError> {
        self.check_rule(&job.rule)?;
        self.set_states(job.rule.states)?;
        if self.options.drawable {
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

    fn continue_stats(&mut self, deadline: Option<Instant>) -> Result<Option<Stats>, EngineError> {
        let is_done = self.counter.build_pyramid(&mut self.tiles, &self.boards, deadline)?
            && self.counter.count(&mut self.tiles, &self.boards, deadline)?;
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
