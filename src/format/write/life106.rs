//! Life 1.06: a cell a line. Golly also obeys Life 1.05's `#R` in it.

use std::io::{self, Write};

use super::snapshot::{RowProgress, Snapshot};

pub(super) fn write(
    out: &mut dyn Write,
    snapshot: &Snapshot<'_>,
    rows: &RowProgress,
) -> io::Result<()> {
    writeln!(out, "#Life 1.06")?;
    snapshot.write_notes(out, ["#D Name: ", "#D Author: ", "#C "])?;
    if snapshot.needs_rule_line() {
        writeln!(out, "#R {}", snapshot.rule)?;
    }
    snapshot.cells.iter().try_for_each(|cell| {
        rows.reach(cell.y)?;
        writeln!(out, "{} {}", cell.x, cell.y)
    })
}
