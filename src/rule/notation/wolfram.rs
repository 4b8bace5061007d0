//! Wolfram's elementary rules, such as `W30`.
//!
//! As in Golly, each row is the successor of the row above it, and no cell dies. So a line of cells
//! draws its whole history, a row a generation.

use super::cursor::Cursor;
use super::{Problem, RuleError};
use crate::rule::table::CENTRE;
use crate::rule::{Neighbourhood, Table};

/// NW, N and NE are an index's highest bits.
const ROW_ABOVE: u32 = 6;

/// `cursor` is at the `W`.
pub fn parse(mut cursor: Cursor<'_>) -> Result<Table, RuleError> {
    cursor.example = "W30";
    cursor.expect("W")?;
    let start = cursor;
    let number = u8::try_from(cursor.number()?).ok().filter(|number| number % 2 == 0);
    cursor.finish()?;
    number.map(table_of).ok_or(start.refuse(Problem::BadWolframNumber))
}

fn table_of(number: u8) -> Table {
    let lives = |index| index & CENTRE != 0 || number >> (index >> ROW_ABOVE) & 1 == 1;
    Table::from_fn(Neighbourhood::Moore, lives)
}

/// None for any other table.
pub fn spell(table: &Table) -> Option<String> {
    let number = (1..8).map(|above| u8::from(table.lives(above << ROW_ABOVE)) << above).sum();
    (table_of(number) == *table).then(|| format!("W{number}"))
}
