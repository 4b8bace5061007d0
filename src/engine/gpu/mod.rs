//! The engine that keeps its cells in textures and steps them with compute shaders.

mod counter;
mod editor;
mod kernel_cache;
mod kernel_source;
mod layout;
mod pace;
mod planes;
mod pyramid;
mod stepper;
mod tuning;

use std::time::Instant;

pub use layout::PLANE_WGSL;
pub use planes::source_layout;
pub use pyramid::Pyramid;
pub use stepper::Specialise;
pub use tuning::Tuning;

use super::{Advance, Census, Engine, EngineError, SizeLimit};
use crate::gpu::Gpu;
use crate::grid::{Cells, Edge, Grid, Size, Soup};
use counter::Counter;
use editor::Editor;
use planes::Planes;
use pyramid::PyramidBuilder;
use stepper::Stepper;

/// A plane of 1 GiB, the most that lavapipe gives one texture.
const MAX_CELLS: u64 = 1 << 33;
/// 256 layers of 1024 rows.
const MAX_SIDE: u64 = 1 << 18;

#[derive(Clone, Copy, Debug, Default)]
pub struct GpuOptions {
    /// Whether to keep the pyramid that drawing needs. Default: no.
    pub drawable: bool,
    /// Default: when it is worth it.
    pub specialise: Specialise,
    /// Default: the tuning for the adapter.
    pub tuning: Option<Tuning>,
}

pub struct GpuEngine {
    gpu: Gpu,
    planes: Planes,
    pyramid: Option<Pyramid>,
    pyramid_builder: Option<PyramidBuilder>,
    stepper: Stepper,
    editor: Editor,
    counter: Counter,
}

impl GpuEngine {
    pub fn new(gpu: &Gpu, grid: Grid, options: GpuOptions) -> Result<Self, EngineError> {
        let pyramid_builder = options.drawable.then(|| PyramidBuilder::new(gpu));
        let (planes, pyramid) = allocate(gpu, grid, pyramid_builder.as_ref())?;
        let tuning = options.tuning.unwrap_or(Tuning::for_adapter(&gpu.summary));
        let engine = Self {
            gpu: gpu.clone(),
            planes,
            pyramid,
            pyramid_builder,
            stepper: Stepper::new(gpu, tuning, options.specialise),
            editor: Editor::new(gpu),
            counter: Counter::new(gpu),
        };
        gpu.check()?;
        Ok(engine)
    }

    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// The cells on show, as bind group 0 of a shader that includes [`PLANE_WGSL`].
    pub fn shown_cells(&self) -> &wgpu::BindGroup {
        &self.planes.shown().as_source
    }

    /// As of the last census. None unless the engine is drawable.
    pub fn pyramid(&self) -> Option<&Pyramid> {
        self.pyramid.as_ref()
    }

    /// Keeps this generation on show while stepping goes on. False if there is no memory for that.
    pub fn pin(&mut self) -> bool {
        self.stepper.interrupt();
        self.planes.pin()
    }

    /// Shows the newest generation again.
    pub fn unpin(&mut self) {
        self.stepper.interrupt();
        self.planes.unpin();
    }

    /// Goes back to the pinned generation, and unpins it.
    pub fn return_to_pin(&mut self) {
        self.stepper.interrupt();
        self.planes.return_to_pin();
    }

    /// Works on the census of the cells on show. None means that there is more to do. If the cells
    /// change between calls, the result is a mixture.
    pub fn continue_census(
        &mut self,
        deadline: Option<Instant>,
    ) -> Result<Option<Census>, EngineError> {
        Ok(self.counter.count(&mut self.planes, self.pyramid.as_ref(), deadline)?)
    }
}

fn allocate(
    gpu: &Gpu,
    grid: Grid,
    builder: Option<&PyramidBuilder>,
) -> Result<(Planes, Option<Pyramid>), EngineError> {
    let adapter = &gpu.summary;
    let limit = SizeLimit {
        side: MAX_SIDE.min(u64::from(adapter.max_texture_side * Pyramid::SMALLEST_BLOCK)),
        cells: MAX_CELLS,
    };
    let attempt = |size| {
        let planes = Planes::new(gpu, Grid { size, ..grid })?;
        let pyramid = match builder {
            Some(builder) => Some(builder.build(gpu, planes.layout)?),
            None => None,
        };
        Some((planes, pyramid))
    };
    // No adapter says how much memory it has, so a size is only offered once it has been had.
    let mut fits = limit.nearest_fit(grid.size);
    loop {
        match attempt(fits) {
            Some(textures) if fits == grid.size => return Ok(textures),
            None if fits != Size::new(1, 1) => {
                let shrink = |side: u64| (side * 7 / 8).max(1);
                fits = Size::new(shrink(fits.width), shrink(fits.height));
            }
            _ => {
                let (asked, holder) = (grid.size, adapter.name.clone());
                return Err(EngineError::TooLarge { asked, fits, holder });
            }
        }
    }
}

impl Engine for GpuEngine {
    fn grid(&self) -> Grid {
        self.planes.grid
    }

    fn reshape(&mut self, grid: Grid) -> Result<(), EngineError> {
        (self.planes, self.pyramid) = allocate(&self.gpu, grid, self.pyramid_builder.as_ref())?;
        self.stepper.restart();
        self.counter.restart();
        Ok(())
    }

    fn set_edge(&mut self, edge: Edge) {
        self.stepper.interrupt();
        self.planes.grid.edge = edge;
    }

    fn fill(&mut self, soup: Option<Soup>) -> Result<(), EngineError> {
        self.stepper.interrupt();
        Ok(self.editor.fill(&mut self.planes, soup)?)
    }

    fn paint(&mut self, cells: &Cells, alive: bool) -> Result<(), EngineError> {
        self.stepper.interrupt();
        Ok(self.editor.paint(&mut self.planes, cells, alive)?)
    }

    fn cells(&self) -> Result<Cells, EngineError> {
        Ok(self.planes.read()?)
    }

    fn prepare(&mut self, job: Advance) -> Result<(), EngineError> {
        Ok(self.stepper.prepare(&mut self.planes, job)?)
    }

    fn advance(&mut self, job: Advance, deadline: Option<Instant>) -> Result<u64, EngineError> {
        Ok(self.stepper.advance(&mut self.planes, job, deadline)?)
    }

    fn census(&mut self) -> Result<Census, EngineError> {
        self.counter.interrupt();
        loop {
            if let Some(census) = self.continue_census(None)? {
                return Ok(census);
            }
        }
    }
}
