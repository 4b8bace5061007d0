//! Plaintext (`.cells`). Golly needs the first line to be a comment, and live cells to be `O`.

use std::io::{self, Read, Write};

use super::snapshot::{RowProgress, Snapshot};
use crate::grid::{Edge, Point, Rect};

/// The rectangle that the picture shows; none if there are no cells.
///
/// A reader centres a picture on its grid. Between dead or joined edges the future depends on where the cells
/// are, so there the picture gets the margins that bring them back to their place.
fn frame(snapshot: &Snapshot<'_>) -> Option<Rect> {
    let bounds = snapshot.cells.bounds()?;
    let (mut first, mut last) =
        (bounds.top_left.coordinates(), bounds.bottom_right().coordinates());
    let edges = snapshot.rule.grid.map_or([Edge::Open; 2], |grid| grid.edges);
    for axis in (0..2).filter(|&axis| edges[axis].is_border()) {
        let side = (-2 * first[axis]).max(2 * last[axis] + 1);
        (first[axis], last[axis]) = (-(side / 2), side - side / 2 - 1);
    }
    Some(Rect::from_corners(first.into(), last.into()))
}

/// Whether the cells would be read back in another place.
pub fn moves_cells(snapshot: &Snapshot<'_>) -> bool {
    frame(snapshot).is_some_and(|Rect { top_left, size }| {
        top_left != if snapshot.has_edges() { Rect::centred(size).top_left } else { Point::ORIGIN }
    })
}

/// At least. Two distant cells can take terabytes, which is best known before starting.
pub fn bytes_needed(snapshot: &Snapshot<'_>) -> u64 {
    let Some(frame) = frame(snapshot) else { return 0 };
    let mut words = snapshot.cells.words().peekable();
    let mut bytes = 2 * frame.size.height;
    while let Some((start, _)) = words.next() {
        if words.peek().is_none_or(|(next, _)| next.y != start.y) {
            bytes = bytes.saturating_add((start.x - frame.top_left.x).max(0) as u64);
        }
    }
    bytes.max(frame.size.width)
}

pub(super) fn write(
    out: &mut dyn Write,
    snapshot: &Snapshot<'_>,
    rows: &RowProgress,
) -> io::Result<()> {
    let mut head = Vec::new();
    snapshot.write_notes(&mut head, ["!Name: ", "!Author: ", "! "])?;
    if snapshot.needs_rule_line()
        || !head.iter().take_while(|&&byte| byte != b'\n').any(u8::is_ascii_alphabetic)
    {
        writeln!(head, "!Rule: {}", snapshot.rule)?;
    }
    out.write_all(&head)?;
    let (Some(frame), Some(bounds)) = (frame(snapshot), snapshot.cells.bounds()) else {
        return Ok(());
    };
    let repeat =
        |out: &mut dyn Write, symbol, count| io::copy(&mut io::repeat(symbol).take(count), out);
    let (mut runs, end) = (snapshot.cells.runs().peekable(), frame.bottom_right());
    for y in frame.top_left.y..=end.y {
        rows.reach(y)?;
        let mut x = frame.top_left.x;
        while let Some(run) = runs.next_if(|run| run.start.y == y) {
            repeat(out, b'.', run.start.x.abs_diff(x))?;
            repeat(out, b'O', run.length)?;
            x = run.start.x + run.length as i64;
        }
        // One full row gives the picture its width, and an empty row is a single dot.
        let is_full = y == frame.top_left.y && end.x > bounds.bottom_right().x;
        let last = if is_full { end.x } else { frame.top_left.x };
        repeat(out, b'.', (last + 1 - x).max(0) as u64)?;
        out.write_all(b"\n")?;
    }
    Ok(())
}
