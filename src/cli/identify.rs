//! `zivot identify`.

use super::output::{Stdout, labelled};
use super::world_args::{PatternArgs, parse_steps_up_to};
use crate::analysis::{self, Identity};
use crate::progress::Progress;

/// The arguments of `zivot identify`.
#[derive(clap::Args)]
pub struct IdentifyArgs {
    #[command(flatten)]
    pattern: PatternArgs,
    /// Say unknown after this many [default: 1000000, or fewer for a busy pattern]
    #[arg(long, value_name = "N", value_parser = parse_steps_up_to::<{ analysis::MAX_GENERATIONS }>)]
    max_generations: Option<u64>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub fn identify(args: &IdentifyArgs) -> anyhow::Result<()> {
    let scene = args.pattern.open()?.scene;
    let identity = analysis::identify(&scene, args.max_generations, &Progress::default())?;
    Stdout::print(&if args.json {
        serde_json::to_string(&identity.report())?
    } else {
        in_words(&identity)
    })
}

fn in_words(identity: &Identity) -> String {
    let facts = [("kind", identity.headline())].into_iter().chain(identity.details());
    labelled(facts.chain([("evidence", identity.evidence.clone())]))
}
