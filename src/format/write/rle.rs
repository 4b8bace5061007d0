//! RLE with Golly's extensions.

use std::io::{self, Write};

use super::snapshot::{RowProgress, Snapshot};
use crate::grid::{Cells, Point, Rect, Size, States};
use crate::rule::{RuleAndGrid, RuleTable};

const LINE_LENGTH: usize = 70;

pub(super) fn write(
    out: &mut dyn Write,
    snapshot: &Snapshot<'_>,
    rows: &RowProgress,
) -> io::Result<()> {
    let Snapshot { cells, rule, generation, .. } = snapshot;
    let bounds = cells.bounds().unwrap_or(Rect::centred(Size::default()));
    // Golly obeys this line only at the very top.
    writeln!(out, "#CXRLE Pos={},{} Gen={generation}", bounds.top_left.x, bounds.top_left.y)?;
    snapshot.write_notes(out, ["#N ", "#O ", "#C "])?;
    write_bare(out, cells, bounds, rule, rows)
}

pub(super) fn write_bare(
    out: &mut dyn Write,
    cells: &Cells,
    rect: Rect,
    rule: &RuleAndGrid,
    rows: &RowProgress,
) -> io::Result<()> {
    let Rect { top_left, size } = rect;
    writeln!(out, "x = {}, y = {}, rule = {rule}", size.width, size.height)?;
    let mut body = WrappedRuns { out, line: Vec::new() };
    let (mut cursor, has_states) = (top_left, rule.rule.states > States::TWO);
    for run in cells.runs() {
        if run.start.y > cursor.y {
            body.push(run.start.y.abs_diff(cursor.y), b"$")?;
            cursor.x = top_left.x;
            rows.reach(run.start.y)?;
        }
        body.push(run.start.x.abs_diff(cursor.x), if has_states { b"." } else { b"b" })?;
        // A to X are 1 to 24, and each of p to y before them adds 24 more.
        let (prefix, letter) = ((run.state - 1) / 24, (run.state - 1) % 24);
        let letters = [b'p' - 1 + prefix, b'A' + letter];
        body.push(
            run.length,
            if has_states { &letters[usize::from(prefix == 0)..] } else { b"o" },
        )?;
        cursor = run.start + Point::new(run.length as i64, 0);
    }
    body.push(1, b"!")?;
    body.end_line(body.line.len())?;
    // Golly 5 reads it there too.
    let table = rule.rule.rule_table().and_then(RuleTable::file_to_carry);
    table.map_or(Ok(()), |text| write!(out, "\n{text}"))
}

/// Breaks lines between runs, never inside one.
struct WrappedRuns<'a> {
    out: &'a mut dyn Write,
    line: Vec<u8>,
}

impl WrappedRuns<'_> {
    fn push(&mut self, count: u64, symbol: &[u8]) -> io::Result<()> {
        let before = self.line.len();
        match count {
            0 => return Ok(()),
            1 => {}
            2..10 => self.line.push(b'0' + count as u8),
            _ => write!(self.line, "{count}")?,
        }
        self.line.extend_from_slice(symbol);
        if self.line.len() > LINE_LENGTH {
            self.end_line(before)?;
        }
        Ok(())
    }

    fn end_line(&mut self, length: usize) -> io::Result<()> {
        self.out.write_all(&self.line[..length])?;
        self.line.drain(..length);
        self.out.write_all(b"\n")
    }
}
