//! `zivot run`.

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, ensure};
use clap::error::ErrorKind;

use super::output::{self, Destination, Stdout, is_standard_stream};
use super::world_args::{Opened, WorldArgs};
use crate::engine::gpu::GpuOptions;
use crate::engine::{Engine, GpuEngine, ReferenceEngine};
use crate::format::{Snapshot, write_rle};
use crate::gpu::{Gpu, GpuError};
use crate::grid::Grid;
use crate::rule::RuleAndGrid;
use crate::world::World;

#[derive(clap::Args)]
pub struct RunArgs {
    /// How many more generations to step
    #[arg(long, value_name = "N")]
    generations: u64,
    /// Which engine steps
    #[arg(long, default_value = "auto")]
    engine: EngineChoice,
    /// Write the last generation to this .rle file, or to standard output with -
    #[arg(long, value_name = "F")]
    output: Option<PathBuf>,
    /// Write generation,population rows to this file, or to standard output with -
    #[arg(long, value_name = "F")]
    csv: Option<PathBuf>,
    /// Generations from one CSV row to the next
    #[arg(long, value_name = "K", default_value_t = 1, requires = "csv", value_parser = clap::value_parser!(u64).range(1..))]
    every: u64,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    world: WorldArgs,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum EngineChoice {
    /// The GPU engine if there is an adapter, or else the reference engine
    Auto,
    /// Compute shaders, on a card or a software adapter
    Gpu,
    /// A cell at a time on the CPU: slow, and plainly right
    Reference,
}

#[derive(serde::Serialize)]
struct Report {
    rule: String,
    width: u64,
    height: u64,
    edge: &'static str,
    generation: u64,
    population: u64,
    engine: &'static str,
    adapter: Option<String>,
    step_seconds: f64,
}

pub fn run(args: &RunArgs) -> anyhow::Result<()> {
    args.check_destinations()?;
    let opened = args.world.open()?;
    let grid = opened.scene.grid;
    if opened.size_is_guessed && args.generations > Grid::ROOMY_MARGIN {
        let (size, edge) = (grid.size, grid.edge.name());
        output::tell(
            "note",
            &format!(
                "the pattern states no size, so it runs on {size} ({edge}); choose with --size"
            ),
        );
    }
    let report = match args.open_gpu()? {
        Some(gpu) => {
            let engine = GpuEngine::new(&gpu, grid, GpuOptions::default())?;
            run_on(engine, "gpu", Some(gpu.summary.name), opened, args)?
        }
        None => run_on(ReferenceEngine::new(grid)?, "reference", None, opened, args)?,
    };
    if args.json {
        Stdout::print(&serde_json::to_string(&report)?)
    } else if args.destinations().any(is_standard_stream) {
        Ok(())
    } else {
        Stdout::print(&report.in_words())
    }
}

fn run_on(
    engine: impl Engine,
    engine_name: &'static str,
    adapter: Option<String>,
    opened: Opened,
    args: &RunArgs,
) -> anyhow::Result<Report> {
    // A trial, so that a path that cannot be written costs no wait.
    args.output.as_deref().map(Destination::open).transpose()?;
    let mut csv = args.csv.as_deref().map(Destination::open).transpose()?;
    let mut world = World::new(engine, opened.scene)?;
    world.prepare(args.generations)?;

    let started = Instant::now();
    let mut left = args.generations;
    if let Some(csv) = &mut csv {
        csv.write(|out| writeln!(out, "generation,population"))?;
        loop {
            let population = world.population()?;
            csv.write(|out| writeln!(out, "{},{population}", world.generation()))?;
            if left < args.every {
                break;
            }
            left -= world.advance(args.every, None)?;
        }
    }
    world.advance(left, None)?;
    let step_seconds = started.elapsed().as_secs_f64();

    let grid = world.grid();
    if let Some(path) = &args.output {
        let mut output = Destination::open(path)?;
        let snapshot = Snapshot {
            cells: &world.engine().cells()?,
            rule: RuleAndGrid { rule: world.rule(), grid: Some(grid) },
            generation: world.generation(),
            notes: &opened.notes,
        };
        output.write(|out| write_rle(out, &snapshot))?;
        output.finish()?;
    }
    csv.map(Destination::finish).transpose()?;
    Ok(Report {
        rule: world.rule().to_string(),
        width: grid.size.width,
        height: grid.size.height,
        edge: grid.edge.name(),
        generation: world.generation(),
        population: world.population()?,
        engine: engine_name,
        adapter,
        step_seconds,
    })
}

impl RunArgs {
    fn destinations(&self) -> impl Iterator<Item = &Path> {
        self.output.as_deref().into_iter().chain(self.csv.as_deref())
    }

    fn check_destinations(&self) -> anyhow::Result<()> {
        let usage = |message: &str| {
            Err(clap::Error::raw(ErrorKind::ArgumentConflict, format!("{message}\n")).into())
        };
        if self.json && self.destinations().any(is_standard_stream) {
            return usage("--json needs standard output to itself; give --output and --csv a file");
        }
        let absolute =
            |path: &Option<PathBuf>| path.as_ref().and_then(|path| std::path::absolute(path).ok());
        if self.output.is_some() && absolute(&self.output) == absolute(&self.csv) {
            return usage("--output and --csv cannot go to the same place");
        }
        if let Some(path) = self.output.as_deref().filter(|path| !is_standard_stream(path)) {
            ensure!(
                path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("rle")),
                "{}: the extension picks the format, and Zivot writes .rle",
                path.display()
            );
        }
        Ok(())
    }

    /// None if the reference engine is to run.
    fn open_gpu(&self) -> anyhow::Result<Option<Gpu>> {
        if self.engine == EngineChoice::Reference {
            return Ok(None);
        }
        let wanted = self.world.adapter.as_deref();
        match Gpu::headless(wanted) {
            Err(error @ GpuError::NoAdapter)
                if self.engine == EngineChoice::Auto && wanted.is_none() =>
            {
                output::tell(
                    "warning",
                    &format!("using the slow reference engine, because {error}"),
                );
                Ok(None)
            }
            opened => opened.map(Some).context("the GPU engine cannot start"),
        }
    }
}

impl Report {
    fn in_words(&self) -> String {
        let Self {
            rule,
            width,
            height,
            edge,
            generation,
            population,
            engine,
            adapter,
            step_seconds,
        } = self;
        let adapter = adapter.as_ref().map_or(String::new(), |name| format!(" on {name}"));
        format!(
            "generation  {generation}\n\
             population  {population}\n\
             rule        {rule}\n\
             grid        {width}×{height}, {edge}\n\
             engine      {engine}{adapter}\n\
             stepping    {step_seconds:.3} s"
        )
    }
}
