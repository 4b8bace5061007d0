//! `zivot bench`.

mod frames;
mod stage;
mod table;
mod workloads;

use anyhow::{Context, ensure};

use super::engine_choice::{Chosen, open_gpu, with_adapter};
use super::output;
use crate::engine::gpu::{Search, Shape, Tuning};
use crate::engine::{EngineChoice, MemoryLimit};
use crate::gpu::{Gpu, GpuError};
use table::{Measurement, Results};
use workloads::{Timing, WORKLOADS, Workload};

/// The arguments of `zivot bench`.
#[derive(clap::Args)]
pub struct BenchArgs {
    /// Only the workloads whose names contain this; "shapes" is the sweep of kernel shapes
    #[arg(long, value_name = "TEXT")]
    only: Option<String>,
    /// Time the window instead: drawing, an edit, a rule switch, and a key during slow work
    #[arg(long, conflicts_with = "only")]
    frames: bool,
    /// Which engine the window has, for --frames
    #[arg(long, value_enum, default_value_t, requires = "frames")]
    engine: EngineChoice,
    /// Use the adapter whose name contains this
    #[arg(long, value_name = "TEXT")]
    adapter: Option<String>,
    /// Print a JSON array
    #[arg(long)]
    json: bool,
}

#[derive(serde::Serialize)]
struct Rate {
    workload: &'static str,
    engine: &'static str,
    adapter: Option<String>,
    cell_updates_per_second: f64,
    generations_per_second: f64,
    /// Only in the sweep.
    shape: Option<String>,
}

impl Measurement for Rate {
    const HEADING: &str = "workload            engine     billion cells/s  generations/s";

    fn text(&self) -> String {
        let (billions, generations) =
            (self.cell_updates_per_second / 1e9, self.generations_per_second);
        let (Self { workload, engine, .. }, shape) =
            (self, self.shape.as_deref().unwrap_or_default());
        format!("{workload:19} {engine:10} {billions:15.2} {generations:14.0}  {shape}")
    }
}

impl Rate {
    fn new(workload: &Workload, engine: &Chosen, timing: Timing) -> Self {
        Self {
            workload: workload.name,
            engine: engine.name(),
            adapter: engine.adapter(),
            cell_updates_per_second: timing.cell_updates_per_second,
            generations_per_second: timing.generations_per_second,
            shape: None,
        }
    }
}

pub fn bench(args: &BenchArgs) -> anyhow::Result<()> {
    let gpu = match open_gpu(args.adapter.as_deref()) {
        Err(error @ GpuError::NoAdapter) if args.adapter.is_none() && !args.frames => {
            output::tell("warning", &format!("the GPU engine is left out, because {error}"));
            None
        }
        opened => Some(opened.context("the GPU engine cannot start")?),
    };
    match gpu {
        Some(gpu) if args.frames => {
            frames::measure(&gpu, with_adapter(args.engine, args.adapter.as_deref()), args.json)
        }
        gpu => measure_rates(gpu, args),
    }
}

fn measure_rates(gpu: Option<Gpu>, args: &BenchArgs) -> anyhow::Result<()> {
    let only = args.only.as_deref().unwrap_or_default().to_lowercase();
    let is_wanted = |name: &str| name.contains(&only);
    let names = || WORKLOADS.iter().map(|workload| workload.name).chain(["shapes"]);
    ensure!(
        names().any(is_wanted),
        "no workload's name contains {only:?}; they are: {}",
        names().collect::<Vec<_>>().join(", ")
    );
    let mut table = Results::begin(gpu.as_ref(), args.json)?;
    let on_gpu = gpu.clone().map(Box::new).map(Chosen::Gpu);
    let engines: Vec<_> = on_gpu.into_iter().chain([Chosen::Cpu, Chosen::Reference]).collect();
    for workload in WORKLOADS.iter().filter(|workload| is_wanted(workload.name)) {
        let mut population = None;
        for engine in engines.iter().filter(|engine| workload.suits(engine, args.only.is_some())) {
            if let Some(timing) = time_on(engine, workload, None)? {
                check_population(&mut population, timing, workload)?;
                table.add(Rate::new(workload, engine, timing))?;
            }
        }
    }
    if let Some(gpu) = gpu.filter(|_| is_wanted("shapes")) {
        sweep_shapes(&gpu, &mut table)?;
    }
    table.end()
}

/// Reports the cell updates a second of a few workloads, each by its name.
pub fn quick_rates(
    engine: &Chosen,
    mut report: impl FnMut(&str, f64) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let is_card = matches!(engine, Chosen::Gpu(gpu) if !gpu.summary.is_software());
    let names = ["soup 1024", if is_card { "soup 16384" } else { "soup 4096" }, "family range 5"];
    for workload in WORKLOADS.iter().filter(|workload| names.contains(&workload.name)) {
        if let Some(timing) = time_on(engine, workload, None)? {
            report(workload.name, timing.cell_updates_per_second)?;
        }
    }
    Ok(())
}

/// None if the grid is too large for the engine.
fn time_on(
    engine: &Chosen,
    workload: &Workload,
    tuning: Option<Tuning>,
) -> anyhow::Result<Option<Timing>> {
    workload.time(engine.make(MemoryLimit::default(), tuning)?)
}

/// The same search as a long run makes, with every shape reported and the best one last.
fn sweep_shapes(gpu: &Gpu, table: &mut Results<Rate>) -> anyhow::Result<()> {
    let (engine, tuning) = (Chosen::Gpu(Box::new(gpu.clone())), Tuning::for_adapter(&gpu.summary));
    'workloads: for workload in Workload::for_sweeps(gpu.summary.is_software()) {
        let (mut search, mut population) =
            (Search::for_life(&gpu.summary, tuning, workload.grid), None);
        let mut timings: Vec<(Shape, Timing)> = Vec::new();
        let rate =
            |timing, shape| Rate { shape: Some(shape), ..Rate::new(workload, &engine, timing) };
        while let Some(shape) = search.shape_to_try() {
            let Some(timing) = time_on(&engine, workload, Some(tuning.fixed_at(shape)))? else {
                continue 'workloads;
            };
            check_population(&mut population, timing, workload).context(shape)?;
            search.report(timing.cell_updates_per_second);
            table.add(rate(timing, shape.to_string()))?;
            timings.push((shape, timing));
        }
        let mut best = timings.into_iter().filter(|&(shape, _)| shape == search.best());
        return best
            .try_for_each(|(shape, timing)| table.add(rate(timing, format!("best: {shape}"))));
    }
    Ok(())
}

/// A wrong result has no speed.
fn check_population(
    agreed: &mut Option<u64>,
    timing: Timing,
    workload: &Workload,
) -> anyhow::Result<()> {
    let (agreed, found) = (*agreed.get_or_insert(timing.population), timing.population);
    ensure!(agreed == found, "{} ended with {agreed} cells once and {found} now", workload.name);
    Ok(())
}
