//! `zivot run`.

use std::io::{IsTerminal, stdout};
use std::path::{Path, PathBuf};
use std::time::Instant;

use super::engine_choice::RunEngine;
use super::output::{
    Destination, JsonCount, LossArgs, PatternOutput, Stdout, conflict, is_same_output,
    is_standard_stream, replaces_input,
};
use super::progress::{Stepping, ask, stats};
use super::world_args::{WorldArgs, parse_steps};
use crate::engine::{EngineError, EngineInfo};
use crate::grid::{Grid, States};
use crate::history::Graph;
use crate::number::BigCount;
use crate::session::{Distance, LiveWorld, Reply, Request, Session};
use crate::signals::Interrupted;
use crate::world::{Document, WorldError};

/// The arguments of `zivot run`.
#[derive(clap::Args)]
pub struct RunArgs {
    /// How many more generations to step, such as 5000, 2^60 or 1e9
    #[arg(long, value_name = "N")]
    generations: BigCount,
    /// Which engine steps
    #[arg(long, default_value = "auto")]
    engine: RunEngine,
    /// Write the last generation to an .rle, .cells, .lif or .mc file, perhaps with .gz, or with - to standard output
    #[arg(long, value_name = "F")]
    output: Option<PathBuf>,
    /// Write generation,population rows to this file, or to standard output with -
    #[arg(long, value_name = "F")]
    csv: Option<PathBuf>,
    /// Generations from one CSV row to the next
    #[arg(long, value_name = "K", default_value = "1", requires = "csv", value_parser = parse_steps)]
    every: BigCount,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    loss: LossArgs,
    #[command(flatten)]
    world: WorldArgs,
}

#[derive(serde::Serialize)]
struct RunReport {
    rule: String,
    #[serde(skip)]
    grid: Grid,
    width: Option<u64>,
    height: Option<u64>,
    edge: &'static str,
    generation: JsonCount,
    population: JsonCount,
    /// The last, and all that did some of the stepping.
    engine: &'static str,
    engines: Vec<&'static str>,
    adapter: Option<String>,
    step_seconds: f64,
    memory_bytes: u64,
}

pub fn run(args: &RunArgs) -> anyhow::Result<()> {
    args.check_destinations()?;
    let (opened, limit) = (args.world.open()?, args.world.machine.memory_limit());
    let chosen = args.engine.choose(
        args.world.machine.adapter.as_deref(),
        &opened.scene,
        &args.generations,
    )?;
    let engine = chosen.make(limit, None)?;
    let output = args.output.as_deref().map(|path| args.output_for(path, &opened)).transpose()?;
    let mut session = Session::headless(engine, opened)?;
    ask(&mut session, Request::Prepare(args.generations.clone()))?;

    let mut csv = args.csv.as_deref().map(Destination::open).transpose()?;
    let started = Instant::now();
    let stop = match step(&mut session, csv.as_mut(), args) {
        Err(error) if !leaves_results(&error) => return Err(error),
        outcome => outcome.err(),
    };
    session.world().engine().finish()?;
    let step_seconds = started.elapsed().as_secs_f64();

    let (grid, rule) = (session.world().grid(), session.world().rule().clone());
    if let Some(output) = output {
        // Under B0, a run that stopped early may be at a generation that the format cannot hold.
        if output.foresee(&rule, session.world().generation(), false).is_err() {
            ask(&mut session, Request::Step(Distance::Generations(1.into())))?;
            while session.wait().is_some() {
                session.poll(Instant::now(), LiveWorld::SLICE, &Default::default())?;
            }
        }
        if let Reply::Snapshot(saved) = ask(&mut session, Request::Snapshot)? {
            output.write(&saved.snapshot())?;
        }
    }
    csv.map(Destination::finish).transpose()?;
    let [width, height] = grid.sides();
    let EngineInfo { name, adapter } = session.world().engine().info();
    let report = RunReport {
        rule: rule.to_string(),
        grid,
        width,
        height,
        edge: grid.edge().name(),
        generation: JsonCount(session.world().generation().clone()),
        population: JsonCount(stats(&mut session)?.population),
        engine: name,
        engines: session.world().engine().engines_used(),
        adapter,
        step_seconds,
        memory_bytes: session.world().engine().bytes_used(),
    };
    if args.json {
        Stdout::print(&serde_json::to_string(&report)?)?;
    } else if !args.destinations().any(is_standard_stream) {
        Stdout::print(&report.in_words())?;
    }
    // A reader that has seen enough is no failure, unless a file is now short of its generations.
    let has_files = args.destinations().any(|path| !is_standard_stream(path));
    let stop = stop.filter(|it| has_files || it.downcast_ref() != Some(&Interrupted::ByClosedPipe));
    let stopped = format!("stopped at generation {}", session.world().generation());
    stop.map_or(Ok(()), |cause| Err(cause.context(stopped)))
}

