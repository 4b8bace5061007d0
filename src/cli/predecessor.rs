//! `zivot predecessor`.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::output::{LossArgs, PatternOutput, Stdout, conflict, is_standard_stream, tell};
use super::world_args::{PatternArgs, parse_steps_up_to};
use crate::analysis::{Ancestry, Question, find_ancestor};
use crate::format::{Notes, Snapshot};
use crate::progress::Progress;
use crate::rule::RuleAndGrid;

/// The arguments of `zivot predecessor`.
#[derive(clap::Args)]
pub struct PredecessorArgs {
    #[command(flatten)]
    pattern: PatternArgs,
    /// How many generations to go back: 1 for a parent, 2 for a grandparent
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = parse_steps_up_to::<{ u64::MAX }>)]
    depth: u64,
    /// Match only the cells in the pattern's bounding box, whatever is left around it
    #[arg(long)]
    within_box: bool,
    /// Write what is found to an .rle, .cells, .lif or .mc file, or with - to standard output
    #[arg(long, value_name = "F")]
    output: Option<PathBuf>,
    /// Give up after this long
    #[arg(long, value_name = "SECONDS", default_value = "120", value_parser = parse_seconds)]
    timeout: Duration,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    loss: LossArgs,
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.ok_or("a time is a number of seconds, such as 30 or 0.5")
}

pub fn predecessor(args: &PredecessorArgs) -> anyhow::Result<()> {
    let prints_cells = args.output.as_deref().is_some_and(is_standard_stream);
    if args.json && prints_cells {
        return conflict("--json needs standard output to itself; give --output a file");
    }
    let output =
        args.output.as_deref().map(|it| PatternOutput::check(it, args.loss)).transpose()?;
    let document = args.pattern.open()?;
    output.iter().try_for_each(|output| output.spare(&document))?;
    let question =
        Question { is_within_box: args.within_box, ..Question::new(document.scene, args.depth)? };
    output
        .iter()
        .try_for_each(|output| output.foresee(&question.rule, &question.generation, false))?;
    let progress = Progress::default();
    let deadline = Instant::now().checked_add(args.timeout);
    let ancestry = find_ancestor(&question, deadline, &progress)?;

    if let (Ancestry::Found(cells), Some(output)) = (&ancestry, output) {
        let rule = RuleAndGrid { rule: question.rule.clone(), grid: Some(question.grid) };
        let (generation, notes) = (&question.generation, &Notes::default());
        output.write(&Snapshot { cells, rule, generation, notes })?;
    }
    if args.json {
        return Stdout::print(&serde_json::json!({ "result": ancestry.id() }).to_string());
    }
    let text = question.explain(&ancestry, deadline, &progress)?;
    if prints_cells {
        tell("note", &text);
        return Ok(());
    }
    Stdout::print(&text)
}
