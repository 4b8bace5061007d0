//! The engine that keeps its cells in textures and steps them with compute shaders.

mod board_kernel;
mod boards;
mod checkpoint;
mod counter;
mod editor;
mod far;
mod inspect;
mod layout;
mod measurer;
mod pace;
mod pyramid;
mod reader;
mod step;

use std::time::Instant;

pub use boards::source_layout;
pub use checkpoint::Checkpoint;
pub use layout::{Spot, board_wgsl};
pub use measurer::Measure;
pub use pyramid::Pyramid;
pub use step::{Search, Shape, Specialise, Tuning};

use super::limits::{SizeLimit, holder};
use super::tiles::{GENERATIONS_PER_MARGIN, MAX_DEPTH, TileMap, Tiling};
use super::{Advance, Census, Engine, EngineError, MemoryLimit, Relocation};
use crate::gpu::Gpu;
use crate::grid::{Cells, Grid, Size, Soup, States};
use crate::rule::{Larger, Law, Table};
use boards::Boards;
use counter::Counter;
use editor::{Editor, Move};
use far::FarStepper;
use measurer::Measurer;
use step::{Stepper, Work};

/// A board of 1 GiB, the most that lavapipe gives one texture.
const MAX_CELLS: u64 = 1 << 33;
/// Painting this much may be loading a soup, which is best stepped blind from the start.
const WORDS_WORTH_JUDGING: usize = 4096;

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

pub struct GpuEngine {
    gpu: Gpu,
    options: GpuOptions,
    tiles: TileMap,
    boards: Boards,
    /// The tiles of the boards' saved generation, while that is the one on show.
    pinned: Option<TileMap>,
    /// How many more generations an unbounded grid's margins are good for.
    margin: u64,
    stepper: Stepper,
    far_stepper: FarStepper,
    editor: Editor,
    counter: Counter,
    measurer: Measurer,
}

