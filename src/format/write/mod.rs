//! Writing: files from which Golly and Zivot both carry on, as far as the format allows.

mod life106;
mod macrocell;
mod pending_file;
mod plaintext;
mod rle;

use std::io::{self, BufWriter, Write};
use std::path::Path;

use flate2::Compression;
use flate2::write::GzEncoder;

pub use pending_file::{PendingFile, resolved};
pub use rle::clipboard_text;

use super::limits::{MAX_CELL_BYTES, MAX_COORDINATE, MAX_FILE_BYTES, MAX_UNPACKED_BYTES};
use super::pattern::after_rule_label;
use super::{Cause, Notes, printable};
use crate::grid::{Cells, Edge, Point, Rect, States};
use crate::rule::{Rule, RuleAndGrid};

/// Golly misreads or refuses a file with a very long line, so longer comments are wrapped.
const LONGEST_COMMENT: usize = 8000;

/// A world at one generation, in Golly's coordinates.
pub struct Snapshot<'a> {
    pub cells: &'a Cells,
    pub rule: RuleAndGrid,
    pub generation: u64,
    pub notes: &'a Notes,
}

impl Snapshot<'_> {
    fn has_edges(&self) -> bool {
        self.rule.grid.is_some_and(|grid| grid.edge() != Edge::Open)
    }

    /// Whether a format that has no rule says it all.
    fn is_life_on_the_plane(&self) -> bool {
        self.rule.rule == Rule::LIFE && !self.has_edges()
    }

    /// Whether a file must state the rule, if only to keep a comment from being taken for it.
    fn needs_rule_line(&self) -> bool {
        !self.is_life_on_the_plane()
            || self.notes.comments.iter().any(|comment| after_rule_label(comment).is_some())
    }

    /// Each after its prefix: the name, the author and the comments.
    fn write_notes(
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
                let (line, more) = rest.split_at(rest.floor_char_boundary(LONGEST_COMMENT));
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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Kind {
    #[default]
    Rle,
    Plaintext,
    Life106,
    Macrocell,
}

/// A format to write in. The default is RLE.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Output {
    kind: Kind,
    is_packed: bool,
}

#[derive(Debug, thiserror::Error)]
#[error(
    "the extension picks the format, and Zivot writes .rle, .cells, .lif and .mc, each also with .gz"
)]
pub struct UnknownExtension;

/// What a format cannot hold, and without which the cells would not carry on as they were going to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Loss {
    #[error("{0} has only two states, so the dying cells would be dropped")]
    DyingCells(&'static str),
    #[error(
        "{0} has no generation number, and under this rule the cells of an odd generation would get another future"
    )]
    OddGeneration(&'static str),
}

impl Output {
    pub fn for_path(path: &Path) -> Result<Self, UnknownExtension> {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
        let kind = match name.strip_suffix(".gz").unwrap_or(&name).rsplit_once('.') {
            Some((_, "rle")) => Kind::Rle,
            Some((_, "cells")) => Kind::Plaintext,
            Some((_, "lif" | "life")) => Kind::Life106,
            Some((_, "mc")) => Kind::Macrocell,
            _ => return Err(UnknownExtension),
        };
        Ok(Self { kind, is_packed: name.ends_with(".gz") })
    }

