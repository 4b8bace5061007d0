//! `zivot info`.

use std::path::PathBuf;

use anyhow::ensure;
use serde_json::value::RawValue;

use super::output::{self, Stdout};
use super::source::{PictureArgs, Source};
use crate::format::{Summary, printable};
use crate::grid::Edge;
use crate::rule::Rule;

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

/// The numbers may have any length.
#[derive(serde::Serialize)]
struct Description<'a> {
    path: &'a str,
    format: &'static str,
    name: Option<&'a str>,
    rule: String,
    width: Box<RawValue>,
    height: Box<RawValue>,
    population: Box<RawValue>,
}

#[derive(serde::Serialize)]
struct Failure<'a> {
    path: &'a str,
    error: &'a str,
}

pub fn info(args: &InfoArgs) -> anyhow::Result<()> {
    let (mut failures, mut separator) = (0, "");
    for argument in &args.patterns {
        let (source, path) = (Source(argument), &argument.to_string_lossy());
        match source.summarise(args.picture.overrides()) {
            Ok(summary) if args.json => Stdout::print(&in_json(path, &summary)?)?,
            Ok(summary) => {
                Stdout::print(&format!("{separator}{}", in_words(path, &summary)))?;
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

fn in_json(
    path: &str,
    Summary { pattern, sides, population }: &Summary,
) -> serde_json::Result<String> {
    serde_json::to_string(&Description {
        path,
        format: pattern.format.id(),
        name: pattern.notes.name.as_deref(),
        rule: pattern.rule.unwrap_or(Rule::LIFE).to_string(),
        width: RawValue::from_string(sides[0].to_string())?,
        height: RawValue::from_string(sides[1].to_string())?,
        population: RawValue::from_string(population.to_string())?,
    })
}

fn in_words(
    path: &str,
    Summary { pattern, sides: [width, height], population }: &Summary,
) -> String {
    let grid = pattern.grid.filter(|grid| grid.edge() != Edge::Open);
    let facts = [
        ("path", Some(printable(path))),
        ("format", Some(pattern.format.id().to_owned())),
        ("name", pattern.notes.name.clone()),
        ("author", pattern.notes.author.clone()),
        ("rule", Some(pattern.rule.unwrap_or(Rule::LIFE).to_string())),
        ("grid", grid.map(|grid| format!("{grid}, {}", grid.edge().name()))),
        ("generation", (pattern.generation > 0).then(|| pattern.generation.to_string())),
        ("size", Some(format!("{width}×{height}"))),
        ("population", Some(population.to_string())),
    ];
    let facts = facts.into_iter().filter_map(|(label, fact)| Some((label, fact?)));
    let comments =
        ["comments"].into_iter().chain(std::iter::repeat("")).zip(pattern.notes.comments.clone());
    output::labelled(facts.chain(comments))
}
