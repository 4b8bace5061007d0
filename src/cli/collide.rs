//! `zivot collide`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::output::{Stdout, labelled};
use super::source::Source;
use super::world_args::PatternArgs;
use crate::analysis::{self, Reaction, census_in_words, searchable};
use crate::format::clipboard_text;
use crate::grid::{Cells, Clip};
use crate::progress::Progress;
use crate::rule::{Rule, RuleAndGrid};
use crate::words::grouped;
use crate::world::Overrides;

/// The arguments of `zivot collide`.
#[derive(clap::Args)]
pub struct CollideArgs {
    #[command(flatten)]
    target: PatternArgs,
    /// The spaceship to fire at it, named in the same way
    #[arg(default_value = "glider")]
    ship: PathBuf,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

#[derive(serde::Serialize)]
struct CollideReport<'a> {
    rule: String,
    collisions: usize,
    outcomes: Vec<OutcomeReport<'a>>,
}

#[derive(serde::Serialize)]
struct OutcomeReport<'a> {
    census: &'a BTreeMap<String, u64>,
    lifespan: Option<u64>,
    collisions: Vec<String>,
}

pub fn collide(args: &CollideArgs) -> anyhow::Result<()> {
    let target = args.target.open()?.scene;
    let table = searchable(&target.rule)?;
    let rule = RuleAndGrid { rule: Rule::of_table(table), grid: None };
    let in_rule = Overrides { rule: Some(rule.rule.clone()), ..Overrides::default() };
    let ship = Source(&args.ship).open(&in_rule)?.scene.start.drawn;
    let reactions = analysis::collide(&target, &ship, &Progress::default())?;
    let count = reactions.iter().map(|it| it.collisions.len()).sum();
    let rle = |cells: &Cells| {
        cells
            .bounds()
            .map(|it| clipboard_text(&Clip::of(cells, it), rule.clone()))
            .unwrap_or_default()
    };
    if args.json {
        let outcomes = Vec::from_iter(reactions.iter().map(
            |Reaction { census, lifespan, collisions, .. }| OutcomeReport {
                census,
                lifespan: *lifespan,
                collisions: collisions.iter().map(rle).collect(),
            },
        ));
        return Stdout::print(&serde_json::to_string(&CollideReport {
            rule: rule.to_string(),
            collisions: count,
            outcomes,
        })?);
    }
    let row = |it: &Reaction| {
        let (lifespan, example) =
            (it.lifespan.map(grouped).unwrap_or_default(), rle(&it.collisions[0]));
        let (outcome, example) =
            (census_in_words(table, &it.census), String::from_iter(example.lines().skip(1)));
        format!("{:>4}  {lifespan:>8}  {outcome}\n{:16}{example}\n", it.collisions.len(), "")
    };
    let facts = [("collisions", grouped(count)), ("outcomes", grouped(reactions.len()))];
    Stdout::print(&format!(
        "ways  lifespan  outcome\n{}\n{}",
        String::from_iter(reactions.iter().map(row)),
        labelled(facts.into_iter())
    ))
}
