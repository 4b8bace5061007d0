//! `zivot list`.

use serde_json::{Map, Value};

use super::output::{self, Stdout};
use crate::gpu::{GpuError, list_adapters};
use crate::library::LIBRARY;
use crate::rule::NAMED_RULES;

/// The arguments of `zivot list`.
#[derive(clap::Args)]
pub struct ListArgs {
    /// What to list
    what: Listing,
    /// Print a JSON array
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Listing {
    Patterns,
    Rules,
    Adapters,
}

type Row = Vec<String>;

pub fn list(args: &ListArgs) -> anyhow::Result<()> {
    let row = |cells: &[&str]| cells.iter().map(|&cell| cell.to_owned()).collect();
    let (fields, rows): (&[&str], Vec<Row>) = match args.what {
        Listing::Patterns => (
            &["name", "category", "description"],
            LIBRARY
                .iter()
                .map(|entry| row(&[entry.name(), entry.category.id(), entry.description()]))
                .collect(),
        ),
        Listing::Rules => (
            &["name", "rule", "family", "description"],
            NAMED_RULES
                .iter()
                .map(|named| {
                    row(&[
                        named.name,
                        &named.rule.to_string(),
                        named.rule.family().id(),
                        named.description,
                    ])
                })
                .collect(),
        ),
        Listing::Adapters => (
            &["name", "backend", "kind"],
            list_adapters()
                .iter()
                .map(|adapter| row(&[&adapter.name, adapter.backend, adapter.kind()]))
                .collect(),
        ),
    };
    if rows.is_empty() {
        output::tell("warning", &GpuError::NoAdapter.to_string());
    }
    if args.json {
        let object = |row: Row| {
            Map::from_iter(
                fields.iter().map(|&field| field.to_owned()).zip(row.into_iter().map(Value::from)),
            )
        };
        return Stdout::print(&Value::from_iter(rows.into_iter().map(object)).to_string());
    }
    let width =
        |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let widths = Vec::from_iter((0..fields.len()).map(width));
    rows.iter().try_for_each(|row| {
        let padded = row.iter().zip(&widths).map(|(cell, width)| format!("{cell:width$}  "));
        Stdout::print(padded.collect::<String>().trim_end())
    })
}
