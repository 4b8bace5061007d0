//! Life 1.05, which has blocks of rows, and Life 1.06, which has a cell a line. Golly takes either
//! kind of line under either header, and files rely on that. Both come from Xlife, whose files have no
//! header.

use super::draft::{Draft, parse_coordinate};
use super::lines::Lines;
use super::plaintext;
use crate::format::{Cause, Format, FormatError};
use crate::grid::{MAX_COORDINATE, Point};

pub fn read(lines: Lines<'_>, draft: &mut Draft) -> Result<(), FormatError> {
    draft.pattern.position = Some(Point::ORIGIN);
    let (mut cursor, mut offset) = (Point::ORIGIN, Point::ORIGIN);
    lines.each(|line| {
        if let Some(remark) = line.text.strip_prefix('#') {
            // In Xlife, these begin a list of cells, which is relative to a place or absolute.
            match remark.split_at_checked(1).filter(|_| draft.pattern.format == Format::Xlife) {
                Some(("R" | "A", "")) => offset = Point::ORIGIN,
                Some(("R", place)) if let Some(place) = parse_point(place) => offset = place,
                _ => read_remark(remark, &mut cursor, draft)?,
            }
            return Ok(());
        }
        match line.text.chars().next() {
            None => Ok(()),
            Some(first)
                if first.is_ascii_digit() || "+-".contains(first) || is_list(line.text, draft) =>
            {
                let cell = offset + parse_point(line.text).ok_or(Cause::BadLine("-3 12"))?;
                if cell.coordinates().iter().any(|at| at.abs() > MAX_COORDINATE) {
                    return Err(Cause::TooFar);
                }
                draft.add_cell(cell)
            }
            Some(_) => {
                cursor.y += 1;
                plaintext::read_row(line.text, cursor - Point::new(0, 1), draft)
            }
        }
    })
}

fn is_list(line: &str, draft: &Draft) -> bool {
    draft.pattern.format != Format::Life105 && !plaintext::is_row(line)
}

fn read_remark(remark: &str, cursor: &mut Point, draft: &mut Draft) -> Result<(), Cause> {
    let (tag, rest) = remark.split_at_checked(1).unwrap_or_default();
    match (tag, rest.starts_with(char::is_lowercase)) {
        ("P" | "p", false) if rest.is_empty() => *cursor = Point::ORIGIN,
        ("P" | "p", false) => *cursor = parse_point(rest).ok_or(Cause::BadLine("#P -3 12"))?,
        ("N" | "n", _) if rest.is_empty() => draft.set_rule("Life")?,
        ("R" | "r", false) => draft.set_rule(rest)?,
        ("D", false) => draft.pattern.notes.add_labelled(rest),
        _ => draft.pattern.notes.add_remark(remark),
    }
    Ok(())
}

pub fn parse_point(text: &str) -> Option<Point> {
    let (x, y) = text.trim().split_once(char::is_whitespace)?;
    Some(Point::new(parse_coordinate(x)?, parse_coordinate(y)?))
}
