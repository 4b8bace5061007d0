//! Writing: files from which Golly and Zivot both carry on, as far as the format allows.

mod life106;
mod macrocell;
mod pending_file;
mod plaintext;
mod rle;
mod snapshot;

use std::io::{self, BufWriter, Write};
use std::path::Path;

use flate2::Compression;
use flate2::write::GzEncoder;

pub use pending_file::{PendingFile, resolved};
pub use rle::clipboard_text;
pub use snapshot::Snapshot;

use super::Cause;
use super::limits::{MAX_CELL_BYTES, MAX_COORDINATE, MAX_FILE_BYTES, MAX_UNPACKED_BYTES};
use crate::grid::{Point, Rect, States};
use crate::progress::Progress;
use crate::rule::Rule;
use snapshot::RowProgress;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Syntax {
    #[default]
    Rle,
    Plaintext,
    Life106,
    Macrocell,
}

/// A format to write in. The default is RLE.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Output {
    kind: Syntax,
    is_packed: bool,
}

#[derive(Debug, thiserror::Error)]
#[error(
    "the extension picks the format, and Zivot writes .rle, .cells, .lif and .mc, each also with .gz"
)]
/// The error for a name whose extension picks no format.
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
            Some((_, "rle")) => Syntax::Rle,
            Some((_, "cells")) => Syntax::Plaintext,
            Some((_, "lif" | "life")) => Syntax::Life106,
            Some((_, "mc")) => Syntax::Macrocell,
            _ => return Err(UnknownExtension),
        };
        Ok(Self { kind, is_packed: name.ends_with(".gz") })
    }

    /// The format's name, if it holds only two states and no generation.
    fn name_if_limited(self) -> Option<&'static str> {
        match self.kind {
            Syntax::Plaintext => Some("plaintext"),
            Syntax::Life106 => Some("Life 1.06"),
            Syntax::Rle | Syntax::Macrocell => None,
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
            (self.kind == Syntax::Plaintext && plaintext::moves_cells(snapshot), "the position"),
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
        self.write_with(out, snapshot, &Progress::default())
    }

    /// The same, reporting the rows that are done.
    pub fn write_with(
        self,
        out: &mut dyn Write,
        snapshot: &Snapshot<'_>,
        progress: &Progress,
    ) -> io::Result<()> {
        let rows = RowProgress::new(snapshot.cells.bounds(), progress);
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
            return self.write_within(MAX_FILE_BYTES, out, snapshot, &rows);
        }
        let mut packer = GzEncoder::new(out, Compression::default());
        self.write_within(MAX_UNPACKED_BYTES, &mut packer, snapshot, &rows)?;
        packer.finish().map(drop)
    }

    fn write_within(
        self,
        limit: u64,
        out: &mut dyn Write,
        snapshot: &Snapshot<'_>,
        rows: &RowProgress,
    ) -> io::Result<()> {
        let mut out = Limited { out, limit, written: 0 };
        match self.kind {
            Syntax::Plaintext => out.check_room(plaintext::bytes_needed(snapshot))?,
            Syntax::Life106 => out.check_room(4 * snapshot.cells.population())?,
            Syntax::Rle | Syntax::Macrocell => {}
        }
        let write = match self.kind {
            Syntax::Rle => rle::write,
            Syntax::Plaintext => plaintext::write,
            Syntax::Life106 => life106::write,
            Syntax::Macrocell => macrocell::write,
        };
        let mut buffered = BufWriter::with_capacity(1 << 16, &mut out);
        write(&mut buffered, snapshot, rows)?;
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
