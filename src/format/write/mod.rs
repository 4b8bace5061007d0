//! Writing: files from which Golly and Zivot both carry on, as far as the format allows.

mod life106;
mod macrocell;
mod pending_file;
mod plaintext;
mod rle;
mod snapshot;

use std::borrow::Cow;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use flate2::Compression;
use flate2::write::GzEncoder;

pub use pending_file::{PendingFile, resolved};
pub use snapshot::Snapshot;

use super::limits::{MAX_CELL_BYTES, MAX_FILE_BYTES, MAX_MACROCELL_LEVEL, MAX_UNPACKED_BYTES};
use super::{Cause, Notes};
use crate::grid::{Cells, Clip, MAX_COORDINATE, Point, Rect, States};
use crate::number::BigCount;
use crate::progress::Progress;
use crate::rule::{Rule, RuleAndGrid, RuleTable};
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
    #[error("{0} has only two states, so the cells in the others would be dropped")]
    OtherStates(&'static str),
    #[error("{0} cannot carry a rule table, so the pattern would not open with its rule")]
    RuleTable(&'static str),
    #[error(
        "{0} has no generation number, and under this rule the cells of an odd generation would get another future"
    )]
    OddGeneration(&'static str),
}

impl Output {
    /// The format that suits the way that a set is kept: macrocell for a tree, and else RLE.
    pub fn for_cells(cells: &Cells) -> Self {
        Self {
            kind: if cells.is_tree() { Syntax::Macrocell } else { Syntax::Rle },
            is_packed: false,
        }
    }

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
        self.loss_at(&snapshot.rule.rule, snapshot.generation.parity(), planes > 1)
            .filter(|_| planes > 0)
    }

    /// The same for cells that are yet to be worked out.
    pub fn loss_at(self, rule: &Rule, generation: u64, has_dying_cells: bool) -> Option<Loss> {
        let name = self.name_if_limited()?;
        let is_out_of_step = rule.background(generation) != rule.background(0);
        let states = if rule.rule_table().is_some() { Loss::OtherStates } else { Loss::DyingCells };
        let table =
            rule.rule_table().and_then(RuleTable::file_to_carry).map(|_| Loss::RuleTable(name));
        has_dying_cells
            .then_some(states(name))
            .or(table)
            .or(is_out_of_step.then_some(Loss::OddGeneration(name)))
    }

    /// Says all that this format cannot hold of the snapshot, whether or not that is a [`Loss`].
    pub fn warning(self, snapshot: &Snapshot<'_>) -> Option<String> {
        if self.kind != Syntax::Macrocell && !snapshot.cells.is_near() {
            return Some("the pattern lay more than 2^60 cells out, so it was written at the origin; .mc keeps its place".to_owned());
        }
        let name = self.name_if_limited()?;
        let rule = format!(
            "the rule {} (it is in a comment, which other programs may ignore)",
            snapshot.rule
        );
        let states = match snapshot.rule.rule.rule_table() {
            Some(_) => "states past 1 (only the cells in state 1 were written)",
            None => "dying cells (only the live ones were written)",
        };
        let lost = [
            (self.kind == Syntax::Plaintext && plaintext::moves_cells(snapshot), "the position"),
            (!snapshot.generation.is_zero(), "the generation"),
            (snapshot.cells.planes() > 1, states),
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
        let cells = self.cells_to_write(snapshot.cells).map_err(io::Error::other)?;
        let snapshot = &Snapshot { cells: &cells, rule: snapshot.rule.clone(), ..*snapshot };
        let rows = RowProgress::new(cells.bounds(), progress);
        if !self.is_packed {
            return self.write_within(MAX_FILE_BYTES, out, snapshot, &rows);
        }
        let mut packer = GzEncoder::new(out, Compression::default());
        self.write_within(MAX_UNPACKED_BYTES, &mut packer, snapshot, &rows)?;
        packer.finish().map(drop)
    }

    fn cells_to_write(self, cells: &Cells) -> Result<Cow<'_, Cells>, Cause> {
        if self.kind == Syntax::Macrocell {
            let corners = cells.exact_bounds().into_iter().flat_map(|it| [it.first, it.last]);
            let bits = corners.flat_map(|it| it.0).map(|at| at.bits()).max().unwrap_or(0);
            return if bits < (MAX_MACROCELL_LEVEL - 1).into() {
                Ok(Cow::Borrowed(cells))
            } else {
                Err(Cause::TooWide)
            };
        }
        let cells = cells.brought_near().map_or(Cow::Borrowed(cells), Cow::Owned);
        let sides = cells.bounds().map(|bounds| bounds.size.sides()).unwrap_or_default();
        if !cells.is_near()
            || sides.iter().any(|&side| side > MAX_COORDINATE as u64)
            || cells.bytes_as_tiles() > MAX_CELL_BYTES
        {
            return Err(Cause::NeedsMacrocell);
        }
        let has_lost_states = self.name_if_limited().is_some() && cells.planes() > 1;
        Ok(if has_lost_states { Cow::Owned(cells.within(States::TWO)) } else { cells })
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

/// As Golly copies a selection: RLE with any blank margins. A tree is a macrocell, which Golly pastes too.
pub fn clipboard_text(clip: &Clip, rule: RuleAndGrid) -> String {
    let (mut text, rows) = (Vec::new(), RowProgress::default());
    let (generation, notes) = (&BigCount::ZERO, &Notes::default());
    let written = match clip.cells.is_tree() {
        true => macrocell::write(
            &mut text,
            &Snapshot { cells: &clip.cells, rule, generation, notes },
            &rows,
        ),
        false => rle::write_bare(
            &mut text,
            &clip.cells,
            Rect { top_left: Point::ORIGIN, size: clip.size },
            &rule,
            &rows,
        ),
    };
    written.expect("a vector takes any bytes");
    String::from_utf8_lossy(&text).into_owned()
}

/// RLE with its notes. It states its place and its generation only where they matter.
pub fn forum_text(snapshot: &Snapshot<'_>) -> io::Result<String> {
    let mut bytes = Vec::new();
    Output::default().write(&mut bytes, snapshot)?;
    let text = String::from_utf8_lossy(&bytes);
    let bare = text.strip_prefix("#CXRLE Pos=0,0 Gen=0\n").filter(|_| !snapshot.has_edges());
    Ok(bare.unwrap_or(&text).to_owned())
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
