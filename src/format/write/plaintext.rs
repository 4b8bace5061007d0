//! Plaintext (`.cells`). Golly needs the first line to be a comment, and live cells to be `O`.

use std::io::{self, Read, Write};

use super::Snapshot;
use crate::grid::Cells;

/// At least. Two distant cells can take terabytes, which is best known before starting.
pub fn bytes_needed(cells: &Cells) -> u64 {
    let Some(bounds) = cells.bounds() else { return 0 };
    let mut words = cells.words().peekable();
    let mut bytes = 2 * bounds.size.height;
    while let Some((start, _)) = words.next() {
        if words.peek().is_none_or(|(next, _)| next.y != start.y) {
            bytes = bytes.saturating_add((start.x - bounds.top_left.x).max(0) as u64);
        }
    }
    bytes
}

pub fn write(out: &mut dyn Write, snapshot: &Snapshot<'_>) -> io::Result<()> {
    let mut head = Vec::new();
    snapshot.write_notes(&mut head, ["!Name: ", "!Author: ", "! "])?;
    if !snapshot.is_life_on_the_plane()
        || !head.iter().take_while(|&&byte| byte != b'\n').any(u8::is_ascii_alphabetic)
    {
        writeln!(head, "!Rule: {}", snapshot.rule)?;
    }
    out.write_all(&head)?;
    let Some(bounds) = snapshot.cells.bounds() else { return Ok(()) };
    let repeat =
        |out: &mut dyn Write, symbol, count| io::copy(&mut io::repeat(symbol).take(count), out);
    let mut cursor = bounds.top_left;
    for run in snapshot.cells.runs() {
        if run.start.y > cursor.y {
            (cursor.y + 1..run.start.y).try_for_each(|_| out.write_all(b"\n."))?;
            out.write_all(b"\n")?;
            cursor = [bounds.top_left.x, run.start.y].into();
        }
        repeat(out, b'.', run.start.x.abs_diff(cursor.x))?;
        repeat(out, b'O', run.length)?;
        cursor.x = run.start.x + run.length as i64;
    }
    writeln!(out)
}
