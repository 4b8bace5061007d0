//! What a file holds.

use super::limits::MAX_COMMENTS;
use super::text::{after, printable};
use crate::grid::{Cells, Clip, Grid, Point, Rect, Size};
use crate::number::BigCount;
use crate::rule::{Rule, RuleAndGrid};

/// What starts each line of a rule file inside a macrocell.
pub(super) const CARRIED_RULE_PREFIX: &str = "#@";

/// A file format that Zivot reads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    #[default]
    Rle,
    Plaintext,
    Life105,
    Life106,
    Xlife,
    Dblife,
    Macrocell,
    MCell,
    Apgcode,
    /// The name of one of apgsearch's soups.
    Soup,
    Png,
    /// A rule file, which has no cells.
    Rule,
}

impl Format {
    pub fn id(self) -> &'static str {
        match self {
            Self::Rle => "rle",
            Self::Plaintext => "plaintext",
            Self::Life105 => "life-1.05",
            Self::Life106 => "life-1.06",
            Self::Xlife => "xlife",
            Self::Dblife => "dblife",
            Self::Macrocell => "macrocell",
            Self::MCell => "mcell",
            Self::Apgcode => "apgcode",
            Self::Soup => "soup",
            Self::Png => "png",
            Self::Rule => "rule",
        }
    }
}

/// What a file says. Anything that it leaves out is none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pattern {
    pub format: Format,
    /// Counted from `position`. Without one, from the top-left of the encoded rectangle, whether or
    /// not that cell is alive.
    pub cells: Cells,
    /// The encoded rectangle, which places a pattern that has no position.
    pub size: Size,
    pub position: Option<Point>,
    pub generation: BigCount,
    pub rule: Option<Rule>,
    pub grid: Option<Grid>,
    pub notes: Notes,
    /// Doubts about the file that did not stop it from loading.
    pub warnings: Vec<String>,
    /// Whether a part of the file was left out, so that writing the pattern over it would lose that.
    pub is_partial: bool,
}

impl Pattern {
    /// For pasting. It keeps the blank margins of the encoded rectangle.
    pub fn clip(&self) -> Clip {
        let (encoded, moved) =
            (Rect { top_left: Point::ORIGIN, size: self.size }, self.cells.brought_near());
        let cells = moved.as_ref().unwrap_or(&self.cells);
        let bounds = cells.bounds().filter(|&bounds| moved.is_some() || !encoded.encloses(bounds));
        Clip::of(cells, bounds.unwrap_or(encoded))
    }
}

/// What a pattern's author wrote about it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Notes {
    pub name: Option<String>,
    pub author: Option<String>,
    pub comments: Vec<String>,
}

impl Notes {
    /// The rules that comments such as `Rule: B36/S23` name.
    pub(super) fn named_rules(&self) -> impl Iterator<Item = (&str, RuleAndGrid)> {
        self.comments.iter().filter_map(|comment| named_rule(comment))
    }

    pub(super) fn add_comment(&mut self, text: &str) {
        // One too many shows that some were dropped.
        if self.comments.len() <= MAX_COMMENTS {
            self.comments.push(printable(text.trim()));
        }
    }

    /// A line that began with `#`, as RLE means it. A second name or author is a comment.
    pub(super) fn add_remark(&mut self, remark: &str) {
        let (kind, rest) = remark.split_at_checked(1).unwrap_or_default();
        // In `#Nice`, the N is no tag.
        let is_tag = !rest.starts_with(char::is_lowercase);
        match kind {
            "N" if is_tag && self.name.is_none() => self.name = Some(printable(rest.trim())),
            "O" if is_tag && self.author.is_none() => self.author = Some(printable(rest.trim())),
            "C" | "c" | "D" | "N" | "O" if is_tag => self.add_comment(rest),
            _ => self.add_comment(remark),
        }
    }

    /// A comment that may begin `Name:` or `Author:`.
    pub(super) fn add_labelled(&mut self, text: &str) {
        let (label, value) = text.split_once(':').unwrap_or_default();
        match label.trim().to_ascii_lowercase().as_str() {
            "name" if self.name.is_none() => self.name = Some(printable(value.trim())),
            "author" if self.author.is_none() => self.author = Some(printable(value.trim())),
            _ => self.add_comment(text),
        }
    }
}

/// What follows `Rule:`, `Rule =` or `Rule`, at the start of a comment.
pub(super) fn after_rule_label(comment: &str) -> Option<&str> {
    let rest = after("rule", comment.trim_start())?;
    let text = rest.trim_start_matches(|c: char| c == ':' || c == '=' || c.is_whitespace());
    (text.len() < rest.len() && !text.is_empty()).then_some(text)
}

/// The rule that a comment names, and its text. A remark may follow, as in `Rule: B36/S23 (HighLife)`.
pub(super) fn named_rule(comment: &str) -> Option<(&str, RuleAndGrid)> {
    let text = after_rule_label(comment)?.trim_end().trim_end_matches('.');
    let before_remark = ["(", ", ", ";", " - "].map(|mark| text.split(mark).next().unwrap_or(text));
    [text].into_iter().chain(before_remark).find_map(|text| Some((text, text.parse().ok()?)))
}