    /// The format's name, if it holds only two states and no generation.
    fn name_if_limited(self) -> Option<&'static str> {
        match self.kind {
            Kind::Plaintext => Some("plaintext"),
            Kind::Life106 => Some("Life 1.06"),
            Kind::Rle | Kind::Macrocell => None,
        }
    }

    /// What writing the snapshot would lose.
    pub fn loss(self, snapshot: &Snapshot<'_>) -> Option<Loss> {
        let planes = snapshot.cells.planes();
        self.loss_at(&snapshot.rule.rule, snapshot.generation, planes > 1).filter(|_| planes > 0)
    }

    /// The same for cells that are yet to be worked out.
    pub fn loss_at(self, rule: &Rule, generation: u64, has_dying_cells: bool) -> Option<Loss> {
        let name = self.name_if_limited()?;
        let is_out_of_step = rule.background(generation) != rule.background(0);
        let dying = has_dying_cells.then_some(Loss::DyingCells(name));
        dying.or(is_out_of_step.then_some(Loss::OddGeneration(name)))
    }

    /// Says all that this format cannot hold of the snapshot, whether or not that is a [`Loss`].
    pub fn warning(self, snapshot: &Snapshot<'_>) -> Option<String> {
        let name = self.name_if_limited()?;
        let rule = format!(
            "the rule {} (it is in a comment, which other programs may ignore)",
            snapshot.rule
        );
        let lost = [
            (self.kind == Kind::Plaintext && plaintext::moves_cells(snapshot), "the position"),
            (snapshot.generation > 0, "the generation"),
            (snapshot.cells.planes() > 1, "dying cells (only the live ones were written)"),
            (!snapshot.is_life_on_the_plane(), &rule),
        ];
        let lost: Vec<_> =
            lost.into_iter().filter_map(|(is_lost, what)| is_lost.then_some(what)).collect();
        (!lost.is_empty()).then(|| {
            format!("{name} cannot hold {}; .rle and .mc keep everything", lost.join(" or "))
        })
    }

    /// Refuses whatever Zivot could not read back.
    pub fn write(self, out: &mut dyn Write, snapshot: &Snapshot<'_>) -> io::Result<()> {
        let room = Rect::from_corners([-MAX_COORDINATE; 2].into(), [MAX_COORDINATE; 2].into());
        let is_in_reach = |bounds: Rect| {
            room.encloses(bounds)
                && room.contains(bounds.bottom_right() - bounds.top_left + Point::new(1, 1))
        };
        if !snapshot.cells.bounds().is_none_or(is_in_reach) {
            return Err(io::Error::other(Cause::TooFar));
        }
        if snapshot.cells.bytes_used() > MAX_CELL_BYTES {
            return Err(io::Error::other(Cause::TooManyCells));
        }
        let live = (self.name_if_limited().is_some() && snapshot.cells.planes() > 1)
            .then(|| snapshot.cells.within(States::TWO));
        let snapshot = &Snapshot { cells: live.as_ref().unwrap_or(snapshot.cells), ..*snapshot };
        if !self.is_packed {
            return self.write_within(MAX_FILE_BYTES, out, snapshot);
        }
        let mut packer = GzEncoder::new(out, Compression::default());
        self.write_within(MAX_UNPACKED_BYTES, &mut packer, snapshot)?;
        packer.finish().map(drop)
    }

    fn write_within(
        self,
        limit: u64,
        out: &mut dyn Write,
        snapshot: &Snapshot<'_>,
    ) -> io::Result<()> {
        let mut out = Limited { out, limit, written: 0 };
        match self.kind {
            Kind::Plaintext => out.check_room(plaintext::bytes_needed(snapshot))?,
            Kind::Life106 => out.check_room(4 * snapshot.cells.population())?,
            Kind::Rle | Kind::Macrocell => {}
        }
        let write = match self.kind {
            Kind::Rle => rle::write,
            Kind::Plaintext => plaintext::write,
            Kind::Life106 => life106::write,
            Kind::Macrocell => macrocell::write,
        };
        let mut buffered = BufWriter::with_capacity(1 << 16, &mut out);
        write(&mut buffered, snapshot)?;
        buffered.flush()
    }
}

struct Limited<'a> {
    out: &'a mut dyn Write,
    limit: u64,
    written: u64,
}

impl Limited<'_> {
    fn check_room(&self, bytes: u64) -> io::Result<()> {
        if self.written.saturating_add(bytes) <= self.limit {
            return Ok(());
        }
        let limit = self.limit >> 20;
        Err(io::Error::other(format!(
            "in this format the pattern is too large for the limit of {limit} MiB; try .rle or .mc, without .gz"
        )))
    }
}

impl Write for Limited<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.check_room(bytes.len() as u64)?;
        self.out.write(bytes).inspect(|&count| self.written += count as u64)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
