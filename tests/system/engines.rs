//! Changing engine in the workbench, and the engines' pictures against each other.

use std::process::Command as Program;

use crate::commands::Driver;
use crate::prelude::*;
use crate::support::{assert_same_cells, gpu, own_process, reference_after, succeed, zivot};
use crate::x_server::mebibytes_of;

fn engine(driver: &Driver) -> &'static str {
    driver.app.status().engine.name
}

#[test]
fn a_run_changes_engine_and_keeps_its_cells_history_and_view() {
    for world in
        ["Life:T300,201", "345/2/4:P140,130", "Life:T0,130", "R2,C0,M1,S7..11,B7..9,NM:T90,70"]
    {
        let mut driver = Driver::on_soup(world);
        let (start, (grid, rule)) =
            (driver.cells(), (driver.app.world().grid(), driver.app.world().rule().clone()));
        driver.act(Action::Scale(8)).act(Action::RunOrPause);
        let camera = driver.app.camera().clone();
        for (choice, name) in
            [(EngineChoice::Cpu, "cpu"), (EngineChoice::Gpu, "gpu"), (EngineChoice::Cpu, "cpu")]
        {
            let from = driver.act(Action::SetEngine(choice)).generation();
            driver.run_until("more", |app| app.live().generation() > from + 4);
            assert_eq!(engine(&driver), name);
        }
        let generation = driver.act(Action::Pause).generation();
        assert_same_cells(
            &driver.cells(),
            &reference_after(grid, &rule, &start, 0..generation),
            world,
        );
        assert!(*driver.app.camera() == camera && driver.act(Action::Undo).cells() == start);
    }
}

#[test]
fn both_engines_draw_the_same_pictures() {
    let folder = tempfile::tempdir().unwrap();
    for picture in [
        "pulsar --image-size 96 --trails",
        "--rule 345/2/4 --size 700x500 --image-size 200",
        "--rule B2/S34H --size 40 --image-size 200",
        "--rule 345/2/4 --size 2000x1500 --image-size 100",
        "--size 3000x1000 --edge dead --image-size 40",
        "--size 2000 --edge open --image-size 60",
    ] {
        let [gpu, cpu] = ["gpu", "cpu"].map(|engine| {
            let line = format!("render {picture} --generations 5 --engine {engine} --output a.png");
            succeed(zivot().args(line.split(' ')).current_dir(folder.path()));
            let file = std::fs::read(folder.path().join("a.png")).unwrap();
            let mut reader = png::Decoder::new(std::io::Cursor::new(file)).read_info().unwrap();
            let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
            reader.next_frame(&mut pixels).unwrap();
            pixels
        });
        assert!(gpu.iter().any(|&part| part != gpu[0]));
        // The GPU engine rounds a block's mean age at each level of its pyramid.
        assert!(gpu.iter().zip(cpu).all(|(one, other)| one.abs_diff(other) <= 3), "{picture}");
    }
}

/// A software adapter's memory is the process's own, so a limit on that makes it run out for real.
#[test]
fn a_background_tab_gives_its_device_memory_to_one_that_needs_it() {
    if let Some(mut alone) = own_process() {
        return assert!(succeed(alone.env_remove("ZIVOT_TEST_ENGINE")).contains("1 passed"));
    }
    let huge = Command::SetGrid(Grid::new(49_152, 49_152, Edge::Torus));
    let mut driver = Driver::on_device(&Gpu::headless(Some("llvmpipe")).unwrap(), "Life:T9,9");
    driver.act(Action::Clear).apply(huge.clone()).act(Action::Scale(16)).stamp("3o!", [0, 0]);
    let first = (driver.app.tabs.active().id, driver.act(Action::StepOne).cells());
    driver.act(Action::NewTab).stamp("2o$2o!", [0, 0]);
    let (process, block) = (std::process::id(), driver.cells());
    let limit = format!("--as={}", (mebibytes_of(process, "VmSize") + 500) << 20);
    succeed(Program::new("prlimit").args([&limit, "--pid", &process.to_string()]));

    driver.apply(huge);
    assert_eq!(
        (driver.app.world().grid().size.width, engine(&driver)),
        (49_152, "gpu"),
        "{}",
        driver.notice()
    );
    assert_eq!(driver.app.tabs.all()[0].status().engine.name, "cpu");
    driver.apply(Command::ShowTab(first.0));
    assert!(driver.cells() == first.1 && engine(&driver) == "gpu", "{}", driver.notice());
    assert!(driver.act(Action::NextTab).cells() == block);
}

#[test]
fn a_soup_that_is_cancelled_leaves_the_gpu_engines_cells() {
    let (grid, progress) = (Grid::new(300, 200, Edge::Torus), Progress::default());
    let mut engine = GpuEngine::new(&gpu(), GpuOptions::default()).unwrap();
    engine.randomise(grid, States::TWO, Some(Soup::default())).unwrap();
    let start = engine.cells().unwrap();
    progress.cancel();
    engine.set_progress(progress);
    assert!(engine.randomise(grid, States::TWO, Some(Soup { seed: 9, density: 0.2 })).is_err());
    engine.set_progress(Progress::default());
    crate::support::advance(&mut engine, Advance { rule: Rule::LIFE, from: 0, generations: 7 });
    assert_same_cells(
        &engine.cells().unwrap(),
        &reference_after(grid, &Rule::LIFE, &start, 0..7),
        "on",
    );
}
