//! A rule file that comes inside a pattern's text: after an RLE's `!` as Golly has it, above the pattern as
//! on a forum, or in a macrocell's `#@` lines.

use super::header::format_headed_by;
use super::rle;
use crate::format::pattern::CARRIED_RULE_PREFIX;
use crate::format::text;
use crate::rule::multistate::{is_rule_file, starts_transitions};

/// A text in two parts. Each has blank lines where the other's are, so that they keep their numbers.
pub struct Parts {
    /// None if there is only a rule.
    pub pattern: Option<String>,
    pub rule: String,
}

/// None if the text has no rule in it.
pub fn split(text: &str) -> Option<Parts> {
    if !text.contains("@RULE") {
        return None;
    }
    let lines = Vec::from_iter(text::lines(text));
    let bare = |at: usize| lines[at].text.strip_prefix(CARRIED_RULE_PREFIX);
    let start = (0..lines.len()).find(|&at| is_rule_file(bare(at).unwrap_or(lines[at].text)))?;
    let is_prefixed = bare(start).is_some();
    let is_header =
        |at: &usize| rle::is_header(lines[*at].text) || format_headed_by(lines[*at].text).is_some();
    let end = if is_prefixed {
        (start..lines.len()).find(|&at| bare(at).is_none())
    } else {
        // A pattern among the rule's opening remarks is only an example.
        let transitions =
            (start..lines.len()).skip_while(|&at| !starts_transitions(lines[at].text));
        let header = { transitions }.find(is_header);
        header
            .and_then(|at| (start..at).rfind(|&at| !lines[at].text.starts_with('#')))
            .map(|at| at + 1)
    };
    let own = start..end.unwrap_or(lines.len());
    let (mut pattern, mut rule) = (String::new(), String::new());
    for (at, line) in lines.iter().enumerate() {
        match (own.contains(&at), bare(at).filter(|_| is_prefixed)) {
            (true, Some(bare)) => rule += bare,
            (true, None) => rule.extend([line.indent, line.text]),
            (false, _) => pattern.extend([line.indent, line.text]),
        }
        pattern.push('\n');
        rule.push('\n');
    }
    let has_pattern = (0..lines.len()).filter(|at| !own.contains(at)).any(|at| is_header(&at));
    Some(Parts { pattern: has_pattern.then_some(pattern), rule })
}

/// Whether a text is a rule file, with no pattern after it.
pub fn is_only_a_rule(text: &str) -> bool {
    is_rule_file(text) && split(text).is_some_and(|parts| parts.pattern.is_none())
}
