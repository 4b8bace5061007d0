//! `zivot predecessor`.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::output::{PatternOutput, Stdout, conflict, is_standard_stream, tell};
use super::world_args::PatternArgs;
use crate::analysis::{AnalysisError, Ancestry, Question, find_ancestor};
use crate::format::{Notes, Snapshot, Watch};
use crate::rule::RuleAndGrid;
use crate::world::Scene;

#[derive(clap::Args)]
pub struct PredecessorArgs {
    #[command(flatten)]
    pattern: PatternArgs,
    /// How many generations to go back: 1 for a parent, 2 for a grandparent
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    depth: u64,
    /// Write what is found to an .rle, .cells, .lif or .mc file, or with - to standard output
    #[arg(long, value_name = "F")]
    output: Option<PathBuf>,
    /// Give up after this long
    #[arg(long, value_name = "SECONDS", default_value = "120", value_parser = parse_seconds)]
    timeout: Duration,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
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
    let output = args.output.as_deref().map(PatternOutput::check).transpose()?;
    let Scene { grid, rule, start } = args.pattern.open()?.scene;
    let area = start.drawn.bounds().ok_or(AnalysisError::Empty)?;
    let before = |depth: u64| match start.generation.checked_sub(depth) {
        Some(generation) => generation,
        // A background that flashes has to stay in step.
        None => (depth - start.generation) % rule.beat(),
    };
    let (depth, deadline) = (args.depth, Instant::now().checked_add(args.timeout));
    let mut question =
        Question { grid, rule, target: start.drawn, area, depth, generation: before(depth) };
    let ancestry = find_ancestor(&question, deadline, &Watch::default())?;

    if let (Ancestry::Found(cells), Some(output)) = (&ancestry, output) {
        let rule = RuleAndGrid { rule, grid: Some(grid) };
        let (generation, notes) = (question.generation, &Notes::default());
        output.write(&Snapshot { cells, rule, generation, notes })?;
    }
    let mut text = report(&ancestry, depth, args.json);
    if ancestry == Ancestry::None && depth > 1 && !args.json {
        (question.depth, question.generation) = (1, before(1));
        text += "\n";
        text += &report(&find_ancestor(&question, deadline, &Watch::default())?, 1, false);
    }
    if prints_cells {
        tell("note", &text.replace('\n', " "));
        return Ok(());
    }
    Stdout::print(&text)
}

fn report(ancestry: &Ancestry, depth: u64, as_json: bool) -> String {
    let ancestor = match depth {
        1 => "parent".to_owned(),
        2 => "grandparent".to_owned(),
        _ => format!("ancestor {depth} generations back"),
    };
    let (result, words) = match ancestry {
        Ancestry::Found(cells) => {
            ("found", format!("Found one {ancestor}, of population {}.", cells.population()))
        }
        Ancestry::None if depth == 1 => {
            ("none", "It has no parent: it is a Garden of Eden.".to_owned())
        }
        Ancestry::None => ("none", format!("It has no {ancestor}.")),
        Ancestry::Timeout => {
            ("timeout", format!("The time ran out before any {ancestor} was found or ruled out."))
        }
    };
    if as_json { serde_json::json!({ "result": result }).to_string() } else { words }
}
