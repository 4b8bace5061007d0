//! `zivot search`.

use std::collections::BTreeMap;
use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::census::object_table;
use super::engine_choice::open_gpu;
use super::output::{Stdout, conflict, labelled, tell};
use super::progress::{SoupCounter, is_interrupted};
use super::world_args::{find_rule, parse_steps_up_to};
use crate::analysis::{Haul, Methuselah, Search, SearchDevice, SearchPlan, StateError, searchable};
use crate::grid::{HashSoup, SoupSymmetry};
use crate::number::BigCount;
use crate::rule::Table;
use crate::signals::Interrupted;
use crate::words::{grouped, rounded};
use crate::world::{Origin, Overrides};

const POLL_TIME: Duration = Duration::from_millis(5);
const TIME_BETWEEN_SAVES: Duration = Duration::from_secs(2);
/// The CPU has done so many by the time that a card has opened and compiled.
const SOUPS_WORTH_A_CARD: u64 = 100_000;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum SearchEngine {
    /// Every core, and a graphics card if there is one
    Auto,
    /// Every soup starts on a card or a software adapter
    Gpu,
    /// Every core
    Cpu,
}

/// The arguments of `zivot search`.
#[derive(clap::Args)]
pub struct SearchArgs {
    /// Soup K's seed is this text followed by K [default: the state's, else a random one]
    #[arg(long, value_name = "ROOT", value_parser = parse_root)]
    seed: Option<String>,
    /// How many soups, such as 500, 1e6 or 2^30 [default: until Ctrl+C; with --merge, none]
    #[arg(long, value_name = "N", value_parser = parse_steps_up_to::<{ u64::MAX / 2 }>)]
    soups: Option<u64>,
    /// The number of the first soup
    #[arg(long, value_name = "K", default_value = "0", value_parser = parse_first)]
    first: u64,
    /// A rule of two states on the eight nearest cells [default: the state's, else Life]
    #[arg(long, value_name = "R")]
    rule: Option<String>,
    /// The soups' symmetry, as Catagolue names it [default: the state's, else C1]
    #[arg(long, value_name = "S", value_parser = symmetry_parser(), ignore_case = true)]
    symmetry: Option<SoupSymmetry>,
    #[arg(long, value_enum, default_value = "auto")]
    engine: SearchEngine,
    /// Use the adapter whose name contains this
    #[arg(long, value_name = "TEXT")]
    adapter: Option<String>,
    /// How many threads [default: one a core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Keep the census in this file as it grows, and skip the soups that it already has
    #[arg(long, value_name = "FILE")]
    state: Option<PathBuf>,
    /// Add the states of other searches
    #[arg(long, value_name = "FILE", num_args = 1..)]
    merge: Vec<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

/// It leaves room for any number.
fn parse_root(text: &str) -> Result<String, &'static str> {
    let is_sound = !text.is_empty() && text.len() <= 200 && HashSoup::check_seed(text).is_ok();
    is_sound
        .then(|| text.to_owned())
        .ok_or("a root is 1 to 200 letters, digits or signs of ASCII, without spaces")
}

fn parse_first(text: &str) -> Result<u64, String> {
    if text.parse::<BigCount>().is_ok_and(|it| it.is_zero()) {
        Ok(0)
    } else {
        parse_steps_up_to::<{ u64::MAX / 2 }>(text)
    }
}

fn symmetry_parser() -> impl TypedValueParser<Value = SoupSymmetry> {
    PossibleValuesParser::new(SoupSymmetry::NAMES).try_map(|name| name.parse::<SoupSymmetry>())
}

#[derive(serde::Serialize)]
struct SearchReport<'a> {
    rule: String,
    symmetry: &'static str,
    seed: &'a str,
    seeds: &'a BTreeMap<String, Vec<Range<u64>>>,
    soups: u64,
    objects: u64,
    census: &'a BTreeMap<String, u64>,
    samples: &'a BTreeMap<String, Vec<String>>,
    longest_lived: &'a [Methuselah],
    engine: &'static str,
    seconds: f64,
    soups_per_second: f64,
}

/// The file of `--state`, as it was when it was last read or written.
struct StateFile(Origin);

impl StateFile {
    fn save(&mut self, haul: Haul) -> anyhow::Result<()> {
        let path = &self.0.path.clone();
        ensure!(
            !self.0.has_changed(),
            "{} has been changed by another search; give each its own state, and merge them",
            path.display()
        );
        haul.save(path).with_context(|| format!("{} cannot be written", path.display()))?;
        self.0 = Origin::new(path, Overrides::default());
        Ok(())
    }
}

