//! What every writer is given.

use std::io::{self, Write};

use crate::format::pattern::after_rule_label;
use crate::format::{Notes, printable};
use crate::grid::{Cells, Edge, Rect};
use crate::number::BigCount;
use crate::progress::Progress;
use crate::rule::{Rule, RuleAndGrid};

/// Golly misreads or refuses a file with a very long line, so longer comments are wrapped.
const LONGEST_COMMENT: usize = 8000;

/// A world at one generation, in Golly's coordinates.
pub struct Snapshot<'a> {
    pub cells: &'a Cells,
    pub rule: RuleAndGrid,
    pub generation: &'a BigCount,
    pub notes: &'a Notes,
}

impl Snapshot<'_> {
    pub(super) fn has_edges(&self) -> bool {
        self.rule.grid.is_some_and(|grid| grid.edge() != Edge::Open)
    }

    /// Whether a format that has no rule says it all.
    pub(super) fn is_life_on_the_plane(&self) -> bool {
        self.rule.rule == Rule::LIFE && !self.has_edges()
    }

    /// Whether a file must state the rule, if only to keep a comment from being taken for it.
    pub(super) fn needs_rule_line(&self) -> bool {
        !self.is_life_on_the_plane()
            || self.notes.comments.iter().any(|comment| after_rule_label(comment).is_some())
    }

    /// Each after its prefix: the name, the author and the comments.
    pub(super) fn write_notes(
        &self,
        out: &mut dyn Write,
        [name, author, comment]: [&str; 3],
    ) -> io::Result<()> {
        let Notes { name: named, author: authored, comments } = self.notes;
        let lines =
            named.iter().map(|text| (name, text)).chain(authored.iter().map(|text| (author, text)));
        for (mut prefix, text) in lines.chain(comments.iter().map(|text| (comment, text))) {
            let text = printable(text);
            let mut rest = text.as_str();
            loop {
                let most = rest.floor_char_boundary(LONGEST_COMMENT);
                // A word may be one of LifeViewer's commands.
                let blank = rest[..most].rfind(' ').filter(|&at| at > 0 && most < rest.len());
                let (line, more) = rest.split_at(blank.unwrap_or(most));
                writeln!(out, "{}", format!("{prefix}{line}").trim_end())?;
                (prefix, rest) = (comment, more);
                if rest.is_empty() {
                    break;
                }
            }
        }
        Ok(())
    }
}

/// A writer's progress down the rows of a pattern.
#[derive(Default)]
pub(super) struct RowProgress {
    bounds: Option<Rect>,
    progress: Progress,
}

impl RowProgress {
    pub fn new(bounds: Option<Rect>, progress: &Progress) -> Self {
        Self { bounds, progress: progress.clone() }
    }

    /// An error if the write has been cancelled.
    pub fn reach(&self, y: i64) -> io::Result<()> {
        let Some(Rect { top_left, size }) = self.bounds else { return Ok(()) };
        let done = y.max(top_left.y).abs_diff(top_left.y);
        self.progress.report(done, size.height).map_err(io::Error::other)
    }

    /// The same for a writer that goes by nodes.
    pub fn reach_node(&self, done: usize, nodes: usize) -> io::Result<()> {
        self.progress.report(done as u64, nodes as u64).map_err(io::Error::other)
    }
}
