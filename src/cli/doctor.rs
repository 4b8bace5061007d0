//! `zivot doctor`.

use std::env::consts::{ARCH, OS};

use anyhow::ensure;

use super::bench::quick_rates;
use super::engine_choice::Chosen;
use super::output::Stdout;
use crate::analysis::SearchDevice;
use crate::engine::EngineError;
use crate::engine::gpu::test_every_kernel;
use crate::gpu::{AdapterSummary, Gpu, headless_adapters};

/// The arguments of `zivot doctor`.
#[derive(clap::Args)]
pub struct DoctorArgs {
    /// Only the adapters whose names contain this
    #[arg(long, value_name = "TEXT")]
    adapter: Option<String>,
}

pub fn doctor(args: &DoctorArgs) -> anyhow::Result<()> {
    let adapters = headless_adapters(args.adapter.as_deref());
    Stdout::print(&format!("Zivot {} on {OS}, {ARCH}", env!("CARGO_PKG_VERSION")))?;
    Stdout::print(&format!("\nCPU: {} threads", rayon::current_num_threads()))?;
    print_rates(&Chosen::Cpu)?;
    let mut faults = 0;
    for adapter in adapters? {
        Stdout::print(&format!("\n{}", describe(&AdapterSummary::of(&adapter))))?;
        if let Err(error) = examine(adapter) {
            faults += 1;
            Stdout::print(&format!("  FAILED  {error:#}"))?;
        }
    }
    ensure!(faults == 0, "not every adapter is sound; please put this report in a bug");
    Ok(())
}

fn describe(adapter: &AdapterSummary) -> String {
    let AdapterSummary { name, vendor, backend, driver, max_texture_side, .. } = adapter;
    let subgroups = adapter
        .subgroup_sizes
        .map_or("none".to_owned(), |[fewest, most]| format!("{fewest} to {most} lanes"));
    let timestamps = if adapter.has_timestamps { "yes" } else { "no" };
    format!(
        "Adapter: {name} ({}, vendor {vendor:#06x})\n  \
         driver: {driver}, through {backend}\n  \
         subgroups: {subgroups}; timestamps: {timestamps}; textures: up to {max_texture_side}",
        adapter.kind()
    )
}

fn examine(adapter: wgpu::Adapter) -> anyhow::Result<()> {
    let (gpu, mut wrong) = (Gpu::on_best(adapter)?, 0);
    let mut report = |name: &str, outcome: Result<(), EngineError>| {
        wrong += usize::from(outcome.is_err());
        let line = outcome.map_or_else(
            |error| format!("  FAILED  {name}: {error}"),
            |()| format!("  ok      {name}"),
        );
        // The next line that must be printed meets the same error.
        Stdout::print(&line).ok();
    };
    test_every_kernel(&gpu, &mut report)?;
    report("soup search", SearchDevice::test(&gpu));
    ensure!(wrong == 0, "{wrong} of the self-tests");
    print_rates(&Chosen::Gpu(Box::new(gpu)))
}

fn print_rates(engine: &Chosen) -> anyhow::Result<()> {
    quick_rates(engine, |workload, rate| {
        Stdout::print(&format!("  {workload}: {:.2} billion cells a second", rate / 1e9))
    })
}
