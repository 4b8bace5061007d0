//! The engine that keeps its cells in textures and steps them with compute shaders.

mod counter;
mod editor;
mod layout;
mod pace;
mod planes;
mod pyramid;
mod step;

use std::time::Instant;

pub use layout::{PLANE_WGSL, Spot};
pub use planes::source_layout;
pub use pyramid::Pyramid;
pub use step::{Search, Shape, Specialise, Tuning};

use super::limits::SizeLimit;
use super::tiles::{GENERATIONS_PER_MARGIN, MAX_DEPTH, TileMap, Tiling};
use super::{Advance, Census, Engine, EngineError, MemoryLimit, Relocation};
use crate::gpu::Gpu;
use crate::grid::{Cells, Grid, Size, Soup};
use counter::Counter;
use editor::{Editor, Move};
use planes::Planes;
use step::{Stepper, Work};

/// A plane of 1 GiB, the most that lavapipe gives one texture.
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
    planes: Planes,
    /// The tiles of the planes' saved generation, while that is the one on show.
    pinned: Option<TileMap>,
    /// How many more generations an unbounded grid's margins are good for.
    margin: u64,
    stepper: Stepper,
    editor: Editor,
    counter: Counter,
}

impl GpuEngine {
    /// An empty open plane.
    pub fn new(gpu: &Gpu, options: GpuOptions) -> Result<Self, EngineError> {
        let mut tuning = options.tuning.unwrap_or(Tuning::for_adapter(&gpu.summary));
        // Each trial would freeze the window while a software adapter compiles it.
        tuning.patience.take_if(|_| options.drawable && gpu.summary.is_software());
        let (tiles, planes) = allocate(gpu, Grid::OPEN, options)?;
        let engine = Self {
            gpu: gpu.clone(),
            options,
            tiles,
            planes,
            pinned: None,
            margin: 0,
            stepper: Stepper::new(gpu, tuning, options.specialise),
            editor: Editor::new(gpu),
            counter: Counter::new(gpu, options.drawable),
        };
        gpu.check()?;
        Ok(engine)
    }

    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// The cells on show, as bind group 0 of a shader that includes [`PLANE_WGSL`].
    pub fn shown_cells(&self) -> &wgpu::BindGroup {
        let saved = self.planes.saved.as_ref().filter(|_| self.pinned.is_some());
        &saved.unwrap_or(self.planes.current()).as_source
    }

    pub fn shown_tiles(&self) -> &TileMap {
        self.pinned.as_ref().unwrap_or(&self.tiles)
    }

    pub fn spot_of(&self, tile: usize) -> Spot {
        self.planes.atlas.spot_of(tile)
    }

    /// As of the last census. None unless the engine is drawable.
    pub fn pyramid(&self) -> Option<&Pyramid> {
        self.planes.pyramid.as_ref()
    }

    /// Keeps this generation on show while stepping goes on, with no census or edit meanwhile.
    /// False if there is no memory for that.
    pub fn pin(&mut self) -> Result<bool, EngineError> {
        self.pinned = self.planes.save()?.then(|| self.tiles.clone());
        Ok(self.pinned.is_some())
    }

    /// Shows the newest generation again.
    pub fn unpin(&mut self) {
        self.pinned = None;
    }

    /// Goes back to the pinned generation, and unpins it.
    pub fn return_to_pin(&mut self) -> Result<(), EngineError> {
        if let Some(tiles) = self.pinned.take() {
            self.planes.restore()?;
            (self.tiles, self.margin) = (tiles, 0);
            self.stepper.restart(self.stepper.is_busy());
        }
        Ok(())
    }

    /// Works on the census. None means that there is more to do.
    pub fn continue_census(
        &mut self,
        deadline: Option<Instant>,
    ) -> Result<Option<Census>, EngineError> {
        let is_done = self.counter.build_pyramid(&mut self.tiles, &self.planes, deadline)?
            && self.counter.count(&mut self.tiles, &self.planes, deadline)?;
        Ok(is_done.then(|| self.tiles.census()))
    }

    fn replace(&mut self, tiles: TileMap, planes: Planes, is_busy: bool) {
        self.stepper.set_tiling(tiles.tiling());
        self.stepper.restart(is_busy && tiles.grid().is_bounded());
        (self.tiles, self.planes, self.margin) = (tiles, planes, 0);
    }

    /// Whether the planes that there are can hold this grid.
    fn fits_in_place(&self, grid: Grid) -> bool {
        grid.is_bounded() && grid.sides() == self.grid().sides()
    }

    fn set_edges(&mut self, grid: Grid) {
        if grid != self.grid() {
            self.tiles.set_edges(grid);
            self.stepper.set_tiling(self.tiles.tiling());
        }
    }
}

