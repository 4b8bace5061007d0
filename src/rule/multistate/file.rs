//! Golly's `.rule` files, which are sections that each start with a line such as `@TABLE`.

use super::legend::Section;
use super::tree::RuleTree;
use super::{Legend, LineError, RuleTable, Source, read_table, read_tree};
use crate::rule::Neighbourhood;
use crate::text::{self, printable};

/// Golly's largest rule files have a few megabytes.
pub const MAX_FILE_BYTES: usize = 64 << 20;
const MAX_NAME_LENGTH: usize = 255;

/// Whether a text starts as a `.rule` file does.
pub fn is_rule_file(text: &str) -> bool {
    let rest = text::after("@RULE", text.trim_start());
    rest.is_some_and(|rest| rest.chars().next().is_none_or(char::is_whitespace))
}

/// Whether a line starts the section that has a rule's transitions.
pub fn starts_transitions(line: &str) -> bool {
    matches!(section_name(line), Some("TABLE" | "TREE"))
}

fn section_name(line: &str) -> Option<&str> {
    let name = line.strip_prefix('@')?.split(|c: char| c.is_whitespace() || c == '#').next()?;
    name.starts_with(|c: char| c.is_ascii_uppercase()).then_some(name)
}

/// The first section of each name. The text under `@RULE` is the section `RULE`.
pub(super) fn sections(text: &str) -> Vec<Section<'_>> {
    let mut sections = Vec::<Section<'_>>::new();
    let mut is_first = false;
    for line in text::lines(text) {
        if let Some(name) = section_name(line.text) {
            is_first = sections.iter().all(|section| section.name != name);
            sections.extend(is_first.then(|| Section { name, lines: Vec::new() }));
        } else if let Some(section) = sections.last_mut().filter(|_| is_first) {
            section.lines.push((line.number, line.text));
        }
    }
    sections
}

/// The name on a rule file's first line.
fn name_in(text: &str) -> Option<&str> {
    let first = text::lines(text).find(|line| !line.text.is_empty())?.text;
    text::after("@RULE", first)?.split_whitespace().next()
}

pub(super) fn refusal(line: usize, problem: impl Into<String>) -> LineError {
    LineError { line, problem: problem.into() }
}

/// The lines of a section that say something, without their comments.
pub(super) fn statements<'a>(section: &Section<'a>) -> impl Iterator<Item = (usize, &'a str)> {
    let bare = |&(number, line): &(usize, &'a str)| {
        (number, line.split('#').next().unwrap_or(line).trim())
    };
    section.lines.iter().map(bare).filter(|(_, line)| !line.is_empty())
}

impl RuleTable {
    pub(in crate::rule) fn read(text: &str, is_built_in: bool) -> Result<Self, LineError> {
        if text.len() > MAX_FILE_BYTES {
            let limit = MAX_FILE_BYTES >> 20;
            return Err(refusal(1, format!("the rule is larger than the limit of {limit} MiB")));
        }
        // It is written out again with patterns, so it keeps nothing that could steer a terminal.
        let lines = text::lines(text)
            .map(|line| printable(&[line.indent, line.text].concat()).trim_end().to_owned());
        let text = Vec::from_iter(lines).join("\n");
        let blank_lines = text.lines().take_while(|line| line.is_empty()).count();
        let table = Self::read_tidy(text.trim().to_owned() + "\n", is_built_in);
        table.map_err(|error| LineError { line: error.line + blank_lines, ..error })
    }

    fn read_tidy(text: String, is_built_in: bool) -> Result<Self, LineError> {
        let name =
            name_in(&text).filter(|name| name.len() <= MAX_NAME_LENGTH && !name.contains(':'));
        let name = name.ok_or_else(|| {
            refusal(1, "it should read like \"@RULE WireWorld\", with no colon in the name")
        })?;
        let sections = sections(&text);
        let section = sections.iter().find(|section| ["TABLE", "TREE"].contains(&section.name));
        let section = section.ok_or_else(|| {
            refusal(
                text.lines().count(),
                "the rule ends with no @TABLE or @TREE, so it has no transitions",
            )
        })?;
        let start = section.lines.first().map_or(text.lines().count(), |line| line.0 - 1);
        let (tree, states, neighbourhood, transitions) = if section.name == "TABLE" {
            let list = read_table::read(section, start)?;
            // Built-in rules are read at every start, and seldom run.
            let tree = (!is_built_in).then(|| list.compile()).transpose();
            let tree = tree.map_err(|_| refusal(start, too_large()))?;
            (tree, list.states, list.shape.neighbourhood(), Some(list))
        } else {
            let tree = read_tree::read(section, start)?;
            let (states, is_moore) = (tree.states, tree.order.len() == 9);
            (
                Some(tree),
                states,
                if is_moore { Neighbourhood::Moore } else { Neighbourhood::VonNeumann },
                None,
            )
        };
        if tree.as_ref().is_some_and(|tree| tree.next_state(&[0; 9]) != 0) {
            let line = transitions.as_ref().and_then(|list| list.first_match(&[0; 9]));
            let problem = "empty space comes alive under this rule, and it must stay empty";
            return Err(refusal(line.map_or(start, |it| it.line), problem));
        }
        Ok(Self {
            name: name.to_owned(),
            states,
            neighbourhood,
            legend: Legend::read(states, &sections)?,
            source: Source::File { text: text.clone(), transitions, is_built_in },
            tree: tree.map(Into::into).unwrap_or_default(),
        })
    }
}

pub(super) fn too_large() -> String {
    let limit = RuleTree::MAX_ENTRIES.ilog2();
    format!(
        "the rule is too intricate: working out its tree takes more than the limit of 2^{limit} entries"
    )
}
