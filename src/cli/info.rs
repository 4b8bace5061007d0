//! `zivot info`.

use std::path::{Path, PathBuf};

use anyhow::ensure;

use super::output::{self, JsonCount, Stdout};
use super::source::{PictureArgs, Source};
use crate::format::{Bundle, Pattern, printable};
use crate::grid::{Edge, Grid};
use crate::number::BigCount;
use crate::rule::{Rule, suffix_of};

/// The arguments of `zivot info`.
#[derive(clap::Args)]
pub struct InfoArgs {
    /// Files, - for standard input, names from `zivot list patterns`, or apgcodes
    #[arg(required = true, value_name = "PATTERN")]
    patterns: Vec<PathBuf>,
    /// Print a JSON object for each, one a line
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    picture: PictureArgs,
}

#[derive(serde::Serialize)]
struct Description<'a> {
    path: &'a str,
    format: &'static str,
    name: Option<&'a str>,
    rule: String,
    width: JsonCount,
    height: JsonCount,
    population: JsonCount,
}

#[derive(serde::Serialize)]
struct Failure<'a> {
    path: &'a str,
    error: &'a str,
}

pub fn info(args: &InfoArgs) -> anyhow::Result<()> {
    let (mut failures, mut separator) = (0, "");
    for argument in args.patterns.iter().flat_map(|path| patterns_at(path)) {
        let (source, path) = (Source(&argument), &argument.to_string_lossy());
        match source.pattern(&args.picture.overrides()) {
            Ok(pattern) if args.json => Stdout::print(&in_json(path, &pattern)?)?,
            Ok(pattern) => {
                Stdout::print(&format!("{separator}{}", in_words(path, &pattern)))?;
                separator = "\n";
            }
            Err(error) => {
                let error = &format!("{error:#}");
                output::tell("error", &format!("{}: {error}", source.label()));
                if args.json {
                    Stdout::print(&serde_json::to_string(&Failure { path, error })?)?;
                }
                failures += 1;
            }
        }
    }
    ensure!(failures == 0, output::AlreadyTold);
    Ok(())
}

/// A bundle of several patterns stands for them all.
fn patterns_at(path: &Path) -> Vec<PathBuf> {
    let bundle = Some(path).filter(|path| path.is_file());
    match bundle.and_then(|path| Bundle::open(path).ok()).map(|bundle| bundle.patterns()) {
        Some(members) if members.len() > 1 => members.iter().map(|it| path.join(it)).collect(),
        _ => vec![path.to_owned()],
    }
}

fn sides_of(pattern: &Pattern) -> [BigCount; 2] {
    pattern.cells.exact_bounds().map(|bounds| bounds.sides()).unwrap_or_default()
}

fn in_json(path: &str, pattern: &Pattern) -> serde_json::Result<String> {
    let [width, height] = sides_of(pattern).map(JsonCount);
    serde_json::to_string(&Description {
        path,
        format: pattern.format.id(),
        name: pattern.notes.name.as_deref(),
        rule: pattern.rule.clone().unwrap_or(Rule::LIFE).to_string(),
        width,
        height,
        population: JsonCount(pattern.cells.exact_population()),
    })
}

fn in_words(path: &str, pattern: &Pattern) -> String {
    let ([width, height], population) = (sides_of(pattern), pattern.cells.exact_population());
    let grid = pattern.grid.filter(|grid| grid.edge() != Edge::Open);
    let describe = |grid: Grid| match grid.edge() {
        Edge::Joined(join) => format!("{grid}, {} ({})", join.name(), suffix_of(grid)),
        edge => format!("{grid}, {}", edge.name()),
    };
    let facts = [
        ("path", Some(printable(path))),
        ("format", Some(pattern.format.id().to_owned())),
        ("name", pattern.notes.name.clone()),
        ("author", pattern.notes.author.clone()),
        ("rule", Some(pattern.rule.clone().unwrap_or(Rule::LIFE).to_string())),
        ("grid", grid.map(describe)),
        ("generation", (pattern.generation > 0).then(|| pattern.generation.to_string())),
        ("size", Some(format!("{width}×{height}"))),
        ("population", Some(population.to_string())),
    ];
    let facts = facts.into_iter().filter_map(|(label, fact)| Some((label, fact?)));
    let comments =
        ["comments"].into_iter().chain(std::iter::repeat("")).zip(pattern.notes.comments.clone());
    output::labelled(facts.chain(comments))
}