pub fn search(args: &SearchArgs) -> anyhow::Result<()> {
    if args.engine == SearchEngine::Cpu && args.adapter.is_some() {
        return conflict("--adapter is for the GPU engine");
    }
    let mut file =
        args.state.as_deref().map(|path| StateFile(Origin::new(path, Overrides::default())));
    let haul = starting_haul(args)?;
    let root = args
        .seed
        .clone()
        .or(haul.seeds.keys().next().cloned())
        .unwrap_or_else(SearchPlan::random_root);
    let count = args.soups.unwrap_or(if args.merge.is_empty() { u64::MAX / 2 } else { 0 });
    let threads = args.threads.map_or_else(rayon::current_num_threads, usize::from);
    let plan = SearchPlan { root: root.clone(), numbers: args.first..args.first + count, threads };
    let wanted = haul.missing(&root, plan.numbers.clone()).iter().map(|it| it.end - it.start).sum();
    let mut save = |haul: Haul| file.as_mut().map_or(Ok(()), |file| file.save(haul));
    save(haul.clone())?;

    let counter = SoupCounter::start(args.soups.map(|_| wanted), !args.json);
    let (device, before, started) = (device(args, &haul, wanted)?, haul.soups(), Instant::now());
    let engine = if device.is_some() { "gpu" } else { "cpu" };
    let search = match device {
        Some(device) => Search::start_on(device, haul, plan),
        None => Search::start(haul, plan),
    };
    let (mut saved_at, mut saved) = (started, Ok(()));
    while !search.is_finished() && !is_interrupted() && saved.is_ok() {
        std::thread::sleep(POLL_TIME);
        counter.show(search.soups() - before);
        if args.state.is_some() && saved_at.elapsed() > TIME_BETWEEN_SAVES {
            (saved, saved_at) = (save(search.haul()), Instant::now());
        }
    }
    let ((haul, outcome), seconds) = (search.stop(), started.elapsed().as_secs_f64());
    drop(counter);
    let (saved, done) = (saved.and_then(|()| save(haul.clone())), haul.soups() - before);
    // Whatever went wrong, the work so far is not lost.
    if outcome.is_ok() || done > 0 {
        let Haul { seeds, census, samples, longest_lived, .. } = &haul;
        let report = SearchReport {
            rule: haul.rule().to_string(),
            symmetry: haul.symmetry.name(),
            seed: &root,
            soups: haul.soups(),
            objects: haul.objects(),
            soups_per_second: done as f64 / seconds,
            seeds,
            census,
            samples,
            longest_lived,
            engine,
            seconds,
        };
        Stdout::print(&if args.json {
            serde_json::to_string(&report)?
        } else {
            in_words(&haul, &report)
        })?;
    }
    saved.and(outcome.map_err(Into::into))?;
    if done < wanted { Err(Interrupted::BySignal.into()) } else { Ok(()) }
}

/// The state and those to merge, in one.
fn starting_haul(args: &SearchArgs) -> anyhow::Result<Haul> {
    let mut hauls = Vec::<(&Path, Haul)>::new();
    for path in args.state.iter().chain(&args.merge) {
        match Haul::load(path) {
            Err(StateError::Io(error))
                if error.kind() == io::ErrorKind::NotFound && !args.merge.contains(path) => {}
            loaded => hauls.push((path, loaded.context(path.display().to_string())?)),
        }
    }
    let first = hauls.first().map(|(_, haul)| haul);
    let table = match &args.rule {
        Some(text) => {
            let found = find_rule(text, None).with_context(|| format!("rule {text:?}"))?;
            ensure!(found.grid.is_none(), "soups run on the open plane, so the rule takes no grid");
            searchable(&found.rule)?
        }
        None => first.map_or(Table::LIFE, |haul| haul.table),
    };
    let mut all =
        Haul::new(table, args.symmetry.or(first.map(|it| it.symmetry)).unwrap_or(SoupSymmetry::C1));
    for (path, haul) in hauls {
        all.merge(haul).context(path.display().to_string())?;
    }
    Ok(all)
}

/// Naming an adapter asks for the GPU engine.
fn device(args: &SearchArgs, haul: &Haul, soups: u64) -> anyhow::Result<Option<SearchDevice>> {
    if args.engine == SearchEngine::Gpu || args.adapter.is_some() {
        let gpu = open_gpu(args.adapter.as_deref()).context("the GPU engine cannot start")?;
        return Ok(Some(SearchDevice::new(&gpu, haul, false)?));
    }
    let may_help = args.engine == SearchEngine::Auto && soups >= SOUPS_WORTH_A_CARD;
    let card =
        may_help.then(|| open_gpu(None).ok()).flatten().filter(|it| !it.summary.is_software());
    Ok(card.and_then(|card| {
        SearchDevice::new(&card, haul, true).inspect_err(|it| tell("warning", &it.to_string())).ok()
    }))
}

fn in_words(haul: &Haul, report: &SearchReport<'_>) -> String {
    let soup = |seed: &String| haul.soup(seed.clone()).to_string();
    let sample = |code: &str| haul.samples[code].first().map(soup).unwrap_or_default();
    let table = object_table(
        haul.table,
        "first in",
        haul.rarest_first().into_iter().map(|(code, count)| (code, count, sample(code))),
    );
    let roots = Vec::from_iter(haul.seeds.keys().map(String::as_str)).join(", ");
    let facts = [
        ("search", haul.subject()),
        ("seed", roots),
        ("soups", grouped(report.soups)),
        ("objects", grouped(report.objects)),
    ];
    let rate = Some(report.soups_per_second)
        .filter(|&it| it > 0.0)
        .map(|it| ("rate", format!("{} soups a second", rounded(it))));
    let longest = (0..3).zip(&haul.longest_lived).map(|(rank, it)| {
        (
            if rank == 0 { "longest" } else { "" },
            format!("{} generations, {}", grouped(it.lifespan), soup(&it.seed)),
        )
    });
    table + &labelled(facts.into_iter().chain(rate).chain(longest))
}
