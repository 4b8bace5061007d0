//! The options that describe a world, shared by the window and `run`.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::output::{self, is_standard_stream};
use crate::engine::MemoryLimit;
use crate::format::{self, Notes, Pattern};
use crate::grid::{Edge, Size, Soup};
use crate::library::{self, Entry};
use crate::rule::{Rule, RuleAndGrid};
use crate::world::{Overrides, Scene};

#[derive(clap::Args)]
#[command(next_help_heading = "World")]
pub struct WorldArgs {
    /// An RLE file, - for standard input, or a name from `zivot list patterns` [default: a soup]
    #[arg(help_heading = "Arguments")]
    pattern: Option<PathBuf>,
    /// B3/S23, 23/3 or a name, perhaps with :T100,80 or :P100,80 [default: the file's, else Life]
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
    /// The most memory that the cells of an open grid may take, in MiB
    #[arg(long, value_name = "MIB", default_value_t = MemoryLimit::default().mebibytes, value_parser = clap::value_parser!(u64).range(1..))]
    max_memory: u64,
    /// Use the adapter whose name contains this
    #[arg(long, value_name = "TEXT")]
    pub adapter: Option<String>,
}

fn edge_parser() -> impl TypedValueParser<Value = Edge> {
    PossibleValuesParser::new(Edge::ALL.map(Edge::name))
        .map(|name| Edge::ALL.into_iter().find(|edge| edge.name() == name).unwrap_or_default())
}

fn parse_density(text: &str) -> Result<f64, &'static str> {
    let density = text.parse().ok().filter(|density| (0.0..=1.0).contains(density));
    density.ok_or("a density is a number from 0 to 1, such as 0.35")
}

/// A world as the arguments describe it.
pub struct Opened {
    pub scene: Scene,
    pub notes: Notes,
    /// None for a soup.
    pub name: Option<String>,
    pub entry: Option<&'static Entry>,
    /// Whether the arguments or the file asked for the grid.
    pub is_grid_chosen: bool,
    /// These have gone to standard error already.
    pub warnings: Vec<String>,
}

impl WorldArgs {
    pub fn open(&self) -> anyhow::Result<Opened> {
        let overrides = self.overrides()?;
        let Some(path) = &self.pattern else {
            let usual = Soup::default();
            let soup = Soup {
                density: self.soup.unwrap_or(usual.density),
                seed: self.seed.unwrap_or(usual.seed),
            };
            return Ok(Opened {
                scene: Scene::of_soup(soup, overrides),
                notes: Notes::default(),
                name: None,
                entry: None,
                is_grid_chosen: overrides.choose_a_grid(),
                warnings: Vec::new(),
            });
        };
        let label = if is_standard_stream(path) {
            "standard input".to_owned()
        } else {
            path.display().to_string()
        };
        let entry =
            path.to_str().filter(|_| !path.exists() || path.is_dir()).and_then(library::find);
        let pattern = match entry {
            Some(entry) => entry.pattern.clone(),
            None => read(path, overrides.rule).context(label.clone())?,
        };
        let (scene, moved) = Scene::of_pattern(&pattern, overrides).context(label.clone())?;
        let warnings: Vec<String> = pattern.warnings.into_iter().chain(moved).collect();
        for warning in &warnings {
            output::tell("warning", &format!("{label}: {warning}"));
        }
        let file_name = path.file_name().filter(|_| !is_standard_stream(path));
        let file_name = file_name.map(|name| format::printable(&name.to_string_lossy()));
        Ok(Opened {
            scene,
            name: pattern.notes.name.clone().filter(|name| !name.is_empty()).or(file_name),
            notes: pattern.notes,
            entry,
            is_grid_chosen: overrides.choose_a_grid() || pattern.grid.is_some(),
            warnings,
        })
    }

    pub fn memory_limit(&self) -> MemoryLimit {
        MemoryLimit { mebibytes: self.max_memory }
    }

    fn overrides(&self) -> anyhow::Result<Overrides> {
        let parse =
            |text: &String| text.parse::<RuleAndGrid>().with_context(|| format!("rule {text:?}"));
        let rule = self.rule.as_ref().map(parse).transpose()?;

        Ok(Overrides {
            rule: rule.map(|rule| rule.rule),
            grid: rule.and_then(|rule| rule.grid),
            size: self.size,
            edge: self.edge,
        })
    }
}

fn read(path: &Path, rule: Option<Rule>) -> anyhow::Result<Pattern> {
    if is_standard_stream(path) {
        return Ok(format::read(io::stdin().lock(), rule)?);
    }
    match File::open(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            bail!("there is no such file, and no such name in `zivot list patterns`")
        }
        opened => Ok(format::read(opened?, rule)?),
    }
}