fn step(
    session: &mut Session,
    csv: Option<&mut Destination>,
    args: &RunArgs,
) -> anyhow::Result<()> {
    let rows_scroll_by =
        args.csv.as_deref().is_some_and(is_standard_stream) && stdout().is_terminal();
    let mut progress = Stepping::start(args.generations.clone(), !rows_scroll_by);
    progress.needs_reader =
        args.destinations().next().is_none() || args.destinations().any(is_standard_stream);
    let mut left = args.generations.clone();
    if let Some(csv) = csv {
        csv.write(|out| writeln!(out, "{}", Graph::CSV_HEADER))?;
        loop {
            let population = stats(session)?.population;
            csv.write(|out| writeln!(out, "{},{population}", session.world().generation()))?;
            if left < args.every {
                break;
            }
            progress.advance(session, &args.every)?;
            left -= &args.every;
        }
    }
    progress.advance(session, &left)
}

/// Whether stepping only stopped early, with cells that are worth writing.
fn leaves_results(error: &anyhow::Error) -> bool {
    use EngineError::{OutOfMemory, OverMemoryLimit};
    error.is::<Interrupted>()
        || matches!(
            error.downcast_ref(),
            Some(WorldError::Engine(OverMemoryLimit(_) | OutOfMemory(_)))
        )
}

impl RunArgs {
    fn destinations(&self) -> impl Iterator<Item = &Path> {
        self.output.as_deref().into_iter().chain(self.csv.as_deref())
    }

    fn check_destinations(&self) -> anyhow::Result<()> {
        if self.json && self.destinations().any(is_standard_stream) {
            return conflict(
                "--json needs standard output to itself; give --output and --csv a file",
            );
        }
        let Some(csv) = &self.csv else { return Ok(()) };
        if self.output.as_ref().is_some_and(|output| is_same_output(output, csv)) {
            return conflict("--output and --csv cannot go to the same place");
        }
        if self.world.pattern.as_ref().is_some_and(|pattern| replaces_input(csv, pattern)) {
            return conflict("--csv would replace the pattern that is read; give it another file");
        }
        Ok(())
    }

    /// Refuses before the run what could not be written after it.
    fn output_for<'a>(
        &self,
        path: &'a Path,
        opened: &Document,
    ) -> anyhow::Result<PatternOutput<'a>> {
        let (output, scene) = (PatternOutput::check(path, self.loss)?, &opened.scene);
        output.spare(opened)?;
        let last = &scene.start.generation + &self.generations;
        output.foresee(
            &scene.rule,
            &last,
            self.generations > 0 && scene.rule.states > States::TWO,
        )?;
        Ok(output)
    }
}

impl RunReport {
    fn in_words(&self) -> String {
        let Self {
            rule,
            grid,
            edge,
            generation: JsonCount(generation),
            population: JsonCount(population),
            engines,
            adapter,
            step_seconds,
            ..
        } = self;
        let engine = engines.join(", ");
        let adapter = adapter.as_ref().map_or(String::new(), |name| format!(" on {name}"));
        format!(
            "generation  {generation}\n\
             population  {population}\n\
             rule        {rule}\n\
             grid        {grid}, {edge}\n\
             engine      {engine}{adapter}\n\
             stepping    {step_seconds:.3} s"
        )
    }
}
