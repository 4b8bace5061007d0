//! Checks of a driver's work against the CPU's.

use std::sync::{Mutex, PoisonError};

use super::boards::{BoardView, Boards};
use super::editor::BoardEditor;
use super::ltl::Method;
use super::{Defaults, GpuEngine, GpuOptions, Tuning};
use crate::engine::tiles::{TileMap, Tiling};
use crate::engine::{Advance, Engine, EngineError, MemoryLimit, ReferenceEngine, Relocation};
use crate::gpu::{AdapterSummary, Gpu};
use crate::grid::{Cells, Edge, Grid, Point, Rect, Size, Soup, States};
use crate::rule::Rule;

const SOUP: Soup = Soup { density: 0.45, seed: 1 };

/// A soup in every state, and what the reference engine makes of it.
pub struct TestSoup {
    grid: Grid,
    states: States,
    generations: u64,
    start: Cells,
    end: Cells,
}

impl TestSoup {
    pub fn new(grid: Grid, mut job: Advance) -> Result<Self, EngineError> {
        let (states, generations) = (job.rule.states, job.generations);
        let mut reference = ReferenceEngine::new(MemoryLimit::default());
        reference.randomise(grid, states, Some(SOUP))?;
        if job.rule.rule_table().is_some() {
            reference.paint(&SOUP.in_states(&Cells::filling(grid.rect()), states), true)?;
        }
        let start = reference.cells()?;
        while job.generations > 0 {
            let done = reference.advance(job.clone(), None)?;
            job = job.after(done);
        }
        Ok(Self { grid, states, generations, start, end: reference.cells()? })
    }

    /// The start, on boards of its own.
    pub fn lay_out(
        &self,
        gpu: &Gpu,
        editor: &BoardEditor,
    ) -> Result<(TileMap, Boards), EngineError> {
        let Self { grid, states, generations, .. } = *self;
        let mut boards = Boards::new(gpu, Tiling::of(grid), 1, states.planes(), false)?;
        let mut tiles = TileMap::new(grid, states, MemoryLimit::default());
        let reach =
            grid.rect().resized(grid.size.sides().map(|side| side + 2 * generations).into());
        tiles.add_pages_in(reach.intersection(grid.bounds()).unwrap_or(reach), &mut boards)?;
        editor.paint(&tiles.plan_painting(&self.start, true, &mut boards)?, &boards)?;
        Ok((tiles, boards))
    }

    pub fn has_ended_right(
        &self,
        gpu: &Gpu,
        tiles: &TileMap,
        boards: &Boards,
    ) -> Result<bool, EngineError> {
        let view = BoardView { board: boards.current(), atlas: boards.atlas, tiles };
        Ok(view.read(gpu, 0..tiles.len())? == self.end)
    }
}

/// Tries a kernel of every kind, as this adapter would run it, and reports each by name.
pub fn test_every_kernel(
    gpu: &Gpu,
    mut report: impl FnMut(&str, Result<(), EngineError>),
) -> Result<(), EngineError> {
    let tuning = Tuning { tests_every_kernel: false, ..Tuning::for_adapter(&gpu.summary) };
    let GpuEngine { mut stepper, mut ltl_stepper, editor, .. } =
        GpuEngine::new(gpu, GpuOptions { tuning: Some(tuning), ..GpuOptions::default() })?;
    for states in [2, 7].into_iter().filter_map(States::new) {
        report(&format!("editing and counting, {states} states"), test_other_kernels(gpu, states));
    }
    for text in ["Life", "B3/S2-i34q", "Star Wars", "WireWorld", "JvN29"] {
        let rule: Rule = text.parse().expect("a test runs them");
        // The others differ from Life only in their stages, which one kernel tries.
        let wanted = if rule == Rule::LIFE { usize::MAX } else { 1 };
        let Some(local) = rule.local() else { continue };
        let kernels = |side| {
            let tiling = Tiling::of(Grid::new(side, side, Edge::Torus));
            Defaults { tiling, states: rule.states, ..Defaults::new(&gpu.summary, tuning) }
                .all(local)
        };
        let tiled = kernels(1024).into_iter().filter(|(_, kernel)| kernel.shape.is_tiled());
        for (purpose, kernel) in kernels(65_536).into_iter().chain(tiled).take(wanted) {
            report(
                &format!("{text}, {purpose}: {}", kernel.shape),
                stepper.test(local, &kernel, &editor),
            );
        }
    }
    for (name, method) in Method::KINDS {
        report(
            &format!("Larger than Life, {name}"),
            ltl_stepper.prepare(method, States::TWO, &editor),
        );
    }
    Ok(())
}

/// Calls [`test_other_kernels`] if the tuning asks for that, and this adapter has not passed it yet.
pub fn test_kernels_once(
    gpu: &Gpu,
    states: States,
    options: GpuOptions,
) -> Result<(), EngineError> {
    static PASSED: Mutex<Vec<(AdapterSummary, usize)>> = Mutex::new(Vec::new());
    let passed = || PASSED.lock().unwrap_or_else(PoisonError::into_inner);
    let test = (gpu.summary.clone(), states.planes());
    if options.tuning.is_some_and(|it| it.tests_every_kernel) && !passed().contains(&test) {
        test_other_kernels(gpu, states)?;
        passed().push(test);
    }
    Ok(())
}

/// Tries every kernel that does not step, for boards of these states.
pub fn test_other_kernels(gpu: &Gpu, states: States) -> Result<(), EngineError> {
    let tuning = Tuning {
        tests_every_kernel: false,
        keeps_queue_fed: true,
        ..Tuning::for_adapter(&gpu.summary)
    };
    let options = GpuOptions { drawable: true, tuning: Some(tuning), ..GpuOptions::default() };
    let (mut subject, mut reference) =
        (GpuEngine::new(gpu, options)?, ReferenceEngine::new(options.limit));
    // More tiles than a workgroup has threads, and a last one that is not whole.
    let (grid, wider) = (Grid::new(4300, 140, Edge::Torus), Grid::new(4371, 151, Edge::Dead));
    let part = Rect { top_left: Point::new(-170, -50), size: Size::new(301, 117) };
    let drawn = SOUP.in_states(&Cells::filling(part), states);
    let fewer = States::new(states.last().max(2).into()).unwrap_or(States::TWO);
    for engine in [&mut subject as &mut dyn Engine, &mut reference] {
        engine.randomise(grid, states, Some(Soup { density: 0.05, ..SOUP }))?;
        engine.paint(&drawn, true)?;
        engine.resize(wider, Relocation::new(Some(grid.rect()), grid, wider))?;
        engine.set_states(fewer)?;
    }
    let (measure, stats) = (subject.measure()?, reference.stats()?);
    let pending = subject.begin_stats()?.map(|it| it.wait()).transpose()?;
    let is_right = subject.cells()? == reference.cells()?
        && subject.population_in(part)? == reference.population_in(part)?
        && measure.population == stats.population
        && pending.is_some_and(|(pending, _)| pending == stats)
        && subject.stats()? == stats
        && subject.is_pyramid_right(stats.population.to_f64())?;
    if is_right { Ok(()) } else { Err(EngineError::Miscompiled(gpu.summary.name.clone())) }
}

impl GpuEngine {
    fn is_pyramid_right(&self, population: f64) -> Result<bool, EngineError> {
        let Some(pyramid) = &self.boards.pyramid else { return Ok(true) };
        let total = pyramid.population(&self.gpu, self.states())?;
        // With more than two states, each level rounds its counts down.
        let slack = if self.states() == States::TWO { 0.0 } else { population / 200.0 };
        Ok((0.0..=slack).contains(&(population - total)))
    }
}
