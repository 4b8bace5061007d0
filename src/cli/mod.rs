//! The command line, one file a subcommand.

mod bench;
mod census;
mod collide;
mod convert;
mod doctor;
mod engine_choice;
mod identify;
mod info;
mod list;
mod manual;
mod output;
mod predecessor;
mod progress;
mod render;
mod run;
mod script;
mod search;
mod source;
mod window;
mod world_args;

use std::env;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::app::Desktop;
use crate::engine::gpu::keep_shapes_in;
use crate::rule::RuleFinder;
use crate::signals::Interrupted;

/// Conway's Game of Life and its relatives, on the GPU. With no command, opens the window.
#[derive(Parser)]
#[command(name = "zivot", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<CliCommand>,
    #[command(flatten)]
    window: window::WindowArgs,
    /// A folder of .rule files, to look in before those in ZIVOT_RULES and your own rules folder
    #[arg(long, value_name = "DIR", global = true, value_parser = parse_folder)]
    rules: Vec<PathBuf>,
}

fn parse_folder(text: &str) -> Result<PathBuf, &'static str> {
    Some(PathBuf::from(text)).filter(|path| path.is_dir()).ok_or("there is no such folder")
}

fn rule_folders(given: Vec<PathBuf>) -> Vec<PathBuf> {
    let listed = env::var_os("ZIVOT_RULES").unwrap_or_default();
    let listed = env::split_paths(&listed).filter(|path| !path.as_os_str().is_empty());
    given.into_iter().chain(listed).chain(Desktop::of_user().rules_folder()).collect()
}

#[derive(Subcommand)]
enum CliCommand {
    /// Step a pattern or a soup with no window
    Run(Box<run::RunArgs>),
    /// Draw a pattern as a PNG or an animated GIF
    Render(Box<render::RenderArgs>),
    /// Describe patterns without running them
    Info(info::InfoArgs),
    /// Rewrite a pattern in another format
    Convert(convert::ConvertArgs),
    /// Say what kind of pattern this is, by running it
    Identify(identify::IdentifyArgs),
    /// Find a pattern that steps to this one, or prove that there is none
    Predecessor(predecessor::PredecessorArgs),
    /// Run soups until they settle, and count the objects that come out
    Search(search::SearchArgs),
    /// Count the objects in a pattern or a soup
    Census(Box<census::CensusArgs>),
    /// Fire a ship at a pattern on every lane and in every phase, and list the outcomes
    Collide(collide::CollideArgs),
    /// Run a Lua script with no window
    Script(Box<script::ScriptArgs>),
    /// List the built-in patterns, the named rules, or this machine's adapters
    List(list::ListArgs),
    /// Measure every engine on this machine
    Bench(bench::BenchArgs),
    /// Test each graphics adapter, and print a report to put in a bug
    Doctor(doctor::DoctorArgs),
    /// Print completions for a shell
    Completions(manual::CompletionsArgs),
    /// Write the manual pages
    Man(manual::ManArgs),
}

/// Runs the `zivot` program on this process's arguments.
///
/// The exit code is 0 when done, 1 when the input or the machine was at fault, 2 for wrong usage,
/// and 130 for a run that was interrupted.
pub fn main() -> ExitCode {
    // Nothing is logged unless RUST_LOG asks for it.
    env_logger::Builder::from_env(env_logger::Env::new().default_filter_or("off")).try_init().ok();
    log::info!("zivot {}", env!("CARGO_PKG_VERSION"));
    let cli = Cli::parse();
    RuleFinder::set_program_folders(rule_folders(cli.rules));
    Desktop::shapes_file().into_iter().for_each(keep_shapes_in);
    let outcome = match cli.command {
        Some(CliCommand::Run(args)) => run::run(&args),
        Some(CliCommand::Render(args)) => render::render(&args),
        Some(CliCommand::Info(args)) => info::info(&args),
        Some(CliCommand::Convert(args)) => convert::convert(&args),
        Some(CliCommand::Identify(args)) => identify::identify(&args),
        Some(CliCommand::Predecessor(args)) => predecessor::predecessor(&args),
        Some(CliCommand::Search(args)) => search::search(&args),
        Some(CliCommand::Census(args)) => census::census(&args),
        Some(CliCommand::Collide(args)) => collide::collide(&args),
        Some(CliCommand::Script(args)) => script::script(&args),
        Some(CliCommand::List(args)) => list::list(&args),
        Some(CliCommand::Bench(args)) => bench::bench(&args),
        Some(CliCommand::Doctor(args)) => doctor::doctor(&args),
        Some(CliCommand::Completions(args)) => manual::completions(&args, Cli::command()),
        Some(CliCommand::Man(args)) => manual::man(&args, Cli::command()),
        None => window::open(cli.window),
    };
    let Err(error) = outcome else {
        return ExitCode::SUCCESS;
    };
    if let Some(usage) = error.downcast_ref::<clap::Error>() {
        usage.exit();
    }
    if error.is::<Interrupted>() {
        output::tell("note", &format!("{error:#}"));
        // As a shell reports SIGINT.
        return ExitCode::from(130);
    }
    if !error.is::<output::AlreadyTold>() {
        output::tell("error", &format!("{error:#}"));
    }
    ExitCode::FAILURE
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_arguments_are_consistent() {
        <super::Cli as clap::CommandFactory>::command().debug_assert();
    }
}
