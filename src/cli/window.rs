//! `zivot` with no command.

use super::world_args::WorldArgs;
use crate::app::{Desktop, Launch, run_window};
use crate::format::{FormatError, Pattern};
use crate::world::{Document, Origin, Speed};

#[derive(clap::Args)]
pub struct WindowArgs {
    /// Open without running
    #[arg(long)]
    paused: bool,
    /// Generations a second, or max [default: 30, or what suits a built-in pattern]
    #[arg(long, value_name = "GENS_PER_S|max", value_parser = parse_speed)]
    speed: Option<Speed>,
    #[command(flatten)]
    world: WorldArgs,
}

fn parse_speed(text: &str) -> Result<Speed, &'static str> {
    if text.eq_ignore_ascii_case("max") {
        return Ok(Speed::FlatOut);
    }
    let rate = text.parse().ok().filter(|rate: &f64| rate.is_finite() && *rate > 0.0);
    rate.map(Speed::Limited).ok_or("a speed is a number above 0, or max")
}

pub fn open(args: WindowArgs) -> anyhow::Result<()> {
    let needs_colour =
        |error: &anyhow::Error| error.downcast_ref().is_some_and(FormatError::needs_live_colour);
    let (overrides, file) = (args.world.overrides()?, args.world.pattern.as_deref());
    let (document, opening) = match (args.world.open(), file.filter(|path| path.is_file())) {
        // The window asks for it.
        (Err(error), Some(path)) if needs_colour(&error) => (
            Document::of_pattern(Pattern::default(), None, overrides)?,
            Some(Origin::new(path, overrides)),
        ),
        (opened, _) => (opened?, None),
    };
    let launch = Launch {
        document,
        opening,
        memory_limit: args.world.memory_limit(),
        entry: args.world.entry(),
        speed: args.speed,
        paused: args.paused,
        desktop: Desktop::of_user(),
    };
    run_window(launch, args.world.adapter)
}