/// An empty grid.
fn allocate(gpu: &Gpu, grid: Grid, options: GpuOptions) -> Result<(TileMap, Planes), EngineError> {
    let limit = SizeLimit { side: planes::longest_side(gpu).into(), cells: MAX_CELLS };
    // No adapter says how much memory it has, so a size is only offered once it has been had.
    let mut fits = limit.nearest_size(grid);
    loop {
        match Planes::new(gpu, Tiling::of(Grid { size: fits, ..grid }), 1, options.drawable) {
            Some(planes) if fits == grid.size => {
                return Ok((TileMap::new(grid, options.limit), planes));
            }
            None if fits != Size::new(1, 1) => {
                fits = fits.sides().map(|side| (side * 7 / 8).max(1)).into();
            }
            _ => {
                let (asked, holder) = (grid.size, gpu.summary.name.clone());
                return Err(EngineError::TooLarge { asked, fits, holder });
            }
        }
    }
}

impl Engine for GpuEngine {
    fn grid(&self) -> Grid {
        self.tiles.grid()
    }

    fn sow(&mut self, grid: Grid, soup: Option<Soup>) -> Result<(), EngineError> {
        if self.fits_in_place(grid) {
            self.set_edges(grid);
            self.stepper.restart(soup.is_some());
        } else {
            let (mut tiles, mut planes) = allocate(&self.gpu, grid, self.options)?;
            if soup.is_some() {
                tiles.add_pages_in(grid.rect(), &mut planes)?;
            }
            self.replace(tiles, planes, soup.is_some());
        }
        Ok(self.editor.sow(&mut self.tiles, &self.planes, soup)?)
    }

    fn plant(&mut self, grid: Grid, cells: &Cells) -> Result<(), EngineError> {
        // A bounded grid takes no more memory for its cells.
        if grid.is_bounded() {
            self.sow(grid, None)?;
            return self.paint(cells, true);
        }
        let (mut tiles, mut planes) = allocate(&self.gpu, grid, self.options)?;
        let words = tiles.plan_painting(cells, true, &mut planes)?;
        self.editor.paint(&words, true, &planes)?;
        self.replace(tiles, planes, false);
        Ok(())
    }

    fn resize(&mut self, grid: Grid, relocation: Relocation) -> Result<(), EngineError> {
        if self.fits_in_place(grid) {
            self.set_edges(grid);
            self.stepper.restart(self.stepper.is_busy());
            return Ok(());
        }
        let (mut tiles, mut planes) = allocate(&self.gpu, grid, self.options)?;
        let moves_from = |tile| {
            let parts = relocation.parts_of(self.tiles.rect_of(tile));
            parts.map(move |(part, shift)| Move { tile, part, shift })
        };
        let moves: Vec<_> = self.tiles.perhaps_occupied().flat_map(moves_from).collect();
        let tiling = tiles.tiling();
        let landings = moves.iter().flat_map(|it| tiling.tiles_in(it.part.translated(it.shift)));
        tiles.add_pages(landings.map(|(page, _)| page), &mut planes)?;
        self.editor.carry(&moves, (&self.tiles, &self.planes), (&mut tiles, &planes))?;
        self.replace(tiles, planes, false);
        Ok(())
    }

    fn paint(&mut self, cells: &Cells, alive: bool) -> Result<(), EngineError> {
        let words = self.tiles.plan_painting(cells, alive, &mut self.planes)?;
        self.stepper.interrupt();
        if words.len() >= WORDS_WORTH_JUDGING && !self.stepper.is_busy() {
            self.stepper.judge_activity(&self.tiles);
        }
        self.margin = 0;
        Ok(self.editor.paint(&words, alive, &self.planes)?)
    }

    fn cells(&self) -> Result<Cells, EngineError> {
        Ok(self.planes.read(&self.tiles)?)
    }

    fn prepare(&mut self, job: Advance) -> Result<(), EngineError> {
        Ok(self.stepper.prepare(&self.tiles, &self.planes, job)?)
    }

    fn advance(&mut self, job: Advance, deadline: Option<Instant>) -> Result<u64, EngineError> {
        if self.grid().is_bounded() {
            self.margin = GENERATIONS_PER_MARGIN;
        } else if self.margin < MAX_DEPTH.into() {
            if !self.counter.count(&mut self.tiles, &self.planes, deadline)? {
                return Ok(0);
            }
            self.tiles.keep_margins(&mut self.planes)?;
            self.margin = GENERATIONS_PER_MARGIN;
        }
        let work = Work { tiles: &mut self.tiles, planes: &mut self.planes, job, deadline };
        let done = self.stepper.advance(work, self.margin)?;
        self.margin = self.margin.saturating_sub(done);
        Ok(done)
    }

    fn census(&mut self) -> Result<Census, EngineError> {
        Ok(self.continue_census(None)?.expect("there is no deadline to stop it"))
    }

    fn bytes_used(&self) -> u64 {
        self.planes.bytes_used()
    }
}
