//! `zivot list`.

use serde_json::{Map, Value};

use super::output::{self, Stdout};
use crate::gpu::{GpuError, list_adapters};
use crate::library::LIBRARY;
use crate::rule::NAMED_RULES;

#[derive(clap::Args)]
pub struct ListArgs {
    /// What to list
    what: Subject,
    /// Print a JSON array
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Subject {
    Patterns,
    Rules,
    Adapters,
}

type Row = [String; 3];

pub fn list(args: &ListArgs) -> anyhow::Result<()> {
    let row = |cells: [&str; 3]| cells.map(str::to_owned);
    let (fields, rows): (_, Vec<Row>) = match args.what {
        Subject::Patterns => (
            ["name", "category", "description"],
            LIBRARY
                .iter()
                .map(|entry| row([entry.name(), entry.category.id(), entry.description()]))
                .collect(),
        ),
        Subject::Rules => (
            ["name", "rule", "description"],
            NAMED_RULES
                .iter()
                .map(|named| row([named.name, &named.rule.to_string(), named.description]))
                .collect(),
        ),
        Subject::Adapters => (
            ["name", "backend", "kind"],
            list_adapters()
                .iter()
                .map(|adapter| row([&adapter.name, adapter.backend, adapter.kind()]))
                .collect(),
        ),
    };
    if rows.is_empty() {
        output::tell("warning", &GpuError::NoAdapter.to_string());
    }
    if args.json {
        let object = |row: Row| {
            Map::from_iter(fields.map(str::to_owned).into_iter().zip(row.map(Value::from)))
        };
        return Stdout::print(&Value::from_iter(rows.into_iter().map(object)).to_string());
    }
    let width =
        |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let (first_width, second_width) = (width(0), width(1));
    rows.iter().try_for_each(|[first, second, third]| {
        Stdout::print(&format!("{first:first_width$}  {second:second_width$}  {third}"))
    })
}
