//! Rules in which every state can act in its own way: Golly's rule tables, von Neumann's automaton, and
//! two-state rules with states added to mark cells. Each is run as a [`RuleTree`].

mod built_in;
mod compile;
pub mod extension;
mod file;
mod finder;
pub mod icon;
pub mod legend;
mod read_table;
mod read_tree;
mod symmetry;
mod transitions;
pub mod tree;
pub mod von_neumann;

use std::sync::{Arc, OnceLock};

pub use extension::Extension;
pub use file::{is_rule_file, starts_transitions};
pub use finder::RuleFinder;
pub use legend::{Legend, LineError};

use super::{Neighbourhood, Rule, Table, Transition};
use crate::grid::States;
use transitions::TransitionList;
use tree::{Nearest, RuleTree};
use von_neumann::Variant;

/// A multi-state transition on the nearest cells, with its name and the look of its states. Empty space
/// stays empty under it.
pub struct RuleTable {
    pub name: String,
    pub states: States,
    pub neighbourhood: Neighbourhood,
    pub legend: Legend,
    source: Source,
    /// Made on first use, unless it comes from a user's file.
    tree: OnceLock<RuleTree>,
}

/// What defines a rule table.
enum Source {
    File {
        /// In the form of a `.rule` file.
        text: String,
        /// None if the file has a tree.
        transitions: Option<TransitionList>,
        is_built_in: bool,
    },
    VonNeumann(Variant),
    Extended(Table, Extension),
}

impl RuleTable {
    pub fn tree(&self) -> &RuleTree {
        self.tree.get_or_init(|| match &self.source {
            Source::File { transitions, .. } => {
                let tree = transitions.as_ref().and_then(|list| list.compile().ok());
                tree.expect("a test runs every built-in rule")
            }
            Source::VonNeumann(variant) => variant.tree(),
            Source::Extended(base, extension) => extension.tree(base),
        })
    }

    /// The two-state rule that this adds marks to, if it is such a rule.
    pub fn extends(&self) -> Option<(Table, Extension)> {
        if let Source::Extended(base, extension) = self.source {
            Some((base, extension))
        } else {
            None
        }
    }

    /// The `.rule` file that must go with a pattern for it to open elsewhere. None if the name is enough.
    pub fn file_to_carry(&self) -> Option<&str> {
        match &self.source {
            Source::File { text, is_built_in: false, .. } => Some(text),
            _ => None,
        }
    }

    /// The first paragraph under its file's `@RULE` line.
    pub fn description(&self) -> Option<String> {
        let Source::File { text, .. } = &self.source else { return None };
        let lines = text.lines().skip(1).skip_while(|line| line.trim().is_empty());
        let lines = lines.take_while(|line| !line.trim().is_empty() && !line.starts_with('@'));
        Some(Vec::from_iter(lines.map(str::trim)).join(" ")).filter(|text| !text.is_empty())
    }

    /// Whether it is a list of transitions, under which a cell that none of them matches stays as it is.
    pub fn lists_transitions(&self) -> bool {
        matches!(self.source, Source::File { transitions: Some(_), .. })
    }

    /// The number and the text of the line whose transition applies to the middle cell.
    pub fn transition_for(&self, cells: &Nearest) -> Option<(usize, &str)> {
        let Source::File { text, transitions: Some(list), .. } = &self.source else { return None };
        let line = list.first_match(cells)?.line;
        Some((line, text.lines().nth(line - 1)?.trim()))
    }
}

impl PartialEq for RuleTable {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name && self.file_to_carry() == other.file_to_carry()
    }
}

impl Eq for RuleTable {}

impl std::fmt::Debug for RuleTable {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.name)
    }
}

impl From<RuleTable> for Rule {
    fn from(table: RuleTable) -> Self {
        Self { states: table.states, transition: Transition::Multistate(Arc::new(table)) }
    }
}

#[cfg(test)]
mod tests;
