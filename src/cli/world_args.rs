//! The options that describe a world, shared by the window and the commands.

use std::path::{Path, PathBuf};

use anyhow::Context;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::source::{PictureArgs, Source};
use crate::engine::MemoryLimit;
use crate::export::Crop;
use crate::grid::{Edge, Point, Rect, Size, Soup};
use crate::number::BigCount;
use crate::rule::{RuleAndGrid, RuleError, RuleFinder, split_suffix};
use crate::world::{Document, Overrides};

/// The arguments that describe a world.
#[derive(clap::Args)]
#[command(next_help_heading = "World")]
pub struct WorldArgs {
    /// A file, - for standard input, a name from `zivot list patterns`, an apgcode, or soup:SEED [default: a soup]
    #[arg(help_heading = "Arguments")]
    pub pattern: Option<PathBuf>,
    /// B3/S23, B2-a/S12, 345/2/4, another notation, a name or a .rule file, perhaps with a grid such as :T100,80 [default: the file's, else Life]
    #[arg(long, value_name = "R")]
    rule: Option<String>,
    /// The grid's width and height, or one number for a square [default: the file's, else 2048]
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,
    /// What lies past the grid's edges [default: the file's; open for a pattern with no size; else torus]
    #[arg(long, value_parser = edge_parser())]
    edge: Option<Edge>,
    /// Fill the grid at random, with this share of live cells, 0 to 1 [default: 0.5]
    #[arg(long, value_name = "D", value_parser = parse_density, conflicts_with = "pattern")]
    soup: Option<f64>,
    /// Which soup; the same seed always gives the same cells [default: 1]
    #[arg(long, value_name = "N", conflicts_with = "pattern")]
    seed: Option<u64>,
    #[command(flatten)]
    pub machine: MachineArgs,
    #[command(flatten)]
    picture: PictureArgs,
}

/// The arguments that say what of the machine to use.
#[derive(clap::Args)]
pub struct MachineArgs {
    /// The most memory that HashLife or the cells of an open grid may take, in MiB [default: a third of the machine's]
    #[arg(long, value_name = "MIB", value_parser = clap::value_parser!(u64).range(1..))]
    max_memory: Option<u64>,
    /// Use the adapter whose name contains this
    #[arg(long, value_name = "TEXT")]
    pub adapter: Option<String>,
}

impl MachineArgs {
    pub fn memory_limit(&self) -> MemoryLimit {
        self.max_memory.map_or_else(MemoryLimit::default, |mebibytes| MemoryLimit { mebibytes })
    }
}

fn edge_parser() -> impl TypedValueParser<Value = Edge> {
    PossibleValuesParser::new(Edge::ALL.map(Edge::name))
        .map(|name| Edge::named(&name).unwrap_or_default())
}

fn parse_density(text: &str) -> Result<f64, &'static str> {
    let density = text.parse().ok().filter(|density| (0.0..=1.0).contains(density));
    density.ok_or("a density is a number from 0 to 1, such as 0.35")
}

/// A rectangle, or `all` for the box around the live cells.
pub fn parse_crop(text: &str) -> Result<Crop, &'static str> {
    let numbers = text.split(',').map(|it| it.trim().parse::<i32>()).collect::<Result<Vec<_>, _>>();
    match numbers.as_deref() {
        _ if text == "all" => Ok(Crop::Pattern),
        Ok(&[x, y, width @ (1..), height @ (1..)]) => Ok(Crop::Area(Rect {
            top_left: Point::new(x.into(), y.into()),
            size: Size::new(width as u64, height as u64),
        })),
        _ => Err("give `all`, or the left, the top, the width and the height, such as -5,0,20,10"),
    }
}

/// For a count of generations from 1 up.
pub fn parse_steps(text: &str) -> Result<BigCount, String> {
    let count = text.parse::<BigCount>().map_err(|error| error.to_string())?;
    if count.is_zero() { Err("it must be at least 1".to_owned()) } else { Ok(count) }
}

/// The same up to a limit.
pub fn parse_steps_up_to<const MOST: u64>(text: &str) -> Result<u64, String> {
    let count = parse_steps(text)?;
    if count > MOST { Err(format!("it may be at most {MOST}")) } else { Ok(count.saturating_u64()) }
}

impl WorldArgs {
    pub fn open(&self) -> anyhow::Result<Document> {
        let (overrides, usual) = (self.overrides()?, Soup::default());
        let soup = Soup {
            density: self.soup.unwrap_or(usual.density),
            seed: self.seed.unwrap_or(usual.seed),
        };
        match &self.pattern {
            Some(argument) => Source(argument).open(&overrides),
            None => Ok(Document::of_soup(soup, &overrides)),
        }
    }

    pub fn overrides(&self) -> anyhow::Result<Overrides> {
        let for_reading =
            reading_overrides(self.rule.as_deref(), self.pattern.as_deref(), &self.picture)?;
        Ok(Overrides { size: self.size, edge: self.edge, ..for_reading })
    }
}

/// A notation, a name, or the path of a rule file, each perhaps with a grid's suffix.
pub fn find_rule(text: &str, pattern: Option<&Path>) -> Result<RuleAndGrid, RuleError> {
    let is_file = |text: &str| RuleFinder::is_rule_path(Path::new(text));
    // A Windows path has a colon of its own.
    let suffix = text.rfind(':').filter(|&at| is_file(&text[..at])).unwrap_or(text.len());
    let (path, suffix) = text.split_at(suffix);
    if is_file(path) {
        return Ok(RuleAndGrid {
            rule: RuleFinder::read(Path::new(path))?,
            grid: split_suffix(suffix)?.1,
        });
    }
    pattern.map(|it| Source(it).rules()).unwrap_or_default().find_with_grid(text)
}

pub fn reading_overrides(
    rule: Option<&str>,
    pattern: Option<&Path>,
    picture: &PictureArgs,
) -> anyhow::Result<Overrides> {
    let parse = |text: &str| find_rule(text, pattern).with_context(|| format!("rule {text:?}"));
    let rule = rule.map(parse).transpose()?;
    let grid = rule.as_ref().and_then(|rule| rule.grid);
    Ok(Overrides { rule: rule.map(|rule| rule.rule), grid, ..picture.overrides() })
}

/// The arguments of the commands that ask about one pattern.
#[derive(clap::Args)]
pub struct PatternArgs {
    /// A file, - for standard input, a name from `zivot list patterns`, an apgcode, or soup:SEED
    pattern: PathBuf,
    /// A rule of two states, perhaps with a grid such as :T100,80 or :K100*,80 [default: the file's, else Life]
    #[arg(long, value_name = "R")]
    rule: Option<String>,
    #[command(flatten)]
    picture: PictureArgs,
}

impl PatternArgs {
    pub fn open(&self) -> anyhow::Result<Document> {
        Source(&self.pattern).open(&reading_overrides(
            self.rule.as_deref(),
            Some(&self.pattern),
            &self.picture,
        )?)
    }
}
