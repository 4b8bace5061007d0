//! `zivot` with no command.

use std::path::PathBuf;

use super::engine_choice::with_adapter;
use super::source::Source;
use super::world_args::WorldArgs;
use crate::app::{Desktop, Launch, run_window};
use crate::engine::EngineChoice;
use crate::format::{FormatError, Pattern};
use crate::script::is_script;
use crate::session::{Opening, Speed};
use crate::world::{Document, Origin};

/// The arguments of `zivot` with no command.
#[derive(clap::Args)]
pub struct WindowArgs {
    /// Open without running
    #[arg(long)]
    paused: bool,
    /// Generations a second, or max [default: 30, or what suits a built-in pattern]
    #[arg(long, value_name = "GENS_PER_S|max", value_parser = parse_speed)]
    speed: Option<Speed>,
    /// Which engine steps
    #[arg(long, value_enum, default_value_t)]
    engine: EngineChoice,
    #[command(flatten)]
    world: WorldArgs,
    /// More patterns, each in a tab of its own
    #[arg(help_heading = "Arguments")]
    more: Vec<PathBuf>,
}

fn parse_speed(text: &str) -> Result<Speed, &'static str> {
    if text.eq_ignore_ascii_case("max") {
        return Ok(Speed::FlatOut);
    }
    let rate = text.parse().ok().filter(|rate: &f64| rate.is_finite() && *rate > 0.0);
    rate.map(Speed::Limited).ok_or("a speed is a number above 0, or max")
}

pub fn open(args: WindowArgs) -> anyhow::Result<()> {
    #[cfg(windows)]
    crate::console::leave_own_console();
    let outcome = launch(args);
    #[cfg(windows)]
    outcome.as_ref().err().into_iter().for_each(crate::console::show_if_unseen);
    outcome
}

fn launch(args: WindowArgs) -> anyhow::Result<()> {
    let needs_choice = |error: &anyhow::Error| {
        let is_open = |it: &FormatError| {
            it.needs_live_colour()
                || matches!(it, FormatError::ManyPatterns(_) | FormatError::OnlyScripts)
        };
        error.downcast_ref().is_some_and(is_open)
    };
    let (overrides, mut openings, mut unread) = (args.world.overrides()?, Vec::new(), Vec::new());
    let opening = |document, entry| Opening::Document(Box::new(document), entry);
    for source in args.world.pattern.iter().chain(&args.more).map(|path| Source(path)) {
        if is_script(source.0) && source.0.is_file() {
            unread.push(Origin::new(source.0, overrides.clone()));
            continue;
        }
        match source.open(&overrides) {
            // The window asks for it.
            Err(error) if needs_choice(&error) && source.0.is_file() => {
                unread.push(Origin::new(source.0, overrides.clone()))
            }
            opened => openings.push((source.label(), opening(opened?, source.entry()))),
        }
    }
    let paused = args.paused || (openings.is_empty() && !unread.is_empty());
    if args.world.pattern.is_none() {
        openings.push(("the soup".to_owned(), opening(args.world.open()?, None)));
    } else if openings.is_empty() {
        let empty = Document::of_pattern(Pattern::default(), None, &overrides)?;
        openings.push(("an empty grid".to_owned(), opening(empty, None)));
    }
    let launch = Launch {
        openings,
        unread,
        engine: with_adapter(args.engine, args.world.machine.adapter.as_deref()),
        memory_limit: args.world.machine.memory_limit(),
        speed: args.speed,
        paused,
        desktop: Desktop::of_user(),
    };
    run_window(launch, args.world.machine.adapter)
}