fn out_of_memory(gpu: &Gpu) -> EngineError {
    EngineError::OutOfMemory(gpu.summary.name.clone())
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
            stepper: Stepper::new(gpu, tuning, options.specialise),
            far_stepper: FarStepper::new(gpu, tuning),
            editor: Editor::new(gpu),
            counter: Counter::new(gpu, options.drawable),
            measurer: Measurer::new(gpu),
        };
        gpu.check()?;
        Ok(engine)
    }

    /// An empty one with the same options.
    pub fn sibling_on(&self, gpu: &Gpu) -> Result<Self, EngineError> {
        Self::new(gpu, self.options)
    }

    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// The cells on show, as bind group 0 of a shader that starts with [`board_wgsl`].
    pub fn shown_cells(&self) -> &wgpu::BindGroup {
        &self.shown().board.as_source
    }

    pub fn shown_tiles(&self) -> &TileMap {
        self.pinned.as_ref().unwrap_or(&self.tiles)
    }

    pub fn spot_of(&self, tile: usize) -> Spot {
        self.boards.atlas.spot_of(tile)
    }

    /// As of the last census. None unless the engine is drawable.
    pub fn pyramid(&self) -> Option<&Pyramid> {
        self.boards.pyramid.as_ref()
    }

    /// Keeps this generation on show while stepping goes on, with no census or edit meanwhile.
    /// False if there is no memory for that.
    pub fn pin(&mut self) -> Result<bool, EngineError> {
        self.pinned = self.boards.save()?.then(|| self.tiles.clone());
        Ok(self.pinned.is_some())
    }

    /// Shows the newest generation again.
    pub fn unpin(&mut self) {
        self.pinned = None;
    }

    /// Goes back to the pinned generation, and unpins it.
    pub fn return_to_pin(&mut self) -> Result<(), EngineError> {
        if let Some((tiles, saved)) = self.pinned.take().zip(self.boards.saved.as_ref()) {
            self.boards.fill_both(&saved.texture)?;
            (self.tiles, self.margin) = (tiles, 0);
            self.restart(self.stepper.is_busy());
        }
        Ok(())
    }

    /// Works on the census. None means that there is more to do.
    pub fn continue_census(
        &mut self,
        deadline: Option<Instant>,
    ) -> Result<Option<Census>, EngineError> {
        let is_done = self.counter.build_pyramid(&mut self.tiles, &self.boards, deadline)?
            && self.counter.count(&mut self.tiles, &self.boards, deadline)?;
        Ok(is_done.then(|| self.tiles.census()))
    }

    fn replace(&mut self, tiles: TileMap, boards: Boards, is_busy: bool) {
        self.stepper.set_layout(&tiles);
        self.restart(is_busy && tiles.grid().is_bounded());
        (self.tiles, self.boards, self.margin) = (tiles, boards, 0);
    }

    fn restart(&mut self, is_busy: bool) {
        self.stepper.restart(is_busy);
        self.far_stepper.interrupt();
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

    fn advance_near(
        &mut self,
        job: Advance<Table>,
        deadline: Option<Instant>,
    ) -> Result<u64, EngineError> {
        self.far_stepper.rest();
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

    fn advance_far(
        &mut self,
        job: Advance<Larger>,
        deadline: Option<Instant>,
    ) -> Result<u64, EngineError> {
        self.stepper.interrupt();
        self.margin = 0;
        if !self.counter.count(&mut self.tiles, &self.boards, deadline)? {
            return Ok(0);
        }
        self.far_stepper.advance(Work {
            tiles: &mut self.tiles,
            boards: &mut self.boards,
            job,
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
                return Err(EngineError::TooLarge { asked, fits, holder });
            }
        }
    }
}

impl Engine for GpuEngine {
    fn grid(&self) -> Grid {
        self.tiles.grid()
    }

    fn states(&self) -> States {
        self.tiles.states()
    }

    fn sow(&mut self, grid: Grid, states: States, soup: Option<Soup>) -> Result<(), EngineError> {
        if self.fits_in_place(grid, states) {
            self.set_edges(grid);
            self.restart(soup.is_some());
        } else {
            let (mut tiles, mut boards) = allocate(&self.gpu, grid, states, self.options)?;
            if soup.is_some() {
                tiles.add_pages_in(grid.rect(), &mut boards)?;
            }
            self.replace(tiles, boards, soup.is_some());
        }
        Ok(self.editor.sow(&mut self.tiles, &self.boards, soup)?)
    }

    fn plant(&mut self, grid: Grid, states: States, cells: &Cells) -> Result<(), EngineError> {
        // A bounded grid takes no more memory for its cells.
        if grid.is_bounded() {
            self.sow(grid, states, None)?;
            return self.paint(cells, true);
        }
        let (mut tiles, mut boards) = allocate(&self.gpu, grid, states, self.options)?;
        let words = tiles.plan_painting(cells, true, &mut boards)?;
        self.editor.paint(&words, &boards)?;
        self.replace(tiles, boards, false);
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
            parts.map(move |(part, shift)| Move { tile, part, shift })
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
        self.far_stepper.interrupt();
        if words.len() >= WORDS_WORTH_JUDGING && !self.stepper.is_busy() {
            self.stepper.judge_activity(&self.tiles);
        }
        self.margin = 0;
        Ok(self.editor.paint(&words, &self.boards)?)
    }

    fn cells(&self) -> Result<Cells, EngineError> {
        Ok(self.newest().read(&self.gpu, self.tiles.perhaps_occupied())?)
    }

    fn prepare(&mut self, job: Advance) -> Result<(), EngineError> {
        self.set_states(job.rule.states)?;
        match job.rule.law {
            Law::Near(table) => {
                self.stepper.prepare(&self.tiles, job.under(table), &self.editor)?
            }
            Law::Far(larger) => self.far_stepper.prepare(&mut self.boards, &larger)?,
        }
        if !self.grid().is_bounded() || job.rule.table().is_none() {
            self.counter.count(&mut self.tiles, &self.boards, None)?;
        }
        Ok(())
    }

    fn advance(&mut self, job: Advance, deadline: Option<Instant>) -> Result<u64, EngineError> {
        self.set_states(job.rule.states)?;
        match job.rule.law {
            Law::Near(table) => self.advance_near(job.under(table), deadline),
            Law::Far(larger) => self.advance_far(job.under(larger), deadline),
        }
    }

    fn census(&mut self) -> Result<Census, EngineError> {
        Ok(self.continue_census(None)?.expect("there is no deadline to stop it"))
    }

    fn bytes_used(&self) -> u64 {
        self.boards.bytes_used()
    }

    fn warning(&self) -> Option<String> {
        let name = &self.gpu.summary.name;
        self.stepper.has_retreated().then(|| {
            format!("the driver of {name} got a fast kernel wrong, so a slower one is in use; no cell was affected")
        })
    }
}
