//! Tries each kernel against the reference engine before its first real work, since drivers do
//! miscompile shaders. That is also its first dispatch, which is when lavapipe compiles it.

use super::kernel_source::{Coverage, KernelRule, KernelSpec};
use super::{GpuStepper, OpenPass, Work};
use crate::engine::gpu::boards::out_of_memory;
use crate::engine::gpu::boards::{BoardView, Boards};
use crate::engine::gpu::editor::BoardEditor;
use crate::engine::tiles::{TileMap, Tiling};
use crate::engine::{Advance, Engine, EngineError, MemoryLimit, ReferenceEngine};
use crate::grid::{Cells, Soup};
use crate::progress::Progress;
use crate::rule::{Counts, LocalRule, Neighbourhood, Rule, Table, Transition};

const SOUP: Soup = Soup { density: 0.45, seed: 1 };
/// For the general kernel: B1358/S02467, under which a soup keeps meeting every count.
const BUSY_TRANSITION: Table = Table::from_counts(
    Neighbourhood::Moore,
    Counts { birth: 0b1_0010_1010, survival: 0b1101_0101 },
);

impl GpuStepper {
    /// The fastest kernel at hand that gives the right cells.
    pub(super) fn proven_kernel(
        &mut self,
        job: Advance<LocalRule<'_>>,
        coverage: Coverage,
        editor: &BoardEditor,
    ) -> Result<KernelSpec, EngineError> {
        loop {
            let kernel = self.kernels.choose(job, coverage);
            if self.kernels.cache.is_proven(&kernel) {
                return Ok(kernel);
            }
            let transition = match kernel.rule {
                KernelRule::AnyLifeLike => LocalRule::Binary(BUSY_TRANSITION),
                _ => job.rule,
            };
            let pass = Advance {
                rule: transition,
                from: job.from % 2,
                generations: kernel.shape.depth.into(),
            };
            if self.cells_after(&kernel, pass, editor)? == reference_cells(&kernel, pass)? {
                self.kernels.cache.note_proof(&kernel);
                log::debug!("a kernel of shape {} passed its self-test", kernel.shape);
                continue;
            }
            log::warn!("a kernel of shape {} failed its self-test", kernel.shape);
            if !self.kernels.fall_back_from(&kernel) {
                return Err(EngineError::Miscompiled(self.gpu.summary.name.clone()));
            }
        }
    }

    /// Steps a soup on boards of its own, and leaves what is known of the real ones as it was.
    fn cells_after(
        &mut self,
        kernel: &KernelSpec,
        job: Advance<LocalRule<'_>>,
        editor: &BoardEditor,
    ) -> Result<Cells, EngineError> {
        let grid = kernel.border.small_grid();
        let boards = Boards::new(&self.gpu, Tiling::of(grid), 1, kernel.states.planes(), false);
        let boards = &mut boards.ok_or_else(|| out_of_memory(&self.gpu))?;
        let tiles = &mut TileMap::new(grid, kernel.states, MemoryLimit::default());
        let reach =
            grid.rect().resized(grid.size.sides().map(|side| side + 2 * job.generations).into());
        tiles.add_pages_in(reach.intersection(grid.bounds()).unwrap_or(reach), boards)?;
        editor.randomise(tiles, boards, Some(SOUP), &Progress::default())?;
        if let LocalRule::Multistate(_) = job.rule {
            let cells = SOUP.in_states(&Cells::filling(grid.rect()), kernel.states);
            editor.paint(&tiles.plan_painting(&cells, true, boards)?, boards)?;
        }

        let known = (self.dense_passes, self.dense_passes_left, std::mem::take(&mut self.paces));
        self.restart(true);
        let mut pass = Some(OpenPass { kernel: kernel.clone(), done: 0 });
        while let Some(open) = pass {
            self.submit(Work { tiles, boards, job, deadline: None }, open, job.generations)?;
            pass = self.open_pass.take();
        }
        self.awake_list.reset();
        (self.dense_passes, self.dense_passes_left, self.paces) = known;
        let board_view = BoardView { board: boards.current(), atlas: boards.atlas, tiles };
        Ok(board_view.read(&self.gpu, 0..tiles.len())?)
    }
}

fn reference_cells(kernel: &KernelSpec, job: Advance<LocalRule<'_>>) -> Result<Cells, EngineError> {
    let (grid, states) = (kernel.border.small_grid(), kernel.states);
    let mut reference = ReferenceEngine::new(MemoryLimit::default());
    reference.randomise(grid, states, Some(SOUP))?;
    let transition = match job.rule {
        LocalRule::Binary(table) => Transition::RangeOne(table),
        LocalRule::Multistate(table) => {
            reference.paint(&SOUP.in_states(&Cells::filling(grid.rect()), states), true)?;
            Transition::Multistate(table.clone())
        }
    };
    let mut job = job.under(Rule { transition, states });
    while job.generations > 0 {
        let done = reference.advance(job.clone(), None)?;
        job = job.after(done);
    }
    reference.cells()
}
