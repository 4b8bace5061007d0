//! David Bell's dblife: comments after `!`, and then rows in which `.` and `O` may have counts.

use super::draft::Draft;
use super::lines::Lines;
use super::runs::{Dialect, Runs};
use crate::format::{Cause, FormatError};

/// Whether a line is a row, perhaps an empty one.
pub fn is_row(line: &str) -> bool {
    line.chars().all(|symbol| symbol.is_ascii_digit() || ".O".contains(symbol))
        && !line.ends_with(|symbol: char| symbol.is_ascii_digit())
}

/// Whether a line moves dblife's cursor to the first cell, as `4k6h@!` does.
pub fn is_move(line: &str) -> bool {
    let keys = line.strip_suffix("@!");
    keys.is_some_and(|keys| keys.chars().all(|key| key.is_ascii_digit() || "hjkl".contains(key)))
}

pub fn read(lines: Lines<'_>, draft: &mut Draft) -> Result<(), FormatError> {
    let mut runs = Runs::new(Dialect::HeaderlessRle);
    lines.each(|line| match line.text.strip_prefix('!') {
        Some(comment) => {
            draft.pattern.notes.add_labelled(comment);
            Ok(())
        }
        // Golly ignores the move too.
        None if is_move(line.text) && !runs.has_begun => Ok(()),
        None if line.text.is_empty() && !runs.has_begun => Ok(()),
        None if is_row(line.text) => runs.read_line(&(line.text.replace('O', "o") + "$"), draft),
        None => Err(Cause::BadLine("11.O2.3O")),
    })
}
