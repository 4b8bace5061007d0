//! A world in real time, given so little of it that every step spans many frames.

use std::time::{Duration, Instant};

use crate::prelude::*;

use crate::support::{
    advance, assert_same_cells, drawable_engine, gpu, library_cells, reference_engine,
};

/// On the GPU engine, which can stop inside a step of a few generations.
fn flat_out(start: Start, step_size: u64) -> LiveWorld {
    let engines = EngineFactory { gpu: Some(gpu()), limit: MemoryLimit::default() };
    let scene = Scene { grid: Grid::new(64, 1100, Edge::Torus), rule: Rule::LIFE, start };
    let mut live =
        LiveWorld::new(Timeline::new(engines.make(EngineChoice::Gpu).unwrap(), scene).unwrap());
    live.set_speed(Speed::FlatOut);
    live.set_step_size(step_size.into());
    live.set_running(true);
    live
}

fn work_until(live: &mut LiveWorld, mut is_done: impl FnMut(&LiveWorld) -> bool) {
    for _ in 0..20_000 {
        if is_done(live) {
            return;
        }
        live.work(Instant::now(), Duration::ZERO).unwrap();
    }
    panic!("stuck at generation {}", live.generation());
}

/// The pulsar has 48, 56 and 72 cells in turn.
#[test]
fn only_whole_steps_are_shown() {
    let mut live = flat_out(Start::of_cells(library_cells("pulsar"), 0), 3);
    let mut frames_inside_a_step = 0;
    work_until(&mut live, |live| {
        assert_eq!(live.generation() % 3, 0);
        assert!(live.count().is_none_or(|count| count.stats.population == 48));
        frames_inside_a_step += usize::from(*live.world().generation() != live.generation());
        live.generation() >= 9
    });
    assert!(frames_inside_a_step > 0);
}

#[test]
fn pausing_inside_a_step_keeps_the_generation_on_show() {
    let glider = library_cells("glider");
    let mut live = flat_out(Start::of_cells(glider.clone(), 0), 60);
    work_until(&mut live, |live| live.generation() == 60 && *live.world().generation() > 60);
    live.set_running(false);
    assert_eq!(*live.world().generation(), 60);
    let cells = live.world().engine().cells().unwrap();
    assert_same_cells(&cells, &glider.translated(Point::new(-15, -15)), "after one whole step");
}

#[test]
fn a_population_belongs_to_its_generation() {
    let mut live = flat_out(Start::of_soup(Soup::default()), 1);
    let mut reference = reference_engine();
    reference.randomise(live.world().grid(), States::TWO, Some(Soup::default())).unwrap();
    let mut checked = 0;
    work_until(&mut live, |live| {
        if let Some(count) = live.count() {
            let job = Advance {
                rule: Rule::LIFE,
                from: checked,
                generations: count.generation.saturating_u64() - checked,
            };
            advance(&mut reference, job);
            checked = count.generation.saturating_u64();
            assert_eq!(count.stats, reference.stats().unwrap());
        }
        checked >= 12
    });
}

#[test]
fn a_paused_world_runs_out_of_work() {
    let mut live = flat_out(Start::of_cells(library_cells("pulsar"), 0), 1);
    live.step(&5.into());
    work_until(&mut live, |live| live.wait().is_none());
    assert_eq!(
        (live.generation(), live.count().unwrap().stats.population.clone()),
        (5.into(), 72.into())
    );
}

/// Each ship needs more tiles as it crosses into the next. They go two cells left in four generations.
#[test]
fn the_memory_limit_leaves_a_whole_generation_on_show() {
    let ship = library_cells("lightweight spaceship");
    let fleet: Cells = (0..26)
        .flat_map(|row| Vec::from_iter(ship.translated(Point::new(120, 500 * row + 64)).iter()))
        .collect();
    for step_size in [1, 100] {
        let scene =
            Scene { grid: Grid::OPEN, rule: Rule::LIFE, start: Start::of_cells(fleet.clone(), 0) };
        let mut live = LiveWorld::new(
            Timeline::new(drawable_engine(&gpu(), MemoryLimit { mebibytes: 1 }), scene).unwrap(),
        );
        live.set_speed(Speed::FlatOut);
        live.set_step_size(step_size.into());
        live.set_running(true);
        let refusal =
            (0..20_000).find_map(|_| live.work(Instant::now(), Duration::from_millis(5)).err());
        assert!(refusal.unwrap().to_string().contains("limit of 1 MiB"));
        live.set_running(false);
        work_until(&mut live, |live| live.wait().is_none());

        let (generations, mut reference) = (live.generation().saturating_u64(), reference_engine());
        assert!(generations > 0 && generations % step_size == 0, "{generations}");
        reference.paint(&fleet, true).unwrap();
        advance(&mut reference, Advance { rule: Rule::LIFE, from: 0, generations });
        assert_same_cells(
            &live.world().engine().cells().unwrap(),
            &reference.cells().unwrap(),
            "stopped",
        );
        assert_eq!(live.count().unwrap().stats, reference.stats().unwrap());
    }
}

/// Counts and readings then come in some generations late.
#[test]
fn a_run_that_keeps_the_queue_fed_graphs_the_right_populations_and_finds_the_period() {
    let options = GpuOptions {
        drawable: true,
        tuning: Some(crate::gpu_engine::as_on_a_card()),
        ..GpuOptions::default()
    };
    let (grid, cells) =
        (Grid::new(300, 200, Edge::Torus), crate::support::library_cells("pi-heptomino"));
    let scene = Scene { grid, rule: Rule::LIFE, start: Start::of_cells(cells, BigCount::ZERO) };
    let mut live = LiveWorld::new(
        Timeline::new(Box::new(GpuEngine::new(&gpu(), options).unwrap()), scene.clone()).unwrap(),
    );
    live.pauses_when_settled = true;
    live.set_speed(Speed::FlatOut);
    live.set_running(true);
    let finding = crate::x_server::eventually("the period", || {
        live.work(Instant::now(), Duration::from_millis(5)).unwrap()
    });
    // It ends in blocks, ponds and blinkers at generation 173.
    assert!(matches!(finding, zivot::history::Finding::Repeats { period: 2, by } if by == 173));
    let mut reference =
        World::new(Box::new(ReferenceEngine::new(MemoryLimit::default())), &scene).unwrap();
    let samples = live.graph().outline(10_000, false);
    assert!(samples.len() > 173);
    for (generation, population) in samples {
        reference.advance(&generation - reference.generation(), None).unwrap();
        assert_eq!(reference.population().unwrap(), population, "at {generation}");
    }
}
