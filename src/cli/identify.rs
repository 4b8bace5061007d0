//! `zivot identify`.

use std::collections::BTreeMap;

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

#[derive(serde::Serialize)]
struct IdentifyReport {
    category: &'static str,
    period: Option<u64>,
    dx: Option<i64>,
    dy: Option<i64>,
    speed: Option<String>,
    lifespan: Option<u64>,
    final_population: Option<u64>,
    apgcode: Option<String>,
    census: Option<BTreeMap<String, u64>>,
    evidence: String,
}

pub fn identify(args: &IdentifyArgs) -> anyhow::Result<()> {
    let scene = args.pattern.open()?.scene;
    let identity = analysis::identify(&scene, args.max_generations, &Progress::default())?;
    Stdout::print(&if args.json { in_json(identity)? } else { in_words(&identity) })
}

fn in_json(identity: Identity) -> serde_json::Result<String> {
    let Identity { category, motion, lifespan, final_population, apgcode, census, evidence } =
        identity;
    let shift = motion.filter(|motion| motion.moves()).map(|motion| motion.shift);
    serde_json::to_string(&IdentifyReport {
        category: category.id(),
        period: motion.map(|motion| motion.period),
        dx: shift.map(|shift| shift.x),
        dy: shift.map(|shift| shift.y),
        speed: motion.and_then(|motion| motion.speed()),
        lifespan,
        final_population,
        apgcode,
        census,
        evidence,
    })
}

fn in_words(identity: &Identity) -> String {
    let facts = [("kind", identity.headline())].into_iter().chain(identity.details());
    labelled(facts.chain([("evidence", identity.evidence.clone())]))
}
