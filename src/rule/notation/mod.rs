//! Rules as text: every spelling in, and one spelling out for people and one for Golly.

mod cursor;
mod digits;
mod errors;
mod letters;
mod map;
mod ranges;
mod stencil;
mod suffix;
mod wolfram;

use std::fmt;
use std::str::FromStr;

pub use errors::{Problem, RuleError};
pub use suffix::{EXACT, split_suffix, suffix_of};

use super::multistate::{LineError, is_rule_file};
use super::{Extension, Family, Neighbourhood, Rule, RuleTable, Table, Transition, aliases};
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
        Self::from_name(text)
            .map_or_else(|| Self::from_spelling(text), Ok)
            .or_else(|error| Self::from_alias(text).ok_or(error))
    }
}

impl Rule {
    /// From any way in which a rule is displayed: a notation, an extension of one, or a built-in table's name.
    pub(super) fn from_spelling(text: &str) -> Result<Self, RuleError> {
        Self::from_notation(text).or_else(|error| match Extension::split_off(text) {
            Some((base, extension)) if !base.trim().is_empty() => {
                let named = || Self::from_name(base).or_else(|| Self::from_alias(base));
                let is_map = crate::text::after("MAP", base).is_some();
                let in_reading_order =
                    is_map.then(|| Self::from_notation(&format!("{base}/2")).ok());
                let base = in_reading_order.flatten().map_or_else(|| Self::from_notation(base), Ok);
                base.or_else(|error| named().ok_or(error))?.extended(extension)
            }
            _ => Self::built_in_table(text).ok_or(error),
        })
    }

    fn from_alias(name: &str) -> Option<Self> {
        Self::from_notation(aliases::notation_for(name)?).ok()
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
            return wolfram::parse(cursor).map(Self::of_table);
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

    /// The spelling of a two-state rule that goes before an extension's suffix.
    pub(super) fn spelling_as_base(base: Table) -> String {
        match Self::of_table(base).golly_spelling() {
            _ if base == Table::LIFE => "Life".to_owned(),
            text if text.starts_with(['M', 'W']) => map::spell_entries(&base, true),
            text => text,
        }
    }

    /// The spelling for files, under which Golly gets the same cells.
    pub(super) fn golly_spelling(&self) -> String {
        let Some(table) = self.table() else { return self.to_string() };
        let neighbourhood = table.neighbourhood();
        match digits::spell(&table) {
            // Golly has no letters for hexagons.
            Some(_) if neighbourhood == Neighbourhood::Hexagonal && table.counts().is_none() => {
                map::spell(&table, self.states)
            }
            Some([birth, survival]) if self.states > States::TWO => {
                format!("{survival}/{birth}/{}{}", self.states, digits::suffix(neighbourhood))
            }
            _ => self.to_string(),
        }
    }
}

/// The family of a two-state rule, which goes by its shortest spelling.
pub fn family_of(table: &Table) -> Family {
    match (table.neighbourhood(), digits::spell(table)) {
        (_, None) if wolfram::spell(table).is_some() => Family::OneDimensional,
        (_, None) => Family::Map,
        (Neighbourhood::Moore, _) if table.counts().is_some() => Family::LifeLike,
        (Neighbourhood::Moore, _) => Family::Isotropic,
        (Neighbourhood::Hexagonal, _) => Family::Hexagonal,
        (Neighbourhood::VonNeumann, _) => Family::VonNeumann,
    }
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
        let Some([birth, survival]) = digits::spell(table) else {
            let wolfram = wolfram::spell(table).filter(|_| self.states == States::TWO);
            return f.write_str(&wolfram.unwrap_or_else(|| map::spell(table, self.states)));
        };
        let states = match self.states {
            States::TWO => String::new(),
            states => format!("/C{states}"),
        };
        write!(f, "B{birth}/S{survival}{states}{}", digits::suffix(table.neighbourhood()))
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
        let Some(grid) = self.grid else { return Ok(()) };
        let is_too_small =
            self.rule.larger().is_some_and(|it| it.grid_in_golly(grid).sides() != grid.sides());
        write!(f, "{}{}", suffix_of(grid), if is_too_small { EXACT } else { "" })
    }
}

#[cfg(test)]
mod tests;
