//! `zivot convert`.

use std::path::PathBuf;

use super::output::{LossArgs, PatternOutput};
use super::source::{PictureArgs, Source};
use super::world_args::reading_overrides;
use crate::format::Snapshot;
use crate::rule::RuleAndGrid;
use crate::world::Document;

/// The arguments of `zivot convert`.
#[derive(clap::Args)]
pub struct ConvertArgs {
    /// A file, - for standard input, a name from `zivot list patterns`, or an apgcode
    pattern: PathBuf,
    /// An .rle, .cells, .lif or .mc file, perhaps with .gz, or - for RLE on standard output
    output: PathBuf,
    /// Change the rule, converting the marks of a History, Super or Investigator pattern
    #[arg(long, value_name = "R")]
    rule: Option<String>,
    #[command(flatten)]
    picture: PictureArgs,
    #[command(flatten)]
    loss: LossArgs,
}

pub fn convert(args: &ConvertArgs) -> anyhow::Result<()> {
    let output = PatternOutput::check(&args.output, args.loss)?;
    let overrides = reading_overrides(args.rule.as_deref(), Some(&args.pattern), &args.picture)?;
    let document = Source(&args.pattern).open(&overrides)?;
    output.spare(&document)?;
    let Document { scene, notes, .. } = document;
    output.write(&Snapshot {
        cells: &scene.start.drawn,
        rule: RuleAndGrid { rule: scene.rule, grid: Some(scene.grid) },
        generation: &scene.start.generation,
        notes: &notes,
    })
}
