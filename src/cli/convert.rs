//! `zivot convert`.

use std::path::PathBuf;

use super::output::PatternOutput;
use super::source::Source;
use crate::format::Snapshot;
use crate::rule::RuleAndGrid;
use crate::world::{Document, Overrides};

#[derive(clap::Args)]
pub struct ConvertArgs {
    /// A file, - for standard input, a name from `zivot list patterns`, or an apgcode
    pattern: PathBuf,
    /// An .rle, .cells, .lif or .mc file, perhaps with .gz, or - for RLE on standard output
    output: PathBuf,
}

pub fn convert(args: &ConvertArgs) -> anyhow::Result<()> {
    let output = PatternOutput::check(&args.output)?;
    let Document { scene, notes, .. } = Source(&args.pattern).open(Overrides::default())?;
    output.write(&Snapshot {
        cells: &scene.start.drawn,
        rule: RuleAndGrid { rule: scene.rule, grid: Some(scene.grid) },
        generation: scene.start.generation,
        notes: &notes,
    })
}
