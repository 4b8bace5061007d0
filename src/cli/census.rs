//! `zivot census`.

use std::collections::BTreeMap;

use super::engine_choice::RunEngine;
use super::output::{JsonCount, Stdout, labelled};
use super::progress::{Stepping, until_interrupted};
use super::world_args::WorldArgs;
use crate::analysis::{Census, Sightings, name_in, searchable};
use crate::number::BigCount;
use crate::rule::Table;
use crate::session::Session;
use crate::words::grouped;

/// A longer apgcode pushes the rest of its own row along.
const WIDEST_CODE: usize = 46;

/// The arguments of `zivot census`.
#[derive(clap::Args)]
pub struct CensusArgs {
    /// Step this many first, such as 500, 1e6 or 2^60
    #[arg(long, value_name = "N", default_value = "0")]
    generations: BigCount,
    /// What to step with
    #[arg(long, value_enum, default_value = "auto")]
    engine: RunEngine,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    world: WorldArgs,
}

#[derive(serde::Serialize)]
struct CensusReport<'a> {
    rule: String,
    generation: JsonCount,
    objects: u64,
    census: BTreeMap<&'a str, u64>,
    /// The top-left cells of the first few of each.
    places: BTreeMap<&'a str, Vec<[i64; 2]>>,
    active_cells: u64,
    settled: bool,
}

pub fn census(args: &CensusArgs) -> anyhow::Result<()> {
    let document = args.world.open()?;
    let table = searchable(&document.scene.rule)?;
    let chosen = args.engine.choose(
        args.world.machine.adapter.as_deref(),
        &document.scene,
        &args.generations,
    )?;
    let mut session =
        Session::headless(chosen.make(args.world.machine.memory_limit(), None)?, document)?;
    if !args.generations.is_zero() {
        Stepping::start(args.generations.clone(), !args.json)
            .advance(&mut session, &args.generations)?;
    }
    let scene = session.world().scene()?;
    let census = until_interrupted(move |progress| Census::take(&scene, progress))?;
    let (rows, world) = (census.rarest_first(), session.world());
    let places = |it: &Sightings| {
        Vec::from_iter(
            it.places
                .iter()
                .take(5)
                .map(|place| world.grid().wrapped(place.top_left).coordinates()),
        )
    };
    if args.json {
        return Stdout::print(&serde_json::to_string(&CensusReport {
            rule: world.rule().to_string(),
            generation: JsonCount(world.generation().clone()),
            objects: census.total(),
            census: rows.iter().map(|&(code, it)| (code, it.count)).collect(),
            places: rows.iter().map(|&(code, it)| (code, places(it))).collect(),
            active_cells: census.active_cells,
            settled: census.has_settled,
        })?);
    }
    let first = |it| places(it).first().map(|[x, y]| format!("{x}, {y}")).unwrap_or_default();
    let facts = [
        ("generation", world.generation().in_brief()),
        ("objects", grouped(census.total())),
        ("active", format!("{} cells", grouped(census.active_cells))),
        ("settled", if census.has_settled { "yes" } else { "no" }.to_owned()),
    ];
    let table =
        object_table(table, "first at", rows.iter().map(|&(code, it)| (code, it.count, first(it))));
    Stdout::print(&(table + &labelled(facts.into_iter())))
}

/// Each row has a code, its count and one more fact. A blank line follows; with no rows it is empty.
pub fn object_table<'a>(
    table: Table,
    heading: &str,
    rows: impl Iterator<Item = (&'a str, u64, String)>,
) -> String {
    let rows = rows.map(|(code, count, more)| {
        [grouped(count), code.to_owned(), name_in(table, code).unwrap_or_default().to_owned(), more]
    });
    let rows = Vec::from_iter(
        [["count", "apgcode", "name", heading].map(str::to_owned)].into_iter().chain(rows),
    );
    let widest = |column: usize| {
        rows.iter().map(|row| row[column].len()).filter(|&it| it <= WIDEST_CODE).max()
    };
    let [counts, codes, names] = [0, 1, 2].map(|column| widest(column).unwrap_or(0));
    let line = |[count, code, name, more]: &[String; 4]| {
        format!("{count:>counts$}  {code:codes$}  {name:names$}  {more}\n")
    };
    if rows.len() > 1 { String::from_iter(rows.iter().map(line)) + "\n" } else { String::new() }
}
