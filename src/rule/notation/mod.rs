//! Rules as text: every spelling in, and one spelling out for people and one for Golly.

mod cursor;
mod digits;
mod errors;
mod hensel;
mod map;
mod ranges;
mod suffix;

use std::fmt;
use std::str::FromStr;

pub use errors::{Problem, RuleError};
pub use suffix::{split_suffix, suffix_of};

use super::multistate::{LineError, is_rule_file};
use super::{Extension, Neighbourhood, Rule, RuleTable, Table, Transition};
use crate::grid::{Grid, States};
use cursor::Cursor;

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        if is_rule_file(text) {
            return RuleTable::read(text, false).map(Self::from).map_err(
                |LineError { line, problem }| {
                    Problem::InRuleFile { file: None, line, problem }.into()
                },
            );
        }
        Self::from_name(text).map_or_else(|| Self::from_spelling(text), Ok)
    }
}

impl Rule {
    /// From any way in which a rule is displayed: a notation, an extension of one, or a built-in table's name.
    pub(super) fn from_spelling(text: &str) -> Result<Self, RuleError> {
        Self::from_notation(text).or_else(|error| match Extension::split_off(text) {
            Some((base, extension)) if !base.trim().is_empty() => {
                let base =
                    Self::from_notation(base).or_else(|error| Self::from_name(base).ok_or(error));
                base?.extended(extension)
            }
            _ => Self::built_in_table(text).ok_or(error),
        })
    }

    pub(super) fn from_notation(text: &str) -> Result<Self, RuleError> {
        let symbols = Cursor::symbols(text);
        let mut cursor = Cursor::new(&symbols);
        let text = cursor.rest().collect::<String>().to_ascii_uppercase();
        let numbered = |letter| {
            let rest = text.strip_prefix(letter);
            rest.is_some_and(|rest| rest.starts_with(|symbol: char| symbol.is_ascii_digit()))
        };
        if text.is_empty() {
            return Err(Problem::Empty.into());
        } else if numbered('W') {
            return Err(Problem::OtherFamily("one-dimensional rules").into());
        } else if numbered('R') || (cursor.is_at_digit() && text.matches(',').count() >= 2) {
            let (larger, states) = ranges::parse(cursor)?;
            return Ok(Self { transition: Transition::LargerThanLife(larger.into()), states });
        }
        let is_map = cursor.eat("MAP");
        let parsed = if is_map { map::parse(cursor) } else { digits::parse(cursor) };
        let is_word = text.chars().take_while(|c| c.is_alphabetic()).count() >= 3
            || text.starts_with(|c: char| c.is_alphabetic() && !"BSG".contains(c));
        match parsed {
            Ok((table, states)) if table.has_b0() && states > States::TWO => {
                Err(Problem::B0WithStates.into())
            }
            Ok((table, states)) => Ok(Self { transition: Transition::RangeOne(table), states }),
            Err(_) if is_word && !is_map && !text.contains('/') => Err(Problem::UnknownName.into()),
            Err(error) => Err(error),
        }
    }

    /// Whether Golly gives this rule's file to its Generations algorithm.
    ///
    /// That is the only one of Golly's to take a hexagonal `MAP` in reading order.
    pub fn is_generations_to_golly(&self) -> bool {
        self.table().is_some_and(|table| {
            self.states > States::TWO || (is_hexagonal_map(&table) && !table.has_b0())
        })
    }

    /// The spelling for files, under which Golly gets the same cells.
    pub(super) fn golly_spelling(&self) -> String {
        let Some(table) = self.table() else { return self.to_string() };
        match (digits::spell(&table), self.states) {
            (None, states) if self.is_generations_to_golly() => {
                format!("{}/{states}", map::spell(&table))
            }
            // Generations refuses B0, which leaves the same table on all eight neighbours.
            _ if is_hexagonal_map(&table) => {
                map::spell(&Table::from_fn(Neighbourhood::Moore, |index| table.lives(index)))
            }
            (Some([birth, survival]), states) if states > States::TWO => {
                format!("{survival}/{birth}/{states}{}", digits::suffix(table.neighbourhood()))
            }
            _ => self.to_string(),
        }
    }
}

pub fn needs_map(table: &Table) -> bool {
    digits::spell(table).is_none()
}

fn is_hexagonal_map(table: &Table) -> bool {
    table.neighbourhood() == Neighbourhood::Hexagonal && needs_map(table)
}

/// The canonical spelling, such as `B3/S23` or `B2/S/C3`.
impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let table = match &self.transition {
            Transition::RangeOne(table) => table,
            Transition::LargerThanLife(larger) => {
                return f.write_str(&ranges::spell(larger, self.states));
            }
            Transition::Multistate(table) => return f.write_str(&table.name),
        };
        let states = |prefix| match self.states {
            States::TWO => String::new(),
            states => format!("{prefix}{states}"),
        };
        let suffix = digits::suffix(table.neighbourhood());
        match digits::spell(table) {
            Some([birth, survival]) => write!(f, "B{birth}/S{survival}{}{suffix}", states("/C")),
            None => write!(f, "{}{}", map::spell(table), states("/")),
        }
    }
}

/// A rule with the grid that Golly's suffix gives it, as in `B3/S23:T100,80`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RuleAndGrid {
    pub rule: Rule,
    pub grid: Option<Grid>,
}

impl FromStr for RuleAndGrid {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        let (rule, grid) = if is_rule_file(text) { (text, None) } else { split_suffix(text)? };
        let rule = rule.parse()?;
        Ok(Self { rule, grid })
    }
}

/// As files have it.
impl fmt::Display for RuleAndGrid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.rule.golly_spelling())?;
        self.grid.map_or(Ok(()), |grid| f.write_str(&suffix_of(grid)))
    }
}

#[cfg(test)]
mod tests;
